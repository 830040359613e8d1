package covering_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// Small suites allow trying every subset.
func TestReduceFindsTheCheapestSubset(t *testing.T) {
	eachModel(t, 150, func(t *testing.T, random oracle.Random, om oracle.Model, m *model.Model, generating covering.Options) {
		tests := slices.DeleteFunc(random.Tests(om, 40, 0.5, 0.1), func(test []int) bool { return !om.Earns(test) })
		if tests = tests[:min(len(tests), 9)]; len(tests) == 0 {
			return
		}
		options := covering.ReduceOptions{Strength: min(generating.Strength, 2), Keep: []int{0}[:random.IntN(2)]}
		for range tests {
			options.Costs, options.Weights = append(options.Costs, float64(random.IntN(5))), append(options.Weights, random.Float64())
		}
		// worth is the cost of a subset, or infinite if it loses a tuple or a kept row.
		worth := func(rows []int) (cost float64) {
			var subset [][]int
			for _, row := range rows {
				subset, cost = append(subset, tests[row]), cost+options.Costs[row]
			}
			for strength := 1; strength <= options.Strength; strength++ {
				if len(om.Tuples(subset, strength)) < len(om.Tuples(tests, strength)) || len(options.Keep) > 0 && !slices.Contains(rows, 0) {
					return math.Inf(1)
				}
			}
			return cost
		}
		cheapest := math.Inf(1)
		for mask := range 1 << len(tests) {
			cheapest = min(cheapest, worth(slices.DeleteFunc([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}, func(row int) bool { return mask>>row&1 == 0 })))
		}
		r := must(covering.Reduce(t.Context(), suiteOf(m, om, tests), options))
		if worth(r.Kept) != cheapest || r.Cost != cheapest || r.LowerBound > cheapest+1e-6 || len(r.Kept)+len(r.Dropped) != len(tests) {
			t.Errorf("%+v is worth %v; the cheapest is %v", r, worth(r.Kept), cheapest)
		}
	})
}

func TestReduceBeatsGreedy(t *testing.T) {
	om := oracle.Plain(slices.Repeat([]int{3}, 12)...)
	s := suiteOf(must(model.Parse(om.Text())), om, oracle.NewRandom(1).Tests(om, 300, 1, 0))
	greedy, reduced := must(covering.Reduce(t.Context(), s, covering.ReduceOptions{Strength: 2, Prioritize: true})), must(covering.Reduce(t.Context(), s, covering.ReduceOptions{Strength: 2}))
	if len(greedy.Kept) != 300 || len(reduced.Kept) >= greedy.Enough {
		t.Errorf("%d rows, and greedy needs %d", len(reduced.Kept), greedy.Enough)
	}
}

func TestReduceByClassesAndItems(t *testing.T) {
	m := must(model.Parse("Age: child | {0..<18}, adult | {18..}"))
	var rows [][]string
	for i, row := range [][]string{{"5", "R1"}, {"9", "R1; r2"}, {"30", ""}, {"40", "R2"}, {"old", ""}, {"older", "R3"}} {
		rows = append(rows, append(row, strconv.Itoa(i)))
	}
	s := must(suite.FromRows("s", []string{"Age", "Needs", "Uses"}, rows, suite.Options{Model: m}))
	for want, options := range map[string]covering.ReduceOptions{
		"[0 2 4 5]": {ByClasses: true}, "[1 3 4 5]": {ByClasses: true, Weights: must(s.Source.Numbers(2))},
		"[1 5]": {ByColumns: []int{1}}, "[1 2 5]": {ByColumns: []int{1}, Strength: 1},
	} {
		if r := must(covering.Reduce(t.Context(), s, options)); fmt.Sprint(r.Kept) != want || r.LowerBound != r.Cost {
			t.Errorf("%+v, want %s", r, want)
		}
	}
}

func TestReduceBeatsGreedyAmongManyRows(t *testing.T) {
	om := oracle.Plain(slices.Repeat([]int{4}, 20)...)
	tests := oracle.NewRandom(1).Tests(om, 20_000, 1, 0)
	s := suiteOf(must(model.Parse(om.Text())), om, tests)
	greedy := must(covering.Reduce(t.Context(), s, covering.ReduceOptions{Strength: 2, Prioritize: true})).Enough
	var kept [][]int
	for _, row := range must(covering.Reduce(t.Context(), s, covering.ReduceOptions{Strength: 2})).Kept {
		kept = append(kept, tests[row])
	}
	if pairs := len(om.Tuples(kept, 2)); len(kept) >= greedy || pairs != 190*16 {
		t.Errorf("%d rows cover %d pairs, where greedy selection keeps %d", len(kept), pairs, greedy)
	}
}

func TestReducePrefersEarlierTests(t *testing.T) {
	var rows [][]string
	for _, system := range []string{"linux", "windows", "mac"} {
		for version := range 6 {
			rows = append(rows, []string{system, "v" + strconv.Itoa(version)})
		}
	}
	rows = append(rows, []string{"linux", "old"})
	s := must(suite.FromRows("s", []string{"OS", "Python"}, rows, suite.Options{}))
	kept := must(covering.Reduce(t.Context(), s, covering.ReduceOptions{Strength: 1})).Kept
	others := slices.DeleteFunc(slices.Clone(kept), func(row int) bool { return rows[row][0] == "linux" })
	if len(kept) != 7 || len(others) != 2 {
		t.Errorf("kept %v", kept)
	}
}
