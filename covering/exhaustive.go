package covering

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// listValidTests finds the tests for the strength Exhaustive: the seed rows, then
// in sorted order every other valid test that the old suite lacks.
func (g *generator) listValidTests(ctx context.Context, result *Result) error {
	valid, err := g.numberValidTests(ctx)
	if err != nil {
		return err
	}
	inputs := len(g.space.Layout.Sizes)
	present := map[string]bool{}
	for row := range g.old.Earning.All() {
		test := g.options.Extend.Test(row)
		if !problem.IsPartial(test, inputs) {
			present[model.CodesKey(test[:inputs])] = true
		}
	}
	result.Valid = valid.Count()
	result.Required = result.Valid.Int64()
	result.Covered = int64(len(present))
	result.LowerBound = int(result.Required - result.Covered)

	repairer := g.space.NewRepairer()
	for _, seedRow := range g.seedRows {
		test, err := repairer.Complete(ctx, seedRow)
		if err != nil {
			return err
		}
		key := model.CodesKey(test[:inputs])
		if !present[key] {
			present[key] = true
			result.Tests = append(result.Tests, test)
		}
	}
	seeded := len(result.Tests)
	result.Tests, err = g.appendAbsent(ctx, result.Tests, valid, present)
	if err != nil {
		return err
	}
	slices.SortFunc(result.Tests[seeded:], slices.Compare)
	if budget := g.options.Budget; budget > 0 {
		result.Tests = result.Tests[:min(budget, len(result.Tests))]
	}
	result.Covered += int64(len(result.Tests))
	return nil
}

// numberValidTests refuses a model whose valid tests cannot all be listed.
func (g *generator) numberValidTests(ctx context.Context) (*space.ModelCount, error) {
	valid, err := g.space.CountModels(ctx, space.ModelCountBudget)
	if err != nil {
		return nil, err
	}
	if !valid.Exact {
		return nil, fmt.Errorf("%w: the rules are too tangled to list every valid test; choose a strength from 1 to 6", ErrTooBig)
	}
	const minWidth = 10 // a test takes about so many cells' memory, however few it has
	most := MaxCells / max(len(g.model.Parameters), minWidth)
	if valid.Count().Cmp(big.NewInt(int64(most))) > 0 {
		return nil, fmt.Errorf("%w: the model has %s valid tests, and up to %s can be written; choose a strength from 1 to 6, or draw a random sample",
			ErrTooBig, words.Big(valid.Count()), words.Number(most))
	}
	return valid, nil
}

// appendAbsent appends the valid tests whose inputs' keys are not present.
func (g *generator) appendAbsent(ctx context.Context, tests [][]model.Code, valid *space.ModelCount, present map[string]bool) ([][]model.Code, error) {
	const testsPerCheck = 4096
	inputs, width := len(g.space.Layout.Sizes), len(g.model.Parameters)
	count := int(valid.Count().Int64())
	memory := slices.Repeat([]model.Code{model.Empty}, count*width)
	for number := range count {
		test := memory[number*width:][:width:width]
		valid.Test(uint64(number), test)
		if len(present) == 0 || !present[model.CodesKey(test[:inputs])] {
			tests = append(tests, test)
		}
		if number%testsPerCheck == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return tests, nil
}
