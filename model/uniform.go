package model

import (
	"slices"

	"github.com/tway/tway/internal/lists"
)

// IsUniform reports whether the model has no weights, sub-models or own strengths.
func (m *Model) IsUniform() bool { return !m.HasWeights() && m.Demand(0).Plain() }

// Uniform returns a copy of the model that asks for every tuple alike. A sub-model
// would excuse some, and leave a suite that is called pairwise short of pairs. Weights
// would skew it towards common values, and so lower its coverage at other strengths.
func (m *Model) Uniform() *Model {
	plain := *m
	plain.Groups = nil
	plain.Parameters = slices.Clone(m.Parameters)
	for p := range plain.Parameters {
		plain.Parameters[p].Strength = 0
		plain.Parameters[p].Values = lists.Map(m.Parameters[p].Values, func(v Value) Value {
			v.Weight = min(v.Weight, 1)
			return v
		})
	}
	return &plain
}
