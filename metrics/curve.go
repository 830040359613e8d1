package metrics

import (
	"context"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
)

// Curve is cumulative coverage: Covered[i] tuples after the first i+1 tests.
// Invalid and skipped tests keep their place and add nothing.
type Curve struct {
	Strength int
	Feasible int64
	Covered  []int64
	// Idle lists the indexes of the invalid and skipped tests, ascending.
	Idle []int
}

// After is the coverage of the first n tests.
func (c Curve) After(n int) Count {
	count := Count{Feasible: c.Feasible}
	n = min(n, len(c.Covered))
	if n > 0 {
		count.Covered = c.Covered[n-1]
	}
	return count
}

// Curve returns the coverage at strength t after each test.
func (a *Audit) Curve(ctx context.Context, t int) (Curve, error) {
	sc, err := a.scope(t, nil)
	if err != nil {
		return Curve{}, err
	}
	// A worker's scanner credits each tuple to the first row that covers it.
	type part struct {
		scanner  *tuples.Scanner
		feasible int64
	}
	newPart := func(counter *space.SetCounter) *part { return &part{scanner: counter.Scanner} }
	parts, err := sweep(ctx, a, sc, tuples.CreditRows, newPart, func(p *part, counter *space.SetCounter) {
		p.feasible += counter.AllFeasible()
	})
	if err != nil {
		return Curve{}, err
	}
	var scanners []*tuples.Scanner
	var feasible int64
	for _, p := range parts {
		scanners = append(scanners, p.scanner)
		feasible += p.feasible
	}
	return a.creditedCurve(t, feasible, scanners), nil
}

// curveOutOf is Curve where the number of feasible tuples is known, and so has no need of the rules.
func (a *Audit) curveOutOf(ctx context.Context, t int, feasible int64) (Curve, error) {
	rows, err := a.selectCounted(ctx, t)
	if err != nil {
		return Curve{}, err
	}
	var scanners []*tuples.Scanner
	layout := a.space.Layout
	err = layout.Sweep(ctx, layout.Order, t, a.countingProgress(t), func() tuples.Visit {
		scanner := rows.NewScanner(tuples.CreditRows)
		scanners = append(scanners, scanner)
		return func(prefix []int) error {
			scanner.Scan(prefix)
			return nil
		}
	})
	return a.creditedCurve(t, feasible, scanners), err
}

// creditedCurve adds up what the scanners have credited to each row.
func (a *Audit) creditedCurve(t int, feasible int64, scanners []*tuples.Scanner) Curve {
	curve := Curve{Strength: t, Feasible: feasible, Covered: make([]int64, a.Rows.Read), Idle: idleTests(a.counted, a.Rows.Read)}
	for _, scanner := range scanners {
		scanner.Credits(curve.Covered)
	}
	for row := 1; row < len(curve.Covered); row++ {
		curve.Covered[row] += curve.Covered[row-1]
	}
	return curve
}

// idleTests lists those of so many tests that are not counted.
func idleTests(counted bitset.Set, tests int) (idle []int) {
	for i := range tests {
		if !counted.Has(i) {
			idle = append(idle, i)
		}
	}
	return idle
}
