package metrics

import (
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// Diagnosis is the tuples that may cause a suite's failures.
type Diagnosis struct {
	// Failed and Passed count the valid tests.
	Failed, Passed int
	// Suspects are in failed tests and in no passed one, likeliest first.
	Suspects []Suspect
	// Lesser are further such tuples, of which each explains only some of the failures
	// that a suspect no larger does, or none beyond those of the indispensable suspects.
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
}

// Suspect is a tuple with the evidence against it.
type Suspect struct {
	Tuple  model.Tuple
	Failed []int // rows
	Passed int
	// Group is the same for suspects in exactly the same failed tests, which the data cannot tell apart.
	Group int

	failures bitset.Set
	// indispensable is set if no other suspect explains one of its failures, or none as small explains several.
	indispensable bool
}

const maxSuspectStrength = 4

// Diagnose looks for the smallest tuples that explain the failures.
func (a *Audit) Diagnose(ctx context.Context) (*Diagnosis, error) {
	if a.Suite.Outcomes == nil {
		return nil, fmt.Errorf("%s has no results; add a column of pass and fail, or name it with --result", a.Suite.Name)
	}
	e := a.gatherEvidence()
	d := &Diagnosis{Failed: len(e.failed), Passed: len(e.passed), Disagreements: a.disagreements(e)}
	if d.Failed == 0 {
		return d, nil
	}
	var err error
	if len(d.Disagreements) == 0 {
		err = d.explain(ctx, e)
	}
	if d.Flaky = d.Explanation == nil; d.Flaky && err == nil {
		err = d.rankByRate(ctx, e)
	}
	groups := map[string]int{}
	for _, list := range [][]Suspect{d.Suspects, d.Lesser} {
		for i := range list {
			for failure := range list[i].failures.All() {
				list[i].Failed = append(list[i].Failed, e.failed[failure])
			}
			key := fmt.Sprint(list[i].failures, list[i].Passed)
			if _, known := groups[key]; !known {
				groups[key] = len(groups) + 1
			}
			list[i].Group = groups[key]
		}
	}
	return d, err
}

func (a *Audit) disagreements(e *evidence) (groups [][]int) {
	inputs, byTest := len(a.space.Layout.Sizes), map[string][]int{}
	key := func(row int) string { return model.CodesKey(a.Suite.Test(row)[:inputs]) }
	for _, row := range e.failed {
		byTest[key(row)] = append(byTest[key(row)], row)
	}
	mixed := map[string]bool{}
	for i := 0; i < len(e.passed) && len(byTest) > 0; i++ {
		if k := key(e.passed[i]); byTest[k] != nil {
			byTest[k], mixed[k] = append(byTest[k], e.passed[i]), true
		}
	}
	for k := range mixed {
		groups = append(groups, slices.Sorted(slices.Values(byTest[k])))
	}
	slices.SortFunc(groups, slices.Compare)
	return groups
}
