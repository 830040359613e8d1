package dnnf

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/sat"
)

// findDefined marks the vertices that are not counted, but to which the counted ones leave one
// value. The search may branch on these at any time, since the branches share no solution.
//
// It is Padoa's method, as in Lagniez, Lonca and Marquis, "Improving model counting by
// leveraging definability" (2016): take the clauses twice, with the counted variables shared
// and the others copied. A variable is defined if it cannot differ from its copy.
func (f *formula) findDefined(ctx context.Context, budget *Budget) error {
	candidates := f.uncountedInRules()
	if len(candidates) == 0 {
		return nil
	}
	solver, copyOf := f.newDoubleSolver(budget)
	differs := func(l sat.Literal) bool { return solver.IsTrue(l) != solver.IsTrue(copyOf[l]) }
	for len(candidates) > 0 {
		v := candidates[0]
		candidates = candidates[1:]
		v.defined = true
		// If two solutions differ in the vertex, one of them has a value other than the first.
		for _, l := range v.Values[1:] {
			solver.Backtrack(0)
			solved, err := budget.solve(ctx, solver, l, copyOf[l].Not())
			if err != nil {
				return err
			}
			if solved {
				v.defined = false
				budget.spend(stepsPerVertex * len(candidates))
				candidates = slices.DeleteFunc(candidates, func(other *vertex) bool { return slices.ContainsFunc(other.Values, differs) })
				break
			}
		}
	}
	return nil
}

func (f *formula) uncountedInRules() (uncounted []*vertex) {
	inRules := make([]bool, len(f.vertices))
	for _, rule := range f.rules {
		for _, l := range rule {
			inRules[f.vertexOf[l.Variable()]] = true
		}
	}
	for i := range f.vertices {
		if inRules[i] && !f.vertices[i].Counted {
			uncounted = append(uncounted, &f.vertices[i])
		}
	}
	return uncounted
}

// newDoubleSolver returns a solver of the clauses and their copy, and the copy of each literal.
func (f *formula) newDoubleSolver(budget *Budget) (_ *sat.Solver, copyOf []sat.Literal) {
	double := &formula{variables: f.variables, domains: f.domains, rules: slices.Clone(f.rules)}
	copyOf = make([]sat.Literal, 2*f.variables)
	for variable, v := range f.vertexOf {
		original := sat.Positive(variable)
		copyOf[original] = original
		if v == noVertex || !f.vertices[v].Counted {
			copyOf[original] = sat.Positive(double.variables)
			double.variables++
		}
		copyOf[original.Not()] = copyOf[original].Not()
	}
	for _, c := range slices.Concat(f.domains, f.rules) {
		copied := make(clause, len(c))
		for i, l := range c {
			copied[i] = copyOf[l]
		}
		if !slices.Equal(copied, c) {
			double.rules = append(double.rules, copied)
		}
	}
	return double.newSolver(budget), copyOf
}
