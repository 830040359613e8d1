package tuples

import (
	"context"
	"math/bits"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/model"
)

// Index holds rows both ways: as a vector of values for each row, and as a set
// of rows for each value. It is built when first needed.
type Index struct {
	*Layout
	cells [][]model.Code // by parameter, then row
	rows  int

	// vectors holds tiles by row, and is nil for wide tiles. After the rows come
	// the unions of every subset of each four rows, for the first folded words.
	vectors [][]tile
	folded  int32
	holders []rowSet // by bit
	present vector   // the values that may occur
}

// rowSet is the rows that hold a value.
type rowSet struct {
	bits     bitset.Set
	occupied []int32 // the words of bits that are not zero
}

// NewIndex indexes cells, given by parameter and then row.
func NewIndex(l *Layout, cells [][]model.Code) *Index {
	return &Index{Layout: l, cells: cells, rows: len(cells[0])}
}

// blockRows keeps what build touches at one time in the first-level cache.
const blockRows = 1024

func (x *Index) build(ctx context.Context) error {
	if x.present != nil {
		return nil
	}
	words := bitset.Words(x.rows)
	x.vectors, x.folded = make([][]tile, x.tiles()), int32(min(x.rows/32, words, maxFolded))
	for t := x.wideTiles; t < x.tiles(); t++ {
		x.vectors[t] = make([]tile, x.rows+int(x.folded)*unionsPerWord)
	}
	x.holders = make([]rowSet, x.tiles()*tileBits)
	narrow := x.Order[x.wide:]
	for _, p := range narrow {
		memory := make(bitset.Set, words*x.Sizes[p])
		for v := range x.Sizes[p] {
			x.holders[x.offsets[p]+v].bits = memory[v*words:][:words]
		}
	}
	err := parallel.Blocks(ctx, x.rows, blockRows, func(from, to int) error {
		x.fill(from, to)
		return nil
	})
	if err != nil {
		return err
	}
	for _, tiles := range x.vectors[x.wideTiles:] {
		fold(tiles[:x.rows], tiles[x.rows:])
	}
	present := make(vector, x.tiles())
	everyWord := make([]int32, words)
	for w := range everyWord {
		everyWord[w] = int32(w)
	}
	for position, p := range x.Order {
		for bit := x.offsets[p]; bit < x.offsets[p]+x.Sizes[p]; bit++ {
			if position < x.wide || x.holders[bit].findOccupied(everyWord) {
				present.add(bit)
			}
		}
	}
	x.present = present
	return nil
}

// A large group mostly ends within the first rows. There, its 64 rows of a
// word can be ORed as 16 ready-made unions.
const (
	maxFolded     = 16
	unionsPerWord = 16 * 16
)

func fold(rows, unions []tile) {
	for i := range unions {
		if subset := i % 16; subset != 0 {
			unions[i] = unions[i&(i-1)]
			if row := i/16*4 + bits.TrailingZeros(uint(subset)); row < len(rows) {
				unions[i].unite(&rows[row])
			}
		}
	}
}

// fill builds each word of the rows' vectors, and transposes it into the sets of rows.
func (x *Index) fill(from, to int) {
	var block [blockRows]uint64
	fields := x.fields[x.firstField[x.wide]:]
	for len(fields) > 0 {
		word := int(fields[0].word)
		clear(block[:])
		for ; len(fields) > 0 && int(fields[0].word) == word; fields = fields[1:] {
			p := x.Order[fields[0].position]
			markCells(block[:to-from], x.cells[p][from:to], x.offsets[p]-word*64)
		}
		tiles := x.vectors[word/4][from:to]
		for i := range tiles {
			tiles[i][word&3] = block[i]
		}
		for at := 0; at < to-from; at += 64 {
			square := (*[64]uint64)(block[at:])
			bitset.Transpose(square)
			for bit, holder := range x.holders[word*64:][:64] {
				if holder.bits != nil {
					holder.bits[(from+at)/64] = square[bit]
				}
			}
		}
	}
}

// markCells sets bit offset+cell in each word. Empty cells, and values that lie
// in another word, shift out of it.
func markCells(words []uint64, cells []model.Code, offset int) {
	cells = cells[:len(words)]
	for i := range words {
		words[i] |= 1 << uint(offset+int(cells[i]))
	}
}

// findOccupied reports whether any row is in the set.
func (s *rowSet) findOccupied(everyWord []int32) bool {
	occupied := 0
	for _, word := range s.bits {
		if word != 0 {
			occupied++
		}
	}
	if occupied*4 >= len(s.bits)*3 {
		s.occupied = everyWord
		return occupied > 0
	}
	s.occupied = make([]int32, 0, occupied)
	for w, word := range s.bits {
		if word != 0 {
			s.occupied = append(s.occupied, int32(w))
		}
	}
	return occupied > 0
}
