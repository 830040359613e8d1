package report_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/report"
)

func isCut(c *report.Comparison, part report.Part) bool {
	return slices.ContainsFunc(c.CutShort, func(cut report.Cut) bool { return cut.Part == part })
}

func TestSmallComparisonIsWhole(t *testing.T) {
	c := compare(t, sized([]int{3, 3, 2, 2, 2}, "[p0] <> [p1];"), report.CompareOptions{Effort: covering.Fast})
	if len(c.CutShort) > 0 || len(c.Strengths) != 4 || c.Strategy("3-way") == nil || c.Random.Bands[2].Trials != 2000 {
		t.Errorf("cut short: %v, at strengths %v, with %+v", c.CutShort, c.Strengths, c.Random.Bands)
	}
}

// Tests as many as the pairs of two parameters cover 1 − 1/e of them.
func TestVastPairwiseSuiteGivesWayToItsBound(t *testing.T) {
	c := compare(t, sized([]int{3000, 3000, 3000, 3000}, ""), report.CompareOptions{Brief: true})
	wantParts(t, c.Verdict, "at least 9,000,000 tests", "63.2% with 9,000,000")
	if c.Strategy("2-way") != nil || !isCut(c, report.PairwiseSuite) || !isCut(c, report.RandomTrials) || c.ToComplete.Median != nil {
		t.Errorf("cut short: %v", c.CutShort)
	}
	if band := c.Random.Bands[2]; math.Abs(band.Mean / *band.Expected - 1) > 0.01 {
		t.Errorf("the trials cover %v, want %v", band.Mean, *band.Expected)
	}
}

func TestBoundOnPairwiseHeedsTheRules(t *testing.T) {
	m := sized([]int{400, 400, 300, 300}, "[p0] < 10;")
	c := compare(t, m, report.CompareOptions{Brief: true}, digits(t, m, "0000 1111 2222"))
	wantParts(t, c.Verdict, "at least 4,000 tests", "with 3 tests")
}

func TestCostlyStrengthIsLeftOutOnAnyCores(t *testing.T) {
	sameOnAnyCores(t, func() []byte {
		c := compare(t, sized(slices.Repeat([]int{2}, 400), "[p0] <> [p1];"), report.CompareOptions{Brief: true})
		if !slices.Equal(c.Strengths, []int{1, 2}) || !isCut(c, report.HighStrengths) || strings.Contains(c.Verdict, "triples") {
			t.Errorf("strengths %v, cut short: %v\n%s", c.Strengths, c.CutShort, c.Verdict)
		}
		return must(json.Marshal(c))
	})
}

func TestEachTaskOfAComparisonMovesAndCanBeInterrupted(t *testing.T) {
	m := sized([]int{4, 4, 3, 3, 2}, "[p0] <> [p1];")
	for _, last := range []string{"applying the rules to pairs", "2-way suite: growing", "trials of random", "trials of random, value by value"} {
		ctx, cancel := context.WithCancel(t.Context())
		progress := func(task string, done float64) {
			if !(done >= 0 && done <= 1) {
				t.Errorf("%s is %v done", task, done)
			}
			if task == last && done > 0 {
				cancel()
			}
		}
		_, err := report.Compare(ctx, m, nil, report.CompareOptions{Effort: covering.Fast, Trials: 50, Progress: progress})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: the error is %v", last, err)
		}
	}
}
