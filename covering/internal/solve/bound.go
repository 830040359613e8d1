package solve

import (
	"context"
	"fmt"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/pairwise"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
)

// lowerBound is a number of tests below which none cover the problems, given rows
// that do and the steps that were spent on those. The end of ctx only makes it lower.
func (j *Job) lowerBound(ctx context.Context, problems []*problem.Problem, rows []*problem.Row, steps int64) (total int) {
	for _, p := range problems[1:] {
		total += p.LowerBound()
	}
	positive := problems[0]
	bound := positive.LowerBound()
	tests := problem.Tests(problem.GroupRows(problems, rows)[positive])
	if len(j.Space.Model.Rules) == 0 || len(tests) <= bound {
		return total + bound
	}
	if own := cost.ExclusiveBound(steps, int64(len(tests))*positive.TuplesPerTest()); own > 0 {
		bound = max(bound, countExclusive(ctx, positive, tests, own, j.Seed))
	}
	if len(tests) > bound && j.coversTangledPairs() {
		bound = j.raiseByPairs(ctx, bound)
	}
	return total + bound
}

// coversTangledPairs reports whether the job is of a greater strength, on a model whose pairs
// are for SolveTangled, and every suite for it covers them all.
func (j *Job) coversTangledPairs() bool {
	coversAll := func(d model.Layer) bool { return d.Strength > 2 && j.isWhole(d) }
	return len(j.Demand) == 1 && coversAll(j.Demand[0]) && j.Given.LeavesAll() && j.hasTangledRules()
}

// raiseByPairs returns the bound that SolveTangled proves for pairs, at up to the normal effort, if that is greater.
func (j *Job) raiseByPairs(ctx context.Context, bound int) int {
	someSteps := func(pairs int64) int64 { return min(j.Steps(pairs, 2), cost.GenerateNormal(pairs, 2)) }
	for _, steps := range []func(int64) int64{noSteps, someSteps} {
		suite, err := j.coverPairs(ctx, steps)
		if err != nil {
			break // ctx has ended
		}
		bound = max(bound, suite.LowerBound)
		// No bound for pairs is above the size of a suite for them.
		if len(suite.Tests) <= bound || j.Steps(int64(len(suite.Tests)), 2) == 0 {
			break
		}
	}
	return bound
}

func noSteps(int64) int64 { return 0 }

// coverPairs returns a suite for the pairs alone.
func (j *Job) coverPairs(ctx context.Context, steps func(pairs int64) int64) (*pairwise.Suite, error) {
	job := pairwise.Job{Space: j.Space, Given: j.Given, Steps: steps, Seed: j.Seed, Clock: j.Clock}
	return job.Cover(ctx)
}

// CheckRules refuses a job whose rules call for so many tests that it would not end in reasonable
// time. problem.CheckSize knows only the sizes of parameters, by which eight tests might do for thousands.
func (j *Job) CheckRules(ctx context.Context) error {
	if !j.coversTangledPairs() {
		return nil
	}
	d := j.Demand[0]
	sets := tuples.Choose(len(d.Parameters), d.Strength)
	if sets < cost.MinCheckedSets {
		return nil
	}
	suite, err := j.coverPairs(ctx, noSteps)
	if err != nil || float64(len(suite.Tests))*sets <= cost.MaxGrowWork {
		return err
	}
	question := remedy.Ask("strength %d over %s makes %.2g parameter sets, and under these rules even the pairs take about %s; lower the strength",
		d.Strength, words.Count(len(d.Parameters), "parameter"), sets, words.Count(len(suite.Tests), "test"))
	question = question.With(remedy.Strengthen.Set("GROUP", "to raise it only where it matters"), remedy.NoLimit.Set("", "to wait for it"))
	return fmt.Errorf("%w: %w", cost.ErrTooBig, question)
}
