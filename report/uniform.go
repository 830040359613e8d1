package report

import (
	"context"
	"slices"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
)

// hasMixedStrength reports whether a model asks for other tuples than all those of one strength.
func hasMixedStrength(m *model.Model) bool { return !m.Demand(0).Plain() }

// generateUniform covers every feasible tuple of one strength. A sub-model would
// excuse some, and leave a suite that is called pairwise short of pairs. Weights
// would skew it towards common values, and so lower its coverage at other strengths.
func generateUniform(ctx context.Context, m *model.Model, options covering.Options) ([][]model.Code, error) {
	plain := *m
	plain.Groups = nil
	plain.Parameters = slices.Clone(m.Parameters)
	for p := range plain.Parameters {
		plain.Parameters[p].Strength = 0
		plain.Parameters[p].Values = lists.Map(m.Parameters[p].Values, func(v model.Value) model.Value {
			v.Weight = min(v.Weight, 1)
			return v
		})
	}
	if options.Extend != nil {
		extended := *options.Extend
		extended.Model = &plain
		options.Extend = &extended
	}
	result, err := covering.Generate(ctx, &plain, options)
	if err != nil {
		return nil, err
	}
	return result.Tests, nil
}
