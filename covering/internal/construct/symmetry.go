package construct

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/tuples"

	"github.com/tway/tway/model"
)

// These bound the symmetries that are tried, by rule of thumb. Looser bounds
// would add searches, each of which takes steps from the others.
const (
	maxFixedSymbols = 3
	maxAffineOrder  = 200
	maxCycles       = 4
	minPeriod       = 3
)

// symbolGroup is permutations of v symbols. They move the first few and fix the rest.
type symbolGroup struct {
	v, moved int
	elements [][]model.Code // by element, then symbol: its image
	// constantRows says that a row of each moved symbol is added, so starters need not cover such tuples.
	constantRows bool
}

// symbolGroups returns the trivial group, and the cyclic and affine groups that fix few symbols.
func symbolGroups(v int) []symbolGroup {
	identity := func(_, symbol int) int { return symbol }
	groups := []symbolGroup{newSymbolGroup(v, v, 1, identity)}
	for moved := v; moved >= max(2, v-maxFixedSymbols, v/2+1); moved-- {
		cyclic := newSymbolGroup(v, moved, moved, func(shift, symbol int) int { return (symbol + shift) % moved })
		groups = append(groups, cyclic)
		if moved == v {
			groups = append(groups, cyclic.withConstantRows())
		}
		if moved >= v-1 && isPrimePower(moved) && moved <= maxAffineOrder {
			groups = append(groups, affineGroups(v, moved)...)
		}
	}
	return groups
}

// affineGroups returns the groups of maps ax + b on the first q symbols, taken as
// GF(q), with a from each subgroup of its multiplicative group but the trivial one.
func affineGroups(v, q int) (groups []symbolGroup) {
	f := newField(q)
	for multipliers := 2; multipliers < q && q*multipliers <= maxAffineOrder; multipliers++ {
		if (q-1)%multipliers != 0 {
			continue
		}
		image := func(element, symbol int) int {
			a := f.powers[element/q*(q-1)/multipliers]
			b := uint16(element % q)
			return int(f.add(f.mul(a, uint16(symbol)), b))
		}
		groups = append(groups, newSymbolGroup(v, q, q*multipliers, image).withConstantRows())
	}
	return groups
}

// newSymbolGroup tabulates a group of some order, from the images of the moved symbols.
func newSymbolGroup(v, moved, order int, image func(element, symbol int) int) symbolGroup {
	g := symbolGroup{v: v, moved: moved, elements: zeros(order, v)}
	for element, images := range g.elements {
		for symbol := range images {
			if symbol < moved {
				images[symbol] = model.Code(image(element, symbol))
			} else {
				images[symbol] = model.Code(symbol)
			}
		}
	}
	return g
}

func (g symbolGroup) withConstantRows() symbolGroup {
	g.constantRows = true
	return g
}

// extraRows estimates the rows that cover the tuples which the starters need not.
func (g symbolGroup) extraRows(t, k int) int {
	rows := fixedSymbolRows(t, k, g.v-g.moved)
	if g.constantRows {
		rows += g.moved
	}
	return rows
}

// fixedSymbolRows estimates the rows that cover the tuples of a few fixed symbols.
func fixedSymbolRows(t, k, fixed int) int {
	if fixed <= 1 {
		return fixed
	}
	// They need a covering array of their own, which grows with the logarithm of k.
	return power(fixed, t) * (4 + bits.Len(uint(k))) / 6
}

// exemptOrbit is the number shared by the orbits that the starters need not cover.
const exemptOrbit = 0

// orbits numbers the orbits of t-tuples of symbols. It is indexed by a tuple's
// code: its symbols, read as a number in base v.
func (g symbolGroup) orbits(t int) (orbitOf []uint16, count int) {
	orbitOf = make([]uint16, power(g.v, t))
	count = exemptOrbit + 1
	symbols := make([]model.Code, t)
	sizes := slices.Repeat([]int{g.v}, t)
	for code := range orbitOf {
		numbered := orbitOf[code] != exemptOrbit
		if !numbered && !g.isExempt(symbols) {
			for _, images := range g.elements {
				imageCode := 0
				for _, symbol := range symbols {
					imageCode = imageCode*g.v + int(images[symbol])
				}
				orbitOf[imageCode] = uint16(count)
			}
			count++
		}
		model.Advance(symbols, sizes)
	}
	return orbitOf, count
}

// isExempt reports whether a tuple is left to the extra rows.
func (g symbolGroup) isExempt(symbols []model.Code) bool {
	allFixed := int(slices.Min(symbols)) >= g.moved
	constant := slices.Min(symbols) == slices.Max(symbols)
	return allFixed || constant && g.constantRows
}

// rotation turns several cycles of columns together, and leaves any others in place.
type rotation struct {
	cycles int
	period int // the columns in each cycle
	width  int // all the columns
}

// rotations returns those of k columns or a few more, and last the one that turns none.
func rotations(k int) (all []rotation) {
	for cycles := 1; cycles <= maxCycles; cycles++ {
		for _, inPlace := range []int{0, 1} {
			period := (k - inPlace + cycles - 1) / cycles
			if period >= minPeriod {
				all = append(all, rotation{cycles: cycles, period: period, width: max(k, cycles*period)})
			}
		}
	}
	oneWider := rotation{cycles: 1, period: k + 1, width: k + 1}
	none := rotation{cycles: k, period: 1, width: k}
	return append(slices.Compact(all), oneWider, none)
}

// inPlace is the number of columns that do not turn.
func (r rotation) inPlace() int { return r.width - r.cycles*r.period }

// turn returns where a column is after so many turns.
func (r rotation) turn(column, by int) int {
	if column >= r.cycles*r.period {
		return column
	}
	cycleStart := column - column%r.period
	return cycleStart + (column+by)%r.period
}

// firstSets yields the first set of t columns in each orbit, in memory that it reuses.
func (r rotation) firstSets(t int) iter.Seq[[]int] {
	columns := make([]int, r.width)
	for column := range columns {
		columns[column] = column
	}
	turned := make([]int, t)
	return func(yield func([]int) bool) {
		for set := range tuples.Subsets(columns, t) {
			if r.isFirstOfOrbit(set, turned) && !yield(set) {
				return
			}
		}
	}
}

// isFirstOfOrbit reports whether no turn of a set of columns sorts before it.
func (r rotation) isFirstOfOrbit(set, turned []int) bool {
	if set[0]%r.period != 0 && set[0] < r.cycles*r.period {
		return false
	}
	// A turn that sorts no later takes some column to the start of its cycle.
	for _, toStart := range set {
		for i, column := range set {
			turned[i] = r.turn(column, r.period-toStart%r.period)
		}
		slices.Sort(turned)
		if slices.Compare(turned, set) < 0 {
			return false
		}
	}
	return true
}
