package covering

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// grower builds a suite one parameter at a time (Lei's in-parameter-order
// strategy). It gives each row the value that covers most, then fits the tuples
// that remain into empty cells or new rows.
type grower struct {
	*problem
	repairer *space.Repairer
	rows     []*row

	// For the parameter in hand:
	parameter int
	fronts    []*front
	uses      []int // by value
	gains     []int
	ranked    []model.Code
}

// front is the tuples of a layer that end in the parameter in hand.
type front struct {
	*layer
	place   int
	first   int32
	open    []byte // by value, then the rank of the rest
	stride  int    // between values
	left    int
	partial tuples.Partials
}

// grow completes seed rows, which it takes over, into a suite that covers the problem.
func (p *problem) grow(ctx context.Context, seeds []*row, progress func(done float64)) ([]*row, error) {
	g := &grower{problem: p, repairer: p.space.NewRepairer(), rows: append(cloneRows(p.pins), seeds...)}
	fronts := make([]front, len(p.layers))
	done, total := 0, float64(max(p.size(), 1))
	for _, g.parameter = range p.space.Layout.Order {
		g.fronts = g.fronts[:0]
		for i, l := range p.layers {
			if place := l.places[g.parameter]; place >= l.Strength-1 {
				f := &fronts[i]
				f.layer, f.place, f.first = l, place, l.Term(l.Strength-1, place, 0)
				f.stride = int(l.Term(l.Strength-1, place, 1) - f.first)
				f.open = append(f.open[:0], l.needed[f.first:][:f.stride*l.Sizes[place]]...)
				f.left, done = bytes.Count(f.open, []byte{1}), done+len(f.open)
				g.fronts = append(g.fronts, f)
			}
		}
		if err := g.widen(ctx); err != nil {
			return nil, err
		}
		if err := g.lengthen(ctx); err != nil {
			return nil, err
		}
		if progress != nil {
			progress(float64(done) / total)
		}
	}
	return g.rows, nil
}

func (g *grower) anyOpen() bool {
	return slices.ContainsFunc(g.fronts, func(f *front) bool { return f.left > 0 })
}

// widen gives the existing rows their values, starting with those that already have one.
func (g *grower) widen(ctx context.Context) error {
	size := g.space.Layout.Sizes[g.parameter]
	g.uses, g.gains = make([]int, size), make([]int, size)
	var undecided []*row
	for _, r := range g.rows {
		if r.cells[g.parameter] == model.Empty {
			undecided = append(undecided, r)
		} else if g.anyOpen() {
			g.look(r)
			g.cover(r.cells[g.parameter])
		}
	}
	for i := 0; i < len(undecided) && g.anyOpen(); i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		g.look(undecided[i])
		g.choose(undecided[i], i)
	}
	return ctx.Err()
}

func (g *grower) look(r *row) {
	for _, f := range g.fronts {
		f.partial.Fill(f.Ranking, r.cells, 0, f.place, 0, f.Strength-1, false)
	}
}

func (g *grower) cover(value model.Code) {
	g.uses[value]++
	for _, f := range g.fronts {
		f.left -= takeAll(f.open[int(value)*f.stride:], f.partial.Sums)
	}
}

//go:noinline
func takeAll(open []byte, ranks []int32) (taken int) {
	for _, rank := range ranks {
		taken += int(open[rank])
		open[rank] = 0
	}
	return taken
}

//go:noinline
func countAll(open []byte, ranks []int32) (count int) {
	for _, rank := range ranks {
		count += int(open[rank])
	}
	return count
}

// choose gives a row the allowed value that covers most, or none if none covers anything.
func (g *grower) choose(r *row, turn int) {
	values := g.values[g.parameter]
	g.ranked = g.ranked[:0]
	for i := range values {
		value := values[(i+turn)%len(values)]
		g.gains[value] = 0
		for _, f := range g.fronts {
			g.gains[value] += countAll(f.open[int(value)*f.stride:], f.partial.Sums)
		}
		if g.gains[value] > 0 {
			g.ranked = append(g.ranked, value)
		}
	}
	for len(g.ranked) > 0 {
		best := 0
		for i, value := range g.ranked {
			if b := g.ranked[best]; g.gains[value] > g.gains[b] || g.gains[value] == g.gains[b] && g.uses[value] < g.uses[b] {
				best = i
			}
		}
		if value := g.ranked[best]; r.take(g.repairer, model.Tuple{{Parameter: g.parameter, Value: value}}) {
			g.cover(value)
			return
		}
		g.ranked = slices.Delete(g.ranked, best, best+1)
	}
}

// take adds a tuple to the cells that matter, if the rules can be seen to allow it.
func (r *row) take(repairer *space.Repairer, tuple model.Tuple) bool {
	if repairer.Impose(r.test, r.cells, tuple) != space.Found {
		return false
	}
	for _, c := range tuple {
		r.cells[c.Parameter] = c.Value
	}
	return true
}

// newRow returns a row with the given cells, or nil if no valid test holds them.
func (p *problem) newRow(ctx context.Context, repairer *space.Repairer, tuple model.Tuple) (*row, error) {
	r := &row{cells: slices.Clone(p.base), fixed: slices.Clone(p.base)}
	for _, c := range tuple {
		r.cells[c.Parameter] = c.Value
	}
	var err error
	if r.test, err = repairer.Complete(ctx, r.cells); r.test == nil {
		return nil, err
	}
	return r, nil
}

// lengthen covers what is still open.
func (g *grower) lengthen(ctx context.Context) error {
	if !g.anyOpen() {
		return nil
	}
	loose := newLooseRows(g.space.Layout, g.parameter)
	for _, r := range g.rows {
		loose.add(r)
	}
	var cells []tuples.Cell
	var tuple model.Tuple
	for _, f := range g.fronts {
		for at := 0; f.left > 0; f.left-- {
			at += bytes.IndexByte(f.open[at:], 1)
			f.open[at], tuple = 0, f.tuple(f.first+int32(at), &cells, tuple)
			if err := ctx.Err(); err != nil {
				return err
			}
			if loose.place(g.repairer, tuple) {
				continue
			}
			r, err := g.newRow(ctx, g.repairer, tuple)
			if r == nil {
				return cmp.Or(err, errWrong)
			}
			g.rows = append(g.rows, r)
			loose.add(r)
		}
	}
	return nil
}
