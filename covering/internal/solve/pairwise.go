package solve

import (
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/pairwise"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
)

// IsTangled reports whether the job is for SolveTangled: all pairs, of a model in
// which rules bind so many parameters that arrays with structure are of no use.
func (j *Job) IsTangled() bool {
	allPairs := len(j.Demand) == 1 && j.Demand[0].Strength == 2 && j.isWhole(j.Demand[0])
	return allPairs && j.hasTangledRules()
}

// isWhole reports whether a layer asks for every tuple of its strength.
func (j *Job) isWhole(d model.Layer) bool {
	return d.Whole() && len(d.Parameters) == len(j.Space.Layout.Order)
}

func (j *Job) hasTangledRules() bool {
	inputs := j.Space.Layout.Order
	ruled := len(lists.Filter(inputs, j.Space.Ruled))
	if len(j.SubModels) > 0 || ruled < cost.MinTangledInputs || !j.Space.SuitsPairwise() {
		return false
	}
	thirdLargest := j.Space.Layout.Sizes[inputs[2]]
	return thirdLargest <= cost.MaxTangledValues || len(j.Space.Model.Rules) >= cost.MinTangledRules
}

// SolveTangled is Pose and Solve, by package pairwise.
func (j *Job) SolveTangled(ctx context.Context) (*Solution, error) {
	job := pairwise.Job{
		Space:    j.Space,
		Given:    j.Given,
		SeedRows: j.SeedRows,
		Budget:   j.Budget,
		Steps:    func(pairs int64) int64 { return j.Steps(pairs, 2) },
		Seed:     j.Seed,
		Clock:    j.Clock,
		Progress: j.Progress,
	}
	suite, err := job.Cover(ctx)
	if err != nil {
		return nil, err
	}
	solution := &Solution{Tests: suite.Tests, LowerBound: suite.LowerBound, OverBudget: suite.OverBudget, Interrupted: suite.Interrupted}
	weighted := j.Space.Model.HasWeights()
	if !weighted && !j.MarkFree {
		return solution, nil
	}
	ctx, _ = search.Finishing(ctx)
	return solution, j.useDontCares(ctx, solution, weighted)
}

// useDontCares heeds the weights of values, if there are any, and MarkFree in tests that are finished.
func (j *Job) useDontCares(ctx context.Context, solution *Solution, weighted bool) error {
	problems, err := problem.Pose(ctx, j.Space, j.Demand, j.Given, nil)
	if err != nil {
		return err
	}
	p := problems[0]
	rows := make([]*problem.Row, len(solution.Tests))
	for i, test := range solution.Tests {
		fixed := p.Base
		if i < len(j.SeedRows) {
			fixed = j.SeedRows[i]
		}
		rows[i] = &problem.Row{Cells: slices.Clone(fixed), Test: test, Fixed: fixed}
	}
	if weighted && worthMarkingDontCares(p, rows, j.Steps(j.extent(problems))) {
		if err := markDontCares(ctx, p, rows); err != nil {
			return err
		}
		fillDontCares(p, rows)
	}
	if j.MarkFree {
		solution.Free, err = findFree(ctx, problems, rows)
	}
	return err
}
