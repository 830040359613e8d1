package layout

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// readRows reads a header with a row for each test below it.
func (f *finder) readRows(b *block) (*Table, error) {
	if f.NoHeader && b.named() {
		return nil, fmt.Errorf("%s names its columns by its format, so it cannot be without a header", b.Name())
	}
	t := b.newTable(coded.Rows)
	h := f.findHeader(b)
	for _, row := range b.head[:h.top] {
		t.leaveOut(row, "a title")
	}
	if h.top > 0 && t.Title == "" {
		t.Title = firstText(b.head[0].Cells)
	}
	first, written := h.row+1, b.Width()
	switch {
	case f.NoHeader:
		first, h.names = h.top, make([]string, b.Width())
	case b.named():
		first = 0
	}
	if b.Separator != 0 {
		batch, at := b.Locate(h.row)
		written = batch.Width(at)
	}
	if !f.NoHeader && !f.Ragged && f.Layout == "" && f.isTest(h.names, b.head[h.row+1:]) {
		return nil, remedy.Ask("%s: the first row is a test, not a header, since %s and others in it are values", b.Place(b.head[h.row].Line), words.Quote(firstText(h.names))).
			With(remedy.NoHeader.Set("", "to read it as a test"), remedy.Layout.Set(string(coded.Rows), "if it is the header"))
	}
	if b.mayHoldValueList && f.Layout == "" {
		t.doubt(remedy.Ask("%s: the rows above the repeated header may be tests, or only a list of the values; if they are a list, put a title between the two", t.Start).
			With(remedy.Layout.Set(string(coded.Rows), "if they are tests")))
	}
	tests := f.dropOtherRows(t, b.Without(numbers(0, first)), h.names)
	if err := f.checkWidths(t, tests, h.names, written); err != nil {
		return nil, err
	}
	columns := f.keptColumns(tests, h.names)
	t.Batches = tests.Arrange(columns).Batches
	t.Header = pick(h.names, columns)
	uses := b.expectations(h)
	for _, c := range columns {
		t.Uses = append(t.Uses, uses[c])
	}
	if f.NoHeader {
		t.Header = f.defaultNames(t.Grid)
	}
	t.markRows(b, columns)
	t.Stored = pickStored(b.Stored, columns)
	t.arrangeRows(columns, b.head[h.top].Line, f.headerLines(t, b, h))
	return t, nil
}

// headerLines returns those that name the columns, unless the format does.
func (f *finder) headerLines(t *Table, b *block, h header) []int {
	var lines []int
	if !f.NoHeader && !b.named() {
		lines = append(lines, b.head[h.row].Line)
	}
	for _, row := range t.LeftOut {
		if row.Reason == repeatedHeader || row.Reason == furtherHeader {
			lines = append(lines, row.Place.Line)
		}
	}
	return lines
}

func pickStored(stored []table.Stored, columns []int) []table.Stored {
	return lists.Map(columns, func(c int) table.Stored {
		if c >= len(stored) {
			return nil
		}
		return stored[c]
	})
}

// Continue reads further rows of a table whose first were found with the hint Partial.
func Continue(first *Table, rows *grid.Grid, hints Hints) (*Table, error) {
	f := newFinder(hints)
	t := &Table{Grid: first.Like(), Layout: first.Layout, Start: first.Start}
	t.Warnings = nil
	tests := f.dropOtherRows(t, rows, t.Header)
	t.Batches = tests.Batches
	return t, f.checkWidths(t, tests, t.Header, len(t.Header))
}

// keptColumns leaves out the margins and spacers, which have neither a name nor a cell.
func (f *finder) keptColumns(tests *grid.Grid, names []string) []int {
	all := numbers(0, len(names))
	if f.Partial || f.NoHeader && len(names) == len(f.Names) {
		return all
	}
	return slices.DeleteFunc(all, func(c int) bool { return grid.Blank(names[c]) && !tests.Holds(c, grid.Filled) })
}

// defaultNames names columns that have no header: as the hints do, if those with cells are as many.
func (f *finder) defaultNames(tests *grid.Grid) []string {
	names := make([]string, len(tests.Header))
	for c := range names {
		names[c] = "column " + strconv.Itoa(c+1)
	}
	named := numbers(0, len(names))
	if len(names) > len(f.Names) {
		named = slices.DeleteFunc(named, func(c int) bool { return !tests.Holds(c, grid.Filled) })
	}
	if len(named) == len(f.Names) {
		for i, c := range named {
			names[c] = f.Names[i]
		}
	}
	return names
}

// checkWidths refuses a line of text with more cells than the first has, and warns of those with fewer.
func (f *finder) checkWidths(t *Table, tests *grid.Grid, names []string, written int) error {
	if f.Ragged {
		return nil
	}
	named := min(len(names), written)
	for named > 0 && grid.Blank(names[named-1]) && !f.NoHeader {
		named--
	}
	short, firstShort := 0, 0
	for b := range tests.Batches {
		batch := &tests.Batches[b]
		for at := 0; at < len(batch.Lines) && (batch.Widths != nil || t.Separator != 0 && len(batch.Columns) != written); at++ {
			line, width := int(batch.Lines[at]), batch.Width(at)
			for c := written; c < width; c++ {
				if grid.Filled(batch.Text(at, c)) {
					return t.Errorf(line, "this row has %d cells but the header has %d; put quotes around any cell that holds %q", width, written, t.Separator)
				}
			}
			if width < named {
				if short == 0 {
					firstShort = line
				}
				short++
			}
		}
	}
	if short > 0 {
		t.Warnings = append(slices.Clip(t.Warnings), fmt.Sprintf("%s: fewer cells than the header has (%s in all); the missing ones count as empty",
			t.Grid.Place(firstShort), words.Count(short, "such row")))
	}
	return nil
}

// markRows notes the tests that are hidden or struck through. The table has the given columns of the block.
func (t *Table) markRows(b *block, columns []int) {
	if len(b.Hidden)+len(b.Struck) == 0 {
		return
	}
	struck := map[int][]int{} // by line
	for _, cell := range b.Struck {
		if c, kept := slices.BinarySearch(columns, cell.Column); kept {
			struck[cell.Line] = append(struck[cell.Line], c)
		}
	}
	t.Struck = map[int][]int{}
	for test := range t.Len() {
		line := t.Line(test)
		if b.isHidden(line) {
			t.Hidden++
		}
		if struck[line] != nil {
			t.Struck[test] = struck[line]
		}
	}
}
