package space_test

import (
	"slices"
	"testing"

	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// positiveTests are the valid tests with no negative value.
func (f fixture) positiveTests() [][]int {
	return slices.DeleteFunc(slices.Clone(f.valid), func(test []int) bool { return f.oracle.Negatives(test) > 0 })
}

// positiveTuple is a random tuple, perhaps infeasible or empty, with no negative value.
func (f fixture) positiveTuple() (tuple model.Tuple) {
	for p, value := range f.random.Tests(f.oracle, 1, 1, 0.6)[0] {
		if value != oracle.Empty && !f.oracle.Negative[p][value] {
			tuple = append(tuple, model.Choice{Parameter: p, Value: model.Code(value)})
		}
	}
	return tuple
}

func TestImposeAgreesWithBruteForce(t *testing.T) {
	answers := map[space.Answer]int{}
	forRandomModels(t, func(t *testing.T, f fixture) {
		repairer, positive := f.space.NewRepairer(), f.positiveTests()
		for range min(len(positive), 20) {
			before := positive[f.random.IntN(len(positive))]
			fixed := emptyTest(len(before))
			for p, value := range before {
				if f.random.IntN(4) == 0 {
					fixed[p] = value
				}
			}
			answers[checkImpose(t, f, repairer, before, fixed, f.positiveTuple())]++
		}
	})
	if answers[space.Found] == 0 || answers[space.Impossible] == 0 || answers[space.GaveUp] > answers[space.Found]/20 {
		t.Errorf("the answers, by kind, are %v", answers)
	}
}

func checkImpose(t *testing.T, f fixture, repairer *space.Repairer, before, fixed []int, tuple model.Tuple) space.Answer {
	t.Helper()
	test, fixedCodes := toCodes(before), toCodes(fixed)
	answer := repairer.Impose(test, fixedCodes, tuple)
	after := fromCodes(test)
	if !slices.Equal(fromCodes(fixedCodes), fixed) {
		t.Fatalf("the fixed cells %v became %v", fixed, fixedCodes)
	}
	wanted := withTuple(emptyTest(len(before)), tuple)
	solves := func(test []int) bool {
		return agrees(test, fixed) && agrees(test, wanted) && f.oracle.Negatives(test) == 0 && f.oracle.Obeys(test)
	}
	if answer != space.Found {
		if !slices.Equal(after, before) {
			t.Fatalf("a failed repair changed %v to %v", before, after)
		}
		if answer == space.Impossible && slices.ContainsFunc(f.valid, solves) {
			t.Fatalf("%v can be put into %v with %v fixed", tuple, before, fixed)
		}
		return answer
	}
	if !solves(after) {
		t.Fatalf("putting %v into %v with %v fixed gave %v", tuple, before, fixed, after)
	}
	for _, change := range repairer.Changes() {
		test[change.Parameter] = change.Old
	}
	if !slices.Equal(fromCodes(test), before) {
		t.Fatalf("the changes %v do not lead back from %v to %v", repairer.Changes(), after, before)
	}
	return answer
}

func TestAllowsAgreesWithBruteForce(t *testing.T) {
	forRandomModels(t, func(t *testing.T, f fixture) {
		repairer, positive := f.space.NewRepairer(), f.positiveTests()
		for _, test := range positive[:min(len(positive), 10)] {
			for _, c := range f.positiveTuple() {
				want := f.oracle.Obeys(withTuple(test, model.Tuple{c}))
				if got := repairer.Allows(toCodes(test), c.Parameter, c.Value); got != want {
					t.Fatalf("changing %v by %v is allowed: %t, want %t", test, c, got, want)
				}
			}
		}
	})
}

func TestCompletionAgreesWithBruteForce(t *testing.T) {
	forRandomModels(t, func(t *testing.T, f fixture) {
		repairer := f.space.NewRepairer()
		for _, partial := range f.partialTests() {
			standing := f.standing(partial)
			codes := must(repairer.Complete(t.Context(), toCodes(partial)))
			if (codes != nil) != (standing == space.Valid) {
				t.Fatalf("%v is completed to %v, but its standing is %d", partial, codes, standing)
			}
			if codes == nil {
				continue
			}
			test := fromCodes(codes)
			addsNegative := f.oracle.Negatives(test) > f.oracle.Negatives(partial)
			if !f.oracle.Obeys(test) || !agrees(test, partial) || addsNegative {
				t.Fatalf("%v is completed to %v", partial, test)
			}
		}
	})
}

func TestSettleOutputs(t *testing.T) {
	repairer := spaceOf(t, "A: 1, 2\n$R: 1, 2, 3\nIF [A] = 1 THEN [$R] = 3 ELSE [$R] <> 3;").NewRepairer()
	for input, want := range []model.Code{2, model.Empty} {
		test := []model.Code{model.Code(input), 0}
		if err := repairer.SettleOutputs(t.Context(), test); err != nil || test[1] != want {
			t.Errorf("input %d: the output is %d, %v; want %d", input, test[1], err, want)
		}
	}
}
