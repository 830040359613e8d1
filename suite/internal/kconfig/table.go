package kconfig

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// Absent is what it means that a file does not list an option.
type Absent string

// The meanings. With none given, each file must settle its own.
const (
	// AbsentOff is right for a full .config, which leaves out only the options whose dependencies are unmet.
	AbsentOff Absent = "off"
	// AbsentUnknown is right for a defconfig or a fragment, in which the option has a default that only the Kconfig files tell.
	AbsentUnknown Absent = "unknown"
)

// Options guide Tabulate.
type Options struct {
	// Name is that of all the files, for messages.
	Name   string
	Model  *model.Model
	Absent Absent
	// Among, if set, holds the files and those of the suites that are to have the same columns.
	Among []*grid.Config
	// Wanted reports whether the user has named an option, which then has a column even if it never varies.
	Wanted func(option string) bool
}

// Table is some files as the rows of a grid.
type Table struct {
	Grid    *grid.Grid
	Configs []*grid.Config // by row
	Naming  Naming
}

// fileColumn is the header of the column that names each test.
const fileColumn = "Kconfig file"

// tabulator holds what is known of the options in all the files.
type tabulator struct {
	Options
	grid    *grid.Grid
	options []option       // in the order of their first appearance
	indexes map[string]int // of the options, by name
	columns []column
	naming  Naming
}

// option is what the files show of one.
type option struct {
	name string
	// value is one that it has, and varies is set if it has another.
	value  string
	varies bool
	// inGenerated is set if a file that Kconfig wrote lists it.
	inGenerated bool
	// hasDefault is set if some file leaves it to an unknown default.
	hasDefault bool
	// hasModule is set if it is m somewhere, and hasText if it is a number or a text.
	hasModule, hasText bool
}

// unlisted stands for the value of an option that a file does not list. No line can hold it.
const unlisted = "\n"

// column is a parameter, with the option that decides it.
type column struct {
	name string
	// option is an index, or -1 if no file lists it.
	option int
	// cell returns the cell for the option's value, which is n where an absent one is off.
	cell func(value string) string
	// fixed is the cell where a file does not list the option, if that needs no rule on absent ones.
	fixed string
}

// Tabulate makes a row of each file.
func Tabulate(ctx context.Context, configs []*grid.Config, options Options) (*Table, error) {
	if !slices.Contains([]Absent{"", AbsentOff, AbsentUnknown}, options.Absent) {
		return nil, fmt.Errorf("an absent option is %s or %s, not %s", AbsentOff, AbsentUnknown, words.Quote(string(options.Absent)))
	}
	if options.Among == nil {
		options.Among = configs
	}
	origin := grid.Origin{File: options.Name, RowFiles: lists.Map(configs, func(c *grid.Config) string { return c.File })}
	t := &tabulator{Options: options, grid: &grid.Grid{Origin: origin, Verbatim: true}, indexes: map[string]int{}}
	t.gatherOptions()
	if len(t.options) == 0 {
		return nil, fmt.Errorf("%s sets no option", origin.Name())
	}
	if t.Model == nil {
		t.addOptionColumns()
	} else if err := t.addModelColumns(); err != nil {
		return nil, err
	}
	if err := t.addRows(ctx, configs); err != nil {
		return nil, err
	}
	return &Table{Grid: t.grid, Configs: configs, Naming: t.naming}, nil
}

func (t *tabulator) gatherOptions() {
	for _, config := range t.Among {
		for _, s := range config.Settings {
			if _, known := t.indexes[s.Option]; !known {
				t.indexes[s.Option] = len(t.options)
				t.options = append(t.options, option{name: s.Option, value: unlisted})
			}
		}
	}
	for _, config := range t.Among {
		mayBeOff := t.absent(config) != AbsentUnknown
		for i, value := range t.valuesIn(config) {
			o := &t.options[i]
			switch {
			case value != unlisted:
				o.see(value)
				o.inGenerated = o.inGenerated || config.Generated
			case mayBeOff:
				o.see(no)
			default:
				o.hasDefault = true
			}
		}
	}
}

func (o *option) see(value string) {
	o.varies = o.varies || o.value != unlisted && o.value != value
	o.value = value
	o.hasModule = o.hasModule || value == module
	o.hasText = o.hasText || !isTristate(value)
}

// valuesIn returns a file's value for each option, or unlisted.
func (t *tabulator) valuesIn(config *grid.Config) []string {
	values := slices.Repeat([]string{unlisted}, len(t.options))
	for _, s := range config.Settings {
		values[t.indexes[s.Option]] = s.Value
	}
	return values
}

// absent returns what an option that a file does not list means there, or "" if nothing says.
func (t *tabulator) absent(config *grid.Config) Absent {
	switch {
	case t.Absent != "":
		return t.Absent
	case !config.Generated && IsDefconfig(config.File):
		return AbsentUnknown
	case !config.Generated:
		return ""
	case IsDefconfig(config.File) && !slices.ContainsFunc(config.Settings, func(s grid.Setting) bool { return s.Value == no }):
		return "" // it may have been cut down below its heading
	}
	return AbsentOff
}

// addOptionColumns makes a parameter of each option that varies. The others, often thousands, would cover pairs for nothing.
func (t *tabulator) addOptionColumns() {
	var all []column
	var unclear []string // the options that may vary or not
	for i, o := range t.options {
		c := column{name: o.name, option: i, cell: plainCell}
		all = append(all, c)
		switch {
		case o.varies || t.Wanted(o.name):
			t.columns = append(t.columns, c)
		case o.hasDefault:
			unclear = append(unclear, o.name)
		}
	}
	if len(t.columns) == 0 {
		t.columns = all
	}
	if left := len(all) - len(t.columns); left > 0 {
		t.decide(remedy.Ask("options that show only one value are no parameters: %s of %s", words.Number(left), words.Number(len(all))))
	}
	if len(unclear) > 0 && t.Absent == "" {
		t.doubt(remedy.Ask("the defconfigs do not show the default of %s, such as %s, so there may be values and gaps that no figure counts",
			words.Count(len(unclear), "option"), words.Quote(unclear[0])).With(
			remedy.Absent.Set(string(AbsentUnknown), "to measure only what they list"), remedy.Model.Set("MODEL", "to give every option its values")))
	}
}

func plainCell(value string) string {
	if text := unquote(value); text != "" {
		return text
	}
	return table.EmptyText
}

func (t *tabulator) addRows(ctx context.Context, configs []*grid.Config) error {
	t.grid.Header = slices.Concat([]string{fileColumn}, lists.Map(t.columns, func(c column) string { return c.name }))
	t.grid.Uses = slices.Concat([]grid.Use{grid.TestName}, slices.Repeat([]grid.Use{grid.Input}, len(t.columns)))
	builder := grid.Builder{Grid: t.grid}
	files := map[Absent]int{} // that lack an option
	for row, name := range fileNames(configs) {
		cells, absent, err := t.cellsOf(configs[row])
		if err != nil {
			return err
		}
		files[absent]++
		if err := builder.Add(row+1, slices.Insert(cells, 0, name)); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	t.explainAbsent(files[AbsentOff], files[AbsentUnknown])
	return builder.Flush()
}

// cellsOf returns a file's cell for each column, and what an absent option meant, if there was one.
func (t *tabulator) cellsOf(config *grid.Config) (cells []string, used Absent, err error) {
	values, absent := t.valuesIn(config), t.absent(config)
	cells = make([]string, len(t.columns))
	for i, c := range t.columns {
		switch {
		case c.option >= 0 && values[c.option] != unlisted:
			cells[i] = c.cell(values[c.option])
		case c.fixed != "":
			cells[i] = c.fixed
		case absent == "":
			return nil, "", remedy.Ask("%s does not list %s, and does not show whether it is a full configuration",
				words.Printable(config.File), words.Quote(t.naming.option(c.name))).With(
				remedy.Absent.Set(string(AbsentOff), "if what a file does not list is off"),
				remedy.Absent.Set(string(AbsentUnknown), "if it has a default, as in a defconfig"))
		case absent == AbsentOff:
			cells[i] = c.cell(no)
			used = absent
		default:
			used = absent
		}
	}
	return cells, used, nil
}

// explainAbsent takes the numbers of files in which an absent option is off, and unknown.
func (t *tabulator) explainAbsent(off, unknown int) {
	offReason, unknownReason := ", which Kconfig wrote in full", ", named as a defconfig"
	if t.Absent != "" {
		offReason, unknownReason = "", ""
	}
	if off > 0 {
		t.decide(remedy.Ask("an option that is not listed is off in %s%s", words.Count(off, "file"), offReason))
	}
	if unknown > 0 {
		t.decide(remedy.Ask("an option that is not listed has an unknown default and earns nothing in %s%s; "+
			"make olddefconfig gives the full configuration, which may cover more", words.Count(unknown, "file"), unknownReason))
	}
}

func (t *tabulator) decide(q *remedy.Question) { t.grid.Decisions = append(t.grid.Decisions, *q) }
func (t *tabulator) doubt(q *remedy.Question)  { t.grid.Doubts = append(t.grid.Doubts, *q) }

// fileNames returns a different name for each file: its own, after that of its folder if others have it too.
func fileNames(configs []*grid.Config) []string {
	uses := map[string]int{}
	for _, config := range configs {
		uses[filepath.Base(config.File)]++
	}
	taken := nameSet{}
	return lists.Map(configs, func(config *grid.Config) string {
		name := filepath.Base(config.File)
		if uses[name] > 1 {
			name = strings.TrimLeft(filepath.Base(filepath.Dir(config.File))+"-"+name, `.-/\`)
		}
		return taken.claim(name)
	})
}

// nameSet holds the names of files in lower case, since some file systems ignore it.
type nameSet map[string]bool

// claim takes a name, with a number before it if it is taken.
func (s nameSet) claim(name string) string {
	free := name
	for n := 2; s[strings.ToLower(free)]; n++ {
		free = fmt.Sprint(n, "-", name)
	}
	s[strings.ToLower(free)] = true
	return free
}
