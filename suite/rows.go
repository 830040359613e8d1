package suite

import (
	"context"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// Some things about a row are known only once the columns have their roles.

// dropOtherRows leaves out the rows that have no value at all: a test's further steps, and remarks.
func (b *binder) dropOtherRows(ctx context.Context) error {
	parameters := b.withRole(coded.Parameter)
	if len(parameters) == 0 || slices.ContainsFunc(parameters, func(c int) bool { return !slices.ContainsFunc(b.cells[c].List, isEmptyCell) }) {
		return nil
	}
	blanks := b.frame.CountMatches(parameters, func(_ int, text string) bool { return isEmptyCell(text) })
	blanksAreValues := !slices.ContainsFunc(parameters, func(c int) bool { return !b.blankIsValue(c) })
	b.frame.continuations = map[int][]continuation{}
	var dropped, kept []int
	for row, n := range blanks {
		if int(n) < len(parameters) || blanksAreValues && !b.continues(row) || b.startsTest(row) {
			kept = append(kept, row)
			continue
		}
		cells := b.frame.Rows(row, row+1)[0].Cells
		m, _ := b.frame.locate(row)
		reason := "a row with no values"
		if len(kept) > 0 && b.continues(row) {
			reason = "a further row of the test above"
		}
		if len(kept) > 0 {
			above := kept[len(kept)-1]
			further := continuation{origin: row, cells: cells, belongs: b.continues(row) || b.withRole(coded.ID) == nil}
			b.frame.continuations[above] = append(b.frame.continuations[above], further)
		}
		text := cells[max(slices.IndexFunc(cells, grid.Filled), 0)]
		b.leftOut[m.part] = append(b.leftOut[m.part], coded.LeftOut{Place: b.frame.place(row), Reason: reason, Text: strings.Join(strings.Fields(text), " ")})
		dropped = append(dropped, row)
	}
	if dropped == nil {
		return nil
	}
	b.frame.replaceRows(b.frame.Without(dropped), kept)
	return b.gatherCells(ctx)
}

// isEmptyCell is grid.Blank, but for the empty text that JSON and Parquet keep as a value.
func isEmptyCell(text string) bool { return strings.TrimSpace(text) == "" }

// continues reports whether a row has no ID of its own, in a suite that has IDs.
func (b *binder) continues(row int) bool {
	ids := b.withRole(coded.ID)
	if len(ids) == 0 || row == 0 {
		return false
	}
	id := b.frame.Text(row, ids[0])
	return grid.Blank(id) || id == b.frame.Text(row-1, ids[0])
}

// startsTest reports whether a row with no values is a test all the same: by its format, its result, a numbered ID, or since tway added it.
func (b *binder) startsTest(row int) bool {
	if m, _ := b.frame.locate(row); m.Settled {
		return true
	}
	hasResult := slices.ContainsFunc(b.withRole(coded.Result), func(c int) bool { return !signs.IsNothing(b.frame.Text(row, c)) })
	hasID := slices.ContainsFunc(b.withRole(coded.ID), func(c int) bool {
		_, numbered := signs.ParseLabel(b.frame.Text(row, c))
		return numbered
	})
	added := slices.ContainsFunc(b.columnsNamed(coded.AddedColumn), func(c int) bool { return grid.Filled(b.frame.Text(row, c)) })
	return added || (hasResult || hasID) && !b.continues(row)
}

// blankIsValue reports whether a blank cell of a parameter's column stands for a value.
func (b *binder) blankIsValue(c int) bool {
	return b.markOf(c) != "" || b.Model != nil && b.knows(b.columns[c].Parameter, "")
}

// fillDown completes the first parameters where each value is written once, at the start of its
// rows. That is what merged cells come to in a format that has none.
func (b *binder) fillDown(ctx context.Context) error {
	parameters := b.withRole(coded.Parameter)
	only := b.frame.members[0]
	if b.Layout != "" || b.Partial || len(b.frame.members) > 1 || only.Layout != coded.Rows || only.Settled || only.format.hasNull {
		return nil
	}
	grouped := 0
	for grouped < len(parameters)-1 && b.headsGroups(parameters[grouped], parameters[:grouped]) {
		grouped++
	}
	if grouped == 0 || slices.ContainsFunc(b.cells[parameters[grouped]].List, grid.Blank) {
		return nil
	}
	rows := b.frame.Rows(0, b.frame.Len())
	for r := 1; r < len(rows); r++ {
		for _, c := range parameters[:grouped] {
			if grid.Blank(rows[r].Cells[c]) {
				rows[r].Cells[c] = rows[r-1].Cells[c]
			}
		}
	}
	completed := b.frame.Like()
	if err := completed.AddRows(rows); err != nil {
		return err
	}
	b.frame.Grid = completed
	b.frame.filledDown = parameters[:grouped]
	for _, c := range parameters[:grouped] {
		b.decide(remedy.Ask("a blank in %s repeats the value above, since each is written only where it starts", b.quoted(c)).
			With(remedy.Layout.Set(string(coded.Rows), "to take the rows as they stand")))
	}
	return b.gatherCells(ctx)
}

// headsGroups reports whether a column is mostly blank, and has each value once within each group of the columns before it.
func (b *binder) headsGroups(c int, outer []int) bool {
	cells := b.cells[c]
	if len(cells.Filled()) < 2 || !slices.ContainsFunc(cells.List, grid.Blank) || b.blankIsValue(c) || len(cells.List) > model.MaxValues {
		return false
	}
	seen, filled := map[int32]bool{}, 0
	for row, index := range cells.ByRow() {
		starts := row == 0 || slices.ContainsFunc(outer, func(o int) bool { return grid.Filled(b.frame.Text(row, o)) })
		if starts {
			clear(seen)
		}
		if grid.Blank(cells.List[index]) {
			if starts {
				return false
			}
			continue
		}
		if seen[index] {
			return false
		}
		seen[index] = true
		filled++
	}
	return 2*filled <= b.frame.Len()
}

// withdrawn returns why tests of some tables are withdrawn, by row from their first.
func (b *binder) withdrawn(members []member) map[int]string {
	reasons := map[int]string{}
	start := b.sourceOf(members).first
	own := b.columnsNamed(coded.WithdrawnColumn)
	for _, m := range members {
		if m.Withdrawn == "" && len(m.Struck) == 0 && own == nil {
			continue
		}
		first, end := b.frame.rowsOf(m)
		for row := first; row < end; row++ {
			// A note that is struck through withdraws nothing.
			struck := slices.ContainsFunc(m.Struck[b.frame.origin(row)-m.first], func(c int) bool {
				return b.columns[m.columns[c]].Role != coded.Note || m.Layout == coded.Crosstab
			})
			switch {
			case m.Withdrawn != "":
				reasons[row-start] = m.Withdrawn
			case struck:
				reasons[row-start] = "struck through"
			case own != nil && grid.Filled(b.frame.Text(row, own[0])):
				reasons[row-start] = strings.TrimSpace(b.frame.Text(row, own[0]))
			}
		}
	}
	return reasons
}
