package covering

import (
	"cmp"
	"container/heap"
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// ranked is a row with the needed tuples that it adds to those before it.
type ranked struct {
	*row
	gain int64
}

// greedy picks, again and again, the row that covers most of what is left. It
// keeps every row's gain exact, by taking each newly covered tuple from all
// the rows that hold it.
type greedy struct {
	*problem
	tests   [][]model.Code
	open    [][]byte // by layer, then rank
	gains   []int64
	holders [][]bitset.Set // by parameter, then value
	walker  tuples.Walker
	fresh   []int32
	shared  bitset.Set
}

func (p *problem) newGreedy(tests [][]model.Code) *greedy {
	g := &greedy{problem: p, tests: tests, gains: make([]int64, len(tests)), shared: bitset.New(len(tests))}
	for _, size := range p.space.Layout.Sizes {
		g.holders = append(g.holders, slices.Collect(slices.Chunk(make(bitset.Set, size*len(g.shared)), len(g.shared))))
	}
	for r, test := range tests {
		for parameter, holders := range g.holders {
			holders[test[parameter]].Add(r)
		}
		for _, l := range p.layers {
			if l.uniform {
				g.gains[r] += l.sets()
			} else {
				g.walker.Row(l.Ranking, test, false, func(run tuples.Run) { g.gains[r] += int64(countAll(l.needed[run.Base:], run.Sums)) })
			}
		}
	}
	for _, l := range p.layers {
		g.open = append(g.open, slices.Clone(l.needed))
	}
	return g
}

// pick covers a row's tuples.
func (g *greedy) pick(row int) {
	test := g.tests[row]
	for i, l := range g.layers {
		g.walker.Row(l.Ranking, test, true, func(run tuples.Run) {
			g.fresh = takeListing(g.open[i][run.Base:], run.Sums, slices.Grow(g.fresh[:0], len(run.Sums)))
			for _, at := range g.fresh {
				place, places := l.Next(run.Shared + run.Places[at])
				holders := g.holders[l.Parameters[place]][test[l.Parameters[place]]]
				for range l.Strength - 1 {
					place, places = l.Next(places)
					and(g.shared, holders, g.holders[l.Parameters[place]][test[l.Parameters[place]]])
					holders = g.shared
				}
				for w, word := range holders {
					for ; word != 0; word &= word - 1 {
						g.gains[w<<6|bits.TrailingZeros64(word)]--
					}
				}
			}
		})
	}
}

func and(result, a, b bitset.Set) {
	a, b = a[:len(result)], b[:len(result)]
	for w := range result {
		result[w] = a[w] & b[w]
	}
}

// takeListing clears ranks, and lists the indexes of those that were set.
//
//go:noinline
func takeListing(open []byte, ranks, list []int32) []int32 {
	list = list[:len(ranks)]
	n := 0
	for i, rank := range ranks {
		list[n] = int32(i)
		n += int(open[rank])
		open[rank] = 0
	}
	return list[:n]
}

// offer is a row with its worth when it was last looked at, which can only have fallen since.
type offer struct {
	row   int
	worth float64
}

// offers is a heap with the greatest worth, and then the earliest row, on top.
type offers []offer

func (o offers) Len() int      { return len(o) }
func (o offers) Swap(i, j int) { o[i], o[j] = o[j], o[i] }
func (o offers) Less(i, j int) bool {
	return o[i].worth > o[j].worth || o[i].worth == o[j].worth && o[i].row < o[j].row
}

// Push and Pop are as container/heap needs them. Nothing is ever pushed.
func (o *offers) Push(any) {}
func (o *offers) Pop() any { *o = (*o)[:len(*o)-1]; return nil }

// bestFirst yields the rows by their worth, which it asks for again as they come up.
func bestFirst(rows []int, worth func(row int) float64) iter.Seq[int] {
	return func(yield func(int) bool) {
		queue := make(offers, len(rows))
		for i, row := range rows {
			queue[i] = offer{row, worth(row)}
		}
		for heap.Init(&queue); len(queue) > 0; {
			top := &queue[0]
			if now := worth(top.row); now < top.worth {
				top.worth = now
				heap.Fix(&queue, 0)
			} else if row := top.row; heap.Pop(&queue) == nil && !yield(row) {
				return
			}
		}
	}
}

// order returns the rows with their gains, taking the pins first and then each
// time the row that adds most. Other rows that add nothing are dropped.
func (p *problem) order(ctx context.Context, rows []*row) ([]ranked, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, comparePins)
	if p.count()*int64(bitset.Words(len(rows))) > maxGreedyWork {
		return p.orderRoughly(ctx, rows)
	}
	g := p.newGreedy(testsOf(rows))
	var ordered []ranked
	var free []int
	take := func(r int) {
		ordered = append(ordered, ranked{rows[r], g.gains[r]})
		g.pick(r)
	}
	for r := range rows {
		if rows[r].pin > 0 {
			take(r)
		} else {
			free = append(free, r)
		}
	}
	for r := range bestFirst(free, func(r int) float64 { return float64(g.gains[r]) }) {
		if g.gains[r] == 0 || ctx.Err() != nil {
			break
		}
		take(r)
	}
	return ordered, ctx.Err()
}

// maxGreedyWork is the most tuples × words of rows that are ordered exactly: a few seconds' worth.
const maxGreedyWork = 1_000_000_000

// orderRoughly goes by what each row adds in the order of its making, which takes one pass.
func (p *problem) orderRoughly(ctx context.Context, rows []*row) (ordered []ranked, err error) {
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
			ordered = append(ordered, ranked{rows[r], gain})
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
