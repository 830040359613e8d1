package layout

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// crosstabCells is the arrangement of a cross-tab. The table's first columns are the leading ones, and its next the header rows.
type crosstabCells struct {
	leading, body []int
	// rows are those of the body, and axes the header rows. Both have every heading filled in.
	rows, axes []grid.Row
	hasResults bool
}

// heading is a row or a column of the body, with its values by the table's column.
type heading struct {
	place  int
	values map[int]string
	// cells are those of an old row.
	cells []string
}

func (a *crosstabCells) revise(t *Table, r Revision, e *edit.Table) ([]string, error) {
	switch {
	case !slices.IsSorted(r.Kept):
		return nil, edit.Refuse("%s is a cross-tab, in which tests have no order", t.Start)
	case r.changesColumnsOf(t):
		return nil, edit.Refuse("%s is a cross-tab, which cannot show how a test has changed", t.Start)
	case len(r.Names) > 0:
		return nil, edit.Refuse("%s is a cross-tab, which has no place for the column %s", t.Start, words.Quote(r.Names[0]))
	}
	no := a.commonest(func(cell string) bool {
		yes, isAnswer := signs.Answer(cell)
		return isAnswer && !yes && !a.hasResults
	})
	for _, row := range r.Dropped {
		e.Set(t.Line(row), int(t.Columns[row])-1, no)
	}
	return a.addTests(r, e), nil
}

// changesColumnsOf is false if old tests only gain cells in new columns, as those of a sample's design.
func (r Revision) changesColumnsOf(t *Table) bool {
	for _, texts := range r.Changed {
		for c := range texts {
			if c < len(t.Header) {
				return true
			}
		}
	}
	return false
}

// addTests marks a cell for each new test, in a new row or column where its values have none.
func (a *crosstabCells) addTests(r Revision, e *edit.Table) (notes []string) {
	rows, columns := a.headings()
	mark := a.mark()
	var present, replaced []string
	for _, test := range r.Added {
		row := findHeading(rows, r, test)
		if row < 0 {
			row = len(rows)
			rows = append(rows, a.addRow(e, test))
		}
		column := findHeading(columns, r, test)
		if column < 0 {
			column = len(columns)
			columns = append(columns, a.addColumn(e, test))
		}
		old := ""
		if row < len(a.rows) && column < len(a.body) {
			old = rows[row].cells[columns[column].place]
		}
		if isTestCell(old, a.hasResults) {
			present = append(present, old)
			continue
		}
		if words.Letters(old, false) != "" && a.hasResults {
			replaced = append(replaced, old)
		}
		e.Set(rows[row].place, columns[column].place, mark)
	}
	if len(present) > 0 {
		notes = append(notes, fmt.Sprintf("the cross-tab has %s already, left as %s", words.Count(len(present), "new test"), words.QuotedList(different(present))))
	}
	if len(replaced) > 0 {
		notes = append(notes, fmt.Sprintf("%s took the place of %s; if those cannot be run, the model needs a rule", words.Count(len(replaced), "new test"), words.QuotedList(different(replaced))))
	}
	return notes
}

func (a *crosstabCells) headings() (rows, columns []heading) {
	for _, row := range a.rows {
		h := heading{place: row.Line, values: map[int]string{}, cells: row.Cells}
		for i, c := range a.leading {
			h.values[i] = oneLine(row.Cells[c])
		}
		rows = append(rows, h)
	}
	for _, c := range a.body {
		h := heading{place: c, values: map[int]string{}}
		for i, axis := range a.axes {
			h.values[len(a.leading)+i] = oneLine(axis.Cells[c])
		}
		columns = append(columns, h)
	}
	return rows, columns
}

// findHeading returns the first that has a test's values, or -1.
func findHeading(headings []heading, r Revision, test []string) int {
	return slices.IndexFunc(headings, func(h heading) bool {
		return !slices.ContainsFunc(r.Parameters, func(c int) bool {
			value, has := h.values[c]
			return has && r.Key(c, value) != r.Key(c, test[c])
		})
	})
}

func (a *crosstabCells) addRow(e *edit.Table, test []string) heading {
	last := a.rows[len(a.rows)-1].Line
	h := heading{place: e.Rows.Add(last, last), values: map[int]string{}}
	for i, c := range a.leading {
		h.values[i] = test[i]
		e.Set(h.place, c, test[i])
	}
	return h
}

func (a *crosstabCells) addColumn(e *edit.Table, test []string) heading {
	last := a.body[len(a.body)-1]
	h := heading{place: e.Columns.Add(last, last), values: map[int]string{}}
	for i, axis := range a.axes {
		c := len(a.leading) + i
		h.values[c] = test[c]
		e.Set(axis.Line, h.place, test[c])
	}
	return h
}

// mark is what a new test's cell says: the cross-tab's own mark or, among results, that it has not been run.
func (a *crosstabCells) mark() string {
	if !a.hasResults {
		return cmp.Or(a.commonest(func(cell string) bool { return isTestCell(cell, false) && !signs.IsNumber(cell) }), a.firstCount())
	}
	return cmp.Or(a.commonest(signs.IsAwaited), "Not run")
}

// firstCount is the mark of a cross-tab that counts its tests.
func (a *crosstabCells) firstCount() string {
	if a.commonest(signs.IsNumber) != "" {
		return "1"
	}
	return "X"
}

// commonest returns the text that most cells of the body have, of those that pass a test, or "".
func (a *crosstabCells) commonest(test func(cell string) bool) string {
	counts, best := map[string]int{}, ""
	for _, row := range a.rows {
		for _, cell := range filled(pick(row.Cells, a.body)) {
			if !test(cell) {
				continue
			}
			counts[cell]++
			if counts[cell] > counts[best] {
				best = cell
			}
		}
	}
	return best
}

// arrangeCrosstab records where a cross-tab's cells stand.
func (t *Table) arrangeCrosstab(top int, cells *crosstabCells) {
	t.arrangement = cells
	t.area.First = grid.Cell{Line: top, Column: cells.leading[0]}
	t.area.Last = grid.Cell{Line: top, Column: max(t.whole.Width()-1, cells.body[len(cells.body)-1])}
	if len(cells.rows) > 0 {
		t.area.Last.Line = cells.rows[len(cells.rows)-1].Line
	}
}
