package layout

import (
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// People put several things on one sheet: the values of the parameters above or
// beside the tests, or two suites. An empty row or column may part them, but it
// may as well be a mere spacer, so a cut also needs a sign that a new table starts.

// handKeptRows is more rows than anyone keeps by hand. A longer grid is one table.
const handKeptRows = 20_000

// cut returns the blocks that stand on a grid.
func (f *finder) cut(b *block) []*block {
	if b.Header != nil || b.Len() > handKeptRows || len(b.head) == 0 || f.Ragged {
		return []*block{b}
	}
	var blocks []*block
	for _, stacked := range f.cutAcross(b) {
		beside := f.cutDown(stacked)
		if len(beside) == 1 {
			blocks = append(blocks, stacked)
			continue
		}
		for _, part := range beside {
			blocks = append(blocks, f.cutAcross(part)...)
		}
	}
	return blocks
}

// runs returns the rows of a block, in runs with no empty line inside.
func (b *block) runs() [][]grid.Row {
	if b.Line(b.Len()-1)-b.Line(0) < b.Len() {
		return nil
	}
	rows := b.asTyped(b.all())
	var runs [][]grid.Row
	start := 0
	for r := 1; r <= len(rows); r++ {
		if r == len(rows) || b.gapAbove(rows[r], rows[r-1]) {
			runs = append(runs, rows[start:r])
			start = r
		}
	}
	return runs
}

// cutAcross parts the tables that stand one above another.
func (f *finder) cutAcross(b *block) []*block {
	var blocks []*block
	var above stack
	start, row := 0, 0
	for _, run := range b.runs() {
		titles := above.trailingTitles + countTitles(run)
		if above.endsBefore(run) || f.startsTable(&above, run[countTitles(run):], titles > 0) {
			end := row - above.trailingTitles
			blocks = append(blocks, newBlock(b.Slice(start, end)))
			start, above = end, stack{}
		}
		above.add(run)
		row += len(run)
	}
	last := b
	if blocks != nil {
		last = newBlock(b.Slice(start, b.Len()))
	}
	last.mayHoldValueList = above.mayBeValueList
	return append(blocks, last)
}

// countTitles counts the first rows that have one text, or a few that are far apart.
func countTitles(rows []grid.Row) int {
	end := slices.IndexFunc(rows, func(row grid.Row) bool {
		adjacent := false
		for c := 1; c < len(row.Cells); c++ {
			adjacent = adjacent || grid.Filled(row.Cells[c-1]) && grid.Filled(row.Cells[c])
		}
		return adjacent
	})
	if end < 0 {
		return len(rows)
	}
	return end
}

// stack is the rows of the table in hand, from its header on.
type stack struct {
	rows []grid.Row
	// seen holds the keys of each column's cells.
	seen []map[string]bool
	// trailingTitles counts the last rows, if they may be the title of the next table.
	trailingTitles int
	mayBeValueList bool
}

func (s *stack) add(run []grid.Row) {
	titles := countTitles(run)
	if titles == len(run) {
		s.trailingTitles += titles
		return
	}
	s.trailingTitles = 0
	if s.rows == nil {
		run = run[titles:]
		for range run[0].Cells {
			s.seen = append(s.seen, map[string]bool{})
		}
	}
	s.rows = append(s.rows, run...)
	for _, row := range run {
		for c, cell := range row.Cells {
			s.seen[c][key(cell)] = true
		}
	}
}

// endsBefore reports whether the table has come to its actions, and a run starts again with conditions.
func (s *stack) endsBefore(run []grid.Row) bool {
	return signs.Conditions.Matches(firstText(run[0].Cells)) && len(run) > 2 &&
		slices.ContainsFunc(s.rows, func(row grid.Row) bool {
			return countFilled(row.Cells) == 1 && signs.Actions.Matches(firstText(row.Cells))
		})
}

// known counts the filled cells of some rows, and those that the table has in the same column.
func (s *stack) known(rows []grid.Row) (known, all int) {
	for _, row := range rows {
		for c, cell := range row.Cells {
			if grid.Blank(cell) {
				continue
			}
			all++
			if s.seen[c][key(cell)] {
				known++
			}
		}
	}
	return known, all
}

// startsTable reports whether a run of rows, less its titles, is no part of the table above.
func (f *finder) startsTable(above *stack, run []grid.Row, titled bool) bool {
	if len(above.rows) == 0 || len(run) < 2 {
		return false
	}
	header, first := above.rows[0].Cells, run[0].Cells
	belowValueList := func() bool {
		return above.isValueList() && isRagged(above.rows) && most(slices.Concat(cellsOf(run)...), among(keySet(cellsOf(above.rows)...)))
	}
	switch {
	case f.NoHeader:
		return belowValueList()
	case findTestLabels(first) != nil && f.tally(first...).Answers <= 1:
		return findTestLabels(header) != nil || !most(first, above.hasInColumn(first))
	case findTestLabels(header) != nil, f.Layout == coded.Columns:
		known, all := above.known(run)
		return numbersItsRows(run) && 4*known < all
	case slices.Equal(header, first):
		return above.restartsAt(run, titled)
	case most(first, among(keySet(header))):
		return true
	case belowValueList():
		return true
	}
	known, all := above.known(run)
	return len(run) > 2 && isHeaderOf(first, run[1:]) && 4*known < all && f.tally(first...).Known() == 0
}

// numbersItsRows reports whether a run has a header of its own, above rows that count up from the first.
func numbersItsRows(run []grid.Row) bool {
	for r := 1; r <= maxHeaderRows && r+2 < len(run); r++ {
		if startsSeries(firstText(run[r].Cells), firstText(run[r+1].Cells), firstText(run[r+2].Cells)) {
			return isHeaderOf(run[r-1].Cells, run[r:])
		}
	}
	return false
}

// hasInColumn returns a test for the cells of a row, of whether the table has them in the same column.
func (s *stack) hasInColumn(row []string) func(string) bool {
	return func(cell string) bool { return s.seen[slices.Index(row, cell)][key(cell)] }
}

// restartsAt reports whether a run under the very same header is another table, and not a further page or section.
func (s *stack) restartsAt(run []grid.Row, titled bool) bool {
	if len(s.rows) < 2 {
		return false
	}
	if s.isValueList() && len(run) > len(s.rows) {
		known, all := s.known(run)
		if isRagged(s.rows) || titled && known == all {
			return true
		}
		s.mayBeValueList = known == all && len(s.rows) > 2
	}
	number, isNumbered := signs.ParseLabel(firstText(run[1].Cells))
	return titled && isNumbered && number.Number == 1 && firstText(run[1].Cells) == firstText(s.rows[1].Cells)
}

// isValueList reports whether no column has a text twice, or a blank above a text.
func (s *stack) isValueList() bool {
	if len(s.rows) > headRows {
		return false
	}
	return !slices.ContainsFunc(transpose(s.rows, len(s.seen)), func(cells []string) bool {
		return hasRepeats(cells) || slices.ContainsFunc(cells[:countFilled(cells)], grid.Blank)
	})
}

// isRagged reports whether the filled columns differ in height.
func isRagged(rows []grid.Row) bool {
	return len(rows) > 1 && countFilled(rows[len(rows)-1].Cells) < countFilled(rows[1].Cells)
}

// isHeaderOf reports whether a row is different names, of which none stands in its column below.
func isHeaderOf(cells []string, below []grid.Row) bool {
	return countFilled(cells) > 1 && repeats(cells) == 0 && count(cells, signs.IsNumber) == 0 && recurring(cells, below) == 0
}

// cutDown parts the tables that stand side by side.
func (f *finder) cutDown(b *block) []*block {
	var spans [][]int
	for c, parted := 0, true; c < b.Width(); c++ {
		switch {
		case !b.Holds(c, grid.Filled), b.holdsOnlyTitles(c):
			parted = true
		case parted:
			spans = append(spans, []int{c})
			parted = false
		default:
			spans[len(spans)-1] = append(spans[len(spans)-1], c)
		}
	}
	if len(spans) < 2 || f.NoHeader {
		return []*block{b}
	}
	rows := b.asTyped(b.all())
	tables := spans[:1]
	for _, span := range spans[1:] {
		left := &tables[len(tables)-1]
		if standApart(crop(rows, *left), crop(rows, span)) {
			tables = append(tables, span)
		} else {
			*left = append(*left, span...)
		}
	}
	if len(tables) == 1 {
		return []*block{b}
	}
	var blocks []*block
	for _, columns := range tables {
		blocks = append(blocks, b.only(columns))
	}
	return blocks
}

// holdsOnlyTitles reports whether a column is empty but for a title or two that are merged across it.
func (b *block) holdsOnlyTitles(c int) bool {
	const mostTitles = 2
	return len(b.Merges) > 0 && b.Len() <= len(b.head) && !anyFilled(column(b.typed, c)) && countFilled(column(b.head, c)) <= mostTitles
}

// crop returns the rows that have text in some columns, from the first that is no title.
func crop(rows []grid.Row, columns []int) []grid.Row {
	var cropped []grid.Row
	for _, row := range rows {
		if cells := pick(row.Cells, columns); anyFilled(cells) {
			cropped = append(cropped, grid.Row{Line: row.Line, Cells: cells})
		}
	}
	return cropped[countTitles(cropped):]
}

// standApart reports whether two groups of columns are two tables, and not one with a spacer.
func standApart(left, right []grid.Row) bool {
	if len(left) < 2 || len(right) < 2 {
		return false
	}
	leftHeader, rightHeader := left[0], right[0]
	switch {
	case findTestLabels(leftHeader.Cells) != nil && findTestLabels(rightHeader.Cells) != nil && sameText(leftHeader.Cells[0], rightHeader.Cells[0]):
		return true
	case findTestLabels(append([]string{"label"}, rightHeader.Cells...)) != nil:
		return false
	case most(rightHeader.Cells, among(keySet(leftHeader.Cells))) && !most(rightHeader.Cells, signs.HeadsResults):
		return true
	case slices.ContainsFunc(rightHeader.Cells, signs.HeadsResults) && rightHeader.Line == leftHeader.Line:
		return false
	}
	const slack = 1 // row, for a banner or a total over only some columns
	leftEnd, rightEnd := left[len(left)-1].Line, right[len(right)-1].Line
	if abs(leftHeader.Line-rightHeader.Line) > slack {
		return true
	}
	return leftEnd < rightEnd-slack && listsValues(left, right) || rightEnd < leftEnd-slack && listsValues(right, left)
}

func abs(n int) int { return max(n, -n) }

// only returns the block with all other columns empty.
func (b *block) only(columns []int) *block {
	arrangement := slices.Repeat([]int{-1}, slices.Max(columns)+1)
	for _, c := range columns {
		arrangement[c] = c
	}
	g := b.Arrange(arrangement)
	var empty []int
	for row, n := range g.CountMatches(columns, func(_ int, text string) bool { return grid.Filled(text) }) {
		if n == 0 {
			empty = append(empty, row)
		}
	}
	return newBlock(g.Without(empty))
}

// listsValuesOf reports whether a block only lists the values that another block tests.
func listsValuesOf(b *block, blocks []*block) bool {
	if len(blocks) == 1 || b.Uses != nil || b.Len() > len(b.head) || b.hasSections() {
		return false
	}
	list := b.typed[countTitles(b.typed):]
	return len(list) > 1 && slices.ContainsFunc(blocks, func(other *block) bool {
		// Tables of a document with one header are parts of one suite, however few their rows.
		sameHeader := b.named() && slices.Equal(b.Header, other.Header) && !isRagged(list)
		return other != b && other.Uses == nil && !sameHeader && listsValues(list, other.head)
	})
}

// listsValues reports whether some rows name each value once, down columns or
// along rows, and the tests have most of those values more than once.
func listsValues(list, tests []grid.Row) bool {
	columns := transpose(list, len(list[0].Cells))
	if slices.ContainsFunc(columns, hasRepeats) {
		// Along rows, each starts with the name of one of the tests' columns.
		names := columns[slices.IndexFunc(columns, anyFilled)]
		above := tests[:min(len(tests), countTitles(tests)+1)]
		if slices.ContainsFunc(cellsOf(list), hasRepeats) || hasRepeats(names) || !most(names, among(keySet(cellsOf(above)...))) {
			return false
		}
	}
	if signs.IsTestID(firstText(list[1].Cells)) || slices.ContainsFunc(list[0].Cells, signs.ResultHeaders.Matches) {
		return false
	}
	var values []string
	for _, cell := range slices.Concat(cellsOf(list[1:])...) {
		values = append(values, strings.Split(cell, ",")...)
	}
	uses := map[string]int{}
	for _, cell := range slices.Concat(cellsOf(tests)...) {
		uses[key(cell)]++
	}
	isUsed := func(value string) bool { return uses[key(value)] > 1 }
	// Under the tests' own names, half the values are enough: the list may spell some in other words.
	sameNames := count(list[0].Cells, among(keySet(cellsOf(tests[:min(len(tests), countTitles(tests)+1)])...))) == countFilled(list[0].Cells)
	return len(tests) > len(list) && (most(values, isUsed) || sameNames && 2*count(values, isUsed) >= countFilled(values))
}
