package layout

import (
	"fmt"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
)

// A new row or column runs right across its grid, and an empty one would part any other table on its way in two.

// direction tells rows from columns.
type direction struct {
	plural string
	// along is a cell's row, or its column, and across the other.
	along, across func(grid.Cell) int
}

var (
	downwards  = direction{"rows", lineOfCell, columnOfCell}
	rightwards = direction{"columns", columnOfCell, lineOfCell}
)

func lineOfCell(c grid.Cell) int   { return c.Line }
func columnOfCell(c grid.Cell) int { return c.Column }

// makeRoom returns so many rows or columns after the last of a table, and what the user should know of them.
// They are new ones that look like an old one or, where those would cut another table, the empty ones that are there.
func (t *Table) makeRoom(axis *edit.Axis, d direction, last, like, count int) (places []int, notes []string) {
	if count == 0 {
		return nil, nil
	}
	switch other, end := t.firstCut(d, last); {
	case other == nil:
	case t.isFree(d, last, min(last+count, end)):
		places = numbers(last+1, min(last+count, end)+1)
		last = end
		notes = []string{fmt.Sprintf("new %s would cut the table at %s, so empty cells are filled, which take on no formats or formulas", d.plural, other.Start)}
	default:
		notes = []string{fmt.Sprintf("there is no room but in new %s, which also run through the table at %s", d.plural, other.Start)}
	}
	for len(places) < count {
		places = append(places, axis.Add(last, like))
	}
	return places, notes
}

// firstCut returns a table that a new row or column would cut after a place, if any, and the next place after which it would cut none.
func (t *Table) firstCut(d direction, place int) (first *Table, end int) {
	for end = place; ; {
		var cut *Table
		for _, other := range t.onGrid {
			if other != t && d.along(other.area.First) <= end && end < d.along(other.area.Last) {
				cut = other
			}
		}
		if cut == nil {
			return first, end
		}
		if first == nil {
			first = cut
		}
		end = d.along(cut.area.Last)
	}
}

// isFree reports whether the table can grow from one place up to another, and still have an empty one after it.
func (t *Table) isFree(d direction, last, newLast int) bool {
	return !t.standsBeside(func(cell grid.Cell) bool {
		isInLine := d.across(t.area.First) <= d.across(cell) && d.across(cell) <= d.across(t.area.Last)
		return isInLine && last < d.along(cell) && d.along(cell) <= newLast+1
	})
}
