package metrics

import (
	"context"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// ImpossibleValues returns every value of an input that no valid test covers,
// in the order of the model, each with the rules that make it so.
func (a *Audit) ImpossibleValues(ctx context.Context) ([]Exclusion, error) {
	if len(a.model.Rules) == 0 {
		return nil, nil
	}
	cores, err := a.space.Cores(ctx, 1)
	if err != nil {
		return nil, err
	}
	var values []model.Tuple
	for _, core := range cores {
		// An empty core means that every test needs a negative value, which may exclude any other.
		if len(core.Tuple) == 0 {
			return a.exclusionsAmong(ctx, everyValue(a.model))
		}
		values = append(values, core.Tuple)
	}
	return a.exclusionsAmong(ctx, values)
}

func everyValue(m *model.Model) (values []model.Tuple) {
	for p, size := range m.Sizes() {
		for v := range size {
			values = append(values, model.Tuple{{Parameter: p, Value: model.Code(v)}})
		}
	}
	return values
}

// exclusionsAmong explains those of the tuples that are infeasible.
func (a *Audit) exclusionsAmong(ctx context.Context, tuples []model.Tuple) ([]Exclusion, error) {
	var exclusions []Exclusion
	for i, tuple := range tuples {
		a.options.report("explaining impossible values", float64(i)/float64(len(tuples)))
		verdict, err := a.space.ValidateTuple(ctx, tuple)
		if err != nil {
			return nil, err
		}
		if verdict.Standing != space.Valid {
			exclusions = append(exclusions, Exclusion{Tuple: tuple, Conflict: verdict.Conflict})
		}
	}
	return exclusions, nil
}
