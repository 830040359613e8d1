package app

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

// The parts that several results share.

// Tuple is some values of a model. In JSON it is an object, in the order of the parameters.
type Tuple struct {
	Model  *model.Model
	Values model.Tuple
}

// String is "OS = Linux, Browser = Edge".
func (t Tuple) String() string { return t.Model.Describe(t.Values) }

// MarshalJSON keeps the order of the parameters, which a map would lose.
func (t Tuple) MarshalJSON() ([]byte, error) { return t.appendJSON(nil), nil }

func (t Tuple) appendJSON(text []byte) []byte {
	text = append(text, '{')
	for i, c := range t.Values {
		if i > 0 {
			text = append(text, ", "...)
		}
		// Quoting fails only on text that is not UTF-8, which no reader lets in.
		text, _ = jsontext.AppendQuote(text, t.Model.Parameters[c.Parameter].Name)
		text = append(text, ": "...)
		text, _ = jsontext.AppendQuote(text, t.Model.Label(c.Parameter, c.Value))
	}
	return append(text, '}')
}

// Parameter is an input of a model, with its values or classes.
type Parameter struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

func parametersOf(m *model.Model) []Parameter {
	parameters := make([]Parameter, len(m.Inputs()))
	for p := range parameters {
		parameters[p] = Parameter{Name: m.Parameters[p].Name, Values: m.Labels(p)}
	}
	return parameters
}

// Conflict says which rules forbid a test or a tuple.
type Conflict struct {
	Reason string `json:"reason"`
	Rules  []Rule `json:"rules"`
}

// Rule is a rule as its model writes it.
type Rule struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

func newConflict(m *model.Model, conflict metrics.Conflict) Conflict {
	rules := lists.Map(conflict.Rules, func(r int) Rule { return Rule{Line: m.Rules[r].Line, Text: m.Rules[r].Text} })
	return Conflict{Reason: conflict.Describe(m), Rules: rules}
}

// Exclusion is a tuple that the rules make infeasible.
type Exclusion struct {
	Tuple Tuple `json:"tuple"`
	Conflict
}

func newExclusions(m *model.Model, exclusions []metrics.Exclusion) []Exclusion {
	return lists.Map(exclusions, func(e metrics.Exclusion) Exclusion {
		return Exclusion{Tuple: Tuple{m, e.Tuple}, Conflict: newConflict(m, e.Conflict)}
	})
}

// Test points to a test of a suite.
type Test struct {
	Number int    `json:"test"` // from 1
	Place  string `json:"place"`
	ID     string `json:"id,omitempty"`
}

func newTest(s *coded.Suite, row int) Test {
	return Test{Number: row + 1, Place: s.Place(row), ID: s.ID(row)}
}

// Tests is some rows of a suite. They may be many, so each becomes a Test only on demand.
type Tests struct {
	Suite *coded.Suite
	Rows  []int
}

// List describes each test.
func (t Tests) List() []Test {
	return lists.Map(t.Rows, func(row int) Test { return newTest(t.Suite, row) })
}

// MarshalJSON writes the List.
func (t Tests) MarshalJSON() ([]byte, error) { return marshal(t.List()) }

// ParameterSet is the coverage of the tuples of some parameters.
type ParameterSet struct {
	Parameters []string `json:"parameters"`
	metrics.Count
	Waived int64 `json:"waived,omitempty"`
}

func newParameterSets(m *model.Model, sets []metrics.SetCoverage) []ParameterSet {
	return lists.Map(sets, func(set metrics.SetCoverage) ParameterSet {
		return ParameterSet{Parameters: namesOf(m, set.Parameters), Count: set.Count, Waived: set.Waived}
	})
}

func namesOf(m *model.Model, parameters []int) []string {
	return lists.Map(parameters, func(p int) string { return m.Parameters[p].Name })
}

// Column is a column of a suite's table, and why it has its role.
type Column struct {
	Name   string     `json:"name"`
	Role   coded.Role `json:"role"`
	Reason string     `json:"reason"`
}

func newColumn(c coded.Column) Column { return Column{Name: c.Name, Role: c.Role, Reason: c.Reason} }

// OtherColumns lists the columns of a suite that are no parameters.
func OtherColumns(s *coded.Suite) []Column {
	others := lists.Filter(s.Columns, func(c coded.Column) bool { return c.Role != coded.Parameter })
	return lists.Map(others, newColumn)
}

// ConstantParameters names the inputs that have a single value.
func ConstantParameters(m *model.Model) []string {
	constant := lists.Filter(m.Inputs(), func(p model.Parameter) bool { return len(p.Values) == 1 })
	return lists.Map(constant, func(p model.Parameter) string { return p.Name })
}
