package covering_test

import (
	"errors"
	"maps"
	"math/big"
	"slices"
	"testing"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/internal/shared"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
)

// fewestTests is the size of a smallest suite, by trying every way to cover the first tuple that is left.
func fewestTests(om oracle.Model, strength int) int {
	valid := om.Valid()
	all := slices.Collect(maps.Keys(om.Tuples(valid, strength)))
	held := make([]*big.Int, len(valid))
	holders := make([][]int, len(all))
	for r := range valid {
		held[r] = new(big.Int)
		own := om.Tuples(valid[r:r+1], strength)
		for i, tuple := range all {
			if _, has := own[tuple]; has {
				held[r].SetBit(held[r], i, 1)
				holders[i] = append(holders[i], r)
			}
		}
	}
	var suffice func(covered *big.Int, tests int) bool
	suffice = func(covered *big.Int, tests int) bool {
		rarest := -1
		for i := range all {
			if covered.Bit(i) == 0 && (rarest < 0 || len(holders[i]) < len(holders[rarest])) {
				rarest = i
			}
		}
		if rarest < 0 || tests == 0 {
			return rarest < 0
		}
		return slices.ContainsFunc(holders[rarest], func(r int) bool { return suffice(new(big.Int).Or(covered, held[r]), tests-1) })
	}
	tests := 0
	for !suffice(new(big.Int), tests) {
		tests++
	}
	return tests
}

func TestLowerBoundIsAtMostTheOptimum(t *testing.T) {
	raised := 0
	for seed := range 60 {
		om := oracle.NewRandom(seed).ForbiddenTuples([]int{3, 2, 2, 2, 2, 2}, 7)
		if valid := len(om.Valid()); valid == 0 || valid > 24 {
			continue
		}
		m := must(model.Parse(om.Text()))
		options := covering.Options{Strength: 1 + seed%3, Effort: covering.Fast}
		plain := must(covering.Generate(t.Context(), m, options)).LowerBound
		searched := must(covering.Generate(t.Context(), m, covering.WithSteps(options, 20_000_000))).LowerBound
		if optimum := fewestTests(om, options.Strength); searched > optimum {
			t.Errorf("strength %d: the bound is %d, but %d tests suffice for\n%s", options.Strength, searched, optimum, om.Text())
		}
		if searched > plain {
			raised++
		}
	}
	if raised == 0 {
		t.Error("the search raised no bound")
	}
}

func TestBoundsOfConstrainedModels(t *testing.T) {
	for name, want := range map[string]int{"spins": 19, "spinv": 31, "Storage5": 215} {
		m := must(model.ReadFile(shared.Path(t, "models/"+name+".pict")))
		if got := must(covering.Generate(t.Context(), m, covering.Options{})).LowerBound; got != want {
			t.Errorf("%s: the bound is %d, want %d", name, got, want)
		}
	}
}

// The first rows do not allow the late parameters' second values, since those force many others.
func TestTriplesOfAFeatureModel(t *testing.T) {
	m := must(model.ReadFile(shared.Path(t, "features/soletta2015.cnf")))
	pairs := must(covering.Generate(t.Context(), m, covering.Options{Effort: covering.Fast}))
	triples := must(covering.Generate(t.Context(), m, covering.Options{Strength: 3, Effort: covering.Fast}))
	if triples.LowerBound < pairs.LowerBound || len(triples.Tests) > 200 {
		t.Errorf("%d tests and a bound of %d, where that of pairs is %d", len(triples.Tests), triples.LowerBound, pairs.LowerBound)
	}
}

func TestRulesThatCallForTooManyTestsAreRefused(t *testing.T) {
	m := must(model.ReadFile(shared.Path(t, "features/financial.cnf")))
	_, err := covering.Generate(t.Context(), m, covering.Options{Strength: 3})
	if !errors.Is(err, covering.ErrTooBig) || !remedy.Of(err).Offers(remedy.NoLimit) {
		t.Errorf("got %v, want a refusal that NoLimit lifts", err)
	}
}
