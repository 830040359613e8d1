package construct

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// geometry is the projective space whose points are the vectors of GF(q)^t, up to a
// factor. It has as many hyperplanes as points. Both are numbered along a cycle of
// Singer (1938, "A theorem in finite projective geometry and some applications to
// number theory"), so that each hyperplane is a shift of the first.
type geometry struct {
	*field
	// points are scaled so that the first coordinate other than 0 is 1.
	points [][]uint16
	// differenceSet says what lies on what: point p is on hyperplane h if it holds p+h, modulo their number.
	differenceSet []int32
}

// pointCount is the number of points in the geometry of GF(q)^t.
func pointCount(q, t int) int { return (power(q, t) - 1) / (q - 1) }

// newGeometry takes its points from the states of a linear feedback shift register.
// It tries each feedback until the register runs through them all.
func newGeometry(f *field, t int) *geometry {
	g := &geometry{field: f}
	sizes := slices.Repeat([]int{f.q}, t)
	feedback := make([]model.Code, t)
	feedback[0] = 1 // with 0 there, the register could not run backwards, and might never return
	for len(g.points) != pointCount(f.q, t) {
		g.points = registerCycle(f, feedback)
		model.Advance(feedback, sizes)
	}
	for p, point := range g.points {
		if point[0] == 0 {
			g.differenceSet = append(g.differenceSet, int32(p))
		}
	}
	return g
}

// registerCycle lists the points that a shift register passes before it returns to the first.
func registerCycle(f *field, feedback []uint16) (points [][]uint16) {
	first := make([]uint16, len(feedback))
	first[len(first)-1] = 1
	for point := first; len(points) == 0 || !slices.Equal(point, first); {
		points = append(points, point)
		point = slices.Concat(point[1:], []uint16{f.dot(feedback, point)})
		f.normalize(point)
	}
	return points
}

// hyperplanesThrough returns, by point, the hyperplanes that it lies on. Those
// through several points are then an intersection, which needs no elimination.
func (g *geometry) hyperplanesThrough() []bitset.Set {
	n := len(g.points)
	through := make([]bitset.Set, n)
	for p := range through {
		through[p] = bitset.New(n)
		for _, sum := range g.differenceSet {
			through[p].Add(g.hyperplane(sum, p))
		}
	}
	return through
}

// hyperplane returns the one that a member of the difference set puts a point on.
func (g *geometry) hyperplane(sum int32, point int) int {
	h := int(sum) - point
	if h < 0 {
		h += len(g.points)
	}
	return h
}

// noHyperplane stands for the hyperplane through points that are dependent, and so span none.
const noHyperplane = -1

// soleCommon returns the hyperplane that two sets share, or noHyperplane unless there is just one.
func soleCommon(a, b bitset.Set) int {
	count, sole := 0, 0
	b = b[:len(a)]
	for w, word := range a {
		word &= b[w]
		count += bits.OnesCount64(word)
		position := w*64 + bits.TrailingZeros64(word)
		if word != 0 {
			sole = position
		}
	}
	if count != 1 {
		return noHyperplane
	}
	return sole
}
