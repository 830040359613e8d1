package pairwise

import (
	"math"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
)

// shortlist finds the few rows that are worth repairing for a pair. It goes by
// the literals that the pair implies, which any repair must bring into a row.
type shortlist struct {
	*table
	solver *sat.Solver

	implied     bitset.Set // of inputs
	impliedAt   []int      // the words of implied that are not 0
	gains       []int64    // by row: the weight of the gaps that the implied literals would close
	candidates  []candidate
	workPerLoss int // of reading one
}

// candidate is a row with what it would cost to cover a pair in it.
type candidate struct {
	row  int
	cost int64
}

// excluded is the gain of a row that is not to be listed.
const excluded = -1

func newShortlist(t *table, solver *sat.Solver) *shortlist {
	s := &shortlist{table: t, solver: solver, implied: bitset.New(t.needed.Literals()), gains: make([]int64, len(t.rows)), workPerLoss: 4}
	// Profiles of feature models show twice the time once the losses outgrow the cache.
	const cachedLosses = 500_000
	if len(t.rows)*t.needed.Literals()/2 > cachedLosses {
		s.workPerLoss *= 2
	}
	return s
}

// aim sets the implied literals, which are on the solver's trail.
func (s *shortlist) aim(literals []sat.Literal) {
	for _, w := range s.impliedAt {
		s.implied[w] = 0
	}
	s.impliedAt = s.impliedAt[:0]
	clear(s.gains)
	everywhere := int64(0)
	for _, l := range literals {
		if int(l) >= s.needed.Literals() {
			continue
		}
		if s.implied[l>>6] == 0 {
			s.impliedAt = append(s.impliedAt, int(l>>6))
		}
		s.implied.Add(int(l))
		everywhere += s.addGains(l)
	}
	for row := range s.gains {
		s.gains[row] += everywhere
	}
	s.work += int64(len(s.gains) + 6*len(literals))
}

// addGains adds the gaps of an implied literal to the rows that hold their other
// literal. It returns the weight of those whose other literal is implied too.
func (s *shortlist) addGains(l sat.Literal) (everywhere int64) {
	for _, g := range s.gaps.of[l] {
		s.work += 5
		switch partner := g.partnerOf(l); {
		case s.solver.IsFalse(partner):
		case !s.solver.IsTrue(partner):
			for row := range s.holdersOf(partner).All() {
				s.gains[row] += int64(g.weight)
				s.work += 2
			}
		case l < partner:
			everywhere += int64(g.weight)
		}
	}
	return everywhere
}

func (s *shortlist) exclude(row int) { s.gains[row] = excluded }

// cheapest returns the rows of the least estimated cost, in order. Of equals it takes the first from a row on.
func (s *shortlist) cheapest(first int) []candidate {
	s.candidates = s.candidates[:0]
	limit := int64(math.MaxInt64)
	for i := range s.rows {
		row := first + i
		if row >= len(s.rows) {
			row -= len(s.rows)
		}
		if s.rows[row] == nil || s.gains[row] == excluded {
			continue
		}
		if cost := s.estimate(row, limit); cost < limit {
			limit = s.list(candidate{row, cost})
		}
	}
	return s.candidates
}

// list puts a candidate in its place, and returns the cost that another must be below.
func (s *shortlist) list(c candidate) (limit int64) {
	at := len(s.candidates)
	for at > 0 && s.candidates[at-1].cost > c.cost {
		at--
	}
	s.candidates = slices.Insert(s.candidates, at, c)
	s.work += 25
	// A row that loses matters only as the cheapest such.
	if c.cost > 0 {
		s.candidates = s.candidates[:at+1]
	}
	s.candidates = s.candidates[:min(len(s.candidates), shortlisted)]
	last := s.candidates[len(s.candidates)-1]
	if last.cost > 0 || len(s.candidates) == shortlisted {
		return last.cost
	}
	return math.MaxInt64
}

// estimate is what the implied literals would lose in a row, less what they would gain. It stops at a limit.
func (s *shortlist) estimate(row int, limit int64) int64 {
	cost := -s.gains[row]
	held, losses := s.rows[row], s.losses[row]
	work := 10
	for _, w := range s.impliedAt {
		work += 4
		for lacking := s.implied[w] &^ held[w]; lacking != 0; lacking &= lacking - 1 {
			cost += int64(losses[sat.Literal(w<<6|bits.TrailingZeros64(lacking)).Variable()])
			work += s.workPerLoss
		}
		if cost >= limit {
			break
		}
	}
	s.work += int64(work)
	return cost
}
