package report

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/sampling"
)

// A trial draws random tests until they cover every pair, and notes their coverage
// at each stop on the way. The number of trials follows from an estimate of their
// cost and not from a clock, so that a seed gives the same figures on any machine.

// Limits on the trials. Higher ones give steadier figures, for more time and memory.
const (
	maxTrials        = 2000
	minTrialsForBand = 20
	minTrialsForMean = 3
	maxTrialTests    = 200_000
	maxTrialCells    = 4_000_000 // tests × parameters
	maxTrialStops    = 80
	// trialBudget is the estimated time for all the trials of one strength, in nanoseconds.
	trialBudget = 2e9
	// sideShare is the part of those limits for a way of drawing that is only set beside the uniform one.
	sideShare = 0.05
)

// Rough costs of a trial's parts, in nanoseconds. An error in them changes only
// how many trials are run.
const (
	drawnCellCost  = 60
	prefixCost     = 300 // for each set of t−1 parameters
	prefixTestCost = 5   // for each such set, test and block of parameters
	blockWidth     = 60  // parameters
	setCost        = 10  // for each set of t parameters
)

// maxCurveStrength is the highest strength that is drawn as a curve with a band.
// Of higher ones only the mean is used.
const maxCurveStrength = 3

// randomTesting is one way to draw tests, with its trials.
type randomTesting struct {
	name string
	draw sampling.Drawing
	// share is its part of maxTrialTests, maxTrialCells and trialBudget.
	share  float64
	limit  int // the most tests that one trial draws
	trials []trial
}

// trial is one stream of random tests, as sampling draws it with the seed.
type trial struct {
	seed uint64
	// coverage is by strength, then by stop. Costly strengths are left to the first trials.
	coverage map[int][]float64
	needed   testsNeeded
}

func (c *comparer) runTrials(ctx context.Context, r *randomTesting) error {
	// A pilot shows how long a trial is, and so how many fit in the budget.
	pilot, err := c.drawUntilComplete(ctx, r, 0, 8*c.Random.Tests)
	if err != nil {
		return err
	}
	length := cmp.Or(testsNeededBy(pilot.pairs)[allPairs], r.limit)
	count := c.trialCount(r, 2*length, 2)
	countByStrength := map[int]int{1: count, 2: count}
	for _, t := range c.Strengths[2:] {
		countByStrength[t] = c.trialCount(r, c.measuredTests(t), t)
	}

	r.trials = make([]trial, count)
	var started atomic.Int64
	return parallel.Each(ctx, count, func(i int) (err error) {
		c.progress("trials of "+r.name, float64(started.Add(1))/float64(count))
		r.trials[i], err = c.runTrial(ctx, r, i, length+length/2, countByStrength)
		return err
	})
}

// affordableTests is the most that a trial with a share of the limits draws.
func (c *comparer) affordableTests(share float64) int {
	return int(share * float64(min(maxTrialTests, maxTrialCells/len(c.model.Parameters))))
}

// uniformLimit is the most tests that one trial of different tests draws.
func (c *comparer) uniformLimit() int {
	limit := max(c.Random.Tests, c.affordableTests(1))
	if valid := c.population.Size; valid.IsInt64() {
		return int(min(int64(limit), valid.Int64()))
	}
	return limit
}

// chooseStops spans the charts, and includes the size of a random suite.
func (c *comparer) chooseStops() []int {
	last := c.minChartedTests()
	for _, s := range c.Strategies {
		last = max(last, s.Tests)
	}
	return spacedCounts(min(last, c.ToComplete.Limit), maxTrialStops, c.Random.Tests)
}

// measuredTests is how far a trial is measured at a strength.
func (c *comparer) measuredTests(t int) int {
	if t > maxCurveStrength {
		return c.Random.Tests
	}
	return slices.Max(c.stops)
}

// trialCount is how many trials of so many tests are measured at strength t.
func (c *comparer) trialCount(r *randomTesting, tests, t int) int {
	if c.options.Trials != 0 && r.name == randomName {
		return c.options.Trials
	}
	inputs := len(c.model.Inputs())
	drawing := drawnCellCost * float64(tests*inputs)
	perPrefix := prefixCost + prefixTestCost*float64(tests)*float64(1+inputs/blockWidth)
	cost := drawing + tuples.Choose(inputs, t-1)*perPrefix + setCost*tuples.Choose(inputs, t)
	least := minTrialsForBand
	if t > maxCurveStrength {
		least = minTrialsForMean
	}
	return min(cmp.Or(c.options.Trials, maxTrials), int(min(maxTrials, max(float64(least), r.share*trialBudget/cost))))
}

// runTrial measures a trial at each strength whose count of trials includes its number.
func (c *comparer) runTrial(ctx context.Context, r *randomTesting, number, guess int, countByStrength map[int]int) (trial, error) {
	s, err := c.drawUntilComplete(ctx, r, number, guess)
	if err != nil {
		return trial{}, err
	}
	coverage := map[int][]float64{2: c.atStops(s.pairs)}
	for _, t := range c.Strengths {
		if t == 2 || number >= countByStrength[t] {
			continue
		}
		curve, err := c.meter.Curve(ctx, s.tests[:c.measuredTests(t)], t)
		if err != nil {
			return trial{}, err
		}
		coverage[t] = c.atStops(curve)
	}
	return trial{seed: s.seed, coverage: coverage, needed: testsNeededBy(s.pairs)}, nil
}

// stream is the tests of a trial.
type stream struct {
	seed  uint64
	tests [][]model.Code
	pairs metrics.Curve
}

// drawUntilComplete draws ever longer streams, starting with a guess at the
// length, until one covers every pair or reaches the limit.
func (c *comparer) drawUntilComplete(ctx context.Context, r *randomTesting, number, guess int) (s stream, err error) {
	const growth = 3
	s.seed = seeds.Resolve(c.options.Seed) + uint64(number)
	length := max(guess, slices.Max(c.stops))
	for {
		length = min(length, r.limit)
		s.tests, err = r.draw(ctx, length, seeds.Exactly(s.seed))
		if err != nil {
			return stream{}, err
		}
		s.pairs, err = c.meter.Curve(ctx, s.tests, 2)
		if err != nil {
			return stream{}, err
		}
		if s.pairs.After(length).Covered == s.pairs.Feasible || length == r.limit {
			return s, nil
		}
		length *= growth
	}
}

func (c *comparer) atStops(curve metrics.Curve) []float64 {
	shares := make([]float64, len(c.stops))
	for i, tests := range c.stops {
		shares[i] = curve.After(tests).Ratio()
	}
	return shares
}
