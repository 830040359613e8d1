package main

import (
	"cmp"
	"os"
	"slices"
	"strconv"

	"github.com/tway/tway/app"
	"github.com/tway/tway/coded"
	"github.com/tway/tway/suite"
)

// The commands that an audit suggests.

func (s *session) printNextAfterAudit(line commandLine, r *app.SuiteAudit, focus *app.StrengthResult) {
	isInferred := r.Model == app.Inferred
	if isInferred {
		s.printf("\nNext: %s, then add untested values and rules\n", line.inferCommand())
	}
	if focus == nil {
		return
	}
	t := strconv.Itoa(focus.Strength)
	switch {
	case r.AddedNotRun > 0 && r.Audit.Basis != coded.Planned:
		s.printf("\nNext: run the added tests, or see what the plan covers: %s\n", line.again("audit", "--basis", "planned"))
	case isInferred:
		s.printf("Or close the gaps among the values seen: %s\n", line.extendCommand(r.Audit.Suite, t))
	default:
		s.printf("\nList the gaps: %s\n", line.again("gaps", append(line.weighingArgs(), "-t", t)...))
		s.printf("Close them:    %s\n", line.extendCommand(r.Audit.Suite, t))
	}
}

// inferCommand drafts a model of the suite.
func (l commandLine) inferCommand() string {
	output := []string{"-o", unusedPath("model", ".pict")}
	return "tway infer " + shellWords(slices.Concat(l.operands, l.args(givenFlag.isOnReadingFiles), output)...)
}

// extendCommand closes the gaps of the suite.
func (l commandLine) extendCommand(tests *coded.Suite, strength string) string {
	output := extendedOutput(tests)
	if l.suite != "" && !l.ownOperands && !l.ownModel {
		return l.again("generate", slices.Concat([]string{"-t", strength}, output)...)
	}
	l = l.spelledOut()
	args := []string{cmp.Or(l.model, "--model-of-suite"), "-t", strength}
	return "tway generate " + shellWords(slices.Concat(args, repeatFlag("--extend", l.operands), l.readingArgs(), output)...)
}

// extendedOutput is in the suite's own format where that can be edited, since any other would lose its layout.
func extendedOutput(tests *coded.Suite) []string {
	const stem = "extended"
	format, extension := suite.OwnFormat(tests)
	if format == suite.Kconfig {
		return []string{"--format", string(format), "-o", unusedPath(stem, "")}
	}
	return []string{"-o", unusedPath(stem, cmp.Or(extension, ".csv"))}
}

// unusedPath numbers a name that is taken, so that a suggested command replaces nothing.
func unusedPath(stem, extension string) string {
	path := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = stem + "-" + strconv.Itoa(n) + extension
	}
}
