package construct

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/model"
)

// starter searches for a few rows whose images, under a rotation of the columns
// and a group of the symbols, are a covering array (Meagher and Stevens, 2005,
// "Group construction of covering arrays"). It is enough that each orbit of tuples
// be met once, so the search is many times smaller than the array.
//
// It minimises the orbits that no starter row meets, by simulated annealing. The
// state is the rows, and how often they meet each orbit. A move changes one symbol
// of a row, or swaps two.
type starter struct {
	t, k    int
	symbols symbolGroup
	columns rotation
	count   int // of starter rows
	random  *rand.Rand

	rows, best Array
	orbitOf    []uint16 // by the code of a tuple of symbols
	// Rotating the columns sorts the sets of t columns into orbits. A view is one set of an
	// orbit: what a starter holds in that view, one of its rotations holds in the orbit's first set.
	codes   [][]int32 // by row and view: the code of the symbols in it
	viewsOf [][]view  // by column
	hits    []int32   // by orbit of sets, then orbit of symbols

	uncovered, fewest int32 // orbits with no hit, now and in best
}

// view says, for one of its columns, where a view's code is and how that column enters it.
type view struct {
	index    int32 // in codes
	firstHit int32 // of its orbit of sets, in hits
	digit    int32 // what the column's symbol counts for in the code
}

// The annealing schedule, by rule of thumb. Heats and chances are whole numbers out of
// fullScale, so that every processor agrees on them.
const (
	fullScale = 1024
	// coolingMoves is the most moves from hot to cold, for each cell and symbol.
	coolingMoves = 3000
	// The chance of accepting one more uncovered orbit is coldChance + heat²/heatDivisor.
	coldChance  = 30
	heatDivisor = 3000
	maxChance   = 900
)

// initialize makes the tables, and random rows. It is put off until the search first runs.
func (s *starter) initialize() {
	var symbolOrbits int
	s.orbitOf, symbolOrbits = s.symbols.orbits(s.t)
	views := s.makeViews(symbolOrbits)
	for _, hits := range s.hits {
		if hits == 0 {
			s.uncovered++
		}
	}
	s.rows = zeros(s.count, s.columns.width)
	for r := range s.rows {
		s.codes = append(s.codes, make([]int32, views))
		for column := range s.columns.width {
			s.set(r, column, model.Code(s.random.IntN(s.symbols.v)))
		}
	}
	s.fewest = s.uncovered + 1
}

// makeViews fills in viewsOf, and hits as for rows of zeros. It returns the number of views.
func (s *starter) makeViews(symbolOrbits int) (views int32) {
	s.viewsOf = make([][]view, s.columns.width)
	for set := range s.columns.firstSets(s.t) {
		for by := range s.columns.period {
			for i, column := range set {
				turned := s.columns.turn(column, by)
				v := view{index: views, firstHit: int32(len(s.hits)), digit: int32(power(s.symbols.v, s.t-1-i))}
				s.viewsOf[turned] = append(s.viewsOf[turned], v)
			}
			views++
		}
		hits := make([]int32, symbolOrbits)
		hits[exemptOrbit]++ // a hit to spare, so that it is never uncovered
		hits[s.orbitOf[0]] += int32(s.count * s.columns.period)
		s.hits = append(s.hits, hits...)
	}
	return views
}

func (s *starter) set(row, column int, symbol model.Code) {
	difference := int32(symbol) - int32(s.rows[row][column])
	s.uncovered += updateViews(s.viewsOf[column], s.codes[row], s.hits, s.orbitOf, difference)
	s.rows[row][column] = symbol
}

// updateViews adds a difference to a column's symbol in its views, and returns how many more orbits are uncovered.
func updateViews(views []view, codes, hits []int32, orbitOf []uint16, difference int32) (uncovered int32) {
	for _, v := range views {
		oldCode := codes[v.index]
		newCode := oldCode + difference*v.digit
		left := &hits[v.firstHit+int32(orbitOf[oldCode])]
		entered := &hits[v.firstHit+int32(orbitOf[newCode])]
		codes[v.index] = newCode
		*left--
		uncovered += oneIfZero(*left) - oneIfZero(*entered)
		*entered++
	}
	return uncovered
}

// oneIfZero takes a number that is not negative, and has no branch to mispredict.
func oneIfZero(n int32) int32 { return (n - 1) >> 31 & 1 }

// Improve anneals from hot to cold, once or more.
func (s *starter) Improve(ctx context.Context, steps int64) (improved bool) {
	if s.rows == nil {
		s.initialize()
	}
	const movesPerCheck = 1024
	stepsPerMove := int64(25 + 4*len(s.viewsOf[0]))
	moves := steps / stepsPerMove
	cooling := min(moves, int64(coolingMoves*s.count*s.columns.width*s.symbols.v)) + 1
	for move := int64(0); s.fewest > 0; move++ {
		if s.uncovered < s.fewest {
			s.fewest = s.uncovered
			s.best = cloneRows(s.rows)
			improved = true
		}
		cancelled := move%movesPerCheck == 0 && ctx.Err() != nil
		if move >= moves || cancelled {
			break
		}
		heat := fullScale - fullScale*(move%cooling)/cooling
		s.move(heat)
	}
	return improved
}

// move makes a random change, and undoes it unless it is accepted.
func (s *starter) move(heat int64) {
	v, width := s.symbols.v, s.columns.width
	row := s.random.IntN(s.count)
	column := s.random.IntN(width)
	// Up to half of the moves swap two symbols, which keeps a row balanced.
	other := s.random.IntN(2 * width)
	cells := s.rows[row]
	old := cells[column]
	swap := other < width && cells[other] != old

	before := s.uncovered
	if swap {
		s.set(row, column, cells[other])
		s.set(row, other, old)
	} else {
		another := (int(old) + 1 + s.random.IntN(v-1)) % v
		s.set(row, column, model.Code(another))
	}
	if s.accepts(s.uncovered-before, heat) {
		return
	}
	if swap {
		s.set(row, other, cells[column])
	}
	s.set(row, column, old)
}

// accepts decides on a move that uncovers more orbits. A worsening by one is taken with a chance
// that grows with the heat, and a worsening by n with the n-th power of that chance.
func (s *starter) accepts(worsening int32, heat int64) bool {
	// Where many orbits are uncovered, a move changes more of them, so the chance is up to four times as high.
	sixteenths := int64(16 + min(s.fewest, 48))
	chance := min((coldChance+heat*heat/heatDivisor)*sixteenths/16, maxChance)
	for range worsening {
		if s.random.Uint64()%fullScale >= uint64(chance) {
			return false
		}
	}
	return true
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
