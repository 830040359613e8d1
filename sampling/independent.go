package sampling

import (
	"cmp"
	"context"
	"slices"

	"github.com/tway/tway/model"
)

// Drawing returns the inputs of so many valid tests, of which the first are the
// same for a seed however many follow. It is safe for concurrent use.
type Drawing func(ctx context.Context, n int, seed uint64) ([][]model.Code, error)

// ValueByValue is random testing as it is mostly done: each parameter in turn takes
// any value that the rules still allow, all equally likely. Tests may repeat. Under
// rules the tests are not equally likely, so no confidence bound holds for them.
func (p *Population) ValueByValue() Drawing { return p.stepwise(false) }

func (p *Population) stepwise(weighted bool) Drawing {
	return func(ctx context.Context, n int, seed uint64) ([][]model.Code, error) {
		return p.collect(ctx, n, p.proposeStepwise(ctx, newTestRandom(seed), weighted))
	}
}

// ByUsage draws each test in proportion to the product of its values' weights, so
// tests may repeat. If the population is not Uniform, it can only weigh each value in turn.
func (p *Population) ByUsage(ctx context.Context) (Drawing, error) {
	if !p.Uniform {
		return p.stepwise(true), nil
	}
	count, err := p.countFor(ctx, DrawOptions{Weighted: true})
	return func(ctx context.Context, n int, seed uint64) ([][]model.Code, error) {
		return p.collect(ctx, n, proposeFrom(ctx, count, newTestRandom(seed), p.space.NewRepairer()))
	}, err
}

func (p *Population) collect(ctx context.Context, n int, propose proposer) (tests [][]model.Code, err error) {
	err = p.eachValid(ctx, n, propose, func(test []model.Code) { tests = append(tests, slices.Clone(test)) })
	return tests, err
}

// eachValid gives visit the first n valid proposals, which it must not keep.
func (p *Population) eachValid(ctx context.Context, n int, propose proposer, visit func(test []model.Code)) error {
	test := p.space.EmptyTest()
	for n > 0 {
		valid, err := propose(test)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if valid {
			visit(test)
			n--
		}
	}
	return nil
}
