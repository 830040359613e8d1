package space

import (
	"context"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// prober asks a solver many small questions. Each is first tried by repairing one
// witness, so it mostly costs only what its own rules do.
type prober struct {
	space   *Space
	clauses *Clauses
	solver  *sat.Solver
	witness bitset.Set // a solution, or nil until one is found
}

func (s *Space) newProber() prober {
	clauses := s.proberClauses()
	return prober{space: s, clauses: clauses, solver: sat.NewSolver(&clauses.Formula)}
}

// compileConstrained gives one formula for every constrained parameter, since the limit on negative values ties all together.
func (s *Space) compileConstrained() *Clauses {
	return s.compile(lists.Filter(lists.UpTo(len(s.Model.Parameters)), s.isConstrained), s.allRules)
}

// isConstrained reports whether a rule, or the limit on negative values, bears on a parameter.
func (s *Space) isConstrained(p int) bool {
	return s.Ruled(p) || p < s.inputs() && s.Layout.Negative[p] != nil
}

// extend assumes some more literals, and reports whether a solution has all that are
// assumed. If so, the trail laid over the witness is one. The caller backtracks.
// So many literals at the start of the trail must be settled: the witness has them.
func (p *prober) extend(ctx context.Context, settled int, literals ...sat.Literal) (bool, error) {
	if !p.solver.Assume(literals...) {
		return false, nil
	}
	if p.witness != nil && p.solver.RepairFrom(settled, p.witness, nil) {
		return true, nil
	}
	solved, err := p.solver.Solve(ctx)
	if solved {
		p.witness = p.solver.Assignment()
	}
	return solved, p.space.explainFailure(err, p.space.allRules)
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
	return p.extend(ctx, 0, p.literals...)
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

// Work grows with each question, by about the nanoseconds that it takes.
func (b *TestBuilder) Work() int64 { return b.solver.Work }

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
	if b.solver.IsFalse(l) {
		return false, nil
	}
	// The witness agrees with the trail so far, so only what is added can break it.
	settled := len(b.solver.Trail())
	defer b.solver.Backtrack(b.solver.Level())
	possible, err := b.extend(ctx, settled, l)
	if possible {
		b.solver.LayOver(b.witness, settled)
	}
	return possible, err
}

// Add gives a parameter a value, if that is Possible.
func (b *TestBuilder) Add(ctx context.Context, parameter int, value model.Code) (bool, error) {
	possible, err := b.Possible(ctx, parameter, value)
	if possible && b.space.isConstrained(parameter) {
		b.solver.Assume(b.clauses.Literal(parameter, value))
	}
	return possible, err
}
