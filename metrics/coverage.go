package metrics

import (
	"cmp"
	"context"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
)

// Coverage is what a suite covers at one strength.
type Coverage struct {
	Strength int `json:"t"`
	Count
	// Infeasible counts the tuples that no valid test can hold.
	Infeasible int64 `json:"infeasible"`
	// Sets counts the ways to choose Strength parameters, and CompleteSets
	// those with no gap. Their ratio is NIST's "simple coverage".
	Sets         int64 `json:"sets"`
	CompleteSets int64 `json:"complete_sets"`
	// Waived counts the feasible tuples that no test covers and a waiver accepts.
	Waived int64 `json:"waived"`
	// Weakest holds up to ten sets with gaps that are not waived, lowest Owed coverage first.
	Weakest []SetCoverage `json:"-"`
	// ByParameter counts, for each parameter, the tuples that involve it.
	ByParameter []Count `json:"-"`
	// WaivedByParameter counts the waived ones among them, and ByWaiver those that each waiver accepts.
	// Both are nil if no waiver is in force.
	WaivedByParameter, ByWaiver []int64 `json:"-"`
}

const maxWeakest = 10

// SetCoverage is the coverage of one set of parameters.
type SetCoverage struct {
	Parameters []int // ascending indexes into the model's parameters
	Count
	// Waived counts the gaps that waivers accept.
	Waived int64
}

// Owed is the coverage of the feasible tuples that are not waived, which is what a gate tests.
func (c Coverage) Owed() Count { return c.without(c.Waived) }

// Owed is the coverage of the set's feasible tuples that are not waived.
func (s SetCoverage) Owed() Count { return s.without(s.Waived) }

// Measure returns the coverage of a suite's executed tests at strength t.
func Measure(ctx context.Context, s *coded.Suite, t int) (Coverage, error) {
	a, err := NewAudit(ctx, s, Options{})
	if err != nil {
		return Coverage{}, err
	}
	return a.Coverage(ctx, t)
}

// Coverage measures strength t. With parameters, it looks only at the sets that
// hold them all or, if they are more than t, nothing else.
func (a *Audit) Coverage(ctx context.Context, t int, parameters ...int) (Coverage, error) {
	sc, err := a.scope(t, parameters)
	if err != nil {
		return Coverage{}, err
	}
	return a.measure(ctx, sc)
}

// ByBasis returns the coverage on each of coded.Bases, given that on the audit's own.
func (a *Audit) ByBasis(ctx context.Context, own Coverage) ([]Count, error) {
	counts := make([]Count, len(coded.Bases))
	var previous *Audit
	for i, basis := range coded.Bases {
		other := a.On(basis)
		other.waived = nil // since only the plain counts are wanted
		switch {
		case slices.Equal(other.counted, a.counted):
			counts[i] = own.Count
		case other.counted.IsEmpty():
			counts[i] = Count{Feasible: own.Feasible}
		case previous != nil && slices.Equal(other.counted, previous.counted):
			counts[i] = counts[i-1]
		default:
			coverage, err := other.Coverage(ctx, own.Strength)
			if err != nil {
				return nil, err
			}
			counts[i] = coverage.Count
		}
		previous = other
	}
	return counts, nil
}

// Required measures the tuples that the model asks of a suite generated at
// strength t, by its sub-models and per-parameter strengths. It is false if
// those are simply all t-tuples.
func (a *Audit) Required(ctx context.Context, t int) (required Count, special bool, err error) {
	demand := a.model.Demand(t)
	if demand.Plain() {
		return Count{}, false, nil
	}
	for _, layer := range demand.Layers() {
		sc := scope{strength: layer.Strength, pool: a.space.Layout.InOrder(layer.Parameters), keeps: layer.Owns}
		coverage, err := a.measure(ctx, sc)
		if err != nil {
			return Count{}, false, err
		}
		required.add(coverage.Count)
	}
	return required, true, nil
}

func (a *Audit) measure(ctx context.Context, sc scope) (Coverage, error) {
	layout := a.space.Layout
	newPart := func(*space.SetCounter) *Coverage { return new(a.emptyCoverage(sc.strength)) }
	gather := func(part *Coverage, counter *space.SetCounter) { part.gather(&sc, counter) }
	parts, err := sweep(ctx, a, sc, a.countMode(), newPart, gather)
	if err != nil {
		return Coverage{}, err
	}
	total := a.emptyCoverage(sc.strength)
	for _, part := range parts {
		total.merge(part)
	}
	total.Weakest = weakestOf(total.Weakest, layout)
	return total, nil
}

func (a *Audit) emptyCoverage(t int) Coverage {
	inputs := len(a.space.Layout.Sizes)
	c := Coverage{Strength: t, ByParameter: make([]Count, inputs)}
	if a.waived != nil {
		c.WaivedByParameter = make([]int64, inputs)
		c.ByWaiver = make([]int64, len(a.waivers))
	}
	return c
}

// merge adds the coverage of other sets. It leaves Weakest unsorted.
func (c *Coverage) merge(other *Coverage) {
	c.add(other.Count)
	c.Infeasible += other.Infeasible
	c.Sets += other.Sets
	c.CompleteSets += other.CompleteSets
	c.Weakest = append(c.Weakest, other.Weakest...)
	for p, count := range other.ByParameter {
		c.ByParameter[p].add(count)
	}
	c.Waived += other.Waived
	addEach(c.WaivedByParameter, other.WaivedByParameter)
	addEach(c.ByWaiver, other.ByWaiver)
}

func addEach(sums, terms []int64) {
	for i, term := range terms {
		sums[i] += term
	}
}

// weakestOf picks the weakest of sets whose parameters are in scan order, and makes those ascend.
func weakestOf(sets []SetCoverage, layout *tuples.Layout) []SetCoverage {
	// Ties go by scan order, as they do for each worker, so the number of workers does not matter.
	byPosition := func(p, q int) int { return layout.Position(p) - layout.Position(q) }
	slices.SortFunc(sets, func(x, y SetCoverage) int {
		return cmp.Or(compareWeakness(x.Owed(), y.Owed()), slices.CompareFunc(x.Parameters, y.Parameters, byPosition))
	})
	sets = sets[:min(len(sets), maxWeakest)]
	for _, set := range sets {
		slices.Sort(set.Parameters)
	}
	return sets
}

// gather adds the sets of one prefix that are in the scope.
func (c *Coverage) gather(sc *scope, counter *space.SetCounter) {
	c.gatherWaived(sc, counter)
	if sc.keeps == nil {
		c.gatherRange(counter, 0, len(counter.Lasts))
		return
	}
	for i := range counter.Lasts {
		if sc.holds(counter, i) {
			c.gatherRange(counter, i, i+1)
		}
	}
}

// gatherRange adds the counter's sets from one index up to another. There may be
// billions of sets, so the loops over them call nothing in the usual case.
func (c *Coverage) gatherRange(counter *space.SetCounter, from, to int) {
	lasts := counter.Lasts[from:to]
	covered, feasible := counter.Covered[from:to], counter.Feasible[from:to]
	sum, incomplete, lastValues := sumSets(c.ByParameter, counter.Scanner.Sizes, lasts, covered, feasible)
	for _, p := range counter.Prefix() {
		c.ByParameter[p].add(sum)
	}
	c.add(sum)
	c.Sets += int64(len(lasts))
	c.CompleteSets += int64(len(lasts)) - incomplete
	allTuples := int64(counter.Scanner.Span(counter.Prefix()) * lastValues)
	c.Infeasible += allTuples - sum.Feasible
	if incomplete == 0 {
		return
	}
	for i := 0; i < len(lasts); i++ {
		i += firstAtOrBelow(c.weakThreshold(), covered[i:], feasible[i:])
		if i < len(lasts) {
			c.considerWeak(counter, from+i)
		}
	}
}

// sumSets adds each set's count to that of its last parameter. It returns their sum,
// how many have a gap, and how many values the last parameters have in all.
func sumSets(byParameter []Count, sizes, lasts []int, covered, feasible []int64) (sum Count, incomplete int64, lastValues int) {
	// Cutting the slices to one length spares bounds checks below.
	covered, feasible = covered[:len(lasts)], feasible[:len(lasts)]
	sizes = sizes[:len(byParameter)]
	for i, last := range lasts {
		count := Count{Covered: covered[i], Feasible: feasible[i]}
		byParameter[last].add(count)
		sum.Covered += count.Covered
		sum.Feasible += count.Feasible
		incomplete += int64(uint64(count.Covered-count.Feasible) >> 63) // the sign bit, without a branch
		lastValues += sizes[last]
	}
	return sum, incomplete, lastValues
}

// firstAtOrBelow returns the index of the first set whose coverage is at most the threshold, or the number of sets.
func firstAtOrBelow(threshold float64, covered, feasible []int64) int {
	for i, n := range covered {
		if float64(n) <= threshold*float64(feasible[i]) {
			return i
		}
	}
	return len(covered)
}

// weakThreshold is a coverage above which a set is surely not among the weakest, since waivers only raise it.
func (c *Coverage) weakThreshold() float64 {
	if len(c.Weakest) < maxWeakest {
		return 1
	}
	const roundingError = 1e-12
	return c.Weakest[maxWeakest-1].Owed().Ratio() * (1 + roundingError)
}

// considerWeak inserts the counter's i-th set among the weakest, if it belongs there.
func (c *Coverage) considerWeak(counter *space.SetCounter, i int) {
	set := setCoverageOf(counter, i)
	if set.Owed().Missing() == 0 {
		return
	}
	at := len(c.Weakest)
	for at > 0 && compareWeakness(set.Owed(), c.Weakest[at-1].Owed()) < 0 {
		at--
	}
	if at < maxWeakest {
		set.Parameters = slices.Clone(set.Parameters)
		c.Weakest = slices.Insert(c.Weakest, at, set)
		c.Weakest = c.Weakest[:min(len(c.Weakest), maxWeakest)]
	}
}
