package metrics_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

func waiversOf(table string) *coded.Waivers {
	options := suite.Options{Stdin: strings.NewReader(table)}
	return must(suite.ReadWaivers(context.Background(), []string{"-"}, time.Date(2030, 6, 15, 12, 0, 0, 0, time.UTC), options))
}

// waivedCase is a random suite of a model with rules, under random waivers.
type waivedCase struct {
	random  oracle.Random
	om      oracle.Model
	tests   [][]int
	waivers []oracle.Tuple
	audit   *metrics.Audit
}

func eachWaivedCase(t *testing.T, seeds int, check func(t *testing.T, c waivedCase, strength int)) {
	for seed := range seeds {
		random := oracle.NewRandom(seed)
		c := waivedCase{random: random, om: random.Model()}
		if len(c.om.Valid()) == 0 {
			continue
		}
		c.tests = random.Tests(c.om, 1+random.IntN(25), 1, 0.1)
		c.waivers = random.Waivers(c.om, 8)
		options := metrics.Options{Waivers: waiversOf(c.om.WaiverTable(c.waivers))}
		c.audit = must(metrics.NewAudit(t.Context(), suiteOf(must(model.Parse(c.om.Text())), c.om, c.tests), options))
		for strength := 1; strength <= min(len(c.om.Negative), 4); strength++ {
			t.Run(fmt.Sprint(seed, " t=", strength), func(t *testing.T) { check(t, c, strength) })
		}
	}
}

func (c waivedCase) covered(tests [][]int, strength int) map[oracle.Tuple]int {
	return c.om.Tuples(earning(c.om, tests, c.om.Earns), strength)
}

func countWhere(tuples map[oracle.Tuple]int, holds func(oracle.Tuple) bool) (n int64) {
	for tuple := range tuples {
		if holds(tuple) {
			n++
		}
	}
	return n
}

func involves(parameters ...int) func(oracle.Tuple) bool {
	return func(tuple oracle.Tuple) bool {
		return !slices.ContainsFunc(parameters, func(p int) bool { return !slices.Contains(tuple.Parameters(), p) })
	}
}

// checkListed checks that a listing visits each of some tuples once.
func checkListed(t *testing.T, want map[oracle.Tuple]int, list func(visit func(model.Tuple) error) error) {
	t.Helper()
	want = maps.Clone(want)
	must(0, list(func(tuple model.Tuple) error {
		if _, wanted := want[toOracle(tuple)]; !wanted {
			t.Errorf("%v is listed wrongly, or twice", tuple)
		}
		delete(want, toOracle(tuple))
		return nil
	}))
	if len(want) > 0 {
		t.Errorf("%d tuples are not listed", len(want))
	}
}

func TestWaiversAgreeWithBruteForce(t *testing.T) {
	allWaived := 0
	eachWaivedCase(t, 300, func(t *testing.T, c waivedCase, strength int) {
		ctx, a := t.Context(), c.audit
		covered, feasible := c.covered(c.tests, strength), c.om.Tuples(c.om.Valid(), strength)
		open, waived := oracle.Gaps(feasible, covered, c.waivers)
		allWaived += len(waived)

		got := must(a.Coverage(ctx, strength))
		if int(got.Covered) != len(covered) || int(got.Feasible) != len(feasible) || int(got.Waived) != len(waived) {
			t.Fatalf("%d covered and %d waived of %d; want %d, %d and %d", got.Covered, got.Waived, got.Feasible, len(covered), len(waived), len(feasible))
		}
		checkListed(t, open, func(visit func(model.Tuple) error) error { return a.Gaps(ctx, strength, nil, visit) })
		checkListed(t, waived, func(visit func(model.Tuple) error) error { return a.WaivedGaps(ctx, strength, nil, visit) })
		checkListed(t, open, func(visit func(model.Tuple) error) error {
			return a.HeaviestGaps(ctx, coded.Weighing{}, strength, nil, func(gap metrics.WeighedGap) error { return visit(gap.Tuple) })
		})
		for w, use := range must(a.Waivers(ctx, got)) {
			if want := countWhere(waived, func(tuple oracle.Tuple) bool { return tuple.Contains(c.waivers[w]) }); use.Gaps[0] != want {
				t.Errorf("%s accepts %d gaps, want %d", use.Values, use.Gaps[0], want)
			}
		}
		if narrowed := must(a.Coverage(ctx, strength, 0)); narrowed.Waived != countWhere(waived, involves(0)) {
			t.Errorf("%d waived tuples of the first parameter", narrowed.Waived)
		}
		checkWaivedSets(t, a, got, waived)
	})
	if allWaived == 0 {
		t.Error("nothing was waived")
	}
}

func checkWaivedSets(t *testing.T, a *metrics.Audit, coverage metrics.Coverage, waived map[oracle.Tuple]int) {
	check := func(set metrics.SetCoverage) {
		if want := countWhere(waived, involves(set.Parameters...)); set.Waived != want {
			t.Errorf("%d waived with the parameters %v, want %d", set.Waived, set.Parameters, want)
		}
	}
	lowest := 1.0
	must(0, a.Sets(t.Context(), coverage.Strength, func(set metrics.SetCoverage) error {
		check(set)
		lowest = min(lowest, set.Owed().Ratio())
		return nil
	}))
	if lowest == 1 && len(coverage.Weakest) > 0 || lowest < 1 && coverage.Weakest[0].Owed().Ratio() != lowest {
		t.Errorf("the weakest sets are %v, but the lowest coverage is %v", coverage.Weakest, lowest)
	}
	for p, count := range coverage.WaivedByParameter {
		check(metrics.SetCoverage{Parameters: []int{p}, Waived: count})
	}
	if coverage.Strength == 1 {
		return
	}
	for _, pair := range must(a.Pairs(t.Context(), coverage.Strength)) {
		check(pair)
		if coverage.Strength == 2 {
			check(metrics.SetCoverage{Parameters: pair.Parameters, Waived: must(a.Matrix(t.Context(), pair.Parameters[1], pair.Parameters[0])).Waived})
		}
	}
}

func TestBaselineAndTrendAgreeWithBruteForce(t *testing.T) {
	allLost := 0
	eachWaivedCase(t, 300, func(t *testing.T, c waivedCase, strength int) {
		ctx := t.Context()
		before := slices.Concat(c.tests[:c.random.IntN(len(c.tests))+1], c.random.Tests(c.om, c.random.IntN(6), 1, 0.1))
		earlier := suiteOf(c.audit.Suite.Model, c.om, before)
		then, now := c.covered(before, strength), c.covered(c.tests, strength)
		lost, waived := oracle.Gaps(then, now, c.waivers)
		allLost += len(lost)

		baseline := must(c.audit.Since(ctx, earlier))
		loss := must(baseline.Loss(ctx, strength))
		if int(loss.Lost) != len(lost) || int(loss.Waived) != len(waived) {
			t.Fatalf("%d lost and %d waived, want %d and %d", loss.Lost, loss.Waived, len(lost), len(waived))
		}
		checkListed(t, lost, func(visit func(model.Tuple) error) error {
			return baseline.Each(ctx, loss, func(tuple model.Tuple, row int) error {
				if want := then[toOracle(tuple)]; row != want {
					t.Errorf("%v was first covered by test %d, not %d", tuple, want, row)
				}
				return visit(tuple)
			})
		})

		audits := []*metrics.Audit{must(metrics.NewAudit(ctx, earlier, metrics.Options{})), c.audit}
		change := must(metrics.Trend(ctx, audits, []int{strength}))[1].Strengths[0]
		gained, _ := oracle.Gaps(now, then, nil)
		if int(change.Gained) != len(gained) || int(change.Lost) != len(lost)+len(waived) {
			t.Errorf("the trend gains %d and loses %d, want %d and %d", change.Gained, change.Lost, len(gained), len(lost)+len(waived))
		}
	})
	if allLost == 0 {
		t.Error("nothing was lost")
	}
}

func TestBaselineWithoutAModelGoesByNames(t *testing.T) {
	read := func(header string, rows ...string) *suite.Suite {
		var cells [][]string
		for _, row := range rows {
			cells = append(cells, strings.Fields(row))
		}
		return must(suite.FromRows("suite", strings.Fields(header), cells, suite.Options{}))
	}
	earlier := read("OS Browser", "Linux Edge", "Mac Safari", "Linux Firefox", "Mac Edge")
	for _, c := range []struct {
		name, waivers string
		now           *suite.Suite
		lost          []string
	}{
		{name: "reordered and respelt", now: read("browser os", "edge mac", "firefox linux", "safari mac", "edge linux")},
		{name: "a value has gone", now: read("OS Browser", "Linux Edge", "Linux Firefox", "Mac Edge"), lost: []string{"OS = Mac, Browser = Safari"}},
		{name: "that value is waived", now: read("OS Browser", "Linux Edge", "Linux Firefox", "Mac Edge"), waivers: "Safari,dropped\n"},
		{name: "the suite has gone", waivers: "Edge,dropped\n", lost: []string{"OS = Linux, Browser = Firefox", "OS = Mac, Browser = Safari"}},
		{name: "nothing varies", now: read("OS Browser", "Mac Safari"), waivers: "Edge,dropped\n", lost: []string{"OS = Linux, Browser = Firefox"}},
	} {
		baseline := must(metrics.NewBaseline(t.Context(), earlier, c.now, metrics.Options{Waivers: waiversOf("Browser,reason\n" + c.waivers)}))
		var lost []string
		must(0, baseline.Each(t.Context(), must(baseline.Loss(t.Context(), 2)), func(tuple model.Tuple, _ int) error {
			lost = append(lost, baseline.Earlier.Suite.Model.Describe(tuple))
			return nil
		}))
		if !slices.Equal(lost, c.lost) {
			t.Errorf("%s: lost %q, want %q", c.name, lost, c.lost)
		}
	}
}

func TestEstimateUnderWaiversHoldsTheOwedCoverage(t *testing.T) {
	eachWaivedCase(t, 20, func(t *testing.T, c waivedCase, strength int) {
		estimate := must(c.audit.Estimate(t.Context(), strength, metrics.EstimateOptions{Margin: 0.05, Confidence: 0.999999}))
		owed := must(c.audit.Coverage(t.Context(), strength)).Owed().Ratio()
		if len(c.waivers) > 0 && (owed < estimate.Owed.Lower || owed > estimate.Owed.Upper) {
			t.Errorf("%v is outside %s", owed, estimate.Owed.Range())
		}
	})
}
