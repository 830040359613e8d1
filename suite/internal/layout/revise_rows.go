package layout

import (
	"slices"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
)

// rowCells is the arrangement of tests that are rows.
type rowCells struct {
	// columns holds the grid's column for each of the table's.
	columns []int
	// headers lists the lines that name the columns, unless the format does.
	headers []int
}

// arrangeRows records that a table has the given columns of its grid, and starts at a line.
func (t *Table) arrangeRows(columns []int, top int, headers []int) {
	t.arrangement = &rowCells{columns: columns, headers: headers}
	t.area = grid.Span{First: grid.Cell{Line: top}, Last: grid.Cell{Line: top}}
	if len(columns) > 0 {
		t.area.First.Column = columns[0]
		t.area.Last.Column = columns[len(columns)-1]
	}
	if t.Len() > 0 {
		t.area.Last.Line = t.lineOf(t.Len() - 1)
	}
}

// lineOf is what an edit knows a row by.
func (t *Table) lineOf(row int) int {
	if t.Matrix != nil {
		return row + 1
	}
	return t.Line(row)
}

// HasHeader reports whether further columns can be given names.
func (t *Table) HasHeader() bool {
	rows, isRows := t.arrangement.(*rowCells)
	return !isRows || t.whole.Header != nil || len(rows.headers) > 0
}

func (a *rowCells) revise(t *Table, r Revision, e *edit.Table) ([]string, error) {
	rows := track{Axis: &e.Rows, direction: downwards, placeOf: t.lineOf, fixed: t.otherLines(r)}
	rows.isShared = func(lines map[int]bool) bool {
		return t.standsBeside(func(cell grid.Cell) bool { return lines[cell.Line] })
	}
	if err := rows.rearrange(t, r); err != nil {
		return nil, err
	}
	further, columnNotes := a.addColumns(t, e, r.Names)
	columns := slices.Concat(a.columns, further)
	for row, texts := range r.Changed {
		for c, text := range texts {
			e.Set(t.lineOf(row), columns[c], text)
		}
	}
	lines, rowNotes := rows.add(t, r)
	for i, line := range lines {
		for c, text := range r.Added[i] {
			if text != "" || slices.Contains(r.Parameters, c) {
				e.Set(line, columns[c], text)
			}
		}
	}
	return slices.Concat(columnNotes, rowNotes), nil
}

// otherLines returns those of the rows that are no tests.
func (t *Table) otherLines(r Revision) []int {
	var lines []int
	for _, other := range t.LeftOut {
		lines = append(lines, other.Place.Line)
	}
	if len(r.Kept)+len(r.Dropped) == t.Len() {
		return lines
	}
	tests := slices.Sorted(slices.Values(slices.Concat(r.Kept, r.Dropped)))
	for row := range t.Len() {
		if _, isTest := slices.BinarySearch(tests, row); !isTest {
			lines = append(lines, t.lineOf(row))
		}
	}
	return lines
}

func (a *rowCells) addColumns(t *Table, e *edit.Table, names []string) (columns []int, notes []string) {
	last := e.Area.Last.Column
	columns, notes = t.makeRoom(&e.Columns, rightwards, last, last, len(names))
	for i, column := range columns {
		e.SetName(column, names[i])
		for _, line := range a.headers {
			e.Set(line, column, names[i])
		}
	}
	return columns, notes
}
