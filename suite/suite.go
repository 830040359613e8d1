// Package suite holds tests as columns of integer codes, and reads and writes
// them as CSV, TSV, Parquet, xlsx, JSON and JSON Lines. The columns that are not
// parameters, and every cell's own spelling, are carried along.
package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// Suite is a list of tests of a model.
type Suite struct {
	Name  string
	Model *model.Model
	// Inferred is set if the model is merely the values that were seen.
	Inferred bool
	// Cells holds a code by parameter and then test. It is model.Empty for a cell
	// that is empty or outside the model.
	Cells [][]model.Code
	// Outcomes holds each test's result, or is nil if the suite has none at all.
	Outcomes []Outcome
	Columns  []Column
	// Warnings tell of anything in the files that was read with doubt.
	Warnings []string

	source  *frame
	options Options
}

// Column is a column of the suite's files.
type Column struct {
	Name string
	Role Role
	// Parameter is the index in the model of a column with the role Parameter.
	Parameter int
	// Reason says why any other column has its role.
	Reason string
	// Measurement marks a column of many different numbers, which classes would suit.
	Measurement bool
}

// Role is what a column is for.
type Role string

// The roles.
const (
	Parameter Role = "parameter"
	ID        Role = "id"
	Result    Role = "result"
	Note      Role = "note"
)

// Len is the number of tests.
func (s *Suite) Len() int { return s.source.rows }

// Test returns the codes of one test, by parameter.
func (s *Suite) Test(row int) []model.Code {
	test := make([]model.Code, len(s.Cells))
	for p := range test {
		test[p] = s.Cells[p][row]
	}
	return test
}

// Column returns the index of the named column, or an error that suggests one.
func (s *Suite) Column(name string) (int, error) {
	names := make([]string, len(s.Columns))
	for c, column := range s.Columns {
		if names[c] = column.Name; s.options.columnKey(column.Name) == s.options.columnKey(name) {
			return c, nil
		}
	}
	return 0, fmt.Errorf("%s: no column named %s; %s", s.Name, words.Quote(name), words.Suggest(name, names))
}

// Find returns the rows that a selector names: "COLUMN=VALUE", an ID, or else
// a test's number from 1 in a suite without IDs.
func (s *Suite) Find(selector string) (rows []int, err error) {
	column, wanted := slices.IndexFunc(s.Columns, func(c Column) bool { return c.Role == ID }), selector
	if name, value, found := strings.Cut(selector, "="); found {
		if column, err = s.Column(name); err != nil {
			return nil, err
		}
		wanted = value
	}
	if number, err := strconv.Atoi(selector); column < 0 && err == nil && number >= 1 && number <= s.Len() {
		return []int{number - 1}, nil
	}
	if column < 0 {
		return nil, fmt.Errorf("%s has no ID column, so name a test by its number from 1 to %d or as COLUMN=VALUE, not as %s", s.Name, s.Len(), words.Quote(selector))
	}
	cells := s.source.texts(column)
	matches := make([]bool, len(cells.list))
	for i, text := range cells.list {
		matches[i] = s.options.key(text) == s.options.key(wanted)
	}
	for row, match := range translate(cells, matches) {
		if match {
			rows = append(rows, row)
		}
	}
	if rows == nil {
		return nil, fmt.Errorf("%s: no test has %s in column %s; %s", s.Name, words.Quote(wanted), words.Quote(s.Columns[column].Name), words.Suggest(wanted, cells.list))
	}
	return rows, nil
}

// Text returns a cell as it was written.
func (s *Suite) Text(row, column int) string {
	b := s.source.blockOf(row)
	return b.columns[column].Text(row - b.first)
}

// Place says where a test stands, as "legacy.csv:14".
func (s *Suite) Place(row int) string { return s.source.place(row) }

// ID returns a test's cell in the ID column, or "".
func (s *Suite) ID(row int) string {
	if c := slices.IndexFunc(s.Columns, func(c Column) bool { return c.Role == ID }); c >= 0 {
		return strings.TrimSpace(s.Text(row, c))
	}
	return ""
}

// Describe names a test for people, by its place and any ID.
func (s *Suite) Describe(row int) string {
	if id := s.ID(row); id != "" {
		return s.Place(row) + " (" + words.Printable(words.Clip(id, 40)) + ")"
	}
	return s.Place(row)
}

// ShortName is a test's ID, or else its place.
func (s *Suite) ShortName(row int) string { return cmp.Or(words.Clip(s.ID(row), 40), s.Place(row)) }

// Files names what the suite was read from.
func (s *Suite) Files() (names []string) {
	for _, member := range s.source.files {
		names = append(names, member.table.Name)
	}
	return slices.Compact(names)
}

// Counting returns the rows whose result lets them count on a basis.
func (s *Suite) Counting(basis Basis) bitset.Set {
	rows := bitset.Full(s.Len())
	for row, outcome := range s.Outcomes {
		if !basis.Includes(outcome) {
			rows.Remove(row)
		}
	}
	return rows
}

// AddedAndNotRun counts the tests that tway added and that lack a result, in a suite that has results.
func (s *Suite) AddedAndNotRun() (n int) {
	c := slices.IndexFunc(s.Columns, func(c Column) bool { return strings.EqualFold(c.Name, AddedColumn) })
	for row := 0; c >= 0 && row < len(s.Outcomes); row++ {
		if s.Outcomes[row] == NotRun && !isBlank(s.Text(row, c)) {
			n++
		}
	}
	return n
}
