package covering

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// looseRows finds, among rows with empty cells, those that have room for a tuple.
type looseRows struct {
	parameters []int
	rows       []*row
	// holding has, by parameter and 1 + value, the rows with that cell; Empty wraps to 0.
	holding [][]bitset.Set
}

func newLooseRows(layout *tuples.Layout, last int) *looseRows {
	l := &looseRows{parameters: layout.Order[:layout.Position(last)+1], holding: make([][]bitset.Set, len(layout.Sizes))}
	for _, p := range l.parameters {
		l.holding[p] = make([]bitset.Set, layout.Sizes[p]+1)
	}
	return l
}

func (l *looseRows) add(r *row) {
	if !slices.ContainsFunc(l.parameters, func(p int) bool { return r.cells[p] == model.Empty }) {
		return
	}
	for _, p := range l.parameters {
		l.mark(p, r.cells[p], len(l.rows))
	}
	l.rows = append(l.rows, r)
}

// mark grows only the set that it adds to, so the others may be short.
func (l *looseRows) mark(p int, value model.Code, row int) {
	set := &l.holding[p][value+1]
	for len(*set) <= row/64 {
		*set = append(*set, 0)
	}
	set.Add(row)
}

func wordOf(set bitset.Set, w int) uint64 {
	if w < len(set) {
		return set[w]
	}
	return 0
}

// place puts a tuple into the row that already holds most of it.
func (l *looseRows) place(repairer *space.Repairer, tuple model.Tuple) bool {
	type candidate struct{ row, lacking int }
	candidates := make([]candidate, 0, 64)
	for w := range bitset.Words(len(l.rows)) {
		fits, holds := ^uint64(0), ^uint64(0)
		for i := 0; i < len(tuple) && fits != 0; i++ {
			sets := l.holding[tuple[i].Parameter]
			with := wordOf(sets[tuple[i].Value+1], w)
			fits, holds = fits&(with|wordOf(sets[0], w)), holds&with
		}
		if holds&fits != 0 {
			return true
		}
		for ; fits != 0 && len(candidates) < cap(candidates); fits &= fits - 1 {
			c := candidate{row: w*64 + bits.TrailingZeros64(fits)}
			for _, choice := range tuple {
				if l.rows[c.row].cells[choice.Parameter] == model.Empty {
					c.lacking++
				}
			}
			candidates = append(candidates, c)
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.lacking - b.lacking })
	for _, c := range candidates {
		if !l.rows[c.row].take(repairer, tuple) {
			continue
		}
		for _, choice := range tuple {
			if empty := l.holding[choice.Parameter][0]; c.row/64 < len(empty) {
				empty.Remove(c.row)
			}
			l.mark(choice.Parameter, choice.Value, c.row)
		}
		return true
	}
	return false
}
