// Package edit describes changes to the tables of a file, in the file's own rows
// and columns. A layout works them out from what becomes of the tests, and the
// file's format carries them out, leaving all else as it is.
//
// A format goes through the old rows and columns, and asks what now stands there:
//
//	for each line of the file:
//		for _, row := range t.Rows.At(line):
//			for each column c:
//				for _, column := range t.Columns.At(c):
//					cell := t.Cell(row, column)
package edit

import (
	"cmp"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
)

// File is a file to be written again.
type File struct {
	// Source reads it once more, as it was read before.
	grid.Source
	// Tables are in the file's order, and may have no changes. Only a document, such as a feature, has several.
	Tables []*Table
	// Extension is that of the output, in lower case and with its dot, or "" if the output has no name.
	Extension string
}

// Report is what the user should know of an edit.
type Report struct {
	// Guarded counts the new cells that were given an apostrophe.
	Guarded int
	Notes   []string
}

// Refuse is the error of an edit that the file cannot take, or that would make it wrong.
func Refuse(format string, args ...any) error {
	return remedy.Ask(format, args...).With(remedy.Plain.Set("", "to write the tests alone, as a new table"))
}

// Table is what becomes of one table.
type Table struct {
	// Grid tells which table it is, by its Title, HeaderLine or Matrix. It has the format's own Header, if any, and no rows.
	Grid *grid.Grid
	// Layout says which way the tests run.
	Layout coded.Layout
	// Area spans the table's header and its tests.
	Area grid.Span
	// Rows knows an old row by its line, or by its number from 1 where it is a job of a
	// matrix. Columns knows an old column by its index. Only one of them has Moved any.
	Rows, Columns Axis

	texts map[int]map[int]string // by row and column
	names map[int]string         // of the new columns
}

// Set gives a text to the cell of a row and a column, each of which may be old or new.
func (t *Table) Set(row, column int, text string) {
	if t.texts == nil {
		t.texts = map[int]map[int]string{}
	}
	if t.texts[row] == nil {
		t.texts[row] = map[int]string{}
	}
	t.texts[row][column] = text
}

// Texts returns those that were set in a row, by column.
func (t *Table) Texts(row int) map[int]string { return t.texts[row] }

// SetName names a new column, in a format that keeps the header apart from the rows.
func (t *Table) SetName(column int, name string) {
	if t.names == nil {
		t.names = map[int]string{}
	}
	t.names[column] = name
}

// Name returns a column's name, in such a format.
func (t *Table) Name(column int) string {
	if IsNew(column) {
		return cmp.Or(t.names[column], t.texts[t.Grid.HeaderLine][column])
	}
	return t.Grid.Header[column]
}

// Cell is what a cell of the edited file holds.
type Cell struct {
	// From is the old cell that it is or, if it IsSet or IsNew, whose looks it takes.
	From grid.Cell
	// IsSet says that it holds Text, which may be "" or table.EmptyText, whatever it held before.
	IsSet bool
	Text  string
	// IsNew says that its row or column is new. Unless it IsSet, it is empty.
	IsNew bool
	// IsVacated marks a cell that is set to "" since its test is gone, and no other takes its place.
	IsVacated bool
}

// Cell says what stands where a row and a column meet, as Rows.At and Columns.At give them.
func (t *Table) Cell(row, column int) Cell {
	inArea := t.spansRow(row) && t.spansColumn(column)
	if inArea && (t.Rows.Vacated[row] || t.Columns.Vacated[column]) {
		return Cell{From: t.like(row, column), IsSet: true, IsVacated: true}
	}
	if inArea {
		row, column = t.Rows.occupant(row), t.Columns.occupant(column)
	}
	text, isSet := t.texts[row][column]
	return Cell{From: t.like(row, column), IsSet: isSet, Text: text, IsNew: IsNew(row) || IsNew(column)}
}

func (t *Table) like(row, column int) grid.Cell {
	return grid.Cell{Line: t.Rows.Like(row), Column: t.Columns.Like(column)}
}

func (t *Table) spansRow(row int) bool {
	return IsNew(row) || t.Area.First.Line <= row && row <= t.Area.Last.Line
}

func (t *Table) spansColumn(column int) bool {
	return IsNew(column) || t.Area.First.Column <= column && column <= t.Area.Last.Column
}

// Occupant returns the row whose cells now stand in the Area of another, which is itself unless rows have moved.
func (t *Table) Occupant(row int) int { return t.Rows.occupant(row) }

// Rewrites reports whether any cell of an old row may differ from what stood there.
func (t *Table) Rewrites(line int) bool {
	_, moved := t.Rows.Moved[line]
	return moved || t.Rows.Vacated[line] || t.texts[line] != nil || t.Columns.Changes() && t.spansRow(line)
}

// Changes reports whether there is anything to do.
func (t *Table) Changes() bool { return t.Rows.Changes() || t.Columns.Changes() || len(t.texts) > 0 }

// Compare orders tables as they stand in a file.
func Compare(a, b *Table) int { return cmp.Compare(a.Area.First.Line, b.Area.First.Line) }
