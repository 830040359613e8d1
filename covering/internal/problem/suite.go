package problem

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/waived"
	"github.com/tway/tway/model"
)

// Suite is finished tests, as the audit's engine takes them.
type Suite struct {
	Cells [][]model.Code // by parameter, then row
	// Earning are the rows whose tuples count as covered.
	Earning bitset.Set
	// Waived, if set, accepts some of the tuples that they leave, so that those need no test.
	Waived *waived.Index
}

// LeavesAll reports whether every feasible tuple is left for further tests.
func (s *Suite) LeavesAll() bool { return s.Earning.IsEmpty() && s.Waived == nil }

// EmptySuite returns a suite of a model with no tests.
func EmptySuite(m *model.Model) *Suite {
	return &Suite{Cells: make([][]model.Code, len(m.Parameters))}
}

// With returns the suite followed by further valid tests.
func (s *Suite) With(tests [][]model.Code) *Suite {
	old := len(s.Cells[0])
	all := &Suite{Cells: make([][]model.Code, len(s.Cells)), Earning: bitset.New(old + len(tests)), Waived: s.Waived}
	for parameter, column := range model.Columns(tests, len(s.Cells)) {
		all.Cells[parameter] = slices.Concat(s.Cells[parameter], column)
	}
	copy(all.Earning, s.Earning)
	for i := range tests {
		all.Earning.Add(old + i)
	}
	return all
}

// Tally is what becomes of the tuples that a demand asks for. Those that are Waived are not Required.
type Tally struct{ Covered, Required, Waived int64 }

// Measure counts the tuples of a demand.
func (s *Suite) Measure(ctx context.Context, sp *space.Space, demand []model.Layer) (Tally, error) {
	mode := tuples.CountOnly
	if s.Waived != nil {
		mode = tuples.KeepTuples
	}
	var allCovered, allFeasible, allWaived atomic.Int64
	for _, d := range demand {
		add := func(counter *space.SetCounter) {
			var covered, feasible, waived int64
			for i := range counter.Lasts {
				if d.Owns(counter.Set(i)) {
					covered += counter.Covered[i]
					feasible += counter.Feasible[i]
					waived += counter.CountWaived(i, nil)
				}
			}
			allCovered.Add(covered)
			allFeasible.Add(feasible)
			allWaived.Add(waived)
		}
		err := s.sweep(ctx, sp, d, mode, func() func(*space.SetCounter) { return add })
		if err != nil {
			return Tally{}, err
		}
	}
	return Tally{Covered: allCovered.Load(), Required: allFeasible.Load() - allWaived.Load(), Waived: allWaived.Load()}, nil
}

// Counters returns a maker of counters of the suite's tuples of strength t.
func (s *Suite) Counters(ctx context.Context, sp *space.Space, t int, mode tuples.Mode) (func() *space.SetCounter, error) {
	exclusions, err := sp.Exclusions(ctx, t)
	if err != nil {
		return nil, err
	}
	inputs := s.Cells[:len(sp.Layout.Sizes)]
	rows, err := tuples.NewIndex(sp.Layout, inputs).Select(ctx, s.Earning, t)
	if err != nil {
		return nil, err
	}
	return func() *space.SetCounter { return exclusions.NewSetCounter(rows, mode).Waive(s.Waived) }, nil
}

// sweep measures the suite on every prefix of a layer, on all cores. Each core gets a visitor of its own.
func (s *Suite) sweep(ctx context.Context, sp *space.Space, d model.Layer, mode tuples.Mode, newVisitor func() func(*space.SetCounter)) error {
	newCounter, err := s.Counters(ctx, sp, d.Strength, mode)
	if err != nil {
		return err
	}
	return sp.Layout.Sweep(ctx, sp.Layout.InOrder(d.Parameters), d.Strength, nil, func() tuples.Visit {
		counter := newCounter()
		visit := newVisitor()
		return func(prefix []int) error {
			counter.Measure(prefix)
			visit(counter)
			return nil
		}
	})
}
