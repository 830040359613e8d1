package sampling

import (
	"maps"
	"math"
	"slices"

	"github.com/tway/tway/internal/confidence"
	"github.com/tway/tway/model"
)

// ExpectedCoverage is the mean coverage at strength t of n tests drawn uniformly
// without replacement. It is false for a model with rules or negative values, which has no such closed form.
func ExpectedCoverage(m *model.Model, t, n int) (float64, bool) {
	if len(m.Rules) > 0 || slices.ContainsFunc(m.Inputs(), hasNegativeValue) {
		return 0, false
	}
	population := min(populationSize(m.Combinations()), confidence.VastPopulation)
	sets := setsByTuples(m.Sizes(), t)
	var covered, all float64
	// The order is fixed, since it affects the rounding of the sums.
	for _, tuplesPerSet := range slices.Sorted(maps.Keys(sets)) {
		// A tuple is missed if no draw is among the tests that hold it.
		holders := math.Round(population / tuplesPerSet)
		missed := confidence.Hypergeometric{Population: population, Failing: holders, Draws: float64(n)}.AtMost(0)
		tuples := sets[tuplesPerSet] * tuplesPerSet
		covered += tuples * (1 - missed)
		all += tuples
	}
	return covered / all, true
}

func hasNegativeValue(p model.Parameter) bool {
	return slices.ContainsFunc(p.Values, func(v model.Value) bool { return v.Negative })
}

// setsByTuples counts the sets of t parameters by the number of tuples that each has.
func setsByTuples(sizes []int, t int) map[float64]float64 {
	// sets[k] is that count for the sets of k among the parameters so far.
	sets := make([]map[float64]float64, t+1)
	for k := range sets {
		sets[k] = map[float64]float64{}
	}
	sets[0][1] = 1
	for _, size := range sizes {
		for k := t; k > 0; k-- {
			for tuples, count := range sets[k-1] {
				sets[k][tuples*float64(size)] += count
			}
		}
	}
	return sets[t]
}
