package grid

import (
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/simd"
)

// Texts is the different cells of a column, in order of first appearance.
type Texts struct {
	List []string

	grid   *Grid
	column int
	// indexes holds, by batch and then code, the index in List.
	indexes        [][]int32
	counts, firsts []int // by index; made on demand
}

// Texts gathers the different cells of a column.
func (g *Grid) Texts(column int) *Texts {
	t := &Texts{grid: g, column: column, indexes: make([][]int32, len(g.Batches))}
	known := map[string]int32{}
	for b := range g.Batches {
		inBatch := g.Batches[b].texts(column)
		t.indexes[b] = make([]int32, len(inBatch))
		for code, text := range inBatch {
			index, found := known[text]
			if !found {
				index = int32(len(t.List))
				known[text] = index
				t.List = append(t.List, text)
			}
			t.indexes[b][code] = index
		}
	}
	return t
}

// Translate returns, for every row, the meaning of its text. Meanings are by index in t.List.
func Translate[T any](t *Texts, meanings []T) []T {
	rows := make([]T, t.grid.Len())
	var byCode []T
	for b := range t.grid.Batches {
		batch := &t.grid.Batches[b]
		byCode = byCode[:0]
		for _, index := range t.indexes[b] {
			byCode = append(byCode, meanings[index])
		}
		codes := batch.codes(t.column)
		out := rows[batch.first:][:len(codes)]
		translate(out, codes, byCode)
	}
	return rows
}

func translate[T any](out []T, codes []uint16, meanings []T) {
	// The values of a parameter are most of what is translated, and they fit in a register.
	var few [32]uint16
	if values, areValues := any(meanings).([]uint16); areValues && len(values) <= len(few) && simd.Available {
		copy(few[:], values)
		simd.Translate(any(out).([]uint16), codes, &few)
		return
	}
	for at, code := range codes {
		out[at] = meanings[code]
	}
}

// ByRow returns each row's index in List.
func (t *Texts) ByRow() []int32 {
	indexes := make([]int32, len(t.List))
	for i := range indexes {
		indexes[i] = int32(i)
	}
	return Translate(t, indexes)
}

// Count returns how many rows hold a text.
func (t *Texts) Count(index int) int {
	t.tally()
	return t.counts[index]
}

// First returns the first row that holds a text.
func (t *Texts) First(index int) int {
	t.tally()
	return t.firsts[index]
}

func (t *Texts) tally() {
	if t.counts != nil {
		return
	}
	t.counts = make([]int, len(t.List))
	t.firsts = make([]int, len(t.List))
	for row, index := range slices.Backward(t.ByRow()) {
		t.counts[index]++
		t.firsts[index] = row
	}
}

// Filled returns the texts that are not blank.
func (t *Texts) Filled() []string { return lists.Filter(t.List, Filled) }

// Empty reports whether every cell is blank.
func (t *Texts) Empty() bool { return !slices.ContainsFunc(t.List, Filled) }

// All reports whether every filled text passes a test.
func (t *Texts) All(test func(text string) bool) bool {
	return !slices.ContainsFunc(t.List, func(text string) bool { return Filled(text) && !test(text) })
}

// CountExpected counts the different names among some cells that are expected.
// It asks about each once, since a wide row of tests repeats a few values.
func CountExpected(cells []string, expected func(name string) bool) (names int) {
	asked := map[string]bool{}
	for _, cell := range cells {
		if asked[cell] {
			continue
		}
		asked[cell] = true
		if Filled(cell) && expected(cell) {
			names++
		}
	}
	return names
}
