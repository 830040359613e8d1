package model

import "slices"

// HasWeights reports whether any value of an input is given a weight.
func (m *Model) HasWeights() bool {
	return slices.ContainsFunc(m.Inputs(), func(p Parameter) bool {
		return slices.ContainsFunc(p.Values, func(v Value) bool { return v.Weight > 0 })
	})
}
