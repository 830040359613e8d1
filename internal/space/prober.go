package space

import (
	"context"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// prober asks a solver many small questions. Each is first tried by repairing one
// witness, so it mostly costs only what its own rules do.
type prober struct {
	space   *Space
	rules   []int
	clauses *Clauses // of every constrained parameter, since the limit on negative values ties all together
	solver  *sat.Solver
	witness bitset.Set // a solution, or nil until one is found
}

func (s *Space) newProber() prober {
	var parameters []int
	for p := range s.Model.Parameters {
		if s.isConstrained(p) {
			parameters = append(parameters, p)
		}
	}
	rules := make([]int, len(s.Model.Rules))
	for r := range rules {
		rules[r] = r
	}
	clauses := s.compile(parameters, rules)
	return prober{space: s, rules: rules, clauses: clauses, solver: sat.NewSolver(&clauses.Formula)}
}

// isConstrained reports whether a rule, or the limit on negative values, bears on a parameter.
func (s *Space) isConstrained(p int) bool {
	return s.Ruled(p) || p < s.inputs() && s.Layout.Negative[p] != nil
}

// extend assumes some more literals, and reports whether a solution has all that are
// assumed. If so, the trail laid over the witness is one. The caller backtracks.
func (p *prober) extend(ctx context.Context, literals ...sat.Literal) (bool, error) {
	if !p.solver.Assume(literals...) {
		return false, nil
	}
	if p.witness != nil && p.solver.Repair(p.witness, nil) {
		return true, nil
	}
	solved, err := p.solver.Solve(ctx)
	if solved {
		p.witness = p.solver.Assignment()
	}
	return solved, p.space.explainFailure(err, p.rules)
}

// TupleProber decides single tuples, where finding every core would be too much work. Each goroutine needs its own.
type TupleProber struct {
	prober
	literals []sat.Literal
}

// NewTupleProber returns a TupleProber.
func (s *Space) NewTupleProber() *TupleProber { return &TupleProber{prober: s.newProber()} }

// Feasible reports whether a valid test holds a tuple, and no negative value outside it.
func (p *TupleProber) Feasible(ctx context.Context, tuple model.Tuple) (bool, error) {
	holdsNegative := p.space.Layout.Negatives(tuple) > 0
	p.literals = append(p.literals[:0], p.clauses.NegativeLimit(holdsNegative)...)
	for _, c := range tuple {
		if p.space.isConstrained(c.Parameter) {
			p.literals = append(p.literals, p.clauses.Literal(c.Parameter, c.Value))
		}
	}
	p.solver.Backtrack(0)
	return p.extend(ctx, p.literals...)
}

// TestBuilder makes a valid test a value at a time. The values so far stay on the
// solver's trail, and the witness has them all. Each goroutine needs its own.
type TestBuilder struct{ prober }

// NewTestBuilder returns a TestBuilder with no values yet.
func (s *Space) NewTestBuilder() *TestBuilder {
	b := &TestBuilder{s.newProber()}
	b.Reset()
	return b
}

// Reset takes back every value.
func (b *TestBuilder) Reset() {
	b.solver.Backtrack(0)
	b.solver.Assume(b.clauses.NegativeLimit(true)...)
}

// Possible reports whether a valid test has the values so far, and one more.
func (b *TestBuilder) Possible(ctx context.Context, parameter int, value model.Code) (bool, error) {
	if !b.space.isConstrained(parameter) {
		return true, nil
	}
	l := b.clauses.Literal(parameter, value)
	if b.witness != nil && b.witness.Has(int(l)) {
		return true, nil
	}
	defer b.solver.Backtrack(b.solver.Level())
	possible, err := b.extend(ctx, l)
	if possible {
		b.witness = b.solver.Repaired(b.witness)
	}
	return possible, err
}

// Set adds a value, which must be Possible.
func (b *TestBuilder) Set(ctx context.Context, parameter int, value model.Code) error {
	if !b.space.isConstrained(parameter) {
		return nil
	}
	// Asking again gives the witness this value.
	if _, err := b.Possible(ctx, parameter, value); err != nil {
		return err
	}
	b.solver.Assume(b.clauses.Literal(parameter, value))
	return nil
}
