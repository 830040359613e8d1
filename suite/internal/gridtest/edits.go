package gridtest

import (
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
)

// NewColumn is the name of the column that RandomEdit may add.
const NewColumn = "new"

// RandomEdit removes, moves, sets and adds rows of a grid, and may add a column. It draws
// new texts from those of a column, and leaves alone a column that has none.
// At least one old row stays. It returns the edit, and the rows that should come of it.
func RandomEdit(random *rand.Rand, g *grid.Grid, texts func(column int) []string) (*edit.Table, [][]string) {
	lines := Lines(g)
	width := g.Width()
	last := lines[len(lines)-1]
	t := &edit.Table{Grid: g, Area: grid.Span{First: grid.Cell{Line: lines[0]}, Last: grid.Cell{Line: last, Column: width - 1}}}
	var columns []int
	for c := range width {
		columns = append(columns, c)
	}
	if random.IntN(3) == 0 {
		columns = append(columns, t.Columns.Add(width-1, width-1))
		t.SetName(columns[width], NewColumn)
	}
	setSome := func(id int, row []string) []string {
		row = append(row, make([]string, len(columns)-len(row))...)
		for c, column := range columns {
			choices := []string{"", "007", "12"}
			if c < width {
				choices = texts(c)
			}
			if len(choices) > 0 && random.IntN(3) == 0 {
				row[c] = choices[random.IntN(len(choices))]
				t.Set(id, column, row[c])
			}
		}
		return row
	}

	kept := random.Perm(len(lines))[:1+random.IntN(len(lines))]
	slots := slices.Sorted(slices.Values(kept))
	if random.IntN(2) == 0 {
		kept = slots
	}
	t.Rows.Moved = map[int]int{}
	var want [][]string
	for row, line := range lines {
		if at, stays := slices.BinarySearch(slots, row); !stays {
			t.Rows.Remove(line)
		} else {
			if kept[at] != row {
				t.Rows.Moved[line] = lines[kept[at]]
			}
			want = append(want, setSome(lines[kept[at]], Cells(g)[kept[at]]))
		}
		for random.IntN(4) == 0 {
			want = append(want, setSome(t.Rows.Add(line, lines[random.IntN(len(lines))]), nil))
		}
	}
	return t, want
}

// Records returns the filled cells of some rows by their columns' names, leaving out the rows that have none.
func Records(names []string, rows [][]string) []map[string]string {
	var records []map[string]string
	for _, row := range rows {
		record := map[string]string{}
		for c, cell := range row {
			if cell != "" {
				record[names[c]] = cell
			}
		}
		if len(record) > 0 {
			records = append(records, record)
		}
	}
	return records
}
