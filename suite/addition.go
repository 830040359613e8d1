package suite

import (
	"slices"
	"strings"

	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/table"
)

// Addition is new tests of a model, alone or to be added to a suite of it.
type Addition struct {
	Model *model.Model
	Tests [][]model.Code
	To    *Suite // may be nil
	// Note names a further column, if any, whose cell for each test NoteOf gives.
	Note   string
	NoteOf func(test int) string
}

// Sheet returns the tests to write. They get the columns of the suite that they
// are added to and a mark in AddedColumn. Unless only the new ones are wanted,
// the old rows come first, unchanged.
func (a Addition) Sheet(spelling model.Spelling, onlyNew bool) Sheet {
	var old Sheet
	columns := slices.Repeat([]int{-1}, len(a.Model.Parameters)) // by parameter
	if a.To != nil {
		old = a.To.Sheet()
		for c, column := range a.To.Columns {
			if column.Role == Parameter {
				columns[column.Parameter] = c
			}
		}
	}
	fields := old.Fields
	for _, p := range a.Model.Written() {
		if columns[p] < 0 {
			columns[p], fields = len(fields), append(fields, table.Field{Name: a.Model.Parameters[p].Name})
		}
	}
	own := func(name string, wanted bool) int {
		at := slices.IndexFunc(old.Fields, func(f table.Field) bool { return strings.EqualFold(strings.TrimSpace(f.Name), name) })
		if at < 0 && wanted {
			at, fields = len(fields), append(fields, table.Field{Name: name})
		}
		return at
	}
	added, note := own(AddedColumn, a.To != nil), own(a.Note, a.Note != "")
	return Sheet{Fields: fields, Rows: func(write func([]string) error) (err error) {
		row, speller := make([]string, len(fields)), a.Model.NewSpeller(spelling)
		if a.To != nil && !onlyNew {
			err = old.Rows(func(cells []string) error {
				copy(row, cells)
				return write(row)
			})
		}
		if clear(row); a.To != nil {
			row[added] = "yes"
		}
		for i := 0; i < len(a.Tests) && err == nil; i++ {
			for p, value := range a.Tests[i] {
				row[columns[p]] = speller.Spell(p, value)
			}
			if a.Note != "" {
				row[note] = a.NoteOf(i)
			}
			err = write(row)
		}
		return err
	}}
}
