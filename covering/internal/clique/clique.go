// Package clique finds many tuples of which no two fit in one test. Each needs a
// test of its own, so their number is a lower bound on the size of a suite.
//
// Two tuples are joined in a graph if unit propagation from one rules out a value
// of the other. The search for a large clique is that of Pullan and Hoos, "Dynamic
// local search for the maximum clique problem" (2006). Its state is a clique. A
// move adds a tuple that is joined to every member, or else swaps in one that is
// joined to all but one. When neither is left, a random tuple is forced in.
package clique

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
)

// Tuple is the literals of some values.
type Tuple = []sat.Literal

// Find returns many of some feasible tuples of which no two fit in one test. The
// first so many are known to be such, so it returns no fewer. It stops at the target.
func Find(ctx context.Context, solver *sat.Solver, tuples []Tuple, known, target int, steps int64, random *rand.Rand) []Tuple {
	s := newSearch(compatibility(solver, tuples), len(tuples), random)
	s.addGreedily()
	if s.size < known {
		for v := range known {
			s.force(v)
		}
	}
	best := s.members.AppendTo(nil)
	for round := 0; len(best) < min(target, len(tuples)) && (round == 0 || s.work < steps) && ctx.Err() == nil; round++ {
		s.climb()
		if s.size > len(best) {
			best = s.members.AppendTo(best[:0])
		}
		s.force(random.IntN(len(tuples)))
	}
	found := make([]Tuple, len(best))
	for i, v := range best {
		found[i] = tuples[v]
	}
	return found
}

// GraphSteps is about what Find takes to join so many tuples, besides the work of the solver.
func GraphSteps(tuples int) int64 { return int64(tuples) * int64(tuples) / 2 }

// Allowing holds, for each of the first so many literals, the tuples that do not rule it out.
type Allowing []bitset.Set

// NewAllowing propagates each of some feasible tuples.
func NewAllowing(solver *sat.Solver, tuples []Tuple, literals int) Allowing {
	allowing := make(Allowing, literals)
	all := bitset.Full(len(tuples))
	words := slices.Repeat(all, literals)
	for l := range allowing {
		allowing[l] = words[l*len(all):][:len(all)]
	}
	solver.Backtrack(0)
	forced := len(solver.Trail())
	for v, tuple := range tuples {
		solver.Assume(tuple...)
		for _, l := range solver.Trail()[forced:] {
			if int(l) < literals {
				allowing[l.Not()].Remove(v)
			}
		}
		solver.Backtrack(0)
	}
	return allowing
}

// compatibility returns the pairs of tuples, by their numbers, that may fit in one test for all that propagation shows.
func compatibility(solver *sat.Solver, tuples []Tuple) *pairs.Matrix {
	var last sat.Literal
	for _, tuple := range tuples {
		last = max(last, slices.Max(tuple))
	}
	allowing := NewAllowing(solver, tuples, 2*(last.Variable()+1))
	compatible := pairs.NewMatrix(len(tuples))
	for v, row := range compatible.Rows() {
		row.Fill(len(tuples))
		for _, l := range tuples[v] {
			row.Intersect(allowing[l])
		}
	}
	compatible.KeepBothWays()
	return compatible
}

// search is a clique, with how near each tuple is to joining it.
type search struct {
	compatible *pairs.Matrix // each tuple is with itself
	degrees    []int32       // by tuple: how many it is compatible with
	random     *rand.Rand

	members  bitset.Set
	size     int
	blockers []int32 // by tuple: the members that it is compatible with
	// addable has no blocker and swappable has one, as each member has: itself.
	addable, swappable bitset.Set
	used               bitset.Set // the members, and those that have left since the last perturbation
	work               int64
}

func newSearch(compatible *pairs.Matrix, n int, random *rand.Rand) *search {
	s := &search{
		compatible: compatible,
		random:     random,
		members:    bitset.New(n),
		blockers:   make([]int32, n),
		addable:    bitset.Full(n),
		swappable:  bitset.New(n),
		used:       bitset.New(n),
	}
	for _, row := range compatible.Rows() {
		s.degrees = append(s.degrees, int32(row.Count()))
	}
	return s
}

// addGreedily adds each tuple that can be, from those that block fewest others.
func (s *search) addGreedily() {
	byDegree := lists.UpTo(len(s.degrees))
	slices.SortStableFunc(byDegree, func(a, b int) int { return int(s.degrees[a] - s.degrees[b]) })
	for _, v := range byDegree {
		if s.addable.Has(v) {
			s.force(v)
		}
	}
}

// climb adds and swaps until neither is possible, or swapping has led nowhere for long.
func (s *search) climb() {
	const maxSwaps = 100
	copy(s.used, s.members)
	for swaps := 0; swaps < maxSwaps; {
		if v, found := s.pick(s.addable); found {
			s.force(v)
			swaps = 0
		} else if v, found := s.pick(s.swappable); found {
			s.force(v)
			swaps++
		} else {
			return
		}
	}
}

// pick returns an unused tuple of a set: of a few from a random place on, the one that blocks fewest others.
func (s *search) pick(set bitset.Set) (best int, found bool) {
	const tournament = 8
	looked := 0
	first := s.random.IntN(len(set))
	turn := s.random.IntN(64)
	for i := 0; i < len(set) && looked < tournament; i++ {
		w := (first + i) % len(set)
		s.work += 3
		if word := set[w] &^ s.used[w]; word != 0 {
			v := w<<6 | (bits.TrailingZeros64(bits.RotateLeft64(word, -turn))+turn)&63
			if !found || s.degrees[v] < s.degrees[best] {
				best = v
			}
			found = true
			looked++
		}
	}
	return best, found
}

// force makes a tuple a member, in the place of those that block it.
func (s *search) force(v int) {
	if s.members.Has(v) {
		return
	}
	blocking := slices.Clone(s.compatible.Row(sat.Literal(v)))
	blocking.Intersect(s.members)
	for member := range blocking.All() {
		s.members.Remove(member)
		s.count(member, -1)
	}
	s.members.Add(v)
	s.used.Add(v)
	s.count(v, 1)
}

// count notes that a tuple has joined, for a change of 1, or left, for -1.
func (s *search) count(v int, change int32) {
	s.size += int(change)
	for w, word := range s.compatible.Row(sat.Literal(v)) {
		addable, swappable := s.addable[w]&^word, s.swappable[w]&^word
		for ; word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word)
			blockers := s.blockers[w<<6|bit] + change
			s.blockers[w<<6|bit] = blockers
			if blockers == 0 {
				addable |= 1 << bit
			}
			if blockers == 1 {
				swappable |= 1 << bit
			}
		}
		s.addable[w] = addable
		s.swappable[w] = swappable
	}
	s.work += int64(60 + 4*len(s.members) + 2*int(s.degrees[v]))
}
