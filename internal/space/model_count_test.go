package space_test

import (
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/internal/shared"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// numbered returns how many numbers each test has, under its inputs.
func numbered(s *space.Space, count *space.ModelCount) map[string]int {
	numbers := map[string]int{}
	test := s.EmptyTest()
	for number := range count.Count().Uint64() {
		count.Test(number, test)
		numbers[fmt.Sprint(test[:len(s.Layout.Sizes)])]++
	}
	return numbers
}

func TestEveryValidTestHasOneNumber(t *testing.T) {
	forRandomModels(t, func(t *testing.T, f fixture) {
		count := must(f.space.CountModels(t.Context(), space.ModelCountBudget))
		want := map[string]int{}
		for _, test := range f.valid {
			want[fmt.Sprint(test)] = 1
		}
		if !count.Exact || !maps.Equal(numbered(f.space, count), want) {
			t.Errorf("%v tests, exact %t; want the %d valid ones", count.Count(), count.Exact, len(want))
		}
	})
}

func TestNumbersOfWeightsAndOutputs(t *testing.T) {
	for name, c := range map[string]struct {
		model    string
		weighted bool
		want     map[string]int
	}{
		"weights multiply": {
			model:    "A: 1 (3), 2\nB: 1 (2), 2\nIF [A] = 2 THEN [B] = 2;",
			weighted: true,
			want:     map[string]int{"[0 0]": 6, "[0 1]": 3, "[1 1]": 1},
		},
		"outputs constrain but do not count": {
			model: "A: 1, 2, 3\n$R: 1, 2, 3\nIF [A] = 1 THEN [$R] = 1;\n[$R] <> 1;",
			want:  map[string]int{"[1]": 1, "[2]": 1},
		},
	} {
		s := spaceOf(t, c.model)
		count := must(s.CountModels(t.Context(), space.ModelCountBudget))
		if c.weighted {
			count = count.Weighted()
		}
		got := numbered(s, count)
		if !maps.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

// chain is a model of n bits, of which no two neighbours are both 1.
func chain(n int) string {
	var text strings.Builder
	for p := range n {
		fmt.Fprintf(&text, "p%d: 0, 1\n", p)
	}
	for p := 1; p < n; p++ {
		fmt.Fprintf(&text, "[p%d] = 0 OR [p%d] = 0;\n", p-1, p)
	}
	return text.String()
}

// A chain of n bits has Fibonacci(n+2) solutions: too many to list without the cache, or to number in 63 bits.
func TestCountAndDrawBeyond63Bits(t *testing.T) {
	const n, draws = 120, 4000
	s := spaceOf(t, chain(n))
	count := must(s.CountModels(t.Context(), space.ModelCountBudget))
	previous, want := big.NewInt(1), big.NewInt(1)
	for range n {
		previous, want = want, new(big.Int).Add(previous, want)
	}
	if !count.Exact || count.Count().Cmp(want) != 0 {
		t.Fatalf("%v tests, exact %t; want %v", count.Count(), count.Exact, want)
	}

	draw := count.Drawer(rand.New(rand.NewPCG(1, 1)))
	test := make([]model.Code, n)
	firstIsOne := 0
	for range draws {
		draw(test)
		if must(s.Validate(t.Context(), test)).Standing != space.Valid {
			t.Fatalf("%v is not valid", test)
		}
		firstIsOne += int(test[0])
	}
	const wantShare, fourSigma = 1 / (math.Phi * math.Phi), 0.031
	if share := float64(firstIsOne) / draws; math.Abs(share-wantShare) > fourSigma {
		t.Errorf("the first bit is 1 in %.3f of the draws, want %.3f", share, wantShare)
	}
}

func TestComponentOverBudgetIsCountedWithoutItsRules(t *testing.T) {
	count := must(spaceOf(t, chain(10)).CountModels(t.Context(), 100))
	if count.Exact || count.Count().Int64() != 1<<10 {
		t.Errorf("%v tests, exact %t; want 1024, not exact", count.Count(), count.Exact)
	}
}

// Hiding the last parameters merges the tests that differ only in them.
func TestHiddenParametersAreProjectedAway(t *testing.T) {
	for seed := range 1500 {
		random := oracle.NewRandom(seed)
		om := random.Model()
		inputs := 1 + random.IntN(len(om.Negative))
		for _, values := range om.Negative[inputs:] {
			clear(values)
		}
		want := map[string]int{}
		for _, test := range om.Valid() {
			want[fmt.Sprint(test[:inputs])] = 1
		}
		if len(want) == 0 {
			continue
		}
		m := must(model.Parse(om.Text()))
		for p := inputs; p < len(m.Parameters); p++ {
			m.Parameters[p].Output = true
			m.Parameters[p].Hidden = true
		}
		s := must(space.New(t.Context(), m))
		if count := must(s.CountModels(t.Context(), space.ModelCountBudget)); !count.Exact || !maps.Equal(numbered(s, count), want) {
			t.Errorf("seed %d: %v tests, want %d over %d inputs\n%s", seed, count.Count(), len(want), inputs, om.Text())
		}
	}
}

func TestLargeRangesAreCountedQuickly(t *testing.T) {
	values := strings.Join(lists.Map(rand.New(rand.NewPCG(1, 1)).Perm(20_000), strconv.Itoa), ", ")
	s := spaceOf(t, "A: "+values+"\nB: "+values+"\nIF [A] < 5000 THEN [B] >= 100;")
	count := must(s.CountModels(t.Context(), space.ModelCountBudget/10))
	if want := int64(20_000*20_000 - 5000*100); !count.Exact || count.Count().Int64() != want {
		t.Errorf("%v tests, exact %t; want %d", count.Count(), count.Exact, want)
	}
}

// The counts are those of Spur (Achlioptas, Hammoudeh and Theodoropoulos, 2018). It cannot hide
// variables, so it was given automotive01 with them eliminated by Davis and Putnam's resolution.
func TestCountsOfPublicFeatureModels(t *testing.T) {
	for name, want := range map[string]string{
		"ecos": "497468225710631621747603296699889033272954921819172253991278234562183327622958116060862179163892950611831327207015661220531400",
		"automotive01": "14692789151426977398762877817689044613304431816130482190063225272114289449098715783836110627047636883842" +
			"66648238940781693029526649950485002996740767622291314766189046662631070952489035547803648000000000000000",
	} {
		s := must(space.New(t.Context(), must(model.ReadFile(shared.Path(t, "features/"+name+".cnf")))))
		count := must(s.CountModels(t.Context(), space.ModelCountBudget))
		if got := count.Count().String(); !count.Exact || got != want {
			t.Errorf("%s: %s tests, exact %t; want %s", name, got, count.Exact, want)
		}
		draw := count.Drawer(rand.New(rand.NewPCG(1, 1)))
		for range 20 {
			test := s.EmptyTest()
			draw(test)
			if slices.Contains(test[:len(s.Layout.Sizes)], model.Empty) || must(s.Validate(t.Context(), test)).Standing != space.Valid {
				t.Fatalf("%s: a draw is not a valid test", name)
			}
		}
	}
}
