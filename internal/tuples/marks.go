package tuples

import (
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// Marks is the sums of a Partials as a set, which suits parameters of few values. It reuses its memory.
type Marks struct {
	Ranks bitset.Set
	spare bitset.Set
}

// Fill marks every way to put the row's cells at the places before end into the first count positions of a tuple.
//
// The tuples that end in one cell have consecutive numbers, in the order of the shorter
// tuples before that cell. So their marks are a copy of the start of the shorter ones'.
func (m *Marks) Fill(r *Ranking, row []model.Code, end, count int) {
	m.Ranks = append(m.Ranks[:0], 1) // the empty tuple
	for position := range count {
		// The last places are left for the remaining positions.
		usable := end - (count - 1 - position)
		shorter := m.Ranks
		longer := m.spare.Reset(int(r.starts[position][usable]))
		for place, p := range r.Parameters[:usable] {
			if row[p] != model.Empty {
				longer.UniteAt(int(r.Term(position, place, row[p])), shorter, int(r.strides[position][place]))
			}
		}
		m.Ranks, m.spare = longer, shorter
	}
}
