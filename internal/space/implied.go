package space

import (
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// propagates reports whether Implied looks at a component. Impose never brings in a negative value, and propagation might.
func (s *Space) propagates(c *component) bool {
	return s.ruledParameters >= minPropagatedParameters && !c.hasNegatives()
}

// Implied returns a tuple, followed by the values that it and the filled cells of partial
// force on the empty ones, by unit propagation, if rules bind many parameters. It is false if
// that refutes them. The result holds until the next call.
//
// In a feature model one choice forces many. Impose would find them by trial and error.
func (r *Repairer) Implied(partial []model.Code, tuple model.Tuple) (model.Tuple, bool) {
	s := r.space
	r.implied = append(r.implied[:0], tuple...)
	for i, choice := range tuple {
		number := s.componentOf[choice.Parameter]
		if number == noComponent || !s.propagates(s.components[number]) {
			continue
		}
		done := slices.ContainsFunc(tuple[:i], func(c model.Choice) bool { return s.componentOf[c.Parameter] == number })
		if !done && !r.propagate(number, partial, tuple) {
			return nil, false
		}
	}
	return r.implied, true
}

// IsOutput reports whether a parameter is no input.
func (r *Repairer) IsOutput(parameter int) bool { return parameter >= r.space.inputs() }

// propagate is Implied for one component.
func (r *Repairer) propagate(number int, partial []model.Code, tuple model.Tuple) bool {
	c := r.space.components[number]
	solver := r.propagators[c]
	if solver == nil {
		solver = sat.NewSolver(&c.clauses.Formula)
		r.propagators[c] = solver
	}
	r.literals = r.literals[:0]
	for _, choice := range tuple {
		if r.space.componentOf[choice.Parameter] == number {
			r.literals = append(r.literals, c.clauses.Literal(choice.Parameter, choice.Value))
		}
	}
	r.literals = c.clauses.AppendFilled(r.literals, partial)
	solver.Backtrack(0)
	if !solver.Assume(r.literals...) {
		return false
	}
	for place, p := range c.parameters {
		if partial[p] != model.Empty {
			continue
		}
		for v := range model.Code(r.space.size(p)) {
			forced := model.Choice{Parameter: p, Value: v}
			if solver.IsTrue(c.clauses.LiteralAt(place, v)) && !slices.Contains(tuple, forced) {
				r.implied = append(r.implied, forced)
			}
		}
	}
	return true
}

// MostForcingFirst orders the inputs by how many values one of theirs forces. It is nil where Implied does not propagate.
func (s *Space) MostForcingFirst() []int {
	if !slices.ContainsFunc(s.components, s.propagates) {
		return nil
	}
	repairer := s.NewRepairer()
	forced := make([]int, s.inputs())
	for p := range forced {
		least, most := len(s.Model.Parameters), 0
		for v := range model.Code(s.size(p)) {
			if implied, ok := repairer.Implied(s.nothingFixed, model.Tuple{{Parameter: p, Value: v}}); ok {
				least = min(least, len(implied))
				most = max(most, len(implied))
			}
		}
		forced[p] = most - least
	}
	order := lists.UpTo(s.inputs())
	slices.SortStableFunc(order, func(p, q int) int { return forced[q] - forced[p] })
	return order
}
