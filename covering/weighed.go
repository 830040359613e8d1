package covering

import (
	"context"
	"errors"
	"slices"

	"github.com/tway/tway/covering/internal/heaviest"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// Covering the most weight first.

func (o *Options) checkWeighing() error {
	switch {
	case o.Weighing == nil:
		return nil
	case o.Strength == Exhaustive:
		return errors.New("weights belong to tuples, so weighing needs a strength from 1 to 6")
	case o.MarkFree && o.Budget > 0:
		return errors.New("under a budget, every cell is chosen for its weight, so none can be marked free")
	}
	return nil
}

// coverHeaviest is cover with a weighing. It finds a complete suite, and
// if that is over the budget, makes the most of the tests that it may keep.
func (g *generator) coverHeaviest(ctx context.Context, result *Result, budget int) error {
	table, err := heaviest.NewTable(ctx, g.space, g.demand, g.old, *g.options.Weighing)
	if err != nil {
		return err
	}
	if err := g.coverAll(ctx, result, budget); err != nil {
		return err
	}
	if err := g.orderByWeight(ctx, table, result); err != nil {
		return err
	}
	wanted := lists.Filter(result.Tests, func(test []model.Code) bool { return g.hasPolarity(test, g.options.Only) })
	if budget == 0 || len(wanted) <= budget {
		return nil
	}
	g.overBudget = true
	limited, cancel := g.clock.Share(ctx, 1)
	defer cancel()
	result.Tests, err = table.Maximize(limited, wanted[:budget], heaviest.Options{
		Fixed:        g.seedRows,
		KeepPolarity: g.options.Only != 0,
		Steps:        g.options.Effort.weighSteps(g.options.Time),
		Seed:         seeds.Resolve(g.options.Seed),
		Progress:     g.progress.Of(Shrinking),
	})
	if err != nil {
		return err
	}
	return g.orderByWeight(ctx, table, result)
}

// coverAll finds a complete suite. It spends effort on a smaller one only if that might fit the budget.
func (g *generator) coverAll(ctx context.Context, result *Result, budget int) error {
	complete := *g
	complete.options.Budget = 0
	if budget == 0 {
		return complete.cover(ctx, result)
	}
	complete.clock = g.clock.Divided(2)
	quick := complete
	quick.options.Effort = Fast
	if err := quick.cover(ctx, result); err != nil {
		return err
	}
	cannotFit := budget < result.LowerBound && g.options.Only == 0
	if cannotFit || result.Interrupted || g.options.Effort == Fast {
		return nil
	}
	return complete.cover(ctx, result)
}

// orderByWeight leaves the seed rows first, and drops the other tests that add nothing.
func (g *generator) orderByWeight(ctx context.Context, table *heaviest.Table, result *Result) error {
	ctx, result.Interrupted = search.Finishing(ctx)
	order, err := table.Order(ctx, result.Tests, lists.UpTo(len(g.seedRows)), nil)
	if err != nil {
		return err
	}
	if result.Free != nil {
		// A cell is free because other tests hold its tuples, so those must stay.
		for i := range result.Tests {
			if !slices.Contains(order, i) {
				order = append(order, i)
			}
		}
		result.Free = lists.Map(order, func(i int) []int { return result.Free[i] })
	}
	result.Tests = lists.Map(order, func(i int) []model.Code { return result.Tests[i] })
	return nil
}

// heaviestFirst returns the kept candidates, and then the others that add any tuple, in the order that covers weight fastest.
func (r *reducer) heaviestFirst(ctx context.Context, kept []int) ([]int, error) {
	m := r.suite.Model
	sp, err := space.New(ctx, m)
	if err != nil {
		return nil, err
	}
	layer := model.Layer{Strength: r.options.Strength, Parameters: sp.Layout.Order}
	table, err := heaviest.NewTable(ctx, sp, []model.Layer{layer}, problem.EmptySuite(m), *r.options.Weighing)
	if err != nil {
		return nil, err
	}
	// The reducer's own tests may have blanks as values, which weigh nothing.
	return table.Order(ctx, testsAt(r.suite.Cells, r.rows), kept, r.costs)
}
