package xlsx

import (
	"errors"
	"iter"
	"slices"

	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
)

// merger works out the merged ranges of the edited sheet. Every cell of one reads as its
// first cell, its anchor, so each piece of a range that is split takes over the anchor's text.
type merger struct {
	*editor
	textRows []int // the rows in which texts are set, ascending
	merged   []formula.Range
	taken    map[formula.Point]bool // the cells of the ranges that may have new lines
	visited  int64                  // cells, towards MaxCells
}

func (e *editor) moveMerges() {
	list := e.edited.root.child("mergeCells")
	var old []formula.Range
	for _, merge := range list.named("mergeCell") {
		if r, ok := formula.ParseRange(merge.get("ref")); ok {
			old = append(old, r)
		}
	}
	m := merger{editor: e, textRows: sortedKeys(e.texts), taken: map[formula.Point]bool{}}
	for _, r := range old {
		m.move(r)
	}
	for _, r := range old {
		m.repeat(r, formula.Rows)
		m.repeat(r, formula.Columns)
	}
	if slices.Equal(old, m.merged) {
		return
	}
	list.children = nil
	for _, r := range m.merged {
		list.add("mergeCell").set("ref", r.String())
	}
	list.recount()
	if len(m.merged) == 0 {
		e.edited.root.remove("mergeCells")
	}
}

// cells yields the positions of a range. Ranges that are vast, or that overlap, could otherwise take any time.
func (m *merger) cells(r formula.Range) iter.Seq[formula.Point] {
	return func(yield func(formula.Point) bool) {
		m.visited += r.Size()
		if m.visited > MaxCells {
			m.fail(errors.New("the sheet has too many merged cells to be edited"))
			return
		}
		for row := r[formula.Rows].First; row <= r[formula.Rows].Last; row++ {
			for column := r[formula.Columns].First; column <= r[formula.Columns].Last; column++ {
				if !yield(formula.Point{row, column}) {
					return
				}
			}
		}
	}
}

// setIn returns the positions of a range at which texts are set.
func (m *merger) setIn(r formula.Range) []formula.Point {
	var set []formula.Point
	first, _ := slices.BinarySearch(m.textRows, r[formula.Rows].First)
	for _, row := range m.textRows[first:] {
		if !r[formula.Rows].Has(row) {
			break
		}
		for at := range m.cells(r.With(formula.Rows, formula.Interval{First: row, Last: row})) {
			if _, isSet := m.texts.get(at); isSet {
				set = append(set, at)
			}
		}
	}
	return set
}

func (m *merger) move(old formula.Range) {
	d := m.plan.Tests
	// A title above the tests, or beside them, stretches over the new ones.
	var growth move.Growth
	growth[d] = old[d].Len() > 1 && old[d.Other()].Last < m.plan.Area[d.Other()].First
	for _, piece := range m.plan.Pieces(old, growth) {
		for _, part := range m.split(piece, old.First()) {
			m.settle(part, old.First())
		}
		if m.plan.Disturbs(old, growth) {
			m.take(piece)
		}
	}
}

// split cuts a range before and after each line in which a text is set, and before that of the anchor.
func (m *merger) split(r formula.Range, anchor formula.Point) []formula.Range {
	d := m.plan.Tests
	cuts := []int{r[d].First, r[d].Last + 1}
	if at, stays := m.plan.FollowCell(anchor); stays && r.Has(at) {
		cuts = append(cuts, at[d])
	}
	for _, at := range m.setIn(r) {
		if text, _ := m.texts.get(at); m.hasText(anchor, text) {
			m.texts.delete(at)
		} else {
			cuts = append(cuts, at[d], at[d]+1)
		}
	}
	cuts = sortedSet(cuts)
	var parts []formula.Range
	for i := range len(cuts) - 1 {
		parts = append(parts, r.With(d, formula.Interval{First: cuts[i], Last: cuts[i+1] - 1}))
	}
	return parts
}

// settle merges a part of a range again if its cells agree, and otherwise fills each.
func (m *merger) settle(part formula.Range, anchor formula.Point) {
	set := m.setIn(part)
	if len(set) == 0 || int64(len(set)) == part.Size() && m.agree(set) {
		m.fill(part.First(), anchor)
		m.merge(part, set)
		return
	}
	for at := range m.cells(part) {
		m.fill(at, anchor)
	}
}

func (m *merger) fill(at, anchor formula.Point) {
	if c := m.plan.Cell(at); c.IsNew || pointOf(c.From) != anchor {
		m.fills.put(at, anchor)
	}
}

// agree reports whether the same text is set at some positions.
func (m *merger) agree(set []formula.Point) bool {
	return !slices.ContainsFunc(set, func(at formula.Point) bool {
		first, _ := m.texts.get(set[0])
		text, _ := m.texts.get(at)
		return text != first
	})
}

// merge leaves a text only in the first cell.
func (m *merger) merge(r formula.Range, set []formula.Point) {
	if r.Size() > 1 {
		m.merged = append(m.merged, r)
	}
	for _, at := range set {
		if at != r.First() {
			m.texts.put(at, "")
		}
	}
}

func (m *merger) take(r formula.Range) {
	for at := range m.cells(r) {
		m.taken[at] = true
	}
}

// repeat gives a range that lies within one line to the new lines that are like that.
func (m *merger) repeat(old formula.Range, d formula.Dimension) {
	if old[d].Len() > 1 {
		return
	}
	for _, position := range m.plan.Axes[d].Copies(old[d].First) {
		r := m.plan.Shift(old, move.Fixed).With(d, formula.Interval{First: position, Last: position})
		if set := m.setIn(r); m.canRepeat(r, d, set) {
			m.merge(r, set)
			m.take(r)
		}
	}
}

// canRepeat reports whether each cell of a range in a new line would read as it should, if merged.
func (m *merger) canRepeat(r formula.Range, d formula.Dimension, set []formula.Point) bool {
	first, isFirstSet := m.texts.get(r.First())
	if !m.agree(set) || len(set) > 0 && !isFirstSet {
		return false
	}
	for at := range m.cells(r) {
		if _, isSet := m.texts.get(at); m.taken[at] || !isSet && first != "" && !m.isContinuation(at, d.Other()) {
			return false
		}
	}
	return true
}

// isContinuation reports whether a cell's line has no values of its own, but only widens the one before.
func (m *merger) isContinuation(at formula.Point, d formula.Dimension) bool {
	return len(m.line(d, pointOf(m.plan.Cell(at).From)[d]).byText) == 0
}
