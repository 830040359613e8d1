package space

import (
	"context"
	"errors"
	"fmt"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// solver answers questions on one component, by SAT solving under assumptions.
type solver struct {
	space     *Space
	component *component
	sat       *sat.Solver

	last        bitset.Set // the latest solution, which is repaired for the next question if it can be
	assumptions []sat.Literal
}

func newSolver(space *Space, c *component) *solver {
	return &solver{space: space, component: c, sat: sat.NewSolver(&c.clauses.Formula)}
}

// solve reports whether the component's filled cells in test can be completed.
func (s *solver) solve(ctx context.Context, test []model.Code, allowNegative bool) (bool, error) {
	clauses := s.component.clauses
	s.assumptions = append(s.assumptions[:0], clauses.NegativeLimit(allowNegative)...)
	s.assumptions = clauses.AppendFilled(s.assumptions, test)
	s.sat.Backtrack(0)
	if !s.sat.Assume(s.assumptions...) {
		return false, nil
	}
	if s.last != nil && s.sat.Repair(s.last, nil) {
		s.last = s.sat.Repaired(s.last)
		return true, nil
	}
	solved, err := s.sat.Solve(ctx)
	if solved {
		s.last = s.sat.Assignment()
	}
	return solved, s.space.explainFailure(err, s.component.rules)
}

// explainFailure names the rules that were too hard for a search, if that is its error.
func (s *Space) explainFailure(err error, rules []int) error {
	if !errors.Is(err, sat.ErrTooHard) {
		return err
	}
	return fmt.Errorf("%s: could not decide what the rule on line %d and the %s tied to it allow; simplify them",
		words.Printable(s.Model.Name), s.Model.Rules[rules[0]].Line, words.Count(len(rules)-1, "rule"))
}

// standing judges the component's cells. Unless they are Invalid, the solver then holds a solution.
func (s *solver) standing(ctx context.Context, test []model.Code) (Standing, error) {
	holdsNegative := s.space.negativesAmong(test, s.component.parameters) > 0
	solved, err := s.solve(ctx, test, holdsNegative)
	if solved || err != nil {
		return Valid, err
	}
	if holdsNegative || !s.component.hasNegatives() {
		return Invalid, nil
	}
	solved, err = s.solve(ctx, test, true)
	if solved || err != nil {
		return NeedsNegative, err
	}
	return Invalid, nil
}

// solution returns the values that the last successful solve gave the component's parameters.
func (s *solver) solution() []model.Code { return s.component.clauses.Values(s.last) }
