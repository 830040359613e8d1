// Package ipog grows a complete suite, one parameter at a time.
//
// It follows IPOG (Lei, Kacker, Kuhn, Okun and Lawrence, 2007, "IPOG: A General
// Strategy for T-Way Software Testing"). It keeps the rows few by greedy choices,
// and never takes one back. The state is rows with empty cells. After each
// parameter, they cover every needed tuple of the parameters so far, and each
// can be completed to a valid test.
//
// For the next parameter, horizontal growth gives each row the value that covers
// most new tuples. Vertical growth then fits each tuple that remains into the
// empty cells of some row, or else into a new row.
package ipog

import (
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

type ipog struct {
	*problem.Problem
	repairer *space.Repairer
	rows     []*problem.Row

	// For the parameter being added:
	parameter  int
	pending    []*problem.Ending
	uses       []int // by value: the rows that have been given it
	gains      []int // by value: the tuples that it would cover in the current row
	candidates []model.Code
}

// Grow returns rows that cover the problem. They begin with its seed rows and
// the start rows, which Grow takes over.
func Grow(ctx context.Context, p *problem.Problem, start []*problem.Row, progress func(done float64)) ([]*problem.Row, error) {
	g := &ipog{Problem: p, repairer: p.Space.NewRepairer()}
	g.rows = append(problem.CloneRows(p.SeedRows), start...)
	byLayer := make([]problem.Ending, len(p.Layers))
	done, total := 0, max(p.Size(), 1)
	for position, parameter := range p.Space.Layout.Order {
		g.parameter = parameter
		g.pending = g.pending[:0]
		for i, layer := range p.Layers {
			place := layer.Places[parameter]
			if place < layer.Strength-1 {
				continue // no tuple of the layer ends here
			}
			byLayer[i].Reset(layer, place)
			g.pending = append(g.pending, &byLayer[i])
			done += byLayer[i].Size()
		}
		if err := g.growHorizontally(ctx); err != nil {
			return nil, err
		}
		if err := g.growVertically(ctx); err != nil {
			return nil, err
		}
		// The later parameters have most of the tuples, but under rules the earlier ones may take longest.
		progress((float64(done)/float64(total) + float64(position+1)/float64(len(p.Space.Layout.Order))) / 2)
	}
	return g.rows, nil
}

func (g *ipog) anyUncovered() bool {
	return slices.ContainsFunc(g.pending, func(t *problem.Ending) bool { return t.Left > 0 })
}

// growHorizontally gives the rows their values, after counting those that already have one.
func (g *ipog) growHorizontally(ctx context.Context) error {
	size := g.Space.Layout.Sizes[g.parameter]
	g.uses = make([]int, size)
	g.gains = make([]int, size)
	var undecided []*problem.Row
	for _, r := range g.rows {
		value := r.Cells[g.parameter]
		if value == model.Empty {
			undecided = append(undecided, r)
		} else if g.anyUncovered() {
			g.setCurrentRow(r)
			g.markCovered(value)
		}
	}
	for i, r := range undecided {
		if !g.anyUncovered() || ctx.Err() != nil {
			break
		}
		g.setCurrentRow(r)
		g.findCandidates(i)
		g.chooseValue(r)
	}
	return ctx.Err()
}

func (g *ipog) setCurrentRow(r *problem.Row) {
	for _, t := range g.pending {
		t.SetRow(r.Cells)
	}
}

// markCovered records that the current row holds a value.
func (g *ipog) markCovered(value model.Code) {
	g.uses[value]++
	for _, t := range g.pending {
		t.Cover(value)
	}
}

// findCandidates lists the values that would cover something in the current row.
// The list starts at an offset, so that ties go to each value in turn.
func (g *ipog) findCandidates(offset int) {
	values := g.Values[g.parameter]
	g.candidates = g.candidates[:0]
	for i := range values {
		value := values[(i+offset)%len(values)]
		gain := 0
		for _, t := range g.pending {
			gain += t.Gain(value)
		}
		g.gains[value] = gain
		if gain > 0 {
			g.candidates = append(g.candidates, value)
		}
	}
}

// chooseValue gives the current row the best candidate that the rules allow, if any.
func (g *ipog) chooseValue(r *problem.Row) {
	for len(g.candidates) > 0 {
		best := 0
		for i, value := range g.candidates {
			if g.better(value, g.candidates[best]) {
				best = i
			}
		}
		value := g.candidates[best]
		set, added := r.Add(g.repairer, model.Tuple{{Parameter: g.parameter, Value: value}})
		if added {
			if len(set) > 1 {
				g.setCurrentRow(r) // the value has forced others
			}
			g.markCovered(value)
			return
		}
		g.candidates = slices.Delete(g.candidates, best, best+1)
	}
}

// better prefers the value that covers more, and then the one used less.
func (g *ipog) better(a, b model.Code) bool {
	if g.gains[a] != g.gains[b] {
		return g.gains[a] > g.gains[b]
	}
	return g.uses[a] < g.uses[b]
}

// growVertically covers the tuples that horizontal growth has left.
func (g *ipog) growVertically(ctx context.Context) error {
	if !g.anyUncovered() {
		return nil
	}
	partial := newPartialRows(g.Space.Layout, g.parameter)
	for _, r := range g.rows {
		if partial.hasEmptyCell(r) {
			partial.add(r)
		}
	}
	var cells []tuples.Cell
	var tuple model.Tuple
	for _, t := range g.pending {
		for t.Left > 0 {
			if err := ctx.Err(); err != nil {
				return err
			}
			cells = t.Layer.Unrank(t.TakeFirst(), cells)
			tuple = tuple[:0]
			for _, c := range cells {
				tuple = append(tuple, model.Choice{Parameter: t.Layer.Parameters[c.Place], Value: c.Value})
			}
			if partial.tryPlace(g.repairer, tuple) {
				continue
			}
			r, err := g.NewRow(ctx, g.repairer, tuple)
			if err != nil {
				return err
			}
			g.rows = append(g.rows, r)
			// Unless the tuple is the whole row, the row may hold further ones.
			if len(tuple) < len(partial.parameters) {
				partial.add(r)
			}
		}
	}
	return nil
}
