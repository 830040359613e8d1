package covering

import (
	"slices"
	"strings"

	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/suite/table"
)

// The columns that a generated suite may gain.
const (
	AddedColumn = suite.AddedColumn
	FreeColumn  = suite.OwnPrefix + "free"
)

// Sheet returns the suite to write. If it extends one, the old rows come first,
// unchanged and with all their columns, unless only the new ones are wanted.
func (r *Result) Sheet(spelling model.Spelling, onlyNew bool) suite.Sheet {
	var old suite.Sheet
	columns := slices.Repeat([]int{-1}, len(r.Model.Parameters)) // by parameter
	if r.extended != nil {
		old = r.extended.Sheet()
		for c, column := range r.extended.Columns {
			if column.Role == suite.Parameter {
				columns[column.Parameter] = c
			}
		}
	}
	fields := old.Fields
	for _, p := range r.Model.Written() {
		if columns[p] < 0 {
			columns[p], fields = len(fields), append(fields, table.Field{Name: r.Model.Parameters[p].Name})
		}
	}
	own := func(name string, wanted bool) int {
		at := slices.IndexFunc(fields, func(f table.Field) bool { return strings.EqualFold(strings.TrimSpace(f.Name), name) })
		if at < 0 && wanted {
			at, fields = len(fields), append(fields, table.Field{Name: name})
		}
		return at
	}
	added, free := own(AddedColumn, r.extended != nil), own(FreeColumn, r.Free != nil)
	return suite.Sheet{Fields: fields, Rows: func(write func([]string) error) (err error) {
		row, speller := make([]string, len(fields)), r.Model.NewSpeller(spelling)
		if r.extended != nil && !onlyNew {
			err = old.Rows(func(cells []string) error {
				copy(row, cells)
				return write(row)
			})
		}
		if clear(row); r.extended != nil {
			row[added] = "yes"
		}
		for i := 0; i < len(r.Tests) && err == nil; i++ {
			for p, value := range r.Tests[i] {
				row[columns[p]] = speller.Spell(p, value)
			}
			if r.Free != nil {
				var names []string
				for _, p := range r.Free[i] {
					names = append(names, r.Model.Parameters[p].Name)
				}
				row[free] = strings.Join(names, ", ")
			}
			err = write(row)
		}
		return err
	}}
}
