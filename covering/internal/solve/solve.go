// Package solve runs the searches that make a covering array, in turn, and shares
// the steps and the time among them.
//
// For each problem it makes a draft, by IPOG and by the direct constructions. It
// then improves the draft, by the searches for structured arrays and by shrinking.
// Last, it fills the don't-care cells and orders the rows by what each adds.
package solve

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/covering/internal/shrink"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// Job is a request for a covering array.
type Job struct {
	Space  *space.Space
	Demand []model.Layer
	// Given are tests whose tuples need not be covered again.
	Given *problem.Suite
	// SeedRows are tests, whole or partial, that must appear.
	SeedRows [][]model.Code
	// SubModels are groups of parameters that should take few different configurations.
	SubModels []model.Group
	// Budget, if set, is the most tests.
	Budget int
	// MarkFree asks for Solution.Free.
	MarkFree bool

	// Steps gives the steps to spend on so many tuples, of up to a strength.
	Steps func(tuples int64, strength int) int64
	// BeatNormal also runs a search of the normal effort, and keeps the smaller
	// suite. A longer search takes other paths, and could otherwise end above it.
	BeatNormal bool
	Seed       uint64
	Clock      search.Clock
	Progress   search.Progress
}

// Solution is the tests for a Job.
type Solution struct {
	// Tests are the seed rows, then the rest with the best gain first.
	Tests [][]model.Code
	// Free lists, by test, parameters that may all take any value that is not negative.
	Free [][]int
	// LowerBound is a number of tests below which none cover all that is needed.
	LowerBound int
	// OverBudget is set if tests had to be left out.
	OverBudget bool
	// Interrupted is set if the context ended while shrinking.
	Interrupted bool
}

// Pose returns the job's problems.
func (j *Job) Pose(ctx context.Context) ([]*problem.Problem, error) {
	j.Progress.Report(search.ApplyingRules, 0)
	return problem.Pose(ctx, j.Space, j.Demand, j.Given, j.SeedRows)
}

// Solve finds the tests for the job's problems. Once a complete suite exists, the end of ctx is no error.
func (j *Job) Solve(ctx context.Context, problems []*problem.Problem) (*Solution, error) {
	steps := j.Steps(j.extent(problems))
	if j.Budget > 0 {
		steps /= 2 // maximizeCoverage has the other half
	}
	rows, err := j.coverWithSubModels(ctx, problems, steps)
	if err != nil {
		return nil, err
	}
	lowerBound := j.lowerBound(ctx, problems, rows, steps)
	finishing, interrupted := search.Finishing(ctx)
	rows, err = j.order(finishing, problems, rows)
	if err != nil {
		return nil, err
	}
	overBudget := j.Budget > 0 && len(rows) > j.Budget
	if overBudget {
		rows = rows[:j.Budget]
		j.maximizeCoverage(ctx, problems, rows, steps)
		finishing, interrupted = search.Finishing(ctx)
		rows, err = j.order(finishing, problems, rows)
		if err != nil {
			return nil, err
		}
	}
	solution := &Solution{Tests: problem.Tests(rows), LowerBound: lowerBound, OverBudget: overBudget, Interrupted: interrupted}
	if j.MarkFree {
		solution.Free, err = findFree(finishing, problems, rows)
	}
	return solution, err
}

// extent returns how many tuples are needed, and their greatest strength.
func (j *Job) extent(problems []*problem.Problem) (tuples int64, strength int) {
	for _, p := range problems {
		tuples += p.NeededCount()
	}
	for _, d := range j.Demand {
		strength = max(strength, d.Strength)
	}
	return tuples, strength
}

// cover returns complete rows for each of the problems. Once each has some, the end of ctx is no error.
func (j *Job) cover(ctx context.Context, problems []*problem.Problem, steps int64) (all []*problem.Row, err error) {
	drafts := make([]*draft, len(problems))
	weights := make([]float64, len(problems))
	weightLeft := 0.0
	for i, p := range problems {
		drafts[i], err = newDraft(ctx, p, j.Progress.Of(search.Growing))
		if err != nil {
			return nil, err
		}
		weights[i] = drafts[i].weight()
		weightLeft += weights[i]
	}
	totalWeight := max(weightLeft, 1)
	timeShare := 1.0
	if j.Budget > 0 {
		timeShare = 0.5 // maximizeCoverage has the rest
	}
	var normalSteps int64
	if j.BeatNormal {
		normalSteps = cost.GenerateNormal(j.extent(problems))
	}
	for i, d := range drafts {
		weight := weights[i]
		weightDone := totalWeight - weightLeft
		shareOf := func(steps int64) int64 { return int64(float64(steps) * (weight / totalWeight)) }
		progress := func(done float64) { j.Progress.Report(search.Shrinking, (weightDone+done*weight)/totalWeight) }

		limited, cancel := j.Clock.Share(ctx, timeShare*weight/max(weightLeft, 1))
		rows := j.improve(limited, d, shareOf(steps), shareOf(normalSteps), progress)
		cancel()
		weightLeft -= weight

		if worthMarkingDontCares(d.Problem, rows, steps) {
			if err := markDontCares(context.WithoutCancel(ctx), d.Problem, rows); err != nil {
				return nil, err
			}
		}
		fillDontCares(d.Problem, rows)
		all = append(all, rows...)
	}
	return all, nil
}

// weight is a draft's claim on the steps and the time. It is whole, so that sums are exact.
func (d *draft) weight() float64 {
	if len(d.smallest()) <= d.LowerBound() {
		return 0
	}
	return math.Ceil(math.Sqrt(float64(d.NeededCount())))
}

// improve returns the smallest suite that it finds from a draft, heeding BeatNormal.
func (j *Job) improve(ctx context.Context, d *draft, steps, normalSteps int64, progress func(done float64)) []*problem.Row {
	if !j.BeatNormal {
		return d.improve(ctx, steps, j.Seed, progress)
	}
	normal := d.clone().improve(ctx, normalSteps, j.Seed, func(float64) { progress(0) })
	if len(normal) <= d.LowerBound() {
		return normal
	}
	longer := d.improve(ctx, steps, j.Seed, progress)
	if len(normal) < len(longer) {
		return normal
	}
	return longer
}

// maximizeCoverage makes the most of the rows within the budget. Each problem gets steps and time by its rows.
func (j *Job) maximizeCoverage(ctx context.Context, problems []*problem.Problem, rows []*problem.Row, steps int64) {
	j.Progress.Report(search.Shrinking, 1)
	rowsOf := problem.GroupRows(problems, rows)
	stepsPerRow := steps / int64(len(rows))
	rowsLeft := len(rows)
	for _, p := range problems {
		own := rowsOf[p]
		if len(own) == 0 || steps <= 0 || p.Size() > cost.MaxTableTuples {
			continue
		}
		limited, cancel := j.Clock.Share(ctx, float64(len(own))/float64(rowsLeft))
		random := rand.New(rand.NewPCG(j.Seed, 0))
		shrink.MaximizeCoverage(limited, p, own, stepsPerRow*int64(len(own)), random)
		cancel()
		rowsLeft -= len(own)
	}
}
