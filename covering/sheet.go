package covering

import (
	"strings"

	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// FreeColumn names, for each test, the parameters that a tester may change.
const FreeColumn = suite.OwnPrefix + "free"

// Sheet returns the suite to write. If it extends one, the old rows come first,
// unchanged and with all their columns, unless only the new ones are wanted.
func (r *Result) Sheet(spelling model.Spelling, onlyNew bool) suite.Sheet {
	addition := suite.Addition{Model: r.Model, Tests: r.Tests, To: r.extended}
	if r.Free != nil {
		addition.Note, addition.NoteOf = FreeColumn, func(test int) string {
			var names []string
			for _, p := range r.Free[test] {
				names = append(names, r.Model.Parameters[p].Name)
			}
			return strings.Join(names, ", ")
		}
	}
	return addition.Sheet(spelling, onlyNew)
}
