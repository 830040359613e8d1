package space_test

import (
	"slices"
	"testing"

	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/internal/shared"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Strength 4 takes over the cores of three values.
func TestTuplesOfTightRulesAgreeWithBruteForce(t *testing.T) {
	for seed := range 60 {
		om := oracle.NewRandom(seed).ForbiddenTuples([]int{2, 3, 2, 2, 6, 2, 2, 3, 2}, 3+seed/2)
		if valid := om.Valid(); len(valid) > 0 {
			checkFeasible(t, fixture{oracle: om, valid: valid, space: spaceOf(t, om.Text())}, 3+seed%2)
		}
	}
}

// The counts are those that coreSearch gives. These models are large enough for several workers.
func TestTriplesOfFeatureModels(t *testing.T) {
	for name, want := range map[string]int64{"uclibc2020": 22_441_027, "fiasco2020": 12_961_436} {
		s := must(space.New(t.Context(), must(model.ReadFile(shared.Path(t, "features/"+name+".cnf")))))
		counter := must(s.Exclusions(t.Context(), 3)).NewCounter()
		var got int64
		for prefix := range tuples.Prefixes(s.Layout.Order, 3) {
			for _, count := range counter.Count(prefix) {
				got += count
			}
		}
		if got != want {
			t.Errorf("%s has %d feasible triples, want %d", name, got, want)
		}
	}
}

func TestImpliedValuesAreInEveryCompletion(t *testing.T) {
	s := must(space.New(t.Context(), must(model.ReadFile(shared.Path(t, "features/axtls.cnf")))))
	repairer, prober := s.NewRepairer(), s.NewTupleProber()
	random := oracle.NewRandom(1)
	for range 200 {
		var tuple model.Tuple
		for _, p := range random.Perm(len(s.Layout.Sizes))[:3] {
			tuple = append(tuple, model.Choice{Parameter: p, Value: model.Code(random.IntN(2))})
		}
		implied, possible := repairer.Implied(s.EmptyTest(), tuple)
		if !possible {
			if must(prober.Feasible(t.Context(), tuple)) {
				t.Fatalf("%v is refuted, but feasible", tuple)
			}
			continue
		}
		for _, forced := range implied[len(tuple):] {
			other := model.Choice{Parameter: forced.Parameter, Value: 1 - forced.Value}
			isInput := forced.Parameter < len(s.Layout.Sizes)
			if isInput && must(prober.Feasible(t.Context(), append(slices.Clone(tuple), other))) {
				t.Fatalf("%v does not force %v", tuple, forced)
			}
		}
	}
}
