package model

import (
	"slices"

	"github.com/tway/tway/internal/words"
)

// Join returns a model with no rules that has the inputs and values of two, matched
// by their names. It is the first model itself if that is one already.
func Join(first, second *Model) *Model {
	joint := &Model{Name: first.Name, Dialect: first.Dialect, Parameters: slices.Clone(first.Inputs())}
	grown := false
	for q, parameter := range second.Inputs() {
		p := first.InputLike(parameter.Name)
		if p < 0 {
			joint.Parameters = append(joint.Parameters, parameter)
			grown = true
			continue
		}
		for v, code := range first.CodesOf(p, second.Labels(q)) {
			if code == Empty {
				joint.Parameters[p].Values = append(slices.Clip(joint.Parameters[p].Values), parameter.Values[v])
				grown = true
			}
		}
	}
	if !grown && len(first.Rules) == 0 {
		return first
	}
	return joint
}

// InputLike returns the input with a name, or else the only one with its letters and digits, or -1.
func (m *Model) InputLike(name string) int {
	inputs := m.Inputs()
	if p := slices.IndexFunc(inputs, func(p Parameter) bool { return p.Name == name }); p >= 0 {
		return p
	}
	for _, keyOf := range []func(string, bool) string{words.Key, words.Letters} {
		key := keyOf(name, m.Dialect.CaseSensitive)
		isAlike := func(p Parameter) bool { return keyOf(p.Name, m.Dialect.CaseSensitive) == key }
		p := slices.IndexFunc(inputs, isAlike)
		if key != "" && p >= 0 && !slices.ContainsFunc(inputs[p+1:], isAlike) {
			return p
		}
	}
	return -1
}

// CodesOf returns the value of a parameter for each label of another model's, or Empty. No two
// get the same one: of labels that differ only in case, the one that is spelt exactly wins.
func (m *Model) CodesOf(parameter int, labels []string) []Code {
	spelt := map[string]Code{}
	for v, label := range m.Labels(parameter) {
		spelt[label] = Code(v)
	}
	codes := slices.Repeat([]Code{Empty}, len(labels))
	taken := map[Code]bool{}
	for i, label := range labels {
		if code, known := spelt[label]; known {
			codes[i] = code
			taken[code] = true
		}
	}
	matcher := m.Matcher(parameter)
	for i, label := range labels {
		if code, known := matcher.Named(label); known && codes[i] == Empty && !taken[code] {
			codes[i] = code
			taken[code] = true
		}
	}
	return codes
}
