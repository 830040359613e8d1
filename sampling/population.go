package sampling

import (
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

	space *space.Space
	// count numbers the valid tests. Unless Exact, it leaves out the rules that
	// were too hard to count, so it holds invalid tests too.
	count *space.ModelCount
}

// ErrNotUniform is the error of a draw from rules that are too tangled to count, and too tight for rejection sampling.
var ErrNotUniform error = remedy.Ask("its rules are too tangled to draw every valid test with the same chance").
	With(remedy.NonUniform.Set("", "to draw tests for which no confidence bound holds"))

// NewPopulation counts a model's valid tests: exactly, unless that takes more than a few seconds.
func NewPopulation(ctx context.Context, m *model.Model) (*Population, error) {
	return newPopulation(ctx, m, space.ModelCountBudget)
}

// NewUniformPopulation is NewPopulation, but gives ErrNotUniform rather than estimate the size of one that is not Uniform.
func NewUniformPopulation(ctx context.Context, m *model.Model) (*Population, error) {
	p, err := countPopulation(ctx, m, space.ModelCountBudget)
	if err == nil && !p.Uniform {
		return nil, p.notUniform()
	}
	return p, err
}

func newPopulation(ctx context.Context, m *model.Model, budget int64) (*Population, error) {
	p, err := countPopulation(ctx, m, budget)
	if err == nil && !p.Uniform {
		err = p.estimateByPaths(ctx)
	}
	return p, err
}

// countPopulation returns a population whose Size is right only if it is Uniform.
func countPopulation(ctx context.Context, m *model.Model, budget int64) (*Population, error) {
	sp, err := space.New(ctx, m)
	if err != nil {
		return nil, err
	}
	count, err := sp.CountModels(ctx, budget)
	if err != nil {
		return nil, err
	}
	p := &Population{Model: m, Size: count.Count(), Exact: count.Exact, Uniform: true, space: sp, count: count}
	if !p.Exact {
		err = p.estimateByRejection(ctx)
	}
	return p, err
}

func (p *Population) notUniform() error {
	return fmt.Errorf("%s: %w", words.Printable(p.Model.Name), ErrNotUniform)
}
