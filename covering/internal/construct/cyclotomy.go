package construct

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// cyclotomicShape is the size of an array of Colbourn (2010, "Covering arrays from cyclotomy"),
// for a prime power q = 1 (mod v). A cell is the discrete logarithm of its column minus its row,
// modulo v. Such columns are far nearer to independent than random ones.
type cyclotomicShape struct {
	t, k, v, q int
	// shifts is 1, or v if the rows are repeated with every shift of the symbols. One further column holds the shift.
	shifts int
	// constantRows adds one for each shift.
	constantRows bool
}

func (s cyclotomicShape) rows() int {
	if s.constantRows {
		return (s.q + 1) * s.shifts
	}
	return s.q * s.shifts
}

// cyclotomy searches for the k columns of a cyclotomic array that lack fewest tuples.
//
// The state is the chosen columns, and how many tuples each column of the array lacks
// with them. It adds the best column until there are k. A move then drops the worst, and
// adds the best. A column that has just come or gone is tabu.
type cyclotomy struct {
	cyclotomicShape
	random *rand.Rand
	work   int64

	whole       Array
	rowsWith    [][]bitset.Set // by column and symbol
	columnsWith []bitset.Set   // by row: for each symbol in turn, whole words of the columns that hold it

	chosen    []int
	lacks     []int // by column: the tuples of it and other chosen ones that no row holds, up to a shift
	total     int   // those of the chosen columns alone
	moves     int
	tabuUntil []int // by column

	best   []int // chosen when the total was least
	fewest int

	// For tally:
	groups  []bitset.Set // by depth: the rows that hold the tuple so far
	inTuple bitset.Set   // its columns
	seen    bitset.Set   // as in columnsWith
}

// These are rules of thumb.
const (
	// cyclotomyMovesPerColumn is when the search stops. It seldom gains later.
	cyclotomyMovesPerColumn = 4
	cyclotomyTabu           = 4
	// sampledSets tell how much the arrays of different fields lack.
	sampledSets = 400
)

func newCyclotomy(shape cyclotomicShape, random *rand.Rand) *cyclotomy {
	c := &cyclotomy{cyclotomicShape: shape, random: random, whole: shape.whole(), fewest: unknown}
	columns := len(c.whole[0])
	c.rowsWith = rowsBySymbol(c.whole, c.v)
	c.inTuple = bitset.New(columns)
	symbolBits := 64 * len(c.inTuple)
	c.columnsWith = newSets(c.rows(), c.v*symbolBits)
	for r, row := range c.whole {
		for column, symbol := range row {
			c.columnsWith[r].Add(int(symbol)*symbolBits + column)
		}
	}
	c.seen = bitset.New(c.v * symbolBits)
	c.groups = newSets(c.t, c.rows())
	c.lacks = make([]int, columns)
	c.tabuUntil = make([]int, columns)
	c.work += int64(10 * c.rows() * columns)
	return c
}

// whole returns the array with all its columns. The logarithm of 0 counts as 0.
func (s cyclotomicShape) whole() Array {
	f := newField(s.q)
	logarithms := make([]int, s.q)
	for exponent, x := range f.powers {
		logarithms[x] = exponent
	}
	rows := zeros(s.rows(), s.q+min(s.shifts-1, 1))
	for r, row := range rows {
		x, shift := r/s.shifts, r%s.shifts
		for column := range row {
			symbol := shift
			if column < s.q && x < s.q {
				symbol += logarithms[f.add(uint16(column), f.negative[x])]
			}
			row[column] = model.Code(symbol % s.v)
		}
	}
	return rows
}

// rowsBySymbol returns, by column and symbol, the rows that hold it.
func rowsBySymbol(a Array, v int) [][]bitset.Set {
	rowsWith := make([][]bitset.Set, len(a[0]))
	for column := range rowsWith {
		rowsWith[column] = newSets(v, len(a))
		for r, row := range a {
			rowsWith[column][row[column]].Add(r)
		}
	}
	return rowsWith
}

// likelyRows estimates the rows that k random columns would be completed to, from a sample of their sets.
func (s cyclotomicShape) likelyRows(random *rand.Rand) int {
	whole := s.whole()
	lacking := 0
	held := bitset.New(power(s.v, s.t))
	for range sampledSets {
		clear(held)
		set := random.Perm(s.q)[:s.t]
		for _, row := range whole {
			code := 0
			for _, column := range set {
				code = code*s.v + int(row[column])
			}
			held.Add(code)
		}
		lacking += power(s.v, s.t) - held.Count()
	}
	return s.rows() + s.rowsToCover(int64(lacking)*int64(tuples.Choose(s.k, s.t))/sampledSets)
}

// rowsToCover estimates the rows that cover some scattered tuples. Each
// has room for about 2k/t on purpose, and holds its share of the others by chance.
func (s cyclotomicShape) rowsToCover(lacking int64) (rows int) {
	for ; lacking > 0; rows++ {
		lacking -= int64(2*s.k/s.t) + lacking/int64(power(s.v, s.t))
	}
	return rows
}

func (c *cyclotomy) move() bool {
	if len(c.chosen) == c.k {
		if c.k == len(c.lacks) || c.moves >= cyclotomyMovesPerColumn*c.k {
			return false
		}
		c.moves++
		worst := c.pick(true)
		c.total -= c.lacks[worst]
		c.chosen = slices.DeleteFunc(c.chosen, func(column int) bool { return column == worst })
		c.tally(worst, -1)
		c.tabuUntil[worst] = c.moves + 1 + c.random.IntN(cyclotomyTabu)
	}
	best := c.pick(false)
	c.total += c.lacks[best]
	c.tally(best, +1)
	c.chosen = append(c.chosen, best)
	c.tabuUntil[best] = c.moves + 1 + c.random.IntN(cyclotomyTabu)
	if len(c.chosen) == c.k && c.total < c.fewest {
		c.fewest = c.total
		c.best = slices.Clone(c.chosen)
	}
	return true
}

// pick returns the chosen column that lacks most, or else the other one that lacks least. It is tabu only if all are.
func (c *cyclotomy) pick(amongChosen bool) (picked int) {
	least := int64(math.MaxInt64)
	for _, column := range c.random.Perm(len(c.lacks)) {
		if slices.Contains(c.chosen, column) != amongChosen {
			continue
		}
		score := int64(c.lacks[column])
		if amongChosen {
			score = -score
		}
		if c.tabuUntil[column] > c.moves {
			score += math.MaxInt32
		}
		if score < least {
			picked, least = column, score
		}
	}
	c.work += int64(len(c.lacks) * (10 + c.k/2))
	return picked
}

// tally adds to lacks, or takes from it, for the tuples with a column that is not among the chosen.
func (c *cyclotomy) tally(column, sign int) {
	c.inTuple.Add(column)
	// Shifts make every symbol of this column alike.
	for _, rows := range c.rowsWith[column][:c.v/c.shifts] {
		copy(c.groups[1], rows)
		c.extend(1, c.chosen, sign)
	}
	c.inTuple.Remove(column)
}

// extend does tally for the tuples that extend one of depth columns by some of the others.
func (c *cyclotomy) extend(depth int, others []int, sign int) {
	if depth == c.t-1 {
		c.tallyLast(c.groups[depth], sign)
		return
	}
	for i, column := range others {
		c.inTuple.Add(column)
		for _, rows := range c.rowsWith[column] {
			for w, word := range c.groups[depth] {
				c.groups[depth+1][w] = word & rows[w]
			}
			c.extend(depth+1, others[i+1:], sign)
		}
		c.inTuple.Remove(column)
	}
}

// tallyLast settles every last column and symbol at once, given the rows that hold the rest of the tuple.
func (c *cyclotomy) tallyLast(rows bitset.Set, sign int) {
	clear(c.seen)
	for r := range rows.All() {
		c.seen.Unite(c.columnsWith[r])
		c.work += int64(2 + len(c.seen))
	}
	for seen := range slices.Chunk(c.seen, len(c.inTuple)) {
		for w, word := range seen {
			unseen := ^word &^ c.inTuple[w]
			for ; unseen != 0; unseen &= unseen - 1 {
				column := w*64 + bits.TrailingZeros64(unseen)
				if column >= len(c.lacks) {
					break
				}
				c.lacks[column] += sign
				c.work += 2
			}
		}
	}
	c.work += int64(20 + 4*len(c.seen))
}

func (c *cyclotomy) spent() int64   { return c.work }
func (c *cyclotomy) lacking() int   { return c.fewest }
func (c *cyclotomy) extraRows() int { return c.rowsToCover(int64(c.fewest) * int64(c.shifts)) }

func (c *cyclotomy) array() Array {
	rows := zeros(c.rows(), c.k)
	for r, row := range rows {
		for i, column := range c.best {
			row[i] = c.whole[r][column]
		}
	}
	return rows
}
