package solve

import (
	"context"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/pairwise"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/model"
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
	return len(j.Demand) == 1 && coversAll(j.Demand[0]) && j.Given.Earning.IsEmpty() && j.hasTangledRules()
}

// raiseByPairs returns the bound that SolveTangled proves for pairs, at up to the normal effort, if that is greater.
func (j *Job) raiseByPairs(ctx context.Context, bound int) int {
	noSteps := func(int64) int64 { return 0 }
	someSteps := func(pairs int64) int64 { return min(j.Steps(pairs, 2), cost.GenerateNormal(pairs, 2)) }
	for _, steps := range []func(int64) int64{noSteps, someSteps} {
		job := pairwise.Job{Space: j.Space, Given: j.Given, Steps: steps, Seed: j.Seed, Clock: j.Clock}
		suite, err := job.Cover(ctx)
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
