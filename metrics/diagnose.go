package metrics

import (
	"cmp"
	"context"
	"fmt"
	"math"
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
	// Lesser are further such tuples, of which each explains only some of the
	// failures that a suspect no larger does.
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

// implausibility weighs a fault by its strength. Faults of few values are by far the commonest.
var implausibility = [...]float64{1: 1, 2: 2, 3: 3.3, 4: 5}

// explain raises the strength until every failure has a suspect.
func (d *Diagnosis) explain(ctx context.Context, e *evidence) error {
	var all []Suspect
	explained := bitset.New(d.Failed)
	for explained.Count() < d.Failed {
		if d.Strength == maxSuspectStrength || !e.affordable(e.clues, d.Strength+1) {
			return nil
		}
		d.Strength++
		found, err := e.suspects(ctx, e.clues, d.Strength)
		if err != nil {
			return err
		}
		for _, s := range found {
			explained.Unite(s.failures)
		}
		all = append(all, found...)
	}
	d.Suspects, d.Lesser = separateLesser(all)
	d.Explanation = fewestCovering(d.Suspects, d.Failed)
	// One larger tuple that is in every failure may be likelier than several small ones.
	several := 0.0
	for _, i := range d.Explanation {
		several += implausibility[len(d.Suspects[i].Tuple)]
	}
	common := slices.DeleteFunc(slices.Clone(e.clues), func(c clue) bool { return c.failed.Count() < d.Failed })
	for t := d.Strength + 1; t <= maxSuspectStrength && len(d.Explanation) > 1 && implausibility[t] < several && e.affordable(common, t); t++ {
		found, err := e.suspects(ctx, common, t)
		if err != nil {
			return err
		}
		if d.Strength = t; len(found) > 0 {
			d.Suspects, d.Explanation = append(found, d.Suspects...), []int{0}
		}
	}
	return nil
}

// separateLesser ranks suspects by the failures that they explain, then by size, and sets the lesser ones apart.
func separateLesser(all []Suspect) (suspects, lesser []Suspect) {
	slices.SortStableFunc(all, func(a, b Suspect) int {
		return cmp.Or(b.failures.Count()-a.failures.Count(), len(a.Tuple)-len(b.Tuple))
	})
	const maxCompared = 2000
	var leaders []Suspect // one for each set of failures
	for _, s := range all {
		i := slices.IndexFunc(leaders, func(l Suspect) bool { return len(l.Tuple) <= len(s.Tuple) && l.failures.Contains(s.failures) })
		if i >= 0 && !slices.Equal(leaders[i].failures, s.failures) {
			lesser = append(lesser, s)
			continue
		}
		if suspects = append(suspects, s); i < 0 && len(leaders) < maxCompared {
			leaders = append(leaders, s)
		}
	}
	return suspects, lesser
}

// fewestCovering finds few suspects that hold every failure between them, by a
// search that starts as the greedy one and is exact if it ends within its steps.
func fewestCovering(suspects []Suspect, failures int) (best []int) {
	var distinct []int
	seen := map[string]bool{}
	for i, s := range suspects {
		if key := fmt.Sprint(s.failures); !seen[key] {
			seen[key], distinct = true, append(distinct, i)
		}
	}
	steps := 20_000_000
	var search func(open bitset.Set, chosen []int)
	search = func(open bitset.Set, chosen []int) {
		left := open.Count()
		if left == 0 {
			best = slices.Sorted(slices.Values(chosen))
			return
		}
		gains, top := make(map[int]int), distinct[0]
		for _, i := range distinct {
			if gains[i] = open.CountShared(suspects[i].failures); gains[i] > gains[top] {
				top = i
			}
		}
		steps -= len(distinct) * (10 + len(open))
		// Some suspect must hold this failure.
		members := slices.Collect(open.All())
		failure := members[slices.IndexFunc(members, suspects[top].failures.Has)]
		options := slices.DeleteFunc(slices.Clone(distinct), func(i int) bool { return !suspects[i].failures.Has(failure) })
		slices.SortStableFunc(options, func(i, j int) int { return gains[j] - gains[i] })
		for _, i := range options {
			if best != nil && (steps < 0 || len(chosen)+(left+gains[top]-1)/gains[top] >= len(best)) {
				return
			}
			rest := slices.Clone(open)
			rest.Subtract(suspects[i].failures)
			search(rest, append(chosen, i))
		}
	}
	search(bitset.Full(failures), nil)
	return best
}

// rankByRate keeps the tuples whose failure rate is most surely high, and higher than that of their parts.
func (d *Diagnosis) rankByRate(ctx context.Context, e *evidence) (err error) {
	const kept, maxStrength = 20, 3
	score := func(s Suspect) float64 { return wilson(s.failures.Count(), s.Passed) }
	bar := 0.0
	trim := func() {
		slices.SortStableFunc(d.Suspects, func(a, b Suspect) int { return cmp.Compare(score(b), score(a)) })
		if len(d.Suspects) > kept {
			d.Suspects, bar = d.Suspects[:kept], score(d.Suspects[kept])
		}
	}
	d.Suspects, d.Lesser = nil, nil
	for t := 1; t <= maxStrength && err == nil && (t == 1 || e.affordable(e.clues, t)); t++ {
		smaller := slices.Clone(d.Suspects)
		d.Strength = t
		err = e.each(ctx, e.clues, t, func([]*clue) bool { return true }, func(tuple []*clue, failed bitset.Set) {
			if wilson(failed.Count(), 0) <= bar {
				return
			}
			s := e.suspect(tuple, failed, e.passes(tuple, math.MaxInt))
			// A larger tuple must do clearly better than its part, or chance alone would favour it.
			outdone := func(part Suspect) bool {
				return !slices.ContainsFunc(part.Tuple, func(c model.Choice) bool { return !slices.Contains(s.Tuple, c) }) &&
					score(s) <= float64(part.failures.Count())/float64(part.failures.Count()+part.Passed)
			}
			if score(s) > bar && !slices.ContainsFunc(smaller, outdone) {
				if d.Suspects = append(d.Suspects, s); len(d.Suspects) > 4*kept {
					trim()
				}
			}
		})
		trim()
	}
	return err
}

// wilson is the lower end of Wilson's 99% interval for a failure rate.
func wilson(failed, passed int) float64 {
	const z = 2.576
	k, n := float64(failed), float64(failed+passed)
	return (k + z*z/2 - z*math.Sqrt(k*(n-k)/n+z*z/4)) / (n + z*z)
}
