package space

import (
	"context"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// TestBuilder makes a valid test a value at a time. Its solver keeps the values so far on
// its trail, so a question costs far less than it would afresh. Each goroutine needs its own.
type TestBuilder struct {
	space   *Space
	rules   []int
	clauses *Clauses // of the whole model, since the limit on negative values ties all together
	solver  *sat.Solver
	witness bitset.Set // a solution with the values so far, or nil before the first question
}

// NewTestBuilder returns a TestBuilder with no values yet.
func (s *Space) NewTestBuilder() *TestBuilder {
	rules := upTo(len(s.Model.Rules))
	clauses := s.compile(upTo(len(s.Model.Parameters)), rules)
	b := &TestBuilder{space: s, rules: rules, clauses: clauses, solver: sat.NewSolver(&clauses.Formula)}
	b.Reset()
	return b
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// Reset takes back every value.
func (b *TestBuilder) Reset() {
	b.solver.Backtrack(0)
	b.solver.Assume(b.clauses.NegativeLimit(true)...)
}

// Possible reports whether a valid test has the values so far, and one more.
func (b *TestBuilder) Possible(ctx context.Context, parameter int, value model.Code) (bool, error) {
	l := b.clauses.Literal(parameter, value)
	if b.witness != nil && b.witness.Has(int(l)) {
		return true, nil
	}
	defer b.solver.Backtrack(b.solver.Level())
	if !b.solver.Assume(l) {
		return false, nil
	}
	if b.witness != nil && b.solver.Repair(b.witness, nil) {
		b.witness = b.solver.Repaired(b.witness)
		return true, nil
	}
	solved, err := b.solver.Solve(ctx)
	if solved {
		b.witness = b.solver.Assignment()
	}
	return solved, b.space.explainFailure(err, b.rules)
}

// Set adds a value, which must be Possible.
func (b *TestBuilder) Set(ctx context.Context, parameter int, value model.Code) error {
	// Asking again gives the witness this value.
	if _, err := b.Possible(ctx, parameter, value); err != nil {
		return err
	}
	b.solver.Assume(b.clauses.Literal(parameter, value))
	return nil
}
