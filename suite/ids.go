package suite

import (
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// longSeries is how many rows it takes for a form alone to convince.
const longSeries = 10

// idSign says why a column is an ID, or is "". Being distinct is not enough,
// since every column of a small all-singles suite is.
func (b *binder) idSign(c int) string {
	header, cells := b.frame.Header[c], b.cells[c]
	byHeader, byForm := signs.IsID(header), cells.All(signs.IsTestID)
	headerWords := signs.Words(header)
	endsInID := len(headerWords) > 0 && slices.Contains([]string{"id", "#", "no", "key"}, headerWords[len(headerWords)-1])
	if !byHeader && !byForm && 4*len(cells.List)*len(b.frame.members) < b.frame.Len() {
		return ""
	}
	filled, repeated := b.repeats(c)
	switch {
	case repeated == 0:
	case grid.Blank(header) && !byForm && 5*repeated > filled:
		return ""
	case byHeader && (byForm || endsInID && (filled == repeated+1 || b.runsInSequence(c))), (byHeader || byForm) && filled >= longSeries && 5*repeated <= filled:
		// A test pasted twice, or run twice, must not turn its ID into a parameter.
		b.warn("%s: column %s is taken for the ID, though it repeats itself in %s", b.describe(), b.quoted(c), words.Count(repeated, "row"))
		return "an ID, with repeats"
	default:
		return ""
	}
	first := !slices.ContainsFunc(b.cells[:c], func(t *grid.Texts) bool { return !t.Empty() })
	if byHeader && grid.Filled(header) {
		return "an ID, by its header"
	}
	if byHeader && first {
		return "an ID, as the first column with no header"
	}
	if byForm {
		return "an ID, by its form"
	}
	if endsInID && headerWords[len(headerWords)-1] == "id" && filled >= longSeries {
		return "an ID, by its header"
	}
	if !first && !endsInID && filled < longSeries || !b.runsInSequence(c) {
		return ""
	}
	label, _ := signs.ParseLabel(cells.Filled()[0])
	switch {
	case label.Prefix == "" && first && label.Number <= 1 && (filled >= longSeries || signs.IsNumbering(header) && len(header) > 1), label.Prefix == "" && endsInID:
		return "an ID, since it counts the rows"
	case label.Prefix == "":
		return ""
	case endsInID, label.IsCode() && (filled >= longSeries || !b.hasCodesAfter(c)), first && label.NamesTest() && (filled >= longSeries || len(label.Prefix) > 1 || signs.IsNumbering(header)):
		return "an ID, by its form"
	}
	return ""
}

// runsInSequence reports whether a column's cells are labels whose numbers run nearly in sequence.
func (b *binder) runsInSequence(c int) bool {
	const enough = 1000
	filled := b.cells[c].Filled()
	return signs.NearlyInSequence(signs.ParseLabels(filled[:min(len(filled), enough)]))
}

// holdsCodes reports whether every cell of a column is such as "PAY-7".
func (b *binder) holdsCodes(c int) bool {
	return !b.cells[c].Empty() && b.cells[c].All(func(text string) bool {
		label, ok := signs.ParseLabel(text)
		return ok && label.IsCode()
	})
}

// hasCodesAfter reports whether a later column has codes too, as in a suite whose values are all named so.
func (b *binder) hasCodesAfter(c int) bool {
	for later := c + 1; later < len(b.columns); later++ {
		if b.holdsCodes(later) && !signs.IsBookkeeping(b.frame.Header[later]) {
			return true
		}
	}
	return false
}

// isOnlyID reports whether a column such as "Test case ID" is the first to tell the tests apart.
func (b *binder) isOnlyID(c int) bool {
	return signs.IsID(b.frame.Header[c]) && len(b.withRole(coded.ID)) == 0
}

// repeats counts the filled cells of a column, and those that repeat an earlier one in their table.
func (b *binder) repeats(c int) (filled, repeated int) {
	cells := b.cells[c]
	blank := make([]bool, len(cells.List))
	for i, text := range cells.List {
		blank[i] = grid.Blank(text)
	}
	lastTable := make([]int, len(cells.List)) // 1 + its index, or 0
	indexes := cells.ByRow()
	for t, m := range b.frame.members {
		first, end := b.frame.rowsOf(m)
		for _, index := range indexes[first:end] {
			if blank[index] {
				continue
			}
			filled++
			if lastTable[index] == t+1 {
				repeated++
			}
			lastTable[index] = t + 1
		}
	}
	return filled, repeated
}
