package metrics

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/bitset"
)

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
	d.setRedundantApart()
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

// setRedundantApart marks the indispensable suspects, and makes lesser those that add nothing to them.
func (d *Diagnosis) setRedundantApart() {
	holders, settled := make([][maxSuspectStrength + 1]int, d.Failed), bitset.New(d.Failed) // by failure, then greatest size
	for _, s := range d.Suspects {
		for failure := range s.failures.All() {
			for size := len(s.Tuple); size <= maxSuspectStrength; size++ {
				holders[failure][size]++
			}
		}
	}
	for i := range d.Suspects {
		// Larger suspects crowd every failure, so a small one must stand out among its own size more than once.
		const convincing = 3
		s, alone, aloneOfItsSize := &d.Suspects[i], 0, 0
		for failure := range s.failures.All() {
			if holders[failure][maxSuspectStrength] == 1 {
				alone++
			} else if holders[failure][len(s.Tuple)] == 1 {
				aloneOfItsSize++
			}
		}
		if s.indispensable = alone > 0 || aloneOfItsSize >= convincing; s.indispensable {
			settled.Unite(s.failures)
		}
	}
	var needed, redundant []Suspect
	for _, s := range d.Suspects {
		if s.indispensable || !settled.Contains(s.failures) {
			needed = append(needed, s)
		} else {
			redundant = append(redundant, s)
		}
	}
	d.Suspects, d.Lesser = needed, append(redundant, d.Lesser...)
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
