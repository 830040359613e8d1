package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"
)

// Validate reports the first part of a model that is missing or does not fit the
// rest. A model that was read from text always passes; one that was built by hand
// is checked wherever it is put to use. Whether the rules allow any test is another
// question, which takes a solver.
func (m *Model) Validate() error {
	if m == nil {
		return errors.New("the model is nil")
	}
	checks := []func() error{m.validateParameters, m.validateGroups, m.validateRules, m.validateUnknownValues}
	for _, check := range checks {
		if err := check(); err != nil {
			return fmt.Errorf("%s: %w", words.Printable(cmp.Or(m.Name, "model")), err)
		}
	}
	return nil
}

func (m *Model) validateParameters() error {
	if !slices.ContainsFunc(m.Parameters, func(p Parameter) bool { return !p.Output }) {
		return errors.New("Parameters holds no input; a model needs one at least")
	}
	for p := range m.Parameters {
		parameter := &m.Parameters[p]
		isLast := p == len(m.Parameters)-1
		var problem string
		switch {
		case len(parameter.Values) == 0:
			problem = "has no values"
		case len(parameter.Values) > MaxValues:
			problem = "has over " + words.Count(MaxValues, "value")
		case parameter.Hidden && !parameter.Output:
			problem = "is hidden, so it must be an output too"
		case parameter.Feature && len(parameter.Values) != 2:
			problem = "is a feature, so it must have 2 values"
		case !isLast && parameter.Output && !m.Parameters[p+1].Output:
			problem = "is an output, so it must come after every input"
		case !isLast && parameter.Hidden && !m.Parameters[p+1].Hidden:
			problem = "is hidden, so it must come after all that are not"
		default:
			continue
		}
		return fmt.Errorf("Parameters[%d] (%s) %s", p, words.Quote(parameter.Name), problem)
	}
	return nil
}

func (m *Model) validateGroups() error {
	for i, group := range m.Groups {
		if err := group.validate(len(m.Inputs())); err != nil {
			return fmt.Errorf("Groups[%d] %w", i, err)
		}
	}
	return nil
}

func (g Group) validate(inputs int) error {
	if len(g.Parameters) == 0 {
		return errors.New("has no parameters")
	}
	if g.Strength < 0 {
		return fmt.Errorf("has the strength %d, which is below 0", g.Strength)
	}
	for i, p := range g.Parameters {
		if p < 0 || p >= inputs {
			return fmt.Errorf("names parameter %d, but the inputs are 0 to %d", p, inputs-1)
		}
		if i > 0 && p <= g.Parameters[i-1] {
			return errors.New("must list different parameters, in ascending order")
		}
	}
	return nil
}

func (m *Model) validateRules() error {
	for r := range m.Rules {
		if err := m.validateExpr(&m.Rules[r].Expr); err != nil {
			return fmt.Errorf("Rules[%d] %w", r, err)
		}
	}
	return nil
}

func (m *Model) validateExpr(e *Expr) error {
	switch {
	case e.Op == OpTable:
		return m.validateTable(e)
	case e.Op != OpAnd && e.Op != OpOr && e.Op != OpNot:
		return fmt.Errorf("has the unknown Op %d", e.Op)
	case e.Op == OpNot && len(e.Args) != 1:
		return fmt.Errorf("has an OpNot with %s, not 1", words.Count(len(e.Args), "argument"))
	case len(e.Parameters) > 0:
		return errors.New("has Parameters in an Expr that is no OpTable")
	}
	for i := range e.Args {
		if err := m.validateExpr(&e.Args[i]); err != nil {
			return err
		}
	}
	return nil
}

func (m *Model) validateTable(e *Expr) error {
	switch {
	case len(e.Parameters) == 0:
		return errors.New("has a table with no parameters; Model.Table makes one")
	case len(e.Args) > 0:
		return errors.New("has Args in an OpTable")
	case len(e.Sizes) != len(e.Parameters):
		return fmt.Errorf("has a table with %s for %s", words.Count(len(e.Sizes), "size"), words.Count(len(e.Parameters), "parameter"))
	}
	combinations := 1.0 // a float cannot overflow
	for i, p := range e.Parameters {
		switch {
		case p < 0 || p >= len(m.Parameters):
			return fmt.Errorf("names parameter %d, but the parameters are 0 to %d", p, len(m.Parameters)-1)
		case slices.Contains(e.Parameters[:i], p):
			return fmt.Errorf("names parameter %d twice in one table", p)
		case e.Sizes[i] != len(m.Parameters[p].Values):
			return fmt.Errorf("has a table for %s of %s, which has %d",
				words.Count(e.Sizes[i], "value"), words.Quote(m.Parameters[p].Name), len(m.Parameters[p].Values))
		}
		combinations *= float64(e.Sizes[i])
	}
	if float64(len(e.Holds)) != combinations {
		return fmt.Errorf("has a table with %s in Holds for %.0f combinations of values", words.Count(len(e.Holds), "cell"), combinations)
	}
	return nil
}

func (m *Model) validateUnknownValues() error {
	for i, u := range m.UnknownValues {
		if u.Parameter < 0 || u.Parameter >= len(m.Parameters) {
			return fmt.Errorf("UnknownValues[%d] names parameter %d, but the parameters are 0 to %d", i, u.Parameter, len(m.Parameters)-1)
		}
	}
	return nil
}
