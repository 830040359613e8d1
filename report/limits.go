package report

import (
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

// A study does several jobs that nobody asked for one by one, so it leaves out
// any that would take more than a second or two. Higher limits give larger
// models more figures, and a longer wait.
const (
	maxMeasuredSets    = 5_000_000
	maxGeneratedTuples = 15_000_000
	maxGeneratedTests  = 200_000
)

// A report does several such jobs, so it has lower limits. They are counts, and not
// times, so that the same input gives the same report on any machine.
const (
	maxOfferedPairs   = 3_000_000
	maxOfferedTriples = 500_000
	maxOfferedTests   = 20_000
	// These are in steps of about a nanosecond.
	maxReduceWork = 2e9
	maxRulesWork  = 1e9
)

// measurableStrengths returns the strengths up to highest that are quick to measure, and always pairs.
func measurableStrengths(m *model.Model, highest int) (strengths []int) {
	inputs := len(m.Inputs())
	for t := 1; t <= min(highest, inputs); t++ {
		if t > 2 && tuples.Choose(inputs, t) > maxMeasuredSets {
			break
		}
		strengths = append(strengths, t)
	}
	return strengths
}

// quickToGenerate reports whether a suite of strength t is within the limits.
func quickToGenerate(m *model.Model, t int) bool {
	return isWithin(m, t, maxGeneratedTuples, maxGeneratedTests)
}

// hasHardRules reports whether it takes long to find the feasible tuples, which each option and the comparison do anew.
func hasHardRules(a *metrics.Audit, t int) bool { return a.PrepareWork(t) > maxRulesWork }

// quickToOffer is quickToGenerate for the options of a report, which are of pairs or triples.
func quickToOffer(m *model.Model, t int) bool {
	if t == 2 {
		return isWithin(m, t, maxOfferedPairs, maxOfferedTests)
	}
	return isWithin(m, t, maxOfferedTriples, maxOfferedTests)
}

// quickToReduce goes by the pairs that the tests hold. Each is counted, and for those of a test
// that is kept, a set of all the tests is searched. The steps are rounded from suites of 200,000
// tests of 8 × 400 values, and of a million tests of 20 × 4.
func quickToReduce(a *metrics.Audit) bool {
	const stepsPerPair = 45
	m := a.Suite.Model
	p, q := twoLargest(m)
	kept := min(a.Rows.Used, m.Sizes()[p]*m.Sizes()[q])
	steps := stepsPerPair*float64(a.Rows.Used) + float64(kept)*float64(bitset.Words(a.Rows.Used))
	return steps*tuples.Choose(len(m.Inputs()), 2) <= maxReduceWork
}

// isWithin reports whether, rules aside, a suite of strength t has up to so many tuples and may have up to so many tests.
func isWithin(m *model.Model, t int, mostTuples, mostTests float64) bool {
	sizes := slices.Sorted(slices.Values(m.Sizes()))
	if t > len(sizes) {
		return false
	}
	// Each tuple of the t largest parameters needs a test of its own.
	leastTests := tuples.Total[float64](sizes[len(sizes)-t:], t)
	return tuples.Total[float64](sizes, t) <= mostTuples && leastTests <= mostTests
}
