// Package model describes what can be tested: parameters, their values and the
// rules between them. It reads the languages of Microsoft's PICT and NIST's ACTS,
// and feature models in DIMACS, UVL and FeatureIDE's XML.
package model

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"sort"

	"github.com/tway/tway/internal/words"
)

// Code is a value's index in its parameter, or Empty. A test is a Code for
// each parameter.
type Code = uint16

// Empty is the Code of a cell that holds no value.
const Empty Code = math.MaxUint16

// Limits on a model.
const (
	MaxParameters = 20_000 // that are not hidden
	MaxHidden     = 1_000_000
	MaxValues     = int(Empty) // per parameter
	MaxNesting    = 200        // parentheses and NOTs around one comparison
)

// Model is a set of parameters and the rules that every test must obey.
// One that is built by hand must pass Validate.
type Model struct {
	Name string // of its file, for messages
	// Parameters holds the inputs, the outputs and then the hidden ones, each in the order written.
	Parameters []Parameter
	Rules      []Rule
	Groups     []Group
	Dialect    Dialect
	// Tests holds the tests of an ACTS file that lists some, and is nil otherwise.
	Tests *TestSet
	// Warnings point at what is legal but probably not meant.
	Warnings []string
	// UnknownValues are the literals in rules that name no value. One is an error
	// if it makes a real value infeasible, which shows only when the rules are solved.
	UnknownValues []UnknownValue
}

// Parameter is one thing that a test chooses.
type Parameter struct {
	Name   string
	Values []Value
	// Strength, if not 0, is the parameter's own strength ("Name @ 3").
	Strength int
	// Output marks a result parameter ("$Name"). The rules decide it, and it forms no tuples.
	Output bool
	// Hidden marks an Output that takes part in rules only, and has no column. A test
	// is valid if some values of the hidden parameters make it so. They come last.
	Hidden bool
	// Feature marks a parameter whose values are Off and On, which cells may also call "false" and "true" and the like.
	Feature bool
	// Text marks values that are text even if they look like numbers, as those of an ACTS enum are.
	Text bool
	// Line is where the model's text declares it.
	Line int
}

// Value is one choice for a parameter. With members, ranges or wildcards it is
// an equivalence class.
type Value struct {
	Name    string
	Aliases []string
	// Weight makes a value more likely where the choice is free; 0 counts as 1.
	Weight int
	// Negative marks a bad input, which may hide the rest of its test.
	Negative bool
	// Members, Ranges and Wildcards say which cells belong to a class.
	Members   []string
	Ranges    []Range
	Wildcards []Pattern
}

// IsClass reports whether the value stands for other, concrete ones.
func (v *Value) IsClass() bool { return len(v.Members)+len(v.Ranges)+len(v.Wildcards) > 0 }

// Inputs returns the parameters that form tuples. A nil model has none.
func (m *Model) Inputs() []Parameter {
	if m == nil {
		return nil
	}
	return m.before(func(p *Parameter) bool { return p.Output })
}

// Shown returns the parameters that have columns: all but the hidden ones. A nil model has none.
func (m *Model) Shown() []Parameter {
	if m == nil {
		return nil
	}
	return m.before(func(p *Parameter) bool { return p.Hidden })
}

// HiddenCount is the number of hidden parameters.
func (m *Model) HiddenCount() int { return len(m.Parameters) - len(m.Shown()) }

// before returns the parameters before those of a kind that comes last.
func (m *Model) before(isLast func(*Parameter) bool) []Parameter {
	end := sort.Search(len(m.Parameters), func(p int) bool { return isLast(&m.Parameters[p]) })
	return m.Parameters[:end]
}

// Sizes returns the number of values of each input.
func (m *Model) Sizes() []int {
	sizes := make([]int, len(m.Inputs()))
	for p := range sizes {
		sizes[p] = len(m.Parameters[p].Values)
	}
	return sizes
}

// Combinations is the number of ways to choose a value for every input, rules aside.
func (m *Model) Combinations() *big.Int {
	product := big.NewInt(1)
	for _, size := range m.Sizes() {
		product.Mul(product, big.NewInt(int64(size)))
	}
	return product
}

// Names returns the names of the parameters.
func (m *Model) Names() []string {
	names := make([]string, len(m.Parameters))
	for p := range names {
		names[p] = m.Parameters[p].Name
	}
	return names
}

// Find returns the index of the named parameter, or an error that suggests one.
func (m *Model) Find(name string) (int, error) {
	key := m.Key(name)
	p := slices.IndexFunc(m.Parameters, func(p Parameter) bool { return m.Key(p.Name) == key })
	if p < 0 {
		return 0, fmt.Errorf("no parameter named %s; %s", words.Quote(name), words.Suggest(name, m.Names()))
	}
	return p, nil
}

// FindInput is Find for a parameter that must form tuples.
func (m *Model) FindInput(name string) (int, error) {
	p, err := m.Find(name)
	if err != nil {
		return 0, err
	}
	if m.Parameters[p].Hidden {
		return p, fmt.Errorf("%s is a hidden parameter, which forms no tuples", words.Quote(name))
	}
	if m.Parameters[p].Output {
		return p, fmt.Errorf("%s is a result parameter, which forms no tuples", words.Quote(name))
	}
	return p, nil
}

// Key is the form in which the model compares names and values.
func (m *Model) Key(name string) string { return words.Key(name, m.Dialect.CaseSensitive) }

// Label is a value's name as tests show it, with the mark of a negative value.
func (m *Model) Label(parameter int, value Code) string {
	v := &m.Parameters[parameter].Values[value]
	if v.Negative {
		return m.Dialect.negativeMark() + v.Name
	}
	return v.Name
}

// Labels returns the label of every value of a parameter.
func (m *Model) Labels(parameter int) []string {
	labels := make([]string, len(m.Parameters[parameter].Values))
	for v := range labels {
		labels[v] = m.Label(parameter, Code(v))
	}
	return labels
}

// Numeric reports whether every value is a number, so that rules compare them as numbers.
func (p *Parameter) Numeric() bool {
	if p.Text {
		return false
	}
	for i := range p.Values {
		if _, ok := ParseNumber(p.Values[i].Name); !ok {
			return false
		}
	}
	return true
}

// Written returns the indexes of the parameters that have columns, in the order of the model's text.
func (m *Model) Written() []int {
	order := make([]int, len(m.Shown()))
	for p := range order {
		order[p] = p
	}
	slices.SortStableFunc(order, func(p, q int) int { return m.Parameters[p].Line - m.Parameters[q].Line })
	return order
}
