package ipog

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// maxCompatibleRows is how many rows are compared for a tuple. More could find a better fit, but take longer.
const maxCompatibleRows = 64

// partialRows indexes the rows with empty cells, to find those that have room for a tuple.
type partialRows struct {
	parameters []int // those added so far
	rows       []*problem.Row
	// holding has, by parameter and slot, the rows with that cell. A set grows
	// only when a row is added to it, so it may be short.
	holding [][]bitset.Set
}

// slot is the index of a cell in holding. Empty is the greatest code, so it wraps to emptySlot.
func slot(value model.Code) model.Code { return value + 1 }

const emptySlot = 0

// newPartialRows returns an empty index of the parameters up to the last one added.
func newPartialRows(layout *tuples.Layout, last int) *partialRows {
	x := &partialRows{
		parameters: layout.Order[:layout.Position(last)+1],
		holding:    make([][]bitset.Set, len(layout.Sizes)),
	}
	for _, p := range x.parameters {
		x.holding[p] = make([]bitset.Set, layout.Sizes[p]+1)
	}
	return x
}

func (x *partialRows) hasEmptyCell(r *problem.Row) bool {
	return slices.ContainsFunc(x.parameters, func(p int) bool { return r.Cells[p] == model.Empty })
}

func (x *partialRows) add(r *problem.Row) {
	for _, p := range x.parameters {
		x.mark(p, r.Cells[p], len(x.rows))
	}
	x.rows = append(x.rows, r)
}

func (x *partialRows) mark(parameter int, value model.Code, row int) {
	set := &x.holding[parameter][slot(value)]
	for len(*set) <= row/64 {
		*set = append(*set, 0)
	}
	set.Add(row)
}

// tryPlace puts a tuple into the compatible row that already holds most of it,
// and reports whether some row now holds it.
func (x *partialRows) tryPlace(repairer *space.Repairer, tuple model.Tuple) bool {
	type candidate struct{ row, lacking int }
	candidates := make([]candidate, 0, maxCompatibleRows)
	for w := range bitset.Words(len(x.rows)) {
		// Of the 64 rows of this word: those with each value or an empty cell, and those with each value.
		compatible, holding := ^uint64(0), ^uint64(0)
		for i := 0; i < len(tuple) && compatible != 0; i++ {
			sets := x.holding[tuple[i].Parameter]
			withValue := wordOf(sets[slot(tuple[i].Value)], w)
			compatible &= withValue | wordOf(sets[emptySlot], w)
			holding &= withValue
		}
		if holding != 0 {
			return true // earlier tuples have happened to complete it
		}
		for ; compatible != 0 && len(candidates) < maxCompatibleRows; compatible &= compatible - 1 {
			row := w*64 + bits.TrailingZeros64(compatible)
			candidates = append(candidates, candidate{row, countEmpty(x.rows[row], tuple)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.lacking - b.lacking })
	for _, c := range candidates {
		if x.tryAdd(repairer, c.row, tuple) {
			return true
		}
	}
	if len(candidates) < maxCompatibleRows {
		return false
	}
	// The rules may keep a value out of all the first rows. Each of its tuples
	// would then get a row of its own, if the newest were not tried too.
	lastTried := slices.MaxFunc(candidates, func(a, b candidate) int { return a.row - b.row }).row
	left := maxCompatibleRows
	for row := len(x.rows) - 1; row > lastTried && left > 0; row-- {
		if !isCompatible(x.rows[row], tuple) {
			continue
		}
		if x.tryAdd(repairer, row, tuple) {
			return true
		}
		left--
	}
	return false
}

func (x *partialRows) tryAdd(repairer *space.Repairer, row int, tuple model.Tuple) bool {
	set, added := x.rows[row].Add(repairer, tuple)
	x.markFilled(row, set)
	return added
}

// isCompatible reports whether a row has each value of a tuple, or an empty cell for it.
func isCompatible(r *problem.Row, tuple model.Tuple) bool {
	return !slices.ContainsFunc(tuple, func(c model.Choice) bool {
		return r.Cells[c.Parameter] != c.Value && r.Cells[c.Parameter] != model.Empty
	})
}

func (x *partialRows) markFilled(row int, tuple model.Tuple) {
	for _, c := range tuple {
		if x.holding[c.Parameter] == nil {
			continue // its turn is yet to come
		}
		empty := x.holding[c.Parameter][emptySlot]
		if row/64 < len(empty) {
			empty.Remove(row)
		}
		x.mark(c.Parameter, c.Value, row)
	}
}

// countEmpty counts a row's empty cells among the parameters of a tuple.
func countEmpty(r *problem.Row, tuple model.Tuple) (n int) {
	for _, c := range tuple {
		if r.Cells[c.Parameter] == model.Empty {
			n++
		}
	}
	return n
}

// wordOf returns a word of a set that may be short.
func wordOf(set bitset.Set, w int) uint64 {
	if w < len(set) {
		return set[w]
	}
	return 0
}
