package pairwise

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
)

// table knows which needed pairs some rows cover once or not at all. It keeps no
// count for each pair: the rows that hold a pair are those that hold both its literals.
type table struct {
	needed *pairs.Matrix
	rows   []bitset.Set // each a solution, or nil once it is dropped
	// holders has a set of rows for each literal, in rowWords words.
	holders  []uint64
	rowWords int
	// losses holds, by row and variable, the weight of the pairs that only that cell covers.
	losses  [][]int32
	gaps    gaps
	weights map[pairs.Pair]int32 // of the covered pairs that weigh more than 1; the lower literal is first
	work    int64

	someHolders []bitset.Set // memory for eachScarce
}

// newTable returns the table of rows that cover every needed pair.
func newTable(needed *pairs.Matrix, rows []bitset.Set) *table {
	t := &table{needed: needed, rowWords: bitset.Words(len(rows)), weights: map[pairs.Pair]int32{}}
	t.gaps.of = make([][]*gap, needed.Literals())
	t.holders = make([]uint64, needed.Literals()*t.rowWords)
	for r, row := range rows {
		t.rows = append(t.rows, slices.Clone(row))
		t.losses = append(t.losses, make([]int32, needed.Literals()/2))
		for l := range t.inputsOf(row) {
			t.holdersOf(l).Add(r)
		}
	}
	t.eachUnique(func(p pairs.Pair, row int) { t.addLoss(row, p, 1) })
	return t
}

// inputsOf yields the literals of a row that belong to inputs.
func (t *table) inputsOf(row bitset.Set) func(yield func(sat.Literal) bool) {
	return func(yield func(sat.Literal) bool) {
		for l := range row.All() {
			if l >= t.needed.Literals() || !yield(sat.Literal(l)) {
				return
			}
		}
	}
}

func (t *table) holdersOf(l sat.Literal) bitset.Set {
	return t.holders[int(l)*t.rowWords:][:t.rowWords]
}

// eachUnique visits the needed pairs that one row alone holds.
func (t *table) eachUnique(visit func(p pairs.Pair, row int)) {
	later := bitset.Full(t.needed.Literals())
	for l := range sat.Literal(t.needed.Literals()) {
		later.Remove(int(l))
		t.eachScarce(l, later, func(partner sat.Literal, holder int) {
			if holder != search.NoRow {
				visit(pairs.Pair{l, partner}, holder)
			}
		})
	}
}

// eachScarce visits those of a literal's needed partners, among some, that it shares
// with one row, which is the holder, or with none, when the holder is search.NoRow.
func (t *table) eachScarce(l sat.Literal, among bitset.Set, visit func(partner sat.Literal, holder int)) {
	// A few of the literal's rows rule out most partners, a word at a time.
	const enoughHolders = 14
	holders := t.holdersOf(l)
	some := t.someHolders[:0]
	for r := range holders.All() {
		if some = append(some, t.rows[r]); len(some) == enoughHolders {
			break
		}
	}
	t.someHolders = some
	needed := t.needed.Row(l)
	work := 30 + len(needed)
	for w, partners := range needed {
		partners &= among[w]
		if partners == 0 {
			continue
		}
		var once, twice uint64
		for _, row := range some {
			twice |= once & row[w]
			once |= row[w]
		}
		partners &^= twice
		work += len(some) + (4+t.rowWords)*bits.OnesCount64(partners)
		for ; partners != 0; partners &= partners - 1 {
			partner := sat.Literal(w<<6 | bits.TrailingZeros64(partners))
			if holder, scarce := soleShared(holders, t.holdersOf(partner)); scarce {
				visit(partner, holder)
				work += 25
			}
		}
	}
	t.work += int64(work)
}

// soleShared returns the one member that two sets share, or search.NoRow. It is false if they share more.
func soleShared(a, b bitset.Set) (member int, atMostOne bool) {
	member = search.NoRow
	b = b[:len(a)]
	for w, word := range a {
		shared := word & b[w]
		if shared == 0 {
			continue
		}
		if member != search.NoRow || shared&(shared-1) != 0 {
			return member, false
		}
		member = w<<6 | bits.TrailingZeros64(shared)
	}
	return member, true
}

func inOrder(a, b sat.Literal) pairs.Pair { return pairs.Pair{min(a, b), max(a, b)} }

func (t *table) weightOf(p pairs.Pair) int32 { return max(t.weights[p], 1) }

func (t *table) addLoss(row int, p pairs.Pair, weight int32) {
	t.losses[row][p[0].Variable()] += weight
	t.losses[row][p[1].Variable()] += weight
}

// leave takes a literal of an input out of a row.
func (t *table) leave(row int, l sat.Literal) {
	t.rows[row].Remove(int(l))
	t.holdersOf(l).Remove(row)
	t.eachScarce(l, t.rows[row], func(partner sat.Literal, holder int) {
		p := inOrder(l, partner)
		weight := t.weightOf(p)
		if holder == search.NoRow {
			t.addLoss(row, p, -weight)
			t.gaps.add(p, weight)
		} else {
			t.addLoss(holder, p, weight)
		}
	})
}

// join puts a literal of an input into a row.
func (t *table) join(row int, l sat.Literal) {
	t.eachScarce(l, t.rows[row], func(partner sat.Literal, holder int) {
		if holder != search.NoRow {
			p := inOrder(l, partner)
			t.addLoss(holder, p, -t.weightOf(p))
		}
	})
	t.closeGaps(row, l)
	t.rows[row].Add(int(l))
	t.holdersOf(l).Add(row)
}

// closeGaps turns the gaps between a literal and a row into losses of that row.
func (t *table) closeGaps(row int, l sat.Literal) {
	for _, g := range slices.Backward(t.gaps.of[l]) {
		t.work += 3
		if !t.rows[row].Has(int(g.partnerOf(l))) {
			continue
		}
		t.addLoss(row, g.pair, g.weight)
		if g.weight > 1 {
			t.weights[g.pair] = g.weight
		}
		t.gaps.remove(g)
		t.work += 40
	}
}

// change makes some literals, which a row lacks, take the place of their opposites.
func (t *table) change(row int, literals []sat.Literal) {
	for _, l := range literals {
		if int(l) < t.needed.Literals() {
			t.leave(row, l.Not())
		} else {
			t.rows[row].Remove(int(l.Not()))
		}
	}
	for _, l := range literals {
		if int(l) < t.needed.Literals() {
			t.join(row, l)
		} else {
			t.rows[row].Add(int(l))
		}
	}
}

// drop takes out a row.
func (t *table) drop(row int) {
	for l := range t.inputsOf(slices.Clone(t.rows[row])) {
		t.leave(row, l)
	}
	t.rows[row] = nil
}

// leastMissed returns the row that alone covers the least weight, and twice that weight.
func (t *table) leastMissed() (row int, loss int64) {
	row = search.NoRow
	for r, losses := range t.losses {
		if t.rows[r] == nil {
			continue
		}
		sum := int64(0)
		for _, cell := range losses {
			sum += int64(cell)
		}
		t.work += int64(len(losses) / 2)
		if row == search.NoRow || sum < loss {
			row = r
			loss = sum
		}
	}
	return row, loss
}

// suite returns a copy of the rows.
func (t *table) suite() (rows []bitset.Set) {
	for _, row := range t.rows {
		if row != nil {
			rows = append(rows, slices.Clone(row))
			t.work += int64(30 + len(row))
		}
	}
	return rows
}
