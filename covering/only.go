package covering

import (
	"context"

	"github.com/tway/tway/model"
)

// Polarity tells the tests that have a negative value from the others.
type Polarity uint8

// The polarities. The zero value stands for both.
const (
	Positive Polarity = iota + 1
	Negative
)

func (g *generator) hasPolarity(test []model.Code, polarity Polarity) bool {
	isNegative := g.space.Negatives(test) > 0
	return polarity == 0 || isNegative == (polarity == Negative)
}

// keepOnly leaves the first tests of one polarity, up to a budget if that is set, and counts what they cover.
// Neither kind of test covers a tuple of the other, so those that are left cover all of their own.
func (g *generator) keepOnly(ctx context.Context, result *Result, polarity Polarity, budget int) error {
	var tests [][]model.Code
	var free [][]int
	for i, test := range result.Tests {
		if !g.hasPolarity(test, polarity) || budget > 0 && len(tests) == budget {
			continue
		}
		tests = append(tests, test)
		if result.Free != nil {
			free = append(free, result.Free[i])
		}
	}
	if result.Free != nil {
		result.Free = append([][]int{}, free...)
	}
	dropped := len(result.Tests) - len(tests)
	result.Tests = tests
	if g.options.Strength == Exhaustive {
		result.Covered -= int64(dropped)
		return nil
	}
	return g.measure(ctx, result)
}
