package space_test

import (
	"slices"
	"testing"

	"github.com/tway/tway/model"
)

func TestBuilderAllowsJustTheValuesOfValidTests(t *testing.T) {
	forRandomModels(t, func(t *testing.T, f fixture) {
		builder := f.space.NewTestBuilder()
		for range 3 {
			builder.Reset()
			left := slices.Clone(f.valid)
			for p, values := range f.oracle.Negative {
				for v := range values {
					want := slices.ContainsFunc(left, func(test []int) bool { return test[p] == v })
					if must(builder.Possible(t.Context(), p, model.Code(v))) != want {
						t.Fatalf("p%d = %d: want %t", p, v, want)
					}
				}
				chosen := left[f.random.IntN(len(left))][p]
				if !must(builder.Add(t.Context(), p, model.Code(chosen))) {
					t.Fatalf("p%d = %d was refused", p, chosen)
				}
				left = slices.DeleteFunc(left, func(test []int) bool { return test[p] != chosen })
			}
		}
	})
}

func TestProberAgreesWithBruteForce(t *testing.T) {
	forRandomModels(t, func(t *testing.T, f fixture) {
		prober := f.space.NewTupleProber()
		for _, partial := range f.partialTests() {
			var tuple model.Tuple
			for p, value := range toCodes(partial) {
				if value != model.Empty {
					tuple = append(tuple, model.Choice{Parameter: p, Value: value})
				}
			}
			if got := must(prober.Feasible(t.Context(), tuple)); got != f.oracle.Earns(partial) {
				t.Errorf("%v: feasible is %t", tuple, got)
			}
		}
	})
}
