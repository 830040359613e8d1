package covering

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// ledger keeps track of what complete rows cover while their cells change: how
// often each tuple is covered, which are open, and what changing a cell would lose.
type ledger struct {
	*problem
	rows  [][]model.Code
	width int // of a row
	// By layer and rank: how many rows cover a tuple, and its weight or, while it
	// is open, its index in open. Counts are read far more, so they lie apart.
	counts  [][]uint16
	weights [][]int32
	open    []openTuple
	// loss holds, by row and parameter, the weight of the tuples that only that cell's row covers.
	loss    []int64
	holders []bitset.Set // by value: the rows in the suite that hold it
	firstID []int32      // by parameter: the index of its first value in holders
	work    int64

	touchCost int64
	walker    tuples.Walker
	events    []int32
	cells     []tuples.Cell
	// The tuple in hand.
	parameters, ids [maxStrength]int32
}

// spare is the count that a tuple which is not needed starts with, so that it never falls to 1.
const spare = 2

// maxLedgerRows keeps counts within their 16 bits.
const maxLedgerRows = math.MaxUint16 - spare

// maxStrength bounds the strength of sub-models.
const maxStrength = 12

// openTuple is a needed tuple that no row covers.
type openTuple struct {
	layer, rank int32
	weight      int32
	size        int32
	ids         [maxStrength]int32 // of its values
}

func (t *openTuple) values() []int32 { return t.ids[:t.size] }

// newLedger takes rows that cover every needed tuple.
func newLedger(ctx context.Context, p *problem, rows []*row) (*ledger, error) {
	l := &ledger{problem: p, width: len(p.base), touchCost: touchCost(p.size())}
	l.loss = make([]int64, len(rows)*l.width)
	for _, size := range p.space.Layout.Sizes {
		l.firstID = append(l.firstID, int32(len(l.holders)))
		l.holders = slices.AppendSeq(l.holders, slices.Chunk(make(bitset.Set, size*bitset.Words(len(rows))), bitset.Words(len(rows))))
	}
	for r, row := range rows {
		l.rows = append(l.rows, slices.Clone(row.test))
		for parameter, id := range l.firstID {
			l.holders[id+int32(row.test[parameter])].Add(r)
		}
	}
	for _, layer := range p.layers {
		if err := l.enter(ctx, layer); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// enter counts the rows' tuples in a layer, and charges those covered once to their cells.
func (l *ledger) enter(ctx context.Context, layer *layer) error {
	counts, err := countRows[uint16](ctx, layer, l.rows)
	l.counts, l.weights = append(l.counts, counts), append(l.weights, slices.Repeat([]int32{1}, layer.Size))
	for rank, count := range counts {
		if count != 1 {
			continue
		}
		l.cells = layer.Unrank(int32(rank), l.cells)
		for i, c := range l.cells {
			l.parameters[i] = int32(layer.Parameters[c.Place])
			l.ids[i] = l.firstID[l.parameters[i]] + int32(c.Value)
		}
		l.charge(layer.Strength, l.owner(layer.Strength), 1)
		l.work += 60
	}
	l.work += int64(len(l.rows))*layer.sets()*l.touchCost/6 + 3*int64(layer.Size)
	return err
}

// countRows returns how many rows cover each tuple, plus spare if it is not needed.
func countRows[N uint16 | int32](ctx context.Context, l *layer, rows [][]model.Code) ([]N, error) {
	counts := make([]N, l.Size)
	for rank, needed := range l.needed {
		counts[rank] = spare * N(1-needed)
	}
	var walker tuples.Walker
	for i := 0; i < len(rows) && ctx.Err() == nil; i++ {
		walker.Row(l.Ranking, rows[i], false, func(run tuples.Run) { addAll(counts[run.Base:], run.Sums, 1) })
	}
	return counts, ctx.Err()
}

//go:noinline
func addAll[N uint16 | int32](counts []N, ranks []int32, by N) {
	for _, rank := range ranks {
		counts[rank] += by
	}
}

// touchCost is the steps, in quarters, of updating one count, which grow as the counts outgrow the caches.
func touchCost(tuples int64) int64 {
	switch {
	case tuples > 4_000_000:
		return 12
	case tuples > 400_000:
		return 8
	}
	return 6
}

// recount adds by, which is 1 or -1, to the count of each rank. It lists in
// events those that were or now are below 2, with no branch to mispredict.
//
//go:noinline
func recount(counts []uint16, ranks, events []int32, by int16) []int32 {
	events = events[:len(ranks)]
	n, limit := 0, uint32(2+(by+1)/2)
	for i, rank := range ranks {
		count := counts[rank] + uint16(by)
		counts[rank], events[n] = count, int32(i)
		n += int((uint32(count) - limit) >> 31)
	}
	return events[:n]
}

// look makes a row's cells at some places the tuple in hand.
func (l *ledger) look(layer *layer, cells []model.Code, places tuples.Places) {
	for i := range layer.Strength {
		var place int
		place, places = layer.Next(places)
		parameter := layer.Parameters[place]
		l.parameters[i], l.ids[i] = int32(parameter), l.firstID[parameter]+int32(cells[parameter])
	}
}

// owner returns the one row among the holders that has the tuple in hand.
func (l *ledger) owner(size int) int {
	first, last := l.holders[l.ids[0]], l.holders[l.ids[size-1]]
	for w, rows := range first {
		rows &= last[w]
		for i := 1; i < size-1; i++ {
			rows &= l.holders[l.ids[i]][w]
		}
		if rows != 0 {
			l.work += int64(w * size)
			return w<<6 | bits.TrailingZeros64(rows)
		}
	}
	return -1
}

func (l *ledger) charge(size, row int, weight int32) {
	loss := l.loss[row*l.width:]
	for _, parameter := range l.parameters[:size] {
		loss[parameter] += int64(weight)
	}
}

// leave takes a run of tuples from a row, which is no longer among their holders.
func (l *ledger) leave(index, row int, run tuples.Run) {
	layer, counts, weights := l.layers[index], l.counts[index][run.Base:], l.weights[index][run.Base:]
	l.events = recount(counts, run.Sums, slices.Grow(l.events[:0], len(run.Sums)), -1)
	for _, i := range l.events {
		rank, size := run.Sums[i], layer.Strength
		if l.look(layer, l.rows[row], run.Shared+run.Places[i]); counts[rank] == 1 {
			l.charge(size, l.owner(size), weights[rank])
			continue
		}
		l.charge(size, row, -weights[rank])
		l.open = append(l.open, openTuple{int32(index), run.Base + rank, weights[rank], int32(size), l.ids})
		weights[rank] = int32(len(l.open) - 1)
	}
	l.account(layer, run)
}

// join gives a run of tuples to a row, which is not yet among their holders.
func (l *ledger) join(index, row int, run tuples.Run) {
	layer, counts, weights := l.layers[index], l.counts[index][run.Base:], l.weights[index][run.Base:]
	l.events = recount(counts, run.Sums, slices.Grow(l.events[:0], len(run.Sums)), 1)
	for _, i := range l.events {
		rank, size := run.Sums[i], layer.Strength
		if l.look(layer, l.rows[row], run.Shared+run.Places[i]); counts[rank] == 2 {
			l.charge(size, l.owner(size), -weights[rank])
			continue
		}
		at, last := weights[rank], &l.open[len(l.open)-1]
		weight := l.open[at].weight
		l.weights[last.layer][last.rank] = at
		l.open[at], l.open, weights[rank] = *last, l.open[:len(l.open)-1], weight
		l.charge(size, row, weight)
	}
	l.account(layer, run)
}

func (l *ledger) account(layer *layer, run tuples.Run) {
	l.work += 16 + int64(len(run.Sums))*l.touchCost/4 + int64(len(l.events)*(4+3*layer.Strength))*l.touchCost/6
}

// set changes one cell.
func (l *ledger) set(row, parameter int, value model.Code) {
	cells := l.rows[row]
	old := cells[parameter]
	l.holders[l.firstID[parameter]+int32(old)].Remove(row)
	for index, layer := range l.layers {
		place := layer.places[parameter]
		if place < 0 {
			continue
		}
		l.walker.Through(layer.Ranking, cells, place, true, func(position int, run tuples.Run) {
			base := run.Base
			cells[parameter], run.Base = old, base+layer.Term(position, place, old)
			l.leave(index, row, run)
			cells[parameter], run.Base = value, base+layer.Term(position, place, value)
			l.join(index, row, run)
		})
		l.work += int64(4 * layer.Strength * len(layer.Sizes))
	}
	cells[parameter] = value
	l.holders[l.firstID[parameter]+int32(value)].Add(row)
}

// drop takes a row out of the suite. The others keep their numbers.
func (l *ledger) drop(row int) {
	for parameter, id := range l.firstID {
		l.holders[id+int32(l.rows[row][parameter])].Remove(row)
	}
	for index, layer := range l.layers {
		l.walker.Row(layer.Ranking, l.rows[row], true, func(run tuples.Run) { l.leave(index, row, run) })
	}
}
