package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
)

// How much of an audit of several suites is printed.
const (
	// mostGroupsInFull is how many suites each get a paragraph, and not a line of a table.
	mostGroupsInFull = 5
	shownSuites      = 20
	longestName      = 120
	shownUnread      = 5
	shownDoubts      = 5
)

// printOverview prints a table with a line for each suite, the worst first.
func (s *session) printOverview(job auditJob, r *app.AuditResult) {
	overview := r.Overview()
	s.printDoubts(lists.First(r.Doubts, shownDoubts))
	s.printRest(len(r.Doubts)-shownDoubts, "--json lists the doubts")
	s.printf("%s\n", overview.Summary())
	s.printNotes(r.Notes, "")
	s.printSuiteLines(overview, job.all)
	if job.all {
		s.printTooSmall(r)
	}
	if len(overview.Unread) > 0 {
		s.printf("\nNot read:\n")
	}
	for _, unread := range lists.First(overview.Unread, shownUnread) {
		s.printf("  group %d: %s\n", unread.Group, words.Printable(unread.Reason))
	}
	s.printRest(len(overview.Unread)-shownUnread, "--json lists them")
	if verdict := overview.Verdict(); verdict != "" {
		s.printf("\n%s\n", verdict)
	}
	if len(overview.Suites) == 0 {
		if r.TooSmall > 0 && !job.all {
			s.printf("\nA suite has pairs to measure only if two of its parameters vary; --all names the others.\n")
		}
		s.printHolding(job, r)
		return
	}
	if r.Model == app.Inferred {
		s.printf("%s\n", noModelCaveat)
	}
	s.printHolding(job, r)
	s.printAllGatesMet(job, r)
	s.printf("\nNext: %s\n", job.line.onGroup(overview.Suites[0].Group))
}

// printAllGatesMet says nothing of a gate that is missed, since the error does.
func (s *session) printAllGatesMet(job auditJob, r *app.AuditResult) {
	if len(job.request.Gates) > 0 && r.CheckGates() == nil {
		s.printf("\nGate met by every measured suite\n")
	}
}

func (s *session) printSuiteLines(overview *report.Overview, all bool) {
	if len(overview.Suites) == 0 {
		return
	}
	rows := overview.Rows()
	shown := rows
	if !all {
		shown = lists.First(rows, 1+shownSuites)
	}
	for _, row := range shown {
		row[len(row)-1] = words.Clip(row[len(row)-1], longestName)
	}
	s.printf("\n")
	s.printColumns(strings.Repeat("r", len(rows[0])-1)+"l", shown)
	s.printRest(len(rows)-len(shown), "--all or -o FILE lists them")
}

func (s *session) printTooSmall(r *app.AuditResult) {
	small := lists.Filter(r.Suites, func(g app.GroupAudit) bool { return g.TooSmall })
	if len(small) == 0 {
		return
	}
	s.printf("\nToo small to measure, since fewer than two parameters vary:\n")
	s.printColumns("rrl", lists.Map(small, func(g app.GroupAudit) []string {
		return []string{strconv.Itoa(g.Number), words.Count(g.Tests, "test"), words.Clip(g.Group.Name(), longestName)}
	}))
}

// inOwnFile names a group of a folder by its file and title. Its number would
// pick another suite as soon as a suggested command wrote one into the folder.
func (l commandLine) inOwnFile(g app.GroupAudit) commandLine {
	file := g.Group.Place().File
	isPicked := slices.ContainsFunc(l.flags, func(flag givenFlag) bool { return flag.name == "group" && !flag.inProject })
	isOneFile := len(g.Audit.Suite.Reading.Files) == 1
	if !isPicked || !isOneFile || slices.Contains(l.operands, file) || file == suite.StandardInput {
		return l
	}
	l = l.spelledOut().withOperands([]string{file})
	l.flags = lists.Filter(l.flags, func(flag givenFlag) bool { return flag.name != "group" })
	if len(g.Titles) == 1 {
		l.flags = append(l.flags, givenFlag{name: "group", category: fileCategory, args: []string{"--group", g.Titles[0]}})
	}
	return l
}

// onGroup is the audit of one group. Its number stands in for any --group that picked several.
func (l commandLine) onGroup(number int) string {
	l.flags = lists.Filter(l.flags, func(flag givenFlag) bool { return flag.name != "group" })
	return l.again("audit", "--group", strconv.Itoa(number))
}

// printGroups prints a paragraph for each of a few suites.
func (s *session) printGroups(job auditJob, r *app.AuditResult) {
	s.printDoubts(r.Doubts)
	s.printf("%s with %s, in %d groups\n", words.Count(r.SourceTables, "table"), words.Count(r.Rows.Read, "test"), len(r.Suites))
	s.printNotes(r.Notes, "")
	for _, g := range r.Suites {
		s.printf("\nGroup %d: %s\n", g.Number, g.Group.Describe())
		if len(g.Titles) > 0 {
			s.printf("  From: %s\n", words.List(lists.Map(g.Titles, words.Quote), 2))
		}
		if g.SuiteAudit == nil {
			s.printf("  Not measured: %s\n", words.Printable(g.NotMeasured))
		} else {
			s.printGroup(g.SuiteAudit)
		}
	}
	if r.Model == app.Inferred {
		s.printf("\n%s\n", noModelCaveat)
	}
	s.printHolding(job, r)
	s.printAllGatesMet(job, r)
	s.printf("\nNext: %s\n", job.line.again("audit", "--group", "N"))
}

func (s *session) printGroup(r *app.SuiteAudit) {
	if r.Rows.Used < r.Rows.Read {
		s.printf("  %s\n", r.Rows.Describe(r.Audit.Basis))
	}
	s.printNotes(r.Notes, "  ")
	for _, value := range r.Impossible {
		s.printf("  Impossible under the rules: %s\n", value.Tuple)
	}
	if len(r.OtherColumns) > 0 {
		s.printf("  Not parameters: %s\n", describeColumns(r.OtherColumns))
	}
	if len(r.Parameters) == 1 && r.Model == app.Inferred {
		s.printf("  One parameter, with %s, so there are no pairs\n", words.Count(len(r.Parameters[0].Values), "value"))
		return
	}
	s.printColumns("lrl", lists.Map(r.Strengths, func(m app.StrengthResult) []string {
		return []string{"  " + words.Tuples(m.Strength), m.Percent(), words.OutOf(m.Covered, m.Feasible) + " " + r.Audit.Denominator() + report.BesideWaived(m.Waived)}
	}))
}
