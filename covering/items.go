package covering

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// items is things that whole rows cover, numbered from 0.
type items interface {
	size() int
	// of appends the items of a row.
	of(row int, list []int32) []int32
	// holders appends the rows, among some, that have an item. It also returns the steps taken.
	holders(item int32, among bitset.Set, list []int32) ([]int32, int64)
	// take closes a row's open items, and lowers by one for each the gain of every row that has it.
	take(row int, open []byte, gains []int64)
}

// tupleItems is the tuples of one strength, numbered by their ranks.
type tupleItems struct {
	*tuples.Ranking
	tests [][]model.Code
	with  [][]bitset.Set // by place, then value: the rows
	// negativeAt holds, by row, the place of its negative value or -1, and positive
	// the rows with none. Both are nil if negative values play no part.
	negativeAt []int
	positive   bitset.Set

	walker tuples.Walker
	fresh  []int32
	shared bitset.Set
	cells  []tuples.Cell
}

func newTupleItems(ranking *tuples.Ranking, tests [][]model.Code) *tupleItems {
	x := &tupleItems{Ranking: ranking, tests: tests, shared: bitset.New(len(tests))}
	for _, size := range ranking.Sizes {
		x.with = append(x.with, slices.Collect(slices.Chunk(make(bitset.Set, size*len(x.shared)), len(x.shared))))
	}
	for row, test := range tests {
		for place, parameter := range x.Parameters {
			if value := test[parameter]; value != model.Empty {
				x.with[place][value].Add(row)
			}
		}
	}
	return x
}

// heedNegatives makes a row with a negative value have only the tuples that hold it.
func (x *tupleItems) heedNegatives(layout *tuples.Layout) {
	x.negativeAt, x.positive = slices.Repeat([]int{-1}, len(x.tests)), bitset.Full(len(x.tests))
	for place, parameter := range x.Parameters {
		for value, negative := range layout.Negative[parameter] {
			if negative {
				x.positive.Subtract(x.with[place][value])
				for row := range x.with[place][value].All() {
					x.negativeAt[row] = place
				}
			}
		}
	}
	if x.positive.Count() == len(x.tests) {
		x.negativeAt, x.positive = nil, nil
	}
}

func (x *tupleItems) size() int { return x.Size }

func (x *tupleItems) walk(row int, withPlaces bool, visit func(tuples.Run)) {
	if x.negativeAt == nil || x.negativeAt[row] < 0 {
		x.walker.Row(x.Ranking, x.tests[row], withPlaces, visit)
		return
	}
	place := x.negativeAt[row]
	x.walker.Through(x.Ranking, x.tests[row], place, withPlaces, func(position int, run tuples.Run) {
		run.Base += x.Term(position, place, x.tests[row][x.Parameters[place]])
		visit(run)
	})
}

func (x *tupleItems) of(row int, list []int32) []int32 {
	x.walk(row, false, func(run tuples.Run) { list = run.AppendRanks(list) })
	return list
}

func (x *tupleItems) holders(item int32, among bitset.Set, list []int32) ([]int32, int64) {
	x.cells = x.Unrank(item, x.cells)
	rows, before := among, len(list)
	for _, c := range x.cells {
		rows = and(x.shared, rows, x.with[c.Place][c.Value])
	}
	// If the tuple holds a negative value, none of these rows is positive.
	if x.positive != nil && !slices.ContainsFunc(x.cells, x.isNegative) {
		rows.Intersect(x.positive)
	}
	list = rows.AppendTo(list)
	return list, int64(40 + len(rows)*(1+x.Strength)/2 + 2*(len(list)-before))
}

func (x *tupleItems) isNegative(c tuples.Cell) bool {
	for row := range x.with[c.Place][c.Value].All() {
		return x.negativeAt[row] == c.Place
	}
	return false
}

func (x *tupleItems) take(row int, open []byte, gains []int64) {
	test, plain := x.tests[row], x.positive != nil && x.positive.Has(row)
	x.walk(row, true, func(run tuples.Run) {
		x.fresh = takeListing(open[run.Base:], run.Sums, slices.Grow(x.fresh[:0], len(run.Sums)))
		for _, at := range x.fresh {
			place, places := x.Next(run.Shared + run.Places[at])
			rows := x.with[place][test[x.Parameters[place]]]
			for range x.Strength - 1 {
				place, places = x.Next(places)
				rows = and(x.shared, rows, x.with[place][test[x.Parameters[place]]])
			}
			if plain {
				rows = and(x.shared, rows, x.positive)
			}
			for w, word := range rows {
				for ; word != 0; word &= word - 1 {
					gains[w<<6|bits.TrailingZeros64(word)]--
				}
			}
		}
	})
}

func and(result, a, b bitset.Set) bitset.Set {
	a, b = a[:len(result)], b[:len(result)]
	for w := range result {
		result[w] = a[w] & b[w]
	}
	return result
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

// listedItems is items that rows name, such as requirements.
type listedItems struct {
	byRow, byItem [][]int32
}

// newListedItems numbers the different keys of n rows.
func newListedItems(n int, keys func(row int) []string) *listedItems {
	x, numbers := &listedItems{byRow: make([][]int32, n)}, map[string]int32{}
	for row := range n {
		for _, key := range keys(row) {
			item, known := numbers[key]
			if !known {
				item = int32(len(x.byItem))
				numbers[key], x.byItem = item, append(x.byItem, nil)
			}
			if rows := x.byItem[item]; len(rows) == 0 || rows[len(rows)-1] != int32(row) {
				x.byItem[item], x.byRow[row] = append(rows, int32(row)), append(x.byRow[row], item)
			}
		}
	}
	return x
}

func (x *listedItems) size() int { return len(x.byItem) }

func (x *listedItems) of(row int, list []int32) []int32 { return append(list, x.byRow[row]...) }

func (x *listedItems) holders(item int32, among bitset.Set, list []int32) ([]int32, int64) {
	for _, row := range x.byItem[item] {
		if among.Has(int(row)) {
			list = append(list, row)
		}
	}
	return list, int64(10 + 3*len(x.byItem[item]))
}

func (x *listedItems) take(row int, open []byte, gains []int64) {
	for _, item := range x.byRow[row] {
		for i := 0; open[item] != 0 && i < len(x.byItem[item]); i++ {
			gains[x.byItem[item][i]]--
		}
		open[item] = 0
	}
}

// allItems is several kinds of items, numbered one kind after another.
type allItems []items

func (all allItems) size() (size int) {
	for _, kind := range all {
		size += kind.size()
	}
	return size
}

func (all allItems) of(row int, list []int32) []int32 {
	first := int32(0)
	for _, kind := range all {
		from := len(list)
		for list = kind.of(row, list); first > 0 && from < len(list); from++ {
			list[from] += first
		}
		first += int32(kind.size())
	}
	return list
}

func (all allItems) holders(item int32, among bitset.Set, list []int32) ([]int32, int64) {
	for int(item) >= all[0].size() {
		item, all = item-int32(all[0].size()), all[1:]
	}
	return all[0].holders(item, among, list)
}

func (all allItems) take(row int, open []byte, gains []int64) {
	for _, kind := range all {
		kind.take(row, open, gains)
		open = open[kind.size():]
	}
}
