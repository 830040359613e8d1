package metrics_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

// intervalTally counts the intervals that hold an exact figure.
type intervalTally struct{ all, held int }

func (tally *intervalTally) check(t *testing.T, p metrics.Proportion, exact metrics.Count, margin float64) {
	t.Helper()
	truth := exact.Ratio()
	sigma := math.Sqrt(truth * (1 - truth) / float64(p.Sampled))
	if math.Abs(p.Share-truth) > 5*sigma || p.Upper-p.Lower > 2*margin {
		t.Errorf("%+v, but the coverage is %v", p, truth)
	}
	if sigma == 0 {
		return // every interval holds a coverage of 0 or 1
	}
	tally.all++
	if p.Lower <= truth && truth <= p.Upper {
		tally.held++
	}
}

func TestIntervalsHoldTheExactCoverage(t *testing.T) {
	const margin, confidence = 0.02, 0.9
	var plain, required intervalTally
	for seed := range 400 {
		random := oracle.NewRandom(seed)
		om := random.Model()
		if len(om.Valid()) == 0 {
			continue
		}
		m := must(model.Parse(om.Text()))
		if len(m.Parameters) > 3 {
			m.Groups = []model.Group{{Parameters: []int{0, 1, 2}, Strength: 1 + seed%3, SubModel: seed%2 == 0}}
			m.Parameters[3].Strength = seed % 4
		}
		tests := random.Tests(om, 1+random.IntN(30), 1, []float64{0, 0.1, 0.4}[seed%3])
		a := must(metrics.NewAudit(t.Context(), suiteOf(m, om, tests), metrics.Options{}))
		for strength := 1; strength <= min(len(m.Parameters), 4); strength++ {
			t.Run(fmt.Sprint(seed, "/", strength), func(t *testing.T) {
				options := metrics.EstimateOptions{Margin: margin, Confidence: confidence, Seed: uint64(seed)}
				estimate := must(a.Estimate(t.Context(), strength, options))
				plain.check(t, estimate.Proportion, must(a.Coverage(t.Context(), strength)).Count, margin)
				exact, special, err := a.Required(t.Context(), strength)
				if err != nil || special != (estimate.Required != nil) {
					t.Fatal(err, special, estimate.Required)
				}
				if special {
					required.check(t, *estimate.Required, exact, margin)
				}
			})
		}
	}
	for _, tally := range []intervalTally{plain, required} {
		threeSigma := 3 * math.Sqrt(confidence*(1-confidence)/float64(tally.all))
		if share := float64(tally.held) / float64(tally.all); tally.all < 200 || math.Abs(share-confidence) > threeSigma+0.01 {
			t.Errorf("%d of %d intervals hold the coverage, want %v", tally.held, tally.all, confidence)
		}
	}
}

func TestEstimateIsTheSameOnAnyNumberOfCores(t *testing.T) {
	om := oracle.Plain(slices.Repeat([]int{2, 3, 5}, 20)...)
	m := must(model.Parse(om.Text() + "IF [p0] = [p3] THEN [p1] <> [p4];"))
	a := must(metrics.NewAudit(t.Context(), suiteOf(m, om, oracle.NewRandom(1).Tests(om, 100, 1, 0)), metrics.Options{}))
	estimateOn := func(cores int) metrics.Estimate {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return must(a.Estimate(t.Context(), 4, metrics.EstimateOptions{Margin: 0.005}))
	}
	if diff := cmp.Diff(estimateOn(1), estimateOn(5)); diff != "" {
		t.Error(diff)
	}
}

func TestEstimateGivesUpIfNearlyNoTupleIsFeasible(t *testing.T) {
	om := oracle.Plain(slices.Repeat([]int{20}, 6)...)
	text := om.Text()
	for p := 1; p < 6; p++ {
		text += fmt.Sprintf("[p0] = [p%d];\n", p)
	}
	a := must(metrics.NewAudit(t.Context(), suiteOf(must(model.Parse(text)), om, [][]int{make([]int, 6)}), metrics.Options{}))
	_, err := a.Estimate(t.Context(), 6, metrics.EstimateOptions{Margin: 0.01})
	if err == nil || !strings.Contains(err.Error(), "1 in 1,000 random tuples are feasible") {
		t.Error(err)
	}
}
