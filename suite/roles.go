package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// unsettled is the role of a column that has none yet.
const unsettled coded.Role = ""

// assignRoles settles every column: by the options, then the model, then the format or layout, then the signs.
func (b *binder) assignRoles(context.Context) error {
	for _, step := range []func() error{b.applySplits, b.applyOptions, b.findParameters} {
		if err := step(); err != nil {
			return err
		}
	}
	b.applyUses()
	// In a log, a status or a user that recurs says nothing about its row.
	if b.usage == nil {
		b.findResult()
		b.findNotesAndIDs()
	}
	if b.infers() {
		b.findBookkeeping()
		b.findDescriptions()
		b.findActions()
	}
	if err := b.assignTheRest(); err != nil {
		return err
	}
	if b.infers() {
		b.doubtParameters()
	}
	return b.checkParameterColumns()
}

// infers reports whether the parameters are to be found, since no option picks them.
func (b *binder) infers() bool { return b.Model == nil && len(b.Columns) == 0 && !b.NoParameters }

func (b *binder) assign(column int, role coded.Role, reason string) {
	b.columns[column].Role = role
	b.columns[column].Reason = reason
}

func (b *binder) withRole(role coded.Role) []int {
	var columns []int
	for c := range b.columns {
		if b.columns[c].Role == role {
			columns = append(columns, c)
		}
	}
	return columns
}

func (b *binder) names(columns []int) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = b.columns[c].Name
	}
	return names
}

func (b *binder) allNames() []string {
	names := make([]string, len(b.columns))
	for c := range names {
		names[c] = b.columns[c].Name
	}
	return names
}

func (b *binder) applyOptions() error {
	if b.Model != nil && len(b.Columns) > 0 {
		return errors.New("the model's parameters pick the columns, so they cannot be listed as well")
	}
	for _, option := range []struct {
		names  []string
		role   coded.Role
		reason string
	}{
		{[]string{b.ID}, coded.ID, "named as the ID"}, {[]string{b.Result}, coded.Result, "named as the results"},
		{b.Ignore, coded.Note, "ignored"}, {b.Columns, coded.Parameter, "named as a parameter"},
	} {
		columns, err := b.findColumns(option.names)
		if err != nil {
			return err
		}
		for _, c := range columns {
			if taken := b.columns[c]; taken.Asked && taken.Role != option.role {
				return fmt.Errorf("column %s is both %s and %s; choose one", b.quoted(c), taken.Reason, option.reason)
			}
			b.assign(c, option.role, option.reason)
			b.columns[c].Asked = true
		}
	}
	return nil
}

// findColumns returns the columns with some names. It reads "a,b" as two, unless a column is called that.
func (b *binder) findColumns(names []string) ([]int, error) {
	var columns []int
	for _, name := range names {
		found := b.columnsNamed(name)
		switch {
		case name == "" || found != nil:
		case strings.Contains(name, ","):
			var err error
			if found, err = b.findColumns(strings.Split(name, ",")); err != nil {
				return nil, err
			}
		default:
			err := fmt.Errorf("%s: no column named %s; %s", b.describe(), words.Quote(name), words.Suggest(name, b.allNames()))
			return nil, grid.NoSuite{Err: err, Reason: "a table with no column " + words.Quote(name)}
		}
		columns = append(columns, found...)
	}
	return columns, nil
}

func (b *binder) columnsNamed(name string) []int {
	var columns []int
	key := b.columnKey(name)
	for c := range b.columns {
		if name != "" && b.columnKey(b.columns[c].Name) == key {
			columns = append(columns, c)
		}
	}
	return columns
}

// applyUses takes the word of a format or layout for what a column is.
func (b *binder) applyUses() {
	for _, c := range b.withRole(unsettled) {
		switch use := b.frame.Uses[c]; {
		case use == grid.Expectation && !signs.IsOwn(b.frame.Header[c]):
			b.assign(c, coded.Note, "an expected result")
		case use == grid.Remark && b.frame.members[0].Matrix != nil:
			b.assign(c, coded.Note, "it only decorates the jobs")
			b.columns[c].Decoration = true
		case use == grid.Remark:
			b.assign(c, coded.Note, "a note, by its place")
		case use == grid.TestName:
			b.assign(c, coded.ID, "an ID")
		case use == grid.Outcome && len(b.withRole(coded.Result)) == 0:
			b.assign(c, coded.Result, "the results")
		case (use == grid.Input || use == grid.Axis) && b.infers() && !b.cells[c].Empty():
			b.assign(c, coded.Parameter, "")
		}
	}
}

// manyValues is the number of values above which a column may be free text.
const manyValues = 50

// findNotesAndIDs reads the signs that hold in any table.
func (b *binder) findNotesAndIDs() {
	for _, c := range b.withRole(unsettled) {
		header := b.frame.Header[c]
		switch {
		case signs.IsOwn(header):
			b.assign(c, coded.Note, "added by tway")
		case b.cells[c].Empty():
			b.assign(c, coded.Note, "empty")
		case signs.IsNote(header):
			b.assign(c, coded.Note, "a note, by its header")
		case signs.IsBookkeeping(header) && !b.isOnlyID(c):
			b.assign(c, coded.Note, bookkeeping)
		default:
			if reason := b.idSign(c); reason != "" {
				b.assign(c, coded.ID, reason)
			} else if b.mostlyUnique(c) {
				b.assign(c, coded.Note, fmt.Sprintf("over %d values, most seen once", manyValues))
				b.columns[c].Measurement = b.infers() && b.measures(c)
			}
		}
	}
}

// mostlyUnique reports whether a column has many values, most of them seen once.
func (b *binder) mostlyUnique(c int) bool {
	cells := b.cells[c]
	if len(cells.List) <= manyValues {
		return false
	}
	values, once := 0, 0
	for i, text := range cells.List {
		if grid.Blank(text) {
			continue
		}
		values++
		if cells.Count(i) == 1 {
			once++
		}
	}
	return values > manyValues && 2*once > values
}

// measures reports whether a column has many different numbers and nothing else.
func (b *binder) measures(c int) bool {
	const many, enough = 12, 1000
	list := b.cells[c].List
	return len(list) > many && !slices.ContainsFunc(list[:min(len(list), enough)], func(text string) bool {
		return grid.Filled(text) && !b.isMissing(text) && (signs.Numbers{}).Readings(text) == nil
	})
}

// assignTheRest makes parameters of the columns that show no other sign, unless the options have picked those.
func (b *binder) assignTheRest() error {
	for _, c := range b.withRole(unsettled) {
		switch {
		case b.infers():
			b.assign(c, coded.Parameter, "")
			b.columns[c].Measurement = b.measures(c)
		case b.NoParameters:
			b.assign(c, coded.Note, "not needed")
		case b.Model == nil:
			b.assign(c, coded.Note, "not named as a parameter")
		case b.Partial && len(b.withRole(coded.Parameter)) < len(b.Model.Inputs()):
			if _, err := b.Model.Find(b.columns[c].Name); err != nil {
				return fmt.Errorf("%s: %w", b.describe(), err)
			}
			return fmt.Errorf("%s: a parameter has two columns", b.describe())
		default:
			b.assign(c, coded.Note, NotInModel)
		}
	}
	return nil
}

// checkParameterColumns refuses parameters that are absent, doubled or not in every file.
func (b *binder) checkParameterColumns() error {
	parameters := b.withRole(coded.Parameter)
	if err := b.checkProse(parameters); err != nil {
		return err
	}
	measured := b.KeepMeasurements && slices.ContainsFunc(b.columns, func(c coded.Column) bool { return c.Measurement })
	if len(parameters) == 0 && !b.NoParameters && !measured {
		return b.errNoParameters()
	}
	seen := map[string]int{}
	for _, c := range parameters {
		key := b.columnKey(b.columns[c].Name)
		if earlier, twice := seen[key]; twice {
			return fmt.Errorf("%s: columns %d and %d are both called %s; rename one", b.describe(), earlier+1, c+1, b.quoted(c))
		}
		seen[key] = c
		if b.Model == nil || !b.Model.Parameters[b.columns[c].Parameter].Output {
			if err := b.checkInEveryTable(c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *binder) errNoParameters() error {
	var reasons []string
	for _, c := range b.columns {
		reasons = append(reasons, fmt.Sprintf("%s (%s)", words.Quote(c.Name), c.Reason))
	}
	return grid.NoSuite{
		Err: remedy.Ask("%s: no column looks like a parameter: %s", b.describe(), words.List(reasons, 8)).
			With(remedy.Columns.Set("NAMES", "to name the parameters"), remedy.Model.Set("MODEL", "to give a model, which can put numbers into classes")),
		Reason: "a table with no parameters",
	}
}

func (b *binder) checkInEveryTable(c int) error {
	members := b.frame.members
	if len(members) == 1 {
		return nil
	}
	lacking := slices.IndexFunc(members, func(m member) bool { return m.Len() > 0 && !slices.Contains(m.columns, c) })
	having := slices.IndexFunc(members, func(m member) bool { return slices.Contains(m.columns, c) })
	if lacking < 0 || having < 0 {
		return nil
	}
	return remedy.Ask("%s has no column %s, which is a parameter in %s; make the headers agree", members[lacking].Name(), b.quoted(c), members[having].Name()).
		With(remedy.Ignore.Set(b.columns[c].Name, "to leave it out"))
}

// NotInModel is the Reason of a column that could be a parameter, if the model had it.
const NotInModel = "not in the model"
