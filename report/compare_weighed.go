package report

import (
	"context"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// A random strategy is weighed in as many trials as fit a share of the budget of the trials, within these limits.
const (
	maxWeighedTrials = 100
	// Rough costs of weighing a parameter set, in nanoseconds.
	weighedSetCost = 2000
	logRowsPerStep = 10
)

// addHeaviest adds, for each weighing, the tests that cover most weight. With as
// many tests as pairwise has, those would be the pairwise ones.
func (c *comparer) addHeaviest(ctx context.Context) error {
	budget := c.options.Tests
	if budget == 0 || c.pairwise() == nil || budget >= c.pairwise().Tests {
		return nil
	}
	for _, w := range c.options.Weighings {
		options := c.generating("heaviest tests", covering.Options{Strength: 2, Budget: budget, Weighing: &w})
		result, err := covering.Generate(ctx, c.model, options)
		if err != nil {
			return err
		}
		strategy := Strategy{Name: "heaviest first (" + w.Name() + ")", Kind: Heaviest, Tests: len(result.Tests), tests: result.Tests}
		c.Strategies = append(c.Strategies, strategy)
	}
	return nil
}

// addCaveats warns of whatever in a log could skew the figures.
func (c *comparer) addCaveats(ctx context.Context) error {
	for _, w := range c.options.Weighings {
		if w.Log == nil {
			continue
		}
		weighed, err := WeighTests(ctx, c.meter, c.model, nil, w, 2)
		if err != nil {
			return err
		}
		for _, caveat := range weighed.Caveats() {
			c.warn(strings.TrimSuffix(caveat, "."))
		}
	}
	return nil
}

// weigh gives a strategy the mean weighed coverage of some suites.
func (c *comparer) weigh(ctx context.Context, s *Strategy, suites ...[][]model.Code) error {
	for _, w := range c.options.Weighings {
		means := map[int]float64{}
		for _, t := range c.CurveStrengths() {
			weighedSuites := suites[:min(len(suites), c.weighedTrials(w, t))]
			sum, hasWeight := 0.0, false
			for i, tests := range weighedSuites {
				c.progress("weighing "+s.Name, float64(i)/float64(len(weighedSuites)))
				weighed, err := c.meter.Weigh(ctx, tests, w, t)
				if err != nil {
					return err
				}
				sum += weighed.Covered
				hasWeight = weighed.Sets > 0
			}
			if hasWeight {
				means[t] = sum / float64(len(weighedSuites))
			}
		}
		if w.Log != nil {
			s.UsageCoverage = means
		} else {
			s.WeightedCoverage = means
		}
	}
	return nil
}

// weighingWork forecasts weighing one suite.
func (c *comparer) weighingWork(w coded.Weighing, t int) float64 {
	perSet := float64(weighedSetCost)
	if w.Log != nil {
		perSet += float64(w.Log.Len() / logRowsPerStep)
	}
	return perSet * tuples.Choose(len(c.model.Inputs()), t)
}

func (c *comparer) weighedTrials(w coded.Weighing, t int) int {
	affordable := sideShare * c.budget.trials / c.weighingWork(w, t)
	return int(max(minTrials, min(affordable, maxWeighedTrials)))
}

// weighRandom weighs the random suites of the first trials.
func (c *comparer) weighRandom(ctx context.Context, s *Strategy, r *randomTesting) error {
	if len(c.options.Weighings) == 0 {
		return nil
	}
	var suites [][][]model.Code
	for _, trial := range r.trials[:min(len(r.trials), maxWeighedTrials)] {
		stream, err := r.draw(ctx, seeds.Exactly(trial.seed))
		if err != nil {
			return err
		}
		tests, err := stream.Tests(c.Random.Tests)
		if err != nil {
			return err
		}
		suites = append(suites, tests)
	}
	return c.weigh(ctx, s, suites...)
}
