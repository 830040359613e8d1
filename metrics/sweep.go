package metrics

// Every measurement goes through the sets of a scope in one of two ways. A sweep
// uses all cores, in no fixed order, and suits sums. A walk uses one, in a fixed
// order, and suits listings.

import (
	"context"
	"errors"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
)

// ErrEnough may be returned by the visitor of a listing, to end it with no error.
var ErrEnough = errors.New("enough")

func unlessEnough(err error) error {
	if errors.Is(err, ErrEnough) {
		return nil
	}
	return err
}

// prepare checks the size of a job, and does the work that its counters share. It returns a maker of them.
func (a *Audit) prepare(ctx context.Context, sc scope, mode tuples.Mode) (newCounter func() *space.SetCounter, err error) {
	if err := a.checkSize(&sc); err != nil {
		return nil, err
	}
	if mode == tuples.KeepTuples {
		if err := a.space.CheckSpan(sc.pool, sc.strength); err != nil {
			return nil, err
		}
	}
	a.options.report("applying the rules", 0)
	exclusions, err := a.space.Exclusions(ctx, sc.strength)
	if err != nil {
		return nil, err
	}
	rows, err := a.selectCounted(ctx, sc.strength)
	if err != nil {
		return nil, err
	}
	return func() *space.SetCounter { return exclusions.NewSetCounter(rows, mode).Waive(a.waived) }, nil
}

// selection is an audit's counted rows, ready to be scanned at one strength.
type selection struct {
	strength int
	rows     *tuples.Selection
	finder   *tuples.Finder // for any strength
}

func (a *Audit) selectCounted(ctx context.Context, t int) (*tuples.Selection, error) {
	if a.latest.strength != t {
		rows, err := a.index.Select(ctx, a.counted, t)
		if err != nil {
			return nil, err
		}
		a.latest.strength = t
		a.latest.rows = rows
	}
	return a.latest.rows, nil
}

// sweep measures every prefix of the scope on all cores. Each worker gathers
// into a result of its own, made by start.
func sweep[T any](
	ctx context.Context, a *Audit, sc scope, mode tuples.Mode,
	start func(*space.SetCounter) T,
	gather func(T, *space.SetCounter),
) ([]T, error) {
	newCounter, err := a.prepare(ctx, sc, mode)
	if err != nil {
		return nil, err
	}
	var results []T
	err = a.space.Layout.Sweep(ctx, sc.pool, sc.strength, a.countingProgress(sc.strength), func() tuples.Visit {
		counter := newCounter()
		result := start(counter)
		results = append(results, result)
		return func(prefix []int) error {
			if sc.reaches(prefix) {
				counter.Measure(prefix)
				gather(result, counter)
			}
			return nil
		}
	})
	return results, err
}

func (a *Audit) countingProgress(t int) func(done float64) {
	task := "counting " + words.Tuples(t)
	return func(done float64) { a.options.report(task, done) }
}

// walk visits every set of the scope, as the counter's i-th, in an order that is always the same.
func (a *Audit) walk(ctx context.Context, sc scope, mode tuples.Mode, visit func(counter *space.SetCounter, i int) error) error {
	newCounter, err := a.prepare(ctx, sc, mode)
	if err != nil {
		return err
	}
	counter := newCounter()
	task := "listing " + words.Tuples(sc.strength)
	total := tuples.Choose(len(sc.pool)-1, sc.strength-1)
	begun := 0.0
	for prefix := range tuples.Prefixes(sc.pool, sc.strength) {
		if err := ctx.Err(); err != nil {
			return err
		}
		begun++
		if !sc.reaches(prefix) {
			continue
		}
		a.options.report(task, (begun-1)/total)
		counter.Measure(prefix)
		for i := range counter.Lasts {
			if !sc.holds(counter, i) {
				continue
			}
			if err := visit(counter, i); err != nil {
				return unlessEnough(err)
			}
		}
	}
	return nil
}

// setCoverageOf is the coverage of the counter's i-th set, whose Parameters hold until its next call.
func setCoverageOf(counter *space.SetCounter, i int) SetCoverage {
	waived := counter.CountWaived(i, nil)
	return SetCoverage{Parameters: counter.Set(i), Count: countOf(counter, i), Waived: waived}
}

// countOf is the count of the counter's i-th set.
func countOf(counter *space.SetCounter, i int) Count {
	return Count{Covered: counter.Covered[i], Feasible: counter.Feasible[i]}
}
