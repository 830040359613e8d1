package sampling

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
)

// Population is the valid tests of a model, ready to be drawn from.
type Population struct {
	Model *model.Model
	// Size is the number of valid tests. Unless Exact, it is an estimate.
	Size  *big.Int
	Exact bool
	// Uniform is set if every valid test is as likely to be drawn as any other.
	Uniform bool

	options CountOptions
	space   *space.Space
	// count numbers the valid tests. Unless Exact, it leaves out the rules that
	// were too hard to count, so it holds invalid tests too.
	count *space.ModelCount
}

// ErrNotUniform is the error of a draw from rules that are too tangled to count, and too tight for rejection sampling.
var ErrNotUniform error = remedy.Ask("its rules are too tangled to draw every valid test with the same chance").
	With(remedy.NonUniform.Set("", "to draw tests for which no confidence bound holds"))

// CountOptions guide CountPopulation.
type CountOptions struct {
	// Steps is the most work, in steps of about a nanosecond, before the size is estimated instead.
	// At 0 it is a few seconds' worth. With another, a seed may give other draws.
	Steps int64
	// OnlyUniform gives ErrNotUniform rather than estimate the size of a population that is not Uniform.
	OnlyUniform bool
	// Progress, if set, hears how much of each task is done, from 0 to 1.
	Progress func(task string, done float64)
}

func (o CountOptions) steps() int64 { return cmp.Or(o.Steps, space.ModelCountBudget) }

// estimateSteps is the most work for an estimate, which takes some however little the count may.
func (o CountOptions) estimateSteps() float64 { return float64(max(o.steps(), leastEstimateSteps)) }

func (o CountOptions) report(task string, done float64) {
	if o.Progress != nil {
		o.Progress(task, done)
	}
}

// NewPopulation counts a model's valid tests: exactly, unless that takes more than a few seconds.
func NewPopulation(ctx context.Context, m *model.Model) (*Population, error) {
	return CountPopulation(ctx, m, CountOptions{})
}

// CountPopulation is NewPopulation with options.
func CountPopulation(ctx context.Context, m *model.Model, options CountOptions) (*Population, error) {
	p, err := countIfUniform(ctx, m, options)
	switch {
	case err != nil || p.Uniform:
		return p, err
	case options.OnlyUniform:
		return nil, p.notUniform()
	}
	return p, p.estimateByPaths(ctx)
}

// countIfUniform returns a population whose Size is right only if it is Uniform.
func countIfUniform(ctx context.Context, m *model.Model, options CountOptions) (*Population, error) {
	sp, err := space.New(ctx, m)
	if err != nil {
		return nil, err
	}
	sp.Progress = options.Progress
	count, err := sp.CountModels(ctx, options.steps())
	if err != nil {
		return nil, err
	}
	p := &Population{Model: m, Size: count.Count(), Exact: count.Exact, Uniform: true, options: options, space: sp, count: count}
	if !p.Exact {
		err = p.estimateByRejection(ctx)
	}
	return p, err
}

func (p *Population) notUniform() error {
	return fmt.Errorf("%s: %w", words.Printable(p.Model.Name), ErrNotUniform)
}
