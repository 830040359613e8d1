package dnnf

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
)

// fixBackbone fixes the literals that hold in every solution, and takes them out of the rules.
func (f *formula) fixBackbone(ctx context.Context, budget *Budget) error {
	solver := f.newSolver(budget)
	solved, err := budget.solve(ctx, solver)
	if err != nil {
		return err
	}
	if !solved {
		f.domains = append(f.domains, clause{})
		f.rules = nil
		return nil
	}
	backbone, err := f.findBackbone(ctx, solver, budget)
	if err != nil {
		return err
	}
	solver.Backtrack(0)
	solver.Assume(backbone...)
	for _, l := range solver.Trail() {
		f.domains = append(f.domains, clause{l})
	}
	var rules []clause
	for _, rule := range f.rules {
		if !slices.ContainsFunc(rule, solver.IsTrue) {
			rules = append(rules, slices.DeleteFunc(slices.Clone(rule), solver.IsFalse))
		}
	}
	f.rules = rules
	return nil
}

// findBackbone tries to falsify each literal of the solution that the solver holds, unless a
// solution found on the way has (Janota, Lynce and Marques-Silva, "Algorithms for computing
// backbones of propositional formulae", 2015). It leaves out parameters of more than two
// values, for which the trials would take quadratic time.
func (f *formula) findBackbone(ctx context.Context, solver *sat.Solver, budget *Budget) (backbone []sat.Literal, err error) {
	known := solver.Assignment()
	seen := bitset.New(2 * f.variables) // the literals of later solutions
	for _, l := range slices.Clone(solver.Trail()) {
		v := f.vertexOf[l.Variable()]
		if v == noVertex || !f.vertices[v].isVariable() || seen.Has(int(l.Not())) {
			continue
		}
		solver.Backtrack(0)
		fixed := len(solver.Trail())
		solved := solver.Assume(l.Not())
		if solved && !solver.Repair(known, nil) {
			solver.Backtrack(0)
			if solved, err = budget.solve(ctx, solver, l.Not()); err != nil {
				return nil, err
			}
		}
		if solved {
			for _, other := range solver.Trail()[fixed:] {
				seen.Add(int(other))
			}
		} else {
			backbone = append(backbone, l)
		}
		budget.spendWorkOf(solver)
		if err := budget.check(ctx); err != nil {
			return nil, err
		}
	}
	return backbone, nil
}

// dropSubsumed drops each rule that holds all the literals of another. The rules go
// from the shortest, and each that is kept is filed under one of its literals (Zhang,
// "On subsumption removal and on-the-fly CNF simplification", 2005).
func (f *formula) dropSubsumed(ctx context.Context, budget *Budget) error {
	slices.SortStableFunc(f.rules, func(a, b clause) int { return len(a) - len(b) })
	filed := make([][]clause, 2*f.variables) // by literal
	lastIn := make([]int, 2*f.variables)     // by literal: the last rule that held it, from 1
	var kept []clause
	for r, rule := range f.rules {
		for _, l := range rule {
			lastIn[l] = r + 1
		}
		isOutside := func(l sat.Literal) bool { return lastIn[l] != r+1 }
		subsumes := func(other clause) bool { return !slices.ContainsFunc(other, isOutside) }
		subsumed := slices.ContainsFunc(rule, func(l sat.Literal) bool {
			budget.spend(stepsPerLoadedLiteral + stepsPerRule*len(filed[l]))
			return slices.ContainsFunc(filed[l], subsumes)
		})
		if !subsumed {
			kept = append(kept, rule)
			rarest := slices.MinFunc(rule, func(a, b sat.Literal) int { return len(filed[a]) - len(filed[b]) })
			filed[rarest] = append(filed[rarest], rule)
		}
		if err := budget.check(ctx); err != nil {
			return err
		}
	}
	f.rules = kept
	return nil
}
