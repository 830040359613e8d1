package space

import (
	"context"
	"slices"

	"github.com/tway/tway/model"
)

// Complete returns a valid test with the filled cells of partial and no further
// negative value, or nil if there is none.
func (r *Repairer) Complete(ctx context.Context, partial []model.Code) ([]model.Code, error) {
	s := r.space
	if s.Negatives(partial) > 1 {
		return nil, nil
	}
	test := slices.Clone(partial)
	for p, value := range test {
		if value == model.Empty && !s.Ruled(p) {
			test[p] = firstPositive(s.Model.Parameters[p].Values)
		}
	}
	nothingFixed := s.EmptyTest()
	for _, c := range s.components {
		switch r.repairExample(c, partial, test, nothingFixed) {
		case Impossible:
			return nil, nil
		case GaveUp:
			solved, err := r.solveComponent(ctx, c, partial, test)
			if !solved {
				return nil, err
			}
		case Found:
		}
	}
	return test, nil
}

func firstPositive(values []model.Value) model.Code {
	return model.Code(slices.IndexFunc(values, func(v model.Value) bool { return !v.Negative }))
}

// repairExample tries to fill a component's cells of test with a repair of its example that agrees with partial.
func (r *Repairer) repairExample(c *component, partial, test, nothingFixed []model.Code) Answer {
	if c.example == nil || c.onlyNegative {
		return GaveUp
	}
	var filled model.Tuple
	for _, p := range c.parameters {
		if partial[p] != model.Empty {
			filled = append(filled, model.Choice{Parameter: p, Value: partial[p]})
		}
	}
	c.scatter(c.example, test)
	return r.Impose(test, nothingFixed, filled)
}

// solveComponent fills a component's cells of test with a solution that agrees with partial, if there is one.
func (r *Repairer) solveComponent(ctx context.Context, c *component, partial, test []model.Code) (bool, error) {
	solver := r.solvers[c]
	if solver == nil {
		solver = newSolver(r.space, c)
		r.solvers[c] = solver
	}
	holdsNegative := r.space.negativesAmong(partial, c.parameters) > 0
	solved, err := solver.solve(ctx, partial, holdsNegative)
	if solved {
		c.scatter(solver.solution(), test)
	}
	return solved, err
}

// SolverWork is like Work, for the questions that repair left to a solver, and for Implied.
func (r *Repairer) SolverWork() (work int64) {
	for _, solver := range r.solvers {
		work += solver.sat.Work
	}
	for _, propagator := range r.propagators {
		work += propagator.Work
	}
	return work
}

// completable reports whether Complete finds a test.
func (r *Repairer) completable(ctx context.Context, partial []model.Code) (bool, error) {
	test, err := r.Complete(ctx, partial)
	return test != nil, err
}

// Valid reports whether a test's inputs obey the rules. It empties the outputs.
func (r *Repairer) Valid(ctx context.Context, test []model.Code) (bool, error) {
	for p := r.space.inputs(); p < len(test); p++ {
		test[p] = model.Empty
	}
	decided := true
	for rule := range int32(len(r.space.allRules)) {
		if r.obeys(rule, test) {
			continue
		}
		if r.breaks(rule, test) {
			return false, nil
		}
		decided = false
	}
	if decided {
		return true, nil
	}
	return r.completable(ctx, test)
}

// SettleOutputs gives each output of a valid test the value that its inputs decide, or else empties it.
func (r *Repairer) SettleOutputs(ctx context.Context, test []model.Code) error {
	inputs := r.space.inputs()
	if inputs == len(test) {
		return nil
	}
	partial := r.space.EmptyTest()
	copy(partial, test[:inputs])
	for p := inputs; p < len(test); p++ {
		if r.space.Model.Parameters[p].Hidden {
			test[p] = model.Empty // no column shows it
			continue
		}
		value, err := r.onlyValue(ctx, partial, p)
		if err != nil {
			return err
		}
		test[p] = value
	}
	return nil
}

// onlyValue returns the value that every completion gives an empty cell, or model.Empty if they differ.
func (r *Repairer) onlyValue(ctx context.Context, partial []model.Code, p int) (model.Code, error) {
	defer func() { partial[p] = model.Empty }()
	only := model.Empty
	for v := range r.space.size(p) {
		partial[p] = model.Code(v)
		possible, err := r.completable(ctx, partial)
		if err != nil {
			return model.Empty, err
		}
		if !possible {
			continue
		}
		if only != model.Empty {
			return model.Empty, nil
		}
		only = model.Code(v)
	}
	return only, nil
}
