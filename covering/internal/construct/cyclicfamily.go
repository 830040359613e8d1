package construct

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
)

// cyclicFamily searches for a covering perfect hash family with a symmetry: the columns
// fall into cycles, and in each block a linear map takes every column's point to the next
// one's. Sets of columns that are turns of each other are then covered alike, so the search
// is many times smaller than hashFamily's, and finds families that it cannot. With a Singer
// cycle as the map, these are the arrays of Tzanakis, Moura, Panario and Stevens (2016,
// "Constructing new covering arrays from LFSR sequences over finite fields").
//
// It minimises the orbits of sets that no block covers. The state is a period, a map for
// each block, and the first point of each cycle there. A move gives one cycle the best other
// first point in one block, and is accepted as in hashFamily. When moves stop gaining, the
// search starts again with other maps.
type cyclicFamily struct {
	familyShape
	space     *geometry
	through   []bitset.Set // by point: its hyperplanes
	allPoints []int        // in a random order
	layouts   []*cyclicLayout
	random    *rand.Rand
	work      int64

	layout    *cyclicLayout
	maps      []linearMap // by block
	pointAt   [][]int     // by block and column
	coveredBy []uint32    // by orbit of sets: a bit for each block that covers it
	uncovered int         // orbits
	record    int         // the fewest since the last start
	moves     int
	movesLeft int // before the next start

	best                 [][]int // pointAt when fewest sets were uncovered
	fewest, fewestOrbits int

	critical []int32 // for the current move: the orbits that no other block covers
}

// cyclicLayout is a rotation of the columns, with the maps whose order is its period.
// A column that stays in place counts as a last cycle.
type cyclicLayout struct {
	rotation
	maps []linearMap
	// bestMaps are those with which fewest orbits were uncovered, or nil.
	bestMaps []linearMap
	fewest   int
	work     int64 // spent on this layout
	// These are made when first needed.
	sets   []columnSet // the first of each orbit
	setsOf [][]int32   // by cycle: those with a column in it
}

// These were found on twenty families at the edge of what the search finds, of strengths 3 to 6.
// None is critical: half or twice as much did about as well.
const (
	registersTried  = 100
	minCyclicPeriod = 3
	maxCyclicCycles = 12
	// A family may have k/spareColumnsDivisor columns more than the k that are asked for.
	spareColumnsDivisor = 4
	pointsTried         = 64
	// stallPerCell is the moves without a gain after which the search starts again.
	stallPerCell = 6
	// A layout's share of the steps goes inversely with the orbits that it has left uncovered, up to maxOrbitsWeighed.
	maxOrbitsWeighed = 8
)

// maxCyclicBlocks is the number of bits in coveredBy.
const maxCyclicBlocks = 32

func newCyclicFamily(shape familyShape, random *rand.Rand) *cyclicFamily {
	f := &cyclicFamily{familyShape: shape, space: newGeometry(newField(shape.q), shape.t), random: random, fewest: unknown, fewestOrbits: unknown}
	f.through = f.space.hyperplanesThrough()
	f.allPoints = random.Perm(len(f.space.points))
	registers := f.space.randomRegisters(registersTried, random)
	f.work += int64(len(f.space.points) * (1000 + 2*len(f.space.differenceSet) + 40*registersTried))
	// The longest periods are the quickest to try, so they come first.
	for _, columns := range slices.Backward(cyclicRotations(f.k)) {
		layout := &cyclicLayout{rotation: columns}
		for _, r := range registers {
			if r.order%columns.period != 0 {
				continue
			}
			m := r.mapOfOrder(columns.period)
			if columns.inPlace() == 0 || len(m.fixedPoints) > 0 {
				layout.maps = append(layout.maps, m)
			}
		}
		if len(layout.maps) > 0 {
			f.layouts = append(f.layouts, layout)
		}
	}
	return f
}

// cyclicRotations returns those of k columns or a few more, with at most one in place.
func cyclicRotations(k int) (all []rotation) {
	widest := k + 1 + k/spareColumnsDivisor
	for period := minCyclicPeriod; period <= widest; period++ {
		cycles := (k - 1 + period - 1) / period
		width := max(k, cycles*period)
		if cycles <= maxCyclicCycles && width <= widest {
			all = append(all, rotation{cycles: cycles, period: period, width: width})
		}
		if width > cycles*period && cycles < maxCyclicCycles && (cycles+1)*period <= widest {
			all = append(all, rotation{cycles: cycles + 1, period: period, width: (cycles + 1) * period})
		}
	}
	return all
}

// served is the steps that a layout has had, weighted so that the least is due next.
func (l *cyclicLayout) served() int64 { return l.work * int64(1+min(l.fewest, maxOrbitsWeighed)) }

// restart chooses a layout, new maps and random points. Half of the time it only changes one of the layout's best maps.
func (f *cyclicFamily) restart() {
	f.layout = slices.MinFunc(f.layouts, func(a, b *cyclicLayout) int { return cmp.Compare(a.served(), b.served()) })
	if f.layout.bestMaps != nil && f.random.IntN(2) == 0 {
		f.maps = slices.Clone(f.layout.bestMaps)
		f.maps[f.random.IntN(f.blocks)] = f.randomMap()
	} else {
		f.maps = nil
		for range f.blocks {
			f.maps = append(f.maps, f.randomMap())
		}
	}
	if f.layout.sets == nil {
		f.listSets()
	}
	f.coveredBy = make([]uint32, len(f.layout.sets))
	f.uncovered = len(f.coveredBy)
	f.pointAt = nil
	for block := range f.blocks {
		f.pointAt = append(f.pointAt, make([]int, f.layout.width))
		for cycle := range f.layout.setsOf {
			points := f.firstPoints(block, cycle)
			f.place(block, cycle, points[f.random.IntN(len(points))])
		}
		for set := range f.coveredBy {
			f.update(block, int32(set))
		}
	}
	f.record = math.MaxInt
	f.work += 1000
}

// randomMap returns a power of one of the layout's maps that has the same order.
func (f *cyclicFamily) randomMap() linearMap {
	m := f.layout.maps[f.random.IntN(len(f.layout.maps))]
	for {
		if exponent := f.random.IntN(f.layout.period); gcd(exponent, f.layout.period) == 1 {
			m.steps *= exponent
			return m
		}
	}
}

// firstPoints returns those that a cycle may start from.
func (f *cyclicFamily) firstPoints(block, cycle int) []int {
	if cycle == f.layout.cycles {
		return f.maps[block].fixedPoints
	}
	return f.allPoints
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (f *cyclicFamily) listSets() {
	l := f.layout
	l.setsOf = make([][]int32, l.cycles+l.inPlace())
	for columns := range l.firstSets(f.t) {
		var set columnSet
		for i, column := range columns {
			set[i] = uint16(column)
			if cycle := column / l.period; i == 0 || cycle != columns[i-1]/l.period {
				l.setsOf[cycle] = append(l.setsOf[cycle], int32(len(l.sets)))
			}
		}
		l.sets = append(l.sets, set)
	}
	f.work += int64(len(l.sets) * l.period * 15 * f.t)
}

// place gives a cycle its points in a block, from the first.
func (f *cyclicFamily) place(block, cycle, first int) {
	points := f.pointAt[block][cycle*f.layout.period:]
	points = points[:min(len(points), f.layout.period)]
	f.maps[block].trace(points, first)
	f.work += int64(10 + 2*len(points))
}

// covers reports whether a block covers a set: whether no hyperplane goes through all its points.
func (f *cyclicFamily) covers(block int, set int32) bool {
	var through [maxFamilyStrength]bitset.Set
	for i, column := range f.layout.sets[set][:f.t] {
		through[i] = f.through[f.pointAt[block][column]]
	}
	f.work += int64(10 + f.t*(1+len(through[0])/2))
	for w, common := range through[0] {
		for _, other := range through[1:f.t] {
			common &= other[w]
		}
		if common != 0 {
			return false
		}
	}
	return true
}

// update works out anew whether a block covers a set.
func (f *cyclicFamily) update(block int, set int32) {
	before := f.coveredBy[set]
	after := before &^ (1 << block)
	if f.covers(block, set) {
		after |= 1 << block
	}
	f.coveredBy[set] = after
	f.uncovered += int(min(before, 1)) - int(min(after, 1))
}

func (f *cyclicFamily) move() bool {
	if len(f.layouts) == 0 {
		return false
	}
	before := f.work
	if f.movesLeft == 0 {
		f.restart()
	} else {
		f.movesLeft--
		f.moveCycle(f.random.IntN(f.blocks), f.random.IntN(len(f.layout.setsOf)))
	}
	f.layout.work += f.work - before
	if f.uncovered < f.record {
		f.record = f.uncovered
		f.movesLeft = stallPerCell * f.blocks * len(f.layout.setsOf)
	}
	if f.layout.bestMaps == nil || f.uncovered < f.layout.fewest {
		f.layout.bestMaps, f.layout.fewest = f.maps, f.uncovered
	}
	if sets := f.uncovered * f.layout.period; sets < f.fewest {
		f.fewest = sets
		f.best = cloneRows(f.pointAt)
	}
	f.fewestOrbits = min(f.fewestOrbits, f.uncovered)
	f.moves++
	return f.moves < maxMovesPerCell*f.k*f.blocks
}

// moveCycle weighs a sample of the points as the first of a cycle in a block.
func (f *cyclicFamily) moveCycle(block, cycle int) {
	sets := f.layout.setsOf[cycle]
	f.critical = f.critical[:0]
	failuresNow := 0
	for _, set := range sets {
		if f.coveredBy[set]&^(1<<block) == 0 {
			f.critical = append(f.critical, set)
			failuresNow += int(1 - f.coveredBy[set]>>block)
		}
	}
	f.work += int64(50 + len(sets))
	// A point must fail fewer than this many to be taken.
	bar := failuresNow + 1 + acceptableLoss(f.random)
	present := f.pointAt[block][cycle*f.layout.period]
	best := present
	points := f.firstPoints(block, cycle)
	start := f.random.IntN(len(points))
	for i := range min(len(points), pointsTried) {
		point := points[(start+i)%len(points)]
		if point == present {
			continue
		}
		f.place(block, cycle, point)
		failures := 0
		for j := 0; j < len(f.critical) && failures < bar; j++ {
			if !f.covers(block, f.critical[j]) {
				failures++
			}
		}
		if failures < bar {
			best, bar = point, failures
		}
	}
	f.place(block, cycle, best)
	if best != present {
		for _, set := range sets {
			f.update(block, set)
		}
	}
}

func (f *cyclicFamily) spent() int64   { return f.work }
func (f *cyclicFamily) lacking() int   { return f.fewestOrbits }
func (f *cyclicFamily) extraRows() int { return f.rowsToCover(f.fewest) }
func (f *cyclicFamily) array() Array   { return f.stack(f.space, f.best) }
