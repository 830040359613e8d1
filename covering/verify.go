package covering

import (
	"context"
	"fmt"

	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/orders"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// verify checks the result and counts what it covers, with the audit's engine,
// which shares no table with the searches.
func (g *generator) verify(ctx context.Context, result *Result) error {
	err := verifyValid(ctx, g.space, result.Tests)
	if err != nil || g.options.Strength == Exhaustive {
		return err
	}
	if err := g.measure(ctx, result); err != nil {
		return err
	}
	if result.Covered != result.Required && !g.overBudget {
		return fmt.Errorf("%w: it covers %d of %d tuples", search.ErrFault, result.Covered, result.Required)
	}
	return nil
}

// measure counts what the old and new tests cover together.
func (g *generator) measure(ctx context.Context, result *Result) error {
	tally, err := g.old.With(result.Tests).Measure(ctx, g.space, g.demand)
	result.Covered = tally.Covered
	result.Required = tally.Required
	result.Waived = tally.Waived
	return err
}

// verifySequences checks the result and counts what it covers, in a tally to which nothing has been added.
func verifySequences(ctx context.Context, sp *space.Space, tally *orders.Tally, result *SequenceResult) error {
	var symbols []model.Code
	for i, test := range result.Tests {
		if _, _, breached := tally.Order.Breach(result.Steps[i]); breached {
			return fmt.Errorf("%w: a test is out of order", search.ErrFault)
		}
		symbols = tally.Spell(symbols, test, result.Steps[i])
		tally.Add(ctx, symbols)
	}
	if err := verifyValid(ctx, sp, result.Tests); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err // the tally is unfinished
	}
	result.Covered = tally.Covered
	if tally.Covered != tally.Feasible {
		return fmt.Errorf("%w: it covers %d of %d ordered tuples", search.ErrFault, tally.Covered, tally.Feasible)
	}
	return nil
}

// verifyValid checks that each test is whole and obeys the rules.
func verifyValid(ctx context.Context, sp *space.Space, tests [][]model.Code) error {
	valid, _, err := sp.Screen(ctx, problem.EmptySuite(sp.Model).With(tests).Cells)
	if err != nil {
		return err
	}
	if valid.Count() != len(tests) || anyPartial(tests, len(sp.Layout.Sizes)) {
		return fmt.Errorf("%w: a test is not valid", search.ErrFault)
	}
	return nil
}
