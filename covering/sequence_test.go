package covering_test

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
)

func TestSequencesAgainstBruteForce(t *testing.T) {
	for seed := range 240 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := oracle.NewRandom(seed)
			om, rules := random.OrderedModel(seed%3 > 0)
			order := model.NewOrder(must(model.Parse(om.Text())))
			for _, rule := range rules {
				if err := order.Before(fmt.Sprint("p", rule[0]), fmt.Sprint("p", rule[1])); err != nil {
					t.Fatal(err)
				}
			}
			options := covering.SequenceOptions{Strength: 2 + random.IntN(len(om.Negative)-1), Consecutive: seed%3 == 1, Seed: uint64(seed), Effort: covering.Fast}
			if seed%4 > 0 {
				options.Effort, options.Time = covering.Best, 5*time.Millisecond // any complete suite will do
			}
			result := must(covering.Sequences(t.Context(), order, options))
			allowed, covered := oracle.Orders(len(om.Negative), rules), map[string]bool{}
			for i, test := range plain(result.Tests) {
				if !om.Obeys(test) || !slices.ContainsFunc(allowed, func(steps []int) bool { return slices.Equal(steps, result.Steps[i]) }) {
					t.Fatalf("%v in the order %v is not valid\n%s%v", test, result.Steps[i], om.Text(), rules)
				}
				om.AddOrdered(covered, test, result.Steps[i], options.Strength, options.Consecutive)
			}
			want := om.Ordered(rules, options.Strength, options.Consecutive)
			if !maps.Equal(covered, want) || int(result.Covered) != len(want) || result.LowerBound > len(result.Tests) {
				t.Errorf("covered %d and claimed %d of %d, with %d tests and a bound of %d\n%s%v", len(covered), result.Covered, len(want), len(result.Tests), result.LowerBound, om.Text(), rules)
			}
		})
	}
}

func events(n int) *model.Order {
	var names []string
	for i := range n {
		names = append(names, fmt.Sprint("e", i))
	}
	return model.NewOrder(must(model.Events(names, false)))
}

func TestSequenceSizes(t *testing.T) {
	var text strings.Builder
	for p := range 7 {
		fmt.Fprintf(&text, "p%d: 1, 2, 3, 4, 5\n", p)
	}
	for _, c := range []struct {
		order       *model.Order
		t, most     int
		consecutive bool
	}{
		{events(12), 2, 2, false}, {events(4), 3, 6, false}, {events(30), 3, 16, false}, {events(10), 4, 56, false}, {events(10), 2, 10, true},
		{model.NewOrder(must(model.Parse(text.String()))), 3, 1400, false},
	} {
		result := must(covering.Sequences(t.Context(), c.order, covering.SequenceOptions{Strength: c.t, Consecutive: c.consecutive}))
		if len(result.Tests) > c.most {
			t.Errorf("%d steps at strength %d: %d tests, want at most %d", len(result.Steps[0]), c.t, len(result.Tests), c.most)
		}
	}
}

func TestSequencesDoNotDependOnCores(t *testing.T) {
	generate := func(cores int) [][]int {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return must(covering.Sequences(t.Context(), events(5), covering.SequenceOptions{Seed: 3})).Steps
	}
	if one, four := generate(1), generate(4); !reflect.DeepEqual(one, four) {
		t.Errorf("one core gives %v, four %v", one, four)
	}
}
