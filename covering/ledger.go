package covering

import (
	"context"
	"math"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// ledger keeps track of what complete rows cover while their cells change: how
// often each tuple is covered, which are open, and what changing a cell would lose.
type ledger struct {
	*problem
	rows    [][]model.Code
	width   int       // of a row
	entries [][]entry // by layer, then rank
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
}

// entry is one tuple.
type entry struct {
	// owner is the XOR of the rows that cover it, and so the row if there is just
	// one. For an open tuple, it is its index among them.
	owner  uint32
	count  uint16
	weight uint16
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
		entries := make([]entry, layer.Size)
		for rank, needed := range layer.needed {
			entries[rank] = entry{count: spare * uint16(1-needed), weight: 1}
		}
		l.entries = append(l.entries, entries)
		if err := l.enter(ctx, layer, entries); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// enter counts the rows' tuples in a layer, and charges those covered once to their cells.
func (l *ledger) enter(ctx context.Context, layer *layer, entries []entry) error {
	for r, row := range l.rows {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.walker.Row(layer.Ranking, row, false, func(run tuples.Run) { countRun(entries[run.Base:], run.Sums, uint32(r)) })
	}
	for rank, e := range entries {
		if e.count == 1 {
			l.cells = layer.Unrank(int32(rank), l.cells)
			for _, c := range l.cells {
				l.loss[int(e.owner)*l.width+layer.Parameters[c.Place]]++
			}
			l.work += 40
		}
	}
	l.work += int64(len(l.rows))*layer.sets()*l.touchCost/8 + 3*int64(layer.Size)
	return nil
}

//go:noinline
func countRun(entries []entry, ranks []int32, row uint32) {
	for _, rank := range ranks {
		e := &entries[rank]
		e.count, e.owner = e.count+1, e.owner^row
	}
}

// touchCost is the steps, in quarters, of updating one entry of a table, which grow as it outgrows the caches.
func touchCost(tuples int64) int64 {
	switch {
	case tuples > 3_000_000:
		return 16
	case tuples > 120_000:
		return 10
	}
	return 8
}

// recount adds by, which is 1 or -1, to the count of each rank. It lists in
// events those that were or now are below 2, with no branch to mispredict.
//
//go:noinline
func recount(entries []entry, ranks, events []int32, row uint32, by uint16) []int32 {
	events = events[:len(ranks)]
	n, limit := 0, uint32(2+(int16(by)+1)/2)
	for i, rank := range ranks {
		e := &entries[rank]
		e.count, e.owner = e.count+by, e.owner^row
		events[n] = int32(i)
		n += int((uint32(e.count) - limit) >> 31)
	}
	return events[:n]
}

// leave takes a run of tuples from a row.
func (l *ledger) leave(index, row int, run tuples.Run) {
	layer, entries := l.layers[index], l.entries[index][run.Base:]
	l.events = recount(entries, run.Sums, slices.Grow(l.events[:0], len(run.Sums)), uint32(row), math.MaxUint16)
	for _, i := range l.events {
		e, places := &entries[run.Sums[i]], run.Shared+run.Places[i]
		if e.count == 1 {
			l.charge(layer, int(e.owner), places, int64(e.weight))
			continue
		}
		l.charge(layer, row, places, -int64(e.weight))
		e.owner = uint32(len(l.open))
		l.open = append(l.open, openTuple{layer: int32(index), rank: run.Base + run.Sums[i], weight: int32(e.weight), size: int32(layer.Strength)})
		for position, ids := 0, &l.open[e.owner].ids; position < layer.Strength; position++ {
			var place int
			place, places = layer.Next(places)
			ids[position] = l.firstID[layer.Parameters[place]] + int32(l.rows[row][layer.Parameters[place]])
		}
	}
	l.work += 12 + int64(len(run.Sums))*l.touchCost/4 + int64(len(l.events)*(4+layer.Strength))
}

// join gives a run of tuples to a row.
func (l *ledger) join(index, row int, run tuples.Run) {
	layer, entries := l.layers[index], l.entries[index][run.Base:]
	l.events = recount(entries, run.Sums, slices.Grow(l.events[:0], len(run.Sums)), uint32(row), 1)
	for _, i := range l.events {
		e, places := &entries[run.Sums[i]], run.Shared+run.Places[i]
		other := e.owner ^ uint32(row)
		if e.count == 2 {
			l.charge(layer, int(other), places, -int64(e.weight))
			continue
		}
		e.weight, e.owner = uint16(min(l.open[other].weight, math.MaxUint16)), uint32(row)
		l.charge(layer, row, places, int64(e.weight))
		if last := len(l.open) - 1; int(other) != last {
			moved := &l.open[last]
			// The moved tuple may be later in this run, and so have the row in its owner already.
			l.entries[moved.layer][moved.rank].owner ^= uint32(last) ^ other
			l.open[other] = *moved
		}
		l.open = l.open[:len(l.open)-1]
	}
	l.work += 12 + int64(len(run.Sums))*l.touchCost/4 + int64(len(l.events)*(4+layer.Strength))
}

func (l *ledger) charge(layer *layer, row int, places tuples.Places, weight int64) {
	loss := l.loss[row*l.width:]
	for range layer.Strength {
		var place int
		place, places = layer.Next(places)
		loss[layer.Parameters[place]] += weight
	}
}

// set changes one cell.
func (l *ledger) set(row, parameter int, value model.Code) {
	old := l.rows[row][parameter]
	for index, layer := range l.layers {
		place := layer.places[parameter]
		if place < 0 {
			continue
		}
		l.walker.Through(layer.Ranking, l.rows[row], place, true, func(position int, run tuples.Run) {
			base := run.Base
			run.Base = base + layer.Term(position, place, old)
			l.leave(index, row, run)
			run.Base = base + layer.Term(position, place, value)
			l.join(index, row, run)
		})
		l.work += int64(3 * layer.Strength * len(layer.Sizes))
	}
	l.rows[row][parameter] = value
	l.holders[l.firstID[parameter]+int32(old)].Remove(row)
	l.holders[l.firstID[parameter]+int32(value)].Add(row)
}

// drop takes a row out of the suite. The others keep their numbers.
func (l *ledger) drop(row int) {
	for index, layer := range l.layers {
		l.walker.Row(layer.Ranking, l.rows[row], true, func(run tuples.Run) { l.leave(index, row, run) })
	}
	for parameter, id := range l.firstID {
		l.holders[id+int32(l.rows[row][parameter])].Remove(row)
	}
}
