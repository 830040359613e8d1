package report

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/table"
)

// Random is what suites of random tests cover, over many trials.
type Random struct {
	Tests int          `json:"tests"`
	Bands map[int]Band `json:"coverage"` // by strength
}

// Band is the spread of coverage at one strength.
type Band struct {
	Trials int     `json:"trials"`
	Mean   float64 `json:"mean"`
	Low    float64 `json:"p5"`
	High   float64 `json:"p95"`
	// Expected is the closed form of the mean, for a model without rules.
	Expected *float64 `json:"expected,omitempty"`
}

// Spread is percentiles of a number of tests. One that lies beyond the Limit of a trial is nil.
type Spread struct {
	Low    *int `json:"p5"`
	Median *int `json:"median"`
	High   *int `json:"p95"`
	Limit  int  `json:"limit"`
}

// Describe writes one of the percentiles: "1,200", or "over 200,000" if it is nil.
func (s Spread) Describe(percentile *int) string {
	if percentile == nil {
		return "over " + words.Number(s.Limit)
	}
	return words.Number(*percentile)
}

// planRandom settles the ways of drawing, the size of a random suite and the length of a trial.
func (c *comparer) planRandom(ctx context.Context) error {
	if !c.population.Uniform {
		c.warn("the rules are too tangled for uniform draws, so the random figures are only a guide")
	}
	if err := c.listRandomTestings(ctx); err != nil {
		return err
	}
	for _, r := range c.randoms {
		if err := c.probe(ctx, r); err != nil {
			return err
		}
	}
	c.Random = Random{Tests: c.randomSuiteSize(), Bands: map[int]Band{}}
	if err := c.population.CheckDraws(c.Random.Tests); err != nil {
		return err
	}
	c.leaveOutSlowDrawings()
	c.limitTrials()
	return nil
}

// randomSuiteSize is as CompareOptions.Tests says. By default it also heeds the budget.
func (c *comparer) randomSuiteSize() int {
	if c.options.Tests != 0 {
		return c.options.Tests
	}
	if pairwise := c.pairwise(); pairwise != nil {
		affordable := max(1, c.budget.randomSuites/minTrials/c.uniform().workPerTest)
		if affordable < float64(pairwise.Tests) {
			c.cut(RandomTrials, "a random suite has fewer tests than the 2-way one, as each is slow to draw")
			return int(affordable)
		}
		return pairwise.Tests
	}
	largestGiven := 0
	for _, s := range c.Strategies {
		if s.Kind == Given {
			largestGiven = max(largestGiven, s.Tests)
		}
	}
	affordable := c.affordableTests(c.uniform(), c.budget.trials/minTrials)
	return max(1, c.withinPopulation(min(cmp.Or(largestGiven, c.leastPairwise), affordable)))
}

// leaveOutSlowDrawings drops each way of drawing, but the uniform one, whose draws for the fewest trials would pass the whole budget.
func (c *comparer) leaveOutSlowDrawings() {
	kept := c.randoms[:1]
	for _, r := range c.randoms[1:] {
		if minTrials*r.workPerTest*float64(c.Random.Tests) > c.budget.trials {
			c.cut(RandomTrials, "%q is not tried", r.name)
			continue
		}
		kept = append(kept, r)
	}
	c.randoms = kept
}

// addRandom runs the trials, and adds the mean of each way of drawing as a strategy after the generated ones.
func (c *comparer) addRandom(ctx context.Context) error {
	c.inTrials = true
	var drawn []Strategy
	for _, r := range c.randoms {
		if err := c.runTrials(ctx, r); err != nil {
			return err
		}
		strategy := c.strategyOf(r)
		if err := c.weighRandom(ctx, &strategy, r); err != nil {
			return err
		}
		drawn = append(drawn, strategy)
	}
	at := slices.IndexFunc(c.Strategies, func(s Strategy) bool { return s.Kind == Given })
	if at < 0 {
		at = len(c.Strategies)
	}
	c.Strategies = slices.Insert(c.Strategies, at, drawn...)
	c.addUniformSpreads()
	c.noteShortTrials()
	return nil
}

// listRandomTestings lists the uniform draw, then that of a value at a time, and that by usage if there are weights.
func (c *comparer) listRandomTestings(ctx context.Context) error {
	c.randoms = []*randomTesting{{name: randomName, draw: c.population.Different(), share: 1}}
	if c.options.Brief {
		return nil
	}
	c.randoms = append(c.randoms, &randomTesting{name: valueByValueName, draw: c.population.ValueByValue(), share: sideShare})
	if !c.model.HasWeights() {
		return nil
	}
	byUsage, err := c.population.ByUsage(ctx)
	c.randoms = append(c.randoms, &randomTesting{name: byWeightsName, draw: byUsage, share: sideShare})
	return err
}

// strategyOf gives the mean coverage of the trials, and the median of the tests that they needed.
func (c *Comparison) strategyOf(r *randomTesting) Strategy {
	s := Strategy{
		Name:        r.name,
		Kind:        Drawn,
		Tests:       c.Random.Tests,
		Coverage:    map[int]float64{},
		TestsNeeded: r.testsNeeded(0.5).byPercent(),
		Trials:      len(r.trials),
		TrialLimit:  r.limit,
	}
	for _, t := range c.Strengths {
		s.Coverage[t] = r.band(t, c.suiteStop()).Mean
	}
	return s
}

func (c *Comparison) uniform() *randomTesting { return c.randoms[0] }

// addUniformSpreads says how the trials of uniform draws vary.
func (c *comparer) addUniformSpreads() {
	uniform := c.uniform()
	for _, t := range c.Strengths {
		band := uniform.band(t, c.suiteStop())
		if expected, known := sampling.ExpectedCoverage(c.model, t, c.Random.Tests); known {
			band.Expected = new(math.Round(expected*1e9) / 1e9)
		}
		c.Random.Bands[t] = band
	}
	c.ToComplete.Low = unlessZero(uniform.testsNeeded(0.05)[allPairs])
	c.ToComplete.Median = unlessZero(uniform.testsNeeded(0.5)[allPairs])
	c.ToComplete.High = unlessZero(uniform.testsNeeded(0.95)[allPairs])
}

// noteShortTrials says where the budget left the uniform trials too few for their percentiles, or too short for their median.
func (c *comparer) noteShortTrials() {
	for _, t := range c.CurveStrengths() {
		if trials := c.Random.Bands[t].Trials; c.options.Trials == 0 && trials < enoughTrials {
			c.cut(RandomTrials, "the %s of random tests are measured in only %s, so their spread is rough", words.Tuples(t), words.Count(trials, "trial"))
		}
	}
	if c.ToComplete.Median == nil {
		c.cut(RandomTrials, "each trial stops at %s, before most have covered every pair", words.Count(c.ToComplete.Limit, "test"))
	}
}

// suiteStop is the index of the stop at the size of a random suite.
func (c *Comparison) suiteStop() int { return slices.Index(c.stops, c.Random.Tests) }

// band is the spread of the trials' coverage at the stop with the given index.
func (r *randomTesting) band(t, stop int) Band {
	var shares []float64
	for _, trial := range r.trials {
		if coverage := trial.coverage[t]; coverage != nil {
			shares = append(shares, coverage[stop])
		}
	}
	slices.Sort(shares)
	// Summed in order, since stat.Mean uses vector instructions whose rounding differs by processor.
	sum := 0.0
	for _, share := range shares {
		sum += share
	}
	return Band{
		Trials: len(shares),
		Mean:   sum / float64(len(shares)),
		Low:    stat.Quantile(0.05, stat.Empirical, shares, nil),
		High:   stat.Quantile(0.95, stat.Empirical, shares, nil),
	}
}

// TrialTable returns a row for each trial of uniform draws. Drawing with its seed gives the same tests again.
func (c *Comparison) TrialTable() table.Sheet {
	fields := table.Fields(table.Integer, "trial", "tests", "tests_to_complete")
	fields = append(fields, table.Field{Name: "seed"})
	for _, t := range c.Strengths {
		fields = append(fields, table.ShareFields(metrics.Percent, "coverage_"+strconv.Itoa(t))...)
	}
	rows := make([][]string, len(c.uniform().trials))
	for i := range rows {
		rows[i] = c.trialRow(i)
	}
	return table.NewSheet(fields, rows)
}

func (c *Comparison) trialRow(i int) []string {
	trial := c.uniform().trials[i]
	toComplete := ""
	if trial.needed[allPairs] > 0 {
		toComplete = strconv.Itoa(trial.needed[allPairs])
	}
	row := []string{strconv.Itoa(i + 1), strconv.Itoa(c.Random.Tests), toComplete, strconv.FormatUint(trial.seed, 10)}
	for _, t := range c.Strengths {
		cell := ""
		if coverage := trial.coverage[t]; coverage != nil {
			cell = decimal(coverage[c.suiteStop()])
		}
		row = append(row, cell)
	}
	return row
}
