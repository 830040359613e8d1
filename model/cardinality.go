package model

import (
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// atMost is the condition that no more than k of some literals hold. The rule that it is for explains any rules that it adds.
func (t *featureTree) atMost(k int, of []literal, rule span) (Expr, error) {
	fails := lists.Map(of, func(l literal) Expr { return l[Off] })
	switch k {
	case 0:
		return And(fails...), nil
	case len(of) - 1:
		return Or(fails...), nil
	case 1:
		return atMostOne(fails), nil
	}
	// A counter grows with the bound, so it counts whichever side has the lower one.
	if failing := len(of) - k; failing <= k {
		counts, err := t.count(lists.Map(of, literal.negated), failing, rule)
		if err != nil {
			return Expr{}, err
		}
		return counts[failing-1][On], nil
	}
	counts, err := t.count(of, k+1, rule)
	if err != nil {
		return Expr{}, err
	}
	return counts[k][Off], nil
}

// atMostOne is the condition that all but one of some conditions hold: those of one
// half all do, and all but one in each half. It has n log n terms, where pairs have n².
func atMostOne(fails []Expr) Expr {
	if len(fails) < 2 {
		return And()
	}
	var parts []Expr
	var halve func(fails []Expr)
	halve = func(fails []Expr) {
		if len(fails) < 2 {
			return
		}
		left, right := slices.Clip(fails[:len(fails)/2]), fails[len(fails)/2:]
		parts = append(parts, Or(And(left...), And(right...)))
		halve(left)
		halve(right)
	}
	halve(fails)
	return And(parts...)
}

// count returns literals of which the one at index i says that more than i of the given ones hold, up to a bound.
// It is the totalizer of Bailleux and Boufkhad, in both directions, so that the features decide its hidden parameters.
func (t *featureTree) count(of []literal, bound int, rule span) ([]literal, error) {
	if len(of) == 1 {
		return of, nil
	}
	left, err := t.count(of[:len(of)/2], bound, rule)
	if err != nil {
		return nil, err
	}
	right, err := t.count(of[len(of)/2:], bound, rule)
	if err != nil {
		return nil, err
	}
	const termsPerPair = 6
	if err := t.grow(rule.at, termsPerPair*(len(left)+1)*(len(right)+1)); err != nil {
		return nil, err
	}
	sum := make([]literal, min(len(of), bound))
	for i := range sum {
		if sum[i], err = t.addCounter(rule.at); err != nil {
			return nil, err
		}
	}
	t.require(rule.at, And(sumClauses(left, right, sum)...), rule.text)
	return sum, nil
}

// sumClauses says, for every a and b: at least a and at least b make at least a+b, and at most a and at most b make at most a+b.
func sumClauses(left, right, sum []literal) []Expr {
	// term is empty beyond the ends, where the condition would be false.
	term := func(counts []literal, i int, value Code) []Expr {
		if i < 0 || i >= len(counts) {
			return nil
		}
		return []Expr{counts[i][value]}
	}
	var clauses []Expr
	for a := range len(left) + 1 {
		for b := range min(len(right), len(sum)-a) + 1 {
			if a+b > 0 {
				clauses = append(clauses, Or(slices.Concat(term(left, a-1, Off), term(right, b-1, Off), term(sum, a+b-1, On))...))
			}
			if a+b < len(sum) {
				clauses = append(clauses, Or(slices.Concat(term(left, a, On), term(right, b, On), term(sum, a+b, Off))...))
			}
		}
	}
	return clauses
}

// addCounter adds a hidden parameter that the text does not have.
func (t *featureTree) addCounter(at int) (literal, error) {
	m := t.model
	p := len(m.Parameters)
	if m.HiddenCount() == MaxHidden {
		return literal{}, t.tooManyHidden(at)
	}
	if t.taken == nil {
		t.taken = map[string]bool{}
		for _, f := range t.features {
			t.taken[m.Key(f.name.text)] = true
		}
	}
	name := m.unused("(counter "+words.Number(p+1-len(t.features))+")", t.taken)
	m.Parameters = append(m.Parameters, t.featureParameter(feature{name: span{name, at}, hidden: true}))
	return literalOf(p), nil
}
