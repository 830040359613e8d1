package tuples

import (
	"context"
	"math/bits"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/simd"
	"github.com/tway/tway/model"
)

// Index holds rows both ways: as a vector of values for each row, and as a set
// of rows for each value. Only narrow parameters are indexed; the cells of wide
// ones are read as they are. It is built when first needed.
type Index struct {
	*Layout
	cells [][]model.Code // by parameter, then row
	rows  int

	// vectors holds each tile by row, and is nil for wide tiles. After the rows
	// come the precomputed unions of the first unionWords × 64 of them.
	vectors    [][]tile
	unionWords int32
	rowsWith   []rowSet // by a value's bit, less firstBit
	firstBit   int
	everyWord  []int32 // 0, 1, 2 and so on
	present    vector  // the values that may occur
	costs      kernelCosts
}

// rowSet is the rows that hold a value.
type rowSet struct {
	bits     bitset.Set
	occupied []int32 // ascending words of bits, among them all that are not zero
	count    int
	// sparseness is how many of those words there are for each row.
	sparseness float32
}

// NewIndex indexes cells, given by parameter and then row.
func NewIndex(l *Layout, cells [][]model.Code) *Index {
	return &Index{Layout: l, cells: cells, rows: len(cells[0]), costs: currentCosts()}
}

func (x *Index) build(ctx context.Context) error {
	if x.present != nil {
		return nil
	}
	x.allocate()
	err := parallel.Blocks(ctx, x.rows, blockRows, func(from, to int) error {
		x.fill(from, to)
		return nil
	})
	if err != nil {
		return err
	}
	for _, tiles := range x.vectors[x.wideTiles:] {
		precomputeUnions(tiles[:x.rows], tiles[x.rows:])
	}
	x.findPresent()
	return nil
}

func (x *Index) allocate() {
	words := bitset.Words(x.rows)
	x.unionWords = int32(min(x.rows/smallGroup, words, maxUnionWords))
	x.vectors = make([][]tile, x.tiles())
	for t := x.wideTiles; t < x.tiles(); t++ {
		x.vectors[t] = make([]tile, x.rows+int(x.unionWords)*unionsPerWord)
	}
	// Whole words are left out, since a small model fills only the end of its tile.
	if len(x.Order) > 0 {
		x.firstBit = x.offsets[x.Order[0]] / 64 * 64
	}
	x.rowsWith = make([]rowSet, x.tiles()*tileBits-x.firstBit)
	for _, p := range x.Order[x.wide:] {
		memory := make(bitset.Set, wholeLines(words)*x.Sizes[p])
		for v := range x.Sizes[p] {
			x.rowsOf(x.offsets[p] + v).bits = memory[v*wholeLines(words):][:words]
		}
	}
}

// wholeLines rounds up to whole cache lines. A vector instruction reads a set that starts on one twice as fast.
func wholeLines(words int) int {
	const lineWords = 8
	return (words + lineWords - 1) / lineWords * lineWords
}

// rowsOf returns the rows that have the value with a bit.
func (x *Index) rowsOf(bit int) *rowSet { return &x.rowsWith[bit-x.firstBit] }

// findPresent finds where each narrow value occurs, if at all. Every wide one is taken to be present.
func (x *Index) findPresent() {
	x.everyWord = make([]int32, bitset.Words(x.rows))
	for w := range x.everyWord {
		x.everyWord[w] = int32(w)
	}
	x.present = make(vector, x.tiles())
	for position, p := range x.Order {
		isWide := position < x.wide
		for bit := x.offsets[p]; bit < x.offsets[p]+x.Sizes[p]; bit++ {
			if !isWide {
				x.rowsOf(bit).findOccupied(x.everyWord, x.costs.everyWordShare)
			}
			if isWide || len(x.rowsOf(bit).occupied) > 0 {
				x.present.add(bit)
			}
		}
	}
}

// The union of every subset of each four rows is precomputed, so that any of the
// 64 rows of a word can be ORed in 16 steps. This is the method of the Four
// Russians (Arlazarov, Dinic, Kronrod and Faradzev, 1970).
const (
	unionsPerNibble = 1 << 4
	nibblesPerWord  = 64 / 4
	unionsPerWord   = nibblesPerWord * unionsPerNibble
)

// precomputeUnions makes each union from its lowest row and the earlier union of the others.
func precomputeUnions(rows, unions []tile) {
	for i := range unions {
		nibble, subset := i/unionsPerNibble, i%unionsPerNibble
		if subset == 0 {
			continue
		}
		unions[i] = unions[i&(i-1)]
		if row := 4*nibble + bits.TrailingZeros(uint(subset)); row < len(rows) {
			unions[i].unite(&rows[row])
		}
	}
}

// fill indexes up to blockRows rows, one word of their vectors at a time.
func (x *Index) fill(from, to int) {
	var block [blockRows]uint64 // by row
	fields := x.fields[x.firstField[x.wide]:]
	for len(fields) > 0 {
		word := int(fields[0].word)
		clear(block[:])
		for ; len(fields) > 0 && int(fields[0].word) == word; fields = fields[1:] {
			p := x.Order[fields[0].position]
			markCells(block[:to-from], x.cells[p][from:to], x.offsets[p]-word*64)
		}
		x.store(&block, word, from, to)
	}
}

// store copies one word of some rows into their vectors, and transposes it into the sets of rows.
func (x *Index) store(block *[blockRows]uint64, word, from, to int) {
	tiles := x.vectors[word/tileWords][from:to]
	for i := range tiles {
		tiles[i][word&(tileWords-1)] = block[i]
	}
	for at := 0; at < to-from; at += 64 {
		square := (*[64]uint64)(block[at:])
		bitset.Transpose(square)
		for bit, withValue := range x.rowsWith[word*64-x.firstBit:][:64] {
			if withValue.bits != nil {
				withValue.bits[(from+at)/64] = square[bit]
			}
		}
	}
}

// markCells sets bit offset+cell in each word. Empty cells, and values that lie
// in another word, shift out of it.
func markCells(words []uint64, cells []model.Code, offset int) {
	cells = cells[:len(words)]
	if simd.Available {
		simd.MarkCells(words, cells, offset)
		return
	}
	for i := range words {
		words[i] |= 1 << uint(offset+int(cells[i]))
	}
}

// findOccupied sets occupied. Sets that fill many words share the list of them all, which is quicker to go through.
func (s *rowSet) findOccupied(everyWord []int32, everyWordShare float64) {
	occupied, rows := 0, 0
	for _, word := range s.bits {
		inWord := bits.OnesCount64(word)
		occupied += min(inWord, 1)
		rows += inWord
	}
	if float64(occupied) >= everyWordShare*float64(len(s.bits)) {
		s.occupied = everyWord
	} else {
		s.occupied = make([]int32, 0, occupied)
		for w, word := range s.bits {
			if word != 0 {
				s.occupied = append(s.occupied, int32(w))
			}
		}
	}
	s.count = rows
	s.sparseness = float32(len(s.occupied)) / float32(max(rows, 1))
}
