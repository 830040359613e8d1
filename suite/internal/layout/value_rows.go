package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// Some tables with tests as columns have a row for each value, and a mark where a test has it:
//
//	OS       Windows  X     X
//	         Linux       X
//	Browser  Edge     X  X
//
// The parameter's name stands to the left of its values, or on a row of its own above them.

// rowGroup is the rows under one name.
type rowGroup struct {
	name        string
	rows        []labelledRow
	valueColumn int
}

// isTick reports whether a cell only picks a value: a mark, a yes, or any other lone letter.
func isTick(cell string) bool {
	yes, isAnswer := signs.Answer(cell)
	loneLetter := utf8.RuneCountInString(strings.TrimSpace(cell)) == 1 && !signs.IsNumber(cell) && !isAnswer
	return signs.IsMark(cell) || yes || loneLetter
}

func (c *columnTable) onlyTicks(row labelledRow) bool {
	cells := slices.DeleteFunc(pick(row.Cells, c.tests), signs.IsNothing)
	return count(cells, isTick) == len(cells)
}

// groupValueRows gathers the rows under each name. Where no column holds values, all are one group with no name.
func (c *columnTable) groupValueRows(rows []labelledRow) []rowGroup {
	valueColumn := c.findValueColumn(rows)
	groups := []rowGroup{{valueColumn: valueColumn}}
	for r, row := range rows {
		name, starts := c.groupName(rows, r, valueColumn)
		if last := groups[len(groups)-1]; starts && (name != last.name || name == "") {
			groups = append(groups, rowGroup{name: name, valueColumn: valueColumn})
		}
		last := &groups[len(groups)-1]
		last.rows = append(last.rows, row)
	}
	return groups
}

// findValueColumn returns the first label column that every row of ticks fills, each with another text than the row above, or -1.
func (c *columnTable) findValueColumn(rows []labelledRow) int {
	ticked := slices.DeleteFunc(slices.Clone(rows), func(row labelledRow) bool {
		return !row.hasCells || row.action || !c.onlyTicks(row)
	})
	if len(ticked) == 0 {
		return -1
	}
	for at := range ticked[0].labels {
		own := 0
		for _, row := range ticked {
			if grid.Filled(row.labels[at]) && (at > 0 || !signs.IsNumber(row.labels[at])) {
				own++
			}
		}
		namesBeside := false
		for r := 1; r < len(rows) && at+1 < len(rows[r].labels); r++ {
			namesBeside = namesBeside || grid.Filled(rows[r].labels[at]) && rows[r].labels[at] == rows[r-1].labels[at]
		}
		if 2*own > len(ticked) && !namesBeside && (at > 0 || own == len(ticked)) {
			return at
		}
	}
	return -1
}

// groupName returns the name that a row starts, if it starts a group. A row that is no part of any starts one with no name.
func (c *columnTable) groupName(rows []labelledRow, r, valueColumn int) (name string, starts bool) {
	row := rows[r]
	switch {
	case valueColumn < 0:
		return "", false
	case row.action || row.hasCells && !c.onlyTicks(row):
		return "", true
	case anyFilled(row.labels[:valueColumn]):
		if row.hasCells && grid.Blank(row.labels[valueColumn]) {
			return "", true
		}
		return firstText(row.labels[:valueColumn]), true
	case row.hasCells || grid.Blank(row.labels[valueColumn]):
		return "", false
	}
	// A name above its values differs from a value that no test has by its colon, its merging, or their indent.
	label := row.labels[valueColumn]
	merged := row.Cells[c.tests[0]] == label
	indents := r+1 < len(rows) && indent(rows[r+1].labels[valueColumn]) > indent(label)
	if merged || indents || strings.HasSuffix(oneLine(label), ":") || c.Expected(label) {
		return strings.TrimSuffix(oneLine(label), ":"), true
	}
	return "", false
}

func indent(label string) int { return len(label) - len(strings.TrimLeft(label, " \t\u00a0-•")) }

// mergeValueRows makes one series of a group in which a test mostly ticks a single row.
func (c *columnTable) mergeValueRows(group rowGroup) (series, bool) {
	if group.name == "" {
		return series{}, false
	}
	merged := series{name: group.name, cells: make([]string, len(c.tests)), lines: make([]int, len(c.tests))}
	merged.site.valueColumn = group.valueColumn
	ticks := make([]int, len(c.tests))
	for _, row := range group.rows {
		value := strings.TrimLeft(oneLine(row.labels[group.valueColumn]), "• ")
		if value == "" || strings.TrimSuffix(value, ":") == group.name {
			continue
		}
		merged.declared = append(merged.declared, value)
		merged.site.values = append(merged.site.values, valueLine{value, row.Line})
		merged.site.line = row.Line
		for test, cell := range pick(row.Cells, c.tests) {
			if signs.IsNothing(cell) || !row.hasCells {
				continue
			}
			if ticks[test] > 0 {
				merged.cells[test] += ", "
			}
			merged.cells[test] += value
			merged.lines[test] = row.Line
			merged.site.tick = cell
			ticks[test]++
		}
	}
	single, several := 0, 0
	for _, n := range ticks {
		switch {
		case n == 1:
			single++
		case n > 1:
			several++
		}
	}
	return merged, single > 2*several
}
