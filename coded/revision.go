package coded

import (
	"slices"

	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// Revision is what becomes of a suite's tests, for its file to be edited.
type Revision struct {
	// Kept lists the old tests that stay, in their new order.
	Kept []int
	// Names are those of the suite's columns, and then of any further ones. Parameters lists those that are parameters.
	Names      []string
	Parameters []int
	// Changed holds the new texts of old tests, by row and column.
	Changed map[int]map[int]string
	// Added holds the cells of new tests.
	Added [][]string
}

// keeping is the revision that keeps some tests, and adds none.
func (s *Suite) keeping(rows []int) Revision {
	return Revision{Kept: rows, Names: table.Names(s.Source.Fields()), Parameters: present(s.ParameterColumns())}
}

func present(columns []int) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(c int) bool { return c < 0 })
}

// ReplacedBy returns the revision in which the rows of a sheet take the place of all the suite's tests.
// The sheet's columns that the suite lacks are left out.
func (s *Suite) ReplacedBy(tests table.Sheet) table.Revision {
	return s.Source.Revise(func() (Revision, error) {
		revision := s.keeping(nil)
		err := tests.Rows(func(row []string) error {
			cells := make([]string, len(revision.Names))
			for i, field := range tests.Fields {
				if c := s.Source.Column(field.Name); c >= 0 {
					cells[c] = row[i]
				}
			}
			revision.Added = append(revision.Added, cells)
			return nil
		})
		return revision, err
	})
}

// revision has no column for withdrawn tests, since their file shows which they are.
func (a Addition) revision(oldRows []int, spelling model.Spelling) (Revision, error) {
	layout := a.layOut(nil)
	revision := Revision{Kept: oldRows, Names: table.Names(layout.fields), Parameters: present(layout.columns), Changed: map[int]map[int]string{}}
	w := a.newWriter(layout, spelling, func(cells []string) error {
		revision.Added = append(revision.Added, slices.Clone(cells))
		return nil
	})
	w.keepsPadding = true
	for _, row := range oldRows {
		if test, isChanged := a.Changes[row]; isChanged {
			revision.Changed[row] = w.changes(row, test)
		}
	}
	err := w.writeNew()
	return revision, err
}
