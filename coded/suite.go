// Package coded holds tests as columns of integer codes, which is how the
// engines take them. It knows no file format: package suite reads files into a
// Suite, and the columns that are not parameters stay within reach through its Source.
package coded

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/table"
)

// Suite is a list of tests of a model.
type Suite struct {
	Name string
	// Aliases are further names by which a waiver may pick the suite, such as the title of its test function.
	Aliases []string
	Model   *model.Model
	// Inferred is set if the model is merely the values that were seen.
	Inferred bool
	// Cells holds a code by parameter and then test. It is model.Empty for a cell
	// that is empty or outside the model.
	Cells [][]model.Code
	// Outcomes holds each test's result, or is nil if the suite has none at all.
	Outcomes []Outcome
	// Withdrawn says, by test, why one counts on no basis, as in "struck through".
	Withdrawn map[int]string
	Columns   []Column
	Source    Source

	// Former lists, for a baseline, the cells with values that the model has dropped since. Their tuples count as lost.
	Former []OutsideValue

	Reading Reading
	// Doubts are what the files leave open, and could change a figure.
	Doubts []remedy.Question
	// Warnings tell of cells that earn nothing, and of spellings that were merged.
	Warnings []string
}

// Source is the cells of a suite as they were written, with a row for each test.
type Source interface {
	Len() int
	// Fields describes the columns, of which some may have no name.
	Fields() []table.Field
	// Cell may be table.EmptyText.
	Cell(row, column int) string
	Place(row int) Place
	// Continuation returns the rows below a test that belong to it, such as its further steps.
	Continuation(row int) [][]string
	// Column returns the index of the named column, or -1.
	Column(name string) int
	// Numbers returns a column's cells as numbers, with NaN for empty ones. A duration counts its seconds.
	Numbers(column int) ([]float64, error)
	// Revise returns the revision of the suite's files, or nil. It calls describe only if one is to be edited.
	Revise(describe func() (Revision, error)) table.Revision
}

// Column is a column of the suite's files.
type Column struct {
	Name string
	Role Role
	// Parameter is the index in the model of a column with the role Parameter.
	Parameter int
	// Reason says why any other column has its role.
	Reason string
	// Asked is set if an option gave the column its role.
	Asked bool
	// Mark is set for a flag, a column of one mark and blanks. It stands for the value Marked, and a blank for the other.
	Mark   string
	Marked model.Code
	// Measurement marks a column of many different numbers, which classes would suit.
	Measurement bool
	// Decoration marks a note that changes what a test does, as a key that include gives to some jobs of a CI matrix.
	Decoration bool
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
func (s *Suite) Len() int { return s.Source.Len() }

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
	if c := s.Source.Column(name); c >= 0 {
		return c, nil
	}
	names := make([]string, len(s.Columns))
	for c, column := range s.Columns {
		names[c] = column.Name
	}
	return 0, fmt.Errorf("%s: no column named %s; %s", s.Name, words.Quote(name), words.Suggest(name, names))
}

// ColumnWith returns the index of the first column with a role, or -1.
func (s *Suite) ColumnWith(role Role) int {
	return slices.IndexFunc(s.Columns, func(c Column) bool { return c.Role == role })
}

// Text returns a cell as it was written.
func (s *Suite) Text(row, column int) string { return table.Plain(s.Source.Cell(row, column)) }

// Place says where a test stands, as "legacy.csv:14".
func (s *Suite) Place(row int) string { return s.Source.Place(row).String() }

// ID returns a test's cell in the ID column, or "".
func (s *Suite) ID(row int) string {
	if c := s.ColumnWith(ID); c >= 0 {
		return strings.TrimSpace(s.Text(row, c))
	}
	return ""
}

// longestID is how many characters of an ID a message shows.
const longestID = 40

// Describe names a test for people, by its place and any ID.
func (s *Suite) Describe(row int) string {
	if id := s.ID(row); id != "" {
		return s.Place(row) + " (" + words.Printable(words.Clip(id, longestID)) + ")"
	}
	return s.Place(row)
}

// ShortName is a test's ID, or else its place.
func (s *Suite) ShortName(row int) string {
	return cmp.Or(words.Clip(s.ID(row), longestID), s.Place(row))
}

// Basis returns the basis on which the tests count when one is asked for. A suite
// with no results is only planned, and none of its tests is known to have passed.
func (s *Suite) Basis(asked Basis) (Basis, error) {
	switch {
	case s.Outcomes != nil:
		return asked, nil
	case asked == OnlyPassed:
		return 0, remedy.Ask("%s has no results, so none of its tests is known to have passed", s.Name).
			With(remedy.Result.Set("COLUMN", "if a column holds them"), remedy.Basis.Set(Planned.String(), "to count every test"))
	}
	return Planned, nil
}

// Counting returns the tests that count on a basis. Without results, they count only as planned.
func (s *Suite) Counting(basis Basis) bitset.Set {
	if s.Outcomes == nil && basis != Planned {
		return bitset.New(s.Len())
	}
	rows := bitset.Full(s.Len())
	for row, outcome := range s.Outcomes {
		if !basis.Includes(outcome) {
			rows.Remove(row)
		}
	}
	for row := range s.Withdrawn {
		rows.Remove(row)
	}
	return rows
}

// HasFailed reports whether a test's result is a failure.
func (s *Suite) HasFailed(row int) bool { return s.Outcomes != nil && s.Outcomes[row] == Failed }

// WhySkipped says why a test that Counting leaves out does not count.
func (s *Suite) WhySkipped(row int) string {
	if reason, withdrawn := s.Withdrawn[row]; withdrawn {
		return reason
	}
	if c := s.ColumnWith(Result); c >= 0 {
		if result := strings.TrimSpace(s.Text(row, c)); result != "" {
			return "its result is " + words.Quote(result)
		}
	}
	return "it has no result"
}

// CheckCertain refuses a suite with doubts, for work whose result will be relied on unseen.
func (s *Suite) CheckCertain(work string) error {
	if len(s.Doubts) == 0 {
		return nil
	}
	first := s.Doubts[0]
	return remedy.Ask("%s needs a reading with no doubts, but %s", work, first.Text).With(first.Settings...)
}

// Varies reports whether some parameter has two values or more.
func (s *Suite) Varies() bool {
	return slices.ContainsFunc(s.Model.Inputs(), func(p model.Parameter) bool { return len(p.Values) > 1 })
}

// ParameterColumns returns the column of each parameter of the model, or -1 for one that has none.
func (s *Suite) ParameterColumns() []int {
	columns := slices.Repeat([]int{-1}, len(s.Model.Parameters))
	for c, column := range s.Columns {
		if column.Role == Parameter {
			columns[column.Parameter] = c
		}
	}
	return columns
}

// LacksValue returns a test for the rows that have no column for an input, or a text that is none of its values. A blank is neither.
func (s *Suite) LacksValue() func(row int) bool {
	columns := s.ParameterColumns()[:len(s.Model.Inputs())]
	return func(row int) bool {
		for p, column := range columns {
			if s.Cells[p][row] == model.Empty && (column < 0 || strings.TrimSpace(s.Text(row, column)) != "") {
				return true
			}
		}
		return false
	}
}

// In returns the suite with its cells coded for another model, which takes its inputs and values by name.
func (s *Suite) In(m *model.Model) *Suite {
	other := *s
	other.Model = m
	empty := slices.Repeat([]model.Code{model.Empty}, s.Len())
	other.Cells = slices.Repeat([][]model.Code{empty}, len(m.Parameters))
	for own, parameter := range s.Model.Inputs() {
		p := m.InputLike(parameter.Name)
		if p < 0 {
			continue
		}
		codes := m.CodesOf(p, s.Model.Labels(own))
		other.Cells[p] = slices.Clone(s.Cells[own])
		for row, code := range other.Cells[p] {
			if code != model.Empty {
				other.Cells[p][row] = codes[code]
			}
		}
	}
	return &other
}

// WithFormer returns the suite in a model that has its Former values too, and no rules.
func (s *Suite) WithFormer() (*Suite, error) {
	other := *s
	other.Former = nil
	other.Model = &model.Model{Name: s.Model.Name, Dialect: s.Model.Dialect, Parameters: slices.Clone(s.Model.Inputs())}
	other.Cells = lists.Map(s.Cells[:len(s.Model.Inputs())], slices.Clone)
	for _, former := range s.Former {
		parameter := &other.Model.Parameters[former.Parameter]
		if len(parameter.Values) == model.MaxValues {
			return nil, fmt.Errorf("%s has too many values of %s that the model lacks", s.Name, words.Quote(parameter.Name))
		}
		for _, row := range former.Rows {
			other.Cells[former.Parameter][row] = model.Code(len(parameter.Values))
		}
		parameter.Values = append(slices.Clip(parameter.Values), model.Value{Name: former.Text})
		parameter.Feature = false
	}
	return &other, nil
}
