package dnnf

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/sat"
)

// eliminator removes variables that are not counted by bounded variable elimination (Eén
// and Biere, "Effective preprocessing in SAT through variable and clause elimination", 2005).
// Its state is the rules, with those of each literal. A move replaces a variable's rules
// by their resolvents, if those are no more, which is to quantify it existentially.
type eliminator struct {
	rules       []clause  // nil once removed
	occurrences [][]int32 // by literal; some may have been removed
	budget      *Budget
}

func (f *formula) eliminateUncounted(ctx context.Context, budget *Budget) error {
	e := &eliminator{occurrences: make([][]int32, 2*f.variables), budget: budget}
	for _, rule := range f.rules {
		e.add(rule)
	}
	var candidates []sat.Literal
	for _, v := range f.vertices {
		if !v.Counted && v.isVariable() {
			candidates = append(candidates, v.Values[0])
		}
	}
	for before := -1; len(candidates) != before; {
		before = len(candidates)
		candidates = slices.DeleteFunc(candidates, e.eliminate)
		if err := budget.check(ctx); err != nil {
			return err
		}
	}
	f.rules = slices.DeleteFunc(e.rules, func(rule clause) bool { return rule == nil })
	return nil
}

func (e *eliminator) add(rule clause) {
	for _, l := range rule {
		e.occurrences[l] = append(e.occurrences[l], int32(len(e.rules)))
	}
	e.rules = append(e.rules, rule)
}

func (e *eliminator) rulesWith(l sat.Literal) []int32 {
	e.occurrences[l] = slices.DeleteFunc(e.occurrences[l], func(r int32) bool { return e.rules[r] == nil })
	return e.occurrences[l]
}

// eliminate removes a literal's variable from the rules, unless that would make them more.
func (e *eliminator) eliminate(pivot sat.Literal) bool {
	with, against := e.rulesWith(pivot), e.rulesWith(pivot.Not())
	var resolvents []clause
	for _, a := range with {
		for _, b := range against {
			e.budget.spend(stepsPerLoadedLiteral * (len(e.rules[a]) + len(e.rules[b])))
			if resolvent, needed := resolve(e.rules[a], e.rules[b], pivot); needed {
				resolvents = append(resolvents, resolvent)
			}
			if len(resolvents) > len(with)+len(against) || e.budget.Steps < 0 {
				return false
			}
		}
	}
	for _, r := range slices.Concat(with, against) {
		e.rules[r] = nil
	}
	for _, resolvent := range resolvents {
		e.add(resolvent)
	}
	return true
}

// resolve returns the resolvent of two clauses on a variable, which is not needed if it always holds.
func resolve(a, b clause, pivot sat.Literal) (resolvent clause, needed bool) {
	resolvent = slices.DeleteFunc(slices.Concat(a, b), func(l sat.Literal) bool { return l.Variable() == pivot.Variable() })
	slices.Sort(resolvent)
	resolvent = slices.Compact(resolvent)
	for i := 1; i < len(resolvent); i++ {
		if resolvent[i] == resolvent[i-1].Not() {
			return nil, false
		}
	}
	return resolvent, true
}
