package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/app"
	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/report"
)

var noModelCaveat = "Without a model these figures " + report.NoModelCaveat("\n")

// How much of each list an audit prints.
const (
	shownUntested   = 10
	shownWeakSets   = 3
	shownGapsEach   = 2
	shownInvalid    = 5
	shownRulesEach  = 3
	shownRuleLength = 200
)

func (s *session) printAudit(ctx context.Context, job auditJob, result *app.AuditResult) error {
	r := result.Only()
	tests := r.Audit.Suite
	s.printDoubts(r.Doubts)
	s.printf("%s: %s\n", r.Suite, r.Audit.DescribeRows())
	if tests.Outcomes == nil {
		s.printf("No results, so this is planned coverage\n")
	}
	s.printNotes(r.Notes, "")
	s.printModel(tests)
	s.printf("\n")
	if r.Estimates != nil {
		s.printEstimates(r)
	} else {
		s.printCoverage(r)
	}
	if r.AddedNotRun > 0 {
		s.printf("\nPlanned only: %s that tway added and nobody has run yet.\n", words.Count(r.AddedNotRun, "test"))
	}
	if tests.Inferred {
		s.printf("\n%s\n", noModelCaveat)
	}
	for _, weighed := range r.Weighed {
		s.printWeighed(weighed)
	}
	s.printUntested(r)
	s.printExclusions("Impossible under the rules, so in no figure", r.Impossible)
	focus := strengthToActOn(r)
	if focus != nil {
		s.printf("\nWeakest:\n")
		if err := s.printWeakest(ctx, r.Audit, focus.Coverage, shownWeakSets, shownGapsEach); err != nil {
			return err
		}
	}
	s.printInvalid(r.Audit)
	s.printHolding(job, result)
	s.printGatesMet(result, r)
	s.printNextAfterAudit(job.line.inOwnFile(result.Suites[0]), r, focus)
	return nil
}

func (s *session) printGatesMet(result *app.AuditResult, r *app.SuiteAudit) {
	for _, gate := range r.Gates {
		tuples := words.Tuples(gate.Strength)
		if len(result.InState(metrics.Active)) > 0 {
			tuples += " that are not waived"
		}
		switch {
		case gate.Met && gate.Estimated:
			confidence := words.Share(r.Estimates[0].Confidence)
			s.printf("\nGate met by an estimate: with %s confidence, %s are at %v%% or more\n", confidence, tuples, gate.Percent)
		case gate.Met:
			s.printf("\nGate met: %s are at %v%% or more\n", tuples, gate.Percent)
		}
	}
}

// printUntested sets apart the uncovered values that some test holds all the same.
func (s *session) printUntested(r *app.SuiteAudit) {
	var absent, held []app.Tuple
	for _, value := range r.Untested {
		choice := value.Values[0]
		if slices.Contains(r.Audit.Suite.Cells[choice.Parameter], choice.Value) {
			held = append(held, value)
		} else {
			absent = append(absent, value)
		}
	}
	s.printValues("Never tested", absent)
	s.printValues("Only in tests that do not count for it", held)
}

func (s *session) printValues(heading string, values []app.Tuple) {
	if len(values) > 0 {
		shown := lists.Map(lists.First(values, shownUntested), app.Tuple.String)
		s.printf("\n%s: %s%s\n", heading, strings.Join(shown, "; "), andMore(len(values)-len(shown), "; "))
	}
}

// strengthToActOn is the lowest above 1 that has gaps which are not waived, or nil.
func strengthToActOn(r *app.SuiteAudit) *app.StrengthResult {
	for i, measured := range r.Strengths {
		if measured.Strength > 1 && measured.Owed().Missing() > 0 {
			return &r.Strengths[i]
		}
	}
	return nil
}

func (s *session) printCoverage(r *app.SuiteAudit) {
	rows := coverageRows(r)
	s.printColumns("l"+strings.Repeat("r", len(rows[0])-1), rows)
	s.printRequired(r)
	if r.Audit.Suite.Outcomes != nil {
		s.printf("\n")
		s.printByBasis(r)
	}
}

// owedHeader heads covered ÷ (feasible − waived).
const owedHeader = "less the waived"

func coverageRows(r *app.SuiteAudit) [][]string {
	waives := r.Audit.Waiving() != nil
	header := report.CoverageHeader(r.Audit)
	if waives {
		header = slices.Insert(header, len(header)-1, "waived", owedHeader)
	}
	rows := [][]string{header}
	for _, m := range r.Strengths {
		row := report.CoverageRow(m.Coverage)
		if waives {
			row = slices.Insert(row, len(row)-1, words.Number(m.Waived), m.Owed().Percent())
		}
		rows = append(rows, row)
	}
	return rows
}

func (s *session) printRequired(r *app.SuiteAudit) {
	special := lists.Filter(r.Strengths, func(m app.StrengthResult) bool { return m.Required != nil })
	if len(special) > 0 {
		s.printf("\n")
	}
	for _, m := range special {
		s.printf("Required by the model at strength %d: %s tuples, %s\n", m.Strength, words.OutOf(m.Required.Covered, m.Required.Feasible), m.Required.Percent())
	}
}

func basisHeader(a *metrics.Audit) []string {
	header := []string{""}
	for _, basis := range coded.Bases {
		header = append(header, basis.String()+" ("+words.Count(a.On(basis).Rows.Used, "test")+")")
	}
	return header
}

func (s *session) printByBasis(r *app.SuiteAudit) {
	rows := [][]string{basisHeader(r.Audit)}
	for _, m := range r.Strengths {
		row := []string{words.Tuples(m.Strength)}
		for _, basis := range coded.Bases {
			count := m.ByBasis[basis.String()]
			row = append(row, fmt.Sprintf("%s  %6s", words.Number(count.Covered), count.Percent()))
		}
		rows = append(rows, row)
	}
	s.printColumns("lrrr", rows)
}

// printWeakest shows the first few of the weakest sets, each with some of its gaps.
func (s *session) printWeakest(ctx context.Context, a *metrics.Audit, coverage metrics.Coverage, limit, gapsEach int) error {
	sets, err := app.WeakSets(ctx, a, coverage, limit, gapsEach)
	for _, set := range sets {
		s.printf("  %s: %s\n", a.Suite.Model.DescribeSet(set.Parameters), describeSetCoverage(set.SetCoverage, coverage.Strength))
		for i, gap := range set.Gaps {
			rest := ""
			if i == len(set.Gaps)-1 {
				rest = andMore(set.Owed().Missing()-int64(len(set.Gaps)), "; ")
			}
			s.printf("      missing %s%s\n", gap, rest)
		}
	}
	return err
}

// describeSetCoverage is "9 of 24 pairs (37.5%)".
func describeSetCoverage(set metrics.SetCoverage, t int) string {
	return fmt.Sprintf("%s %s (%s)%s", words.OutOf(set.Covered, set.Feasible), words.Tuples(t), set.Percent(), report.BesideWaived(set.Waived))
}

func (s *session) printInvalid(a *metrics.Audit) {
	if len(a.Invalid) == 0 {
		return
	}
	m := a.Suite.Model
	failures := ""
	if failed := a.InvalidFailed(); failed > 0 {
		failures = " (" + words.Number(failed) + " failed)"
	}
	s.printf("\nInvalid tests, which earn nothing%s:\n", failures)
	for _, test := range lists.First(a.Invalid, shownInvalid) {
		name := a.Suite.Describe(test.Row)
		if a.Suite.HasFailed(test.Row) {
			name += " failed, and"
		}
		s.printf("  %s %s\n", name, test.Describe(m))
		for _, r := range lists.First(test.Rules, shownRulesEach) {
			s.printf("      %s\n", words.Printable(words.Clip(m.Rules[r].Text, shownRuleLength)))
		}
	}
	s.printRest(len(a.Invalid)-shownInvalid, "--show invalid lists them all")
}
