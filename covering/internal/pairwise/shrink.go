package pairwise

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
)

// These were tried at a third and three times their size on five feature models. None gave fewer rows.
const (
	// tabuMoves is how long a change may not be undone.
	tabuMoves = 8
	// shortlisted is the most rows that a move repairs.
	shortlisted = 5
	// A gap that cannot be covered rises in weight by the loss divided by raiseDivisor.
	raiseDivisor = 4
)

// maxWeight keeps the loss of a cell, which has a pair with each other cell, within an int32.
const maxWeight = math.MaxInt32 / (pairs.MaxLiterals / 2)

// shrinker minimises the weight of the gaps that dropping a row has left. It is a search.Local.
//
// Its state is a table of rows that are all solutions. A move takes a random gap,
// and finds the row that gains most weight by being repaired to hold it. If each
// would lose, the gap gets heavier instead, and stays so once it is covered, as in
// Morris, "The breakout method for escaping from local minima" (1993). A change to
// a much implied option can open thousands of gaps, so no move ever loses.
type shrinker struct {
	*table
	ctx    context.Context
	solver *sat.Solver
	random *rand.Rand
	best   []bitset.Set

	moves  int
	recent [tabuMoves]change // by move, round and round: what may not be undone yet

	// Memory for a move.
	shortlist            *shortlist
	changes, bestChanges []sat.Literal
}

// change is the literals that a move has put in a row.
type change struct {
	row      int
	literals []sat.Literal
}

// newShrinker returns a shrinker whose searches with the solver end with ctx.
func newShrinker(ctx context.Context, t *table, solver *sat.Solver, random *rand.Rand) *shrinker {
	return &shrinker{
		table:     t,
		ctx:       ctx,
		solver:    solver,
		random:    random,
		best:      t.suite(),
		shortlist: newShortlist(t, solver),
	}
}

func (s *shrinker) Complete() bool { return len(s.gaps.all) == 0 }

func (s *shrinker) Save(int) int {
	s.best = s.suite()
	return len(s.best)
}

func (s *shrinker) DropRow() int {
	row, _ := s.leastMissed()
	s.drop(row)
	return row
}

func (s *shrinker) Work() int64 { return s.work + s.solver.Work }

func (s *shrinker) Move() {
	s.work += 150
	s.moves++
	target := s.gaps.all[s.random.IntN(len(s.gaps.all))]
	best := s.cheapestRow(target.pair)
	latest := &s.recent[s.moves%len(s.recent)]
	latest.literals = latest.literals[:0]
	if best.cost <= 0 {
		s.change(best.row, s.bestChanges)
		latest.row = best.row
		latest.literals = append(latest.literals, s.bestChanges...)
	} else if best.row != search.NoRow {
		// Rising by a share of the loss spares the many moves that would only rise by one.
		target.weight = int32(min(int64(target.weight)+1+best.cost/raiseDivisor, maxWeight))
	}
}

// cheapestRow returns the best row for a pair that is not tabu. If that loses nothing, it sets bestChanges.
func (s *shrinker) cheapestRow(pair pairs.Pair) candidate {
	s.solver.Backtrack(0)
	forced := len(s.solver.Trail())
	s.solver.Assume(pair[:]...)
	s.shortlist.aim(s.solver.Trail()[forced:])
	for _, c := range s.recent {
		if s.undoes(c) {
			s.shortlist.exclude(c.row)
		}
	}
	best := candidate{row: search.NoRow, cost: math.MaxInt64}
	for _, c := range s.shortlist.cheapest(s.random.IntN(len(s.rows))) {
		// A repair seldom costs less than its estimate.
		if c.cost >= best.cost {
			break
		}
		if c.cost > 0 {
			return c
		}
		if s.repair(c.row, forced) {
			if cost := s.costOfChanges(c.row); cost < best.cost {
				best = candidate{c.row, cost}
				s.changes, s.bestChanges = s.bestChanges, s.changes
			}
		}
		s.solver.Backtrack(1)
	}
	return best
}

// undoes reports whether the trail goes against a part of a change.
func (s *shrinker) undoes(c change) bool {
	s.work += int64(2 + len(c.literals))
	return slices.ContainsFunc(c.literals, s.solver.IsFalse)
}

// repair lists the changes that let the assumed pair into a row, unless they are tabu.
func (s *shrinker) repair(row, forced int) bool {
	held := s.rows[row]
	if !s.solver.Repair(held, s.losses[row]) && !s.solveNear(held) {
		return false
	}
	s.changes = s.changes[:0]
	for _, l := range s.solver.Trail()[forced:] {
		if !held.Has(int(l)) {
			s.changes = append(s.changes, l)
		}
	}
	s.work += int64(2 * (len(s.solver.Trail()) - forced))
	return !slices.ContainsFunc(s.recent[:], func(c change) bool { return c.row == row && s.undoes(c) })
}

// solveNear goes on from a repair that has met a dead end, with a search that prefers a row's values.
func (s *shrinker) solveNear(row bitset.Set) bool {
	for l := range row.All() {
		s.solver.Prefer(sat.Literal(l))
	}
	solved, _ := s.solver.Solve(s.ctx) // an error is only a move that is not made
	return solved
}

// costOfChanges is the weight that the listed changes would uncover, less what they would cover.
func (s *shrinker) costOfChanges(row int) (cost int64) {
	for _, l := range s.changes {
		if int(l) < s.needed.Literals() {
			cost += int64(s.losses[row][l.Variable()]) - s.gainOf(l, s.rows[row])
		}
	}
	return cost
}

// gainOf is the weight of the gaps that a literal of the trail would close in a row that lacks it.
func (s *shrinker) gainOf(l sat.Literal, row bitset.Set) (gain int64) {
	for _, g := range s.gaps.of[l] {
		partner := g.partnerOf(l)
		stays := row.Has(int(partner)) && !s.solver.IsFalse(partner)
		// A gap between two new literals counts for the lower.
		if stays || l < partner && s.solver.IsTrue(partner) {
			gain += int64(g.weight)
		}
	}
	s.work += int64(8 + 4*len(s.gaps.of[l]))
	return gain
}
