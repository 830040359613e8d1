package xlsx

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// sheet is a worksheet that is being read.
type sheet struct {
	book         *workbook
	origin       grid.Origin
	firstRowOnly bool

	rows           []row // those that are not blank, ascending
	merges         []grid.Span
	hidden         []int32
	hasBareFormula bool // one with no saved result
	refusal        error
	types          *sheetTypes // nil unless they are asked for

	current  row  // the row being read
	numbered bool // whether the file has given current's number
	value    []byte
	inline   []byte
}

type row struct {
	line  int
	cells []cell // from column A to the last that is not empty
}

func (r *row) cell(column int) cell {
	if column >= len(r.cells) {
		return 0
	}
	return r.cells[column]
}

func (r *row) widen(width int) {
	for len(r.cells) < width {
		r.cells = append(r.cells, 0)
	}
}

func (s *sheet) read(ctx context.Context, entry sheetEntry) error {
	if entry.part == "" {
		return nil
	}
	err := s.book.parts.scanPart(ctx, entry.part, "worksheet", s.readWorksheet)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errEnough):
		return s.refusal
	}
	return fmt.Errorf("%s: %w", s.origin.Name(), damaged(err))
}

// refuse stops at a limit, which is no damage.
func (s *sheet) refuse(xml *scanner, err error) {
	s.refusal = err
	xml.fail(errEnough)
}

func (s *sheet) readWorksheet(xml *scanner) {
	for xml.child() {
		switch string(xml.name()) {
		case "sheetData":
			for xml.child() {
				s.readRow(xml)
			}
		case "mergeCells":
			for xml.child() {
				s.readMerge(xml)
			}
		case "row", "c":
			xml.unexpected()
		default:
			xml.skip()
		}
	}
}

func (s *sheet) readRow(xml *scanner) {
	if string(xml.name()) != "row" {
		xml.unexpected()
		return
	}
	// Rows and cells that do not give their place follow the one before.
	s.current = row{line: s.current.line + 1, cells: s.current.cells[:0]}
	s.numbered = false
	if number := xml.attribute("r"); number != nil {
		line, ok := parseIndex(number)
		if !ok || line == 0 {
			xml.fail(fmt.Errorf("%s is not a row number", words.Quote(string(number))))
		}
		s.current.line = line
		s.numbered = true
	}
	hidden := isTrue(string(xml.attribute("hidden")))

	column := -1
	for xml.child() {
		switch string(xml.name()) {
		case "c":
			column = s.readCell(xml, column+1)
		case "extLst":
			xml.skip()
		default:
			xml.unexpected()
		}
	}
	if slices.ContainsFunc(s.current.cells, s.book.texts.filled) {
		s.keepRow(xml, hidden)
	}
}

func (s *sheet) keepRow(xml *scanner, hidden bool) {
	line := s.current.line
	if len(s.rows) > 0 && line <= s.rows[len(s.rows)-1].line {
		xml.fail(fmt.Errorf("row %d is out of order", line))
	}
	s.rows = append(s.rows, row{line, slices.Clone(s.current.cells)})
	if hidden {
		s.hidden = append(s.hidden, int32(line))
	}
	if s.firstRowOnly {
		xml.fail(errEnough)
	} else if err := s.span(line, len(s.current.cells)); err != nil {
		s.refuse(xml, err)
	}
}

// span counts cells towards MaxCells.
func (s *sheet) span(line, cells int) error {
	s.book.spanned += cells
	if s.book.spanned > MaxCells {
		return s.origin.Errorf(line, "%w", errTooManyCells)
	}
	return nil
}

// readCell returns the cell's column, which is the given one unless it names another.
func (s *sheet) readCell(xml *scanner, column int) int {
	stored := storedCell{style: s.book.style(0)}
	for _, a := range xml.attributes {
		switch string(xml.bytes(a.name)) {
		case "r":
			column = s.locate(xml, xml.value(a))
		case "s":
			index, _ := parseIndex(xml.value(a))
			stored.style = s.book.style(index)
		case "t":
			stored.kind = parseCellKind(xml.value(a))
		}
	}
	s.readContent(xml, &stored)
	c, err := s.book.display(&stored)
	if err != nil {
		xml.fail(fmt.Errorf("row %d: %w", s.current.line, err))
	}
	if c != 0 {
		s.put(xml, column, c)
	}
	if c != 0 && s.types != nil && s.refusal == nil {
		s.types.add(column, s.book.texts.text(c), &stored)
	}
	return column
}

// locate returns the column of a cell of the current row.
func (s *sheet) locate(xml *scanner, reference []byte) int {
	place, ok := parseReference(reference)
	if !ok || s.numbered && place.Line != s.current.line {
		xml.fail(fmt.Errorf("row %d has a cell named %s", s.current.line, words.Quote(string(reference))))
		return 0
	}
	s.current.line = place.Line
	s.numbered = true
	return place.Column
}

func (s *sheet) readContent(xml *scanner, stored *storedCell) {
	var hasFormula, hasValue, hasInline bool
	for xml.child() {
		switch string(xml.name()) {
		case "v":
			s.value = appendUnescaped(s.value[:0], xml)
			hasValue = true
		case "is":
			s.inline, stored.fonts = appendString(s.inline[:0], xml)
			hasInline = true
		case "f":
			xml.skip()
			hasFormula = true
		case "extLst":
			xml.skip()
		default:
			xml.unexpected()
		}
	}
	switch {
	case hasInline && (stored.kind == textCell || !hasValue):
		stored.kind = textCell
		stored.value = s.inline
	case hasValue && (stored.kind == textCell || len(s.value) > 0): // an empty text is a result
		stored.value = s.value
	case hasFormula:
		s.hasBareFormula = true
	}
}

func (s *sheet) put(xml *scanner, column int, c cell) {
	line := s.current.line
	if err := s.origin.CheckWidth(line, column+1); err != nil {
		s.refuse(xml, err)
		return
	}
	if err := s.origin.CheckCell(line, len(s.book.texts.text(c))); err != nil {
		s.refuse(xml, err)
		return
	}
	if s.current.cell(column) != 0 {
		xml.fail(fmt.Errorf("row %d has two cells in one column", line))
	}
	s.current.widen(column + 1)
	s.current.cells[column] = c
}

func (s *sheet) struckCells() []grid.Cell {
	var struck []grid.Cell
	for _, r := range s.rows {
		for column, c := range r.cells {
			if c&struckBit != 0 {
				struck = append(struck, grid.Cell{Line: r.line, Column: column})
			}
		}
	}
	return struck
}

// parseIndex reads a whole number that is small enough to be a line.
func parseIndex(digits []byte) (int, bool) {
	const mostDigits = 9
	if len(digits) == 0 || len(digits) > mostDigits {
		return 0, false
	}
	n := 0
	for _, c := range digits {
		if c < '0' || c > '9' {
			return 0, false
		}
		n = 10*n + int(c-'0')
	}
	return n, true
}

// parseReference reads the name of a cell, such as "AB12".
func parseReference(reference []byte) (grid.Cell, bool) {
	const mostLetters = 3
	column, letters := 0, 0
	for _, c := range reference {
		c &^= 'a' - 'A'
		if c < 'A' || c > 'Z' || letters == mostLetters {
			break
		}
		column = 26*column + int(c-'A') + 1
		letters++
	}
	line, ok := parseIndex(reference[letters:])
	return grid.Cell{Line: line, Column: column - 1}, ok && line > 0 && letters > 0
}
