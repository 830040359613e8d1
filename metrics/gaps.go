package metrics

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Gaps gives visit every feasible tuple of strength t that no test covers and no waiver accepts,
// set by set. Visit must not keep the tuple. Parameters narrow the sets as for Coverage.
func (a *Audit) Gaps(ctx context.Context, t int, parameters []int, visit func(model.Tuple) error) error {
	return a.list(ctx, t, parameters, (*space.SetCounter).Open, visit)
}

// list visits the gaps that pick takes from each set that has any.
func (a *Audit) list(ctx context.Context, t int, parameters []int, pick func(*space.SetCounter, int) bitset.Set, visit func(model.Tuple) error) error {
	sc, err := a.scope(t, parameters)
	if err != nil {
		return err
	}
	var tuple model.Tuple
	return a.walk(ctx, sc, tuples.KeepTuples, func(counter *space.SetCounter, i int) error {
		if countOf(counter, i).Missing() == 0 {
			return nil
		}
		for rank := range pick(counter, i).All() {
			tuple = counter.Tuple(i, rank, tuple)
			if err := visit(tuple); err != nil {
				return err
			}
		}
		return nil
	})
}

// FirstGaps returns up to limit of what Gaps visits.
func (a *Audit) FirstGaps(ctx context.Context, t int, parameters []int, limit int) ([]model.Tuple, error) {
	var gaps []model.Tuple
	err := a.Gaps(ctx, t, parameters, func(tuple model.Tuple) error {
		gaps = append(gaps, slices.Clone(tuple))
		if len(gaps) >= limit {
			return ErrEnough
		}
		return nil
	})
	return gaps, err
}
