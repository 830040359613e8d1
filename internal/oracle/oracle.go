// Package oracle answers by brute force what the engines answer cleverly, for
// tests. It imports nothing of theirs: its models reach them as text.
package oracle

import (
	"fmt"
	"strconv"
	"strings"
)

// Empty is a cell with no value.
const Empty = -1

// Model has parameters p0, p1, … whose values are 0, 1, ….
type Model struct {
	Negative [][]bool // by parameter and value
	Rules    []Rule
}

// Rule is a condition both as text and as code.
type Rule struct {
	Text  string
	Holds func(test []int) bool
}

// Text writes the model in PICT's language, a line for each parameter and then for each rule.
func (m Model) Text() string {
	var text strings.Builder
	for p, values := range m.Negative {
		names := make([]string, len(values))
		for v := range values {
			names[v] = m.Label(p, v)
		}
		fmt.Fprintf(&text, "p%d: %s\n", p, strings.Join(names, ", "))
	}
	for _, rule := range m.Rules {
		text.WriteString(rule.Text + ";\n")
	}
	return text.String()
}

// Label is a value as a model or a suite writes it.
func (m Model) Label(parameter, value int) string {
	switch {
	case value == Empty:
		return ""
	case m.Negative[parameter][value]:
		return "~" + strconv.Itoa(value)
	}
	return strconv.Itoa(value)
}

// Table writes tests as a header and rows. A first column of IDs keeps an all-empty test from being a blank row.
func (m Model) Table(tests [][]int) (header []string, rows [][]string) {
	header = []string{"id"}
	for p := range m.Negative {
		header = append(header, "p"+strconv.Itoa(p))
	}
	for i, test := range tests {
		row := []string{"TC-" + strconv.Itoa(i)}
		for p, value := range test {
			row = append(row, m.Label(p, value))
		}
		rows = append(rows, row)
	}
	return header, rows
}

// Negatives counts a test's negative values.
func (m Model) Negatives(test []int) (n int) {
	for p, value := range test {
		if value != Empty && m.Negative[p][value] {
			n++
		}
	}
	return n
}

// Obeys reports whether a complete test is valid.
func (m Model) Obeys(test []int) bool {
	for _, rule := range m.Rules {
		if !rule.Holds(test) {
			return false
		}
	}
	return m.Negatives(test) <= 1
}

// Completions returns every valid test that agrees with the filled cells.
func (m Model) Completions(partial []int) (valid [][]int) {
	test := make([]int, len(partial))
	var fill func(p int)
	fill = func(p int) {
		switch {
		case p == len(test):
			if m.Obeys(test) {
				valid = append(valid, append([]int(nil), test...))
			}
		case partial[p] != Empty:
			test[p] = partial[p]
			fill(p + 1)
		default:
			for test[p] = 0; test[p] < len(m.Negative[p]); test[p]++ {
				fill(p + 1)
			}
		}
	}
	fill(0)
	return valid
}

// Valid returns every valid test.
func (m Model) Valid() [][]int {
	partial := make([]int, len(m.Negative))
	for p := range partial {
		partial[p] = Empty
	}
	return m.Completions(partial)
}

// Earns reports whether a test has a valid completion with no further negative value.
func (m Model) Earns(test []int) bool {
	for _, complete := range m.Completions(test) {
		if m.Negatives(complete) == m.Negatives(test) {
			return true
		}
	}
	return false
}

// Tuple is up to six pairs of parameter and value, each plus one, so that unused places are zero.
type Tuple [6][2]int32

// With returns the tuple with a further value, of a later parameter.
func (t Tuple) With(parameter, value int) Tuple {
	t[len(t.Parameters())] = [2]int32{int32(parameter + 1), int32(value + 1)}
	return t
}

// Parameters returns the tuple's parameters.
func (t Tuple) Parameters() (parameters []int) {
	for _, choice := range t {
		if choice[0] != 0 {
			parameters = append(parameters, int(choice[0]-1))
		}
	}
	return parameters
}

// Tuples returns the tuples of strength t that tests earn, each with the first test that does.
// It takes the tests to be valid.
func (m Model) Tuples(tests [][]int, t int) map[Tuple]int {
	first := map[Tuple]int{}
	for i, test := range tests {
		needed := m.Negatives(test)
		var pick func(tuple Tuple, size, from, negatives int)
		pick = func(tuple Tuple, size, from, negatives int) {
			if size == t {
				if _, seen := first[tuple]; !seen && negatives == needed {
					first[tuple] = i
				}
				return
			}
			for p := from; p < len(test); p++ {
				if test[p] == Empty {
					continue
				}
				tuple[size] = [2]int32{int32(p + 1), int32(test[p] + 1)}
				if m.Negative[p][test[p]] {
					pick(tuple, size+1, p+1, negatives+1)
				} else {
					pick(tuple, size+1, p+1, negatives)
				}
			}
		}
		pick(Tuple{}, 0, 0, 0)
	}
	return first
}
