package diagnose

import (
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/screened"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
)

// Diagnosis is the tuples that may cause a suite's failures.
type Diagnosis struct {
	// Failed and Passed count the valid tests.
	Failed, Passed int
	// InvalidFailures are the rows that failed but earn nothing under the rules.
	// Such a test may fail for that alone, so no suspect has to explain it.
	InvalidFailures []int
	// FlakyTests are the rows that both failed and passed as they were retried.
	// They count as neither, so they clear no tuple and need no explanation.
	FlakyTests []int
	// Suspects are in failed tests and in no passed one, likeliest first.
	Suspects []Suspect
	// Lesser are further such tuples. Each explains only some of the failures of a
	// suspect that is no larger, or none beyond those of the indispensable suspects.
	Lesser []Suspect
	// Explanation is the fewest suspects found that account for every failure, as indexes.
	Explanation []int
	// Disagreements lists the rows of identical tests with different results.
	Disagreements [][]int
	// Flaky is set if tests disagree, or no small tuple explains some failure.
	// Suspects are then ranked by failure rate, and may be in passed tests.
	Flaky bool
	// Strength is the size up to which tuples were examined.
	Strength int

	suite *coded.Suite
	space *space.Space
}

// Suspect is a tuple with the evidence against it.
type Suspect struct {
	Tuple  model.Tuple
	Failed []int // rows
	Passed int
	// Group is the same for suspects in exactly the same failed tests, which the data cannot tell apart.
	Group int

	// failures is Failed as indexes into evidence.failed.
	failures bitset.Set
	// indispensable is set if no other suspect explains one of its failures, or none as small explains several.
	indispensable bool
}

// maxStrength is the size of the largest suspect.
const maxStrength = 4

// Find looks for the smallest tuples that explain the failures of an audited
// suite. It uses every valid test that passed or failed, whatever the audit's basis.
func Find(ctx context.Context, audit *metrics.Audit) (*Diagnosis, error) {
	suite := audit.Suite
	if suite.Outcomes == nil {
		return nil, remedy.Ask("%s has no results, and diagnosis needs a column of pass and fail", suite.Name).
			With(remedy.Result.Set("COLUMN", "if it has one"))
	}
	sp, valid := screened.Open(audit)
	e := gatherEvidence(suite, sp, valid)
	d := &Diagnosis{
		Failed:        len(e.failed),
		Passed:        len(e.passed),
		FlakyTests:    e.flaky,
		Disagreements: disagreements(suite, e),
		suite:         suite,
		space:         sp,
	}
	for row, outcome := range suite.Outcomes {
		if outcome == coded.Failed && !valid.Has(row) {
			d.InvalidFailures = append(d.InvalidFailures, row)
		}
	}
	if d.Failed == 0 {
		return d, nil
	}
	if len(d.Disagreements) == 0 {
		if err := d.explain(ctx, e); err != nil {
			return nil, err
		}
	}
	d.Flaky = d.Explanation == nil
	if d.Flaky {
		if err := d.rankByFailureRate(ctx, e); err != nil {
			return nil, err
		}
	}
	d.fillRowsAndGroups(e)
	return d, nil
}

// fillRowsAndGroups sets Failed and Group of every suspect.
func (d *Diagnosis) fillRowsAndGroups(e *evidence) {
	groups := map[string]int{}
	for _, suspects := range [][]Suspect{d.Suspects, d.Lesser} {
		for i := range suspects {
			s := &suspects[i]
			for failure := range s.failures.All() {
				s.Failed = append(s.Failed, e.failed[failure])
			}
			key := fmt.Sprint(s.failures, s.Passed)
			if _, known := groups[key]; !known {
				groups[key] = len(groups) + 1
			}
			s.Group = groups[key]
		}
	}
}

// disagreements returns the rows of each test that both failed and passed.
func disagreements(suite *coded.Suite, e *evidence) [][]int {
	if len(e.failed) == 0 {
		return nil
	}
	inputs := len(suite.Model.Inputs())
	keyOf := func(row int) string { return model.CodesKey(suite.Test(row)[:inputs]) }
	rowsOf := map[string][]int{}
	for _, row := range e.failed {
		key := keyOf(row)
		rowsOf[key] = append(rowsOf[key], row)
	}
	alsoPassed := map[string]bool{}
	for _, row := range e.passed {
		if key := keyOf(row); rowsOf[key] != nil {
			rowsOf[key] = append(rowsOf[key], row)
			alsoPassed[key] = true
		}
	}
	var groups [][]int
	for key := range alsoPassed {
		groups = append(groups, slices.Sorted(slices.Values(rowsOf[key])))
	}
	slices.SortFunc(groups, slices.Compare)
	return groups
}
