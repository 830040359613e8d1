package space

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// explainer finds which of some rules keep a test from being completed. Each rule
// holds only if its selector is assumed, so that a failure blames rules.
type explainer struct {
	clauses   *Clauses
	sat       *sat.Solver
	rules     []int
	selectors []sat.Literal // by place in rules; ascending
}

func (s *Space) newExplainer(parameters, rules []int) *explainer {
	e := &explainer{clauses: s.newClauses(parameters), rules: rules}
	for _, r := range rules {
		selector := e.clauses.NewVariable()
		e.selectors = append(e.selectors, selector)
		e.clauses.require(&s.Model.Rules[r].Expr, true, []sat.Literal{selector.Not()})
	}
	e.sat = sat.NewSolver(&e.clauses.Formula)
	return e
}

// conflict explains why a component's cells cannot be completed, with rules of which none can
// be left out. Under hard rules that takes a proof for each, so it may stop early.
func (s *Space) conflict(ctx context.Context, c *component, test []model.Code, allowNegative bool) (Conflict, error) {
	if c.explainer == nil {
		c.explainer = s.newExplainer(c.parameters, c.rules)
	}
	// One proof narrows thousands of rules down to a few, which are then quick to try one by one.
	suspects, err := c.explainer.usedInProof(ctx, test, allowNegative)
	if err != nil {
		return Conflict{}, s.explainFailure(err, c.rules)
	}
	var parameters []int
	for _, r := range suspects {
		parameters = append(parameters, s.scopes[r]...)
	}
	for _, p := range c.parameters {
		if p < s.inputs() && s.Layout.Negative[p] != nil {
			parameters = append(parameters, p)
		}
	}
	narrower := s.newExplainer(lists.Ascending(parameters), suspects)
	conflict, err := narrower.minimalConflict(ctx, test, allowNegative, max(narrowingReserve-s.narrowingWork, narrowingAllowance))
	s.narrowingWork += narrower.sat.Work
	return conflict, s.explainFailure(err, c.rules)
}

// JudgingWork is the solvers' work so far on judging tests and tuples, and on explaining the verdicts.
func (s *Space) JudgingWork() int64 {
	work := s.narrowingWork
	for _, c := range s.components {
		work += c.solver.sat.Work
		if c.explainer != nil {
			work += c.explainer.sat.Work
		}
	}
	return work
}

// usedInProof returns the rules that the solver uses to refute a test.
func (e *explainer) usedInProof(ctx context.Context, test []model.Code, allowNegative bool) ([]int, error) {
	// The selectors stay assumed from call to call, on the first level.
	if e.sat.Level() == 0 && !e.sat.Assume(e.selectors...) {
		defer e.sat.Backtrack(0)
		return e.rulesOf(e.sat.Blame()), nil
	}
	defer e.sat.Backtrack(1)
	_, err := e.possible(ctx, test, e.clauses.NegativeLimit(allowNegative))
	return e.rulesOf(e.sat.Blame()), err
}

// possible solves under some further assumptions and the filled cells of a test.
func (e *explainer) possible(ctx context.Context, test []model.Code, assumptions []sat.Literal) (bool, error) {
	if !e.sat.Assume(e.clauses.AppendFilled(slices.Clone(assumptions), test)...) {
		return false, nil
	}
	return e.sat.Solve(ctx)
}

// rulesOf returns the rules of the selectors among some literals, in ascending order.
func (e *explainer) rulesOf(literals []sat.Literal) (rules []int) {
	for _, l := range literals {
		if place, found := slices.BinarySearch(e.selectors, l); found {
			rules = append(rules, e.rules[place])
		}
	}
	return lists.Ascending(rules)
}

// minimalConflict shrinks the rules and the limit on negative values, which a
// test cannot satisfy, to a minimal such subset. It is the deletion algorithm:
// drop one, and put it back for good if the rest can be satisfied. If they
// cannot, drop also all that the solver's proof did not use. After so much work, it keeps the rest.
func (e *explainer) minimalConflict(ctx context.Context, test []model.Code, allowNegative bool, work int64) (Conflict, error) {
	limit := e.clauses.NegativeLimit(allowNegative)
	untried := slices.Concat(e.selectors, limit)
	var needed []sat.Literal
	for len(untried) > 0 && e.sat.Work < work {
		dropped := untried[len(untried)-1]
		untried = untried[:len(untried)-1]
		e.sat.Backtrack(0)
		possible, err := e.possible(ctx, test, slices.Concat(needed, untried))
		if err != nil {
			return Conflict{}, err
		}
		if possible {
			needed = append(needed, dropped)
		} else {
			untried = e.keepBlamed(untried)
		}
	}
	needed = append(needed, untried...)
	limitNeeded := len(limit) > 0 && slices.Contains(needed, limit[0])
	return Conflict{Rules: e.rulesOf(needed), NegativeLimit: limitNeeded, Unreduced: len(untried) > 0}, nil
}

// keepBlamed deletes the assumptions that played no part in the last failure.
func (e *explainer) keepBlamed(assumptions []sat.Literal) []sat.Literal {
	blamed := e.sat.Blame()
	slices.Sort(blamed)
	return slices.DeleteFunc(assumptions, func(l sat.Literal) bool {
		_, found := slices.BinarySearch(blamed, l)
		return !found
	})
}
