package layout

import (
	"maps"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite/internal/grid"
)

const (
	// titleRows is how many rows are searched for the header.
	titleRows = 30
	// labelColumns is how many columns are searched for the names of tests kept as columns.
	labelColumns = 8
	// A layout is told from the first headRows rows, or from fewer where they would exceed headCells.
	headRows  = 200
	headCells = 1 << 14
)

// block is a part of a grid that may be one table. Its columns keep their indexes in the file.
type block struct {
	*grid.Grid
	// head is the first rows. If the format gave a header, that is the first of them.
	head []grid.Row
	// typed is head with the text of each merged range only where it was typed, in the first cell.
	typed []grid.Row
	// mayHoldValueList is set if the first rows may list the values of the tests below them.
	mayHoldValueList bool
	// whole is the grid that the block was cut from.
	whole *grid.Grid
}

func newBlock(g *grid.Grid) *block {
	b := &block{Grid: g}
	if g.Uses == nil {
		b.head = b.rows(max(titleRows, min(headRows, headCells/max(g.Width(), 1))))
		b.typed = b.asTyped(b.head)
	}
	return b
}

// named reports whether the format says that the first row is the header.
func (b *block) named() bool { return slices.ContainsFunc(b.Header, grid.Filled) }

// rows returns the header, if the format gave one, and then up to limit rows.
func (b *block) rows(limit int) []grid.Row {
	rows := b.Rows(0, min(b.Len(), limit))
	if !b.named() {
		return rows
	}
	header := make([]string, b.Width())
	copy(header, b.Header)
	return slices.Insert(rows, 0, grid.Row{Line: b.HeaderLine, Cells: header})
}

// all is rows with no limit.
func (b *block) all() []grid.Row { return b.rows(b.Len()) }

// asTyped returns rows in which each merged range has its text in its first cell alone.
func (b *block) asTyped(rows []grid.Row) []grid.Row {
	if len(b.Merges) == 0 {
		return rows
	}
	typed := make([]grid.Row, len(rows))
	for r, row := range rows {
		typed[r] = grid.Row{Line: row.Line, Cells: slices.Clone(row.Cells)}
	}
	for _, merge := range b.Merges {
		r, _ := slices.BinarySearchFunc(rows, merge.First.Line, func(row grid.Row, line int) int { return row.Line - line })
		for ; r < len(rows) && rows[r].Line <= merge.Last.Line; r++ {
			for c := merge.First.Column; c <= min(merge.Last.Column, len(rows[r].Cells)-1); c++ {
				if (grid.Cell{Line: rows[r].Line, Column: c}) != merge.First {
					typed[r].Cells[c] = ""
				}
			}
		}
	}
	return typed
}

// gapAbove reports whether an empty line parts a row from the one before.
func (b *block) gapAbove(row, before grid.Row) bool {
	if b.Separator == 0 {
		return b.Header == nil && row.Line > before.Line+1
	}
	next := before.Line + 1
	for _, cell := range before.Cells {
		next += strings.Count(cell, "\n")
	}
	return row.Line > next
}

func (b *block) start() coded.Place {
	if len(b.head) == 0 {
		return b.At(b.HeaderLine, 0)
	}
	first := firstFilledColumn(b.head)
	if first <= 0 {
		return b.At(b.head[0].Line, 0)
	}
	return b.At(b.head[0].Line, first+1)
}

// newTable returns a table with no tests yet.
func (b *block) newTable(layout coded.Layout) *Table {
	t := &Table{Grid: b.Like(), Layout: layout, Start: b.start(), whole: b.whole}
	t.Header = nil
	t.Stored = nil
	return t
}

// struckCells returns the set of the cells that are struck through.
func (b *block) struckCells() map[grid.Cell]bool {
	struck := map[grid.Cell]bool{}
	for _, cell := range b.Struck {
		struck[cell] = true
	}
	return struck
}

func (b *block) isHidden(line int) bool {
	_, hidden := slices.BinarySearch(b.Hidden, int32(line))
	return hidden
}

func (b *block) isHeading(line int) bool {
	_, found := slices.BinarySearch(b.Headings, line)
	return found
}

func cellsOf(rows []grid.Row) [][]string {
	cells := make([][]string, len(rows))
	for r, row := range rows {
		cells[r] = row.Cells
	}
	return cells
}

// column returns the cells of one column of some rows.
func column(rows []grid.Row, c int) []string {
	cells := make([]string, len(rows))
	for r, row := range rows {
		cells[r] = row.Cells[c]
	}
	return cells
}

// transpose returns up to limit columns of some rows.
func transpose(rows []grid.Row, limit int) [][]string {
	var columns [][]string
	for c := 0; len(rows) > 0 && c < min(limit, len(rows[0].Cells)); c++ {
		columns = append(columns, column(rows, c))
	}
	return columns
}

// firstFilledColumn returns the leftmost column that has text in some rows, or -1.
func firstFilledColumn(rows []grid.Row) int {
	first := -1
	for _, row := range rows {
		if at := slices.IndexFunc(row.Cells, grid.Filled); at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

func anyFilled(cells []string) bool { return slices.ContainsFunc(cells, grid.Filled) }

func filled(cells []string) []string { return lists.Filter(cells, grid.Filled) }

// count returns how many cells are filled and pass a test.
func count(cells []string, test func(string) bool) int {
	n := 0
	for _, cell := range cells {
		if grid.Filled(cell) && test(cell) {
			n++
		}
	}
	return n
}

func countFilled(cells []string) int { return count(cells, grid.Filled) }

// most reports whether over half of the filled cells pass a test.
func most(cells []string, test func(string) bool) bool {
	return 2*count(cells, test) > countFilled(cells)
}

// repeats counts the filled cells that equal an earlier one.
func repeats(cells []string) int {
	seen := map[string]bool{}
	return count(cells, func(cell string) bool {
		again := seen[cell]
		seen[cell] = true
		return again
	})
}

func hasRepeats(cells []string) bool {
	seen := map[string]bool{}
	return slices.ContainsFunc(cells, func(cell string) bool {
		again := seen[cell]
		seen[cell] = true
		return again && grid.Filled(cell)
	})
}

// different returns the filled cells without repeats, in order.
func different(cells []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(filled(cells), func(cell string) bool {
		again := seen[cell]
		seen[cell] = true
		return again
	})
}

// keySet returns the keys of the filled cells.
func keySet(lines ...[]string) map[string]bool {
	keys := map[string]bool{}
	for _, cells := range lines {
		for _, cell := range filled(cells) {
			keys[key(cell)] = true
		}
	}
	return keys
}

// among returns a test for cells whose key is in a set.
func among(keys map[string]bool) func(string) bool {
	return func(cell string) bool { return keys[key(cell)] }
}

// numbers returns from, from+1, …, end-1.
func numbers(from, end int) []int {
	var all []int
	for i := from; i < end; i++ {
		all = append(all, i)
	}
	return all
}

func sortedKeys[T any](byNumber map[int]T) []int { return slices.Sorted(maps.Keys(byNumber)) }

// pick returns the cells at some indexes.
func pick(cells []string, indexes []int) []string {
	picked := make([]string, len(indexes))
	for i, index := range indexes {
		picked[i] = cells[index]
	}
	return picked
}
