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
	// Doubling pays where half of the columns about fit an orthogonal array.
	maxDoubledColumnsPerValue = 4
	// With more columns than that, hash families do better for four values or more. For two and
	// three, these are where the compositions overtake the searches, or each other, in Colbourn's tables.
	minDoubledBinary   = 16
	minSquaredBinary   = 64
	minDoubledTernary  = 24
	minTripledTernary  = 45
	minNinefoldTernary = 82
	// binaryTripleRows is the fewest for 6 to 11 columns.
	binaryTripleRows = 12
)

// composition builds an array from smaller ones, which it solves within the steps. It gives nil if ctx ends.
type composition func(ctx context.Context, parts *partSolver, steps int64) construct.Array

// compositions returns those that may give fewer rows than the limit: products for
// pairs, and the others for triples.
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
	if v*v*(2*v-1) >= rowLimit {
		return all // the others have at least twice the rows of an orthogonal array
	}
	switch {
	case v == 2 && k >= minSquaredBinary:
		return append(all, squaring(k), doubling(k, v))
	case v == 3 && k >= minNinefoldTernary:
		return append(all, multiplying(k, v, 9))
	case v == 3 && k >= minTripledTernary:
		return append(all, multiplying(k, v, 3))
	case v == 2 && k >= minDoubledBinary, v == 3 && k >= minDoubledTernary, k > v+2 && k <= maxDoubledColumnsPerValue*v:
		return append(all, doubling(k, v))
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

func squaring(k int) composition {
	return func(ctx context.Context, parts *partSolver, steps int64) construct.Array {
		width := 1
		for width*width < k {
			width++
		}
		binary := parts.solve(ctx, construct.Goal{Strength: 3, Columns: width, Symbols: 2}, steps)
		if binary == nil {
			return nil
		}
		return construct.Squared(binary, k)
	}
}

func multiplying(k, v, times int) composition {
	return func(ctx context.Context, parts *partSolver, steps int64) construct.Array {
		width := (k + times - 1) / times
		wide := parts.solve(ctx, construct.Goal{Strength: 3, Columns: width, Symbols: v}, steps/2)
		narrow := parts.solve(ctx, construct.Goal{Strength: 3, Columns: times, Symbols: v}, steps/4)
		pairs := parts.solve(ctx, construct.Goal{Strength: 2, Columns: width, Symbols: v, Constant: width}, steps/4)
		if wide == nil || narrow == nil || pairs == nil {
			return nil
		}
		return construct.Multiplied(wide, narrow, pairs[v:], v, k)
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
