package pairwise

import (
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
)

// gap is a needed pair that no row holds.
type gap struct {
	pair   pairs.Pair
	weight int32
	// Where it is in gaps.all, and in the list of each of its literals:
	inAll  int32
	inList [2]int32
}

// side is the index in the pair of one of its literals.
func (g *gap) side(l sat.Literal) int {
	if g.pair[0] == l {
		return 0
	}
	return 1
}

func (g *gap) partnerOf(l sat.Literal) sat.Literal { return g.pair[0] ^ g.pair[1] ^ l }

// gaps is the uncovered pairs. Adding or removing one takes constant time.
type gaps struct {
	all   []*gap
	of    [][]*gap // by literal
	spare []*gap
}

func (s *gaps) add(p pairs.Pair, weight int32) {
	if len(s.spare) == 0 {
		s.spare = append(s.spare, &gap{})
	}
	g := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	*g = gap{pair: p, weight: weight, inAll: int32(len(s.all))}
	s.all = append(s.all, g)
	for side, l := range p {
		g.inList[side] = int32(len(s.of[l]))
		s.of[l] = append(s.of[l], g)
	}
}

// remove takes out a gap, and moves the last of each of its lists into its place.
func (s *gaps) remove(g *gap) {
	last := s.all[len(s.all)-1]
	last.inAll = g.inAll
	s.all[g.inAll] = last
	s.all = s.all[:len(s.all)-1]
	for side, l := range g.pair {
		list := s.of[l]
		last := list[len(list)-1]
		last.inList[last.side(l)] = g.inList[side]
		list[g.inList[side]] = last
		s.of[l] = list[:len(list)-1]
	}
	s.spare = append(s.spare, g)
}
