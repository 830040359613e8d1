package report

import (
	"context"
	"slices"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/model"
)

// plainNote tells of a difference from "tway generate", for a model that shapesSuites.
const plainNote = "generated tests here cover every tuple, as coverage is counted, whereas tway generate follows the model's sub-models and own strengths"

// shapesSuites reports whether a model asks for other tuples than all those of one strength.
func shapesSuites(m *model.Model) bool { return !m.Demand(0).Plain() }

// generatePlain covers every feasible tuple of the strength. A sub-model would
// excuse some, and leave a suite that is called pairwise short of pairs.
func generatePlain(ctx context.Context, m *model.Model, options covering.Options) ([][]model.Code, error) {
	plain := *m
	plain.Groups, plain.Parameters = nil, slices.Clone(m.Parameters)
	for p := range plain.Parameters {
		plain.Parameters[p].Strength = 0
	}
	if options.Extend != nil {
		extended := *options.Extend
		extended.Model, options.Extend = &plain, &extended
	}
	result, err := covering.Generate(ctx, &plain, options)
	if err != nil {
		return nil, err
	}
	return result.Tests, nil
}
