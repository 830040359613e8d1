package covering

import (
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// lowerBound is a number of tests that no suite for the problem can go below.
func (p *problem) lowerBound() int {
	// Partial pins might have been merged better, but each whole one is a test.
	bound := 0
	for _, pin := range p.pins {
		if !slices.Contains(pin.fixed[:len(p.values)], model.Empty) {
			bound++
		}
	}
	bound = max(bound, min(len(p.pins), 1))
	for _, l := range p.layers {
		bound = max(bound, l.splitBound(), p.binaryBound(l))
	}
	return bound
}

// splitBound splits the tests by the value of a parameter. Each part needs as
// many as the best split of its own tuples shows, down to a single tuple. It
// tries as many of the largest parameters as is quick.
func (l *layer) splitBound() int {
	const maxVisits = 400_000
	t, places, orders := l.Strength, l.Strength, 1.0
	for i := range t {
		orders *= float64(i + 1)
	}
	for places < len(l.Sizes) && orders*tuples.Total[float64](l.Sizes[:places+1], t) <= maxVisits {
		places++
	}
	anyOrder := orders*tuples.Total[float64](l.Sizes[:places], t) <= maxVisits
	chosen := make([][]tuples.Cell, t+1) // by depth, in the order of places
	var split func(depth int) int
	split = func(depth int) (most int) {
		if depth == t {
			return int(l.needed[l.Rank(chosen[t])])
		}
		for place, at := 0, 0; place < places; place++ {
			if at < depth && chosen[depth][at].Place == place {
				at++
				continue
			}
			chosen[depth+1] = slices.Insert(append(chosen[depth+1][:0], chosen[depth]...), at, tuples.Cell{Place: place})
			sum := 0
			for v := range l.Sizes[place] {
				chosen[depth+1][at].Value = model.Code(v)
				sum += split(depth + 1)
			}
			if most = max(most, sum); !anyOrder {
				break
			}
		}
		return most
	}
	return max(split(0), min(l.count(), 1))
}

// binaryBound applies if every tuple is needed: each combination of the t-2
// largest parameters then needs a pairwise suite of the others, binary at least.
func (p *problem) binaryBound(l *layer) int {
	_, sizes := p.columns(l)
	all := make([]int, len(l.Parameters))
	for place, parameter := range l.Parameters {
		all[place] = len(p.values[parameter])
	}
	if l.Strength < 2 || len(sizes) < l.Strength || tuples.Total[int64](all, l.Strength) != int64(l.count()) {
		return 0
	}
	bound := construct.BinaryPairRows(len(sizes) - l.Strength + 2)
	for _, size := range sizes[:l.Strength-2] {
		bound *= size
	}
	return bound
}

// columns returns the parameters of a layer that have a choice of values, and how many, most first.
func (p *problem) columns(l *layer) (parameters, sizes []int) {
	parameters = slices.DeleteFunc(slices.Clone(l.Parameters), func(q int) bool { return len(p.values[q]) < 2 })
	slices.SortStableFunc(parameters, func(a, b int) int { return len(p.values[b]) - len(p.values[a]) })
	for _, parameter := range parameters {
		sizes = append(sizes, len(p.values[parameter]))
	}
	return parameters, sizes
}
