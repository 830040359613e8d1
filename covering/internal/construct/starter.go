package construct

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/model"
)

// starter searches for a few rows whose images, under a rotation of the columns
// and a group of the symbols, are a covering array (Meagher and Stevens, 2005,
// "Group construction of covering arrays"). It is enough that each orbit of tuples
// be met once, so the search is many times smaller than the array.
//
// An orbit of sets of columns and an orbit of symbols are a need. The search minimises
// the weight of the needs that no starter row meets. The state is the rows, and what
// changing each cell would lose. A move picks an unmet need, and makes the best of the
// changes to one cell that meet it. If that gains nothing, the need's weight rises
// (Morris, 1993, "The breakout method for escaping from local minima").
type starter struct {
	t, k    int
	symbols symbolGroup
	columns rotation
	count   int // of starter rows
	random  *rand.Rand
	work    int64
	moves   int32

	rows, best Array
	orbitOf    []uint16 // by the code of a tuple of symbols
	orbits     int      // of symbols
	digits     []int32  // by position in a tuple: what its symbol counts for in the code
	// Rotating the columns sorts the sets of t columns into orbits. A view is one set of an
	// orbit: what a starter holds in that view, one of its rotations holds in the orbit's first set.
	views     int
	columnsIn []int32  // by view, then position
	viewsOf   [][]view // by column
	codes     []int32  // by row, then view: the code of the symbols in it

	needs  []orbitNeed // by orbit of sets, then orbit of symbols
	unmet  []int32     // into needs
	fewest int         // that were unmet, in best

	// By row, then column:
	changedAt []int32 // the move that last changed the cell
	loss      []int32 // the weight of the needs that only a view with it meets

	// For the current move:
	gains   []int32 // by cell, then symbol
	changes []int32 // into gains
}

// view says, for one of its columns, where a view's code is and how that column enters it.
type view struct {
	index     int32
	firstNeed int32 // of its orbit of sets
	digit     int32
}

type orbitNeed struct {
	hits, weight int32
	// holder is the XOR of the views that meet it, each as row<<viewBits + view. If none does, it is the index in unmet.
	holder int32
}

// viewBits holds the number of a view, and leaves room for that of a row.
const viewBits = 26

// maxWeighedNeeds is how many unmet needs count towards a move's gains, by rule of thumb.
// Near a solution that is all of them, and far from one it keeps the moves quick.
const maxWeighedNeeds = 32

// initialize makes the tables, and random rows. It is put off until the search first runs.
func (s *starter) initialize() {
	s.orbitOf, s.orbits = s.symbols.orbits(s.t)
	for position := range s.t {
		s.digits = append(s.digits, int32(power(s.symbols.v, s.t-1-position)))
	}
	s.makeViews()
	cells := s.count * s.columns.width
	s.changedAt = slices.Repeat([]int32{-maxStarterTabu}, cells)
	s.loss = make([]int32, cells)
	s.gains = make([]int32, cells*s.symbols.v)
	s.codes = make([]int32, s.count*s.views)
	s.rows = zeros(s.count, s.columns.width)
	for r, row := range s.rows {
		for column := range row {
			row[column] = model.Code(s.random.IntN(s.symbols.v))
		}
		for view := range s.views {
			code := &s.codes[r*s.views+view]
			for position, column := range s.columnsIn[view*s.t:][:s.t] {
				*code += int32(row[column]) * s.digits[position]
			}
			s.meet(int32(view/s.columns.period*s.orbits)+int32(s.orbitOf[*code]), int32(r<<viewBits+view))
		}
	}
	s.fewest = len(s.unmet) + 1
	s.work += int64(s.views*s.t*(15+5*s.count) + 8*len(s.needs) + 10*s.t*len(s.orbitOf))
}

// makeViews lists the views and the needs, all unmet.
func (s *starter) makeViews() {
	s.viewsOf = make([][]view, s.columns.width)
	for set := range s.columns.firstSets(s.t) {
		for by := range s.columns.period {
			for position, column := range set {
				turned := s.columns.turn(column, by)
				v := view{index: int32(s.views), firstNeed: int32(len(s.needs)), digit: s.digits[position]}
				s.viewsOf[turned] = append(s.viewsOf[turned], v)
				s.columnsIn = append(s.columnsIn, int32(turned))
			}
			s.views++
		}
		s.needs = append(s.needs, orbitNeed{hits: 2}) // exemptOrbit is as if met twice, so that it never counts
		for range s.orbits - 1 {
			s.unmet = append(s.unmet, int32(len(s.needs)))
			s.needs = append(s.needs, orbitNeed{weight: 1, holder: int32(len(s.unmet) - 1)})
		}
	}
}

// meet counts a view of a row towards a need.
func (s *starter) meet(index, holder int32) {
	n := &s.needs[index]
	switch n.hits {
	case 0:
		last := s.unmet[len(s.unmet)-1]
		s.unmet[n.holder] = last
		s.needs[last].holder = n.holder
		s.unmet = s.unmet[:len(s.unmet)-1]
		n.holder = 0
		s.addLoss(holder, n.weight)
	case 1:
		s.addLoss(n.holder, -n.weight)
	}
	n.hits++
	n.holder ^= holder
}

// leave undoes meet.
func (s *starter) leave(index, holder int32) {
	n := &s.needs[index]
	n.hits--
	n.holder ^= holder
	switch n.hits {
	case 0:
		s.addLoss(holder, -n.weight)
		n.holder = int32(len(s.unmet))
		s.unmet = append(s.unmet, index)
	case 1:
		s.addLoss(n.holder, n.weight)
	}
}

// addLoss adds a weight to the loss of the cells in a view of a row.
func (s *starter) addLoss(holder, weight int32) {
	row, view := int(holder>>viewBits), int(holder&(1<<viewBits-1))
	loss := s.loss[row*s.columns.width:]
	for _, column := range s.columnsIn[view*s.t:][:s.t] {
		loss[column] += weight
	}
	s.work += int64(8 + s.t)
}

func (s *starter) set(row, column int, symbol model.Code) {
	difference := int32(symbol) - int32(s.rows[row][column])
	codes := s.codes[row*s.views:]
	for _, v := range s.viewsOf[column] {
		holder := int32(row<<viewBits) + v.index
		s.leave(v.firstNeed+int32(s.orbitOf[codes[v.index]]), holder)
		codes[v.index] += difference * v.digit
		s.meet(v.firstNeed+int32(s.orbitOf[codes[v.index]]), holder)
	}
	s.rows[row][column] = symbol
	s.work += int64(7 * len(s.viewsOf[column]))
}

// Improve moves until every need is met or the steps are spent.
func (s *starter) Improve(ctx context.Context, steps int64) (improved bool) {
	s.work = 0
	if s.rows == nil {
		s.initialize()
	}
	for {
		if len(s.unmet) < s.fewest {
			s.fewest = len(s.unmet)
			s.best = cloneRows(s.rows)
			improved = true
		}
		if s.fewest == 0 || s.work >= steps || ctx.Err() != nil {
			return improved
		}
		s.move()
	}
}

func (s *starter) move() {
	s.moves++
	v, width := s.symbols.v, s.columns.width
	clear(s.gains)
	// The target is weighed last, and so its changes stay listed.
	first := s.random.IntN(len(s.unmet))
	var target int32
	for i := range min(len(s.unmet), maxWeighedNeeds) {
		target = s.unmet[(first+i)%len(s.unmet)]
		s.listChanges(int(target))
		for _, change := range s.changes {
			s.gains[change] += s.needs[target].weight
		}
	}
	cell, symbol, score := s.bestChange()
	if score <= 0 {
		s.needs[target].weight++
	}
	if cell < 0 {
		cell, symbol = s.random.IntN(len(s.loss)), s.random.IntN(v)
	}
	s.set(cell/width, cell%width, model.Code(symbol))
	s.changedAt[cell] = s.moves
	s.work += int64(80 + len(s.gains)/8)
}

// listChanges finds those to one cell that would meet a need.
func (s *starter) listChanges(need int) {
	s.changes = s.changes[:0]
	v, period := int32(s.symbols.v), s.columns.period
	firstView, orbit := need/s.orbits*period, uint16(need%s.orbits)
	for r, row := range s.rows {
		for view := firstView; view < firstView+period; view++ {
			code := s.codes[r*s.views+view]
			for position, column := range s.columnsIn[view*s.t:][:s.t] {
				digit := s.digits[position]
				changed := code - int32(row[column])*digit
				for symbol := range v {
					if s.orbitOf[changed] == orbit {
						s.changes = append(s.changes, (int32(r*len(row))+column)*v+symbol)
					}
					changed += digit
				}
			}
		}
	}
	s.work += int64(20 + s.count*period*s.t*(3+s.symbols.v)/2 + 8*len(s.changes))
}

// bestChange returns the listed change with most gain less loss. Of equals, it is that
// of the cell which has stayed longest. The cell is -1 if all are tabu.
func (s *starter) bestChange() (cell, symbol int, score int32) {
	cell, score = -1, math.MinInt32
	tabuSince := s.moves - 1 - s.random.Int32N(maxStarterTabu)
	for _, change := range s.changes {
		other := int(change) / s.symbols.v
		if s.changedAt[other] >= tabuSince {
			continue
		}
		otherScore := s.gains[change] - s.loss[other]
		if otherScore > score || otherScore == score && s.changedAt[other] < s.changedAt[cell] {
			cell, symbol, score = other, int(change)%s.symbols.v, otherScore
		}
	}
	return cell, symbol, score
}

// Array develops the best starter rows under both symmetries.
func (s *starter) Array() (rows Array) {
	for _, starterRow := range s.best {
		for _, images := range s.symbols.elements {
			for by, row := range zeros(s.columns.period, s.k) {
				for column := range row {
					row[column] = images[starterRow[s.columns.turn(column, by)]]
				}
				rows = append(rows, row)
			}
		}
	}
	if s.symbols.constantRows {
		for symbol := range model.Code(s.symbols.moved) {
			rows = append(rows, slices.Repeat([]model.Code{symbol}, s.k))
		}
	}
	return rows
}
