package tuples

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// Selection is the rows that count, ready to be scanned.
type Selection struct {
	*Index
	parts []part
	// origins maps the rows of an index without duplicates to those first given.
	origins []int32
}

// part is either the rows with no negative value, or those with one, which earn
// only the tuples that hold it. No tuple comes from both, so their counts add up.
type part struct {
	root     group
	negative bool
	// companions holds, by a value's bit, the later values that occur with it.
	// No larger tuple can do better, so there is no need to look further.
	companions []vector
}

// Select prepares to scan the given rows at strength t. No row may hold two negative values.
func (x *Index) Select(ctx context.Context, rows bitset.Set, t int) (*Selection, error) {
	s := &Selection{Index: x}
	if t >= 3 {
		if s.origins = x.distinct(rows); s.origins != nil {
			s.Index, rows = x.subset(s.origins), bitset.Full(len(s.origins))
		}
	}
	if err := s.build(ctx); err != nil {
		return nil, err
	}
	negative := s.negativeRows(rows)
	positive := slices.Clone(rows)
	positive.Subtract(negative)
	for i, members := range []bitset.Set{positive, negative} {
		count := members.Count()
		if count == 0 {
			continue
		}
		part := part{root: group{bits: members, count: count}}
		if !s.dense(count) {
			part.root = group{rows: members.AppendTo(nil), count: count}
		}
		if t >= 3 && count > smallGroup {
			var err error
			if part.companions, err = s.findCompanions(ctx, part); err != nil {
				return nil, err
			}
		}
		part.negative = i == 1
		s.parts = append(s.parts, part)
	}
	return s, nil
}

func (x *Index) negativeRows(rows bitset.Set) bitset.Set {
	negative := bitset.New(x.rows)
	for p, values := range x.Negative {
		if values == nil {
			continue
		}
		for row := range rows.All() {
			if x.IsNegative(p, x.cells[p][row]) {
				negative.Add(row)
			}
		}
	}
	return negative
}

func (x *Index) findCompanions(ctx context.Context, of part) ([]vector, error) {
	companions := make([]vector, x.tiles()*tileBits)
	pairs := &Selection{Index: x, parts: []part{of}}
	err := x.Sweep(ctx, x.Order[x.wide:], 2, nil, func() Visit {
		scanner := pairs.NewScanner(KeepTuples)
		return func(prefix []int) error {
			scanner.Scan(prefix)
			first, size := x.offsets[prefix[0]], x.Sizes[prefix[0]]
			memory := make(vector, size*x.tiles())
			for v := range size {
				companions[first+v] = memory[v*x.tiles():][:x.tiles()]
			}
			for slot, rank := range scanner.ranks {
				copy(companions[first+rank][scanner.firstTile:], scanner.vector(slot))
			}
			return nil
		}
	})
	return companions, err
}

// distinct returns the first of each set of equal rows, or nil if too few rows
// repeat to pay for finding them.
func (x *Index) distinct(rows bitset.Set) []int32 {
	const trial = 8 * blockRows
	if x.rows < trial {
		return nil
	}
	var kept []int32
	first := map[uint64]int32{}
	var hashes [blockRows]uint64
	for from, seen := 0, 0; from < x.rows; from += blockRows {
		to := min(from+blockRows, x.rows)
		clear(hashes[:])
		for _, column := range x.cells {
			for i, cell := range column[from:to] {
				hashes[i] = (hashes[i] ^ hashes[i]>>29 ^ uint64(cell)) * 0x9E3779B97F4A7C15
			}
		}
		for i := range rows[from/64 : bitset.Words(to)].All() {
			row := int32(from + i)
			seen++
			if earlier, found := first[hashes[i]]; !found || !x.equalRows(earlier, row) {
				first[hashes[i]] = row
				kept = append(kept, row)
			}
		}
		if seen >= trial/2 && len(kept) > seen-seen/16 || len(kept) > x.rows/2 {
			return nil
		}
	}
	return kept
}

func (x *Index) equalRows(a, b int32) bool {
	return !slices.ContainsFunc(x.cells, func(column []model.Code) bool { return column[a] != column[b] })
}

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
