package covering_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func plain(tests [][]model.Code) [][]int {
	converted := make([][]int, len(tests))
	for i, test := range tests {
		for _, value := range test {
			converted[i] = append(converted[i], int(value))
		}
	}
	return converted
}

func suiteOf(m *model.Model, om oracle.Model, tests [][]int) *suite.Suite {
	header, rows := om.Table(tests)
	return must(suite.FromRows("suite", header, rows, suite.Options{Model: m}))
}

// eachModel runs check on random models that have a valid test, with every strength in turn.
func eachModel(t *testing.T, seeds int, check func(t *testing.T, random oracle.Random, om oracle.Model, m *model.Model, options covering.Options)) {
	for seed := range seeds {
		random := oracle.NewRandom(seed)
		om := random.Model()
		if len(om.Valid()) == 0 {
			continue
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			options := covering.Options{Strength: 1 + random.IntN(min(len(om.Negative), 6)), Seed: uint64(seed), Effort: covering.Fast}
			if seed%4 > 0 {
				options = covering.WithSteps(options, 3_000_000)
			}
			if check(t, random, om, must(model.Parse(om.Text())), options); t.Failed() {
				t.Log(om.Text(), "strength", options.Strength)
			}
		})
	}
}

// gains checks that the new tests are valid, and returns what each adds to the old ones and those before it.
func gains(t *testing.T, om oracle.Model, old, tests [][]int, strength int) (gains []int, missing int) {
	for _, test := range tests {
		if !om.Obeys(test) {
			t.Errorf("%v is not valid", test)
		}
	}
	old = slices.DeleteFunc(slices.Clone(old), func(test []int) bool { return !om.Earns(test) })
	gains, covered := make([]int, len(tests)), om.Tuples(slices.Concat(old, tests), strength)
	for _, first := range covered {
		if first >= len(old) {
			gains[first-len(old)]++
		}
	}
	return gains, len(om.Tuples(om.Valid(), strength)) - len(covered)
}

func falling(gains []int) bool {
	return slices.IsSortedFunc(gains, func(a, b int) int { return b - a }) && !slices.Contains(gains, 0)
}

func TestCoversEveryFeasibleTupleBestFirst(t *testing.T) {
	eachModel(t, 400, func(t *testing.T, _ oracle.Random, om oracle.Model, m *model.Model, options covering.Options) {
		result := must(covering.Generate(t.Context(), m, options))
		gains, missing := gains(t, om, nil, plain(result.Tests), options.Strength)
		if missing > 0 || !falling(gains) || result.LowerBound > len(result.Tests) || result.Valid.Int64() != int64(len(om.Valid())) {
			t.Errorf("%d missing, gains %v, lower bound %d, %v valid", missing, gains, result.LowerBound, result.Valid)
		}
	})
}

func TestExtendWithinABudget(t *testing.T) {
	eachModel(t, 200, func(t *testing.T, random oracle.Random, om oracle.Model, m *model.Model, options covering.Options) {
		old := random.Tests(om, 1+random.IntN(20), 1, 0.1)
		options.Extend, options.Budget = suiteOf(m, om, old), random.IntN(6)
		result := must(covering.Generate(t.Context(), m, options))
		gains, missing := gains(t, om, old, plain(result.Tests), options.Strength)
		if options.Budget == 0 && missing > 0 || options.Budget > 0 && len(gains) > options.Budget || !falling(gains) || int64(missing) != result.Required-result.Covered {
			t.Errorf("budget %d: gains %v, %d missing, but %d of %d reported", options.Budget, gains, missing, result.Covered, result.Required)
		}
	})
}

func TestIncludedRowsAppearAndFreeCellsAreFree(t *testing.T) {
	eachModel(t, 200, func(t *testing.T, random oracle.Random, om oracle.Model, m *model.Model, options covering.Options) {
		wanted := slices.DeleteFunc(random.Tests(om, 6, 1, 0.4), func(test []int) bool { return !om.Earns(test) })
		if options.MarkFree = true; len(wanted) > 0 {
			options.Include = suiteOf(m, om, wanted)
		}
		result := must(covering.Generate(t.Context(), m, options))
		tests := plain(result.Tests)
		for i, free := range result.Free {
			for _, p := range free {
				if value := random.IntN(len(om.Negative[p])); !om.Negative[p][value] {
					tests[i][p] = value
				}
			}
		}
		if _, missing := gains(t, om, nil, tests, options.Strength); missing > 0 {
			t.Errorf("%d missing once the free cells are changed", missing)
		}
		for _, partial := range wanted {
			if !slices.ContainsFunc(tests, func(test []int) bool {
				return slices.EqualFunc(partial, test, func(a, b int) bool { return a == oracle.Empty || a == b })
			}) {
				t.Errorf("%v is not included", partial)
			}
		}
	})
}

func TestExhaustiveIsEveryValidTest(t *testing.T) {
	eachModel(t, 150, func(t *testing.T, _ oracle.Random, om oracle.Model, m *model.Model, _ covering.Options) {
		if got := plain(must(covering.Generate(t.Context(), m, covering.Options{Strength: covering.Exhaustive})).Tests); !slices.EqualFunc(got, om.Valid(), slices.Equal) {
			t.Errorf("%d tests, want %d", len(got), len(om.Valid()))
		}
	})
}

func TestSubModelsGetWhatTheyAreOwed(t *testing.T) {
	eachModel(t, 200, func(t *testing.T, random oracle.Random, om oracle.Model, m *model.Model, options covering.Options) {
		inside := 1 + random.IntN(len(om.Negative))
		group := model.Group{Parameters: random.Perm(len(om.Negative))[:inside], Strength: 1 + random.IntN(min(inside, 6)), SubModel: true}
		slices.Sort(group.Parameters)
		m.Groups = []model.Group{group}
		tests := plain(must(covering.Generate(t.Context(), m, options)).Tests)
		gains(t, om, nil, tests, 1)
		for _, strength := range []int{options.Strength, group.Strength} {
			covered := om.Tuples(tests, strength)
			for tuple := range om.Tuples(om.Valid(), strength) {
				shared := len(slices.DeleteFunc(tuple.Parameters(), func(p int) bool { return !slices.Contains(group.Parameters, p) }))
				owed := shared == strength && strength == group.Strength || strength == options.Strength && shared <= group.Strength
				if _, isCovered := covered[tuple]; owed && !isCovered {
					t.Fatalf("%+v: %v is not covered", group, tuple)
				}
			}
		}
	})
}

func shapeOf(sizes ...int) *model.Model { return must(model.Parse(oracle.Plain(sizes...).Text())) }

// Each size is the known optimum.
func TestOptimalSizes(t *testing.T) {
	for _, c := range []struct {
		sizes          []int
		strength, want int
	}{
		{[]int{5, 5, 5}, 2, 25}, {[]int{3, 2, 2, 2, 2, 2}, 2, 7}, {[]int{3, 3, 3}, 2, 9}, {[]int{2, 2, 2, 3}, 2, 6},
		{[]int{7, 7, 2, 3, 8, 2}, 2, 56}, {[]int{50, 4, 3}, 2, 200}, {[]int{50, 4, 3}, 1, 50}, {[]int{300, 300, 300}, 2, 90_000},
		{slices.Repeat([]int{2}, 126), 2, 10}, {slices.Repeat([]int{9}, 10), 2, 81}, {slices.Repeat([]int{16}, 17), 2, 256},
		{slices.Repeat([]int{8}, 10), 3, 512}, {slices.Repeat([]int{5}, 6), 4, 625}, {slices.Repeat([]int{3}, 7), 6, 729},
	} {
		if result := must(covering.Generate(t.Context(), shapeOf(c.sizes...), covering.Options{Strength: c.strength})); len(result.Tests) != c.want {
			t.Errorf("%v at strength %d: %d tests, want %d", c.sizes, c.strength, len(result.Tests), c.want)
		}
	}
}

// Search alone ends well above these: they take a cyclic array, a hash family, a product, a doubling,
// a projection, a cover starter, a reversed Singer cycle, shared rows, an ordered design and a Latin square.
func TestStructureBeatsSearch(t *testing.T) {
	for _, c := range []struct{ parameters, values, strength, atMost int }{
		{20, 3, 3, 66}, {12, 7, 3, 679}, {60, 7, 2, 91}, {44, 2, 3, 26},
		{19, 15, 2, 288}, {18, 12, 2, 210}, {31, 5, 3, 249}, {11, 7, 4, 4459}, {10, 10, 3, 1216}, {100, 2, 3, 34},
	} {
		options := covering.WithSteps(covering.Options{Strength: c.strength}, 500_000_000)
		if result := must(covering.Generate(t.Context(), shapeOf(slices.Repeat([]int{c.values}, c.parameters)...), options)); len(result.Tests) > c.atMost {
			t.Errorf("%+v: %d tests", c, len(result.Tests))
		}
	}
}

func TestSubModelHasFewConfigurations(t *testing.T) {
	m := must(model.Parse(oracle.Plain(3, 3, 3, 3, 6, 6).Text() + "{p0, p1, p2, p3} @ 2"))
	configurations := map[string]bool{}
	for _, test := range must(covering.Generate(t.Context(), m, covering.Options{})).Tests {
		configurations[fmt.Sprint(test[:4])] = true
	}
	if len(configurations) != 9 {
		t.Errorf("%d configurations, want 9", len(configurations))
	}
}

func TestFreeCellsAreBalancedOrFollowWeights(t *testing.T) {
	for weight, want := range map[string]int{"": 50, " (3)": 75, " (100)": 90} {
		m, first := must(model.Parse(oracle.Plain(10, 10).Text()+"c: x"+weight+", y")), 0
		for _, test := range must(covering.Generate(t.Context(), m, covering.Options{})).Tests {
			first += 1 - int(test[2])
		}
		if first < want-8 || first > want+1 {
			t.Errorf("x%s is in %d of 100 tests, want about %d", weight, first, want)
		}
	}
}

func TestManyParametersThatTurnToNA(t *testing.T) {
	text, rules := "Mode: off, basic, full\n", ""
	for p := range 120 {
		text += fmt.Sprintf("P%d: a, b, N/A\n", p)
		rules += fmt.Sprintf("IF [Mode] IN {\"off\"%s} THEN [P%d] = \"N/A\" ELSE [P%[2]d] <> \"N/A\";\n", strings.Repeat(`, "basic"`, p%2), p)
	}
	if result := must(covering.Generate(t.Context(), must(model.Parse(text+rules)), covering.WithSteps(covering.Options{}, 100_000_000))); len(result.Tests) > 20 {
		t.Errorf("%d tests", len(result.Tests))
	}
}

func TestSameSuiteOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	m := must(model.Parse(oracle.Plain(slices.Repeat([]int{4}, 12)...).Text() + "[p0] <> [p1] OR [p2] < [p3];"))
	suites := map[string]bool{}
	for _, cores := range []int{1, 2, 5} {
		runtime.GOMAXPROCS(cores)
		suites[fmt.Sprint(must(covering.Generate(t.Context(), m, covering.WithSteps(covering.Options{Strength: 3}, 100_000_000))).Tests)] = true
	}
	if len(suites) != 1 {
		t.Errorf("%d different suites", len(suites))
	}
}

func TestInterruptionWhileShrinkingKeepsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := must(covering.Generate(ctx, shapeOf(slices.Repeat([]int{6}, 20)...), covering.Options{Effort: covering.Best, Progress: func(task string, _ float64) {
		if task == covering.Shrinking {
			cancel()
		}
	}}))
	if !result.Interrupted || result.Covered != 190*36 {
		t.Errorf("interrupted %t, %d covered", result.Interrupted, result.Covered)
	}
}

func TestTooBigOffersNoLimitOnlyWhereItHelps(t *testing.T) {
	for _, c := range []struct {
		binary, strength int
		noLimitHelps     bool
	}{{binary: 200, strength: 3, noLimitHelps: true}, {binary: 200, strength: 6}} {
		m := shapeOf(append([]int{50, 50, 50}, slices.Repeat([]int{2}, c.binary)...)...)
		_, err := covering.Generate(t.Context(), m, covering.Options{Strength: c.strength})
		var question *remedy.Question
		if !errors.Is(err, covering.ErrTooBig) || !errors.As(err, &question) {
			t.Fatalf("%+v: the error is %v", c, err)
		}
		offered := slices.ContainsFunc(question.Settings, func(s remedy.Setting) bool { return s.Option == remedy.NoLimit })
		if offered != c.noLimitHelps {
			t.Errorf("%+v: the settings are %v", c, question.Settings)
		}
	}
}
