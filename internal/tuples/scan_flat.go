package tuples

import (
	"slices"

	"github.com/tway/tway/model"
)

// flat is the rows of a part, each with the rank of its tuple of some parameters. Rows with an empty cell there are left out.
type flat struct {
	rows, ranks []int32
}

// suitsFlat reports whether a part is best scanned by scanFlat: if its groups are too
// small to stop early, and slots for all the tuples of the prefix are not many more than its rows.
func (s *Scanner) suitsFlat(part *part) bool {
	if part.negative || s.credits != nil || s.firstTile < s.wideTiles {
		return false
	}
	rows := part.root.count
	span := s.pivot.size
	for _, p := range s.stem {
		if span *= s.Sizes[p]; span > maxSlotsPerRow*rows {
			return false
		}
	}
	return span <= min(maxSlotsPerRow*rows, maxFlatSlots) && rows <= maxFlatRowsPerSlot*span
}

// scanFlat opens a slot for every tuple of the prefix, and ORs each row into the one of its rank.
// It needs no groups, whose upkeep would be most of the work where each has only a few rows.
func (s *Scanner) scanFlat(part *part) {
	stem := s.flatStem(part)
	span := s.Span(s.stem) * s.pivot.size
	stride := len(s.lasts)
	for len(s.everyRank) < span {
		s.everyRank = append(s.everyRank, len(s.everyRank))
	}
	// Nothing asks what these slots still miss, so they need no blank bits.
	s.ranks = append(s.ranks, s.everyRank[:span]...)
	s.found = slices.Grow(s.found, span*stride)[:span*stride]
	clear(s.found)
	for t := range s.lasts {
		scatterFlat(s.found[t:], stride, s.vectors[s.firstTile+t], stem, s.pivot.cells, s.pivot.size)
	}
}

//go:noinline
func scatterFlat(found []tile, stride int, vectors []tile, stem flat, cells []model.Code, size int) {
	ranks := stem.ranks[:len(stem.rows)]
	for i, row := range stem.rows {
		if value := cells[row]; value != model.Empty {
			found[(int(ranks[i])*size+int(value))*stride].unite(&vectors[row])
		}
	}
}

// flatStem returns a part's rows with their ranks in the stem. It works out only the depths that have changed.
func (s *Scanner) flatStem(part *part) flat {
	if s.flats == nil {
		rows := part.root.rows
		if rows == nil {
			rows = part.root.bits.AppendTo(nil)
		}
		s.flats = []flat{{rows: rows, ranks: make([]int32, len(rows))}}
	}
	for ; s.flatDepth < len(s.stem); s.flatDepth++ {
		if s.flatDepth+1 == len(s.flats) {
			rows := part.root.count
			s.flats = append(s.flats, flat{rows: make([]int32, rows), ranks: make([]int32, rows)})
		}
		p := s.stem[s.flatDepth]
		s.flats[s.flatDepth+1].refine(s.flats[s.flatDepth], s.cells[p], s.Sizes[p])
	}
	return s.flats[len(s.stem)]
}

// refine makes the rows those of a parent, ranked by one more parameter.
func (f *flat) refine(parent flat, cells []model.Code, size int) {
	rows, ranks := f.rows[:len(parent.rows)], f.ranks[:len(parent.rows)]
	n := 0
	for i, row := range parent.rows {
		if value := cells[row]; value != model.Empty {
			rows[n] = row
			ranks[n] = parent.ranks[i]*int32(size) + int32(value)
			n++
		}
	}
	f.rows, f.ranks = rows[:n], ranks[:n]
}
