package construct

import "math/rand/v2"

// register is a linear feedback shift register, as a permutation of a geometry's points.
type register struct {
	order   int     // the steps after which every point is back
	cycleOf [][]int // by point
	placeOf []int   // by point, in its cycle
}

// randomRegisters returns some with random feedback.
func (g *geometry) randomRegisters(count int, random *rand.Rand) (registers []*register) {
	t := len(g.points[0])
	pointOf := make([]int, power(g.q, t)) // by the code of any multiple
	for p, point := range g.points {
		for _, scale := range g.powers {
			pointOf[g.code(point, scale)] = p
		}
	}
	feedback := make([]uint16, t)
	next := make([]int, len(g.points))
	for range count {
		for i := range feedback {
			feedback[i] = uint16(random.IntN(g.q))
		}
		feedback[0] = g.powers[random.IntN(len(g.powers))] // not 0, so that no two points have the same next
		for p, point := range g.points {
			next[p] = pointOf[g.code(point[1:], 1)*g.q+int(g.dot(feedback, point))]
		}
		registers = append(registers, newRegister(next))
	}
	return registers
}

// code reads a multiple of a vector as a number in base q.
func (f *field) code(vector []uint16, scale uint16) (code int) {
	for _, x := range vector {
		code = code*f.q + int(f.mul(scale, x))
	}
	return code
}

// newRegister finds the cycles of a register, given each point's next.
func newRegister(next []int) *register {
	r := &register{cycleOf: make([][]int, len(next)), placeOf: make([]int, len(next))}
	for first := range next {
		if r.cycleOf[first] != nil {
			continue
		}
		cycle := []int{first}
		for p := next[first]; p != first; p = next[p] {
			cycle = append(cycle, p)
		}
		for place, p := range cycle {
			r.cycleOf[p] = cycle
			r.placeOf[p] = place
		}
		r.order = max(r.order, len(cycle))
	}
	return r
}

// linearMap is so many steps of a register.
type linearMap struct {
	*register
	steps       int
	fixedPoints []int
}

// mapOfOrder takes an order that divides the register's.
func (r *register) mapOfOrder(order int) linearMap {
	m := linearMap{register: r, steps: r.order / order}
	for p, cycle := range r.cycleOf {
		if m.steps%len(cycle) == 0 {
			m.fixedPoints = append(m.fixedPoints, p)
		}
	}
	return m
}

// trace fills in a first point, its image, the image of that, and so on.
func (m linearMap) trace(points []int, first int) {
	cycle, place := m.cycleOf[first], m.placeOf[first]
	steps := m.steps % len(cycle)
	for i := range points {
		points[i] = cycle[place]
		place += steps
		if place >= len(cycle) {
			place -= len(cycle)
		}
	}
}
