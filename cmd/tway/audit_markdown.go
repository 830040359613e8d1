package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/report"
)

// summaryLimit is how many lines a summary for a pull request has at most.
const summaryLimit = 40

// summary gathers what some audits have to say, the most pressing first.
type summary struct {
	failures, doubts, misses, lost, waivers, warnings []string
	allLost                                           int64
	// waiverCounts is that of the audit with waivers, if there is just one.
	waiverCounts []string
	inferred     bool
}

// writeSummary writes Markdown with no images. The name is that of the project, or of the files.
func (s *session) writeSummary(ctx context.Context, path, name string, audits []app.NamedAudit) error {
	var all summary
	for _, audit := range audits {
		all.add(audit)
	}
	lines := summaryLines(audits)
	sections := []section{{head: []string{"### Test coverage of " + code(name) + all.verdict(lines)}}}
	sections = appendList(sections, "**In doubt**", all.doubts)
	var weakest []string
	if result := audits[0].Result; len(audits) == 1 && result.Only() != nil {
		sections = append(sections, onlySections(result.Only())...)
		weakest = describeWeakest(ctx, result.Only())
	} else {
		rows := suiteRows(lines, codeInTable)
		sections = append(sections, tableSection("l"+strings.Repeat("r", len(rows[0])-2)+"l", rows))
	}
	sections = append(sections, all.sections(weakest)...)
	return s.writeBytes(ctx, path, []byte(fitSections(sections, summaryLimit)))
}

func (all *summary) add(audit app.NamedAudit) {
	within := func(text string) string {
		if audit.Name == "" {
			return code(text)
		}
		return code(audit.Name + ": " + text)
	}
	r := audit.Result
	if audit.Err != nil {
		all.failures = append(all.failures, within(audit.Err.Error()))
		return
	}
	all.inferred = all.inferred || r.Model == app.Inferred
	all.doubts = append(all.doubts, lists.Map(r.Doubts, within)...)
	all.warnings = append(all.warnings, lists.Map(r.Warnings, within)...)
	if verdict, isMissed := errors.AsType[*app.GateError](r.CheckGates()); isMissed {
		for _, miss := range verdict.Misses {
			all.misses = append(all.misses, within(miss.Text))
		}
	}
	if r.Waivers != nil {
		all.waiverCounts = append(all.waiverCounts, " as of "+r.AsOf+": "+countWaivers(r.Waiving))
	}
	for _, state := range waiverStates {
		for _, w := range r.InState(state) {
			all.waivers = append(all.waivers, within(w.Values+": "+describeEffect(w))+" "+code(describeDecision(w)))
		}
	}
	if r.Baseline != nil {
		all.addBaseline(r.Baseline, within)
	}
}

func (all *summary) addBaseline(b *app.BaselineResult, within func(string) string) {
	all.allLost += totalLost(b)
	all.warnings = append(lists.Map(b.Warnings, within), all.warnings...)
	for _, suite := range b.Suites {
		for _, l := range lostToShow(suite, false) {
			all.lost = append(all.lost, within(l.Tuple.String())+" was covered by "+code(l.Described))
		}
	}
}

func (all *summary) verdict(lines []summaryLine) string {
	switch {
	case all.failures != nil:
		return ": ❌ not all measured"
	case all.misses != nil:
		return ": ❌ " + words.Count(len(all.misses), "gate") + " missed"
	case slices.ContainsFunc(lines, func(l summaryLine) bool { return l.verdict == met }):
		return ": ✅ every gate met"
	}
	return ""
}

func (all *summary) sections(weakest []string) (sections []section) {
	if all.inferred {
		sections = append(sections, section{head: []string{"Without a model, figures " + report.NoModelCaveat(" ")}})
	}
	sections = appendList(sections, "**Missed**", slices.Concat(all.failures, all.misses))
	if all.allLost > 0 {
		lost := listSection("**Lost since the baseline**", all.lost)
		lost.total = int(all.allLost)
		sections = append(sections, lost)
	} else {
		sections = appendList(sections, "**Weakest**", weakest)
	}
	heading := "**Waivers**"
	if len(all.waiverCounts) == 1 {
		heading += all.waiverCounts[0]
	}
	sections = appendList(sections, heading, all.waivers)
	return appendList(sections, "**Warnings**", all.warnings)
}

func appendList(sections []section, heading string, items []string) []section {
	if len(items) == 0 {
		return sections
	}
	return append(sections, listSection(heading, items))
}

// onlySections are the figures of a single suite. Its table is never cut.
func onlySections(r *app.SuiteAudit) []section {
	about := r.Audit.DescribeRows() + "."
	if r.Audit.Suite.Outcomes == nil {
		about += " No results, so this is planned coverage."
	}
	if r.Model == app.Declared {
		about += " Model " + code(describeModel(r.Audit.Suite.Model)) + "."
	}
	rows := coverageRows(r)
	if r.Estimates != nil {
		rows = estimateRows(r)
	}
	if len(r.Gates) > 0 {
		rows[0] = append(rows[0], "gate")
		for i, row := range rows[1:] {
			rows[i+1] = append(row, describeGates(r.Gates, row[0]))
		}
	}
	figures := tableSection("l"+strings.Repeat("r", len(rows[0])-1), rows)
	return []section{{head: []string{about}}, {head: slices.Concat(figures.head, figures.items)}}
}

// describeGates is for the row of some tuples, such as "pairs".
func describeGates(gates []app.GateResult, tuples string) string {
	own := lists.Filter(gates, func(g app.GateResult) bool { return words.Tuples(g.Strength) == tuples })
	return strings.Join(lists.Map(own, func(g app.GateResult) string {
		if g.Met {
			return fmt.Sprintf("%v%% met", g.Percent)
		}
		return fmt.Sprintf("**%v%% missed**", g.Percent)
	}), ", ")
}

func describeWeakest(ctx context.Context, r *app.SuiteAudit) []string {
	focus := strengthToActOn(r)
	if focus == nil {
		return nil
	}
	sets, _ := app.WeakSets(ctx, r.Audit, focus.Coverage, shownWeakSets, 1) // an interruption is told when the summary is written
	return lists.Map(sets, func(set app.WeakSet) string {
		text := code(r.Audit.Suite.Model.DescribeSet(set.Parameters)) + ": " + describeSetCoverage(set.SetCoverage, focus.Strength)
		if len(set.Gaps) > 0 {
			text += "; missing " + code(set.Gaps[0].String()) + andMore(set.Owed().Missing()-1, " ")
		}
		return text
	})
}
