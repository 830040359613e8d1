package problem

import (
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// LowerBound is a number of tests that no suite for the problem can go below.
// It is worked out once, so the problem must not change after the first call.
func (p *Problem) LowerBound() int { return p.lowerBound() }

// SeedBound is a number of tests below which none hold some seed rows.
func SeedBound(seedRows [][]model.Code, inputs int) int {
	// Partial seed rows might have been merged better, but each whole one is a test.
	whole := 0
	for _, cells := range seedRows {
		if !IsPartial(cells, inputs) {
			whole++
		}
	}
	return max(whole, min(len(seedRows), 1))
}

func (p *Problem) findLowerBound() int {
	bound := SeedBound(lists.Map(p.SeedRows, func(r *Row) []model.Code { return r.Fixed }), p.Inputs())
	for _, l := range p.Layers {
		bound = max(bound, SplitBound(l.Ranking, l.Needed), p.binaryBound(l))
	}
	return bound
}

// SplitBound is a number of tests below which none cover the needed tuples.
//
// It splits the tests by the value of a parameter. The parts share no test, so
// their bounds add up. Each part is split in the same way, by whichever parameter
// gives most, down to a single tuple, which takes one test if it is needed. Only
// as many of the largest parameters are tried as is quick.
func SplitBound(ranking *tuples.Ranking, needed []byte) int {
	strength := ranking.Strength
	orders := 1.0 // in which a tuple can be reached
	for i := range strength {
		orders *= float64(i + 1)
	}
	quick := func(places int) bool {
		return orders*tuples.Total[float64](ranking.Sizes[:places], strength) <= cost.MaxBoundVisits
	}
	places := strength
	for places < len(ranking.Sizes) && quick(places+1) {
		places++
	}
	s := splitter{
		ranking:  ranking,
		needed:   needed,
		places:   places,
		anyOrder: quick(places),
		chosen:   make([][]tuples.Cell, strength+1),
	}
	return max(s.split(0), min(CountFlags(needed), 1))
}

// splitter is the state of SplitBound's recursion.
type splitter struct {
	ranking  *tuples.Ranking
	needed   []byte
	places   int             // how many to try
	anyOrder bool            // if not set, each part is split only by the first place left
	chosen   [][]tuples.Cell // by depth, in the order of places
}

// split returns a bound on the tests that hold the cells chosen at a depth.
func (s *splitter) split(depth int) (bound int) {
	chosen := s.chosen[depth]
	if depth == s.ranking.Strength {
		return int(s.needed[s.ranking.Rank(chosen)])
	}
	at := 0 // where a cell of the place belongs among the chosen
	for place := range s.places {
		if at < depth && chosen[at].Place == place {
			at++
			continue
		}
		next := s.chosen[depth+1][:0]
		next = append(next, chosen...)
		next = slices.Insert(next, at, tuples.Cell{Place: place})
		s.chosen[depth+1] = next
		sum := 0
		for v := range s.ranking.Sizes[place] {
			next[at].Value = model.Code(v)
			sum += s.split(depth + 1)
		}
		bound = max(bound, sum)
		if !s.anyOrder {
			break
		}
	}
	return bound
}

// binaryBound applies if every tuple is needed: each combination of the t-2
// largest parameters then needs a pairwise suite of the others, binary at least.
func (p *Problem) binaryBound(l *Layer) int {
	_, sizes := p.Columns(l)
	if l.Strength < 2 || len(sizes) < l.Strength || !p.needsEveryTuple(l) {
		return 0
	}
	bound := construct.BinaryPairRows(len(sizes) - l.Strength + 2)
	for _, size := range sizes[:l.Strength-2] {
		bound *= size
	}
	return bound
}

func (p *Problem) needsEveryTuple(l *Layer) bool {
	sizes := make([]int, len(l.Parameters))
	for place, parameter := range l.Parameters {
		sizes[place] = len(p.Values[parameter])
	}
	return tuples.Total[int64](sizes, l.Strength) == int64(l.NeededCount())
}
