// Package heaviest chooses and orders tests so that they cover the most weight, where
// tuples weigh what package weights says. That is weighted maximum coverage.
package heaviest

import (
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/ranked"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/weights"
	"github.com/tway/tway/model"
)

const (
	// maxTuples keeps a table, of 12 bytes a tuple, below a gigabyte.
	maxTuples = 1 << 26
	// wholeWeight is that of all the parameter sets together. Weights are whole numbers, so that sums are exact.
	wholeWeight = 1 << 60
)

// Table holds the weight of each tuple that is still needed, and how many of the tests in hand cover it.
type Table struct {
	space  *space.Space
	layers []*layer
	// covered is the weight of the tuples with a count above 0.
	covered int64
	walker  tuples.Walker
	// visited counts the tuples that have been looked at.
	visited int64
}

type layer struct {
	*tuples.Ranking
	places []int // by input; noPlace outside the layer
	// By rank:
	weights []int64
	counts  []int32
}

const noPlace = -1

// NewTable weighs the tuples of a demand that a suite leaves uncovered. Each parameter set weighs the
// same in all. Every such tuple weighs at least 1, so plain coverage decides between equal weights.
func NewTable(ctx context.Context, sp *space.Space, demand []model.Layer, given *problem.Suite, w coded.Weighing) (*Table, error) {
	if err := w.Check(sp.Model); err != nil {
		return nil, err
	}
	var sets, size float64
	for _, d := range demand {
		sets += tuples.Choose(len(d.Parameters), d.Strength)
		size += tuples.Total[float64](problem.SizesOf(sp.Layout, d.Parameters), d.Strength)
	}
	if size > maxTuples {
		return nil, fmt.Errorf("%w: %.2g tuples to weigh; lower the strength or leave out parameters", cost.ErrTooBig, size)
	}
	t := &Table{space: sp}
	for _, d := range demand {
		l := newLayer(sp.Layout, d)
		if err := l.weigh(ctx, sp, d, given, w, wholeWeight/sets); err != nil {
			return nil, err
		}
		t.layers = append(t.layers, l)
	}
	return t, nil
}

func newLayer(layout *tuples.Layout, d model.Layer) *layer {
	pool := layout.InOrder(d.Parameters)
	l := &layer{Ranking: tuples.NewRanking(pool, problem.SizesOf(layout, pool), d.Strength)}
	l.places = slices.Repeat([]int{noPlace}, len(layout.Sizes))
	for place, p := range pool {
		l.places[p] = place
	}
	l.weights = make([]int64, l.Size)
	l.counts = make([]int32, l.Size)
	return l
}

// weigh fills in the weights. Workers write those of different sets.
func (l *layer) weigh(ctx context.Context, sp *space.Space, d model.Layer, given *problem.Suite, w coded.Weighing, setWeight float64) error {
	newCounter, err := given.Counters(ctx, sp, d.Strength, tuples.KeepTuples)
	if err != nil {
		return err
	}
	scope := weights.Scope{Model: sp.Model, Layout: sp.Layout, Pool: l.Parameters, Strength: d.Strength}
	return weights.Sweep(ctx, w, scope, nil, func() weights.Visit {
		counter := newCounter()
		return func(prefix, lasts []int, sets []weights.Distribution) {
			counter.Measure(prefix)
			for j, last := range lasts {
				if i := counter.IndexOf(last); d.Owns(counter.Set(i)) {
					l.weighSet(counter, i, &sets[j], setWeight)
				}
			}
		}
	})
}

func (l *layer) weighSet(counter *space.SetCounter, i int, d *weights.Distribution, setWeight float64) {
	total := d.Split(counter.Seen(i), counter.Missing(i)).Total()
	set := counter.Set(i)
	for rank := range counter.Open(i).All() {
		weight := int64(1)
		if total > 0 {
			weight += int64(d.Of(rank) / total * setWeight)
		}
		l.weights[l.rankOf(set, rank)] = weight
	}
}

// rankOf turns a tuple's rank in its set, which is in scan order, into its rank in the layer.
func (l *layer) rankOf(set []int, rankInSet int) (rank int32) {
	for position, p := range slices.Backward(set) {
		place := l.places[p]
		rank += l.Term(position, place, model.Code(rankInSet%l.Sizes[place]))
		rankInSet /= l.Sizes[place]
	}
	return rank
}

// runVisitor is given the tuples of a layer with the ranks base + sums[i].
type runVisitor func(l *layer, base int32, sums []int32)

// earned visits the tuples that a test earns: with a negative value, only those that hold it.
func (t *Table) earned(test []model.Code, visit runVisitor) {
	for p, cell := range test[:len(t.space.Layout.Sizes)] {
		if t.space.IsNegative(p, cell) {
			t.through(test, p, visit)
			return
		}
	}
	for _, l := range t.layers {
		t.walker.Row(l.Ranking, test, false, func(run tuples.Run) {
			t.visited += int64(len(run.Sums))
			visit(l, run.Base, run.Sums)
		})
	}
}

// through visits the tuples of a test that hold one input.
func (t *Table) through(test []model.Code, p int, visit runVisitor) {
	for _, l := range t.layers {
		place := l.places[p]
		if place == noPlace {
			continue
		}
		t.walker.Through(l.Ranking, test, place, false, func(position int, run tuples.Run) {
			t.visited += int64(len(run.Sums))
			visit(l, run.Base+l.Term(position, place, test[p]), run.Sums)
		})
	}
}

func (t *Table) cover(l *layer, base int32, sums []int32) {
	for _, sum := range sums {
		if l.counts[base+sum] == 0 {
			t.covered += l.weights[base+sum]
		}
		l.counts[base+sum]++
	}
}

func (t *Table) uncover(l *layer, base int32, sums []int32) {
	for _, sum := range sums {
		l.counts[base+sum]--
		if l.counts[base+sum] == 0 {
			t.covered -= l.weights[base+sum]
		}
	}
}

// gain is the weight that a test would add.
func (t *Table) gain(test []model.Code) (gain int64) {
	t.earned(test, func(l *layer, base int32, sums []int32) {
		for _, sum := range sums {
			if l.counts[base+sum] == 0 {
				gain += l.weights[base+sum]
			}
		}
	})
	return gain
}

// reset leaves no test in hand.
func (t *Table) reset() {
	t.covered = 0
	for _, l := range t.layers {
		clear(l.counts)
	}
}

// Order returns indexes of valid tests: the first ones, and then each time the one that adds
// most weight for its cost. It leaves out those that add nothing. Costs may be nil.
func (t *Table) Order(ctx context.Context, tests [][]model.Code, first []int, costs []int64) ([]int, error) {
	t.reset()
	order := slices.Clone(first)
	for _, i := range first {
		t.earned(tests[i], t.cover)
	}
	worth := func(i int) float64 {
		if ctx.Err() != nil {
			return 0
		}
		gain := float64(t.gain(tests[i]))
		if costs != nil {
			gain /= float64(max(costs[i], 1))
		}
		return gain
	}
	for i := range ranked.Greedy(len(tests), worth) {
		t.earned(tests[i], t.cover)
		order = append(order, i)
	}
	return order, ctx.Err()
}
