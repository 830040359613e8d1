package xlsx

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// oldSheet is a worksheet as the file has it. Its cells are not taken apart, but known by where their XML lies.
type oldSheet struct {
	sheetEntry
	*document
	index int
	rows  []oldRow // ascending
	// rowsExtent is where they lie in the document.
	rowsExtent extent
	columns    []*element // by column, what gives its width and style, or nil
	formulas   []*formulaCell
}

type oldRow struct {
	line  int
	tag   *element
	cells []oldCell // ascending
}

type oldCell struct {
	column, style int32
	// The whole element, and within it the attribute that names the cell, which may be of no length.
	start, nameStart, nameEnd, end int32
	hasContent                     bool
	// isStale marks a formula, or a cell of an array formula, whose saved result may no longer be right.
	isStale bool
	formula *formulaCell
}

func (e *editor) readOldSheet(ctx context.Context, index int) *oldSheet {
	s := &oldSheet{sheetEntry: e.book.sheets[index], index: index}
	s.document = e.document(s.part, func(xml *scanner) {
		s.rowsExtent.start = xml.at
		for xml.child() {
			xml.fail(ctx.Err())
			s.readRow(xml)
		}
		s.rowsExtent.end = xml.start
	})
	if len(s.root.named("sheetData")) > 1 || !sortUniquely(s.rows, func(r oldRow) int { return r.line }) {
		e.fail(damaged(fmt.Errorf("sheet %s has a row twice", words.Quote(s.name))))
	}
	expandSharedFormulas(s.formulas)
	return s
}

// sortUniquely sorts by a key, and returns false if two items have the same.
func sortUniquely[T any](items []T, key func(T) int) bool {
	slices.SortFunc(items, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
	for i := 1; i < len(items); i++ {
		if key(items[i]) == key(items[i-1]) {
			return false
		}
	}
	return true
}

func (s *oldSheet) readRow(xml *scanner) {
	if string(xml.name()) != "row" {
		xml.unexpected()
		return
	}
	r := oldRow{line: 1, tag: xml.enter()}
	if len(s.rows) > 0 {
		previous := s.rows[len(s.rows)-1]
		r.line = previous.line + 1
		r.cells = make([]oldCell, 0, len(previous.cells))
	}
	if line, given := r.tag.number("r"); given {
		r.line = line
	}
	for xml.child() {
		if string(xml.name()) == "c" {
			s.readCell(xml, &r)
		} else {
			xml.skip()
		}
	}
	if !formula.Sheet[formula.Rows].Has(r.line) {
		xml.fail(fmt.Errorf("a sheet has no row %d", r.line))
	}
	if !sortUniquely(r.cells, func(c oldCell) int { return int(c.column) }) {
		xml.fail(fmt.Errorf("row %d has two cells in one column", r.line))
	}
	s.rows = append(s.rows, r)
}

var errCellName = errors.New("a cell has a name that is not in its row")

func (s *oldSheet) readCell(xml *scanner, r *oldRow) {
	c := oldCell{start: int32(xml.start), nameStart: int32(xml.token.end), nameEnd: int32(xml.token.end)}
	if len(r.cells) > 0 {
		c.column = r.cells[len(r.cells)-1].column + 1
	}
	for _, a := range xml.attributes {
		switch string(xml.bytes(a.name)) {
		case "r":
			c.column = r.locate(xml, xml.value(a))
			c.nameStart = int32(a.name.start - len(" "))
			c.nameEnd = int32(a.value.end + len(`"`))
		case "s":
			style, _ := parseIndex(xml.value(a))
			c.style = int32(style)
		}
	}
	hasFormula := false
	for xml.child() {
		c.hasContent = true
		hasFormula = hasFormula || string(xml.name()) == "f"
		xml.skip()
	}
	c.end = int32(xml.at)
	if !formula.Sheet[formula.Columns].Has(int(c.column)) {
		xml.fail(errCellName)
	}
	if hasFormula && xml.err == nil {
		tree, err := c.parse(xml.data)
		xml.fail(err)
		c.formula = newFormulaCell(tree, move.Site{Sheet: s.index, Cell: formula.Point{r.line, int(c.column)}})
		s.formulas = append(s.formulas, c.formula)
	}
	r.cells = append(r.cells, c)
}

// locate returns the column of a cell. A row that does not give its number takes that of its first cell.
func (r *oldRow) locate(xml *scanner, name []byte) int32 {
	place, ok := parseReference(name)
	if ok && len(r.cells) == 0 && r.tag.get("r") == "" {
		r.line = place.Line
	}
	if !ok || place.Line != r.line {
		xml.fail(errCellName)
	}
	return int32(place.Column)
}

func (c *oldCell) parse(sheet []byte) (*element, error) {
	tree, _, err := treeReader{scanner: &scanner{data: sheet[c.start:c.end]}}.readRoot()
	return tree, err
}

func (s *oldSheet) rowsBefore(line int) int {
	at, _ := slices.BinarySearchFunc(s.rows, line, func(r oldRow, line int) int { return r.line - line })
	return at
}

// row returns nil for one that the file leaves out.
func (s *oldSheet) row(line int) *oldRow {
	if at := s.rowsBefore(line); at < len(s.rows) && s.rows[at].line == line {
		return &s.rows[at]
	}
	return nil
}

func (r *oldRow) cellsBefore(column int) int {
	if column < len(r.cells) && int(r.cells[column].column) == column { // as in any row without gaps
		return column
	}
	at, _ := slices.BinarySearchFunc(r.cells, column, func(c oldCell, column int) int { return int(c.column) - column })
	return at
}

// cell returns nil for one that the file leaves out.
func (r *oldRow) cell(column int) *oldCell {
	if r == nil {
		return nil
	}
	if at := r.cellsBefore(column); at < len(r.cells) && int(r.cells[at].column) == column {
		return &r.cells[at]
	}
	return nil
}

func (s *oldSheet) cell(place formula.Point) *oldCell {
	return s.row(place[formula.Rows]).cell(place[formula.Columns])
}

// cellsIn yields those that the file has, row by row.
func (s *oldSheet) cellsIn(r formula.Range) iter.Seq2[formula.Point, *oldCell] {
	return func(yield func(formula.Point, *oldCell) bool) {
		rows, columns := r[formula.Rows], r[formula.Columns]
		for at := s.rowsBefore(rows.First); at < len(s.rows) && rows.Has(s.rows[at].line); at++ {
			row := &s.rows[at]
			for i := row.cellsBefore(columns.First); i < len(row.cells) && columns.Has(int(row.cells[i].column)); i++ {
				if !yield(formula.Point{row.line, int(row.cells[i].column)}, &row.cells[i]) {
					return
				}
			}
		}
	}
}

// hasContentIn reports whether any cell of a range has a value or a formula.
func (s *oldSheet) hasContentIn(r formula.Range) bool {
	for _, c := range s.cellsIn(r) {
		if c.hasContent {
			return true
		}
	}
	return false
}

// describe names a cell in a message.
func (s *oldSheet) describe(place formula.Point) string {
	return fmt.Sprintf("cell %s of sheet %s", place, words.Quote(s.name))
}
