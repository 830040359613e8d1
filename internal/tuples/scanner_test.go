package tuples

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/internal/simd"
	"github.com/tway/tway/model"
)

func TestIndexHoldsEachCellBothWays(t *testing.T) {
	random := oracle.NewRandom(1)
	om := oracle.Plain(3, 64, 70, 1, 50, 63, 64, 40, 2) // two narrow tiles, and values astride words
	tests := random.Tests(om, blockRows+70, 0.9, 0.1)
	x := indexOf(layoutOf(om, AsWritten), tests)
	if err := x.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, p := range x.Order[x.wide:] {
		for v := range x.Sizes[p] {
			bit := x.offsets[p] + v
			withValue := x.rowsOf(bit)
			for row, test := range tests {
				inVector := bitset.Set(x.vectors[bit/tileBits][row][:]).Has(bit % tileBits)
				inSet := withValue.bits.Has(row)
				want := test[p] == v
				if inVector != want || inSet != want {
					t.Fatalf("row %d, p%d = %d: in the vector %t, in the set %t; want %t", row, p, v, inVector, inSet, want)
				}
				if want && !slices.Contains(withValue.occupied, int32(row/64)) {
					t.Fatalf("row %d, p%d = %d: its word is not listed as occupied", row, p, v)
				}
			}
		}
	}
}

func TestScannerOnSmallSuites(t *testing.T) {
	for seed := range 150 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := oracle.NewRandom(seed)
			om := random.Model()
			tests := random.Tests(om, 1+random.IntN(150), 1, 0.1*float64(seed%3))
			strength := 1 + random.IntN(min(len(om.Negative), MaxStrength))
			checkScanner(t, om, Ordering(seed%2 == 0), tests, strength)
		})
	}
}

func TestScannerOnEachFastPath(t *testing.T) {
	for name, c := range map[string]struct {
		sizes                  []int
		rows, copies, strength int
		skew, empty, negatives float64
	}{
		"seeking rare values":      {sizes: slices.Repeat([]int{4}, 6), rows: 6000, copies: 1, strength: 3, skew: 0.15},
		"negative values":          {sizes: []int{3, 5, 3, 5, 3, 5}, rows: 3000, copies: 1, strength: 4, skew: 0.4, empty: 0.05, negatives: 0.5},
		"several tiles":            {sizes: slices.Repeat([]int{33, 2, 64, 5}, 3), rows: 600, copies: 1, strength: 3, skew: 0.6, negatives: 0.3},
		"wide parameters":          {sizes: []int{3, 300, 2, 70, 4}, rows: 3000, copies: 1, strength: 3, skew: 1, empty: 0.05, negatives: 0.5},
		"saturated lists":          {sizes: []int{65, 2, 2, 2}, rows: 20000, copies: 1, strength: 3, skew: 1},
		"no groups":                {sizes: []int{3, 4, 2, 5, 3, 4, 3}, rows: 400, copies: 1, strength: 5, skew: 0.8, empty: 0.05, negatives: 0.3},
		"no groups, several tiles": {sizes: slices.Repeat([]int{33, 2, 64, 5}, 4), rows: 150, copies: 1, strength: 3, skew: 0.9, empty: 0.05},
		"long batches":             {sizes: []int{40, 40, 3, 50}, rows: 40000, copies: 1, strength: 3, skew: 0.95},
		"duplicate rows":           {sizes: slices.Repeat([]int{5}, 5), rows: 300, copies: 30, strength: 3, skew: 0.5, empty: 0.1, negatives: 0.3},
	} {
		t.Run(name, func(t *testing.T) {
			random, om := oracle.NewRandom(1), oracle.Plain(c.sizes...)
			random.AddNegatives(om, c.negatives)
			tests := slices.Repeat(random.Tests(om, c.rows, c.skew, c.empty), c.copies)
			random.Shuffle(len(tests), func(i, j int) { tests[i], tests[j] = tests[j], tests[i] })
			checkScanner(t, om, AsWritten, tests, c.strength)
		})
	}
}

// checkScanner compares all three modes with brute force, on most of the tests, with and without vector instructions.
func checkScanner(t *testing.T, om oracle.Model, ordering Ordering, tests [][]int, strength int) {
	checkScannerAsItIs(t, om, ordering, tests, strength)
	if simd.Available {
		simd.Available = false
		defer func() { simd.Available = true }()
		checkScannerAsItIs(t, om, ordering, tests, strength)
	}
}

func checkScannerAsItIs(t *testing.T, om oracle.Model, ordering Ordering, tests [][]int, strength int) {
	rows := bitset.Full(len(tests))
	selected := slices.Clone(tests)
	for row, test := range tests {
		if row%7 == 3 || om.Negatives(test) > 1 {
			rows.Remove(row)
			selected[row] = nil
		}
	}
	firstRows := om.Tuples(selected, strength)

	layout := layoutOf(om, ordering)
	selection := mustSelect(t, indexOf(layout, tests), rows, strength)
	counting := selection.NewScanner(CountOnly)
	keeping := selection.NewScanner(KeepTuples)
	crediting := selection.NewScanner(CreditRows)
	total := 0
	for prefix := range Prefixes(layout.Order, strength) {
		counts := counting.Scan(prefix)
		if !slices.Equal(keeping.Scan(prefix), counts) || !slices.Equal(crediting.Scan(prefix), counts) {
			t.Fatalf("the modes disagree on the prefix %v", prefix)
		}
		for i, last := range layout.Lasts(prefix) {
			covered := coveredTuples(keeping, prefix, last)
			if int64(len(covered)) != counts[i] {
				t.Fatalf("%v and %d: %d tuples are counted, but %d listed", prefix, last, counts[i], len(covered))
			}
			for _, tuple := range covered {
				if _, found := firstRows[tuple]; !found {
					t.Fatalf("%v is not covered", tuple)
				}
			}
			total += len(covered)
		}
	}
	if total != len(firstRows) {
		t.Errorf("%d tuples are covered, want %d", total, len(firstRows))
	}

	credits, wantCredits := make([]int64, len(tests)), make([]int64, len(tests))
	crediting.Credits(credits)
	for _, row := range firstRows {
		wantCredits[row]++
	}
	if !slices.Equal(credits, wantCredits) {
		t.Error("tuples are not credited to the first rows that cover them")
	}
}

func coveredTuples(s *Scanner, prefix []int, last int) []oracle.Tuple {
	set := append(slices.Clone(prefix), last)
	ranks := bitset.New(s.Span(set))
	s.Covered(last, ranks)
	var covered []oracle.Tuple
	var tuple model.Tuple
	for rank := range ranks.All() {
		tuple = s.Unrank(set, rank, tuple)
		tuple.Sort()
		var converted oracle.Tuple
		for _, c := range tuple {
			converted = converted.With(c.Parameter, int(c.Value))
		}
		covered = append(covered, converted)
	}
	return covered
}
