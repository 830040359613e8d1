package pairwise

import (
	"context"
	"math/rand/v2"

	"github.com/tway/tway/covering/internal/clique"
	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/sat"
)

// The rounds of the search start short, so that an easy model is soon proven, and double in length.
const (
	shortestRound = 4 * cost.Millisecond
	longestRound  = 256 * cost.Millisecond
	// boundShare is the part of a round, as its inverse, that the second core spends on the bound.
	boundShare = 4
)

// improver makes a suite smaller and its bound greater, in rounds. Those do not
// depend on how many are to come, so more steps never give more rows.
type improver struct {
	formula    *sat.Formula
	needed     *pairs.Matrix
	seed       uint64
	firstRound int64
	best       *table // which no search changes
	rows       []bitset.Set
	bounder    *bounder
	shrinkers  [2]*shrinker
}

// newImprover drops the rows that are redundant, and finds a first bound from a known clique.
func (j *Job) newImprover(ctx context.Context, needed *pairs.Matrix, rows []bitset.Set, known []clique.Tuple) *improver {
	t := newTable(needed, rows)
	for row, loss := t.leastMissed(); loss == 0; row, loss = t.leastMissed() {
		t.drop(row)
	}
	im := &improver{formula: &j.model.Formula, needed: needed, seed: j.Seed, best: t, rows: t.suite()}
	im.bounder = &bounder{solver: j.solver, rarity: j.rarity, clique: known, random: rand.New(rand.NewPCG(j.Seed, 0))}
	// A round makes tables and a graph as these were made, and should have as long again to search.
	im.firstRound = max(shortestRound, 2*(t.work+im.bounder.grow(ctx, t, len(im.rows), 0)))
	return im
}

func (im *improver) lowerBound() int { return max(len(im.bounder.clique), 1) }

// improve spends the steps, unless the bound is met or ctx ends first.
func (im *improver) improve(ctx context.Context, steps int64, progress func(done float64)) {
	round := im.firstRound
	for spent := int64(0); spent < steps && len(im.rows) > im.lowerBound() && ctx.Err() == nil; {
		progress(float64(spent) / float64(steps))
		im.runRound(ctx, round, uint64(spent))
		spent += round
		round = max(round, min(2*round, longestRound))
	}
}

// runRound runs two searches side by side. One that has fallen behind starts again from the best suite.
func (im *improver) runRound(ctx context.Context, steps int64, stream uint64) {
	bound := im.lowerBound()
	// An interruption leaves complete suites, so it is no error.
	_ = parallel.Each(ctx, len(im.shrinkers), func(i int) error {
		own := steps
		if i == 1 {
			own -= im.bounder.grow(ctx, im.best, len(im.rows), steps/boundShare)
		}
		s := im.shrinkers[i]
		if s == nil || len(s.best) > len(im.rows) {
			s = newShrinker(ctx, newTable(im.needed, im.rows), im.solverFor(s), rand.New(rand.NewPCG(im.seed, stream+uint64(i)+1)))
			im.shrinkers[i] = s
			own -= s.work
		}
		search.Minimize(ctx, s, bound, s.Work()+own, search.Silent)
		return nil
	})
	before := len(im.rows)
	for _, s := range im.shrinkers {
		if s != nil && len(s.best) < len(im.rows) {
			im.rows = s.best
		}
	}
	if len(im.rows) < before {
		im.best = newTable(im.needed, im.rows)
	}
}

// solverFor returns the solver of a shrinker that is being replaced, with all that it has learnt, or else a new one.
func (im *improver) solverFor(old *shrinker) *sat.Solver {
	if old == nil {
		return sat.NewSolver(im.formula)
	}
	return old.solver
}
