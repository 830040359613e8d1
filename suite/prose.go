package suite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
)

var (
	stepHeaders = vocabulary{" step steps action actions procedure instructions script ", " test case to reproduce description details "}
	// bookkeepingHeaders are those that test-management tools export beside the steps.
	bookkeepingHeaders = vocabulary{
		" issue key type priority repo repository label labels tags definition data result results status state owner assignee author " +
			"reporter component components section folder module suite title name id step version estimate references requirement requirements " +
			"created updated automated automation severity sprint milestone project template objective ",
		" test case precondition unstructured by on date number no # path fix work item hierarchy ",
	}
)

// isProse reports whether most different cells of a column are sentences.
func (t *texts) isProse() bool {
	filled, wordy := 0, 0
	for _, text := range t.list {
		if n := len(strings.Fields(text)); n > 0 {
			filled++
			wordy += min(n/3, 1)
		}
	}
	return 2*wordy > filled
}

// checkProse refuses tests that are written as steps, with nothing beside them but bookkeeping.
func (b *binder) checkProse() error {
	steps := slices.IndexFunc(b.cells, func(t *texts) bool { return stepHeaders.matches(b.header[t.column]) && t.isProse() })
	if steps < 0 || b.options.Model != nil || len(b.options.Columns) > 0 || b.options.NoParameters {
		return nil
	}
	for _, c := range b.withRole(Parameter) {
		if !bookkeepingHeaders.matches(b.header[c]) && !b.cells[c].isProse() {
			return nil
		}
	}
	return fmt.Errorf("%s: the tests are prose steps (column %s), with no parameter columns, so there are no combinations to measure; "+
		"add a column for each input that they vary, such as Browser, or name such columns with --columns", b.describe(), words.Quote(b.columns[steps].Name))
}
