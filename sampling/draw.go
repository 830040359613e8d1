package sampling

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// ZeroSeed is the value of a Seed that stands for the seed 0.
const ZeroSeed = seeds.Zero

// MaxDraws bounds the memory that tells new tests from those drawn before.
const MaxDraws = 100_000_000

// DrawOptions guide a draw.
type DrawOptions struct {
	// Seed fixes the draws. At 0 it is 1, as in the command; ZeroSeed asks for 0 itself.
	Seed uint64
	// Weighted makes each draw proportional to the product of the weights of a test's values. No bound
	// holds for the different tests that Draw then gives: DrawByUsage is for that.
	Weighted bool
	// NonUniform allows a draw from a population that is not Uniform, which is otherwise ErrNotUniform.
	NonUniform bool
}

// CheckDraws refuses a number of tests that cannot be drawn.
func (p *Population) CheckDraws(n int) error {
	if p.Exact && p.Size.Cmp(big.NewInt(int64(n))) < 0 {
		return fmt.Errorf("%s has %s valid tests, so from 1 to that many can be drawn, not %s",
			words.Printable(p.Model.Name), words.Big(p.Size), words.Number(n))
	}
	return checkDraws(n)
}

func checkDraws(n int) error {
	if n < 1 || n > MaxDraws {
		return fmt.Errorf("from 1 to %s tests can be drawn, not %s", words.Number(MaxDraws), words.Number(n))
	}
	return nil
}

// Draw gives visit n different valid tests, which it must not keep. An output
// that the rules leave open is model.Empty.
func (p *Population) Draw(ctx context.Context, n int, options DrawOptions, visit func(test []model.Code) error) error {
	if err := p.CheckDraws(n); err != nil {
		return err
	}
	source := p.newSource(newTestRandom(options.Seed))
	draw, err := p.newDrawer(ctx, n, options, source)
	if err != nil {
		return err
	}
	test := p.space.EmptyTest()
	for range n {
		if err := draw(test); err != nil {
			return err
		}
		if err := source.repairer.SettleOutputs(ctx, test); err != nil {
			return err
		}
		if err := visit(test); err != nil {
			return err
		}
	}
	return nil
}

// Tests returns what Draw visits.
func (p *Population) Tests(ctx context.Context, n int, options DrawOptions) (tests [][]model.Code, err error) {
	err = p.Draw(ctx, n, options, func(test []model.Code) error {
		tests = append(tests, slices.Clone(test))
		return nil
	})
	return tests, err
}

// Design is how Sheet draws.
func (p *Population) Design(options DrawOptions) Design {
	switch {
	case !p.Uniform:
		return NonUniform
	case options.Weighted:
		return Weighted
	}
	return Simple
}

// CheckSheet refuses a number of draws that Sheet cannot make.
func (p *Population) CheckSheet(n int, options DrawOptions) error {
	if p.Design(options) == Weighted {
		return checkDraws(n)
	}
	return p.CheckDraws(n)
}

// Sheet returns a sample to write, which is drawn as it is written, with the columns of its Design.
// Weighted draws are made with replacement, so that bounds hold for them: n draws may give fewer tests.
func (p *Population) Sheet(ctx context.Context, n int, options DrawOptions, spelling model.Spelling) table.Sheet {
	order := p.Model.Written()
	design := p.Design(options)
	fields := lists.Map(order, func(parameter int) table.Field { return coded.Field(p.Model, parameter) })
	rows := func(write func([]string) error) error {
		speller := p.Model.NewSpeller(spelling)
		row := make([]string, len(order), len(order)+len(design.fields()))
		writeTest := func(test []model.Code, draws int) error {
			for i, parameter := range order {
				row[i] = speller.Spell(parameter, test[parameter])
			}
			return write(design.appendCells(row, designCells{draws: draws, sampleSize: n}))
		}
		if design == Weighted {
			return p.DrawByUsage(ctx, n, options.Seed, writeTest)
		}
		return p.Draw(ctx, n, options, func(test []model.Code) error { return writeTest(test, 1) })
	}
	return table.Sheet{Fields: append(fields, design.fields()...), Rows: rows}
}

// DrawByUsage makes n independent draws, each in proportion to the product of a test's weights.
// It gives visit each different test, which it must not keep, with the times that it was drawn.
func (p *Population) DrawByUsage(ctx context.Context, n int, seed uint64, visit func(test []model.Code, draws int) error) error {
	if err := checkDraws(n); err != nil {
		return err
	}
	if !p.Uniform {
		return p.notUniform()
	}
	source := p.newSource(newTestRandom(seed))
	count, err := p.countFor(ctx, DrawOptions{Weighted: true})
	if err != nil {
		return err
	}
	var tests [][]model.Code
	var draws []int
	places := map[string]int{}
	draw := drawWithReplacement(ctx, source.proposeFrom(ctx, count))
	test := p.space.EmptyTest()
	for range n {
		if err := draw(test); err != nil {
			return err
		}
		key := model.CodesKey(test[:len(p.Model.Inputs())])
		place, seen := places[key]
		if !seen {
			place = len(tests)
			places[key] = place
			tests = append(tests, slices.Clone(test))
			draws = append(draws, 0)
		}
		draws[place]++
	}
	for i, test := range tests {
		if err := source.repairer.SettleOutputs(ctx, test); err != nil {
			return err
		}
		if err := visit(test, draws[i]); err != nil {
			return err
		}
	}
	return nil
}
