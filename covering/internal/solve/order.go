package solve

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/covering/internal/setcover"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/ranked"
	"github.com/tway/tway/internal/tuples"
)

// rowGain is a row with the number of needed tuples that it adds to those before it.
type rowGain struct {
	row  *problem.Row
	gain int64
}

// order puts the seed rows first, and then each time the row that adds most. Other
// rows that add nothing are dropped. The problems share no tuple, so each is
// ordered apart and the orders are merged.
func (j *Job) order(ctx context.Context, problems []*problem.Problem, rows []*problem.Row) ([]*problem.Row, error) {
	j.Progress.Report(search.Ordering, 0)
	rowsOf := problem.GroupRows(problems, rows)
	var all []rowGain
	rowsDone := 0
	for _, p := range problems {
		own := rowsOf[p]
		if len(own) == 0 {
			continue
		}
		slices.SortStableFunc(own, problem.SeedsFirst)
		progress := func(done float64) {
			j.Progress.Report(search.Ordering, (float64(rowsDone)+done*float64(len(own)))/float64(len(rows)))
		}
		crediting := p.NeededCount() * int64(bitset.Words(len(own)))
		walking := int64(len(own)) * p.TuplesPerTest()
		if max(crediting, walking) <= cost.MaxGreedyWork {
			all = append(all, greedyGains(ctx, p, own, progress)...)
		} else {
			all = append(all, gainsInTurn(ctx, p, own, progress)...)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rowsDone += len(own)
	}
	slices.SortStableFunc(all, func(a, b rowGain) int {
		return cmp.Or(problem.SeedsFirst(a.row, b.row), cmp.Compare(b.gain, a.gain))
	})
	ordered := make([]*problem.Row, len(all))
	for i := range all {
		ordered[i] = all[i].row
	}
	return ordered, nil
}

// greedyGains takes the seed rows, which come first, and then the others greedily.
func greedyGains(ctx context.Context, p *problem.Problem, rows []*problem.Row, progress func(done float64)) (ordered []rowGain) {
	tests := problem.Tests(rows)
	var items setcover.Union
	var uncovered []byte
	gains := make([]int64, len(rows))
	var walker tuples.Walker
	for _, layer := range p.Layers {
		items = append(items, setcover.NewTuples(layer.Ranking, tests))
		uncovered = append(uncovered, layer.Needed...)
		for r, test := range tests {
			if layer.Uniform {
				gains[r] += layer.TuplesPerTest()
				continue
			}
			walker.Row(layer.Ranking, test, false, func(run tuples.Run) {
				gains[r] += int64(problem.CountAt(layer.Needed[run.Base:], run.Sums))
			})
		}
	}
	take := func(r int) {
		ordered = append(ordered, rowGain{rows[r], gains[r]})
		items.Take(r, uncovered, gains)
		progress(float64(len(ordered)) / float64(len(rows)))
	}
	for r := 0; r < len(rows) && rows[r].IsSeed(); r++ {
		take(r)
	}
	for r := range ranked.Greedy(len(rows), func(r int) float64 { return float64(gains[r]) }) {
		if ctx.Err() != nil {
			break
		}
		take(r)
	}
	return ordered
}

// gainsInTurn stands in for greedyGains on a large suite. It goes by what each row
// adds in the order of its making, which takes one pass.
func gainsInTurn(ctx context.Context, p *problem.Problem, rows []*problem.Row, progress func(done float64)) (kept []rowGain) {
	gains := make([]atomic.Int64, len(rows))
	var reporting sync.Mutex
	tuplesDone := 0
	advance := func(tuples int) {
		reporting.Lock()
		defer reporting.Unlock()
		tuplesDone += tuples
		progress(float64(tuplesDone) / float64(max(p.Size(), 1)))
	}
	for _, layer := range p.Layers {
		addGainsInTurn(ctx, layer, rows, gains, advance)
	}
	for r := range gains {
		if gain := gains[r].Load(); gain > 0 || rows[r].IsSeed() {
			kept = append(kept, rowGain{rows[r], gain})
		}
	}
	return kept
}

// addGainsInTurn adds what each row gains in one layer. It takes the tuples by the place
// that they end at, so that a few at a time are copied, and on all cores.
func addGainsInTurn(ctx context.Context, layer *problem.Layer, rows []*problem.Row, gains []atomic.Int64, advance func(tuples int)) {
	var taken atomic.Int64
	// The caller looks at ctx.
	_ = parallel.Workers(ctx, len(layer.Sizes), func(ctx context.Context) error {
		var ending problem.Ending
		for {
			place := len(layer.Sizes) - int(taken.Add(1))
			if place < layer.Strength-1 {
				return nil
			}
			ending.Reset(layer, place)
			for r := 0; r < len(rows) && ending.Left > 0 && ctx.Err() == nil; r++ {
				test := rows[r].Test
				ending.SetRow(test)
				gains[r].Add(int64(ending.Cover(test[layer.Parameters[place]])))
			}
			advance(ending.Size())
		}
	})
}
