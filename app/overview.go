package app

import (
	"path/filepath"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
)

// Overview has a line for each suite of an audit that is large enough to measure, the worst first.
func (r *AuditResult) Overview() *report.Overview {
	overview := &report.Overview{
		Name:       r.name,
		Basis:      r.basis,
		Found:      r.Found,
		TooSmall:   r.TooSmall,
		PassedOver: r.PassedOver,
		Notes:      r.Notes,
		Warnings:   r.Warnings,
	}
	for _, g := range r.Suites {
		switch {
		case g.TooSmall:
		case g.SuiteAudit == nil:
			overview.Unread = append(overview.Unread, report.UnreadSuite{Group: g.Number, Reason: g.NotMeasured})
		default:
			overview.Suites = append(overview.Suites, g.overviewLine())
		}
	}
	overview.SortWorstFirst()
	overview.Waivers = r.waiverAccount(overview)
	return overview
}

// waiverAccount sums the gaps that each waiver accepts over all the suites.
func (r *AuditResult) waiverAccount(overview *report.Overview) report.WaiverAccount {
	if len(overview.Suites) == 0 {
		return report.WaiverAccount{}
	}
	account := report.WaiverAccount{Waivers: overview.Suites[0].Audit.Waiving(), Strengths: overview.Strengths()}
	for _, w := range r.Waivers {
		use := metrics.WaiverUse{Waiver: w.waiver, Values: w.Values, State: w.State, Why: w.Why, Gaps: make([]int64, len(account.Strengths))}
		for _, count := range w.Gaps {
			if i := slices.Index(account.Strengths, count.Strength); i >= 0 {
				use.Gaps[i] = count.Gaps
			}
		}
		account.Uses = append(account.Uses, use)
	}
	return account
}

func (g GroupAudit) overviewLine() report.SuiteLine {
	return report.SuiteLine{Group: g.Number, Name: g.Group.Name(), Audit: g.Audit, Coverages: g.coverages(), TestsToComplete: g.TestsToComplete}
}

// describePaths names a folder such as "." by its own name.
func describePaths(paths []string) string {
	const shown = 3
	return words.List(lists.Map(paths, func(path string) string {
		absolute, err := filepath.Abs(path)
		switch {
		case path == "-":
			return suite.StandardInput
		case err == nil && filepath.Clean(path) == ".":
			return filepath.Base(absolute)
		}
		return path
	}), shown)
}
