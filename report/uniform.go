package report

import (
	"context"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/model"
)

// hasMixedStrength reports whether a model asks for other tuples than all those of one strength.
func hasMixedStrength(m *model.Model) bool { return !m.Demand(0).Plain() }

// generateUniform covers every feasible tuple of one strength, whatever the model's weights and sub-models.
func generateUniform(ctx context.Context, m *model.Model, options covering.Options) ([][]model.Code, error) {
	plain := m.Uniform()
	if options.Extend != nil {
		extended := *options.Extend
		extended.Model = plain
		options.Extend = &extended
	}
	result, err := covering.Generate(ctx, plain, options)
	if err != nil {
		return nil, err
	}
	return result.Tests, nil
}
