package covering_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// weighedCase is a random model with a weighing, both for the engine and for brute force.
type weighedCase struct {
	om       oracle.Model
	model    *model.Model
	valid    [][]int
	strength int
	weighing *coded.Weighing
	shares   oracle.Shares
}

func newWeighedCase(seed int, random oracle.Random) (c weighedCase, usable bool) {
	c.om = random.Model()
	c.valid = c.om.Valid()
	c.strength = min(1+seed%3, len(c.om.Negative))
	if len(c.valid) == 0 || slices.ContainsFunc(c.om.Negative, func(values []bool) bool { return len(values) > 20 }) {
		return c, false
	}
	c.model = must(model.Parse(c.om.Text()))
	if seed%2 == 0 {
		rows := random.Tests(c.om, 50, 0.4, 0.05)
		c.weighing = &coded.Weighing{Log: &coded.Log{Suite: c.suiteOf(rows)}}
		c.shares = c.om.UsageShares(rows, slices.Repeat([]float64{1}, len(rows)), c.strength)
		return c, true
	}
	weights := make([][]int, len(c.om.Negative))
	for p := range weights {
		for v := range c.om.Negative[p] {
			weights[p] = append(weights[p], 1+random.IntN(30))
			c.model.Parameters[p].Values[v].Weight = weights[p][v]
		}
	}
	c.weighing = &coded.Weighing{}
	c.shares = oracle.ProductShares(c.om.Tuples(c.valid, c.strength), weights)
	return c, true
}

func (c weighedCase) suiteOf(tests [][]int) *suite.Suite {
	header, rows := c.om.Table(tests)
	return must(suite.FromRows("suite", header, rows, suite.Options{Model: c.model}))
}

func (c weighedCase) draw(random oracle.Random, n int) (tests [][]int) {
	for range n {
		tests = append(tests, c.valid[random.IntN(len(c.valid))])
	}
	return tests
}

func (c weighedCase) weigh(tests ...[][]int) float64 {
	return c.shares.Mean(c.om.Tuples(slices.Concat(tests...), c.strength))
}

// checkHeaviestFirst checks, among the first few places, that no later test would add more weight.
func (c weighedCase) checkHeaviestFirst(t *testing.T, before, tests [][]int) {
	for i := range min(len(tests), 4) {
		own := c.weigh(before, tests[:i+1])
		for j := i + 1; j < len(tests); j++ {
			if other := c.weigh(before, tests[:i], tests[j:j+1]); other > own+1e-9 {
				t.Fatalf("test %d reaches %v, but test %d would reach %v", i, own, j, other)
			}
		}
	}
}

func plainTests(tests [][]model.Code) [][]int {
	plain := make([][]int, len(tests))
	for i, test := range tests {
		for _, code := range test {
			plain[i] = append(plain[i], int(code))
		}
	}
	return plain
}

func TestWeighedSuitesAgreeWithBruteForce(t *testing.T) {
	for seed := range 90 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := oracle.NewRandom(seed)
			c, usable := newWeighedCase(seed, random)
			if !usable {
				return
			}
			options := covering.Options{Strength: c.strength, Weighing: c.weighing, Effort: covering.Fast}
			var old [][]int
			if seed%5 < 2 {
				old = c.draw(random, 2)
				options.Extend = c.suiteOf(old)
			}
			complete := plainTests(must(covering.Generate(t.Context(), c.model, options)).Tests)
			if got, want := c.om.Tuples(slices.Concat(old, complete), c.strength), c.om.Tuples(c.valid, c.strength); len(got) != len(want) {
				t.Fatalf("%d of %d tuples are covered", len(got), len(want))
			}
			c.checkHeaviestFirst(t, old, complete)

			options.Budget = 3
			options.Effort = covering.Normal
			few := plainTests(must(covering.Generate(t.Context(), c.model, options)).Tests)
			if len(few) > 3 || slices.ContainsFunc(few, func(test []int) bool { return !c.om.Obeys(test) }) {
				t.Fatalf("the tests are too many, or invalid: %v", few)
			}
			c.checkHeaviestFirst(t, old, few)
			for range 20 {
				if drawn := c.draw(random, 3); c.weigh(old, drawn) > c.weigh(old, few)+1e-9 {
					t.Fatalf("%v cover %v, but random tests %v", few, c.weigh(old, few), c.weigh(old, drawn))
				}
			}

			tests := c.draw(random, 15)
			reduction := must(covering.Reduce(t.Context(), c.suiteOf(tests), covering.ReduceOptions{Strength: c.strength, Prioritize: true, Weighing: c.weighing}))
			var ordered [][]int
			for _, row := range reduction.Kept {
				ordered = append(ordered, tests[row])
			}
			if len(ordered) != len(tests) || math.Abs(c.weigh(ordered[:reduction.Enough])-c.weigh(tests)) > 1e-9 {
				t.Fatalf("prioritizing gives %+v", reduction)
			}
			c.checkHeaviestFirst(t, nil, ordered)
		})
	}
}

func TestWeighedBudgetKeepsWhatIsAskedFor(t *testing.T) {
	m := must(model.Parse("a: x (9), y, ~bad (5)\nb: x (9), y, z\nc: x (9), y, z\n$out: p, q\nIF [b] = \"x\" THEN [$out] = \"p\" ELSE [$out] = \"q\";"))
	include := must(suite.FromRows("include", []string{"a", "b"}, [][]string{{"~bad", "z"}, {"y", "z"}}, suite.Options{Model: m, Partial: true}))
	options := covering.Options{Weighing: &coded.Weighing{}, Budget: 3, Include: include}
	if got := plainTests(must(covering.Generate(t.Context(), m, options)).Tests); fmt.Sprint(got) != "[[2 2 0 1] [1 2 0 1] [0 0 0 0]]" {
		t.Errorf("with tests to include: %v", got)
	}
	options = covering.Options{Weighing: &coded.Weighing{}, Budget: 1, Only: covering.Negative}
	if got := plainTests(must(covering.Generate(t.Context(), m, options)).Tests); fmt.Sprint(got) != "[[2 0 0 0]]" {
		t.Errorf("with only negative tests: %v", got)
	}
}
