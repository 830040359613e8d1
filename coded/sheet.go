package coded

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/table"
)

// The columns that tway adds to a suite.
const (
	// OwnPrefix starts the name of every one.
	OwnPrefix = "tway_"
	// AddedColumn is filled for the tests that tway added.
	AddedColumn = OwnPrefix + "added"
	// ChangedColumn names the parameters that an update changed in a test.
	ChangedColumn = OwnPrefix + "changed"
	// FreeColumn names the parameters of a generated test that may be changed without losing coverage.
	FreeColumn = OwnPrefix + "free"
	// WithdrawnColumn says why a test is withdrawn, in a table that cannot show it otherwise.
	WithdrawnColumn = OwnPrefix + "withdrawn"
)

// Sheet returns the suite as a plain table with all its columns, spelt as they were read.
func (s *Suite) Sheet() table.Sheet { return s.plainSheet(s.allRows()) }

func (s *Suite) allRows() []int { return slices.Collect(bitset.Full(s.Len()).All()) }

// SheetOf is Sheet for some of the tests, in the order given. In the format of the suite's file, it is that file, edited.
func (s *Suite) SheetOf(rows []int) table.Sheet {
	sheet := s.plainSheet(rows)
	sheet.Revision = s.Source.Revise(func() (Revision, error) { return s.keeping(rows), nil })
	return sheet
}

func (s *Suite) plainSheet(rows []int) table.Sheet {
	fields, withdrawn := s.fieldsOf(rows)
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		cells := make([]string, len(fields))
		for _, row := range rows {
			s.fill(cells, row, withdrawn)
			if err := s.writeTest(cells, row, write); err != nil {
				return err
			}
		}
		return nil
	}}
}

// fieldsOf returns the fields for some tests, and the index of WithdrawnColumn if one of them needs it, or else -1.
func (s *Suite) fieldsOf(rows []int) (fields []table.Field, withdrawn int) {
	fields = s.fields()
	if slices.ContainsFunc(rows, func(row int) bool { return s.Withdrawn[row] != "" }) {
		return withField(fields, WithdrawnColumn)
	}
	return fields, -1
}

// fill sets cells to those of a test, and empties any further ones.
func (s *Suite) fill(cells []string, row, withdrawn int) {
	for c := range s.Columns {
		cells[c] = s.Source.Cell(row, c)
	}
	clear(cells[len(s.Columns):])
	if withdrawn >= 0 {
		cells[withdrawn] = s.Withdrawn[row]
	}
}

// writeTest writes a test's cells, and then the further rows that belong to it.
func (s *Suite) writeTest(cells []string, row int, write func([]string) error) error {
	if err := write(cells); err != nil {
		return err
	}
	for _, further := range s.Source.Continuation(row) {
		clear(cells)
		copy(cells, further)
		if err := write(cells); err != nil {
			return err
		}
	}
	return nil
}

// fieldIndex finds one of tway's own columns, or is -1.
func fieldIndex(fields []table.Field, name string) int {
	return slices.IndexFunc(fields, func(f table.Field) bool { return strings.EqualFold(strings.TrimSpace(f.Name), name) })
}

// withField adds a field unless there is one of that name, and returns its index.
func withField(fields []table.Field, name string) ([]table.Field, int) {
	if at := fieldIndex(fields, name); at >= 0 {
		return fields, at
	}
	return append(fields, table.Field{Name: name}), len(fields)
}

// WithFields returns fields with further ones, each in the place of any with its name, and says where those are.
func WithFields(fields, further []table.Field) (all []table.Field, columns []int) {
	all = slices.Clone(fields)
	for _, field := range further {
		var c int
		all, c = withField(all, field.Name)
		all[c] = field
		columns = append(columns, c)
	}
	return all, columns
}

// AddedAndNotRun counts the tests that tway added and that lack a result, in a suite that has results.
func (s *Suite) AddedAndNotRun() int {
	added := s.Source.Column(AddedColumn)
	if added < 0 {
		return 0
	}
	waiting := 0
	for row, outcome := range s.Outcomes {
		if outcome == NotRun && strings.TrimSpace(s.Text(row, added)) != "" {
			waiting++
		}
	}
	return waiting
}
