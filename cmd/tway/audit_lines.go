package main

import (
	"cmp"
	"slices"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/report"
)

// A table with a line for each suite of one or more audits.

// verdict is what became of a suite's gates and baseline. The worst comes first.
type verdict uint8

const (
	notMeasured verdict = iota
	missed
	met
	ungated
)

var verdictWords = [...]string{notMeasured: "not measured", missed: "missed", met: "met", ungated: noFigure}

const noFigure = "-"

// summaryLine is one suite. Its audit is nil if it was not measured, or has vanished.
type summaryLine struct {
	name    string
	audit   *app.SuiteAudit
	verdict verdict
}

// summaryLines puts the worst first, and leaves out the suites that are too small to have pairs.
func summaryLines(audits []app.NamedAudit) (lines []summaryLine) {
	for _, audit := range audits {
		if audit.Err != nil {
			lines = append(lines, summaryLine{name: audit.Name, verdict: notMeasured})
		} else {
			lines = append(lines, linesOf(audit)...)
		}
	}
	slices.SortStableFunc(lines, func(a, b summaryLine) int {
		return cmp.Or(cmp.Compare(min(a.verdict, met), min(b.verdict, met)), cmp.Compare(a.pairShare(), b.pairShare()))
	})
	return lines
}

func linesOf(audit app.NamedAudit) (lines []summaryLine) {
	r := audit.Result
	within := func(name string) string {
		if audit.Name == "" {
			return name
		}
		return audit.Name + ": " + name
	}
	hasLost := map[int]bool{}
	if r.Baseline != nil {
		for _, loss := range lists.Filter(r.Baseline.Suites, func(l app.SuiteLoss) bool { return l.Describe() != "" }) {
			hasLost[loss.Group] = true
			if loss.Vanished {
				lines = append(lines, summaryLine{name: within(loss.Name) + " (vanished)", verdict: missed})
			}
		}
	}
	for _, g := range r.Suites {
		line := summaryLine{name: within(g.Group.Name()), audit: g.SuiteAudit, verdict: ungated}
		if r.Only() != nil {
			line.name = cmp.Or(audit.Name, g.Suite)
		}
		switch {
		case hasLost[g.Number] || g.SuiteAudit != nil && slices.ContainsFunc(g.Gates, func(gate app.GateResult) bool { return !gate.Met }):
			line.verdict = missed
		case g.TooSmall:
			continue
		case g.SuiteAudit == nil:
			line.verdict = notMeasured
		case len(g.Gates) > 0 || r.Baseline != nil:
			line.verdict = met
		}
		lines = append(lines, line)
	}
	return lines
}

// pairShare counts pairs that were not measured as complete.
func (l summaryLine) pairShare() float64 {
	if l.audit == nil || l.audit.At(2) == nil {
		return 1
	}
	return l.audit.At(2).Ratio()
}

// percentAt marks an estimate as one, and says how many tuples are waived.
func (l summaryLine) percentAt(t int) string {
	if l.audit == nil {
		return noFigure
	}
	for _, e := range l.audit.Estimates {
		if e.Strength == t {
			return e.About()
		}
	}
	if c := l.audit.At(t); c != nil {
		return report.PercentAndWaived(c.Coverage)
	}
	return noFigure
}

// suiteRows are a header and the lines, whose names spell makes safe.
func suiteRows(lines []summaryLine, spell func(name string) string) [][]string {
	strengths := strengthsOfLines(lines)
	rows := [][]string{slices.Concat([]string{"suite", "tests"}, lists.Map(strengths, words.Tuples), []string{"gates"})}
	for _, line := range lines {
		tests := noFigure
		if line.audit != nil {
			tests = words.Number(line.audit.Rows.Used)
		}
		name := spell(words.Clip(line.name, longestName))
		rows = append(rows, slices.Concat([]string{name, tests}, lists.Map(strengths, line.percentAt), []string{verdictWords[line.verdict]}))
	}
	return rows
}

func strengthsOfLines(lines []summaryLine) (strengths []int) {
	for _, line := range lists.Filter(lines, func(l summaryLine) bool { return l.audit != nil }) {
		for _, c := range line.audit.Strengths {
			strengths = append(strengths, c.Strength)
		}
		for _, e := range line.audit.Estimates {
			strengths = append(strengths, e.Strength)
		}
	}
	return lists.Ascending(strengths)
}
