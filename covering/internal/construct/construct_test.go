package construct

import (
	"fmt"
	"math/rand/v2"

	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
)

// missing counts by brute force the tuples that an array of v symbols lacks.
func missing(array Array, t, v int) int {
	k := len(array[0])
	tests, all := make([][]int, len(array)), power(v, t)
	for r, row := range array {
		for _, symbol := range row {
			if symbol == model.Empty {
				symbol = 0 // any will do
			}
			tests[r] = append(tests[r], int(symbol))
		}
	}
	for i := range t {
		all = all * (k - i) / (i + 1)
	}
	return all - len(oracle.Plain(slices.Repeat([]int{v}, k)...).Tuples(tests, t))
}

// check fails unless an array has k columns and covers them.
func check(t *testing.T, name string, array Array, strength, k, v int) {
	t.Helper()
	if len(array[0]) != k {
		t.Errorf("%s for %d^%d at strength %d has %d columns", name, v, k, strength, len(array[0]))
	} else if lacks := missing(array, strength, v); lacks > 0 {
		t.Errorf("%s for %d^%d at strength %d lacks %d tuples", name, v, k, strength, lacks)
	}
}

// checkRows fails unless an array has the rows that were promised.
func checkRows(t *testing.T, name string, array Array, want int) {
	t.Helper()
	if len(array) != want {
		t.Errorf("%s has %d rows, want %d", name, len(array), want)
	}
}

// randomArray is random rows that cover k columns, after some that are given.
func randomArray(random *rand.Rand, given Array, t, k, v int) Array {
	rows := given
	for len(rows) == 0 || missing(rows, t, v) > 0 {
		for _, row := range zeros(power(v, t), k) {
			for column := range row {
				row[column] = model.Code(random.IntN(v))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func TestDirectArraysCover(t *testing.T) {
	for _, q := range []int{2, 3, 4, 5, 8, 9, 16, 25, 27} {
		check(t, "the orthogonal array", orthogonal(newField(q), 2, 99), 2, q+1, q)
	}
	check(t, "the hyperoval", orthogonal(newField(4), 3, 6), 3, 6, 4)
	check(t, "the zero sum", zeroSum([]int{6, 6, 6, 6}), 3, 4, 6)
	check(t, "the binary array", binaryPairs(35), 2, 35, 2)
	for _, q := range []int{2, 3, 4} {
		k := pointCount(q, 3)
		check(t, "the reversed cycle", reversedCycle(newField(q), k), 3, k, q)
	}
	for strength := 3; strength <= 5; strength++ {
		array := nordstromRobinson(strength, 99)
		check(t, "Nordstrom and Robinson's code", array, strength, strength+9, 2)
		checkRows(t, "Nordstrom and Robinson's code", array, 2<<strength)
	}
}

func TestProjectionsCover(t *testing.T) {
	for _, q := range []int{3, 4, 5, 7, 8, 9} {
		for v := max(2, q-3); v <= q; v++ {
			for k := q - 1; k <= widestProjection(q, v); k++ {
				array := projection(newField(q), v, k)
				check(t, "the projection", array, 2, k, v)
				checkRows(t, "the projection", array, q*q-q+v)
			}
		}
		array := addedSymbol(newField(q), q)
		check(t, "the added symbol", array, 2, q, q+1)
		checkRows(t, "the added symbol", array, addedSymbolRows(q+1, q))
	}
}

func TestProductsCoverWithAnyBase(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, c := range []struct{ k, v int }{{15, 3}, {54, 3}, {24, 4}, {35, 5}, {24, 6}, {66, 6}} {
		plans := Products(c.k, c.v)
		if len(plans) == 0 {
			t.Errorf("%+v has no plan", c)
		}
		for _, plan := range plans {
			given := ConstantRows(c.v, plan.Base.Columns, plan.Base.Constant)
			base := randomArray(random, given, 2, plan.Base.Columns, c.v)
			check(t, fmt.Sprintf("the product of %+v", plan.Base), plan.Array(base), 2, c.k, c.v)
		}
	}
}

// An orthogonal array times itself loses one column and one set of constant rows.
func TestProductOfOrthogonalArrays(t *testing.T) {
	plan := Products(63, 7)[0]
	array := plan.Array(projection(newField(7), 7, plan.Base.Columns))
	check(t, "the product", array, 2, 63, 7)
	checkRows(t, "the product", array, 2*49-7)
}

func TestRecursiveArraysCoverWithAnyParts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for v := 3; v <= 6; v++ {
		doubled := Doubled(randomArray(random, nil, 3, 4, v), randomArray(random, nil, 2, 4, v), v, 7)
		check(t, "the doubling", doubled, 3, 7, v)

		binary := randomArray(random, nil, 3, v, 2)
		design := OrderedDesign(binary, v)
		check(t, "the ordered design", design, 3, v, v)
		checkRows(t, "the ordered design", design, OrderedDesignRows(v, len(binary)))
	}
	for _, c := range []struct{ v, narrow int }{{3, 3}, {3, 5}, {4, 4}} {
		const width = 4
		unequal := projection(newField(c.v+1), c.v, width)[c.v:]
		for _, row := range unequal {
			for column, symbol := range row {
				row[column] = symbol % model.Code(c.v) // which fills the empty cells
			}
		}
		wide, narrow := randomArray(random, nil, 3, width, c.v), randomArray(random, nil, 3, c.narrow, c.v)
		check(t, "the multiple", Multiplied(wide, narrow, unequal, c.v, width*c.narrow), 3, width*c.narrow, c.v)
	}
	check(t, "the square", Squared(zeroSum([]int{2, 2, 2, 2}), 16), 3, 16, 2)
}

// What the search counts as uncovered is, by brute force, what its array leaves so.
func TestHashFamiliesKnowWhatTheyLack(t *testing.T) {
	for _, shape := range []familyShape{
		{t: 3, k: 70, q: 2, blocks: 3}, {t: 3, k: 12, q: 3, blocks: 2, shared: 1}, {t: 3, k: 8, q: 4, blocks: 2, shared: 2},
		{t: 4, k: 8, q: 3, blocks: 2, shared: 3}, {t: 4, k: 7, q: 4, blocks: 1}, {t: 5, k: 8, q: 2, blocks: 3},
	} {
		f := newHashFamily(shape, rand.New(rand.NewPCG(1, 0)))
		for move := 0; move < 200 && f.lacking() > 0; move++ {
			f.move()
		}
		array := f.array()
		checkRows(t, fmt.Sprintf("%+v", shape), array, shape.rows())
		dependent := 0
		for _, set := range combin.Combinations(shape.k, shape.t) {
			// A block's rows hold every tuple unless two of them agree, so unless one besides its first is all 0.
			covered := false
			for _, points := range f.best {
				block := familyShape{t: shape.t, k: shape.t, q: shape.q}.stack(f.space, [][]int{pick(points, set)})
				covered = covered || !slices.ContainsFunc(block[1:], func(row []model.Code) bool { return slices.Max(row) == 0 })
			}
			if !covered {
				dependent++
			}
		}
		if dependent != f.lacking() {
			t.Errorf("%+v leaves %d sets uncovered, and counts %d", shape, dependent, f.lacking())
		}
		if dependent == 0 {
			check(t, "the family", array, shape.t, shape.k, shape.q)
		}
	}
}

func pick(all, indexes []int) (picked []int) {
	for _, i := range indexes {
		picked = append(picked, all[i])
	}
	return picked
}

func TestCoverStartersCoverAllButTheFixedSymbols(t *testing.T) {
	const k, v = 24, 7
	random := rand.New(rand.NewPCG(1, 0))
	for _, constant := range []int{0, k - 1, k} {
		for _, shape := range coverStarterShapes(k, v, constant) {
			shape.period += shape.fixed - 1
			s := newCoverStarter(shape, random)
			for move := 0; move < 100_000 && s.lacking() > 0; move++ {
				s.move()
			}
			array := s.array()
			for _, row := range randomArray(random, nil, 2, k, shape.fixed) {
				for column := range row {
					row[column] += model.Code(shape.moved())
				}
				array = append(array, row)
			}
			check(t, fmt.Sprintf("%+v", shape), array, 2, k, v)
		}
	}
}

func TestClimbEndsOnASmallFamily(t *testing.T) {
	climb := NewClimb(Goal{Strength: 3, Columns: 10, Symbols: 5}, 600, 2, 1)
	climb.Explore(t.Context(), 50_000_000)
	arrays := climb.Arrays(0)
	check(t, "the family", arrays[0], 3, 10, 5)
	checkRows(t, "the family", arrays[0], 2*125-25)
}

func TestStartersThatSucceedCover(t *testing.T) {
	found := 0
	for _, search := range Searches(3, 8, 3, 80, 1) {
		search.Improve(t.Context(), 3_000_000)
		if s, ok := search.(*starter); ok && s.fewest == 0 && s.symbols.moved == 3 {
			found++
			check(t, fmt.Sprintf("%+v", s.columns), s.Array(), 3, 8, 3)
		}
	}
	if found == 0 {
		t.Error("no starters were found")
	}
}

func TestCyclicFamiliesThatSucceedCover(t *testing.T) {
	for _, shape := range []familyShape{{t: 3, k: 13, q: 3, blocks: 2}, {t: 3, k: 20, q: 3, blocks: 3}, {t: 4, k: 10, q: 3, blocks: 2}} {
		f := newCyclicFamily(shape, rand.New(rand.NewPCG(1, 0)))
		for f.lacking() > 0 && f.move() {
			continue
		}
		check(t, fmt.Sprintf("%+v", shape), f.array(), shape.t, shape.k, shape.q)
	}
}

func TestCyclotomyKnowsWhatItLacks(t *testing.T) {
	for _, shape := range []cyclotomicShape{
		{t: 3, k: 11, v: 2, q: 11, shifts: 1}, {t: 4, k: 9, v: 2, q: 19, shifts: 2},
		{t: 3, k: 10, v: 3, q: 67, shifts: 1}, {t: 3, k: 8, v: 4, q: 25, shifts: 4, constantRows: true},
	} {
		c := newCyclotomy(shape, rand.New(rand.NewPCG(1, 0)))
		for c.lacking() > 0 && c.move() {
			continue
		}
		if lacks := missing(c.array(), shape.t, shape.v); lacks != c.lacking()*shape.shifts {
			t.Errorf("%+v lacks %d tuples, and counts %d for each shift", shape, lacks, c.lacking())
		}
	}
}
