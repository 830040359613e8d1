package covering

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// Exhaustive is the strength of every valid test.
const Exhaustive = -1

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
	Seed uint64

	// Extend is a suite of the model whose tests, on the Basis, need not be covered again.
	Extend *suite.Suite
	Basis  suite.Basis
	// Include is a suite of the model whose rows, whole or partial, must appear.
	Include *suite.Suite
	// OneAtATime starts with a base test and every single change from it. The base
	// holds Base, and otherwise each parameter's heaviest or first value.
	OneAtATime bool
	Base       model.Tuple
	// Budget, if set, is the most tests to generate.
	Budget int
	// MarkFree asks for Result.Free.
	MarkFree bool
	// NoLimit runs a job that would be refused as too long.
	NoLimit bool
	// Progress, if set, hears how much of each task is done, from 0 to 1.
	Progress func(task string, done float64)
}

// Shrinking is the task during which a complete suite exists. If the context
// ends then, Generate still returns the best so far.
const Shrinking = "shrinking"

// Result is a generated suite, which has been verified.
type Result struct {
	Model    *model.Model
	Strength int
	// Tests are the new tests: those asked for, then the rest with the best gain
	// first. An output that the rules leave open is model.Empty.
	Tests [][]model.Code
	// Free lists, by test, parameters that may all take any value that is not negative.
	Free [][]int
	// Required counts the tuples asked for, and Covered those that the old and new
	// tests cover: all of them, but for a Budget.
	Covered, Required int64
	// LowerBound is a number of new tests below which none cover all that is required.
	LowerBound int
	// Valid is the number of valid tests, or nil if they could not be counted quickly.
	Valid *big.Int
	// Interrupted is set if the context ended while shrinking.
	Interrupted bool
	Warnings    []string

	extended *suite.Suite
}

// Optimal reports whether the suite is complete and no smaller one exists.
func (r *Result) Optimal() bool { return r.Covered == r.Required && len(r.Tests) == r.LowerBound }

type generator struct {
	options  Options
	model    *model.Model
	space    *space.Space
	demand   []model.Layer
	old      *suiteRows
	pins     [][]model.Code
	deadline time.Time
	warnings []string
}

func newSpace(ctx context.Context, m *model.Model) (*space.Space, error) {
	return space.NewWithLayout(ctx, m, tuples.NewLayout(m.Inputs(), tuples.LargestFirst))
}

// Generate returns few valid tests that cover every feasible tuple that the model and options ask for.
func Generate(ctx context.Context, m *model.Model, options Options) (*Result, error) {
	g := &generator{options: options, model: m, old: noRows(m), deadline: time.Now().Add(options.Time)}
	if err := g.prepare(ctx); err != nil {
		return nil, err
	}
	result := &Result{Model: m, Strength: g.options.Strength, extended: options.Extend}
	var err error
	if options.Strength == Exhaustive {
		err = g.exhaust(ctx, result)
	} else {
		err = g.cover(ctx, result)
	}
	if result.Interrupted {
		ctx = context.WithoutCancel(ctx)
	}
	if err == nil {
		err = g.settleOutputs(ctx, result.Tests)
	}
	if err == nil {
		g.report("verifying", 0)
		err = g.verify(ctx, result)
	}
	if err != nil {
		return nil, err
	}
	result.Warnings = g.warnings
	return result, nil
}

func (g *generator) report(task string, done float64) {
	if g.options.Progress != nil {
		g.options.Progress(task, min(done, 1))
	}
}

func (g *generator) prepare(ctx context.Context) (err error) {
	o, inputs := &g.options, len(g.model.Inputs())
	if o.Strength == 0 {
		o.Strength = min(2, inputs)
	}
	if o.Strength != Exhaustive {
		if err := tuples.CheckStrength(o.Strength, inputs); err != nil {
			return err
		}
		g.demand = g.model.Demand(o.Strength, o.Strengthen...).Layers()
	}
	switch {
	case o.Budget < 0:
		return errors.New("a budget is a number of tests, from 1")
	case o.Extend != nil && o.Extend.Model != g.model, o.Include != nil && o.Include.Model != g.model:
		return errors.New("the suites to extend and to include must be read with the model that is generated for")
	case slices.ContainsFunc(g.demand, func(d model.Layer) bool { return d.Strength > maxStrength }):
		return fmt.Errorf("a sub-model or parameter may have a strength of up to %d", maxStrength)
	}
	if g.space, err = newSpace(ctx, g.model); err != nil {
		return err
	}
	if err := checkSize(g.space, g.demand, o.NoLimit); err != nil {
		return err
	}
	if err := g.takeOld(ctx); err != nil {
		return err
	}
	if err := g.findPins(ctx); err != nil {
		return err
	}
	if o.Budget > 0 && len(g.pins) > o.Budget {
		return fmt.Errorf("the %s that must appear are over the budget of %s; raise it", words.Count(len(g.pins), "test"), words.Number(o.Budget))
	}
	return nil
}

// cover is Generate for a strength.
func (g *generator) cover(ctx context.Context, result *Result) error {
	g.report("applying the rules", 0)
	problems, err := g.pose(ctx, g.space, g.demand, g.old, g.pins)
	if err != nil {
		return err
	}
	const quickCensus = space.CensusBudget / 40
	if census, err := g.space.Census(ctx, quickCensus); err == nil {
		result.Valid = census.Count()
	}
	steps := g.steps(problems)
	if g.options.Budget > 0 {
		steps /= 2
	}
	rows, err := g.solveBundled(ctx, problems, steps)
	if err != nil {
		return err
	}
	searching := ctx
	if result.Interrupted = ctx.Err() != nil; result.Interrupted {
		ctx = context.WithoutCancel(ctx)
	}
	ordered, err := g.order(ctx, problems, rows)
	if budget := g.options.Budget; err == nil && budget > 0 && len(ordered) > budget {
		rows = rowsOf(ordered[:budget])
		g.polish(searching, problems, rows, steps)
		if result.Interrupted = searching.Err() != nil; result.Interrupted {
			ctx = context.WithoutCancel(ctx)
		}
		ordered, err = g.order(ctx, problems, rows)
	}
	for _, p := range problems {
		result.LowerBound += p.bound()
	}
	if result.Tests = testsOf(rowsOf(ordered)); err == nil && g.options.MarkFree {
		result.Free, err = g.findFree(ctx, problems, rowsOf(ordered))
	}
	return err
}

// pose returns the problems of a space, each with its pins.
func (g *generator) pose(ctx context.Context, sp *space.Space, demand []model.Layer, given *suiteRows, pins [][]model.Code) ([]*problem, error) {
	problems, err := newProblems(ctx, sp, demand, given)
	repairer := sp.NewRepairer()
	for i := 0; i < len(pins) && err == nil; i++ {
		pin := &row{cells: slices.Clone(pins[i]), fixed: slices.Clone(pins[i]), pin: i + 1}
		if pin.test, err = repairer.Complete(ctx, pins[i]); pin.test == nil {
			return nil, cmp.Or(err, errWrong)
		}
		p := home(problems, pin.test)
		p.pins = append(p.pins, pin)
	}
	return problems, err
}

func (g *generator) steps(problems []*problem) int64 {
	var count int64
	strength := 0
	for _, p := range problems {
		count += p.count()
	}
	for _, d := range g.demand {
		strength = max(strength, d.Strength)
	}
	if o := g.options; o.Time > 0 && o.Effort == Best {
		// More than any machine gets through, so that the clock ends the last stage.
		return int64(min(o.Time, 1000*time.Hour)) / int64(time.Millisecond) * millisecond
	}
	return g.options.Effort.steps(count, strength)
}

// limited ends a search at the deadline, or when its share of the time left is spent.
func (g *generator) limited(ctx context.Context, share float64) (context.Context, context.CancelFunc) {
	if g.options.Time <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Duration(float64(time.Until(g.deadline))*share))
}

// solve returns complete rows for each of the problems. Once each has some, the end of ctx is no error.
func (g *generator) solve(ctx context.Context, problems []*problem, steps int64) (all []*row, err error) {
	drafts, weights, left := make([]*draft, len(problems)), make([]float64, len(problems)), 0.0
	for i, p := range problems {
		if drafts[i], err = p.draft(ctx, func(done float64) { g.report("growing", done) }); err != nil {
			return nil, err
		}
		if drafts[i].smallest() > p.bound() {
			weights[i] = math.Ceil(math.Sqrt(float64(p.count()))) // whole, so that sums are exact
			left += weights[i]
		}
	}
	total := max(left, 1)
	for i, d := range drafts {
		share := 1.0
		if g.options.Budget > 0 {
			share = 0.5 // polishing has the rest
		}
		limited, cancel := g.limited(ctx, share*weights[i]/max(left, 1))
		before := total - left
		rows := d.improve(limited, int64(float64(steps)*(weights[i]/total)), g.options.Seed, func(done float64) { g.report(Shrinking, (before+done*weights[i])/total) })
		cancel()
		left -= weights[i]
		const maxLoosening = 20_000_000 // tuples in all the rows
		if work := int64(len(rows)) * d.sets(); work <= maxLoosening && steps > 0 || work <= maxLoosening/200 {
			if err := d.loosen(context.WithoutCancel(ctx), rows); err != nil {
				return nil, err
			}
		}
		d.fill(rows)
		all = append(all, rows...)
	}
	return all, nil
}

// byProblem sorts rows into their problems.
func byProblem(problems []*problem, rows []*row) map[*problem][]*row {
	sorted := map[*problem][]*row{}
	for _, r := range rows {
		p := home(problems, r.test)
		sorted[p] = append(sorted[p], r)
	}
	return sorted
}

// order merges each problem's order. They are independent, so that is the best gain first overall.
func (g *generator) order(ctx context.Context, problems []*problem, rows []*row) (all []ranked, err error) {
	g.report("ordering", 0)
	sorted := byProblem(problems, rows)
	for _, p := range problems {
		ordered, err := p.order(ctx, sorted[p])
		if err != nil {
			return nil, err
		}
		all = append(all, ordered...)
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Or(comparePins(a.row, b.row), cmp.Compare(b.gain, a.gain)) })
	return all, nil
}

func rowsOf(ordered []ranked) []*row {
	rows := make([]*row, len(ordered))
	for i := range ordered {
		rows[i] = ordered[i].row
	}
	return rows
}

func (g *generator) polish(ctx context.Context, problems []*problem, rows []*row, steps int64) {
	g.report(Shrinking, 1)
	sorted, left := byProblem(problems, rows), len(rows)
	for _, p := range problems {
		if own := sorted[p]; len(own) > 0 && steps > 0 && p.size() <= maxLedgerTuples {
			limited, cancel := g.limited(ctx, float64(len(own))/float64(left))
			p.polish(limited, own, steps/int64(len(rows))*int64(len(own)), rand.New(rand.NewPCG(g.options.Seed, 0)))
			cancel()
			left -= len(own)
		}
	}
}

// findFree returns, by row, cells that no tuple needs and no rule minds.
func (g *generator) findFree(ctx context.Context, problems []*problem, rows []*row) ([][]int, error) {
	sorted := byProblem(problems, rows)
	for _, p := range problems {
		if err := p.loosen(ctx, sorted[p]); err != nil {
			return nil, err
		}
	}
	free := make([][]int, len(rows))
	for i, r := range rows {
		test := slices.Clone(r.test)
		for p, values := range problems[0].values {
			if r.cells[p] != model.Empty || len(values) < 2 {
				continue
			}
			if test[p] = model.Empty; g.space.Holds(test, p) {
				free[i] = append(free[i], p)
			} else {
				test[p] = r.test[p]
			}
		}
	}
	return free, nil
}

// settleOutputs empties each output that the inputs of its test do not decide.
func (g *generator) settleOutputs(ctx context.Context, tests [][]model.Code) error {
	inputs, repairer := len(g.space.Layout.Sizes), g.space.NewRepairer()
	for i := 0; i < len(tests) && inputs < len(g.model.Parameters); i++ {
		partial := g.space.EmptyTest()
		copy(partial, tests[i][:inputs])
		for p := inputs; p < len(partial); p++ {
			var possible []model.Code
			for v := 0; v < len(g.model.Parameters[p].Values) && len(possible) < 2; v++ {
				partial[p] = model.Code(v)
				if test, err := repairer.Complete(ctx, partial); err != nil {
					return err
				} else if test != nil {
					possible = append(possible, partial[p])
				}
			}
			if partial[p], tests[i][p] = model.Empty, model.Empty; len(possible) == 1 {
				tests[i][p] = possible[0]
			}
		}
	}
	return nil
}
