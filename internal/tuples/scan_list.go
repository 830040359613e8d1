package tuples

import (
	"slices"

	"github.com/tway/tway/model"
)

// scanList ORs each listed row of a group into the slot of its value of the
// pivot. It goes by growing batches, and stops when every slot holds its goal.
func (s *Scanner) scanList(part *part, g *group, rows []int32) {
	firstSlot := s.emptied + len(s.ranks) // of the group, as slotOf counts
	// A slot for every value spares asking at each row whether it has one yet.
	opensAll := s.credits == nil && s.firstTile >= s.wideTiles && s.pivot.size <= maxSlotsPerRow*len(rows)
	if opensAll {
		for value := range s.pivot.size {
			s.slotOf[value] = s.emptied + len(s.ranks)
			s.openSlot(part, g, value)
		}
	}
	for size := max(firstBatch, firstBatchPerValue*s.pivot.size); ; size = min(2*size, maxBatch) {
		next := rows[:min(size, len(rows))]
		rows = rows[len(next):]
		if opensAll {
			s.scatterByValue(next, firstSlot-s.emptied)
		} else {
			s.scatterOpening(part, g, next, firstSlot)
		}
		if len(rows) == 0 {
			return
		}
		worthChecking := len(rows) > size
		if worthChecking && s.saturated(part, g, firstSlot) {
			return
		}
	}
}

// scatterByValue ORs rows into the slots from first on, of which there is one for each value of the pivot.
func (s *Scanner) scatterByValue(rows []int32, first int) {
	stride := len(s.lasts)
	for t := range stride {
		scatterRows(s.found[first*stride+t:], stride, s.vectors[s.firstTile+t], rows, s.pivot.cells)
	}
}

//go:noinline
func scatterRows(found []tile, stride int, vectors []tile, rows []int32, cells []model.Code) {
	for _, row := range rows {
		if value := cells[row]; value != model.Empty {
			found[int(value)*stride].unite(&vectors[row])
		}
	}
}

// scatterOpening ORs rows into the slots of their values of the pivot, and opens those that are new to the group.
func (s *Scanner) scatterOpening(part *part, g *group, rows []int32, firstSlot int) {
	stride := len(s.lasts)
	cells, slotOf := s.pivot.cells, s.slotOf
	batch := slices.Grow(s.batch[:0], len(rows))[:len(rows)]
	targets := slices.Grow(s.targets[:0], len(rows))[:len(rows)]
	n := 0
	for _, row := range rows {
		value := cells[row]
		if value == model.Empty {
			continue
		}
		if slotOf[value] < firstSlot {
			slotOf[value] = s.emptied + len(s.ranks)
			s.openSlot(part, g, int(value))
		}
		batch[n] = row
		targets[n] = int32((slotOf[value] - s.emptied) * stride)
		n++
	}
	s.batch, s.targets = batch[:n], targets[:n]
	s.scatterBatch()
}

// scatterBatch ORs each row of the batch into the vector that starts at its target.
func (s *Scanner) scatterBatch() {
	batch, targets := s.batch, s.targets[:len(s.batch)]
	if len(batch) == 0 {
		return
	}
	if s.firstTile < s.wideTiles {
		s.scatterWide()
	}
	for t := max(s.firstTile, s.wideTiles); t < len(s.vectors); t++ {
		found, vectors := s.found[t-s.firstTile:], s.vectors[t]
		if s.credits == nil {
			for i, row := range batch {
				found[targets[i]].unite(&vectors[row])
			}
		} else {
			for i, row := range batch {
				s.uniteAndCredit(&found[targets[i]], vectors, row)
			}
		}
	}
}

// scatterWide is scatterBatch for the wide parameters in the slots' tiles, which have no vectors.
func (s *Scanner) scatterWide() {
	for _, p := range slices.Backward(s.Order[:s.wide]) {
		firstBit := s.offsets[p] - s.firstTile*tileBits
		if firstBit < 0 {
			return
		}
		s.scatterCells(s.cells[p], firstBit)
	}
}

func (s *Scanner) scatterCells(cells []model.Code, firstBit int) {
	for i, row := range s.batch {
		if cells[row] == model.Empty {
			continue
		}
		bit := firstBit + int(cells[row])
		word := &s.found[int(s.targets[i])+bit/tileBits][bit>>6&3]
		if s.credits != nil {
			s.credits[row] += int64(^*word >> (bit & 63) & 1) // 1 if the bit is new
		}
		*word |= 1 << (bit & 63)
	}
}

// saturated reports whether no further row of the group can add anything.
func (s *Scanner) saturated(part *part, g *group, firstSlot int) bool {
	s.setGroupGoal(part, g)
	for value, slot := range s.slotOf[:s.pivot.size] {
		found := s.blankVector(s.limited(part, g, value))
		if slot >= firstSlot {
			found = s.vector(slot - s.emptied)
		}
		s.setGoal(part, value)
		if found.countMissing(s.goal) > 0 {
			return false
		}
	}
	return true
}
