package sampling

import (
	"context"
	"math/big"
	"slices"

	"github.com/tway/tway/model"
)

// proposeStepwise draws a value at a time, so every proposal is valid. That favours the tests with few alternatives.
func (s *source) proposeStepwise(ctx context.Context, weighted bool) proposer {
	s.builder = s.space.NewTestBuilder()
	var refused []model.Code
	return func(test []model.Code) (bool, error) {
		s.proposals++
		s.builder.Reset()
		for p := range s.space.Model.Inputs() {
			// Drawing again after each refusal gives the chances of one draw among
			// the possible values, and mostly asks the solver about just one.
			refused = refused[:0]
			for {
				test[p] = s.drawValue(s.space.Model.Parameters[p].Values, refused, weighted)
				added, err := s.builder.Add(ctx, p, test[p])
				if err != nil {
					return false, err
				}
				if added {
					break
				}
				at, _ := slices.BinarySearch(refused, test[p])
				refused = slices.Insert(refused, at, test[p])
			}
		}
		return true, nil
	}
}

// drawValue draws any value but the refused ones, which are in ascending order.
func (s *source) drawValue(values []model.Value, refused []model.Code, weighted bool) model.Code {
	if weighted {
		return s.drawValueByWeight(values, refused)
	}
	value := model.Code(s.random.IntN(len(values) - len(refused)))
	for _, skipped := range refused {
		if skipped <= value {
			value++
		}
	}
	return value
}

// drawValueByWeight keeps a reservoir of one: each value takes over with its share of the weight so far.
func (s *source) drawValueByWeight(values []model.Value, refused []model.Code) (chosen model.Code) {
	totalWeight := 0
	for v := range model.Code(len(values)) {
		if len(refused) > 0 && refused[0] == v {
			refused = refused[1:]
			continue
		}
		weight := weightOf(&values[v])
		totalWeight += weight
		if s.random.IntN(totalWeight) < weight {
			chosen = v
		}
	}
	return chosen
}

// walkPath goes a value at a time to a valid test, and returns the product of the numbers of values that it chose among.
func (s *source) walkPath(ctx context.Context) (*big.Int, error) {
	s.builder.Reset()
	choices := big.NewInt(1)
	for p, size := range s.space.Layout.Sizes {
		chosen := model.Empty
		feasible := 0
		for v := range model.Code(size) {
			possible, err := s.builder.Possible(ctx, p, v)
			if err != nil {
				return nil, err
			}
			if !possible {
				continue
			}
			feasible++
			if s.random.IntN(feasible) == 0 {
				chosen = v
			}
		}
		if _, err := s.builder.Add(ctx, p, chosen); err != nil {
			return nil, err
		}
		choices.Mul(choices, big.NewInt(int64(feasible)))
	}
	return choices, ctx.Err()
}
