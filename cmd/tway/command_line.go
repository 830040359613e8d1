package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// commandLine is what the user typed, from which the commands to run next are spelt.
type commandLine struct {
	operands []string
	model    string
	flags    []givenFlag
	// project and suite are set if those gave some of the above, which a command then need not repeat.
	project, suite string
	// ownOperands and ownModel are set where the user's overrule the suite's.
	ownOperands, ownModel bool
}

type givenFlag struct {
	name, category string
	// args spell the flag out, as "--name", "value".
	args []string
	// inProject is set if the flag was not typed.
	inProject bool
}

// isOnReadingFiles is false for --basis, which picks among tests that have been read.
func (flag givenFlag) isOnReadingFiles() bool {
	return flag.name != "basis" && (flag.category == columnCategory || flag.category == fileCategory)
}

func (f *flags) commandLine() commandLine {
	line := commandLine{operands: f.args(), model: f.text("model")}
	if p := f.project; p != nil {
		line.project, line.suite = p.project, p.name
		line.ownOperands = p.operands == nil
		line.ownModel = f.typed("model")
	}
	for _, flag := range f.c.Command.Flags {
		if name := flagName(flag); f.given(name) && name != "suite" {
			category := flagCategory(flag)
			if name == "group" && f.groupPicksModel() {
				category = modelCategory
			}
			line.flags = append(line.flags, givenFlag{name: name, category: category, args: f.spellOut(flag), inProject: !f.typed(name)})
		}
	}
	return line
}

func (f *flags) spellOut(flag cli.Flag) []string {
	name := flagName(flag)
	switch flag.(type) {
	case *cli.BoolFlag:
		return []string{"--" + name}
	case *cli.StringSliceFlag:
		return repeatFlag("--"+name, f.list(name))
	}
	return []string{"--" + name, f.text(name)}
}

// repeatFlag puts a flag before each value.
func repeatFlag(flag string, values []string) []string {
	var args []string
	for _, value := range values {
		args = append(args, flag, value)
	}
	return args
}

// args spells out the flags that are wanted.
func (l commandLine) args(wanted func(givenFlag) bool) []string {
	var args []string
	for _, flag := range lists.Filter(l.flags, wanted) {
		args = append(args, flag.args...)
	}
	return args
}

// argsIn spells out the flags of some categories.
func (l commandLine) argsIn(categories ...string) []string {
	return l.args(func(flag givenFlag) bool { return slices.Contains(categories, flag.category) })
}

// readingArgs are those that another command needs to read the same inputs.
func (l commandLine) readingArgs() []string {
	return l.args(func(flag givenFlag) bool {
		isCommon := slices.Contains(commonCategories, flag.category) || flag.category == projectCategory
		return isCommon && (l.suite == "" || !flag.inProject)
	})
}

// spelledOut is the line with everything that a project gave.
func (l commandLine) spelledOut() commandLine {
	hasWaivers := slices.ContainsFunc(l.flags, func(flag givenFlag) bool { return flag.name == "waivers" })
	if l.suite != "" && hasWaivers {
		// A waiver may pick its suite by the name that it has in the project.
		l.flags = append(slices.Clip(l.flags), givenFlag{name: "suite", category: projectCategory, args: []string{"--suite", l.suite}})
	} else if l.suite != "" {
		l = l.without(projectCategory)
	}
	l.suite = ""
	return l
}

// without leaves out the flags of a category.
func (l commandLine) without(category string) commandLine {
	l.flags = lists.Filter(l.flags, func(flag givenFlag) bool { return flag.category != category })
	return l
}

// withOperands is the line for other files.
func (l commandLine) withOperands(operands []string) commandLine {
	l.operands = operands
	l.ownOperands = true
	return l
}

// again is another command on the same suite and model, read in the same way.
func (l commandLine) again(command string, more ...string) string {
	var args []string
	if l.suite == "" || l.ownOperands {
		args = l.operands
	}
	if l.suite != "" {
		args = slices.Concat(args, []string{"--suite", l.suite})
	}
	if l.model != "" && (l.suite == "" || l.ownModel) {
		args = slices.Concat(args, []string{"-m", l.model})
	}
	return "tway " + command + " " + shellWords(slices.Concat(args, l.readingArgs(), more)...)
}

var isShellSafe = lazy.Matcher(`^[\w@%+=:,./-]+$`)

// shellWords quotes arguments for a command that the user may paste.
func shellWords(args ...string) string {
	quoted := lists.Map(args, func(arg string) string {
		if isShellSafe(arg) {
			return arg
		}
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	})
	return words.Printable(strings.Join(quoted, " "))
}
