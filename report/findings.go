package report

import (
	"fmt"
	"strings"

	"github.com/tway/tway/diagnose"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// The most tests or causes that are named in one place.
const (
	maxInSentence = 6
	maxInCell     = 5
)

// SuspectAlignment has an "l" or "r" for each column of SuspectRows.
const SuspectAlignment = "lrrrl"

// Findings puts a diagnosis into sentences.
func Findings(a *metrics.Audit, d *diagnose.Diagnosis) (sentences []string) {
	if len(d.Disagreements) > 0 {
		cases := words.Count(len(d.Disagreements), "case")
		example := testNames(a, d.Disagreements[0], maxInSentence)
		sentences = append(sentences, fmt.Sprintf("Identical tests disagree (%s): %s.", cases, example))
	}
	var causes []string
	for _, i := range d.Explanation {
		causes = append(causes, a.Suite.Model.Describe(d.Suspects[i].Tuple))
	}
	sentences = append(sentences, conclusion(d, causes))
	if alike := countIndistinguishable(d); alike > 0 && !d.Flaky {
		sentences = append(sentences, "The data cannot tell apart "+words.Number(alike)+
			" suspects: those of one group are in exactly the same failed tests.")
	}
	if len(d.FlakyTests) > 0 {
		sentences = append(sentences, fmt.Sprintf("Left out: %s, which both failed and passed when retried: %s.",
			words.Count(len(d.FlakyTests), "flaky test"), testNames(a, d.FlakyTests, maxInSentence)))
	}
	if len(d.InvalidFailures) > 0 {
		kind := "invalid tests, which may fail because the model forbids them"
		if len(d.InvalidFailures) > a.InvalidFailed() {
			kind = "tests that are invalid, or that only a negative value can complete"
		}
		sentences = append(sentences, fmt.Sprintf("Not diagnosed: %s of %s: %s.",
			words.Count(len(d.InvalidFailures), "failure"), kind, testNames(a, d.InvalidFailures, maxInSentence)))
	}
	if others := len(a.Invalid) - a.InvalidFailed(); others > 0 {
		sentences = append(sentences, "Left out: "+words.Count(others, "invalid test")+" that did not fail.")
	}
	return sentences
}

// conclusion says what explains the failures.
func conclusion(d *diagnose.Diagnosis, causes []string) string {
	every := "every failure"
	if len(d.InvalidFailures) > 0 {
		every += " of a valid test"
	}
	switch {
	case d.Failed == 0 && len(d.FlakyTests) > 0 && len(d.InvalidFailures) > 0:
		return "Only flaky and invalid tests failed, so there is no firm failure to diagnose."
	case d.Failed == 0 && len(d.FlakyTests) > 0:
		return "Only flaky tests failed, so there is no firm failure to diagnose."
	case d.Failed == 0:
		return "No valid test failed, so there is nothing to diagnose."
	case d.Flaky && len(d.Disagreements) > 0:
		return "The results are flaky, or depend on something that the suite does not record, so the suspects are ranked by failure rate."
	case d.Flaky:
		return "No small combination explains " + every + ", so the results may be flaky, and the suspects are ranked by failure rate."
	case d.Passed == 0:
		return "No valid test passed, so nothing can be ruled out. The fault may not depend on the inputs."
	case len(d.Suspects) == 1:
		return "One combination explains " + every + ": " + causes[0] + "."
	case len(causes) == 1:
		return "One fault is enough to explain " + every + ", such as " + causes[0] + "."
	}
	examples := strings.Join(causes[:min(len(causes), maxInSentence)], "; ")
	if len(causes) > maxInSentence {
		examples += "; …"
	}
	return fmt.Sprintf("It takes %d faults to explain %s, such as: %s.", len(causes), every, examples)
}

// countIndistinguishable counts the suspects that share their group with another.
func countIndistinguishable(d *diagnose.Diagnosis) (count int) {
	groupSizes := map[int]int{}
	for _, s := range d.Suspects {
		groupSizes[s.Group]++
	}
	for _, size := range groupSizes {
		if size > 1 {
			count += size
		}
	}
	return count
}

func testNames(a *metrics.Audit, rows []int, limit int) string {
	names := make([]string, len(rows))
	for i := range min(len(rows), limit) {
		names[i] = a.Suite.ShortName(rows[i])
	}
	return words.List(names, limit)
}

// SuspectRows returns a table of suspects for people, with its header.
func SuspectRows(a *metrics.Audit, suspects []diagnose.Suspect) [][]string {
	rows := [][]string{{"suspect", "failed", "passed", "group", "failed tests"}}
	for _, s := range suspects {
		rows = append(rows, []string{
			a.Suite.Model.Describe(s.Tuple),
			words.Number(len(s.Failed)),
			words.Number(s.Passed),
			words.Number(s.Group),
			testNames(a, s.Failed, maxInCell),
		})
	}
	return rows
}
