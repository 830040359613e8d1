package suite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// binder turns a frame into a suite.
type binder struct {
	*frame
	options  Options
	columns  []Column // with no Role until it is settled
	cells    []*texts // by column
	warnings []string
}

func (b *binder) warn(format string, args ...any) {
	b.warnings = append(b.warnings, fmt.Sprintf(format, args...))
}

func (b *binder) names() []string {
	names := make([]string, len(b.columns))
	for c := range names {
		names[c] = b.columns[c].Name
	}
	return names
}

func (b *binder) assign(column int, role Role, reason string) {
	b.columns[column].Role, b.columns[column].Reason = role, reason
}

func (b *binder) withRole(role Role) (columns []int) {
	for c := range b.columns {
		if b.columns[c].Role == role {
			columns = append(columns, c)
		}
	}
	return columns
}

// assignRoles settles every column: by the options, then the model, then the signs.
func (b *binder) assignRoles() error {
	if err := b.applyOptions(); err != nil {
		return err
	}
	if b.options.Model != nil {
		if err := b.findParameters(); err != nil {
			return err
		}
	}
	b.applyUses()
	if err := b.findResult(); err != nil {
		return err
	}
	for _, c := range b.withRole("") {
		role, reason := b.guessRole(c)
		b.columns[c].Measurement = b.options.Model == nil && len(b.options.Columns) == 0 && (role == Parameter || reason == manyUnique) && b.measures(c)
		switch m := b.options.Model; {
		case role != Parameter:
		case b.options.NoParameters:
			role, reason = Note, "not needed"
		case m != nil && b.options.Partial && len(b.withRole(Parameter)) < len(m.Inputs()):
			_, err := m.Find(b.columns[c].Name)
			return fmt.Errorf("%s: %w", b.describe(), cmp.Or(err, errors.New("a parameter has two columns")))
		case m != nil:
			role, reason = Note, "not in the model"
		case len(b.options.Columns) > 0:
			role, reason = Note, "not in --columns"
		}
		b.assign(c, role, reason)
	}
	return cmp.Or(b.checkProse(), b.checkParameterColumns())
}

// applyUses takes a format's word for what a column is.
func (b *binder) applyUses() {
	for _, c := range b.withRole("") {
		switch use := b.uses[c]; {
		case use == table.Expectation:
			b.assign(c, Note, "an expected result, since only Then steps use it")
		case use == table.TestName:
			b.assign(c, ID, "an ID")
		case use == table.Outcome && len(b.withRole(Result)) == 0:
			b.assign(c, Result, "the results")
		case use == table.Input && b.options.Model == nil && len(b.options.Columns) == 0 && !b.options.NoParameters && !b.cells[c].empty():
			b.assign(c, Parameter, "")
		}
	}
}

func (b *binder) applyOptions() error {
	o := b.options
	if o.Model != nil && len(o.Columns) > 0 {
		return fmt.Errorf("the model's parameters pick the columns, so --columns cannot; drop it")
	}
	for _, option := range []struct {
		flag  string
		names []string
		role  Role
	}{
		{"--id", optional(o.ID), ID}, {"--result", optional(o.Result), Result},
		{"--ignore", o.Ignore, Note}, {"--columns", o.Columns, Parameter},
	} {
		for _, name := range b.splitLists(option.names) {
			found := b.find(name)
			if len(found) == 0 {
				return fmt.Errorf("%s: %s: no column named %s; %s", b.describe(), option.flag, words.Quote(name), words.Suggest(name, b.names()))
			}
			for _, c := range found {
				if taken := b.columns[c]; taken.Role != "" && taken.Role != option.role {
					return fmt.Errorf("column %s is %s and by %s; choose one", words.Quote(taken.Name), taken.Reason, option.flag)
				}
				b.assign(c, option.role, namedBy+option.flag)
			}
		}
	}
	return nil
}

func optional(name string) []string {
	if name == "" {
		return nil
	}
	return []string{name}
}

// splitLists reads "a,b" as two names, unless a column is called that.
func (b *binder) splitLists(names []string) (split []string) {
	for _, name := range names {
		if len(b.find(name)) > 0 {
			split = append(split, name)
		} else {
			split = append(split, strings.Split(name, ",")...)
		}
	}
	return split
}

func (b *binder) find(name string) (columns []int) {
	key := b.options.key(name)
	for c := range b.columns {
		if b.options.key(b.columns[c].Name) == key {
			columns = append(columns, c)
		}
	}
	return columns
}

// findParameters gives each parameter of the model its column.
func (b *binder) findParameters() error {
	m, names := b.options.Model, b.options.parameterNames
	found := make([]bool, len(m.Parameters))
	// A header spelt exactly wins over one that only resembles the name.
	for _, exactly := range []bool{true, false} {
		taken := slices.Clone(found)
		for _, c := range b.withRole("") {
			if p, exact := names.find(b.header[c]); p >= 0 && exact == exactly && !taken[p] {
				b.columns[c].Role, b.columns[c].Parameter, found[p] = Parameter, p, true
			}
		}
	}
	var lacking, spare []string
	for p, parameter := range m.Inputs() {
		if !found[p] {
			lacking = append(lacking, parameter.Name)
		}
	}
	if len(lacking) == 0 || b.options.Partial && len(lacking) < len(m.Inputs()) {
		return nil
	}
	for _, c := range b.withRole("") {
		spare = append(spare, b.columns[c].Name)
	}
	remedy := "the header has " + words.QuotedList(b.names())
	if len(lacking) == len(m.Inputs()) || len(lacking) > 1 && len(lacking)+1 == len(m.Inputs()) {
		remedy += "; if the file has no header pass --no-header, and if its tests are columns, --transpose"
	}
	if b.options.NoHeader {
		remedy = fmt.Sprintf("with --no-header the file must have just the model's %s, in order, and it has %d", words.Count(len(m.Parameters), "column"), len(b.columns))
	} else if nearest, likely := words.Nearest(lacking[0], spare); likely && len(lacking) < len(m.Inputs()) {
		remedy = "is it " + words.Quote(nearest) + "? Make the names agree"
	}
	return fmt.Errorf("%s: no column for %s of %s; %s", b.describe(), words.QuotedList(lacking), words.Printable(m.Name), remedy)
}

// The reasons for a role that other code asks about.
const (
	manyUnique = "over 50 values, most seen once"
	allEmpty   = "empty"
	namedBy    = "named by " // and then the flag
)

// guessRole reads the signs of a column that is not the result.
func (b *binder) guessRole(c int) (Role, string) {
	header, cells := b.header[c], b.cells[c]
	switch {
	case isOwnHeader(header):
		return Note, "added by tway"
	case cells.empty():
		return Note, allEmpty
	case isNoteHeader(header):
		return Note, "a note, by its header"
	}
	if reason := b.idSign(c); reason != "" {
		return ID, reason
	}
	if cells.mostlyUnique() {
		return Note, manyUnique
	}
	return Parameter, ""
}

// idSign says why a column is an ID, or is "". Being distinct is not enough,
// since every column of a small all-singles suite is.
func (b *binder) idSign(c int) string {
	const longEnough = 10 // rows, for a form alone to convince
	cells, byHeader, byForm := b.cells[c], isIDHeader(b.header[c]), b.cells[c].allMatch(testIDForm)
	first := !slices.ContainsFunc(b.cells[:c], func(t *texts) bool { return !t.empty() })
	if !byHeader && !byForm && !first && len(cells.list) < longEnough {
		return ""
	}
	if !byHeader && len(cells.list)*len(b.files) < b.rows/4 {
		return ""
	}
	filled, repeated := cells.repeats()
	switch {
	case repeated > 0:
		// A test pasted twice must not turn its ID into a parameter.
		if byHeader && byForm || (byHeader || byForm) && filled >= longEnough && 5*repeated <= filled {
			b.warn("%s: column %s is taken for the ID, though it repeats itself in %s", b.describe(), words.Quote(b.columns[c].Name), words.Count(repeated, "row"))
			return "an ID, with repeats"
		}
	case byHeader && (!isBlank(b.header[c]) || first || 2*filled > b.rows):
		return "an ID, by its header"
	case byForm, cells.allMatch(codeIDForm) && (filled >= longEnough || first && !slices.ContainsFunc(b.cells[c+1:], looksCoded)):
		return "an ID, by its form"
	case first && filled >= longEnough && cells.countsUp():
		return "an ID, since it counts the rows"
	}
	return ""
}

func looksCoded(t *texts) bool { return !t.empty() && t.allMatch(codeIDForm) }

// checkParameterColumns refuses parameters that are absent, doubled or not in every file.
func (b *binder) checkParameterColumns() error {
	parameters := b.withRole(Parameter)
	if len(parameters) == 0 && !b.options.NoParameters && !(b.options.KeepMeasurements && slices.ContainsFunc(b.columns, func(c Column) bool { return c.Measurement })) {
		var reasons []string
		for _, c := range b.columns {
			reasons = append(reasons, fmt.Sprintf("%s (%s)", words.Quote(c.Name), c.Reason))
		}
		return fmt.Errorf("%s: no column looks like a parameter: %s; name the parameters with --columns, or give a model (tway infer --bins 4 drafts one for numbers)", b.describe(), words.List(reasons, 8))
	}
	seen := map[string]int{}
	for _, c := range parameters {
		name, key := words.Quote(b.columns[c].Name), b.options.columnKey(b.columns[c].Name)
		if earlier, twice := seen[key]; twice {
			return fmt.Errorf("%s: columns %d and %d are both called %s; rename one", b.describe(), earlier+1, c+1, name)
		}
		seen[key] = c
		if m := b.options.Model; m != nil && m.Parameters[b.columns[c].Parameter].Output {
			continue
		}
		if i := slices.IndexFunc(b.files, func(f file) bool { return !f.has[c] && f.end > f.first }); i >= 0 {
			other := b.files[slices.IndexFunc(b.files, func(f file) bool { return f.has[c] })]
			return fmt.Errorf("%s has no column %s, which is a parameter in %s; make the headers agree, or leave it out with --ignore",
				words.Printable(b.files[i].table.Name), name, words.Printable(other.table.Name))
		}
	}
	return nil
}
