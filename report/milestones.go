package report

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Milestones are the percentages of the pairs for which a comparison gives the tests needed.
// The last few pairs cost random testing most, so the tests for all of them alone would flatter pairwise.
var Milestones = [...]int{90, 95, 99, 100}

// allPairs is the index of 100% among the Milestones.
const allPairs = len(Milestones) - 1

// testsNeeded is how many tests reach each of the Milestones, or 0 where they never do.
type testsNeeded [len(Milestones)]int

func testsNeededBy(pairs metrics.Curve) (needed testsNeeded) {
	for i, percent := range Milestones {
		at := sort.Search(len(pairs.Covered), func(n int) bool { return 100*pairs.Covered[n] >= int64(percent)*pairs.Feasible })
		if at < len(pairs.Covered) {
			needed[i] = at + 1
		}
	}
	return needed
}

// byPercent is for Strategy.TestsNeeded.
func (needed testsNeeded) byPercent() map[int]*int {
	tests := map[int]*int{}
	for i, percent := range Milestones {
		tests[percent] = unlessZero(needed[i])
	}
	return tests
}

func unlessZero(n int) *int {
	if n == 0 {
		return nil
	}
	return &n
}

// testsNeeded is a quantile of the tests that the trials took to reach each milestone.
func (r *randomTesting) testsNeeded(quantile float64) (needed testsNeeded) {
	const never = math.MaxInt32
	lengths := make([]float64, len(r.trials))
	for m := range needed {
		for i, trial := range r.trials {
			lengths[i] = float64(cmp.Or(trial.needed[m], never))
		}
		slices.Sort(lengths)
		if length := stat.Quantile(quantile, stat.Empirical, lengths, nil); length != never {
			needed[m] = int(length)
		}
	}
	return needed
}

// DescribeNeeded writes the tests for one of the Milestones: "1,200", or "over 200,000" or "never" if there are none.
func (s Strategy) DescribeNeeded(percent int) string {
	switch tests := s.TestsNeeded[percent]; {
	case tests != nil:
		return words.Number(*tests)
	case s.Kind == Drawn:
		return "over " + words.Number(s.TrialLimit)
	}
	return "never"
}
