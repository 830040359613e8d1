package solve

import (
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/model"
)

// These say when composing may pay, by rule of thumb.
const (
	// The parts take long to solve if they have many values.
	maxComposedValues = 64
	// maxProducts is how many plans are carried out, of those within productSlackPercent of the
	// best. The estimates of their rows are about that far out.
	maxProducts         = 3
	productSlackPercent = 6
	// Doubling pays where half of the columns about fit an orthogonal array, and where they are very many.
	fewDoubledColumnsPerValue  = 4
	manyDoubledColumnsPerValue = 8
	maxManyDoubledValues       = 3 // beyond which hash families do better
	// binaryTripleRows is the fewest for 6 to 11 columns.
	binaryTripleRows = 12
)

// composition builds an array from smaller ones, which it solves within the steps. It gives nil if ctx ends.
type composition func(ctx context.Context, parts *partSolver, steps int64) construct.Array

// compositions returns those that may give fewer rows than the limit: products for
// pairs, and a doubling or an ordered design for triples.
func compositions(s shape, rowLimit int) (all []composition) {
	v := s.sizes[0]
	if v > maxComposedValues || s.constant > 0 {
		return nil
	}
	// The array takes the k columns of the largest size, or of one less if that wastes little.
	minSize := v
	if v >= 4 {
		minSize = v - 1
	}
	k := len(s.sizes)
	for s.sizes[k-1] < minSize {
		k--
	}
	if s.strength == 2 && v > 2 {
		return products(k, v, rowLimit)
	}
	if s.strength != 3 {
		return nil
	}
	if k > s.strength+1 && construct.HasOrderedDesign(k, v) && construct.OrderedDesignRows(v, binaryTripleRows) < rowLimit {
		all = append(all, orderedDesign(k, v))
	}
	suitsDoubling := k > v+2 && k <= fewDoubledColumnsPerValue*v || v <= maxManyDoubledValues && k >= manyDoubledColumnsPerValue*v
	if suitsDoubling && v*v*(2*v-1) < rowLimit {
		all = append(all, doubling(k, v))
	}
	return all
}

func products(k, v, rowLimit int) (all []composition) {
	plans := construct.Products(k, v)
	for _, plan := range plans[:min(len(plans), maxProducts)] {
		if 100*plan.Rows > (100+productSlackPercent)*min(plans[0].Rows, rowLimit) {
			break
		}
		all = append(all, func(ctx context.Context, parts *partSolver, steps int64) construct.Array {
			goal := construct.Goal{Strength: 2, Columns: plan.Base.Columns, Symbols: v, Constant: plan.Base.Constant}
			base := parts.solve(ctx, goal, steps)
			if base == nil {
				return nil
			}
			return plan.Array(base)
		})
	}
	return all
}

func orderedDesign(k, v int) composition {
	return func(ctx context.Context, parts *partSolver, steps int64) construct.Array {
		binary := parts.solve(ctx, construct.Goal{Strength: 3, Columns: k, Symbols: 2}, steps)
		if binary == nil {
			return nil
		}
		return construct.OrderedDesign(binary, v)
	}
}

func doubling(k, v int) composition {
	return func(ctx context.Context, parts *partSolver, steps int64) construct.Array {
		half := (k + 1) / 2
		// The pairs are the smaller problem, but their rows count v-1 times.
		pairSteps := steps / 4
		triples := parts.solve(ctx, construct.Goal{Strength: 3, Columns: half, Symbols: v}, steps-pairSteps)
		pairs := parts.solve(ctx, construct.Goal{Strength: 2, Columns: half, Symbols: v}, pairSteps)
		if triples == nil || pairs == nil {
			return nil
		}
		return construct.Doubled(triples, pairs, v, k)
	}
}

// partSolver solves the smaller arrays of compositions, and counts the steps that they take.
type partSolver struct {
	seed  uint64
	spent int64
}

// solve returns an array for parameters that all have as many values, or nil if ctx ends.
func (ps *partSolver) solve(ctx context.Context, goal construct.Goal, steps int64) construct.Array {
	parameter := model.Parameter{Values: make([]model.Value, goal.Symbols)}
	m := &model.Model{Parameters: slices.Repeat([]model.Parameter{parameter}, goal.Columns)}
	sp, err := problem.NewSpace(ctx, m)
	if err != nil {
		return nil
	}
	var given construct.Array
	if goal.Constant > 0 {
		given = construct.ConstantRows(goal.Symbols, goal.Columns, goal.Constant)
	}
	problems, err := problem.Pose(ctx, sp, m.Demand(goal.Strength).Layers(), problem.EmptySuite(m).With(given), nil)
	if err != nil {
		return nil
	}
	s := shapeOf(problems[0])
	s.constructible = goal.Columns > goal.Strength
	s.given, s.constant = given, goal.Constant
	d, err := newShapedDraft(ctx, problems[0], s, search.Silent)
	if err != nil {
		return nil
	}
	im := &improver{draft: d, seed: ps.seed, steps: min(steps, cost.Part(d.Size())), progress: search.Silent}
	rows := im.run(ctx)
	ps.spent += im.spent
	return slices.Concat(given, problem.Tests(rows))
}
