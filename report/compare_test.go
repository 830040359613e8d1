package report_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"strings"
	"testing"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
	"github.com/tway/tway/sampling"
)

func compare(t *testing.T, m *model.Model, options report.CompareOptions, suites ...*metrics.Audit) *report.Comparison {
	options.Seed = 1
	return must(report.Compare(t.Context(), m, suites, options))
}

// The coverage here is hypergeometric, and the percentiles are from 3,000
// simulations. Both were worked out independently of this code.
func TestRandomAgainstPairwise(t *testing.T) {
	for _, want := range []struct {
		sizes      []int
		tests      int
		percent    float64
		toComplete [3]int
	}{
		{[]int{5, 5, 5}, 25, 67.9, [3]int{61, 76, 95}},
		{[]int{3, 3, 3}, 9, 72.1, [3]int{15, 19, 23}},
		{[]int{7, 7, 2, 3, 8, 2}, 56, 81.1, [3]int{211, 284, 409}},
		{[]int{4, 50, 3}, 200, 75.5, [3]int{463, 512, 562}},
	} {
		t.Run(fmt.Sprint(want.sizes), func(t *testing.T) {
			c := compare(t, sized(want.sizes, ""), report.CompareOptions{Trials: 2000})
			if pairwise := c.Strategy("2-way"); pairwise.Tests != want.tests || pairwise.Coverage[2] != 1 || c.Random.Tests != want.tests {
				t.Errorf("%d pairwise tests cover %v, against %d random ones; want %d", pairwise.Tests, pairwise.Coverage[2], c.Random.Tests, want.tests)
			}
			band := c.Random.Bands[2]
			if math.Abs(100**band.Expected-want.percent) > 0.05 || math.Abs(100*band.Mean-want.percent) > 0.4 {
				t.Errorf("exact %v and simulated %v, want %v%%", *band.Expected, band.Mean, want.percent)
			}
			for i, got := range []int{*c.ToComplete.Low, *c.ToComplete.Median, *c.ToComplete.High} {
				if tests := float64(want.toComplete[i]); math.Abs(float64(got)-tests) > max(1, 0.04*tests) {
					t.Errorf("%d tests to complete, want about %v", got, tests)
				}
			}
		})
	}
}

func TestSimulationMeetsTheClosedForm(t *testing.T) {
	for _, tests := range []int{1, 7, 40, 240} {
		c := compare(t, sized([]int{2, 3, 4, 5, 2}, ""), report.CompareOptions{Tests: tests, Trials: 1000})
		for _, strength := range c.Strengths {
			band := c.Random.Bands[strength]
			if math.Abs(band.Mean-*band.Expected) > 0.006 || band.Low > band.High || band.Trials != 1000 {
				t.Errorf("%d tests at strength %d: %+v, want a mean of %v", tests, strength, band, *band.Expected)
			}
		}
	}
}

func TestTrialIsASampleUnderTheRules(t *testing.T) {
	m := checkout(t).Suite.Model
	c := compare(t, m, report.CompareOptions{Trials: 1, Effort: covering.Fast})
	tests := must(must(sampling.NewPopulation(t.Context(), m)).Tests(t.Context(), c.Random.Tests, sampling.DrawOptions{Seed: 1}))
	meter := must(metrics.NewMeter(t.Context(), m, 4, metrics.Options{}))
	for _, strength := range c.Strengths {
		if band, want := c.Random.Bands[strength], must(meter.Coverage(t.Context(), tests, strength)).Ratio(); band.Mean != want || band.Expected != nil {
			t.Errorf("strength %d: %+v, want %v and no closed form", strength, band, want)
		}
	}
}

func TestComparedSuiteHasItsAuditsFigures(t *testing.T) {
	a := checkout(t)
	c := compare(t, a.Suite.Model, report.CompareOptions{Trials: 5, MinutesPerTest: 15, Effort: covering.Fast}, a)
	given, extended := c.Strategy(a.Suite.Name), c.Strategies[len(c.Strategies)-1]
	for _, strength := range c.Strengths {
		if want := must(a.Coverage(t.Context(), strength)).Count; given.Counts[strength] != want {
			t.Errorf("strength %d: %v, want %v", strength, given.Counts[strength], want)
		}
	}
	if given.Tests != 112 || given.Hours != 28 || extended.Kind != report.Extended || extended.Coverage[2] != 1 {
		t.Errorf("given %+v\nextended %+v", given, extended)
	}
}

func TestSubModelLeavesNoStrategyShort(t *testing.T) {
	m := sized([]int{3, 3, 3, 3, 3}, "{p0, p1, p2} @ 1")
	c := compare(t, m, report.CompareOptions{Trials: 5}, digits(t, m, "00000 11111"))
	if c.Strategy("2-way").Coverage[2] != 1 || c.Strategy("3-way").Coverage[3] != 1 || c.Strategies[len(c.Strategies)-1].Coverage[2] != 1 || len(c.Warnings) != 1 {
		t.Errorf("%+v\nwarnings %q", c.Strategies, c.Warnings)
	}
}

func TestVerdictIsFairToBoth(t *testing.T) {
	for _, c := range []struct {
		sizes []int
		tests int
		want  string
	}{
		{[]int{5, 5, 5}, 0, "Pairwise covers every pair in 25 tests"},
		{[]int{5, 5, 5}, 100, "Pairwise covers every pair in 25 tests"},
		{[]int{2, 3}, 0, "Random does as well"},
		{[]int{8, 8, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, 0, "Random does nearly as well"},
	} {
		wantParts(t, compare(t, sized(c.sizes, ""), report.CompareOptions{Tests: c.tests, Trials: 30}).Verdict, c.want)
	}
}

func TestComparisonHasTheSameBytes(t *testing.T) {
	sameOnAnyCores(t, func() []byte {
		a := checkout(t)
		c := compare(t, a.Suite.Model, report.CompareOptions{Trials: 50, Effort: covering.Fast}, a)
		all := must(json.Marshal(c))
		for _, chart := range must(c.Charts()) {
			all = append(all, must(chart.Draw()).SVG...)
		}
		return all
	})
}

func TestWeightsSkewOnlyTheDrawsByUsage(t *testing.T) {
	const text = "A: 1%s, 2, 3\nB: 1%[1]s, 2, 3\nC: 1%[1]s, 2\nD: 1%[1]s, 2\nE: 1, 2, 3, 4, 5, 6\n"
	options := report.CompareOptions{Trials: 30, Effort: covering.Fast}
	plain := must(report.Compare(t.Context(), must(model.Parse(fmt.Sprintf(text, ""))), nil, options))
	weighted := must(report.Compare(t.Context(), must(model.Parse(fmt.Sprintf(text, " (50)"))), nil, options))
	for _, s := range plain.Strategies {
		if other := weighted.Strategy(s.Name); !maps.Equal(s.Coverage, other.Coverage) {
			t.Errorf("%s covers %v without weights, and %v with them", s.Name, s.Coverage, other.Coverage)
		}
	}
	byUsage := weighted.Strategy("random, by weights")
	if plain.Strategy("random, by weights") != nil || byUsage.Coverage[2] > weighted.Strategy("random").Coverage[2]/1.5 {
		t.Errorf("draws by usage cover %v", byUsage.Coverage)
	}
}

// A has one test with its first value and nine with its second, so the two ways of drawing differ.
func TestDrawsValueByValueFavourTheNarrowBranch(t *testing.T) {
	m := must(model.Parse("A: 1, 2\nB: 1, 2, 3, 4, 5, 6, 7, 8, 9\nIF [A] = 1 THEN [B] = 1;"))
	c := must(report.Compare(t.Context(), m, nil, report.CompareOptions{}))
	// Each of the ten pairs is one test. Uniform draws never repeat one.
	want := ((1 - math.Pow(1.0/2, 10)) + 9*(1-math.Pow(17.0/18, 10))) / 10
	if got := c.Strategy("random, value by value").Coverage[2]; math.Abs(got-want) > 0.02 {
		t.Errorf("the mean coverage is %.3f, want %.3f", got, want)
	}
	for _, name := range []string{"2-way", "random"} {
		if needed := c.Strategy(name).TestsNeeded; *needed[90] != 9 || *needed[95] != 10 || *needed[100] != 10 {
			t.Errorf("%s needs %d, %d and %d tests", name, *needed[90], *needed[95], *needed[100])
		}
	}
}

func TestAStrategyHasOneColourInEveryChart(t *testing.T) {
	a := checkout(t)
	c := must(report.Compare(t.Context(), a.Suite.Model, []*metrics.Audit{a}, report.CompareOptions{Trials: 20}))
	// Pairwise is blue, random orange and the suite pink. Green is kept for the three-way suite, which the chart of pairs lacks.
	const blue, orange, pink, green = "#0072B2", "#E69F00", "#CC79A7", "#009E73"
	for _, chart := range must(c.Charts()) {
		svg := string(must(chart.Draw()).SVG)
		wantParts(t, svg, blue, orange, pink)
		if hasGreen := strings.Contains(svg, green); hasGreen == (chart.Name == "pairs") {
			t.Errorf("the chart of %s has green: %t", chart.Name, hasGreen)
		}
	}
}
