package model

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
)

// The values of a feature, which are called "0" and "1".
const (
	Off Code = iota
	On
)

// feature is a variable of a Boolean model, before it becomes a parameter.
type feature struct {
	name   span
	hidden bool
}

// literal holds the conditions that a feature is Off and that it is On. Rules copy them, and so share their slices.
type literal [2]Expr

func literalOf(parameter int) literal {
	scope := []int{parameter}
	sizes := []int{2}
	return literal{
		Off: {Op: OpTable, Parameters: scope, Sizes: sizes, Holds: []bool{Off: true, On: false}},
		On:  {Op: OpTable, Parameters: scope, Sizes: sizes, Holds: []bool{Off: false, On: true}},
	}
}

func (l literal) negated() literal { return literal{Off: l[On], On: l[Off]} }

// featureWords are what people and programs write for a feature's values.
var featureWords = [2][]string{
	Off: {"false", "no", "n", "f", "off", "disabled", "unselected", "deselected"},
	On:  {"true", "yes", "y", "t", "on", "enabled", "selected"},
}

// featureValue reads one of the featureWords, in any case.
func featureValue(cell string) (Code, bool) {
	word := strings.ToLower(strings.TrimSpace(cell))
	for value, known := range featureWords {
		if slices.Contains(known, word) {
			return Code(value), true
		}
	}
	return Empty, false
}

func (s *source) featureParameter(f feature) Parameter {
	return Parameter{
		Name:    f.name.text,
		Values:  []Value{Off: {Name: "0"}, On: {Name: "1"}},
		Feature: true,
		Output:  f.hidden,
		Hidden:  f.hidden,
		Line:    s.lineOf(f.name.at),
	}
}

// addFeatures makes a parameter of each feature, with the hidden ones last, and returns the literals by feature.
func (s *source) addFeatures(features []feature) ([]literal, error) {
	if err := s.checkFeatureNames(features); err != nil {
		return nil, err
	}
	inputs, err := s.countShown(features)
	if err != nil {
		return nil, err
	}
	literals := make([]literal, len(features))
	s.model.Parameters = make([]Parameter, len(features))
	nextInput, nextHidden := 0, inputs
	for i, f := range features {
		next := &nextInput
		if f.hidden {
			next = &nextHidden
		}
		s.model.Parameters[*next] = s.featureParameter(f)
		literals[i] = literalOf(*next)
		*next++
	}
	return literals, nil
}

// checkFeatureNames sees that no name is used twice. Two that differ only in case
// are two features in all these languages, and make the model case-sensitive.
func (s *source) checkFeatureNames(features []feature) error {
	first := make(map[string]int, len(features))
	keys := make(map[string]bool, len(features))
	for i, f := range features {
		name := spelling(f.name.text)
		if other, taken := first[name]; taken {
			return s.errorAt(f.name.at, "%s is already defined on line %d; give each feature its own name",
				words.Quote(f.name.text), s.lineOf(features[other].name.at))
		}
		first[name] = i
		keys[s.model.Key(name)] = true
	}
	if len(keys) < len(first) {
		s.model.Dialect.CaseSensitive = true
	}
	return nil
}

// countShown returns the number of features that are not hidden, within the limits on a model.
func (s *source) countShown(features []feature) (int, error) {
	shown := 0
	for i, f := range features {
		if !f.hidden {
			shown++
		}
		if shown > MaxParameters {
			return 0, s.errorAt(f.name.at, "a model may have up to %s parameters that are not hidden", words.Number(MaxParameters))
		}
		if i+1-shown > MaxHidden {
			return 0, s.tooManyHidden(f.name.at)
		}
	}
	if shown == 0 {
		return 0, s.errorAt(0, "the model has no parameters that are not hidden, so there is nothing to cover")
	}
	return shown, nil
}

func (s *source) tooManyHidden(at int) error {
	return s.errorAt(at, "a model may have up to %s hidden parameters", words.Number(MaxHidden))
}
