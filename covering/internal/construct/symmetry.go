package construct

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/model"
)

// symbolGroup is permutations of v symbols. They move the first few and fix the rest.
type symbolGroup struct {
	v, moved int
	elements [][]model.Code
	// constantRows says that a row of each symbol is added, so starters need not cover such tuples.
	constantRows bool
}

// symbolGroups returns the cyclic and affine groups that fix up to three symbols.
func symbolGroups(v int) (groups []symbolGroup) {
	const maxFixed, maxOrder = 3, 200
	add := func(moved, order int, constantRows bool, image func(element, symbol int) int) {
		g := symbolGroup{v, moved, blank(order, v), constantRows}
		for e, element := range g.elements {
			for symbol := range element {
				if element[symbol] = model.Code(symbol); symbol < moved {
					element[symbol] = model.Code(image(e, symbol))
				}
			}
		}
		groups = append(groups, g)
	}
	add(v, 1, false, func(_, symbol int) int { return symbol })
	for moved := v; moved >= max(2, v-maxFixed, v/2+1); moved-- {
		add(moved, moved, false, func(e, symbol int) int { return (e + symbol) % moved })
		if moved == v {
			add(moved, moved, true, func(e, symbol int) int { return (e + symbol) % moved })
		}
		if moved < v-1 || primeOf(moved) == 0 || moved > maxOrder {
			continue
		}
		f := newField(moved)
		for scales := 2; scales < moved && moved*scales <= maxOrder; scales++ {
			if (moved-1)%scales == 0 {
				add(moved, moved*scales, true, func(e, symbol int) int {
					return int(f.add(f.mul(f.powers[e/moved*(moved-1)/scales], uint16(symbol)), uint16(e%moved)))
				})
			}
		}
	}
	return groups
}

// extraRows estimates the rows that cover the tuples which the starters need not.
func (g symbolGroup) extraRows(t, k int) (rows int) {
	if fixed := g.v - g.moved; fixed > 1 {
		rows = power(fixed, t) * (4 + bits.Len(uint(k))) / 6
	} else {
		rows = fixed
	}
	if g.constantRows {
		rows += g.moved
	}
	return rows
}

// orbits numbers the orbits of t-tuples of symbols, read as numbers in base v.
// Those that need no covering share the number 0.
func (g symbolGroup) orbits(t int) (orbits []uint16, count int) {
	orbits, count = make([]uint16, power(g.v, t)), 1
	symbols, sizes := make([]model.Code, t), slices.Repeat([]int{g.v}, t)
	for code := range orbits {
		exempt := int(slices.Min(symbols)) >= g.moved || g.constantRows && slices.Min(symbols) == slices.Max(symbols)
		if !exempt && orbits[code] == 0 {
			for _, element := range g.elements {
				image := 0
				for _, symbol := range symbols {
					image = image*g.v + int(element[symbol])
				}
				orbits[image] = uint16(count)
			}
			count++
		}
		model.Advance(symbols, sizes)
	}
	return orbits, count
}

// rotation turns several cycles of columns together, and leaves any others in place.
type rotation struct{ cycles, period, width int }

// rotations returns those of k columns or a few more.
func rotations(k int) (all []rotation) {
	for _, cycles := range []int{1, 2, 3, 4} {
		for _, still := range []int{0, 1} {
			if period := (k - still + cycles - 1) / cycles; period >= 3 {
				all = append(all, rotation{cycles, period, max(k, cycles*period)})
			}
		}
	}
	return append(slices.Compact(all), rotation{1, k + 1, k + 1}, rotation{k, 1, k})
}

func (r rotation) turn(column, by int) int {
	if column >= r.cycles*r.period {
		return column
	}
	return column - column%r.period + (column+by)%r.period
}
