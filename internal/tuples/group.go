package tuples

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// group is the rows that share one tuple: as bits if they are many, else as an ascending list.
type group struct {
	rank     int // of the tuple
	count    int
	bits     bitset.Set
	rows     []int32
	negative bool // whether the tuple holds a negative value
}

// dense reports whether so many rows are best kept as bits.
func (x *Index) dense(count int) bool { return count > smallGroup && count*x.costs.denseShare > x.rows }

// partition is rows split into groups by the values of some parameters. Rows
// with an empty cell there are in no group. It owns its groups' memory and reuses it.
type partition struct {
	groups []group
	rows   []int32    // the memory of the lists
	words  bitset.Set // the memory of the bit sets

	// Memory for the counting sort.
	listed  []int32
	ends    []int32 // by value; all zero between uses
	touched []model.Code
}

// refine makes the partition the parent groups, split further by parameter p.
func (q *partition) refine(x *Index, parents []group, p int) {
	q.groups = q.groups[:0]
	q.rows = q.rows[:0]
	q.words = q.words[:0]
	for i := range parents {
		parent := &parents[i]
		switch {
		case parent.bits == nil:
			q.splitBySorting(x, parent, parent.rows, p)
		case x.Sizes[p] > maxNarrow:
			q.listed = parent.bits.AppendTo(q.listed[:0])
			q.splitBySorting(x, parent, q.listed, p)
		default:
			q.splitByIntersecting(x, parent, p)
		}
	}
}

// child returns a group, as yet without its rows, for the parent's tuple and one more value.
func (x *Index) child(parent *group, p int, value model.Code, count int) group {
	return group{
		rank:     parent.rank*x.Sizes[p] + int(value),
		count:    count,
		negative: parent.negative || x.IsNegative(p, value),
	}
}

// splitByIntersecting intersects the parent's bits with the rows of each value of a narrow parameter.
func (q *partition) splitByIntersecting(x *Index, parent *group, p int) {
	words := len(parent.bits)
	for v, withValue := range x.rowsWith[x.offsets[p]-x.firstBit:][:x.Sizes[p]] {
		// The result goes in spare capacity, which is claimed only if it is kept as bits.
		q.words = slices.Grow(q.words, wholeLines(words))
		both := q.words[len(q.words):][:words]
		count := 0
		for w, word := range withValue.bits[:words] {
			both[w] = word & parent.bits[w]
			count += bits.OnesCount64(both[w])
		}
		if count == 0 {
			continue
		}
		child := x.child(parent, p, model.Code(v), count)
		if x.dense(count) {
			child.bits = both
			q.words = q.words[:len(q.words)+wholeLines(words)]
		} else {
			q.rows = both.AppendTo(q.rows)
			child.rows = q.rows[len(q.rows)-count:]
		}
		q.groups = append(q.groups, child)
	}
}

// splitBySorting is a counting sort of the parent's rows that touches only the values that occur.
func (q *partition) splitBySorting(x *Index, parent *group, rows []int32, p int) {
	cells := x.cells[p]
	if len(q.ends) < x.Sizes[p] {
		q.ends = make([]int32, x.Sizes[p])
	}
	// Count the rows of each value.
	ends, touched := q.ends, q.touched[:0]
	for _, row := range rows {
		if value := cells[row]; value != model.Empty {
			if ends[value] == 0 {
				touched = append(touched, value)
			}
			ends[value]++
		}
	}
	// Give each value its range.
	q.rows = slices.Grow(q.rows, len(rows))
	sorted := q.rows[len(q.rows):][:len(rows)]
	filled := 0
	for _, value := range touched {
		child := x.child(parent, p, value, int(ends[value]))
		child.rows = sorted[filled:][:child.count]
		q.groups = append(q.groups, child)
		ends[value] = int32(filled)
		filled += child.count
	}
	// Fill the ranges.
	for _, row := range rows {
		if value := cells[row]; value != model.Empty {
			sorted[ends[value]] = row
			ends[value]++
		}
	}
	for _, value := range touched {
		ends[value] = 0
	}
	q.rows = q.rows[:len(q.rows)+filled]
	q.touched = touched
}
