package table

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
)

// HeadRows is how many rows that are not blank are searched for the header.
const HeadRows = 30

// Row is the cells of a row with its line or row number.
type Row struct {
	Line  int
	Cells []string
}

// Expected reports whether a name is that of a column known to exist. It may be nil.
type Expected func(name string) bool

// Matches counts the different expected names in a row.
func (e Expected) Matches(cells []string) int {
	if e == nil {
		return 0
	}
	names := map[string]bool{}
	for _, cell := range cells {
		if e(cell) {
			names[cell] = true
		}
	}
	return len(names)
}

// FindHeader sets the header from the first rows that are not blank, and
// returns the index among them that the tests follow. It is the first row with
// the most expected names, or else the first that does not look like a title.
func (t *Table) FindHeader(head []Row, expected Expected) (int, error) {
	if len(head) == 0 {
		return 0, fmt.Errorf("%s is empty; a suite is a header of parameter names, then a row for each test", words.Printable(t.Name))
	}
	widest, firstColumn := 0, len(head[0].Cells)
	header, most := -1, 0
	for i, row := range head {
		widest, firstColumn = max(widest, countFilled(row.Cells)), min(firstColumn, slices.IndexFunc(row.Cells, filled))
		if matches := expected.Matches(row.Cells); matches > most && t.DefaultHeader == nil {
			header, most = i, matches
		}
	}
	if header < 0 {
		header = slices.IndexFunc(head, func(row Row) bool {
			return !isTitle(row.Cells, widest, firstColumn) || t.Ragged && t.DefaultHeader != nil && countFilled(row.Cells) > 1
		})
	}
	header = max(header, 0)
	if header > 0 {
		first := head[0].Cells[slices.IndexFunc(head[0].Cells, filled)]
		t.Warnings = append(t.Warnings, fmt.Sprintf("%s: taken as the start of the table, below %s starting with %s",
			t.Place(head[header].Line), words.Count(header, "title row"), words.Quote(first)))
	}
	line := head[header].Line
	if t.Header = head[header].Cells; t.DefaultHeader != nil {
		t.Header, header = t.DefaultHeader(filledColumns(head[header:])), header-1
	}
	return header, t.CheckWidth(line, len(t.Header))
}

func filledColumns(rows []Row) []bool {
	columns := make([]bool, Width(rows))
	for _, row := range rows {
		for c, cell := range row.Cells {
			columns[c] = columns[c] || filled(cell)
		}
	}
	return columns
}

// Width counts the cells of the longest row.
func Width(rows []Row) (width int) {
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	return width
}

// isTitle recognises a row that fills few of the table's columns, or a caption such as "Author:, Kim".
func isTitle(cells []string, widest, firstColumn int) bool {
	n, first := countFilled(cells), slices.IndexFunc(cells, filled)
	switch {
	case n == widest, n == widest-1 && first > firstColumn: // an ID column may have no name
		return false
	case n <= 2 && strings.HasSuffix(strings.TrimSpace(cells[first]), ":"), strings.HasPrefix(cells[first], "# "):
		return true
	}
	return 2*n <= widest
}

func countFilled(cells []string) (n int) {
	for _, cell := range cells {
		if filled(cell) {
			n++
		}
	}
	return n
}

// Fill finds the header among rows that are not blank, and adds those below it.
func (t *Table) Fill(rows []Row, expected Expected) error {
	header, err := t.FindHeader(rows[:min(len(rows), HeadRows)], expected)
	if err != nil {
		return err
	}
	return t.AddRows(rows[header+1:])
}

// AddRows adds rows as batches.
func (t *Table) AddRows(rows []Row) error {
	builder := Builder{Table: t}
	for _, row := range rows {
		if err := builder.Add(row.Line, row.Cells); err != nil {
			return err
		}
	}
	return builder.Flush()
}
