package covering

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/covering/internal/setcover"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// ReduceOptions say what a reduced suite must preserve. The criteria combine.
type ReduceOptions struct {
	// Strength, if set, preserves the tuples covered, and the smaller ones.
	Strength int
	// ByClasses preserves a test for each combination of values or classes.
	ByClasses bool
	// ByColumns preserves every item that these columns list, between commas,
	// semicolons, bars or line breaks.
	ByColumns []int

	// Basis picks the tests that count. The others, like invalid ones, preserve nothing.
	Basis coded.Basis
	// Keep lists rows that stay in any case.
	Keep []int
	// Costs, by row, are minimised in place of the number of tests.
	Costs []float64
	// Weights, by row, say which of equally good tests to prefer.
	Weights []float64
	// Prioritize keeps every test, and only puts them in the order that covers fastest.
	Prioritize bool
	// Weighing, if set, makes that the order which covers the most weight of the Strength first.
	Weighing *coded.Weighing

	// These mean the same as in Options.
	Effort   Effort
	Time     time.Duration
	Seed     uint64
	Progress func(task string, done float64)
}

// Reduction is the rows of a suite that stay, which have been verified.
type Reduction struct {
	// Kept are in the suite's order, or in that of priority.
	Kept, Dropped []int
	// Enough is how many of Kept, from the first, preserve everything.
	Enough int
	// Invalid and Skipped count the tests that preserve nothing.
	Invalid, Skipped int
	// Cost is that of Kept, FullCost that of the suite, and LowerBound one that no
	// reduction goes below. Without Costs, they are numbers of tests.
	Cost, FullCost, LowerBound float64
	// Preserved counts the items of each criterion.
	Preserved []Preserved
}

// Preserved is a number of things, such as "pairs".
type Preserved struct {
	Things string `json:"things"`
	Count  int    `json:"count"`
}

// reducer is one call of Reduce. The candidates are the suite's rows that count,
// in order of preference. They are the rows of the set cover problem.
type reducer struct {
	suite   *coded.Suite
	options ReduceOptions
	clock   search.Clock
	layout  *tuples.Layout

	// By candidate:
	rows  []int // in the suite
	tests [][]model.Code
	costs []int64 // in costUnits

	costUnit float64

	// By criterion:
	items setcover.Union
	names []string
}

// Reduce finds few of a suite's own tests that preserve what it covers. If ctx
// ends while it is Shrinking, it returns the best so far.
func Reduce(ctx context.Context, s *coded.Suite, options ReduceOptions) (*Reduction, error) {
	clock := search.StartClock(options.Time)
	basis, err := s.Basis(options.Basis)
	if err != nil {
		return nil, err
	}
	options.Basis = basis
	options.Keep = slices.Compact(slices.Sorted(slices.Values(options.Keep)))
	r := &reducer{suite: s, options: options, clock: clock}
	if err := r.check(); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result := &Reduction{}
	if err := r.findCandidates(ctx, result); err != nil {
		return nil, err
	}
	if err := r.findItems(); err != nil {
		return nil, err
	}
	instance, err := setcover.New(ctx, r.items, r.costs)
	if err != nil {
		return nil, err
	}
	required := instance.Uncovered()
	cover, bound, err := r.solve(ctx, instance)
	if err != nil {
		return nil, err
	}
	if err := r.verify(cover, required); err != nil {
		return nil, err
	}
	result.Preserved = r.countPreserved(required)
	r.report(cover, instance.Cost(cover)-bound, result)
	return result, nil
}

// maxCost is above any cost that is meant, and keeps out infinite ones.
const maxCost = 1e12

func (r *reducer) check() error {
	if err := r.suite.CheckCertain("dropping tests"); err != nil {
		return err
	}
	o, rows := r.options, r.suite.Len()
	fits := func(byRow []float64) bool { return byRow == nil || len(byRow) == rows }
	switch {
	case o.Strength == 0 && !o.ByClasses && len(o.ByColumns) == 0:
		return errors.New("nothing is to be preserved; give a strength, classes or a column")
	case o.Weighing != nil && (!o.Prioritize || o.Strength == 0):
		return errors.New("a reduction preserves every tuple whatever its weight, so weighing is only for prioritizing at a strength")
	case !fits(o.Costs), !fits(o.Weights), !allBelow(o.Keep, rows):
		return errors.New("costs, weights and rows to keep must fit the suite")
	case !allBelow(o.ByColumns, len(r.suite.Columns)):
		return errors.New("a column to preserve is not in the suite")
	}
	for row, cost := range o.Costs {
		inRange := cost >= 0 && cost < maxCost // false for NaN
		if !inRange {
			return fmt.Errorf("%s: a cost must be a number from 0; fill it in", r.suite.Describe(row))
		}
	}
	if o.Strength != 0 {
		return tuples.CheckStrength(o.Strength, len(r.suite.Model.Inputs()))
	}
	return nil
}

// allBelow reports whether every index is from 0 to n-1.
func allBelow(indexes []int, n int) bool {
	return !slices.ContainsFunc(indexes, func(i int) bool { return i < 0 || i >= n })
}

// handOrderedRows is the size up to which a suite's order is taken to mean something, as a CI matrix lists its usual system first.
const handOrderedRows = 2000

// solve returns the candidates to keep, and a lower bound on their cost.
func (r *reducer) solve(ctx context.Context, instance *setcover.Instance) (cover []int, bound int64, err error) {
	o := r.options
	var first []int
	for candidate, row := range r.rows {
		if _, kept := slices.BinarySearch(o.Keep, row); kept {
			first = append(first, candidate)
		}
	}
	if o.Weighing != nil {
		if first, err = r.heaviestFirst(ctx, first); err != nil {
			return nil, 0, err
		}
	}
	for _, candidate := range first {
		instance.Choose(candidate)
	}
	if o.Prioritize {
		cover, err = instance.Prioritize(ctx)
		return cover, 0, err
	}
	return instance.Minimize(ctx, setcover.Options{
		Steps:         func(rows int) int64 { return o.Effort.reduceSteps(o.Time, rows) },
		UnitCosts:     o.Costs == nil,
		PreferEarlier: o.Weights != nil || len(r.rows) <= handOrderedRows,
		Seed:          seeds.Resolve(o.Seed),
		Clock:         r.clock,
		Progress:      search.Progress(o.Progress).Of(Shrinking),
	})
}

// verify finds the items again from the candidates that stay, and compares them with the flags of those required.
func (r *reducer) verify(cover []int, required []byte) error {
	covered := make([]byte, len(required))
	var items []int32
	for _, candidate := range cover {
		items = r.items.AppendItems(items[:0], candidate)
		for _, item := range items {
			covered[item] = 1
		}
	}
	if !bytes.Equal(covered, required) {
		return search.ErrFault
	}
	return nil
}

// countPreserved counts the flags of each criterion's items.
func (r *reducer) countPreserved(flags []byte) (preserved []Preserved) {
	for i, items := range r.items {
		count := problem.CountFlags(flags[:items.Len()])
		preserved = append(preserved, Preserved{Things: r.names[i], Count: count})
		flags = flags[items.Len():]
	}
	return preserved
}

// report fills in the rows and the costs. The gap is how far the cover's cost is above its bound.
func (r *reducer) report(cover []int, gap int64, result *Reduction) {
	kept := bitset.New(r.suite.Len())
	keep := func(row int) {
		if !kept.Has(row) {
			kept.Add(row)
			result.Kept = append(result.Kept, row)
			result.Cost += r.costOf(row)
		}
	}
	for _, row := range r.options.Keep {
		keep(row)
	}
	for _, candidate := range cover {
		keep(r.rows[candidate])
	}
	result.Enough = len(result.Kept)

	var others []int
	for row := range r.suite.Len() {
		result.FullCost += r.costOf(row)
		if !kept.Has(row) {
			others = append(others, row)
		}
	}
	if r.options.Prioritize {
		slices.SortFunc(others, r.preferredFirst)
		result.Kept = append(result.Kept, others...)
		result.Cost = result.FullCost
		return
	}
	slices.Sort(result.Kept)
	result.Dropped = others
	// Rows that must be kept but are no candidates are in the cost, and not in the search's bound.
	result.LowerBound = result.Cost - float64(gap)*r.costUnit
}
