package oracle

import (
	"fmt"
	"strings"
)

func (r Random) rule(m Model) Rule {
	a := r.condition(m, 1)
	b := r.condition(m, 1)
	c := r.comparison(m)
	switch r.IntN(6) {
	case 0:
		return Rule{
			Text:  fmt.Sprintf("(%s) OR %s", a.Text, b.Text),
			Holds: func(t []int) bool { return a.Holds(t) || b.Holds(t) },
		}
	case 1:
		return Rule{
			Text:  fmt.Sprintf("IF %s THEN %s ELSE %s", a.Text, b.Text, c.Text),
			Holds: func(t []int) bool { return a.Holds(t) && b.Holds(t) || !a.Holds(t) && c.Holds(t) },
		}
	}
	return Rule{
		Text:  fmt.Sprintf("IF %s THEN %s", c.Text, a.Text),
		Holds: func(t []int) bool { return !c.Holds(t) || a.Holds(t) },
	}
}

func (r Random) condition(m Model, depth int) Rule {
	if depth == 0 || r.IntN(2) == 0 {
		return r.comparison(m)
	}
	a := r.condition(m, depth-1)
	b := r.condition(m, depth-1)
	c := r.comparison(m)
	switch r.IntN(4) {
	case 0:
		return Rule{
			Text:  fmt.Sprintf("(%s AND %s)", a.Text, b.Text),
			Holds: func(t []int) bool { return a.Holds(t) && b.Holds(t) },
		}
	case 1:
		return Rule{
			Text:  fmt.Sprintf("NOT (%s OR %s)", a.Text, b.Text),
			Holds: func(t []int) bool { return !a.Holds(t) && !b.Holds(t) },
		}
	case 2:
		return Rule{
			Text:  fmt.Sprintf("(%s OR NOT %s AND %s)", a.Text, b.Text, c.Text),
			Holds: func(t []int) bool { return a.Holds(t) || !b.Holds(t) && c.Holds(t) },
		}
	}
	return Rule{
		Text:  fmt.Sprintf("(%s OR %s)", a.Text, b.Text),
		Holds: func(t []int) bool { return a.Holds(t) || b.Holds(t) },
	}
}

// operators lists the usual ones twice, so that they are drawn more often.
var operators = []string{"=", "=", "<>", "<>", "<", "<=", ">", ">="}

func (r Random) comparison(m Model) Rule {
	p, q := r.IntN(len(m.Negative)), r.IntN(len(m.Negative))
	v := r.IntN(len(m.Negative[p]))
	operator := operators[r.IntN(len(operators))]
	kind := r.IntN(12)
	switch {
	case kind < 2 && p != q:
		return Rule{
			Text:  fmt.Sprintf("[p%d] %s [p%d]", p, operator, q),
			Holds: func(t []int) bool { return compare(t[p], operator, t[q]) },
		}
	case kind == 2:
		w := r.IntN(len(m.Negative[p]))
		return Rule{
			Text:  fmt.Sprintf("[p%d] NOT IN {%d, %d}", p, v, w),
			Holds: func(t []int) bool { return t[p] != v && t[p] != w },
		}
	case kind == 3:
		return Rule{
			Text:  fmt.Sprintf("IsNegative(p%d)", p),
			Holds: func(t []int) bool { return m.Negative[p][t[p]] },
		}
	case kind == 4 && r.IntN(3) == 0:
		return Rule{
			Text:  "IsPositive()",
			Holds: func(t []int) bool { return m.Negatives(t) == 0 },
		}
	}
	return Rule{
		Text:  fmt.Sprintf("[p%d] %s %d", p, operator, v),
		Holds: func(t []int) bool { return compare(t[p], operator, v) },
	}
}

// compare uses the fact that an operator spells out the outcomes for which it holds.
func compare(a int, operator string, b int) bool {
	switch {
	case a < b:
		return strings.Contains(operator, "<")
	case a > b:
		return strings.Contains(operator, ">")
	}
	return strings.Contains(operator, "=")
}

// ForbiddenTuples returns a model with no negative value, whose rules each forbid two
// or three values together. With enough rules, many tuples are infeasible only by implication.
func (r Random) ForbiddenTuples(sizes []int, rules int) Model {
	m := Plain(sizes...)
	for range rules {
		parameters := r.Perm(len(sizes))[:2+r.IntN(2)]
		values := make([]int, len(parameters))
		texts := make([]string, len(parameters))
		for i, p := range parameters {
			values[i] = r.IntN(sizes[p])
			texts[i] = fmt.Sprintf("[p%d] <> %d", p, values[i])
		}
		holds := func(test []int) bool {
			for i, p := range parameters {
				if test[p] != values[i] {
					return true
				}
			}
			return false
		}
		m.Rules = append(m.Rules, Rule{Text: strings.Join(texts, " OR "), Holds: holds})
	}
	return m
}
