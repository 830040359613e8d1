package layout

import (
	"maps"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
)

// Revision is what becomes of a Table, in its own rows and columns.
type Revision struct {
	// Kept lists the rows that stay, in their new order, and Dropped those that go. Any other is no test, and stays where it is.
	Kept, Dropped []int
	// Names are those of further columns, which follow the table's own.
	Names []string
	// Changed holds new texts, by row and column.
	Changed map[int]map[int]string
	// Added holds new tests, which look like the row Like. An empty cell is not filled in.
	Added [][]string
	Like  int

	// Parameters lists the columns that tell tests apart, and Key is equal for the spellings of one value in such a column.
	Parameters []int
	Key        func(column int, text string) string
}

// arrangement knows where the cells of a Table stand in its grid.
type arrangement interface {
	// revise turns a revision into changes of the grid, and returns what the user should know of them.
	revise(t *Table, r Revision, e *edit.Table) (notes []string, err error)
}

// NewEdit returns an edit of the table that changes nothing yet.
func (t *Table) NewEdit() *edit.Table {
	return &edit.Table{Grid: t.whole.Like(), Layout: t.Layout, Area: t.area}
}

// Revise returns the changes to the file that carry out a revision, and what the user should know of them.
func (t *Table) Revise(r Revision) (*edit.Table, []string, error) {
	e := t.NewEdit()
	notes, err := t.arrangement.revise(t, r, e)
	return e, notes, err
}

// track is the rows or the columns of a grid, whichever the tests are.
type track struct {
	*edit.Axis
	direction direction
	// placeOf returns the line or column of a row of the table.
	placeOf func(row int) int
	// fixed lists places among the tests that hold something else, such as a heading.
	fixed []int
	// spare lists the places after the tests that are ready for more.
	spare []int
	// isShared reports whether something stands beside the table in any of some places.
	isShared func(places map[int]bool) bool
}

// rearrange drops and orders the tests.
func (k track) rearrange(t *Table, r Revision) error {
	slots := make([]int, 0, len(r.Kept)+len(r.Dropped))
	dropped := map[int]bool{}
	for _, row := range r.Dropped {
		dropped[k.placeOf(row)] = true
		slots = append(slots, k.placeOf(row))
	}
	kept := make([]int, len(r.Kept))
	for i, row := range r.Kept {
		kept[i] = k.placeOf(row)
	}
	slots = append(slots, kept...)
	slices.Sort(slots)
	sections := k.sections(slots)
	if !slices.IsSorted(kept) && len(sections) > 1 {
		return edit.Refuse("%s: the tests stand in sections, which a new order would mix", t.Start)
	}
	if len(dropped) > 0 && k.isShared(dropped) {
		k.closeUp(sections, kept, dropped)
		return nil
	}
	for place := range dropped {
		k.Remove(place)
	}
	k.fill(slices.Sorted(slices.Values(kept)), kept)
	return nil
}

// sections cuts ascending places wherever a fixed one lies between them.
func (k track) sections(places []int) [][]int {
	var sections [][]int
	for _, fixed := range slices.Sorted(slices.Values(k.fixed)) {
		if before, _ := slices.BinarySearch(places, fixed); before > 0 && before < len(places) {
			sections = append(sections, places[:before])
			places = places[before:]
		}
	}
	return append(sections, places)
}

// closeUp moves the kept tests to the start of their sections, since no whole row or column can go.
func (k track) closeUp(sections [][]int, kept []int, dropped map[int]bool) {
	k.Vacated = map[int]bool{}
	for _, slots := range sections {
		staying := 0
		for _, slot := range slots {
			if !dropped[slot] {
				staying++
			}
		}
		k.fill(slots[:staying], kept[:staying])
		kept = kept[staying:]
		for _, slot := range slots[staying:] {
			k.Vacated[slot] = true
		}
	}
}

// fill gives each slot the cells of a place.
func (k track) fill(slots, places []int) {
	for i, slot := range slots {
		if places[i] == slot {
			continue
		}
		if k.Moved == nil {
			k.Moved = map[int]int{}
		}
		k.Moved[slot] = places[i]
	}
}

// add makes room for the new tests after the last old one, and returns their places.
func (k track) add(t *Table, r Revision) (places []int, notes []string) {
	if len(r.Added) == 0 {
		return nil, nil
	}
	last := k.placeOf(slices.Max(slices.Concat(r.Kept, r.Dropped)))
	spare := lists.First(k.spare, len(r.Added))
	last = slices.Max(append([]int{last}, spare...))
	further, notes := t.makeRoom(k.Axis, k.direction, last, k.placeOf(r.Like), len(r.Added)-len(spare))
	return slices.Concat(spare, further), notes
}

// standsBeside reports whether a cell outside the table passes a test. Of a merged range, only the first counts.
func (t *Table) standsBeside(test func(cell grid.Cell) bool) bool {
	whole := &block{Grid: t.whole}
	if whole.Header != nil || whole.Len() > handKeptRows {
		return false
	}
	for _, row := range whole.asTyped(whole.all()) {
		for c, text := range row.Cells {
			if cell := (grid.Cell{Line: row.Line, Column: c}); grid.Filled(text) && !t.area.Holds(cell) && test(cell) {
				return true
			}
		}
	}
	return false
}

// IsRevisedAs reports whether another table holds just the tests that a revision makes of this one.
func (t *Table) IsRevisedAs(other *Table, r Revision) bool {
	if other.Err != nil || other.Layout != t.Layout {
		return false
	}
	names := slices.Concat(t.Header, r.Names)
	columns := map[int]int{}
	for _, c := range r.Parameters {
		columns[c] = slices.Index(other.Header, names[c])
		// A name may be made up, or be given twice.
		if c < len(other.Header) && (other.Header[c] == names[c] || columns[c] < 0 && len(other.Header) == len(names)) {
			columns[c] = c
		}
	}
	found := map[string]int{}
	for row := range other.Len() {
		found[r.identify(func(c int) string {
			if columns[c] < 0 {
				return ""
			}
			return other.Text(row, columns[c])
		})]++
	}
	wanted := t.revisedTests(r)
	if _, isCrosstab := t.arrangement.(*crosstabCells); isCrosstab { // in which a test that is added again stands once
		return maps.EqualFunc(wanted, found, func(int, int) bool { return true })
	}
	return maps.Equal(wanted, found)
}

// revisedTests counts the rows after a revision, by their values.
func (t *Table) revisedTests(r Revision) map[string]int {
	tests := map[string]int{}
	dropped := slices.Sorted(slices.Values(r.Dropped))
	for row := range t.Len() {
		if _, isDropped := slices.BinarySearch(dropped, row); isDropped {
			continue
		}
		tests[r.identify(func(c int) string {
			if text, changed := r.Changed[row][c]; changed {
				return text
			}
			return t.Text(row, c)
		})]++
	}
	for _, cells := range r.Added {
		tests[r.identify(func(c int) string { return cells[c] })]++
	}
	return tests
}

// identify joins the values of a test.
func (r Revision) identify(cell func(column int) string) string {
	var values strings.Builder
	for _, c := range r.Parameters {
		values.WriteString(r.Key(c, cell(c)))
		values.WriteByte(0)
	}
	return values.String()
}
