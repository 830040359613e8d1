// Package layout finds the tests in grids of cells. It cuts a grid into the
// tables that stand on it, tells how each is arranged, and turns it into a plain
// table: named columns, and a row for each test.
//
// A layout is evident or it is asked for, and never guessed. Cells that fit two
// layouts give an error that names both.
package layout

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// Hints are what is known before the cells are seen. The zero value knows nothing.
type Hints struct {
	// Layout, if set, is not found out.
	Layout coded.Layout
	// NoHeader says that the tests have no names above or beside them. Names, if set, are those of their columns.
	NoHeader bool
	Names    []string
	// Expected reports whether a name is that of a parameter, of which there are Parameters.
	Expected   func(name string) bool
	Parameters int
	// IsFeature reports whether a name is that of a feature, whose cells may all be blank if no test has it on.
	IsFeature func(name string) bool
	// Owners returns the parameters of a model that have a value of this name.
	Owners func(text string) []int
	// Aside reports whether a column has been said to be no parameter, and HasResult that one holds the results.
	Aside     func(name string) bool
	HasResult bool
	Results   signs.Results
	// Ragged says that the rows are lists of any length, in one table.
	Ragged bool
	// Partial says that rows may fill few of their cells, or that more rows will follow.
	Partial bool
}

// Table is tests as the rows of a grid, with a name and a use for each column.
type Table struct {
	*grid.Grid
	// Err, if set, says why the cells give no tests. The Grid then has only its origin and title.
	Err    error
	Layout coded.Layout
	// Settled is set if the format has said that each row is a test, and each cell one value.
	Settled bool
	// Start is where the table begins.
	Start coded.Place
	// Columns holds each test's column in the file, from 1. It is nil where tests are rows.
	Columns []int32
	// Declared holds, by column, values that the file lists whether they are tested or not.
	Declared map[int][]string
	// Struck holds, by test, its columns that are struck through.
	Struck map[int][]int
	// BlankIsAny is set where a blank cell may be a condition that does not matter.
	BlankIsAny bool
	// Hidden counts the tests in hidden rows.
	Hidden int

	LeftOut           []coded.LeftOut
	Decisions, Doubts []remedy.Question

	// whole is the grid that the table stands on, and area the part of it that the table takes.
	whole *grid.Grid
	area  grid.Span
	// onGrid lists all the tables of that grid.
	onGrid      []*Table
	arrangement arrangement
}

// Place says where a test stands.
func (t *Table) Place(test int) coded.Place {
	if t.Columns == nil {
		return t.At(t.Line(test), 0)
	}
	return t.At(t.Line(test), int(t.Columns[test]))
}

func (t *Table) leaveOut(row grid.Row, reason string) {
	t.LeftOut = append(t.LeftOut, coded.LeftOut{Place: t.At(row.Line, 0), Reason: reason, Text: firstText(row.Cells)})
}

func (t *Table) decide(q *remedy.Question) { t.Decisions = append(t.Decisions, *q) }
func (t *Table) doubt(q *remedy.Question)  { t.Doubts = append(t.Doubts, *q) }

// ErrNoTable is the error of cells that are too few to be a table.
var ErrNoTable = errors.New("a suite is a header of parameter names, then a row for each test")

// Find returns the tables that stand on the grids of one file, and the blocks of cells that only list values.
func Find(grids []*grid.Grid, hints Hints) ([]*Table, []coded.LeftOut) {
	f := newFinder(hints)
	var blocks []*block
	for _, g := range grids {
		for _, b := range f.cut(newBlock(g)) {
			b.whole = g
			blocks = append(blocks, b)
		}
	}
	f.several = len(blocks) > 1
	var tables []*Table
	var lists []coded.LeftOut
	for _, b := range blocks {
		if listsValuesOf(b, blocks) {
			lists = append(lists, coded.LeftOut{Place: b.start(), Reason: "a list of the parameters' values", Text: firstText(b.head[0].Cells)})
			continue
		}
		t, err := f.read(b)
		if err != nil {
			t = b.newTable("")
			t.Err = err
		}
		tables = append(tables, t)
	}
	byGrid := map[*grid.Grid][]*Table{}
	for _, t := range tables {
		byGrid[t.whole] = append(byGrid[t.whole], t)
	}
	for _, t := range tables {
		t.onGrid = byGrid[t.whole]
	}
	return tables, lists
}

// finder holds the hints, with an answer for each question that they leave unset.
type finder struct {
	Hints
	tallies map[string]signs.Tally // of single cells, since the same few texts recur
	// several is set if there are several blocks, of which a layout that is asked for need not fit all.
	several bool
}

func newFinder(hints Hints) *finder {
	none := func(string) bool { return false }
	if hints.Expected == nil {
		hints.Expected = none
	}
	if hints.IsFeature == nil {
		hints.IsFeature = none
	}
	if hints.Aside == nil {
		hints.Aside = none
	}
	if hints.Owners == nil {
		hints.Owners = func(string) []int { return nil }
	}
	return &finder{Hints: hints, tallies: map[string]signs.Tally{}}
}

func (f *finder) tally(cells ...string) signs.Tally {
	var sum signs.Tally
	for _, cell := range cells {
		one, known := f.tallies[cell]
		if !known {
			one = f.Results.Tally(cell)
			f.tallies[cell] = one
		}
		sum.Add(one, 1)
	}
	return sum
}

// read tells a block's layout, by the strongest evidence first, and reads it so.
func (f *finder) read(b *block) (*Table, error) {
	switch {
	case b.Uses != nil:
		return f.readSettled(b)
	case len(b.head) == 0:
		return nil, fmt.Errorf("%s is empty; %w", b.Name(), ErrNoTable)
	case f.Layout == coded.Columns:
		return f.readColumns(b)
	case f.Layout == coded.Crosstab:
		return f.readAskedCrosstab(b)
	case f.Layout == coded.Rows, f.NoHeader, f.Ragged:
		return f.readRows(b)
	}
	_, inRow := f.mostNames(cellsOf(b.head))
	_, inColumn := f.mostNames(transpose(b.head, labelColumns))
	switch {
	case inRow > 0 && inRow >= f.Parameters && inRow >= inColumn:
		return f.readRows(b)
	case b.hasSectionsLast():
		return nil, remedy.Ask("%s: the conditions and actions stand to the right of the rules; move their column to the left", b.start()).
			With(remedy.Layout.Set(string(coded.Rows), "if each row is a test"))
	case inColumn > 1 && inColumn >= f.Parameters, f.hasTestColumns(b):
		return f.readColumns(b)
	}
	if cross := f.findCrosstab(b); cross != nil {
		return f.readCrosstab(b, cross)
	}
	if x := f.crosstabByCorner(b); x != nil {
		return f.readCrosstab(b, x)
	}
	if inColumn > max(inRow, 1) {
		return f.readColumns(b)
	}
	if repeatsAlongRows(b, f.findHeader(b).row) {
		return f.readLikelyColumns(b)
	}
	return f.readRows(b)
}

// readSettled reads a grid whose format has said that each row is a test.
func (f *finder) readSettled(b *block) (*Table, error) {
	if f.NoHeader || cmp.Or(f.Layout, coded.Rows) != coded.Rows {
		return nil, fmt.Errorf("%s has a header and a row for each test by its format, so no other layout applies", b.Name())
	}
	t := &Table{Grid: b.Grid, Layout: coded.Rows, Settled: true, Start: b.start(), Decisions: b.Decisions, Doubts: b.Doubts, whole: b.whole}
	top := b.HeaderLine
	if b.Matrix != nil {
		top = 0
	}
	t.arrangeRows(numbers(0, len(b.Header)), top, nil)
	return t, nil
}

// mostNames returns the first of some lines of cells that has the most different expected names, and how many.
func (f *finder) mostNames(lines [][]string) (best, most int) {
	if f.Parameters == 0 {
		return 0, 0
	}
	for i, cells := range lines[:min(len(lines), titleRows)] {
		if names := grid.CountExpected(cells, f.Expected); names > most {
			best, most = i, names
		}
	}
	return best, most
}

// firstText returns the first filled cell, on one line.
func firstText(cells []string) string {
	if at := slices.IndexFunc(cells, grid.Filled); at >= 0 {
		return oneLine(cells[at])
	}
	return ""
}

// lastText is firstText from the other end.
func lastText(cells []string) string {
	if texts := filled(cells); len(texts) > 0 {
		return oneLine(texts[len(texts)-1])
	}
	return ""
}

func oneLine(text string) string {
	if grid.Blank(text) {
		return ""
	}
	return strings.Join(strings.Fields(text), " ")
}

func key(text string) string { return words.Key(oneLine(text), false) }
