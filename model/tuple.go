package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// Choice is one value of one parameter.
type Choice struct {
	Parameter int
	Value     Code
}

// Tuple is values of different parameters, in the order of the parameters.
type Tuple []Choice

// Sort puts the choices in the order of their parameters.
func (t Tuple) Sort() {
	slices.SortFunc(t, func(a, b Choice) int { return a.Parameter - b.Parameter })
}

// Parameters returns the parameter of each choice.
func (t Tuple) Parameters() []int {
	return lists.Map(t, func(c Choice) int { return c.Parameter })
}

// Compare orders tuples by size, then parameters, then values.
func (t Tuple) Compare(other Tuple) int {
	if len(t) != len(other) {
		return len(t) - len(other)
	}
	return cmp.Or(
		slices.CompareFunc(t, other, func(a, b Choice) int { return a.Parameter - b.Parameter }),
		slices.CompareFunc(t, other, func(a, b Choice) int { return cmp.Compare(a.Value, b.Value) }))
}

// Describe writes a tuple for people: "OS = Mac, Browser = Edge".
func (m *Model) Describe(t Tuple) string {
	parts := make([]string, len(t))
	for i, c := range t {
		parts[i] = m.Parameters[c.Parameter].Name + " = " + cmp.Or(m.Label(c.Parameter, c.Value), "(empty)")
	}
	return words.Printable(strings.Join(parts, ", "))
}

// DescribeSet writes a set of parameters for people: "OS × Browser".
func (m *Model) DescribeSet(parameters []int) string {
	names := make([]string, len(parameters))
	for i, p := range parameters {
		names[i] = m.Parameters[p].Name
	}
	return words.Printable(strings.Join(names, " × "))
}

// ParseTuple reads choices written as "OS=Mac".
func (m *Model) ParseTuple(choices ...string) (Tuple, error) {
	var tuple Tuple
	for _, text := range choices {
		choice, err := m.parseChoice(text)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(tuple, func(c Choice) bool { return c.Parameter == choice.Parameter }) {
			return nil, fmt.Errorf("%s is given twice; a tuple has one value of each parameter", words.Quote(m.Parameters[choice.Parameter].Name))
		}
		tuple = append(tuple, choice)
	}
	tuple.Sort()
	return tuple, nil
}

func (m *Model) parseChoice(text string) (Choice, error) {
	problem := fmt.Errorf("%s is not of the form Parameter=Value", words.Quote(text))
	// Names and values may hold "=" themselves, so each one is tried as the divider.
	for at := len(text) - 1; at >= 0; at-- {
		if text[at] != '=' {
			continue
		}
		p, err := m.FindInput(text[:at])
		if err != nil {
			problem = err
			continue
		}
		name := words.Quote(m.Parameters[p].Name)
		cell := text[at+1:]
		value, ok := m.Matcher(p).Match(cell)
		if !ok {
			return Choice{}, fmt.Errorf("%s has no value %s; %s", name, words.Quote(cell), words.Suggest(cell, m.Labels(p)))
		}
		return Choice{p, value}, nil
	}
	return Choice{}, problem
}

// In reports whether a test holds the tuple.
func (t Tuple) In(test []Code) bool {
	return !slices.ContainsFunc(t, func(c Choice) bool { return test[c.Parameter] != c.Value })
}

// Columns turns tests into the cells of their first few parameters, by parameter and then test.
func Columns(tests [][]Code, parameters int) [][]Code {
	columns := make([][]Code, parameters)
	for p := range columns {
		columns[p] = make([]Code, len(tests))
	}
	// A block of tests stays in the cache while each column takes its cells. Test by test, columns would evict one another.
	const block = 256
	for from := 0; from < len(tests); from += block {
		some := tests[from:min(from+block, len(tests))]
		for p := range columns {
			column := columns[p][from:]
			for i, test := range some {
				column[i] = test[p]
			}
		}
	}
	return columns
}

// CodesKey is codes as a map's key.
func CodesKey(codes []Code) string {
	key := make([]byte, 0, 2*len(codes))
	for _, code := range codes {
		key = append(key, byte(code), byte(code>>8))
	}
	return string(key)
}
