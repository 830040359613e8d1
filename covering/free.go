package covering

import (
	"cmp"
	"context"
	"slices"

	"github.com/tway/tway/model"
)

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

// findFree returns, by row, cells that no tuple needs and no rule minds.
func (g *generator) findFree(ctx context.Context, problems []*problem, rows []*row) ([][]int, error) {
	sorted := byProblem(problems, rows)
	for _, p := range problems {
		if err := p.loosen(ctx, sorted[p]); err != nil {
			return nil, err
		}
	}
	free := make([][]int, len(rows))
	for i, r := range rows {
		test := slices.Clone(r.test)
		for p, values := range problems[0].values {
			if r.cells[p] != model.Empty || len(values) < 2 {
				continue
			}
			if test[p] = model.Empty; g.space.Holds(test, p) {
				free[i] = append(free[i], p)
			} else {
				test[p] = r.test[p]
			}
		}
	}
	return free, nil
}
