package construct

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/tuples"
)

// Goal is what a Climb is for.
type Goal struct {
	Strength, Columns, Symbols int
	// Constant, if set, is in how many columns the array is to start with ConstantRows.
	Constant int
}

// ladders returns those of the searches that could meet the goal with fewer rows than the limit.
func (g Goal) ladders(limit int) []*ladder {
	var ladders []*ladder
	if g.Strength == 2 {
		ladders = g.coverStarterLadders(limit)
	} else {
		ladders = slices.Concat(g.familyLadders(limit), g.cyclotomicLadders(limit))
	}
	return slices.DeleteFunc(ladders, func(l *ladder) bool { return len(l.rungs) == 0 })
}

// These say which families are worth trying, by rule of thumb.
const (
	familyFields = 2 // the smallest that have enough symbols
	// maxClimbSets bounds the sets of t columns. With more, placing each column once takes all the steps.
	maxClimbSets = 8_000_000
)

// familyLadders has one for each field and number of shared coordinates. Each rung has a block less.
func (g Goal) familyLadders(limit int) (ladders []*ladder) {
	t, k := g.Strength, g.Columns
	// Over GF(2), most sets of points are dependent, and other arrays always do better.
	if g.Symbols == 2 || t > maxFamilyStrength || tuples.Choose(k, t) > maxClimbSets {
		return nil
	}
	q := nextPrimePower(g.Symbols)
	for i := 0; i < familyFields && pointCount(q, t) <= maxFamilyPoints; i++ {
		for shared := 0; shared < t && k <= mostSharingColumns(t, q, shared); shared++ {
			plain, cyclic := &ladder{handicap: shared}, &ladder{}
			shape := familyShape{t: t, k: k, q: q, blocks: 1, shared: shared}
			if shared > 0 || k > q+t {
				shape.blocks = 2 // one has nothing to share, and holds few columns
			}
			for ; shape.rows() < limit; shape.blocks++ {
				plain.rungs = slices.Insert(plain.rungs, 0, shape.rung())
				if shared == 0 && shape.blocks > 1 && shape.blocks <= maxCyclicBlocks && tuples.Choose(k, t) <= maxSets {
					cyclic.rungs = slices.Insert(cyclic.rungs, 0, shape.cyclicRung())
				}
			}
			ladders = append(ladders, plain, cyclic)
		}
		q = nextPrimePower(q + 1)
	}
	return ladders
}

// mostSharingColumns bounds the columns of a family. If the shared coordinates of t columns lie on
// one hyperplane, no block covers them, and the q+1 hyperplanes through any shared-2 columns hold all.
func mostSharingColumns(t, q, shared int) int {
	if shared < 2 {
		return math.MaxInt
	}
	return (shared - 2) + (q+1)*(t-1-(shared-2))
}

func (s familyShape) rung() rung {
	return rung{s.rows(), func(random *rand.Rand) climber { return newHashFamily(s, random) }}
}

func (s familyShape) cyclicRung() rung {
	return rung{s.rows(), func(random *rand.Rand) climber { return newCyclicFamily(s, random) }}
}

// These say which cyclotomic arrays are worth trying, by rule of thumb.
const (
	maxCyclotomicSymbols = 7
	maxCyclotomicField   = 256
	minCyclotomicPercent = 40 // of the limit on rows
	cyclotomicLadders    = 3
)

// cyclotomicLadders has one for each of the most likely arrays. A smaller field is not always
// harder, so each has a single rung.
func (g Goal) cyclotomicLadders(limit int) (ladders []*ladder) {
	t, k, v := g.Strength, g.Columns, g.Symbols
	if v > maxCyclotomicSymbols || tuples.Choose(k, t) > maxClimbSets {
		return nil
	}
	var shapes []cyclotomicShape
	likelyRows := map[cyclotomicShape]int{}
	random := rand.New(rand.NewPCG(0, 0))
	for _, shape := range []cyclotomicShape{{shifts: 1}, {shifts: v}, {shifts: v, constantRows: true}} {
		shape.t, shape.k, shape.v = t, k, v
		for shape.q = max(t, k-min(shape.shifts-1, 1)); shape.rows() < limit && shape.q <= maxCyclotomicField; shape.q++ {
			if isPrimePower(shape.q) && shape.q%v == 1 && 100*shape.rows() >= minCyclotomicPercent*limit {
				shapes = append(shapes, shape)
				likelyRows[shape] = shape.likelyRows(random)
			}
		}
	}
	slices.SortStableFunc(shapes, func(a, b cyclotomicShape) int { return likelyRows[a] - likelyRows[b] })
	for _, shape := range shapes[:min(len(shapes), cyclotomicLadders)] {
		start := func(random *rand.Rand) climber { return newCyclotomy(shape, random) }
		ladders = append(ladders, &ladder{rungs: []rung{{shape.rows(), start}}})
	}
	return ladders
}

// These say which cover starters are worth trying, by rule of thumb.
const (
	maxStarterSymbols = 32
	// periodSpread is how far from its shortestPeriod a starter is looked for.
	periodSpread = 3
)

// coverStarterLadders has one for each kind of starter. Each rung has a column less.
func (g Goal) coverStarterLadders(limit int) (ladders []*ladder) {
	for _, shape := range coverStarterShapes(g.Columns, g.Symbols, g.Constant) {
		l := &ladder{}
		shortest := shape.shortestPeriod()
		longest := max(shape.period, shortest+periodSpread)
		shape.period = max(shape.period, shortest-periodSpread, shape.moved()+shape.fixedCells())
		for ; shape.period <= longest && shape.rows() < limit; shape.period++ {
			l.rungs = slices.Insert(l.rungs, 0, shape.rung())
		}
		ladders = append(ladders, l)
	}
	return ladders
}

func (s coverStarterShape) rung() rung {
	return rung{s.rows(), func(random *rand.Rand) climber { return newCoverStarter(s, random) }}
}

// coverStarterShapes returns the kinds of starter that suit a Goal, each with the least period that gives k columns.
func coverStarterShapes(k, v, constant int) (shapes []coverStarterShape) {
	if v > maxStarterSymbols {
		return nil
	}
	if constant < k {
		shapes = append(shapes, coverStarterShape{k: k, v: v, fixed: 1, period: k - 1, constantRows: true, still: true})
	}
	if constant == k-1 {
		return shapes
	}
	for fixed := 1; fixed <= v/2; fixed++ {
		shapes = append(shapes, coverStarterShape{k: k, v: v, fixed: fixed, period: k, constantRows: constant == k})
	}
	return shapes
}
