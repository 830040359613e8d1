package formula

import (
	"iter"
	"math/bits"
	"slices"
)

// Dependents finds what depends on a cell of one sheet, in time that does not grow with the number of ranges.
//
// As in a segment tree, a range is cut into blocks whose sides are aligned powers
// of two. A cell lies in just one block of each shape, and few shapes occur.
type Dependents[T any] struct {
	blocks map[block][]T
	shapes []shape
}

// shape is, by dimension, the logarithm of a block's side.
type shape [2]uint8

type block struct {
	shape shape
	index [2]int32
}

// Add says that something depends on every cell of a range.
func (x *Dependents[T]) Add(r Range, dependent T) {
	if x.blocks == nil {
		x.blocks = map[block][]T{}
	}
	for row, height := range alignedPieces(r, Rows) {
		for column, width := range alignedPieces(r, Columns) {
			b := blockAt(Point{row, column}, shape{height, width})
			x.blocks[b] = append(x.blocks[b], dependent)
			if !slices.Contains(x.shapes, b.shape) {
				x.shapes = append(x.shapes, b.shape)
			}
		}
	}
}

// Take returns what depends on a cell, less some or all of what earlier calls returned.
func (x *Dependents[T]) Take(cell Point) []T {
	var found []T
	for _, s := range x.shapes {
		b := blockAt(cell, s)
		found = append(found, x.blocks[b]...)
		delete(x.blocks, b)
	}
	return found
}

func blockAt(cell Point, s shape) block {
	offset := cell.Minus(Sheet.First())
	return block{s, [2]int32{int32(offset[Rows] >> s[Rows]), int32(offset[Columns] >> s[Columns])}}
}

// alignedPieces yields the start of each piece of one side of a range, and the logarithm of its length.
func alignedPieces(r Range, d Dimension) iter.Seq2[int, uint8] {
	return func(yield func(int, uint8) bool) {
		for rest := r[d]; rest.Len() > 0; {
			alignment := bits.TrailingZeros(uint(rest.First - Sheet[d].First))
			level := min(alignment, bits.Len(uint(rest.Len()))-1)
			if !yield(rest.First, uint8(level)) {
				return
			}
			rest.First += 1 << level
		}
	}
}
