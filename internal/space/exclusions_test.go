package space_test

import (
	"slices"
	"testing"

	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

func (f fixture) highestStrength() int { return min(len(f.oracle.Negative), 3) }

func toOracle(tuple model.Tuple) (converted oracle.Tuple) {
	for _, c := range tuple {
		converted = converted.With(c.Parameter, int(c.Value))
	}
	return converted
}

func TestFeasibleTuplesAgreeWithBruteForce(t *testing.T) {
	forRandomModels(t, func(t *testing.T, f fixture) {
		for strength := 1; strength <= f.highestStrength(); strength++ {
			checkFeasible(t, f, strength)
		}
	})
}

func checkFeasible(t *testing.T, f fixture, strength int) {
	layout := f.space.Layout
	want := f.oracle.Tuples(f.valid, strength)
	exclusions := must(f.space.Exclusions(t.Context(), strength))
	counter := exclusions.NewCounter()
	total := 0
	for prefix := range tuples.Prefixes(layout.Order, strength) {
		counts := counter.Count(prefix)
		for i, last := range layout.Lasts(prefix) {
			set := append(slices.Clone(prefix), last)
			ranks := exclusions.Feasible(set)
			if counts[i] != int64(ranks.Count()) {
				t.Fatalf("the set %v counts %d tuples, but lists %d", set, counts[i], ranks.Count())
			}
			for rank := range ranks.All() {
				tuple := layout.Unrank(set, rank, nil)
				if _, feasible := want[toOracle(tuple)]; !feasible {
					t.Fatalf("%v is not feasible", tuple)
				}
				total++
			}
		}
	}
	if total != len(want) {
		t.Fatalf("strength %d: %d feasible tuples, want %d", strength, total, len(want))
	}
}

func TestCoresAreMinimalAndInfeasible(t *testing.T) {
	checked := 0
	forRandomModels(t, func(t *testing.T, f fixture) {
		cores := must(f.space.Cores(t.Context(), f.highestStrength()))
		if slices.ContainsFunc(cores, func(c space.Core) bool { return c.Soft }) {
			return // a negative value may lift a part of a core; the counts check those models
		}
		occurs := func(tuple model.Tuple) bool {
			partial := withTuple(emptyTest(len(f.oracle.Negative)), tuple)
			return slices.ContainsFunc(f.valid, func(test []int) bool { return agrees(test, partial) })
		}
		// Some models have thousands, which brute force would take long over.
		const maxChecked = 50
		stride := 1 + len(cores)/maxChecked
		for i := 0; i < len(cores); i += stride {
			core := cores[i].Tuple
			checked++
			if occurs(core) {
				t.Errorf("the core %v is feasible", core)
			}
			for j := range core {
				if part := slices.Delete(slices.Clone(core), j, j+1); !occurs(part) {
					t.Errorf("the core %v has the infeasible part %v", core, part)
				}
			}
		}
	})
	if checked == 0 {
		t.Error("no model had a core")
	}
}

func TestKindsOfCore(t *testing.T) {
	s := spaceOf(t, `
A: 1, 2
B: 1, 2
C: 1, 2
D: 1, 2
E: 1, ~0
IF [A] = 1 THEN [B] = 1;
IF [B] = 1 THEN [C] = 1;
IF [D] = 2 THEN [E] = 0;
`)
	type kind struct{ soft, implied bool }
	want := map[string]kind{
		"A = 1, B = 2": {},
		"B = 1, C = 2": {},
		"A = 1, C = 2": {implied: true},
		"D = 2":        {soft: true},
	}
	cores := must(s.Cores(t.Context(), 3))
	implied := must(s.ImpliedCores(t.Context(), 3))
	for _, core := range cores {
		name := s.Model.Describe(core.Tuple)
		isImplied := slices.ContainsFunc(implied, func(tuple model.Tuple) bool { return slices.Equal(tuple, core.Tuple) })
		if k, wanted := want[name]; !wanted || k != (kind{soft: core.Soft, implied: isImplied}) {
			t.Errorf("unexpected core %s: %+v", name, core)
		}
	}
	if len(cores) != len(want) {
		t.Errorf("%d cores, want %d", len(cores), len(want))
	}
}
