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
	if s.negatives(partial, s.Layout.Order) > 1 {
		return nil, nil
	}
	test, nothing := slices.Clone(partial), s.EmptyTest()
	for p, value := range test {
		if value == model.Empty && !s.Ruled(p) {
			test[p] = model.Code(slices.IndexFunc(s.Model.Parameters[p].Values, func(v model.Value) bool { return !v.Negative }))
		}
	}
	for _, c := range s.components {
		switch c.fromExample(r, partial, test, nothing) {
		case Impossible:
			return nil, nil
		case GaveUp:
			if r.solvers[c] == nil {
				r.solvers[c] = newSolver(s, c)
			}
			if ok, err := r.solvers[c].solve(ctx, partial, s.negatives(partial, c.parameters) > 0); !ok {
				return nil, err
			}
			c.scatter(r.solvers[c].solution(nil), test)
		case Found:
		}
	}
	return test, nil
}

// fromExample tries to fill the component's cells of test with a repair of its
// example that agrees with partial. Nothing is an empty test.
func (c *component) fromExample(r *Repairer, partial, test, nothing []model.Code) Answer {
	if c.example == nil || c.onlyNegative {
		return GaveUp
	}
	var tuple model.Tuple
	for _, p := range c.parameters {
		if partial[p] != model.Empty {
			tuple = append(tuple, model.Choice{Parameter: p, Value: partial[p]})
		}
	}
	c.scatter(c.example, test)
	return r.Impose(test, nothing, tuple)
}

// scatter copies values, by place in the component, into a test.
func (c *component) scatter(values, test []model.Code) {
	for i, p := range c.parameters {
		test[p] = values[i]
	}
}

// Valid reports whether a test's inputs obey the rules. It empties the outputs.
func (r *Repairer) Valid(ctx context.Context, test []model.Code) (bool, error) {
	for p := len(r.space.Layout.Sizes); p < len(test); p++ {
		test[p] = model.Empty
	}
	truth := model.True
	for _, c := range r.space.components {
		if truth = min(truth, r.space.truth(test, c.rules)); truth == model.False {
			return false, nil
		}
	}
	if truth == model.True {
		return true, nil
	}
	complete, err := r.Complete(ctx, test)
	return complete != nil, err
}

// Possible reports whether some valid test has the filled cells of partial.
func (r *Repairer) Possible(ctx context.Context, partial []model.Code) (bool, error) {
	complete, err := r.Complete(ctx, partial)
	if complete != nil || err != nil || r.space.Negatives(partial) > 0 {
		return complete != nil, err
	}
	// It may still be completed with a negative value, in one of the components.
	test := slices.Clone(partial)
	for p, negatives := range r.space.Layout.Negative {
		for v := 0; v < len(negatives) && partial[p] == model.Empty && r.space.Ruled(p); v++ {
			if test[p] = model.Code(v); negatives[v] {
				if complete, err = r.Complete(ctx, test); complete != nil || err != nil {
					return complete != nil, err
				}
			}
		}
		test[p] = partial[p]
	}
	return false, nil
}

// SettleOutputs gives each output of a valid test the value that its inputs decide, or else empties it.
func (r *Repairer) SettleOutputs(ctx context.Context, test []model.Code) error {
	inputs := len(r.space.Layout.Sizes)
	if inputs == len(test) {
		return nil
	}
	partial := r.space.EmptyTest()
	copy(partial, test[:inputs])
	for p := inputs; p < len(test); p++ {
		var possible []model.Code
		for v := 0; v < len(r.space.Model.Parameters[p].Values) && len(possible) < 2; v++ {
			partial[p] = model.Code(v)
			if complete, err := r.Complete(ctx, partial); err != nil {
				return err
			} else if complete != nil {
				possible = append(possible, partial[p])
			}
		}
		if partial[p], test[p] = model.Empty, model.Empty; len(possible) == 1 {
			test[p] = possible[0]
		}
	}
	return nil
}
