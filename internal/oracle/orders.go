package oracle

import (
	"fmt"
	"slices"
)

// Orders returns every order of n steps in which each rule's first step comes before its second.
func Orders(n int, rules [][2]int) (all [][]int) {
	var extend func(order []int)
	extend = func(order []int) {
		if len(order) == n && !slices.ContainsFunc(rules, func(r [2]int) bool { return slices.Index(order, r[0]) > slices.Index(order, r[1]) }) {
			all = append(all, slices.Clone(order))
		}
		for step := range n {
			if !slices.Contains(order, step) {
				extend(append(order, step))
			}
		}
	}
	extend(nil)
	return all
}

// AddOrdered adds to found the ordered tuples of strength t that a valid test
// earns, when it sets its parameters in the order of steps, which may repeat.
func (m Model) AddOrdered(found map[string]bool, test, steps []int, t int, consecutive bool) {
	var pick func(picked []int, from int)
	pick = func(picked []int, from int) {
		if len(picked) == t {
			name, negatives := "", 0
			for _, p := range picked {
				if name += fmt.Sprintf("p%d=%s ", p, m.Label(p, test[p])); m.Negative[p][test[p]] {
					negatives++
				}
			}
			if negatives == m.Negatives(test) {
				found[name] = true
			}
			return
		}
		for at := from; at < len(steps) && (!consecutive || len(picked) == 0 || at == from); at++ {
			if p := steps[at]; test[p] != Empty && !slices.Contains(picked, p) {
				pick(append(picked, p), at+1)
			}
		}
	}
	pick(nil, 0)
}

// Ordered returns every ordered tuple that some valid test earns in some allowed order.
func (m Model) Ordered(rules [][2]int, t int, consecutive bool) map[string]bool {
	found, orders := map[string]bool{}, Orders(len(m.Negative), rules)
	for _, test := range m.Valid() {
		for _, order := range orders {
			m.AddOrdered(found, test, order, t, consecutive)
		}
	}
	return found
}

// OrderedModel returns a model small enough to enumerate with its orders, and rules on
// those that agree with each other. With events, each parameter has one value.
func (r Random) OrderedModel(events bool) (m Model, rules [][2]int) {
	if events {
		m = Plain(slices.Repeat([]int{1}, 2+r.IntN(5))...)
	}
	for len(m.Negative) < 2 || !events && (len(m.Negative) > 4 || slices.ContainsFunc(m.Negative, func(values []bool) bool { return len(values) > 5 }) || len(m.Valid()) == 0) {
		m = r.Model()
	}
	hidden := r.Perm(len(m.Negative))
	for range r.IntN(len(hidden) + 1) {
		if i, j := r.IntN(len(hidden)), r.IntN(len(hidden)); i < j {
			rules = append(rules, [2]int{hidden[i], hidden[j]})
		}
	}
	return m, rules
}
