package metrics

import (
	"math"
	"math/bits"
)

// shareSum adds shares from 0 to 1 as whole numbers of units, so that neither their
// order nor the number of cores changes the sum.
type shareSum struct{ high, low uint64 }

const unitsPerShare = 1 << 62

// add rounds up, so that no share above 0 is lost.
func (s *shareSum) add(share float64) {
	s.merge(shareSum{low: uint64(math.Ceil(share * unitsPerShare))})
}

func (s *shareSum) merge(other shareSum) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, other.low, 0)
	s.high += other.high + carry
}

// mean is the sum divided by the number of its shares, and 0 for none.
func (s shareSum) mean(n int64) float64 {
	if n == 0 {
		return 0
	}
	units, _ := bits.Div64(s.high, s.low, uint64(n))
	return float64(units) / unitsPerShare
}
