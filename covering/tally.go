package covering

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// tally counts how often rows cover each needed tuple. Unlike a ledger, it
// allows empty cells and any number of open tuples.
type tally struct {
	*problem
	counts [][]int32 // by layer, then rank
	walker tuples.Walker
	work   int64
}

func (p *problem) newTally(ctx context.Context, rows [][]model.Code) (*tally, error) {
	t := &tally{problem: p}
	for _, l := range p.layers {
		counts := make([]int32, l.Size)
		for rank, needed := range l.needed {
			counts[rank] = spare * int32(1-needed)
		}
		for i := 0; i < len(rows) && ctx.Err() == nil; i++ {
			t.walker.Row(l.Ranking, rows[i], false, func(run tuples.Run) { addAll(counts[run.Base:], run.Sums, 1) })
		}
		t.counts = append(t.counts, counts)
	}
	return t, ctx.Err()
}

func addAll(counts, ranks []int32, by int32) {
	for _, rank := range ranks {
		counts[rank] += by
	}
}

// through visits the counts of the tuples that each of some values of a parameter would form in a row.
func (t *tally) through(cells []model.Code, parameter int, values []model.Code, visit func(i int, counts, ranks []int32)) {
	for index, l := range t.layers {
		if place := l.places[parameter]; place >= 0 {
			t.walker.Through(l.Ranking, cells, place, false, func(position int, run tuples.Run) {
				for i, value := range values {
					visit(i, t.counts[index][run.Base+l.Term(position, place, value):], run.Sums)
				}
				t.work += int64(len(values) * (8 + len(run.Sums)))
			})
			t.work += int64(3 * l.Strength * len(l.Sizes))
		}
	}
}

// set changes a cell, to or from Empty if need be.
func (t *tally) set(cells []model.Code, parameter int, value model.Code) {
	for by, value := range map[int32]model.Code{-1: cells[parameter], 1: value} {
		if value != model.Empty {
			t.through(cells, parameter, []model.Code{value}, func(_ int, counts, ranks []int32) { addAll(counts, ranks, by) })
		}
	}
	cells[parameter] = value
}

// worth returns, for each value, the tuples that it would cover in a cell and no other row does.
func (t *tally) worth(cells []model.Code, parameter int, values []model.Code) []int {
	worth := make([]int, len(values))
	t.through(cells, parameter, values, func(i int, counts, ranks []int32) {
		alone, n := int32(0), 0
		if values[i] == cells[parameter] {
			alone = 1
		}
		for _, rank := range ranks {
			if counts[rank] == alone {
				n++
			}
		}
		worth[i] += n
	})
	return worth
}

// loosen empties as many cells as it finds that the suite can do without, all at
// once. Parameters with weights go first, so that the weights have room to act.
func (p *problem) loosen(ctx context.Context, rows []*row) error {
	cells := make([][]model.Code, len(rows))
	for i, r := range rows {
		copy(r.cells, r.test[:len(p.values)])
		cells[i] = r.cells
	}
	t, err := p.newTally(ctx, cells)
	parameters := slices.Clone(p.space.Layout.Order)
	slices.SortStableFunc(parameters, func(a, b int) int { return p.heaviest(b) - p.heaviest(a) })
	for _, parameter := range parameters {
		for _, r := range slices.Backward(rows) {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			if r.fixed[parameter] == model.Empty && t.worth(r.cells, parameter, r.cells[parameter:parameter+1])[0] == 0 {
				t.set(r.cells, parameter, model.Empty)
			}
		}
	}
	return err
}

func (p *problem) heaviest(parameter int) int {
	return max(1, slices.MaxFunc(p.space.Model.Parameters[parameter].Values, func(a, b model.Value) int { return a.Weight - b.Weight }).Weight)
}

// fill gives each empty cell the value that is rarest for its weight, as far as the rules allow.
func (p *problem) fill(rows []*row) {
	repairer := p.space.NewRepairer()
	for _, parameter := range p.space.Layout.Order {
		definitions := p.space.Model.Parameters[parameter].Values
		uses, empty := make([]int, len(definitions)), []*row(nil)
		for _, r := range rows {
			if value := r.cells[parameter]; value == model.Empty {
				empty = append(empty, r)
			} else {
				uses[value]++
			}
		}
		values := slices.Clone(p.values[parameter])
		rarer := func(a, b model.Code) int {
			return (2*uses[a]+1)*max(definitions[b].Weight, 1) - (2*uses[b]+1)*max(definitions[a].Weight, 1)
		}
		slices.SortStableFunc(values, rarer)
		for _, r := range empty {
			at := slices.IndexFunc(values, func(value model.Code) bool {
				return r.take(repairer, model.Tuple{{Parameter: parameter, Value: value}})
			})
			r.cells[parameter] = r.test[parameter]
			uses[r.test[parameter]]++
			for ; at >= 0 && at+1 < len(values) && rarer(values[at], values[at+1]) >= 0; at++ {
				values[at], values[at+1] = values[at+1], values[at]
			}
		}
	}
}

// polish changes cells so that a suite too small to be complete covers more. It
// climbs, and wanders where it is level, until the steps are spent or ctx ends.
func (p *problem) polish(ctx context.Context, rows []*row, steps int64, random *rand.Rand) {
	t, err := p.newTally(ctx, testsOf(rows))
	repairer := p.space.NewRepairer()
	var trial []model.Code
	for err == nil && len(rows) > 0 && t.work+9*repairer.Work < steps && ctx.Err() == nil {
		r, parameter := rows[random.IntN(len(rows))], random.IntN(len(p.values))
		values := p.values[parameter]
		t.work += 100
		now := slices.Index(values, r.test[parameter])
		if now < 0 || r.fixed[parameter] != model.Empty {
			continue
		}
		worth, best := t.worth(r.test, parameter, values), now
		for i, start := 0, random.IntN(len(values)); i < len(values); i++ {
			if at := (start + i) % len(values); at != now && worth[at] >= worth[best] && (best == now || worth[at] > worth[best]) {
				best = at
			}
		}
		trial = append(trial[:0], r.test...)
		if best == now || repairer.Impose(trial, r.fixed, model.Tuple{{Parameter: parameter, Value: values[best]}}) != space.Found {
			continue
		}
		before := slices.Clone(r.test)
		if t.change(r.test, trial) < 0 {
			t.change(r.test, before)
		}
		copy(r.cells, r.test[:len(p.values)])
	}
}

// change makes a test like another, and returns how many more tuples are covered.
func (t *tally) change(test, like []model.Code) (gain int) {
	for parameter, value := range like[:len(t.values)] {
		if value != test[parameter] {
			worth := t.worth(test, parameter, []model.Code{test[parameter], value})
			gain += worth[1] - worth[0]
			t.set(test, parameter, value)
		}
	}
	copy(test, like)
	return gain
}
