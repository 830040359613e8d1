package xlsx

import (
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/suite/internal/xlsx/move"
	"github.com/tway/tway/table"
)

// longestText is the most that a cell holds, in UTF-16 units.
const longestText = 32_767

func isTooLong(text string) bool {
	return len(text) > longestText && len(utf16.Encode([]rune(text))) > longestText
}

func (e *editor) makePlan() {
	setting := move.Setting{Edited: e.edited.index}
	for _, entry := range e.book.sheets {
		setting.Sheets = append(setting.Sheets, entry.name)
	}
	e.plan = move.NewPlan(e.table, setting)
	if e.plan.Area.Size() == 0 {
		e.fail(fmt.Errorf("the table is not within sheet %s", words.Quote(e.edited.name)))
	}
	if e.table.Layout == coded.Columns {
		e.plan.Tests = formula.Columns
	}
	e.plan.Crossed = e.table.Layout == coded.Crosstab
	e.plan.Alone = e.standsAlone()
}

// placeTexts finds the position of each text that is set.
func (e *editor) placeTexts() {
	rows, columns := e.plan.Axes[formula.Rows], e.plan.Axes[formula.Columns]
	var targets []int
	for row := 1; row <= e.lastRow(); row++ {
		targets = targets[:0]
		for _, id := range []int{rows.ID(row), e.table.Occupant(rows.ID(row))} {
			for column := range e.table.Texts(id) {
				targets = columns.AppendTargets(targets, column)
			}
		}
		for _, column := range sortedSet(targets) {
			at := formula.Point{row, column}
			if c := e.plan.Cell(at); c.IsSet && !c.IsVacated {
				e.texts.put(at, table.Plain(c.Text))
			}
		}
	}
}

// lastRow returns the position of the last row that may have cells.
func (e *editor) lastRow() int {
	rows := e.plan.Axes[formula.Rows]
	last := rows.End() - 1
	if old := e.edited.rows; len(old) > 0 {
		last = max(last, rows.Start(old[len(old)-1].line))
	}
	return last
}

// newDimension tells whether a cell's row or its column is new, unless both or neither are.
func newDimension(ids formula.Point) (d formula.Dimension, justOne bool) {
	if edit.IsNew(ids[formula.Columns]) {
		d = formula.Columns
	}
	return d, edit.IsNew(ids[formula.Rows]) != edit.IsNew(ids[formula.Columns])
}

// standsAlone reports whether the lines of the tests hold nothing outside the table.
func (e *editor) standsAlone() bool {
	across := e.plan.Tests.Other()
	area, limits := e.plan.Area, formula.Sheet[across]
	before := area.With(across, formula.Interval{First: limits.First, Last: area[across].First - 1})
	after := area.With(across, formula.Interval{First: area[across].Last + 1, Last: limits.Last})
	return !e.edited.hasContentIn(before) && !e.edited.hasContentIn(after)
}

func pointOf(c grid.Cell) formula.Point { return formula.Point{c.Line, c.Column} }

// dropNeedlessTexts leaves a cell as it is if it has its text already, and checks the others.
func (e *editor) dropNeedlessTexts() {
	for _, row := range sortedKeys(e.texts) {
		for _, column := range sortedKeys(e.texts[row]) {
			at, text := formula.Point{row, column}, e.texts[row][column]
			c := e.plan.Cell(at)
			_, isFilled := e.fills.get(at)
			if !c.IsNew && !isFilled && !e.headings[at] && e.hasText(pointOf(c.From), text) {
				e.texts.delete(at)
			}
			e.checkText(at, text)
		}
	}
}

// hasText reports whether an old cell reads as a text. A formula that has no saved result reads as none.
func (e *editor) hasText(place formula.Point, text string) bool {
	c := e.edited.cell(place)
	if c != nil && c.formula != nil && !c.formula.hasResult() {
		return false
	}
	return e.valueOf(c).text == text
}

func (e *editor) checkText(at formula.Point, text string) {
	switch {
	case !utf8.ValidString(text):
		e.fail(fmt.Errorf("the text for %s is not UTF-8", e.edited.describe(at)))
	case isTooLong(text):
		e.fail(fmt.Errorf("the text for %s is too long: a cell holds up to %s characters; write CSV or Parquet", e.edited.describe(at), words.Number(longestText)))
	}
}
