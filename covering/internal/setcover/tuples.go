package setcover

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Tuples is the tuples of one strength as Items, numbered by their ranks.
type Tuples struct {
	ranking *tuples.Ranking
	tests   [][]model.Code
	holding [][]bitset.Set // by place, then value: the rows
	// negativePlace holds, by row, the place of its negative value or -1, and positive
	// the rows with none. Both are nil if negative values play no part.
	negativePlace []int
	positive      bitset.Set

	// Memory that is reused.
	walker   tuples.Walker
	newly    []int32
	common   bitset.Set
	cells    []tuples.Cell
	agreeing []bitset.Set  // by place: the rows with the value of the one that is taken
	counts   *holderCounts // nil unless many rows hold each tuple
}

// maxCrowdedSpan is the most tuples of an average set of parameters for which holderCounts pays: about
// one row in four words then holds each. It is a round figure, and affects only the speed.
const maxCrowdedSpan = 256

// NewTuples indexes the tuples of some tests, of which there is at least one.
func NewTuples(ranking *tuples.Ranking, tests [][]model.Code) *Tuples {
	x := &Tuples{ranking: ranking, tests: tests, common: bitset.New(len(tests))}
	if float64(ranking.Size) <= maxCrowdedSpan*tuples.Choose(len(ranking.Sizes), ranking.Strength) {
		x.counts = newHolderCounts(len(tests))
	}
	words := bitset.Words(len(tests))
	for _, size := range ranking.Sizes {
		memory := make(bitset.Set, size*words)
		x.holding = append(x.holding, slices.Collect(slices.Chunk(memory, words)))
	}
	for row, test := range tests {
		for place, parameter := range ranking.Parameters {
			if value := test[parameter]; value != model.Empty {
				x.holding[place][value].Add(row)
			}
		}
	}
	return x
}

// MaskNegatives makes a row with a negative value have only the tuples that hold it.
func (x *Tuples) MaskNegatives(layout *tuples.Layout) {
	negativePlace := slices.Repeat([]int{-1}, len(x.tests))
	positive := bitset.Full(len(x.tests))
	for place, parameter := range x.ranking.Parameters {
		for value, negative := range layout.Negative[parameter] {
			if !negative {
				continue
			}
			for row := range x.holding[place][value].All() {
				positive.Remove(row)
				negativePlace[row] = place
			}
		}
	}
	if positive.Count() < len(x.tests) {
		x.negativePlace, x.positive = negativePlace, positive
	}
}

// Len implements Items.
func (x *Tuples) Len() int { return x.ranking.Size }

// walk visits the tuples that a row has.
func (x *Tuples) walk(row int, withPlaces bool, visit func(tuples.Run)) {
	test := x.tests[row]
	if x.negativePlace == nil || x.negativePlace[row] < 0 {
		x.walker.Row(x.ranking, test, withPlaces, visit)
		return
	}
	place := x.negativePlace[row]
	negative := test[x.ranking.Parameters[place]]
	x.walker.Through(x.ranking, test, place, withPlaces, func(position int, run tuples.Run) {
		run.Base += x.ranking.Term(position, place, negative)
		visit(run)
	})
}

// AppendItems implements Items.
func (x *Tuples) AppendItems(list []int32, row int) []int32 {
	x.walk(row, false, func(run tuples.Run) { list = run.AppendRanks(list) })
	return list
}

// AppendHolders implements Items.
func (x *Tuples) AppendHolders(list []int32, item int32, among bitset.Set) ([]int32, int64) {
	x.cells = x.ranking.Unrank(item, x.cells)
	rows := among
	for _, c := range x.cells {
		rows = intersection(x.common, rows, x.holding[c.Place][c.Value])
	}
	// A tuple with no negative value counts only in the rows that have none.
	if x.positive != nil && !slices.ContainsFunc(x.cells, x.isNegative) {
		rows.Intersect(x.positive)
	}
	before := len(list)
	list = rows.AppendTo(list)
	work := 40 + len(rows)*(1+x.ranking.Strength)/2 + 2*(len(list)-before)
	return list, int64(work)
}

// isNegative asks any one row that holds the cell.
func (x *Tuples) isNegative(c tuples.Cell) bool {
	for row := range x.holding[c.Place][c.Value].All() {
		return x.negativePlace[row] == c.Place
	}
	return false
}

// Take implements Items.
func (x *Tuples) Take(row int, uncovered []byte, gains []int64) {
	ranking := x.ranking
	x.agreeing = x.agreeing[:0]
	for place, parameter := range ranking.Parameters {
		var rows bitset.Set
		if value := x.tests[row][parameter]; value != model.Empty {
			rows = x.holding[place][value]
		}
		x.agreeing = append(x.agreeing, rows)
	}
	positiveOnly := x.positive != nil && x.positive.Has(row)
	x.walk(row, true, func(run tuples.Run) {
		x.newly = slices.Grow(x.newly[:0], len(run.Sums))
		x.newly = problem.ClearAndList(uncovered[run.Base:], run.Sums, x.newly)
		for _, at := range x.newly {
			holders := x.common
			if x.counts != nil {
				holders = x.counts.next()
			}
			x.findHolders(holders, run.Shared+run.Places[at])
			if positiveOnly {
				holders.Intersect(x.positive)
			}
			if x.counts == nil {
				subtractOne(gains, holders)
			}
		}
	})
	if x.counts != nil {
		x.counts.subtractFrom(gains)
	}
}

// findHolders fills a set with the rows that agree with the taken one at some places.
func (x *Tuples) findHolders(holders bitset.Set, places tuples.Places) {
	place, places := x.ranking.Next(places)
	rows := x.agreeing[place]
	if x.ranking.Strength == 1 {
		copy(holders, rows)
	}
	for range x.ranking.Strength - 1 {
		place, places = x.ranking.Next(places)
		rows = intersection(holders, rows, x.agreeing[place])
	}
}

func subtractOne(gains []int64, rows bitset.Set) {
	for w, word := range rows {
		for ; word != 0; word &= word - 1 {
			gains[w<<6|bits.TrailingZeros64(word)]--
		}
	}
}

// intersection returns the members that a and b share, in the memory of result.
func intersection(result, a, b bitset.Set) bitset.Set {
	a, b = a[:len(result)], b[:len(result)] // spares the loop its bounds checks
	for w := range result {
		result[w] = a[w] & b[w]
	}
	return result
}
