package covering

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/covering/internal/solve"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
)

// Exhaustive is the strength of every valid test.
const Exhaustive = -1

// ZeroSeed is the value of a Seed that stands for the seed 0.
const ZeroSeed = seeds.Zero

// MaxCells is the most tests × parameters that are generated.
const MaxCells = cost.MaxCells

// Options guide Generate. The zero value asks for pairs.
type Options struct {
	// Strength is from 1 to 6, or Exhaustive. At 0 it is 2, or 1 for a single parameter.
	Strength int
	// Strengthen gives groups of parameters a greater strength.
	Strengthen []model.Group
	Effort     Effort
	// Time, if set, ends the search for a smaller suite. With the effort Best, the
	// search takes all of it. The result then depends on the machine.
	Time time.Duration
	// Seed fixes the random choices. At 0 it is 1, as in the command; ZeroSeed asks for 0 itself.
	Seed uint64

	// Extend is a suite of the model whose tests, on the Basis, need not be covered again.
	Extend *coded.Suite
	Basis  coded.Basis
	// Waivers, if set, accept gaps, which then need no test. A test may still hold one, and Exhaustive lists them all.
	Waivers *coded.Waivers
	// Include is a suite of the model whose rows, whole or partial, must appear.
	Include *coded.Suite
	// OneAtATime starts with a base test and every single change from it. The base
	// holds Base, and otherwise each parameter's heaviest or first value.
	OneAtATime bool
	Base       model.Tuple
	// Budget, if set, is the most tests to generate.
	Budget int
	// Weighing, if set, makes the order of the tests, and those within a Budget, cover the most weight.
	Weighing *coded.Weighing
	// Only, if set, keeps the new tests with no negative value, or those with one.
	Only Polarity
	// MarkFree asks for Result.Free.
	MarkFree bool
	// NoLimit runs a job that would be refused as too long.
	NoLimit bool
	// Progress, if set, hears how much of each task is done, from 0 to 1.
	Progress func(task string, done float64)

	outdated [][]model.Code // partial tests that Update needs completed, each in a row of its own
	steps    int64          // in place of the effort's, for tests
}

// Shrinking is the task during which a complete suite exists. If the context
// ends then, Generate still returns the best so far.
const Shrinking = search.Shrinking

// ErrTooBig is wrapped by the errors for a job past the limits.
var ErrTooBig = cost.ErrTooBig

// Result is a generated suite, which has been verified.
type Result struct {
	Model    *model.Model
	Strength int
	// Tests are the new tests: those asked for, then the rest with the best gain
	// first. An output that the rules leave open is model.Empty.
	Tests [][]model.Code
	// Changes holds, by row, what Update makes of the old tests that cannot stay as they are.
	Changes map[int][]model.Code
	// Free lists, by test, parameters that may all take any value that is not negative.
	Free [][]int
	// Required counts the tuples asked for, and Covered those that the old and new
	// tests cover: all of them, but for a Budget.
	Covered, Required int64
	// Waived counts the tuples that stay uncovered under a waiver, and so are not Required.
	Waived int64
	// LowerBound is a number of new tests below which none cover all that is required.
	LowerBound int
	// Valid is the number of valid tests, or nil if they could not be counted quickly.
	Valid *big.Int
	// Interrupted is set if the context ended while shrinking.
	Interrupted bool
	Warnings    []string
	// Remedies holds, by its text, the settings that would end a warning.
	Remedies map[string][]remedy.Setting

	extended *coded.Suite
}

// Optimal reports whether the suite is complete and no smaller one exists.
func (r *Result) Optimal() bool { return r.Covered == r.Required && len(r.Tests) == r.LowerBound }

// generator is one call of Generate.
type generator struct {
	options  Options
	model    *model.Model
	clock    search.Clock
	progress search.Progress

	// Set by prepare:
	space    *space.Space
	demand   []model.Layer
	old      *problem.Suite // the suite to extend
	seedRows [][]model.Code
	warnings []string
	remedies map[string][]remedy.Setting

	// overBudget is set if tests had to be left out.
	overBudget bool
}

// Generate returns few valid tests that cover every feasible tuple that the model and options ask for.
func Generate(ctx context.Context, m *model.Model, options Options) (*Result, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	if options.Strength == 0 {
		options.Strength = min(2, len(m.Inputs()))
	}
	if err := options.checkWeighing(); err != nil {
		return nil, err
	}
	budget := options.Budget
	if options.Only != 0 {
		options.Budget = 0 // which is for the tests that are kept
	}
	g := &generator{options: options, model: m, clock: search.StartClock(options.Time), progress: options.Progress}
	if err := g.prepare(ctx); err != nil {
		return nil, err
	}
	result := &Result{Model: m, Strength: options.Strength, Warnings: g.warnings, Remedies: g.remedies, extended: options.Extend}
	findTests := g.cover
	if options.Strength == Exhaustive {
		findTests = g.listValidTests
	}
	if options.Weighing != nil {
		findTests = func(ctx context.Context, result *Result) error { return g.coverHeaviest(ctx, result, budget) }
	}
	if err := findTests(ctx, result); err != nil {
		return nil, err
	}
	if result.Interrupted {
		ctx = context.WithoutCancel(ctx)
	}
	g.progress.Report(search.Verifying, 0)
	if err := g.verify(ctx, result); err != nil {
		return nil, err
	}
	if err := settleOutputs(ctx, g.space, result.Tests); err != nil {
		return nil, err
	}
	if options.Only != 0 {
		return result, g.keepOnly(ctx, result, options.Only, budget)
	}
	return result, nil
}

// prepare checks the options, and works out what they ask for.
func (g *generator) prepare(ctx context.Context) (err error) {
	o := g.options
	if o.Strength != Exhaustive {
		if err := tuples.CheckStrength(o.Strength, len(g.model.Inputs())); err != nil {
			return err
		}
		g.demand = g.model.Demand(o.Strength, o.Strengthen...).Layers()
	}
	if err := g.checkOptions(); err != nil {
		return err
	}
	g.space, err = problem.NewSpace(ctx, g.model)
	if err != nil {
		return err
	}
	if err := problem.CheckSize(g.space, g.demand, o.NoLimit); err != nil {
		return err
	}
	if o.Strength > 2 {
		if g.space, err = problem.HardestFirst(ctx, g.space); err != nil {
			return err
		}
	}
	g.space.Progress = o.Progress
	g.old, err = g.oldSuite(ctx)
	if err != nil {
		return err
	}
	g.old.Waived = g.indexWaivers()
	g.seedRows, err = g.findSeedRows(ctx)
	if err != nil {
		return err
	}
	if o.Budget > 0 && len(g.seedRows) > o.Budget {
		return fmt.Errorf("the %s that must appear are over the budget of %s; raise it",
			words.Count(len(g.seedRows), "test"), words.Number(o.Budget))
	}
	return nil
}

func (g *generator) checkOptions() error {
	if g.options.Budget < 0 {
		return errors.New("a budget is a number of tests, from 1")
	}
	if o := g.options; o.Only != 0 && (o.Include != nil || o.OneAtATime) {
		return errors.New("tests that must appear cannot go with keeping only the positive or the negative ones")
	}
	for _, s := range []*coded.Suite{g.options.Extend, g.options.Include} {
		if s != nil && s.Model != g.model {
			return errors.New("the suites to extend and to include must be read with the model that is generated for")
		}
	}
	for _, layer := range g.demand {
		if layer.Strength > problem.MaxStrength {
			return fmt.Errorf("a sub-model or parameter may have a strength of up to %d", problem.MaxStrength)
		}
	}
	return nil
}

// cover finds the tests for a strength.
func (g *generator) cover(ctx context.Context, result *Result) error {
	o := g.options
	job := &solve.Job{
		Space:      g.space,
		Demand:     g.demand,
		Given:      g.old,
		SeedRows:   g.seedRows,
		SubModels:  g.model.Demand(o.Strength).Groups(),
		Budget:     o.Budget,
		MarkFree:   o.MarkFree,
		Steps:      g.steps,
		BeatNormal: o.Effort == Best,
		Seed:       seeds.Resolve(o.Seed),
		Clock:      g.clock,
		Progress:   g.progress,
	}
	solution, err := g.solve(ctx, job, result)
	if err != nil {
		return err
	}
	result.Tests = solution.Tests
	result.Free = solution.Free
	result.LowerBound = solution.LowerBound
	result.Interrupted = solution.Interrupted
	g.overBudget = solution.OverBudget
	return nil
}

// solve runs a job. It counts the valid tests before the search, which may be interrupted.
func (g *generator) solve(ctx context.Context, job *solve.Job, result *Result) (*solve.Solution, error) {
	result.Valid = g.space.CountQuickly(ctx)
	if job.IsTangled() {
		return job.SolveTangled(ctx)
	}
	if !g.options.NoLimit {
		if err := job.CheckRules(ctx); err != nil {
			return nil, err
		}
	}
	problems, err := job.Pose(ctx)
	if err != nil {
		return nil, err
	}
	return job.Solve(ctx, problems)
}

func (g *generator) steps(tuples int64, strength int) int64 {
	if g.options.steps > 0 {
		return g.options.steps
	}
	return g.options.Effort.generateSteps(g.options.Time, tuples, strength)
}

// settleOutputs gives each output the value that its test's inputs decide, or else empties it.
func settleOutputs(ctx context.Context, sp *space.Space, tests [][]model.Code) error {
	repairer := sp.NewRepairer()
	for _, test := range tests {
		if err := repairer.SettleOutputs(ctx, test); err != nil {
			return err
		}
	}
	return nil
}
