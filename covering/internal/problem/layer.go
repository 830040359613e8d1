package problem

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Layer is the tuples of one strength over a pool of parameters. A parameter's
// index in the pool is its place, and a tuple's number is its rank.
type Layer struct {
	*tuples.Ranking
	Needed []byte // by rank: 1 or 0
	Places []int  // by parameter: its place, or -1
	// Uniform is set if every valid test holds as many needed tuples as any other.
	Uniform bool
}

func newLayer(sp *space.Space, pool []int, strength int) *Layer {
	ranking := tuples.NewRanking(pool, SizesOf(sp.Layout, pool), strength)
	places := slices.Repeat([]int{-1}, len(sp.Model.Parameters))
	for place, parameter := range pool {
		places[parameter] = place
	}
	return &Layer{Ranking: ranking, Needed: make([]byte, ranking.Size), Places: places}
}

// SizesOf returns the number of values of each of some parameters.
func SizesOf(layout *tuples.Layout, parameters []int) []int {
	sizes := make([]int, len(parameters))
	for i, parameter := range parameters {
		sizes[i] = layout.Sizes[parameter]
	}
	return sizes
}

// NeededCount is the number of tuples to cover.
func (l *Layer) NeededCount() int { return CountFlags(l.Needed) }

// TuplesPerTest is how many tuples one test holds: one for each set of parameters.
func (l *Layer) TuplesPerTest() int64 { return int64(tuples.Choose(len(l.Sizes), l.Strength)) }

// findNeeded marks the tuples that are feasible, asked for by d, and neither covered by the given tests nor waived.
func (l *Layer) findNeeded(ctx context.Context, sp *space.Space, d model.Layer, given *Suite) error {
	setFlags(l.Needed)
	l.Uniform = d.Whole() && given.LeavesAll()
	return given.sweep(ctx, sp, d, tuples.KeepTuples, func() func(*space.SetCounter) {
		values := make([]model.Code, l.Strength)
		sizes := make([]int, l.Strength)
		return func(counter *space.SetCounter) { l.clearUnneeded(sp.Layout, d, counter, values, sizes) }
	})
}

// clearUnneeded does findNeeded for the sets of parameters that a counter has
// just measured. The values, which are all 0, and the sizes are scratch memory.
func (l *Layer) clearUnneeded(layout *tuples.Layout, d model.Layer, counter *space.SetCounter, values []model.Code, sizes []int) {
	prefixSpan := layout.Span(counter.Prefix())
	for i, last := range counter.Lasts {
		if l.Places[last] < 0 {
			continue
		}
		set := counter.Set(i)
		askedFor := d.Owns(set)
		allMissing := counter.Feasible[i]-counter.Covered[i] == int64(prefixSpan*layout.Sizes[last])
		if askedFor && allMissing && !counter.MayWaive(i) {
			continue
		}
		missing := counter.Open(i)
		for position, parameter := range set {
			sizes[position] = layout.Sizes[parameter]
		}
		for rankInSet := 0; ; rankInSet++ {
			if !askedFor || !missing.Has(rankInSet) {
				rank := int32(0)
				for position, parameter := range set {
					rank += l.Term(position, l.Places[parameter], values[position])
				}
				l.Needed[rank] = 0
			}
			if !model.Advance(values, sizes) {
				break
			}
		}
	}
}

// splitOff moves the tuples that hold a value into a new layer. Every test of
// that layer's problem holds the value, so its tuples leave it out, unless they
// would then be empty.
func (l *Layer) splitOff(sp *space.Space, parameter int, value model.Code) *Layer {
	place := l.Places[parameter]
	if l.Strength == 1 {
		single := newLayer(sp, []int{parameter}, 1)
		rank := l.Term(0, place, value)
		single.Needed[value] = l.Needed[rank]
		l.Needed[rank] = 0
		return single
	}
	others := slices.Delete(slices.Clone(l.Parameters), place, place+1)
	rest := newLayer(sp, others, l.Strength-1)
	rest.Uniform = l.Uniform
	var cells []tuples.Cell
	for restRank := range rest.Needed {
		cells = rest.Unrank(int32(restRank), cells)
		// Put the value back, which moves the later places up by one.
		at := len(cells)
		for at > 0 && cells[at-1].Place >= place {
			at--
			cells[at].Place++
		}
		cells = slices.Insert(cells, at, tuples.Cell{Place: place, Value: value})
		rank := l.Rank(cells)
		rest.Needed[restRank] = l.Needed[rank]
		l.Needed[rank] = 0
	}
	return rest
}
