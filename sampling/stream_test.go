package sampling

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
)

func TestStreamsAreValidAndTheSameHoweverAskedFor(t *testing.T) {
	for seed := range 100 {
		om := oracle.NewRandom(seed).Model()
		if len(om.Valid()) == 0 {
			continue
		}
		population := must(NewPopulation(t.Context(), must(model.Parse(om.Text()))))
		inputs := len(population.Model.Inputs())
		valid := map[string]bool{}
		for _, test := range om.Valid() {
			valid[fmt.Sprint(test[:inputs])] = true
		}
		n := int(min(population.Size.Int64(), 20))
		for _, draw := range []Drawing{population.Different(), population.ValueByValue(), must(population.ByUsage(t.Context()))} {
			whole, inParts := must(draw(t.Context(), 7)), must(draw(t.Context(), 7))
			must(inParts.Tests(n / 2))
			tests := must(whole.Tests(n))
			if !slices.EqualFunc(tests, must(inParts.Tests(n)), slices.Equal) || whole.Work() != inParts.Work() || whole.Work() == 0 {
				t.Fatalf("the streams differ:\n%s", om.Text())
			}
			for _, test := range tests {
				if !valid[fmt.Sprint(test[:inputs])] {
					t.Fatalf("%v is not valid:\n%s", test, om.Text())
				}
			}
		}
	}
}

func TestStepwiseDrawsShareOutTheChanceOfRefusedValues(t *testing.T) {
	const draws = 12_000
	population := must(NewPopulation(t.Context(), must(model.Parse("A: 1, 2\nB: 1 (9), 2, 3 (9), 4 (2), 5 (3)\nIF [A] = 1 THEN [B] IN {2, 4, 5} ELSE [B] = 3;"))))
	for weighted, expected := range map[bool]map[string]float64{
		false: {"[0 1]": 2000, "[0 3]": 2000, "[0 4]": 2000, "[1 2]": 6000},
		true:  {"[0 1]": 1000, "[0 3]": 2000, "[0 4]": 3000, "[1 2]": 6000},
	} {
		observed := map[string]float64{}
		for _, test := range must(must(population.stepwise(weighted)(t.Context(), 1)).Tests(draws)) {
			observed[fmt.Sprint(test)]++
		}
		checkChiSquare(t, observed, expected)
	}
}
