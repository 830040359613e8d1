package tuples

import (
	"context"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// Finder looks for single tuples in some rows. It is safe for concurrent use.
type Finder struct {
	index         *Index
	all, positive bitset.Set // the rows, and those of them with no negative value
	none          bool       // whether there are no rows
}

// NewFinder searches the given rows. No row may hold two negative values.
func (x *Index) NewFinder(ctx context.Context, rows bitset.Set) (*Finder, error) {
	if err := x.build(ctx); err != nil {
		return nil, err
	}
	positive := slices.Clone(rows)
	positive.Subtract(x.negativeRows(rows))
	return &Finder{index: x, all: rows, positive: positive, none: rows.IsEmpty()}, nil
}

// Negatives counts the negative values of a tuple.
func (l *Layout) Negatives(tuple model.Tuple) (n int) {
	for _, c := range tuple {
		if l.IsNegative(c.Parameter, c.Value) {
			n++
		}
	}
	return n
}

// Covers reports whether a row holds a tuple, and no negative value outside it.
func (f *Finder) Covers(tuple model.Tuple) bool {
	_, covered := f.First(tuple)
	return covered
}

// First returns the first such row.
func (f *Finder) First(tuple model.Tuple) (row int, covered bool) {
	if f.none {
		return 0, false
	}
	x := f.index
	rows := f.positive
	if x.Negatives(tuple) > 0 {
		rows = f.all
	}
	// The rows of the two rarest narrow values leave few to look at. Wide values are not indexed.
	everyRow := &rowSet{bits: rows, occupied: x.everyWord, count: x.rows + 1}
	rarest, second := everyRow, everyRow
	narrow := make([]bitset.Set, 0, MaxStrength)
	for _, c := range tuple {
		if x.positions[c.Parameter] < x.wide {
			continue
		}
		withValue := x.rowsOf(x.offsets[c.Parameter] + int(c.Value))
		narrow = append(narrow, withValue.bits)
		if withValue.count < second.count {
			second = withValue
		}
		if second.count < rarest.count {
			rarest, second = second, rarest
		}
	}
	for words := rarest.occupied; ; words = words[1:] {
		at := firstCommonWord(rows, rarest.bits, second.bits, words)
		if at < 0 {
			return 0, false
		}
		words = words[at:]
		w := int(words[0])
		word := rows[w]
		for _, withValue := range narrow {
			word &= withValue[w]
		}
		for ; word != 0; word &= word - 1 {
			if row := 64*w + bits.TrailingZeros64(word); x.rowHolds(row, tuple) {
				return row, true
			}
		}
	}
}

func (x *Index) rowHolds(row int, tuple model.Tuple) bool {
	for _, c := range tuple {
		if x.cells[c.Parameter][row] != c.Value {
			return false
		}
	}
	return true
}
