package model

import (
	"math"
	"slices"

	"github.com/tway/tway/internal/words"
)

// pivots returns the numbers at which a range must be tried beside its ends, or an error if no few would settle the comparison.
func (p *actsParser) pivots(left, right term, equality bool) ([]float64, error) {
	if len(left.scope) == 1 && left.word != "" && len(right.scope) == 0 {
		return []float64{right.value(nil).number}, nil
	}
	// Sums and products that use a parameter once are least and greatest at its ends.
	scope := slices.Concat(left.scope, right.scope)
	for i, parameter := range scope {
		definition := &p.model.Parameters[parameter]
		if (equality || left.divided || right.divided || slices.Contains(scope[:i], parameter)) &&
			slices.ContainsFunc(definition.Values, func(v Value) bool { return len(v.Ranges) > 0 }) {
			return nil, p.errorAt(left.at, "this cannot be decided for a whole range of %s; compare that parameter with a number, or list its values", words.Quote(definition.Name))
		}
	}
	return nil, nil
}

// samples returns, by value, the operands that stand for it: one, or several for a class.
func (p *actsParser) samples(parameter int, pivots []float64) (samples [][]operand, numeric bool) {
	values := p.model.Parameters[parameter].Values
	texts := func(v *Value) []string {
		if v.IsClass() {
			return v.Members
		}
		return []string{v.Name}
	}
	numeric = !slices.ContainsFunc(values, func(v Value) bool {
		return !v.Negative && slices.ContainsFunc(texts(&v), func(text string) bool { _, ok := ParseNumber(text); return !ok })
	})
	for i := range values {
		var own []operand
		for _, text := range texts(&values[i]) {
			own = append(own, p.constant(0, text, numeric).value(nil))
		}
		for _, r := range values[i].Ranges {
			first, last, decimals := r.grid()
			ends := []float64{max(first, -1e15) / math.Pow10(decimals), min(last, 1e15) / math.Pow10(decimals)}
			for _, number := range slices.Concat(ends, pivots) {
				if r.Contains(number) {
					own = append(own, operand{number: number})
				}
			}
		}
		samples = append(samples, append(own, operand{})[:max(len(own), 1)])
	}
	return samples, numeric
}

// tabulate works out a condition for every combination of the parameters' values.
func (p *actsParser) tabulate(at int, scope []int, pivots []float64, holds func(cells []operand) bool) (Expr, error) {
	if scope = slices.Compact(slices.Sorted(slices.Values(scope))); len(scope) == 0 {
		scope = []int{0} // a constant needs some parameter to hang on
	}
	if len(p.model.Parameters) == 0 {
		return Expr{}, p.errorAt(at, "rules come after the parameters")
	}
	samples, cells := make([][][]operand, len(scope)), make([]operand, scope[len(scope)-1]+1)
	const maxMixes = 10_000
	mixes := 1
	for i, parameter := range scope {
		samples[i], _ = p.samples(parameter, pivots)
		if mixes *= len(slices.MaxFunc(samples[i], func(a, b []operand) int { return len(a) - len(b) })); mixes > maxMixes {
			return Expr{}, p.errorAt(at, "the ranges and groups that are compared have over %s combinations of members; split the rule or the groups", words.Number(maxMixes))
		}
	}
	picks, sizes, split := make([]Code, len(scope)), make([]int, len(scope)), false
	e, err := p.table(at, scope, func(values []Code) (result bool) {
		for i, value := range values {
			sizes[i] = len(samples[i][value])
		}
		clear(picks)
		for first, more := true, true; more; first, more = false, Advance(picks, sizes) {
			for i, parameter := range scope {
				cells[parameter] = samples[i][values[i]][picks[i]]
			}
			now := holds(cells)
			result, split = now, split || !first && now != result
		}
		return result
	})
	if split {
		return e, p.errorAt(at, "this holds for only a part of a range or group; split that class where the comparison does")
	}
	return e, err
}
