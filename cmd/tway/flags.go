package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// flags reads the flags and operands of a command. It gathers their mistakes, so that all are told at once.
type flags struct {
	c *cli.Context
	// project, if set, has what stands in for the flags and operands that were not typed.
	project *projectSettings
	// usage is the error of the wrong number of operands, beside which other mistakes do not matter.
	usage    error
	mistakes []error
	// inputs and outputs are the paths that have been handed out to be read and written.
	inputs, outputs []string
	// tables are the outputs that hold tests or other tables.
	tables []string
	// read is the suites among the inputs, with how they are read.
	read app.Input
	// modelPath and suites are those of the inputs that --group may apply to.
	modelPath string
	suites    []string
}

// check notes an error, unless it is nil or known already.
func (f *flags) check(err error) {
	isSame := func(known error) bool { return known.Error() == err.Error() }
	if err != nil && !slices.ContainsFunc(f.mistakes, isSame) {
		f.mistakes = append(f.mistakes, err)
	}
}

func (f *flags) fail(format string, args ...any) { f.check(fmt.Errorf(format, args...)) }

func (f *flags) err() error { return cmp.Or(f.usage, errors.Join(lists.Map(f.mistakes, f.placed)...)) }

// placed adds to a mistake the line of the project file that set the flag which it names.
func (f *flags) placed(mistake error) error {
	for _, flag := range f.c.Command.Flags {
		setting, isSet := f.setting(flagName(flag))
		if isSet && slices.Contains(strings.Fields(strings.ReplaceAll(mistake.Error(), ":", " ")), "--"+setting.Key) {
			return fmt.Errorf("%s: %w", setting.Place, mistake)
		}
	}
	if f.project != nil {
		return fmt.Errorf("%w\nThe suite %s of %s gives further options.", mistake, words.Quote(f.project.name), f.project.project)
	}
	return mistake
}

func (f *flags) setting(name string) (app.Setting, bool) {
	if f.project == nil {
		return app.Setting{}, false
	}
	setting, isSet := f.project.byFlag[name]
	return setting, isSet
}

// typed reports whether a flag is on the command line, and given whether it is there or in the project.
func (f *flags) typed(name string) bool {
	return slices.Contains(f.c.LocalFlagNames(), name) // IsSet would run a regular expression on the name of every flag
}

func (f *flags) given(name string) bool {
	_, isSet := f.setting(name)
	return isSet || f.typed(name)
}

func (f *flags) on(name string) bool {
	_, isSet := f.setting(name)
	return isSet || f.c.Bool(name)
}

func (f *flags) text(name string) string {
	if setting, isSet := f.setting(name); isSet {
		return setting.Values[0]
	}
	return f.c.String(name)
}

func (f *flags) list(name string) []string {
	if setting, isSet := f.setting(name); isSet {
		return setting.Values
	}
	return f.c.StringSlice(name)
}

func (f *flags) args() []string {
	if f.project != nil && f.project.operands != nil {
		return f.project.operands
	}
	return f.c.Args().Slice()
}

// items is list with each value split at commas.
func (f *flags) items(name string) []string {
	var items []string
	for _, value := range f.list(name) {
		for item := range strings.SplitSeq(value, ",") {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}

// path reads a flag that names a file. An empty one is a mistake, as when a shell's variable is not set.
func (f *flags) path(name string) string {
	if f.given(name) && f.text(name) == "" {
		f.fail("--%s needs a path, and is empty", name)
	}
	return f.text(name)
}

// paths reads a flag that names files to read.
func (f *flags) paths(name string) []string {
	if slices.Contains(f.list(name), "") {
		f.fail("--%s needs a path, and is empty", name)
	}
	f.inputs = append(f.inputs, f.list(name)...)
	return f.list(name)
}

// anyNumber is no limit to the operands.
const anyNumber = math.MaxInt

// operands returns at least the least number of operands, with empty ones for any that are missing.
func (f *flags) operands(least, most int) []string {
	args := f.args()
	if len(args) < least || len(args) > most {
		name := f.c.Command.HelpName
		f.usage = fmt.Errorf("usage: %s\nSee %s --help.", usage(name, f.c.Command), name)
		return make([]string, least)
	}
	return args
}

// count reads a whole number, which is 0 if the flag is not given.
func (f *flags) count(name string, least int) int {
	if !f.given(name) {
		return 0
	}
	n, err := strconv.Atoi(ungrouped(f.text(name)))
	if err != nil || n < least {
		f.fail("--%s takes a whole number from %d, not %s", name, least, words.Quote(f.text(name)))
	}
	return n
}

// choice reads a flag that takes one of some words. It is the zero value if the flag is not given.
func choice[T any](f *flags, name string, meanings map[string]T) T {
	meaning, known := meanings[strings.ToLower(f.text(name))]
	if !known && f.given(name) {
		f.fail("--%s takes %s, not %s", name, strings.Join(slices.Sorted(maps.Keys(meanings)), " or "), words.Quote(f.text(name)))
	}
	return meaning
}

// parsed reads a flag through a parser. It is the zero value if the flag is not given.
func parsed[T any](f *flags, name string, parse func(string) (T, error)) T {
	var value T
	if f.given(name) {
		var err error
		value, err = parse(f.text(name))
		f.check(err)
	}
	return value
}
