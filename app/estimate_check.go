package app

import (
	"context"
	"fmt"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/sampling"
)

// chanceTrials is how many random suites must all fail to cover every pair before one that
// does is taken for generated. Of samples that really are random, at most 1 in e × chanceTrials is refused.
const chanceTrials = 1000

// checkNotPairwise refuses a suite of valid tests that covers every pair with fewer than chance could: a Monte Carlo test.
func checkNotPairwise(ctx context.Context, s *coded.Suite, differentTests int, population *sampling.Population) error {
	if len(s.Model.Inputs()) < 2 || !population.Uniform {
		return nil
	}
	meter, err := metrics.NewMeter(ctx, s.Model, 2, metrics.Options{})
	if err != nil {
		return err
	}
	coversAll := func(tests [][]model.Code) (bool, error) {
		pairs, err := meter.Coverage(ctx, tests, 2)
		return err == nil && pairs.Covered == pairs.Feasible, err
	}
	if complete, err := coversAll(lists.Map(lists.UpTo(s.Len()), s.Test)); !complete {
		return err
	}
	for trial := range uint64(chanceTrials) {
		tests, err := population.Tests(ctx, differentTests, sampling.DrawOptions{Seed: trial + 1})
		if err != nil {
			return err
		}
		if complete, err := coversAll(tests); complete || err != nil {
			return err
		}
	}
	return fmt.Errorf("%s covers every pair in %s, which none of %s random suites of that size does; no bound holds for tests that were not drawn at random",
		s.Name, words.Count(differentTests, "test"), words.Number(chanceTrials))
}
