package covering

import (
	"cmp"
	"context"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/ranked"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// gainful is a row with the needed tuples that it adds to those before it.
type gainful struct {
	*row
	gain int64
}

// order returns the rows with their gains, taking the pins first and then each
// time the row that adds most. Other rows that add nothing are dropped.
func (p *problem) order(ctx context.Context, rows []*row) ([]gainful, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, comparePins)
	if p.count()*int64(bitset.Words(len(rows))) > maxGreedyWork {
		return p.orderRoughly(ctx, rows)
	}
	tests, gains := testsOf(rows), make([]int64, len(rows))
	var all allItems
	var open []byte
	for _, l := range p.layers {
		kind := newTupleItems(l.Ranking, tests)
		for r := range tests {
			if l.uniform {
				gains[r] += l.sets()
			} else {
				kind.walk(r, false, func(run tuples.Run) { gains[r] += int64(countAll(l.needed[run.Base:], run.Sums)) })
			}
		}
		all, open = append(all, kind), append(open, l.needed...)
	}
	var ordered []gainful
	take := func(r int) {
		ordered = append(ordered, gainful{rows[r], gains[r]})
		all.take(r, open, gains)
	}
	for r := 0; r < len(rows) && rows[r].pin > 0; r++ {
		take(r)
	}
	for queue := ranked.NewQueue(len(rows), func(r int) float64 { return float64(gains[r]) }); gains[queue.Best()] > 0 && ctx.Err() == nil; {
		take(queue.Best())
	}
	return ordered, ctx.Err()
}

// maxGreedyWork is the most tuples × words of rows that are ordered exactly: a few seconds' worth.
const maxGreedyWork = 1_000_000_000

// orderRoughly goes by what each row adds in the order of its making, which takes one pass.
func (p *problem) orderRoughly(ctx context.Context, rows []*row) (ordered []gainful, err error) {
	gains := make([]int64, len(rows))
	var walker tuples.Walker
	for _, l := range p.layers {
		open := slices.Clone(l.needed)
		for r := 0; r < len(rows) && ctx.Err() == nil; r++ {
			walker.Row(l.Ranking, rows[r].test, false, func(run tuples.Run) { gains[r] += int64(takeAll(open[run.Base:], run.Sums)) })
		}
	}
	for r, gain := range gains {
		if gain > 0 || rows[r].pin > 0 {
			ordered = append(ordered, gainful{rows[r], gain})
		}
	}
	return ordered, ctx.Err()
}

func testsOf(rows []*row) [][]model.Code {
	tests := make([][]model.Code, len(rows))
	for i, r := range rows {
		tests[i] = r.test
	}
	return tests
}

// comparePins puts the pins first, in their order.
func comparePins(a, b *row) int { return cmp.Compare(uint(a.pin-1), uint(b.pin-1)) }
