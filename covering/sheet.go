package covering

import (
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// FreeColumn names, for each test, the parameters that a tester may change.
const FreeColumn = coded.FreeColumn

// Sheet returns the suite to write. If it extends one, the old rows come first,
// unchanged and with all their columns, unless only the new ones are wanted.
func (r *Result) Sheet(spelling model.Spelling, onlyNew bool) table.Sheet {
	addition := coded.Addition{Model: r.Model, Tests: r.Tests, To: r.extended, Changes: r.Changes}
	if r.Free != nil {
		addition.Note = FreeColumn
		addition.NoteOf = r.freeNames
	}
	return addition.Sheet(spelling, onlyNew)
}

// freeNames is a test's cell in FreeColumn.
func (r *Result) freeNames(test int) string {
	var names []string
	for _, p := range r.Free[test] {
		names = append(names, r.Model.Parameters[p].Name)
	}
	return strings.Join(names, ", ")
}
