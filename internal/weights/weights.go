// Package weights says what each tuple weighs within its parameter set: the uses
// of a log that hold it, or the product of its values' weights. Audits and
// generators share it, so that a search gains what an audit then measures.
//
// Its words, such as prefix and rank, are those of package tuples.
package weights

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Distribution is the weights of the tuples of one parameter set.
type Distribution struct {
	// Outside is the uses whose cells in the set are all filled, one or more with a value outside the model.
	Outside float64

	// A log's tuples, by ascending rank.
	entries []entry
	// A model's weights: of each tuple of the prefix, and each value of the last parameter.
	prefix, last []float64
}

type entry struct {
	rank   int
	weight float64
}

// All yields the rank and weight of each tuple that weighs anything, feasible or not, in order.
func (d *Distribution) All() iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for _, e := range d.entries {
			if !yield(e.rank, e.weight) {
				return
			}
		}
		for rank := range len(d.prefix) * len(d.last) {
			if !yield(rank, d.Of(rank)) {
				return
			}
		}
	}
}

// Of is the weight of the tuple with a rank.
func (d *Distribution) Of(rank int) float64 {
	if d.prefix != nil {
		// The conversion keeps a processor from fusing this with a sum, which would round otherwise.
		return float64(d.prefix[rank/len(d.last)] * d.last[rank%len(d.last)])
	}
	i, found := slices.BinarySearchFunc(d.entries, rank, func(e entry, rank int) int { return cmp.Compare(e.rank, rank) })
	if !found {
		return 0
	}
	return d.entries[i].weight
}

// Split is the weight of a parameter set, by what a suite does with it.
type Split struct {
	Covered, Missing float64
	// Forbidden and Outside are uses that no valid test could cover.
	Forbidden, Outside float64
}

// Total is what shares are taken of. It is 0 if no use has all the set's cells filled.
func (s Split) Total() float64 { return s.Covered + s.Missing + s.Forbidden + s.Outside }

// Split is given the ranks of the set's covered and missing tuples. The others are
// infeasible: they weigh nothing in a model, but in a log they are real use.
func (d *Distribution) Split(covered, missing bitset.Set) Split {
	split := Split{Outside: d.Outside}
	for rank, weight := range d.All() {
		switch {
		case covered.Has(rank):
			split.Covered += weight
		case missing.Has(rank):
			split.Missing += weight
		case d.prefix == nil:
			split.Forbidden += weight
		}
	}
	return split
}

// Visit is given a prefix, and the distribution of its set with each of some last
// parameters. They are valid only during the call.
type Visit func(prefix, lasts []int, sets []Distribution)

// Scope is the parameter sets to weigh: every Strength of the Pool.
type Scope struct {
	Model    *model.Model
	Layout   *tuples.Layout
	Pool     []int // in scan order
	Strength int
}

// Sweep visits each set of the scope once, on all processors and in no fixed order. Each worker
// gets its Visit from start. Calls of start, and of progress with the share done, never overlap.
func Sweep(ctx context.Context, w coded.Weighing, sc Scope, progress func(done float64), start func() Visit) error {
	if w.Log != nil {
		return sweepLog(ctx, w.Log, sc, progress, start)
	}
	ofValues := valueWeights(sc.Model)
	return sc.Layout.Sweep(ctx, sc.Pool, sc.Strength, progress, func() tuples.Visit {
		visit := start()
		var sets []Distribution
		return func(prefix []int) error {
			products := productsOf(ofValues, prefix)
			lasts := sc.lasts(prefix)
			sets = sets[:0]
			for _, last := range lasts {
				sets = append(sets, Distribution{prefix: products, last: ofValues[last]})
			}
			visit(prefix, lasts, sets)
			return nil
		}
	})
}

// lasts returns the parameters of the pool that can follow a prefix.
func (sc Scope) lasts(prefix []int) []int {
	if len(prefix) == 0 {
		return sc.Pool
	}
	return sc.Pool[slices.Index(sc.Pool, prefix[len(prefix)-1])+1:]
}

// valueWeights is by input and value.
func valueWeights(m *model.Model) [][]float64 {
	all := make([][]float64, len(m.Inputs()))
	for p, parameter := range m.Inputs() {
		for _, value := range parameter.Values {
			all[p] = append(all[p], float64(max(value.Weight, 1)))
		}
	}
	return all
}

// productsOf returns the weight of each tuple of some parameters, by rank.
func productsOf(ofValues [][]float64, parameters []int) []float64 {
	products := []float64{1}
	for _, p := range parameters {
		longer := make([]float64, 0, len(products)*len(ofValues[p]))
		for _, product := range products {
			for _, weight := range ofValues[p] {
				longer = append(longer, product*weight)
			}
		}
		products = longer
	}
	return products
}
