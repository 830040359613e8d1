package main

import (
	"slices"
	"strconv"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/report"
)

// commandFor spells the command that gives the tests of one of a report's options.
func (l commandLine) commandFor(recipe report.Recipe) string {
	search := l.args(func(flag givenFlag) bool { return flag.name == "seed" })
	if recipe.Effort != covering.Normal {
		search = append(search, "--effort", recipe.Effort.String())
	}
	output := []string{"-o", recipe.File}
	if recipe.Action == report.Reduce {
		return l.without(waiverCategory).without(projectCategory).again("reduce", slices.Concat(search, []string{"--plain"}, output)...)
	}
	args := []string{l.model}
	if l.model == "" {
		args = slices.Concat(l.operands, []string{"--model-of-suite"})
	}
	if recipe.Strength != 2 {
		args = append(args, "-t", strconv.Itoa(recipe.Strength))
	}
	if recipe.Action == report.Extend {
		args = slices.Concat(args, repeatFlag("--extend", l.operands), []string{"--only-new"})
	}
	if recipe.Budget > 0 {
		args = append(args, "--budget", strconv.Itoa(recipe.Budget))
	}
	if !recipe.Suite.Model.IsUniform() {
		args = append(args, "--uniform")
	}
	return "tway generate " + shellWords(slices.Concat(args, l.readingArgs(), search, output)...)
}
