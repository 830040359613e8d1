package layout

import (
	"slices"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
)

// columnCells is the arrangement of tests that are columns.
type columnCells struct {
	// sites holds that of each of the table's columns.
	sites []site
	// nameColumn holds the names of the rows, or is -1.
	nameColumn int
	// spare lists the columns after the tests that are numbered already, and otherwise empty.
	spare []int
}

// site is where a series stands: on one line, or on a line for each value.
type site struct {
	// line is the last of them.
	line   int
	values []valueLine
	// valueColumn holds the names of the values, and tick picks one.
	valueColumn int
	tick        string
}

type valueLine struct {
	value string
	line  int
}

func (a *columnCells) revise(t *Table, r Revision, e *edit.Table) ([]string, error) {
	columns := track{Axis: &e.Columns, direction: rightwards, spare: a.spare, placeOf: func(row int) int { return int(t.Columns[row]) - 1 }}
	columns.isShared = func(places map[int]bool) bool {
		return t.standsBeside(func(cell grid.Cell) bool { return places[cell.Column] })
	}
	if err := columns.rearrange(t, r); err != nil {
		return nil, err
	}
	if len(r.Names) > 0 && a.nameColumn < 0 {
		return nil, edit.Refuse("%s: the rows have no names, so none can be added", t.Start)
	}
	w := columnWriter{Revision: r, edit: e, sites: slices.Clone(a.sites)}
	w.addRows(a.nameColumn)
	for _, row := range sortedKeys(r.Changed) {
		for _, c := range sortedKeys(r.Changed[row]) {
			w.clear(c, columns.placeOf(row))
			w.write(c, columns.placeOf(row), r.Changed[row][c])
		}
	}
	places, notes := columns.add(t, r)
	for i, column := range places {
		for c, text := range r.Added[i] {
			w.write(c, column, text)
		}
	}
	return notes, nil
}

// columnWriter fills in the cells of tests that are columns.
type columnWriter struct {
	Revision
	edit  *edit.Table
	sites []site
}

// addRows puts a new parameter below the others, which is above any actions, and the rest at the end.
func (w *columnWriter) addRows(nameColumn int) {
	old, lastParameter := len(w.sites), w.edit.Area.First.Line
	for _, c := range w.Parameters {
		if c < old {
			lastParameter = max(lastParameter, w.sites[c].line)
		}
	}
	for i, name := range w.Names {
		after := w.edit.Area.Last.Line
		if slices.Contains(w.Parameters, old+i) {
			after = lastParameter
		}
		line := w.edit.Rows.Add(after, after)
		w.edit.Set(line, nameColumn, name)
		w.sites = append(w.sites, site{line: line})
	}
}

// clear empties a test's cells in a series.
func (w *columnWriter) clear(series, column int) {
	s := w.sites[series]
	if s.values == nil {
		w.edit.Set(s.line, column, "")
	}
	for _, v := range s.values {
		w.edit.Set(v.line, column, "")
	}
}

func (w *columnWriter) write(series, column int, text string) {
	s := &w.sites[series]
	switch {
	case text == "":
	case s.values == nil:
		w.edit.Set(s.line, column, text)
	default:
		w.edit.Set(w.lineOfValue(series, text), column, s.tick)
	}
}

// lineOfValue adds a row for a value that has none.
func (w *columnWriter) lineOfValue(series int, value string) int {
	s := &w.sites[series]
	for _, v := range s.values {
		if w.Key(series, v.value) == w.Key(series, value) {
			return v.line
		}
	}
	line := w.edit.Rows.Add(s.line, s.line)
	w.edit.Set(line, s.valueColumn, value)
	s.values = append(slices.Clip(s.values), valueLine{value, line})
	return line
}
