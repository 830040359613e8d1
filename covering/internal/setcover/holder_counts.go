package setcover

import (
	"math/bits"

	"github.com/tway/tway/internal/bitset"
)

// batchSets is the most sets whose sum fits in four bits.
const batchSets = 1<<4 - 1

// holderCounts counts, for each row, the sets that hold it. The counts are bit-sliced, so 64 rows
// take a few operations whatever their bits. That beats going through the members of crowded sets.
type holderCounts struct {
	batch   [batchSets]bitset.Set
	waiting int // the sets of the batch that are in use
	// planes holds, by word of rows, a word for each binary digit of their counts.
	planes [][32]uint64
}

func newHolderCounts(rows int) *holderCounts {
	c := &holderCounts{planes: make([][32]uint64, bitset.Words(rows))}
	for i := range c.batch {
		c.batch[i] = bitset.New(rows)
	}
	return c
}

// next returns the memory of a further set, which the caller must fill.
func (c *holderCounts) next() bitset.Set {
	if c.waiting == batchSets {
		c.addBatch()
	}
	c.waiting++
	return c.batch[c.waiting-1]
}

// addBatch sums the batch in a tree of carry-save adders (Warren, Hacker's Delight, section 5-1), and adds that to the planes.
func (c *holderCounts) addBatch() {
	for _, unused := range c.batch[c.waiting:] {
		clear(unused)
	}
	c.waiting = 0
	b := &c.batch
	for w := range c.planes {
		planes := &c.planes[w]
		ones, twos1 := fullAdder(b[0][w], b[1][w], b[2][w])
		ones, twos2 := fullAdder(ones, b[3][w], b[4][w])
		ones, twos3 := fullAdder(ones, b[5][w], b[6][w])
		ones, twos4 := fullAdder(ones, b[7][w], b[8][w])
		ones, twos5 := fullAdder(ones, b[9][w], b[10][w])
		ones, twos6 := fullAdder(ones, b[11][w], b[12][w])
		ones, twos7 := fullAdder(ones, b[13][w], b[14][w])
		twos, fours1 := fullAdder(twos1, twos2, twos3)
		twos, fours2 := fullAdder(twos, twos4, twos5)
		twos, fours3 := fullAdder(twos, twos6, twos7)
		fours, eights := fullAdder(fours1, fours2, fours3)

		var carry uint64
		planes[0], carry = fullAdder(planes[0], ones, 0)
		planes[1], carry = fullAdder(planes[1], twos, carry)
		planes[2], carry = fullAdder(planes[2], fours, carry)
		planes[3], carry = fullAdder(planes[3], eights, carry)
		for digit := 4; carry != 0; digit++ {
			planes[digit], carry = fullAdder(planes[digit], 0, carry)
		}
	}
}

// fullAdder adds three bits in each of the 64 places.
func fullAdder(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// subtractFrom takes each row's count from its gain, and starts again from zero.
func (c *holderCounts) subtractFrom(gains []int64) {
	c.addBatch()
	for w := range c.planes {
		for digit, word := range &c.planes[w] {
			for ; word != 0; word &= word - 1 {
				gains[w<<6|bits.TrailingZeros64(word)] -= 1 << digit
			}
		}
	}
	clear(c.planes)
}
