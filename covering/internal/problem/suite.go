package problem

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Suite is finished tests, as the audit's engine takes them.
type Suite struct {
	Cells [][]model.Code // by parameter, then row
	// Earning are the rows whose tuples count as covered.
	Earning bitset.Set
}

// EmptySuite returns a suite of a model with no tests.
func EmptySuite(m *model.Model) *Suite {
	return &Suite{Cells: make([][]model.Code, len(m.Parameters))}
}

// With returns the suite followed by further valid tests.
func (s *Suite) With(tests [][]model.Code) *Suite {
	old := len(s.Cells[0])
	all := &Suite{Cells: make([][]model.Code, len(s.Cells)), Earning: bitset.New(old + len(tests))}
	for parameter, column := range model.Columns(tests, len(s.Cells)) {
		all.Cells[parameter] = slices.Concat(s.Cells[parameter], column)
	}
	copy(all.Earning, s.Earning)
	for i := range tests {
		all.Earning.Add(old + i)
	}
	return all
}

// Measure counts the tuples that the suite covers, of those that a demand requires.
func (s *Suite) Measure(ctx context.Context, sp *space.Space, demand []model.Layer) (covered, required int64, err error) {
	var allCovered, allRequired atomic.Int64
	for _, d := range demand {
		add := func(counter *space.SetCounter) {
			var covered, required int64
			for i := range counter.Lasts {
				if d.Owns(counter.Set(i)) {
					covered += counter.Covered[i]
					required += counter.Feasible[i]
				}
			}
			allCovered.Add(covered)
			allRequired.Add(required)
		}
		err := s.sweep(ctx, sp, d, tuples.CountOnly, func() func(*space.SetCounter) { return add })
		if err != nil {
			return 0, 0, err
		}
	}
	return allCovered.Load(), allRequired.Load(), nil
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
	return func() *space.SetCounter { return exclusions.NewSetCounter(rows, mode) }, nil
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
