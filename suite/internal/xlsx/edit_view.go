package xlsx

import (
	"strings"

	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// moveView keeps the same cells frozen, in sight and selected.
func (e *editor) moveView(view *element) {
	if !e.plan.Shifts() {
		return
	}
	nearest := func(r formula.Range) formula.Range { return e.plan.Nearest(r.First()).Range() }
	moveAttribute(view, "topLeftCell", nearest)
	for _, pane := range view.named("pane") {
		moveAttribute(pane, "topLeftCell", nearest)
		if strings.HasPrefix(pane.get("state"), "frozen") { // the split of any other is a distance
			e.moveSplit(pane, "ySplit", formula.Rows)
			e.moveSplit(pane, "xSplit", formula.Columns)
		}
	}
	for _, selection := range view.named("selection") {
		old := selection.get("activeCell")
		moveAttribute(selection, "activeCell", nearest)
		if active := selection.get("activeCell"); active != old {
			selection.set("sqref", active)
			selection.unset("activeCellId")
		}
	}
}

// linesBefore returns how many lines now stand before the one that had some number before it.
func (e *editor) linesBefore(count int, d formula.Dimension) int {
	first := formula.Sheet[d].First
	return e.plan.Axes[d].Nearest(first+count) - first
}

func (e *editor) moveSplit(pane *element, name string, d formula.Dimension) {
	old, _ := pane.number(name)
	if old == 0 {
		return
	}
	// New lines at the split scroll, and a pane with no frozen line would be malformed.
	frozen := max(e.linesBefore(old, d)-e.plan.Axes[d].AddedAfter(formula.Sheet[d].First+old-1), 1)
	pane.setNumber(name, frozen)
	moveAttribute(pane, "topLeftCell", func(r formula.Range) formula.Range {
		corner := r.First()
		corner[d] = max(corner[d], formula.Sheet[d].First+frozen)
		return corner.Range()
	})
}

// moveBreaks moves page breaks, each of which is known by the number of lines before it. It reports whether any is left.
func (e *editor) moveBreaks(breaks *element, d formula.Dimension) bool {
	held, manual := len(breaks.children), 0
	taken := map[int]bool{0: true}
	breaks.keep(func(pageBreak *element) bool {
		old, _ := pageBreak.number("id")
		count := e.linesBefore(old, d)
		if taken[count] {
			return false
		}
		taken[count] = true
		pageBreak.setNumber("id", count)
		if isTrue(pageBreak.get("man")) {
			manual++
		}
		return true
	})
	if len(breaks.children) < held {
		breaks.setNumber("manualBreakCount", manual)
	}
	return len(breaks.children) > 0 || held == 0
}
