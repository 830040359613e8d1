package tuples

import "math/bits"

// vector has one bit per value, where a Layout puts it.
type vector []tile

// tile is as much of a vector as fits in registers. Loops over its words are written out.
type tile [tileWords]uint64

const (
	tileWords = 4
	tileBits  = 64 * tileWords
)

// tilesFor is the number of tiles that hold so many bits.
func tilesFor(bits int) int { return (bits + tileBits - 1) / tileBits }

func (v vector) add(bit int) { v[bit/tileBits][bit>>6&3] |= 1 << (bit & 63) }

func (v vector) intersect(other vector) { v.setIntersection(v, other) }

func (v vector) setIntersection(x, y vector) {
	for t := range v {
		both, a, b := &v[t], &x[t], &y[t]
		both[0] = a[0] & b[0]
		both[1] = a[1] & b[1]
		both[2] = a[2] & b[2]
		both[3] = a[3] & b[3]
	}
}

// countMissing counts the bits of goal that are not in the vector.
func (v vector) countMissing(goal vector) (n int) {
	for t := range v {
		n += v[t].countMissing(&goal[t])
	}
	return n
}

func (a *tile) countMissing(goal *tile) int {
	return bits.OnesCount64(goal[0]&^a[0]) + bits.OnesCount64(goal[1]&^a[1]) +
		bits.OnesCount64(goal[2]&^a[2]) + bits.OnesCount64(goal[3]&^a[3])
}

func (a *tile) contains(b *tile) bool {
	return (b[0]&^a[0])|(b[1]&^a[1])|(b[2]&^a[2])|(b[3]&^a[3]) == 0
}

func (a *tile) unite(b *tile) {
	a[0] |= b[0]
	a[1] |= b[1]
	a[2] |= b[2]
	a[3] |= b[3]
}
