package solve

import (
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/model"
)

// worthMarkingDontCares reports whether markDontCares is quick enough for an effort of so many steps.
func worthMarkingDontCares(p *problem.Problem, rows []*problem.Row, steps int64) bool {
	work := int64(len(rows)) * p.TuplesPerTest()
	if steps > 0 {
		return work <= cost.MaxDontCareWork
	}
	return work <= cost.MaxFastDontCareWork
}

// markDontCares empties as many cells as it finds that the suite can do without, all
// at once. Parameters with weights go first, so that the weights have room to act.
func markDontCares(ctx context.Context, p *problem.Problem, rows []*problem.Row) error {
	cells := make([][]model.Code, len(rows))
	for i, r := range rows {
		copy(r.Cells, r.Test[:p.Inputs()])
		cells[i] = r.Cells
	}
	counts, err := p.NewCounts(ctx, cells)
	if err != nil {
		return err
	}
	definitions := p.Space.Model.Parameters
	parameters := slices.Clone(p.Space.Layout.Order)
	slices.SortStableFunc(parameters, func(a, b int) int {
		return greatestWeight(definitions[b].Values) - greatestWeight(definitions[a].Values)
	})
	for _, parameter := range parameters {
		for _, r := range slices.Backward(rows) {
			if err := ctx.Err(); err != nil {
				return err
			}
			if r.Fixed[parameter] != model.Empty {
				continue
			}
			present := r.Cells[parameter : parameter+1]
			if counts.Worth(r.Cells, parameter, present)[0] == 0 {
				counts.Set(r.Cells, parameter, model.Empty)
			}
		}
	}
	return nil
}

func greatestWeight(values []model.Value) int {
	greatest := 1
	for _, value := range values {
		greatest = max(greatest, value.Weight)
	}
	return greatest
}

// fillDontCares gives each empty cell the value that is rarest for its weight, as far as the rules allow.
// Once propagation has taken cost.MaxFillWork, that is as far as they allow with no other change.
func fillDontCares(p *problem.Problem, rows []*problem.Row) {
	repairer := p.Space.NewRepairer()
	for _, parameter := range p.Space.Layout.Order {
		add := func(r *problem.Row, value model.Code) bool {
			return r.TryAdd(repairer, model.Tuple{{Parameter: parameter, Value: value}})
		}
		if repairer.SolverWork() > cost.MaxFillWork {
			add = func(r *problem.Row, value model.Code) bool { return r.TrySet(repairer, parameter, value) }
		}
		fillColumn(p, rows, parameter, add)
	}
}

// fillColumn offers each row the values in turn, until add takes one.
func fillColumn(p *problem.Problem, rows []*problem.Row, parameter int, add func(*problem.Row, model.Code) bool) {
	definitions := p.Space.Model.Parameters[parameter].Values
	uses := make([]int, len(definitions))
	var unfilled []*problem.Row
	for _, r := range rows {
		if value := r.Cells[parameter]; value == model.Empty {
			unfilled = append(unfilled, r)
		} else {
			uses[value]++
		}
	}
	// This compares (uses + 1/2) / weight, as Sainte-Laguë's method of apportionment does.
	rarerFirst := func(a, b model.Code) int {
		weightA, weightB := max(definitions[a].Weight, 1), max(definitions[b].Weight, 1)
		return (2*uses[a]+1)*weightB - (2*uses[b]+1)*weightA
	}
	values := slices.Clone(p.Values[parameter])
	slices.SortStableFunc(values, rarerFirst)
	for _, r := range unfilled {
		at := slices.IndexFunc(values, func(value model.Code) bool { return add(r, value) })
		// If none was seen to be allowed, the row's valid test still has a value.
		r.Cells[parameter] = r.Test[parameter]
		uses[r.Test[parameter]]++
		// The value is less rare now, and moves back to keep the order.
		for at >= 0 && at+1 < len(values) && rarerFirst(values[at], values[at+1]) >= 0 {
			values[at], values[at+1] = values[at+1], values[at]
			at++
		}
	}
}

// findFree returns, by row, the parameters whose cells no tuple needs and no rule minds.
func findFree(ctx context.Context, problems []*problem.Problem, rows []*problem.Row) ([][]int, error) {
	rowsOf := problem.GroupRows(problems, rows)
	for _, p := range problems {
		if err := markDontCares(ctx, p, rowsOf[p]); err != nil {
			return nil, err
		}
	}
	positive := problems[0]
	free := make([][]int, len(rows))
	for i, r := range rows {
		// Free cells stay empty in this copy, so that they are free all at once.
		test := slices.Clone(r.Test)
		for parameter, values := range positive.Values {
			if r.Cells[parameter] != model.Empty || len(values) < 2 {
				continue
			}
			test[parameter] = model.Empty
			if positive.Space.Holds(test, parameter) {
				free[i] = append(free[i], parameter)
			} else {
				test[parameter] = r.Test[parameter]
			}
		}
	}
	return free, nil
}
