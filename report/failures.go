package report

import (
	"context"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/diagnose"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Limits on the section on failures.
const (
	maxShownSuspects = 10
	maxMessageLength = 300
)

// failedRows lists every test that failed, whether or not it counts.
func failedRows(s *coded.Suite) (rows []int) {
	for row := range s.Outcomes {
		if s.HasFailed(row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// addFailures lists the tests that failed, and the likely causes.
func (r *Report) addFailures(ctx context.Context) error {
	failed := failedRows(r.audit.Suite)
	if len(failed) == 0 {
		return nil
	}
	d, err := diagnose.Find(ctx, r.audit)
	if err != nil {
		return err
	}
	suspects := listingOf("Suspects", SuspectAlignment, SuspectRows(r.audit, lists.First(d.Suspects, maxShownSuspects)))
	if len(d.Suspects) > maxShownSuspects {
		suspects.Note = "The likeliest " + words.OutOf(maxShownSuspects, len(d.Suspects)) + " suspects. tway diagnose lists them all, and writes tests that separate them."
	}
	tests := listing{Title: "Failed tests", Header: failureHeader, Align: "lll"}
	for _, row := range lists.First(failed, maxListedRows) {
		tests.addRow(failureCells(r.audit, row)...)
	}
	tests = tests.withoutEmptyColumns().firstOf(int64(len(failed)), restInInputs)
	r.Sections = append(r.Sections, section{
		ID:        "failures",
		Title:     words.Count(len(failed), "failure"),
		Sentences: Findings(r.audit, d),
		Tables:    lists.Filter([]listing{suspects, tests}, listing.hasRows),
	})
	return nil
}

// failureHeader names the columns of failureCells.
var failureHeader = []string{"Test", "Message or note", "Invalid, since it"}

func failureCells(a *metrics.Audit, row int) []string {
	s := a.Suite
	whyInvalid := ""
	if i := slices.IndexFunc(a.Invalid, func(test metrics.InvalidTest) bool { return test.Row == row }); i >= 0 {
		whyInvalid = a.Invalid[i].Describe(s.Model)
	}
	return []string{s.Describe(row), messageOf(s, row), whyInvalid}
}

func messageOf(s *coded.Suite, row int) string { return words.Clip(s.Message(row), maxMessageLength) }
