package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Random makes models and tests from a seed.
type Random struct{ *rand.Rand }

// NewRandom returns the generator for a seed.
func NewRandom(seed int) Random { return Random{rand.New(rand.NewPCG(uint64(seed), 7))} }

// Plain returns a model with no rules and no negative values.
func Plain(sizes ...int) (m Model) {
	for _, size := range sizes {
		m.Negative = append(m.Negative, make([]bool, size))
	}
	return m
}

// Model returns a model small enough to enumerate. Some have negative values,
// some a parameter of hundreds of values, and some no valid test.
func (r Random) Model() Model {
	sizes := make([]int, 1+r.IntN(7))
	for p := range sizes {
		sizes[p] = 1 + r.IntN(4)
	}
	if r.IntN(6) == 0 {
		sizes = sizes[:min(len(sizes), 4)]
		sizes[r.IntN(len(sizes))] = 60 + r.IntN(240)
	}
	m := Plain(sizes...)
	if r.IntN(2) == 0 {
		r.AddNegatives(m, 0.3)
	}
	for range r.IntN(6) {
		m.Rules = append(m.Rules, r.rule(m))
	}
	return m
}

// AddNegatives makes the last value of about a share of the parameters negative, and sometimes another.
func (r Random) AddNegatives(m Model, share float64) {
	for _, values := range m.Negative {
		if len(values) > 1 && r.Float64() < share {
			values[len(values)-1], values[1+r.IntN(len(values)-1)] = true, true
		}
	}
}

func (r Random) rule(m Model) Rule {
	a, b, c := r.condition(m, 1), r.condition(m, 1), r.condition(m, 0)
	switch r.IntN(6) {
	case 0:
		return Rule{fmt.Sprintf("(%s) OR %s", a.Text, b.Text), func(t []int) bool { return a.Holds(t) || b.Holds(t) }}
	case 1:
		return Rule{fmt.Sprintf("IF %s THEN %s ELSE %s", a.Text, b.Text, c.Text), func(t []int) bool {
			return a.Holds(t) && b.Holds(t) || !a.Holds(t) && c.Holds(t)
		}}
	}
	return Rule{fmt.Sprintf("IF %s THEN %s", c.Text, a.Text), func(t []int) bool { return !c.Holds(t) || a.Holds(t) }}
}

func (r Random) condition(m Model, depth int) Rule {
	if depth == 0 || r.IntN(2) == 0 {
		return r.comparison(m)
	}
	a, b, c := r.condition(m, depth-1), r.condition(m, depth-1), r.comparison(m)
	switch r.IntN(4) {
	case 0:
		return Rule{fmt.Sprintf("(%s AND %s)", a.Text, b.Text), func(t []int) bool { return a.Holds(t) && b.Holds(t) }}
	case 1:
		return Rule{fmt.Sprintf("NOT (%s OR %s)", a.Text, b.Text), func(t []int) bool { return !a.Holds(t) && !b.Holds(t) }}
	case 2:
		return Rule{fmt.Sprintf("(%s OR NOT %s AND %s)", a.Text, b.Text, c.Text), func(t []int) bool { return a.Holds(t) || !b.Holds(t) && c.Holds(t) }}
	}
	return Rule{fmt.Sprintf("(%s OR %s)", a.Text, b.Text), func(t []int) bool { return a.Holds(t) || b.Holds(t) }}
}

func (r Random) comparison(m Model) Rule {
	p, q := r.IntN(len(m.Negative)), r.IntN(len(m.Negative))
	v := r.IntN(len(m.Negative[p]))
	operator := []string{"=", "=", "<>", "<>", "<", "<=", ">", ">="}[r.IntN(8)]
	compare := func(a, b int) bool {
		return a == b && strings.Contains(operator, "=") || a < b && strings.Contains(operator, "<") || a > b && strings.Contains(operator, ">")
	}
	switch kind := r.IntN(12); {
	case kind < 2 && p != q:
		return Rule{fmt.Sprintf("[p%d] %s [p%d]", p, operator, q), func(t []int) bool { return compare(t[p], t[q]) }}
	case kind == 2:
		set := []int{v, r.IntN(len(m.Negative[p]))}
		return Rule{fmt.Sprintf("[p%d] NOT IN {%d, %d}", p, set[0], set[1]), func(t []int) bool { return !slices.Contains(set, t[p]) }}
	case kind == 3:
		return Rule{fmt.Sprintf("IsNegative(p%d)", p), func(t []int) bool { return m.Negative[p][t[p]] }}
	case kind == 4 && r.IntN(3) == 0:
		return Rule{"IsPositive()", func(t []int) bool { return m.Negatives(t) == 0 }}
	}
	return Rule{fmt.Sprintf("[p%d] %s %d", p, operator, v), func(t []int) bool { return compare(t[p], v) }}
}

// Tests returns tests drawn with no regard to the rules. Each next value is
// skew times as likely as the one before, and a share of the cells is empty.
func (r Random) Tests(m Model, n int, skew, empty float64) [][]int {
	tests := make([][]int, n)
	for i := range tests {
		for _, values := range m.Negative {
			value := r.IntN(len(values))
			if skew < 1 {
				for value = 0; value < len(values)-1 && r.Float64() < skew; {
					value++
				}
			}
			if r.Float64() < empty {
				value = Empty
			}
			tests[i] = append(tests[i], value)
		}
	}
	return tests
}
