package tuples

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// group is the rows that share one tuple: as bits if they are many, else as an ascending list.
type group struct {
	rank     int
	count    int
	bits     bitset.Set
	rows     []int32
	negative bool // whether the tuple holds a negative value
}

// smallGroup is the number of rows below which stopping early cannot pay.
const smallGroup = 32

// dense reports whether so many rows are best kept as bits.
func (x *Index) dense(count int) bool { return count > smallGroup && count*denseShare > x.rows }

const denseShare = 48

// partition is rows split into groups by the values of some parameters. It
// owns its groups' memory and reuses it.
type partition struct {
	groups  []group
	rows    []int32
	words   bitset.Set
	scratch []int32
	ends    []int32 // by value; all zero between uses
	touched []model.Code
}

// refine splits the parent groups further by parameter p.
func (q *partition) refine(x *Index, parents []group, p int) {
	q.groups, q.rows, q.words = q.groups[:0], q.rows[:0], q.words[:0]
	for i := range parents {
		switch parent := &parents[i]; {
		case parent.bits == nil:
			q.sortRows(x, parent, parent.rows, p)
		case x.Sizes[p] > maxNarrow:
			q.scratch = parent.bits.AppendTo(q.scratch[:0])
			q.sortRows(x, parent, q.scratch, p)
		default:
			q.intersectRows(x, parent, p)
		}
	}
}

func (x *Index) child(parent *group, p int, value model.Code, count int) group {
	return group{rank: parent.rank*x.Sizes[p] + int(value), count: count, negative: parent.negative || x.IsNegative(p, value)}
}

func (q *partition) intersectRows(x *Index, parent *group, p int) {
	words := len(parent.bits)
	for v, holder := range x.holders[x.offsets[p]:][:x.Sizes[p]] {
		q.words = slices.Grow(q.words, words)
		both, count := q.words[len(q.words):][:words], 0
		for w, word := range holder.bits[:words] {
			both[w] = word & parent.bits[w]
			count += bits.OnesCount64(both[w])
		}
		child := x.child(parent, p, model.Code(v), count)
		switch {
		case count == 0:
			continue
		case x.dense(count):
			child.bits, q.words = both, q.words[:len(q.words)+words]
		default:
			q.rows = both.AppendTo(q.rows)
			child.rows = q.rows[len(q.rows)-count:]
		}
		q.groups = append(q.groups, child)
	}
}

// sortRows is a counting sort that touches only the values that occur.
func (q *partition) sortRows(x *Index, parent *group, rows []int32, p int) {
	cells := x.cells[p]
	if len(q.ends) < x.Sizes[p] {
		q.ends = make([]int32, x.Sizes[p])
	}
	ends, touched := q.ends, q.touched[:0]
	for _, row := range rows {
		if value := cells[row]; value != model.Empty {
			if ends[value] == 0 {
				touched = append(touched, value)
			}
			ends[value]++
		}
	}
	q.rows = slices.Grow(q.rows, len(rows))
	sorted, filled := q.rows[len(q.rows):][:len(rows)], 0
	for _, value := range touched {
		child := x.child(parent, p, value, int(ends[value]))
		child.rows = sorted[filled:][:child.count]
		q.groups = append(q.groups, child)
		ends[value] = int32(filled)
		filled += child.count
	}
	for _, row := range rows {
		if value := cells[row]; value != model.Empty {
			sorted[ends[value]] = row
			ends[value]++
		}
	}
	for _, value := range touched {
		ends[value] = 0
	}
	q.rows, q.touched = q.rows[:len(q.rows)+filled], touched
}
