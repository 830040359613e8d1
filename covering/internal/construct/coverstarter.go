package construct

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/model"
)

// coverStarterShape is the size of a cover starter: one row whose rotations, under
// every shift of the symbols that are not fixed, cover the pairs (Meagher and Stevens,
// 2005, "Group construction of covering arrays"; with several fixed symbols, Lobb,
// Colbourn, Danziger, Stevens and Torres-Jimenez, 2012, "Cover starters for covering
// arrays of strength two"). Pairs of two fixed symbols are left to further rows.
type coverStarterShape struct {
	k, v, fixed int // the fixed symbols are the last
	period      int // the columns that rotate, of which the array may leave some out
	// constantRows says that the array starts with such rows, so the starter need not cover equal symbols.
	constantRows bool
	// still says that the last column does not rotate. It takes constant rows, and holds the one fixed symbol in them.
	still bool
}

func (s coverStarterShape) moved() int { return s.v - s.fixed }

func (s coverStarterShape) rows() int {
	rows := s.period*s.moved() + fixedSymbolRows(2, s.period, s.fixed)
	if s.constantRows {
		rows += s.v - 1 // and the fixed symbols need one row less of their own
	}
	return rows
}

// shortestPeriod is about the least for which the search finds a starter, as fitted
// to its results for 10 to 21 symbols, of which 1 to 7 were fixed.
func (s coverStarterShape) shortestPeriod() int {
	period := 2*s.v + 3*s.fixed - 8 + max(0, s.fixed-3)
	if s.constantRows {
		period -= 2 // for the one orbit fewer
	}
	return max(period, s.moved()+s.fixedCells()+1)
}

// orbit numbers the orbits of pairs of symbols: first by their difference, and then
// those with a fixed symbol on the left or on the right. It is noOrbit if both are fixed.
func (s coverStarterShape) orbit(left, right int) int {
	switch moved := s.moved(); {
	case left < moved && right < moved:
		return (right - left + moved) % moved
	case right < moved:
		return left
	case left < moved:
		return right + s.fixed
	}
	return s.noOrbit()
}

func (s coverStarterShape) noOrbit() int { return s.v + s.fixed }

// coverStarter searches for a cover starter.
//
// Two cells of the starter are a link, and all links of one distance must between
// them hold every orbit of pairs. A distance and an orbit are a need. The search
// minimises the weight of the needs that no link meets. The state is the row, and
// what changing each cell would lose. A move picks an unmet need, and makes the best
// of the changes to one cell that meet it. If that gains nothing, the need's weight
// rises (Morris, 1993, "The breakout method for escaping from local minima").
type coverStarter struct {
	coverStarterShape
	random *rand.Rand
	work   int64
	moves  int32

	orbits    int       // for each distance, with noOrbit
	orbitOf   []int32   // by left*v + right
	leftFor   [][]int16 // by orbit and right symbol: the left one that gives the orbit, or -1
	rightFor  [][]int16 // by orbit and left symbol
	links     [][]link  // by distance, and the still column's at 0
	linksOf   [][]link  // by cell
	cells     []int32   // the starter, and then 0 for the still column
	changedAt []int32   // by cell: the move that last changed it
	loss      []int32   // by cell: the weight of the needs that only a link of it meets
	needs     []need    // by distance, then orbit
	unmet     []int32   // into needs
	gains     []int32   // by cell*v + symbol, for the current move

	best   []int32 // cells when fewest needs were unmet
	fewest int
}

// maxStarterTabu is the most moves for which a changed cell must stay. On nine starters at
// the edge of what the search finds, 1 did about as well, and letting weights fade no better.
const maxStarterTabu = 3

type link struct {
	left, right int16
	firstNeed   int32 // of its distance
}

type need struct {
	links, weight int32 // how many links meet it
	// left and right are the XORs of those links' cells, and so the cells of a sole one.
	left, right int16
}

// newCoverStarter starts from a random row. Several fixed symbols block each other
// at some distances, so the row has each of them twice.
func newCoverStarter(shape coverStarterShape, random *rand.Rand) *coverStarter {
	s := &coverStarter{coverStarterShape: shape, random: random, orbits: shape.noOrbit() + 1, moves: 2 * maxStarterTabu}
	s.tabulateOrbits()
	s.cells = make([]int32, s.period+1)
	for i, cell := range random.Perm(s.period) {
		if i < s.fixedCells() {
			s.cells[cell] = int32(s.moved() + i%s.fixed)
		} else {
			s.cells[cell] = random.Int32N(int32(s.moved()))
		}
	}
	s.changedAt = make([]int32, len(s.cells))
	s.changedAt[s.period] = math.MaxInt32 // the still column never changes
	s.loss = make([]int32, len(s.cells))
	s.gains = make([]int32, len(s.cells)*s.v)
	s.makeLinks()
	s.best = slices.Clone(s.cells)
	s.fewest = len(s.unmet)
	s.work += int64(10_000 + 50*s.period*s.period)
	return s
}

func (s coverStarterShape) fixedCells() int {
	if s.fixed == 1 {
		return 1
	}
	return 2 * s.fixed
}

func (s *coverStarter) tabulateOrbits() {
	for range s.orbits {
		s.leftFor = append(s.leftFor, slices.Repeat([]int16{-1}, s.v))
		s.rightFor = append(s.rightFor, slices.Repeat([]int16{-1}, s.v))
	}
	// An orbit with a fixed symbol takes any moved one beside it, and these tables keep the last.
	for left := range s.v {
		for right := range s.v {
			orbit := s.orbit(left, right)
			s.orbitOf = append(s.orbitOf, int32(orbit))
			s.leftFor[orbit][right] = int16(left)
			s.rightFor[orbit][left] = int16(right)
		}
	}
}

// makeLinks lists the needs and the links, and lets each link meet its need.
func (s *coverStarter) makeLinks() {
	s.links = make([][]link, 1+s.period/2)
	s.linksOf = make([][]link, len(s.cells))
	for distance := range s.links {
		firstNeed := int32(len(s.needs))
		for orbit := range s.orbits {
			if s.isNeeded(distance, orbit) {
				s.unmet = append(s.unmet, int32(len(s.needs)))
				s.needs = append(s.needs, need{weight: 1})
			} else {
				s.needs = append(s.needs, need{links: 2}) // as if met twice, so that it never counts
			}
		}
		for left := range s.period {
			right := (left + distance) % s.period
			if distance == 0 {
				right = s.period
			}
			l := link{int16(left), int16(right), firstNeed}
			s.links[distance] = append(s.links[distance], l)
			s.linksOf[left] = append(s.linksOf[left], l)
			s.linksOf[right] = append(s.linksOf[right], l)
		}
	}
	for _, links := range s.links {
		s.meet(links)
	}
}

func (s *coverStarter) isNeeded(distance, orbit int) bool {
	if distance == 0 {
		return s.still && orbit < s.v
	}
	equalSymbols := orbit == 0
	return orbit != s.noOrbit() && (!equalSymbols || !s.constantRows)
}

func (s *coverStarter) needOf(l link) int32 {
	return l.firstNeed + s.orbitOf[s.cells[l.left]*int32(s.v)+s.cells[l.right]]
}

// meet counts some links towards their needs.
func (s *coverStarter) meet(links []link) {
	for _, l := range links {
		index := s.needOf(l)
		n := &s.needs[index]
		s.addLoss(n, -n.weight)
		if n.links == 0 {
			at := slices.Index(s.unmet, index)
			s.unmet = slices.Delete(s.unmet, at, at+1)
		}
		n.links++
		n.left ^= l.left
		n.right ^= l.right
		s.addLoss(n, n.weight)
	}
}

// leave undoes meet.
func (s *coverStarter) leave(links []link) {
	for _, l := range links {
		index := s.needOf(l)
		n := &s.needs[index]
		s.addLoss(n, -n.weight)
		n.links--
		n.left ^= l.left
		n.right ^= l.right
		s.addLoss(n, n.weight)
		if n.links == 0 {
			s.unmet = append(s.unmet, index)
		}
	}
}

// addLoss adds a weight to the loss of the cells that meet a need, if one link alone does.
func (s *coverStarter) addLoss(n *need, weight int32) {
	if n.links == 1 {
		s.loss[n.left] += weight
		s.loss[n.right] += weight
	}
}

func (s *coverStarter) move() bool {
	s.moves++
	clear(s.gains)
	for _, index := range s.unmet {
		s.addGains(int(index))
	}
	target := s.unmet[s.random.IntN(len(s.unmet))]
	cell, symbol, score := s.bestChange(int(target))
	if score <= 0 {
		s.needs[target].weight++
	}
	s.work += int64(s.period * (40 + 4*len(s.unmet)))
	if cell < 0 {
		return true
	}
	s.leave(s.linksOf[cell])
	s.cells[cell] = int32(symbol)
	s.meet(s.linksOf[cell])
	s.changedAt[cell] = s.moves
	if len(s.unmet) < s.fewest {
		s.fewest = len(s.unmet)
		copy(s.best, s.cells)
	}
	return true
}

// addGains adds a need's weight to the gain of each change that would meet it.
func (s *coverStarter) addGains(index int) {
	weight := s.needs[index].weight
	leftFor, rightFor := s.leftFor[index%s.orbits], s.rightFor[index%s.orbits]
	for _, l := range s.links[index/s.orbits] {
		if symbol := leftFor[s.cells[l.right]]; symbol >= 0 {
			s.gains[int(l.left)*s.v+int(symbol)] += weight
		}
		if symbol := rightFor[s.cells[l.left]]; symbol >= 0 {
			s.gains[int(l.right)*s.v+int(symbol)] += weight
		}
	}
}

// bestChange returns the change that meets a need with most gain less loss. Of equals, it is
// that of the cell which has stayed longest. The cell is -1 if all that would do are tabu.
func (s *coverStarter) bestChange(index int) (cell, symbol int16, score int32) {
	cell, score = -1, math.MinInt32
	tabuSince := s.moves - 1 - s.random.Int32N(maxStarterTabu)
	consider := func(otherCell, otherSymbol int16) {
		if otherSymbol < 0 || s.changedAt[otherCell] >= tabuSince {
			return
		}
		otherScore := s.gains[int(otherCell)*s.v+int(otherSymbol)] - s.loss[otherCell]
		if otherScore > score || otherScore == score && s.changedAt[otherCell] < s.changedAt[cell] {
			cell, symbol, score = otherCell, otherSymbol, otherScore
		}
	}
	leftFor, rightFor := s.leftFor[index%s.orbits], s.rightFor[index%s.orbits]
	for _, l := range s.links[index/s.orbits] {
		consider(l.left, leftFor[s.cells[l.right]])
		consider(l.right, rightFor[s.cells[l.left]])
	}
	return cell, symbol, score
}

func (s *coverStarter) spent() int64 { return s.work }
func (s *coverStarter) lacking() int { return s.fewest }

// extraRows allows a further row, under every shift, for each need that is unmet.
func (s *coverStarter) extraRows() int { return s.fewest * s.moved() }

// array develops the best starter.
func (s *coverStarter) array() (rows Array) {
	moved := int32(s.moved())
	switch {
	case s.still:
		rows = ConstantRows(s.v, s.k, s.k-1)
	case s.constantRows:
		rows = ConstantRows(s.v, s.k, s.k)
	}
	for shift := range moved {
		for by, row := range zeros(s.period, s.k) {
			for column := range row {
				symbol := s.best[(column+by)%s.period]
				if symbol < moved {
					symbol = (symbol + shift) % moved
				}
				row[column] = model.Code(symbol)
			}
			if s.still {
				row[s.k-1] = model.Code(shift)
			}
			rows = append(rows, row)
		}
	}
	return rows
}
