package kconfig

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// Writer turns the rows of a table of tests into files.
type Writer struct {
	Naming  Naming
	options []writtenOption
	names   nameSet
	// digits is the width of the number in a new file's name, and last the latest such number.
	digits, last int
}

// writtenOption is a column that is written as an option.
type writtenOption struct {
	*table.Parameter
	name   string
	column int
	// isSwitch is set if the values are on and off, of which on is then the index.
	isSwitch bool
	on       int
	// module is the switch that says m, if there is one.
	module *writtenOption
}

// NewWriter prepares to write some rows. Without a naming, it takes the usual one.
func NewWriter(fields []table.Field, rows [][]string, naming *Naming) *Writer {
	w := &Writer{names: nameSet{}, digits: len(fmt.Sprint(len(rows)))}
	for c, field := range fields {
		if p := field.Parameter; p != nil {
			on, isSwitch := signs.OnAmong(p.Values)
			w.options = append(w.options, writtenOption{Parameter: p, name: p.Name, column: c, isSwitch: isSwitch, on: on})
		}
	}
	w.Naming = usualNaming(lists.Map(w.options, func(o writtenOption) string { return o.name }))
	if naming != nil {
		w.Naming = *naming
	}
	w.pairModules(rows)
	return w
}

// pairModules joins X and X_MODULE into one option, unless a test has both on, which shows them to be two.
func (w *Writer) pairModules(rows [][]string) {
	switches := map[string]writtenOption{}
	for _, o := range w.options {
		if o.isSwitch {
			switches[o.name] = o
		}
	}
	paired := map[string]bool{}
	for i, o := range w.options {
		second, found := switches[o.name+moduleSuffix]
		isPair := found && o.isSwitch && !strings.HasSuffix(o.name, moduleSuffix)
		if isPair && !slices.ContainsFunc(rows, func(row []string) bool { return o.isOn(row) && second.isOn(row) }) {
			w.options[i].module = &second
			paired[second.name] = true
		}
	}
	w.options = slices.DeleteFunc(w.options, func(o writtenOption) bool { return paired[o.name] })
}

func (o *writtenOption) isOn(row []string) bool {
	value, known := o.ValueOf(row[o.column])
	return known && value == o.on
}

// value returns what a row gives the option, or unlisted.
func (o *writtenOption) value(row []string) string {
	cell := row[o.column]
	_, known := o.ValueOf(cell)
	switch {
	case o.module != nil && o.module.isOn(row):
		return module
	case o.isSwitch && known:
		return switchCell(o.isOn(row))
	case cell == "":
		return unlisted
	case isTristate(cell) || isWholeNumber(cell):
		return cell
	}
	return `"` + quoteEscapes.Replace(table.Plain(cell)) + `"`
}

var (
	isWholeNumber = lazy.Matcher(`^(?:-?\d+|0[xX][0-9a-fA-F]+)$`)
	quoteEscapes  = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
)

func (w *Writer) settings(row []string) ([]grid.Setting, error) {
	var settings []grid.Setting
	for i := range w.options {
		o := &w.options[i]
		s := grid.Setting{Option: w.Naming.option(o.name), Value: o.value(row)}
		switch {
		case s.Value == unlisted:
			continue
		case !isOption(s.Option):
			return nil, fmt.Errorf("%s cannot be a Kconfig option, whose name has letters, digits and _; rename it, or write another format", words.Quote(s.Option))
		case strings.ContainsAny(s.Value, "\r\n"):
			return nil, fmt.Errorf("a value of %s has a line break, which a Kconfig file cannot hold", words.Quote(o.name))
		}
		settings = append(settings, s)
	}
	return settings, nil
}

func appendSettings(text *strings.Builder, settings []grid.Setting) {
	for _, s := range settings {
		if s.Value == no {
			fmt.Fprintf(text, "# %s%s\n", s.Option, notSet)
		} else {
			fmt.Fprintf(text, "%s=%s\n", s.Option, s.Value)
		}
	}
}

// File is one to be written.
type File struct{ Name, Text string }

// New returns the file of a new test. It lists every option that the test has a value for, on or off.
func (w *Writer) New(row []string) (File, error) {
	settings, err := w.settings(row)
	if err != nil {
		return File{}, err
	}
	var text strings.Builder
	appendSettings(&text, settings)
	for {
		w.last++
		name := fmt.Sprintf("test-%0*d.config", w.digits, w.last)
		if !w.names[name] {
			return File{Name: w.names.claim(name), Text: text.String()}, nil
		}
	}
}

// Keep returns the files of old tests as they are. It comes before New, which then avoids their names.
func (w *Writer) Keep(configs []*grid.Config) []File {
	files := make([]File, len(configs))
	for i, name := range fileNames(configs) {
		files[i] = File{Name: w.names.claim(name), Text: configs[i].Text}
	}
	return files
}

// Change returns the text of an old test whose row changes. The options that do so move to its end.
func (w *Writer) Change(text string, before, after []string) (string, error) {
	old, err := w.settings(before)
	if err != nil {
		return "", err
	}
	settings, err := w.settings(after)
	if err != nil {
		return "", err
	}
	values := map[string]string{}
	for _, s := range old {
		values[s.Option] = s.Value
	}
	settings = slices.DeleteFunc(settings, func(s grid.Setting) bool { return values[s.Option] == s.Value })
	changed := map[string]bool{}
	for _, s := range settings {
		changed[s.Option] = true
	}
	var edited strings.Builder
	for line := range strings.Lines(text) {
		if s, isSetting := parseLine(strings.TrimSpace(line)); !isSetting || !changed[s.Option] {
			edited.WriteString(strings.TrimSuffix(line, "\n") + "\n")
		}
	}
	appendSettings(&edited, settings)
	return edited.String(), nil
}
