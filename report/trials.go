package report

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"sync"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/sampling"
)

// A trial draws random tests until they cover every pair, and notes their coverage at each
// stop on the way. The first trial is a pilot: the work of its first draws settles how long
// a trial may be, and its length then settles how many trials fit in the budget.

// Limits on the trials. Higher ones give steadier figures, for more time and memory.
const (
	maxTrials = 2000
	// enoughTrials are the fewest of which 5% is one. Trials are shortened to make room for them.
	enoughTrials  = 20
	minTrials     = 3
	maxTrialTests = 200_000
	maxTrialCells = 4_000_000 // tests × parameters
	maxTrialStops = 80
	// sideShare is the part of the budget for a way of drawing that is only set beside the uniform one.
	sideShare = 0.1
	// For the sake of enoughTrials, the uniform way may take a multiple of the budget, and the others a larger part.
	uniformStretch = 2
	sideStretch    = 0.5
	// The work of a draw is the mean of probeTests, or of as many as take probeWork.
	probeTests = 32
	probeWork  = 2e7
	// workPerReport is the drawing between reports of progress.
	workPerReport = 2e7
)

// maxCurveStrength is the highest strength that is drawn as a curve with a band.
// Of higher ones only the mean is used.
const maxCurveStrength = 3

// randomTesting is one way to draw tests, with its trials.
type randomTesting struct {
	name  string
	draw  sampling.Drawing
	share float64 // of the budget
	limit int     // the most tests that one trial draws

	pilot       *sampling.Stream // that of the first trial, until it has run
	workPerTest float64          // to draw one
	trials      []trial
}

// trial is one stream of random tests, as sampling draws it with the seed.
type trial struct {
	seed uint64
	// coverage is by strength, then by stop. Costly strengths are left to the first trials.
	coverage map[int][]float64
	needed   testsNeeded
}

func (c *comparer) seedOf(trial int) uint64 { return seeds.Resolve(c.options.Seed) + uint64(trial) }

// probe starts the pilot, to learn the work of a draw.
func (c *comparer) probe(ctx context.Context, r *randomTesting) (err error) {
	if r.pilot, err = r.draw(ctx, seeds.Exactly(c.seedOf(0))); err != nil {
		return err
	}
	tests := 0
	for tests < c.withinPopulation(probeTests) && r.pilot.Work() < probeWork {
		tests++
		if _, err := r.pilot.Tests(tests); err != nil {
			return err
		}
	}
	r.workPerTest = float64(r.pilot.Work() / int64(tests))
	return nil
}

// withinPopulation lowers a number of different tests to that of the valid ones.
func (c *comparer) withinPopulation(tests int) int {
	if valid := c.population.Size; valid.IsInt64() {
		return int(min(int64(tests), max(valid.Int64(), 1)))
	}
	return tests
}

// trialWork forecasts drawing so many tests and measuring their pairs.
func (c *comparer) trialWork(r *randomTesting, tests int) float64 {
	return r.workPerTest*float64(tests) + c.curveWork(tests, 2)
}

// affordableTests is the longest trial within some work, and within memory.
func (c *comparer) affordableTests(r *randomTesting, work float64) int {
	most := min(maxTrialTests, maxTrialCells/len(c.model.Parameters))
	return sort.Search(most, func(tests int) bool { return c.trialWork(r, tests+1) > work })
}

// limitTrials sets the stops, which span the charts as far as the fewest trials can be paid
// for, and how far each way of drawing may go beyond them.
func (c *comparer) limitTrials() {
	last := c.minChartedTests()
	for _, s := range c.Strategies {
		last = max(last, s.Tests)
	}
	for _, r := range c.randoms {
		last = min(last, c.affordableTests(r, c.budget.trials/minTrials))
	}
	last = max(c.Random.Tests, c.withinPopulation(last))
	c.stops = spacedCounts(last, maxTrialStops, c.Random.Tests)
	for _, r := range c.randoms {
		r.limit = max(last, c.affordableTests(r, uniformStretch*r.share*c.budget.trials/enoughTrials))
	}
	c.uniform().limit = max(last, c.withinPopulation(c.uniform().limit))
	c.ToComplete.Limit = c.uniform().limit
}

// measuredTests is how far a trial is measured at a strength.
func (c *comparer) measuredTests(t int) int {
	if t > maxCurveStrength {
		return c.Random.Tests
	}
	return slices.Max(c.stops)
}

// trialCount is how many trials of so much work each are measured at strength t.
func (c *comparer) trialCount(r *randomTesting, work float64, t int) int {
	if c.options.Trials != 0 && r == c.uniform() {
		return c.options.Trials
	}
	// Pairs are what is compared, so each higher strength has half the budget of the one before.
	whole := c.budget.trials / float64(int(1)<<(t-2))
	stretch := sideStretch
	if r == c.uniform() {
		stretch = uniformStretch
	}
	count := max(r.share*whole/work, min(stretch*whole/work, enoughTrials), minTrials)
	return int(min(count, float64(cmp.Or(c.options.Trials, maxTrials)), maxTrials))
}

// trialRun is the trials of one way of drawing, as they run.
type trialRun struct {
	*comparer
	*randomTesting
	task   string      // of the progress
	guess  int         // at the tests that cover every pair
	counts map[int]int // of the trials, by strength

	mutex          sync.Mutex
	done, forecast float64 // work
}

func (c *comparer) runTrials(ctx context.Context, r *randomTesting) error {
	// The pilot's guess is a few times the pairwise suite, as for the coupon collector.
	const pilotMultiple = 4
	pilot := &trialRun{comparer: c, randomTesting: r, task: "first trial of " + r.name, guess: pilotMultiple * c.Random.Tests, forecast: c.trialWork(r, r.limit)}
	pairs, err := pilot.drawUntilComplete(ctx, r.pilot)
	if err != nil {
		return err
	}
	run := c.planTrials(r, cmp.Or(testsNeededBy(pairs)[allPairs], r.limit))
	r.trials = make([]trial, run.counts[2])
	err = parallel.Each(ctx, len(r.trials), func(i int) (err error) {
		r.trials[i], err = run.runTrial(ctx, i)
		return err
	})
	r.pilot = nil
	return err
}

// planTrials fits trials into the budget, given the length of the pilot.
func (c *comparer) planTrials(r *randomTesting, length int) *trialRun {
	// Most trials end within half as many tests again.
	run := &trialRun{comparer: c, randomTesting: r, task: "trials of " + r.name, guess: r.within(length+length/2, c.stops)}
	work := c.trialWork(r, run.guess)
	count := c.trialCount(r, work, 2)
	run.counts = map[int]int{1: count, 2: count}
	run.forecast = float64(count) * work
	for _, t := range c.Strengths[2:] {
		work := c.curveWork(c.measuredTests(t), t)
		run.counts[t] = min(count, c.trialCount(r, work, t))
		run.forecast += float64(run.counts[t]) * work
	}
	return run
}

// within moves a length of a trial to between the last stop and the limit.
func (r *randomTesting) within(length int, stops []int) int {
	return min(max(length, slices.Max(stops)), r.limit)
}

// advance reports some more work as done.
func (run *trialRun) advance(work float64) {
	run.mutex.Lock()
	defer run.mutex.Unlock()
	run.done += work
	run.progress(run.task, min(run.done/run.forecast, 1))
}

// runTrial measures a trial at each strength whose count of trials includes its number.
func (run *trialRun) runTrial(ctx context.Context, number int) (_ trial, err error) {
	stream := run.pilot
	if number > 0 {
		if stream, err = run.draw(ctx, seeds.Exactly(run.seedOf(number))); err != nil {
			return trial{}, err
		}
	}
	pairs, err := run.drawUntilComplete(ctx, stream)
	if err != nil {
		return trial{}, err
	}
	coverage := map[int][]float64{2: run.atStops(pairs)}
	for _, t := range run.Strengths {
		if t == 2 || number >= run.counts[t] {
			continue
		}
		curve, err := run.measure(ctx, stream, run.measuredTests(t), t)
		if err != nil {
			return trial{}, err
		}
		coverage[t] = run.atStops(curve)
		if t > 2 {
			run.advance(run.curveWork(run.measuredTests(t), t))
		}
	}
	return trial{seed: run.seedOf(number), coverage: coverage, needed: testsNeededBy(pairs)}, nil
}

// drawUntilComplete measures ever more of a stream, starting with the guess, until it covers every pair or reaches the limit.
func (run *trialRun) drawUntilComplete(ctx context.Context, stream *sampling.Stream) (metrics.Curve, error) {
	const growth = 2
	testsPerReport := 1 + int(workPerReport/run.workPerTest)
	drawn := 0
	for length := run.guess; ; length *= growth {
		length = run.within(length, run.stops)
		for drawn < length {
			more := min(testsPerReport, length-drawn)
			drawn += more
			if _, err := stream.Tests(drawn); err != nil {
				return metrics.Curve{}, err
			}
			run.advance(float64(more) * run.workPerTest)
		}
		pairs, err := run.measure(ctx, stream, length, 2)
		if err != nil || pairs.After(length).Covered == pairs.Feasible || length == run.limit {
			run.advance(run.curveWork(length, 2))
			return pairs, err
		}
	}
}

// measure returns the curve of the first tests of a stream.
func (c *comparer) measure(ctx context.Context, stream *sampling.Stream, length, t int) (metrics.Curve, error) {
	tests, err := stream.Tests(length)
	if err != nil {
		return metrics.Curve{}, err
	}
	return c.meter.Curve(ctx, tests, t)
}

func (c *comparer) atStops(curve metrics.Curve) []float64 {
	shares := make([]float64, len(c.stops))
	for i, tests := range c.stops {
		shares[i] = curve.After(tests).Ratio()
	}
	return shares
}
