package tuples

import (
	"iter"
	"slices"

	"github.com/tway/tway/internal/bitset"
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
	for row, hash := range x.hashes(rows) {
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
	for _, column := range x.cells {
		for i, cell := range column[from:to] {
			hashes[i] = (hashes[i] ^ hashes[i]>>29 ^ uint64(cell)) * multiplier
		}
	}
}

func (x *Index) equalRows(a, b int32) bool {
	return !slices.ContainsFunc(x.cells, func(column []model.Code) bool { return column[a] != column[b] })
}

// hashes yields each of some rows with its hash.
func (x *Index) hashes(rows bitset.Set) iter.Seq2[int32, uint64] {
	return func(yield func(int32, uint64) bool) {
		var hashes [blockRows]uint64
		for from := 0; from < x.rows; from += blockRows {
			to := min(from+blockRows, x.rows)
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
func (x *Index) Beyond(rows bitset.Set, other *Index, otherRows bitset.Set) []int32 {
	rowWithHash := make(map[uint64]int32, otherRows.Count())
	for row, hash := range other.hashes(otherRows) {
		rowWithHash[hash] = row
	}
	beyond := bitset.New(x.rows)
	var alike, twins []int32
	for row, hash := range x.hashes(rows) {
		if twin, found := rowWithHash[hash]; found {
			alike = append(alike, row)
			twins = append(twins, twin)
		} else {
			beyond.Add(int(row))
		}
	}
	// A column at a time, since that is how the cells lie in memory.
	for p, column := range x.cells {
		otherColumn := other.cells[p]
		for i, row := range alike {
			if column[row] != otherColumn[twins[i]] {
				beyond.Add(int(row))
			}
		}
	}
	return beyond.AppendTo(nil)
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
