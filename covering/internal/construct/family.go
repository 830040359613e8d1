package construct

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
)

// familyShape is the size of a covering perfect hash family (Sherwood, Martirosyan
// and Colbourn, 2006, "Covering arrays of higher strength from permutation vectors").
// In each block, every column is a point of GF(q)^t, and the rows are all linear
// forms. A block covers the sets of t columns whose points are independent.
type familyShape struct {
	t, k, q, blocks int
	// shared is how many coordinates, from the first, a column has the same in all
	// blocks. The forms that look at no others then give the same rows in each. This
	// is the subspace restriction of Colbourn and Lanus (2018, "Subspace restrictions
	// and affine composition for covering perfect hash families").
	shared int
}

func (s familyShape) rows() int {
	sharedRows := power(s.q, s.shared)
	return s.blocks*(power(s.q, s.t)-sharedRows) + sharedRows
}

// rowsToCover estimates the rows that make up for some uncovered sets. It goes by the tuples
// that one set lacks: each block holds one in q of them. Further sets fit into much the same
// rows, so those grow with the logarithm of their number.
func (s familyShape) rowsToCover(sets int) int {
	tuples := power(s.q, s.t)
	for range s.blocks {
		tuples -= tuples / s.q
	}
	return tuples * (1 + bits.Len(uint(sets))) / 3
}

// stack returns the array of a family, given its points by block and column.
func (s familyShape) stack(g *geometry, pointAt [][]int) (rows Array) {
	for block, chosen := range pointAt {
		points := make([][]uint16, s.k)
		for column, point := range chosen[:s.k] {
			points[column] = g.points[point]
		}
		blockRows := linearForms(g.field, points)
		if block > 0 {
			blockRows = blockRows[power(s.q, s.shared):]
		}
		rows = append(rows, blockRows...)
	}
	return rows
}

// reversedCycle is the family of Raaphorst, Moura and Stevens (2014, "A construction for
// strength-3 covering arrays from linear feedback shift register sequences"). Its two blocks
// run round the Singer cycle of a plane in opposite directions, and so cover the triples
// of up to q²+q+1 columns: no three points are in line in both.
func reversedCycle(f *field, k int) Array {
	plane := newGeometry(f, 3)
	n := len(plane.points)
	var forwards, backwards []int
	for column := range min(k, n) {
		forwards = append(forwards, column)
		backwards = append(backwards, n-1-column)
	}
	return familyShape{t: 3, k: len(forwards), q: f.q}.stack(plane, [][]int{forwards, backwards})
}

// hashFamily searches for a covering perfect hash family.
//
// It minimises the sets of columns that no block covers. The state is the points, and
// those sets. A move picks a column, and weighs every other point for it in every block,
// as do Walker and Colbourn (2009, "Tabu search for covering arrays using permutation
// vectors"). It takes the best, but one that loses only by chance, as in annealing.
type hashFamily struct {
	familyShape
	space   *geometry
	through []bitset.Set // by point: its hyperplanes
	allowed [][]int      // by column: the points that it may take
	random  *rand.Rand
	work    int64
	moves   int

	pointAt [][]int // by block and column
	// columnsOn holds, by block and then 1 + a hyperplane, the columns whose points lie
	// on it. The first, for noHyperplane, is all of them.
	columnsOn [][]bitset.Set
	uncovered []columnSet

	best   [][]int // pointAt when fewest sets were uncovered
	fewest int

	// For the current move:
	critical  []criticalSet
	flats     [][]bitset.Set // by depth and block: the hyperplanes through the columns chosen so far
	dependent []bitset.Set   // by block: the columns that would complete a dependent set
	failures  []int32
}

// columnSet is t columns, in any order.
type columnSet [maxFamilyStrength]uint16

// These bound a family's tables.
const (
	maxFamilyStrength = 6
	maxFamilyPoints   = 8192 // whose hyperplanes take 8 MB
)

// These were found on a dozen families at the edge of what the search finds. Chances of
// a tenth and of a half left more sets uncovered. Weights on the sets did no better.
const (
	// worseningOdds is the odds against a move, as 1 in so many for each set that it loses.
	worseningOdds = 4
	// sharedMovesPerColumn are spent on choosing the shared coordinates.
	sharedMovesPerColumn = 20
	// maxMovesPerCell is when the search for a small family stops, and leaves the steps to others.
	maxMovesPerCell = 300
)

// criticalSet is a set with the moving column, which one block must cover since no other does.
type criticalSet struct {
	columns columnSet
	block   int16
	// hyperplane is spanned by the other columns there. The moving one must keep off it.
	hyperplane int16
}

// newHashFamily places the columns one by one, each where it leaves least uncovered.
func newHashFamily(shape familyShape, random *rand.Rand) *hashFamily {
	f := &hashFamily{familyShape: shape, space: newGeometry(newField(shape.q), shape.t), random: random}
	points := len(f.space.points)
	f.through = f.space.hyperplanesThrough()
	f.work += int64(points * (1000 + 2*len(f.space.differenceSet)))
	f.failures = make([]int32, 2*points)
	f.dependent = make([]bitset.Set, f.blocks)
	for range f.t - 1 {
		f.flats = append(f.flats, newSets(f.blocks, points))
	}
	for block := range f.blocks {
		f.flats[0][block].Fill(points)
		f.pointAt = append(f.pointAt, make([]int, f.k))
		f.columnsOn = append(f.columnsOn, newSets(1+points, f.k))
		f.columnsOn[block][0].Fill(f.k)
	}
	f.restrictPoints()
	for column, allowed := range f.allowed {
		for block := range f.blocks {
			f.place(block, column, allowed[random.IntN(len(allowed))])
		}
		for range f.blocks {
			change := f.bestChange(column, column)
			f.apply(change, change.loss < 0)
			if change.loss >= 0 {
				break
			}
		}
	}
	f.best = cloneRows(f.pointAt)
	f.fewest = len(f.uncovered)
	return f
}

// newSets returns empty sets that can hold 0 to size-1.
func newSets(count, size int) []bitset.Set {
	words := bitset.Words(size)
	return slices.Collect(slices.Chunk(make(bitset.Set, count*words), words))
}

// restrictPoints fills in allowed. The shared coordinates are fixed once and for all.
func (f *hashFamily) restrictPoints() {
	f.allowed = make([][]int, f.k)
	for column, prefix := range f.sharedCoordinates() {
		for p, point := range f.space.points {
			if slices.Equal(point[:f.shared], prefix) {
				f.allowed[column] = append(f.allowed[column], p)
			}
		}
	}
}

// sharedCoordinates returns them by column. They should be as independent as may
// be, so they are the best single block that a short search finds in their own dimension.
func (f *hashFamily) sharedCoordinates() [][]uint16 {
	if f.shared <= 1 {
		return slices.Repeat([][]uint16{[]uint16{1}[:f.shared]}, f.k)
	}
	single := newHashFamily(familyShape{t: f.shared, k: f.k, q: f.q, blocks: 1}, f.random)
	for move := 0; move < sharedMovesPerColumn*f.k && single.fewest > 0; move++ {
		single.move()
	}
	f.work += single.work
	prefixes := make([][]uint16, f.k)
	for column, point := range single.best[0] {
		prefixes[column] = single.space.points[point]
	}
	return prefixes
}

func (f *hashFamily) spent() int64 { return f.work }
func (f *hashFamily) lacking() int { return f.fewest }
func (f *hashFamily) array() Array { return f.stack(f.space, f.best) }

func (f *hashFamily) extraRows() int { return f.rowsToCover(f.fewest) }

// move takes a column of an uncovered set half of the time. Any other may make room for it.
func (f *hashFamily) move() bool {
	f.moves++
	column := f.random.IntN(2 * f.k)
	if column >= f.k {
		target := f.uncovered[f.random.IntN(len(f.uncovered))]
		column = int(target[f.random.IntN(f.t)])
	}
	change := f.bestChange(column, f.k)
	f.apply(change, int(change.loss) <= acceptableLoss(f.random))
	if len(f.uncovered) < f.fewest {
		f.fewest = len(f.uncovered)
		f.best = cloneRows(f.pointAt)
	}
	return f.moves < maxMovesPerCell*f.k*f.blocks
}

// acceptableLoss draws the most that a move may lose and be taken.
func acceptableLoss(random *rand.Rand) (loss int) {
	for random.IntN(worseningOdds) == 0 {
		loss++
	}
	return loss
}

// pointChange gives a column another point in one block.
type pointChange struct {
	block, column, point int
	loss                 int32 // how many more sets it leaves uncovered
}

// bestChange returns the best for a column. Only the sets whose other columns lie before end count.
func (f *hashFamily) bestChange(column, end int) pointChange {
	f.critical = f.critical[:0]
	f.findCritical(columnSet{uint16(column)}, 0, 0, end)
	first := f.random.IntN(f.blocks)
	best := f.bestPoint(first, column)
	for i := 1; i < f.blocks; i++ {
		change := f.bestPoint((first+i)%f.blocks, column)
		if change.loss < best.loss {
			best = change
		}
	}
	return best
}

// findCritical adds to critical the sets that extend one with the moving column
// first and then depth others, by columns in a range.
func (f *hashFamily) findCritical(set columnSet, depth, from, end int) {
	if depth == f.t-2 {
		f.findLastColumns(set, from, end)
		return
	}
	for other := from; other < end-(f.t-2-depth); other++ {
		if other == int(set[0]) {
			continue
		}
		for block, flat := range f.flats[depth+1] {
			before, through := f.flats[depth][block], f.through[f.pointAt[block][other]]
			for w := range flat {
				flat[w] = before[w] & through[w]
			}
		}
		set[depth+1] = uint16(other)
		f.findCritical(set, depth+1, other+1, end)
	}
}

// findLastColumns does findCritical for t-1 columns. In each block they span a
// hyperplane, and the columns on it are those that the block fails, so the last
// column is settled for 64 sets at a time.
func (f *hashFamily) findLastColumns(set columnSet, from, end int) {
	column := int(set[0])
	flats := f.flats[f.t-2]
	for block, flat := range flats {
		hyperplane := soleCommon(flat, f.through[f.pointAt[block][column]])
		f.dependent[block] = f.columnsOn[block][1+hyperplane]
	}
	f.work += int64(20 + f.blocks*(8+2*len(flats[0])))
	for w := from / 64; w*64 < end; w++ {
		// The last columns that every block fails, and those that all but one do.
		all, allButOne := ^uint64(0)<<max(from-w*64, 0), uint64(0)
		for _, dependent := range f.dependent {
			allButOne = allButOne&dependent[w] | all&^dependent[w]
			all &= dependent[w]
		}
		for rest := all | allButOne; rest != 0; rest &= rest - 1 {
			bit := bits.TrailingZeros64(rest)
			last := w*64 + bit
			if last == column || last >= end {
				continue
			}
			set[f.t-1] = uint16(last)
			uncovered := all>>bit&1 == 1
			for block, dependent := range f.dependent {
				if uncovered || dependent[w]>>bit&1 == 0 {
					hyperplane := soleCommon(flats[block], f.through[f.pointAt[block][last]])
					f.critical = append(f.critical, criticalSet{set, int16(block), int16(hyperplane)})
				}
			}
		}
	}
}

// bestPoint returns the best other point for a column in a block. Of equals, it takes one at random.
func (f *hashFamily) bestPoint(block, column int) pointChange {
	// A point's failures are the sum of two entries, so that shifts of the difference set need not wrap round.
	points := len(f.space.points)
	clear(f.failures)
	for i := range f.critical {
		set := &f.critical[i]
		if int(set.block) != block || set.hyperplane == noHyperplane {
			continue
		}
		shifted := f.failures[points-int(set.hyperplane):]
		for _, sum := range f.space.differenceSet {
			shifted[sum]++
		}
		f.work += int64(40 + len(f.through[0]) + len(f.space.differenceSet)/2)
	}
	present := f.pointAt[block][column]
	failuresNow := f.failures[present] + f.failures[points+present]
	best := pointChange{block: block, column: column, point: present, loss: math.MaxInt32}
	equals := 0
	for _, point := range f.allowed[column] {
		loss := f.failures[point] + f.failures[points+point] - failuresNow
		if loss > best.loss || point == present {
			continue
		}
		if loss < best.loss {
			equals = 0
		}
		equals++
		if f.random.IntN(equals) == 0 {
			best.point, best.loss = point, loss
		}
	}
	f.work += int64(60 + len(f.critical) + 2*len(f.allowed[column]))
	return best
}

// place gives a column a point in a block.
func (f *hashFamily) place(block, column, point int) {
	columnsOn := f.columnsOn[block][1:]
	for _, sum := range f.space.differenceSet {
		columnsOn[f.space.hyperplane(sum, f.pointAt[block][column])].Remove(column)
	}
	for _, sum := range f.space.differenceSet {
		columnsOn[f.space.hyperplane(sum, point)].Add(column)
	}
	f.pointAt[block][column] = point
	f.work += int64(4 * len(f.space.differenceSet))
}

// apply makes the change that was last weighed, if it is accepted, and lists anew the uncovered sets of its column.
func (f *hashFamily) apply(change pointChange, accepted bool) {
	if accepted {
		f.place(change.block, change.column, change.point)
	}
	f.work += int64(6 * len(f.uncovered))
	f.uncovered = slices.DeleteFunc(f.uncovered, func(set columnSet) bool {
		return slices.Contains(set[:f.t], uint16(change.column))
	})
	for _, set := range f.critical {
		if int(set.block) == change.block && f.columnsOn[set.block][1+set.hyperplane].Has(change.column) {
			f.uncovered = append(f.uncovered, set.columns)
		}
	}
}
