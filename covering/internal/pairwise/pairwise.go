// Package pairwise covers the pairs of a model that has many parameters and many
// rules, such as a configurable system, on its clauses and matrices of bits.
//
// It leaves out the pairs that others imply, builds rows greedily for the rest, and
// then shrinks the suite by weighted local search while it looks for a lower bound.
package pairwise

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/ranked"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// Job is a request for a suite that covers every feasible pair.
type Job struct {
	// Space must pass SuitsPairwise.
	Space *space.Space
	// Given are tests whose pairs need not be covered again.
	Given *problem.Suite
	// SeedRows are tests, whole or partial, that must appear.
	SeedRows [][]model.Code
	// Budget, if set, is the most tests.
	Budget int
	// Steps gives the steps to spend on so many pairs.
	Steps    func(pairs int64) int64
	Seed     uint64
	Clock    search.Clock
	Progress search.Progress

	model  *space.Pairwise
	rarity []float32
	solver *sat.Solver
}

// Suite is the tests for a Job.
type Suite struct {
	// Tests are the seed rows, completed, and then the rest.
	Tests [][]model.Code
	// LowerBound is a number of tests below which none cover all that is needed.
	LowerBound int
	// OverBudget is set if pairs had to be left out.
	OverBudget bool
	// Interrupted is set if the context ended while shrinking.
	Interrupted bool
}

// Cover finds the tests. Once a complete suite exists, the end of ctx is no error.
func (j *Job) Cover(ctx context.Context) (_ *Suite, err error) {
	j.Progress.Report(search.ApplyingRules, 0)
	if j.model, err = j.Space.Pairwise(ctx); err != nil {
		return nil, err
	}
	j.rarity = pairs.Rarities(j.model.Conflicts)
	j.solver = sat.NewSolver(&j.model.Formula)
	needed, seeds, err := j.coverWithSeeds(ctx)
	if err != nil {
		return nil, err
	}
	rows, bound, err := j.coverRest(ctx, needed)
	if err != nil {
		return nil, err
	}
	suite := &Suite{LowerBound: max(bound, problem.SeedBound(j.SeedRows, len(j.Space.Layout.Sizes)))}
	ctx, suite.Interrupted = search.Finishing(ctx)
	suite.OverBudget = j.Budget > 0 && len(seeds)+len(rows) > j.Budget
	if suite.OverBudget {
		// A smallest suite spreads the pairs evenly. Rows that each take all they can cover more at first.
		if rows, err = j.build(ctx, needed.Clone(), slices.Repeat([]float32{1}, needed.Literals()), j.Budget-len(seeds)); err != nil {
			return nil, err
		}
	}
	j.Progress.Report(search.Ordering, 0)
	for _, row := range append(seeds, inOrderOfGain(needed, rows)...) {
		suite.Tests = append(suite.Tests, j.model.Values(row))
	}
	return suite, nil
}

// coverWithSeeds completes the seed rows, and returns them with the pairs that neither they nor the given tests hold.
func (j *Job) coverWithSeeds(ctx context.Context) (needed *pairs.Matrix, seeds []bitset.Set, err error) {
	needed = j.model.Feasible()
	if j.Given.Waived != nil {
		j.dropWaived(needed)
	}
	if j.Given.Earning.IsEmpty() && len(j.SeedRows) == 0 {
		return needed, nil, nil
	}
	remaining := pairs.NewRemaining(needed)
	held := bitset.New(j.model.InputLiterals)
	for row := range j.Given.Earning.All() {
		clear(held)
		for p, column := range j.Given.Cells[:len(j.Space.Layout.Sizes)] {
			if column[row] != model.Empty {
				held.Add(int(j.model.LiteralAt(p, column[row])))
			}
		}
		remaining.Cover(held)
	}
	greedy := pairs.NewGreedy(j.solver, remaining, j.rarity)
	for _, cells := range j.SeedRows {
		seed, err := greedy.Solution(ctx, j.model.AppendFilled(nil, cells)...)
		if seed == nil {
			return nil, nil, cmp.Or(err, search.ErrFault)
		}
		seeds = append(seeds, seed)
	}
	return remaining.Matrix(), seeds, nil
}

// coverRest returns few rows that cover the needed pairs, and a lower bound on their number.
func (j *Job) coverRest(ctx context.Context, needed *pairs.Matrix) (rows []bitset.Set, bound int, err error) {
	essential := withoutImplied(needed, j.model.Conflicts)
	rows, err = j.build(ctx, essential.Clone(), j.rarity, math.MaxInt)
	if len(rows) == 0 {
		return nil, 0, err
	}
	im := j.newImprover(ctx, essential, rows, j.largestPairing(needed))
	if j.Budget > 0 && im.lowerBound() > j.Budget {
		return im.rows, im.lowerBound(), nil // no search can bring them within it
	}
	limited, cancel := j.Clock.Share(ctx, 1)
	defer cancel()
	im.improve(limited, j.Steps(needed.Count()), j.Progress.Of(search.Shrinking))
	return im.rows, im.lowerBound(), nil
}

// build makes up to so many rows greedily, until they cover some pairs, whose memory it takes over.
func (j *Job) build(ctx context.Context, needed *pairs.Matrix, rarity []float32, limit int) (rows []bitset.Set, err error) {
	greedy := pairs.NewGreedy(j.solver, pairs.NewRemaining(needed), rarity)
	all := greedy.Count()
	for !greedy.IsEmpty() && len(rows) < limit {
		j.Progress.Report(search.Growing, 1-float64(greedy.Count())/float64(all))
		hardest := greedy.Hardest()
		row, err := greedy.Solution(ctx, hardest[:]...)
		if row == nil {
			return nil, cmp.Or(err, search.ErrFault)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// inOrderOfGain returns each time the row that adds most of some pairs, whose memory it
// takes over. Where that is too much work, the order in which the greedy made them must do.
func inOrderOfGain(needed *pairs.Matrix, rows []bitset.Set) (ordered []bitset.Set) {
	wordsPerRow := int64(needed.Literals()/2) * int64(bitset.Words(needed.Literals()))
	if int64(len(rows))*int64(len(rows))*wordsPerRow > cost.MaxPairOrderWork {
		return rows
	}
	remaining := pairs.NewRemaining(needed)
	for r := range ranked.Greedy(len(rows), func(r int) float64 { return float64(remaining.CountIn(rows[r])) }) {
		remaining.Cover(rows[r])
		ordered = append(ordered, rows[r])
	}
	return ordered
}
