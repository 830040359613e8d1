package tuples

import (
	"context"
	"iter"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/model"
)

// distinct returns the first of each set of equal rows, or nil if too few rows
// repeat to pay for finding them. Where hashes collide it may keep a duplicate.
func (x *Index) distinct(rows bitset.Set) []int32 {
	if x.rows < duplicateTrialRows {
		return nil
	}
	var kept []int32
	rowWithHash := map[uint64]int32{}
	seen := 0
	for row, hash := range x.hashes(rows, 0, x.rows) {
		seen++
		earlier, found := rowWithHash[hash]
		if !found || !x.equalRows(earlier, row) {
			rowWithHash[hash] = row
			kept = append(kept, row)
		}
		fewRepeat := seen >= duplicateTrialRows/2 && seen-len(kept) < seen/minDuplicateShare
		if fewRepeat || len(kept) > x.rows/2 {
			return nil
		}
	}
	return kept
}

func (x *Index) hashRows(hashes *[blockRows]uint64, from, to int) {
	const multiplier = 0x9E3779B97F4A7C15 // 2^64 divided by the golden ratio
	clear(hashes[:])
	// Four cells fill a word. The last column stands in for any that are lacking.
	column := func(p int) []model.Code { return x.cells[min(p, len(x.cells)-1)][from:to] }
	for p := 0; p < len(x.cells); p += 4 {
		a, b, c, d := column(p), column(p+1), column(p+2), column(p+3)
		for i, hash := range hashes[:len(a)] {
			cells := uint64(a[i]) | uint64(b[i])<<16 | uint64(c[i])<<32 | uint64(d[i])<<48
			hashes[i] = (hash ^ hash>>29 ^ cells) * multiplier
		}
	}
}

func (x *Index) equalRows(a, b int32) bool {
	return !slices.ContainsFunc(x.cells, func(column []model.Code) bool { return column[a] != column[b] })
}

// hashes yields each of some rows with its hash, from the start of a block up to an end.
func (x *Index) hashes(rows bitset.Set, start, end int) iter.Seq2[int32, uint64] {
	return func(yield func(int32, uint64) bool) {
		var hashes [blockRows]uint64
		for from := start; from < end; from += blockRows {
			to := min(from+blockRows, end)
			x.hashRows(&hashes, from, to)
			for i := range rows[from/64 : bitset.Words(to)].All() {
				if !yield(int32(from+i), hashes[i]) {
					return
				}
			}
		}
	}
}

// Beyond returns those of some rows that equal none of another index's. Where hashes collide it may keep one that does.
func (x *Index) Beyond(ctx context.Context, rows bitset.Set, other *Index, otherRows bitset.Set) ([]int32, error) {
	rowWithHash := make(map[uint64]int32, otherRows.Count())
	for row, hash := range other.hashes(otherRows, 0, other.rows) {
		rowWithHash[hash] = row
	}
	beyond := slices.Clone(rows)
	err := parallel.Blocks(ctx, x.rows, blockRows, func(from, to int) error {
		var alike, twins []int32
		for row, hash := range x.hashes(rows, from, to) {
			if twin, found := rowWithHash[hash]; found {
				alike = append(alike, row)
				twins = append(twins, twin)
			}
		}
		// A column at a time, since that is how the cells lie in memory.
		differences := make([]model.Code, len(alike))
		for p, column := range x.cells {
			addDifferences(differences, column, other.cells[p], alike, twins)
		}
		for i, row := range alike {
			if differences[i] == 0 {
				beyond.Remove(int(row))
			}
		}
		return nil
	})
	return beyond.AppendTo(nil), err
}

//go:noinline
func addDifferences(differences, cells, otherCells []model.Code, rows, otherRows []int32) {
	rows, otherRows = rows[:len(differences)], otherRows[:len(differences)]
	for i := range differences {
		differences[i] |= cells[rows[i]] ^ otherCells[otherRows[i]]
	}
}

// subset returns an index of some of the rows.
func (x *Index) subset(rows []int32) *Index {
	cells := make([][]model.Code, len(x.cells))
	for p := range cells {
		cells[p] = make([]model.Code, len(rows))
		for i, row := range rows {
			cells[p][i] = x.cells[p][row]
		}
	}
	return NewIndex(x.Layout, cells)
}
