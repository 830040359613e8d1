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
				must(0, builder.Set(t.Context(), p, model.Code(chosen)))
				left = slices.DeleteFunc(left, func(test []int) bool { return test[p] != chosen })
			}
		}
	})
}
