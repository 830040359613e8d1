package space

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-air/gini"
	"github.com/go-air/gini/z"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// solveLimit is how long one question may take before it is an error.
const solveLimit = 30 * time.Second

// solver answers questions on one component with SAT. Each rule holds only if
// its selector does. That names the rules in a conflict, and it keeps the
// clauses themselves satisfiable, without which gini may end the process.
type solver struct {
	space     *Space
	component *component
	sat       *gini.Gini

	values      map[int][]z.Lit // by parameter, then value
	selectors   []z.Lit         // by place in the component's rules
	allRules    z.Lit
	oneNegative z.Lit // at most one negative value
	noNegative  z.Lit

	clauses   []z.Lit // each ends in z.LitNull
	variables z.Var
}

func newSolver(space *Space, c *component) *solver {
	s := &solver{space: space, component: c, values: map[int][]z.Lit{}}
	s.allRules, s.oneNegative, s.noNegative = s.fresh(), s.fresh(), s.fresh()
	var negatives []z.Lit
	for _, p := range c.parameters {
		values := make([]z.Lit, len(space.Model.Parameters[p].Values))
		for v := range values {
			if values[v] = s.fresh(); space.IsNegative(p, model.Code(v)) {
				negatives = append(negatives, values[v])
				s.clause(s.noNegative.Not(), values[v].Not())
			}
		}
		s.values[p] = values
		s.clause(values...)
		s.atMostOne(values)
	}
	s.atMostOne(negatives, s.oneNegative.Not())
	for _, r := range c.rules {
		selector := s.fresh()
		s.selectors = append(s.selectors, selector)
		s.clause(s.allRules.Not(), selector)
		s.require(&space.Model.Rules[r].Expr, true, []z.Lit{selector.Not()})
	}
	// gini needs every variable before the first clause.
	s.sat = gini.NewVc(int(s.variables)+2, 2*len(s.clauses))
	for range s.variables {
		s.sat.Lit()
	}
	for _, literal := range s.clauses {
		s.sat.Add(literal)
	}
	s.clauses = nil
	return s
}

func (s *solver) fresh() z.Lit {
	s.variables++
	return s.variables.Pos()
}

func (s *solver) clause(literals ...z.Lit) {
	s.clauses = append(append(s.clauses, literals...), z.LitNull)
}

// atMostOne allows one of the literals, or more if one of unless holds. Long
// lists are chained through fresh variables to stay linear.
func (s *solver) atMostOne(literals []z.Lit, unless ...z.Lit) {
	const chunk = 5
	var earlier []z.Lit
	for i, literal := range literals {
		if len(earlier) == chunk && i < len(literals)-1 {
			anyEarlier := s.fresh()
			for _, e := range earlier {
				s.clause(e.Not(), anyEarlier)
			}
			earlier = append(earlier[:0], anyEarlier)
		}
		for _, e := range earlier {
			s.clause(append([]z.Lit{e.Not(), literal.Not()}, unless...)...)
		}
		earlier = append(earlier, literal)
	}
}

// require makes e as true as wanted, unless one of the given literals holds.
func (s *solver) require(e *model.Expr, want bool, unless []z.Lit) {
	switch {
	case e.Op == model.OpNot:
		s.require(&e.Args[0], !want, unless)
	case e.Op == model.OpTable && len(e.Parameters) > 1:
		last := len(e.Parameters) - 1
		values := make([]model.Code, last)
		for row := range slices.Chunk(e.Holds, e.Sizes[last]) {
			if slices.Contains(row, !want) {
				literals := slices.Clone(unless)
				for i, v := range values {
					literals = append(literals, s.values[e.Parameters[i]][v].Not())
				}
				s.clause(s.oneOf(literals, e.Parameters[last], row, want)...)
			}
			model.Advance(values, e.Sizes[:last])
		}
	case e.Op != model.OpTable && (e.Op == model.OpAnd) == want:
		for i := range e.Args {
			s.require(&e.Args[i], want, unless)
		}
	default:
		s.clause(s.alternatives(slices.Clone(unless), e, want)...)
	}
}

// alternatives appends literals of which any makes e as true as wanted.
func (s *solver) alternatives(literals []z.Lit, e *model.Expr, want bool) []z.Lit {
	switch {
	case e.Op == model.OpNot:
		return s.alternatives(literals, &e.Args[0], !want)
	case e.Op == model.OpTable && len(e.Parameters) == 1:
		return s.oneOf(literals, e.Parameters[0], e.Holds, want)
	case e.Op != model.OpTable && (e.Op == model.OpOr) == want:
		for i := range e.Args {
			literals = s.alternatives(literals, &e.Args[i], want)
		}
		return literals
	}
	part := s.fresh()
	s.require(e, want, []z.Lit{part.Not()})
	return append(literals, part)
}

// oneOf appends literals of which any gives a parameter a value v with holds[v] as wanted.
func (s *solver) oneOf(literals []z.Lit, parameter int, holds []bool, want bool) []z.Lit {
	values := s.values[parameter]
	if other := slices.Index(holds, !want); other >= 0 && !slices.Contains(holds[other+1:], !want) {
		return append(literals, values[other].Not())
	}
	for v, literal := range values {
		if holds[v] == want {
			literals = append(literals, literal)
		}
	}
	return literals
}

// solve reports whether the component's filled cells in test can be completed.
func (s *solver) solve(ctx context.Context, test []model.Code, allowNegative bool) (bool, error) {
	return s.satisfiable(ctx, test, []z.Lit{s.allRules, s.negativeLimit(allowNegative)})
}

// standing judges the component's cells. If they are Valid, the solver holds a solution.
func (s *solver) standing(ctx context.Context, test []model.Code) (Standing, error) {
	holdsNegative := s.space.negatives(test, s.component.parameters) > 0
	if ok, err := s.solve(ctx, test, holdsNegative); ok || err != nil {
		return Valid, err
	}
	if !holdsNegative {
		if ok, err := s.solve(ctx, test, true); ok || err != nil {
			return NeedsNegative, err
		}
	}
	return Invalid, nil
}

func (s *solver) negativeLimit(allowNegative bool) z.Lit {
	if allowNegative {
		return s.oneNegative
	}
	return s.noNegative
}

func (s *solver) satisfiable(ctx context.Context, test []model.Code, conditions []z.Lit) (bool, error) {
	const slice = 100 * time.Millisecond
	for range solveLimit / slice {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		s.sat.Assume(conditions...)
		for _, p := range s.component.parameters {
			if test[p] != model.Empty {
				s.sat.Assume(s.values[p][test[p]])
			}
		}
		if result := s.sat.Try(slice); result != 0 {
			return result > 0, nil
		}
	}
	m := s.space.Model
	return false, fmt.Errorf("%s: could not decide within %v what the rule on line %d and the %s tied to it allow; simplify them",
		words.Printable(m.Name), solveLimit, m.Rules[s.component.rules[0]].Line, words.Count(len(s.component.rules)-1, "rule"))
}

// solution appends the values that the last successful solve gave the component's parameters.
func (s *solver) solution(values []model.Code) []model.Code {
	for _, p := range s.component.parameters {
		values = append(values, model.Code(slices.IndexFunc(s.values[p], s.sat.Value)))
	}
	return values
}

// conflict explains why solve fails, with rules of which none can be left out.
func (s *solver) conflict(ctx context.Context, test []model.Code, allowNegative bool) (Conflict, error) {
	limit := s.negativeLimit(allowNegative)
	suspects := append(slices.Clone(s.selectors), limit)
	var needed []z.Lit
	for dropped := z.LitNull; ; {
		possible, err := s.satisfiable(ctx, test, slices.Concat(needed, suspects))
		if err != nil {
			return Conflict{}, err
		}
		if possible {
			needed = append(needed, dropped)
		} else {
			blamed := s.sat.Why(nil)
			slices.Sort(blamed)
			suspects = slices.DeleteFunc(suspects, func(l z.Lit) bool {
				_, found := slices.BinarySearch(blamed, l)
				return !found
			})
		}
		if len(suspects) == 0 {
			break
		}
		dropped, suspects = suspects[len(suspects)-1], suspects[:len(suspects)-1]
	}
	conflict := Conflict{NegativeLimit: slices.Contains(needed, limit)}
	for _, selector := range slices.Backward(needed) {
		if i, found := slices.BinarySearch(s.selectors, selector); found {
			conflict.Rules = append(conflict.Rules, s.component.rules[i])
		}
	}
	return conflict, nil
}
