package sampling

import (
	"maps"
	"math"
	"slices"

	"github.com/tway/tway/model"
)

// ExpectedCoverage is the mean coverage at strength t of n tests drawn uniformly
// without replacement. It is false for a model with rules or negative values, which has no such closed form.
func ExpectedCoverage(m *model.Model, t, n int) (float64, bool) {
	hasNegative := func(p model.Parameter) bool {
		return slices.ContainsFunc(p.Values, func(v model.Value) bool { return v.Negative })
	}
	if len(m.Rules) > 0 || slices.ContainsFunc(m.Inputs(), hasNegative) {
		return 0, false
	}
	// sets[k] counts the sets of k parameters by their number of tuples.
	sets := make([]map[float64]float64, t+1)
	for k := range sets {
		sets[k] = map[float64]float64{}
	}
	sets[0][1] = 1
	for _, size := range m.Sizes() {
		for k := t; k > 0; k-- {
			for span, count := range sets[k-1] {
				sets[k][span*float64(size)] += count
			}
		}
	}
	population, covered, all := math.Min(toFloat(m.Combinations()), vast), 0.0, 0.0
	for _, span := range slices.Sorted(maps.Keys(sets[t])) {
		missed := hypergeometric{population, math.Round(population / span), float64(n)}.atMost(0)
		covered, all = covered+sets[t][span]*span*(1-missed), all+sets[t][span]*span
	}
	return covered / all, true
}
