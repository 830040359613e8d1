package layout

import (
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// testLabels is a stretch of a row that numbers tests, as "Rule 1, Rule 2" or "1, 2, 3" do.
type testLabels struct {
	first, end int // columns
	label      signs.Label
}

// findTestLabels returns the longest such stretch that leaves a column for the names, or nil.
func findTestLabels(cells []string) *testLabels {
	var best *testLabels
	for first := 1; first < min(len(cells), labelColumns+1); first++ {
		label, ok := signs.ParseLabel(cells[first])
		if !ok || label.Prefix == "" && label.Number > 1 {
			continue
		}
		labels := &testLabels{first, first + 1, label}
		if label.NamesTest() {
			labels.widen(cells)
		} else {
			labels.countOn(cells)
		}
		// Only a few columns, such as a total or remarks, may follow the tests.
		const trailing = 3
		if n := labels.len(); n > 1 && countFilled(cells[labels.end:]) < min(trailing+1, n) && (best == nil || n > best.len()) {
			best = labels
		}
	}
	if best != nil {
		best.widen(cells)
	}
	return best
}

func (l *testLabels) len() int { return l.end - l.first }

// countOn takes in the labels that follow one by one. Nothing less shows that bare numbers are labels.
func (l *testLabels) countOn(cells []string) {
	for ; l.end < len(cells); l.end++ {
		if next, ok := signs.ParseLabel(cells[l.end]); !ok || next != (signs.Label{Prefix: l.label.Prefix, Number: l.label.Number + l.len()}) {
			return
		}
	}
}

// widen takes in further labels of the same kind on either side, in any order, since tests get dropped and moved.
func (l *testLabels) widen(cells []string) {
	seen := map[signs.Label]bool{}
	isFurther := func(cell string) bool {
		label, ok := signs.ParseLabel(cell)
		further := ok && label.Prefix == l.label.Prefix && !seen[label]
		seen[label] = true
		return further
	}
	l.end = l.first
	for l.end < len(cells) && isFurther(cells[l.end]) {
		l.end++
	}
	for l.first > 1 && isFurther(cells[l.first-1]) {
		l.first--
	}
}

// labelRow returns the first row of a block that numbers tests, and the labels. Rows of values that happen to count come too late.
func (b *block) labelRow() (int, *testLabels) {
	wide := 0
	for r, row := range b.typed[:min(len(b.typed), titleRows)] {
		labels := findTestLabels(row.Cells)
		if labels != nil && (wide == 0 || labels.label.NamesTest()) {
			return r, labels
		}
		if countTitles(b.typed[r:r+1]) == 0 && !isCaption(row.Cells) && 2*countFilled(row.Cells) > b.Width() {
			wide++
		}
	}
	return 0, nil
}

// hasTestColumns reports whether the tests are evidently columns.
func (f *finder) hasTestColumns(b *block) bool {
	if b.hasSections() {
		return true
	}
	if r, labels := b.labelRow(); labels != nil && r+1 < len(b.head) {
		return f.labelsHeadTests(b.head[r], b.head[r+1:], labels)
	}
	return f.hasResultRow(b)
}

// hasSections reports whether a label column has "Conditions" and then "Actions", as a decision table does.
func (b *block) hasSections() bool {
	for c, cells := range transpose(b.typed, min(labelColumns, b.Width()-2)) {
		conditions, actions, found := findSections(cells)
		if !found {
			continue
		}
		// A label heads a section if it has a row to itself, or names stand beside it.
		row := b.typed[actions].Cells
		if countFilled(row) == 1 || grid.Blank(cells[conditions+1]) && grid.Filled(b.typed[conditions+1].Cells[c+1]) {
			return true
		}
	}
	return false
}

// hasSectionsLast reports whether the last column has "Conditions" and then "Actions".
func (b *block) hasSectionsLast() bool {
	_, _, found := findSections(column(b.typed, b.Width()-1))
	return found
}

// findSections returns where "Conditions" and, some rows later, "Actions" stand among different labels.
func findSections(cells []string) (conditions, actions int, found bool) {
	if hasRepeats(cells) {
		return 0, 0, false
	}
	conditions = slices.IndexFunc(cells, signs.Conditions.Matches)
	actions = slices.IndexFunc(cells, signs.Actions.Matches)
	return conditions, actions, conditions >= 0 && actions > conditions+1
}

// labelsHeadTests tells "Rule 1, Rule 2" over tests from "Run 1, Run 2" over results, and "T1, T2" over parameters.
func (f *finder) labelsHeadTests(header grid.Row, below []grid.Row, labels *testLabels) bool {
	// Labels such as "P1, P2" head tests only above marks.
	isMarked := func(row grid.Row) bool {
		return count(row.Cells[labels.first:labels.end], f.isEntry) == countFilled(row.Cells[labels.first:labels.end])
	}
	hasCorner := slices.ContainsFunc(header.Cells[:labels.first], signs.Conditions.Matches)
	if labels.label.Prefix != "" && !labels.label.NamesTest() && !hasCorner && !isMarked(below[0]) {
		return false
	}
	var body []string
	resultRows := 0
	for _, row := range below {
		body = append(body, row.Cells[labels.first:labels.end]...)
		if f.tally(row.Cells[labels.first:labels.end]...).SurelyResults() {
			resultRows++
		}
	}
	isName := func(text string) bool { return !signs.IsNumber(text) && !signs.IsTestID(text) }
	hasNames := slices.ContainsFunc(transpose(below, labels.first), func(cells []string) bool {
		return (most(cells, isName) || len(cells) > 2 && count(cells[:2], isName) == 2) && 2*repeats(cells) < countFilled(cells) && !isSeries(cells)
	})
	switch {
	case 2*resultRows > len(below), !anyFilled(body), most(body, signs.IsTestID):
		return false
	case hasCorner:
		return true
	case labels.label.NamesTest():
		return hasNames || f.hasValueRows(below, labels)
	case f.tally(body...).Marks == countFilled(body):
		return f.hasValueRows(below, labels)
	}
	return hasNames && labels.label.Prefix == "" && labels.label.Number == 1 && labels.end-labels.first > 2
}

// isSeries reports whether cells are numbered labels, as IDs are.
func isSeries(cells []string) bool {
	labels := signs.ParseLabels(filled(cells))
	return signs.NearlyInSequence(labels) && labels[0].NamesTest()
}

func (f *finder) hasValueRows(rows []grid.Row, labels *testLabels) bool {
	table := &columnTable{finder: f, rows: rows, typed: rows, tests: numbers(labels.first, labels.end)}
	merged := slices.DeleteFunc(table.series(), func(s series) bool { return len(s.declared) < 2 })
	if len(merged) == 0 || labels.label.NamesTest() {
		return len(merged) > 0
	}
	// The same values under every name are rather the inner headings of a cross-tab.
	return slices.ContainsFunc(merged, func(s series) bool { return !slices.Equal(s.declared, merged[0].declared) })
}

// hasResultRow reports whether the results run along one row, and not down a column.
func (f *finder) hasResultRow(b *block) bool {
	const leastRows, leastTests = 3, 2
	rows := b.head[f.findHeader(b).row:]
	first := firstFilledColumn(rows)
	if len(rows) < leastRows || first < 0 || hasRepeats(column(rows, first)) || b.Len() > len(b.head) {
		return false
	}
	results, values := 0, 0
	for _, row := range rows[1:] {
		switch tally := f.tally(row.Cells[first+1:]...); {
		case tally.Filled == 0:
		case tally.SurelyResults() && tally.Known() >= leastTests && (tally.AllResults() || signs.HeadsResults(row.Cells[first])):
			results++
		case tally.Sure > 0, tally.MostlyResults(), grid.Blank(row.Cells[first]):
			return false
		case !f.isAside(row.Cells[first]):
			values++
		}
	}
	return results == 1 && values > 0
}

// repeatsAlongRows reports whether values recur along the rows and hardly ever
// down the columns, beside a column of names. In a table of rows it is the other way round.
func repeatsAlongRows(b *block, header int) bool {
	const leastTests = 3
	rows := b.head[header:]
	first := firstFilledColumn(rows)
	if first < 0 || len(rows) < 2 || b.Len() > len(b.head) || countFilled(rows[0].Cells[first+1:]) < leastTests || hasRepeats(column(rows, first)) {
		return false
	}
	names := column(rows, first)
	var body []grid.Row
	for _, row := range rows {
		body = append(body, grid.Row{Cells: row.Cells[first+1:]})
	}
	if most(names[1:], signs.IsNumber) || isSeries(names[1:]) || count(names, among(keySet(cellsOf(body)...))) > 0 {
		return false
	}
	along, down, cells := 0, 0, 0
	for _, row := range body {
		along += repeats(row.Cells)
		cells += countFilled(row.Cells)
	}
	for _, tests := range transpose(body, b.Width()) {
		down += repeats(tests)
	}
	headerRepeats := 3*repeats(b.typed[header].Cells) >= countFilled(body[0].Cells)
	return headerRepeats && 4*along >= cells || 4*down < along && 4*along >= cells-len(body[0].Cells) && count(rows[0].Cells, signs.IsNote) == 0
}

// readLikelyColumns reads a block whose values repeat along its rows, if its first row settles why they do.
func (f *finder) readLikelyColumns(b *block) (*Table, error) {
	header := b.head[f.findHeader(b).row]
	if repeats(header.Cells) > 0 || signs.Conditions.Matches(firstText(header.Cells)) || findTestLabels(header.Cells) != nil {
		return f.readColumns(b)
	}
	return nil, remedy.Ask("%s: values repeat along the rows but not down the columns, so it is unclear which are the tests", b.start()).With(
		remedy.Layout.Set(string(coded.Columns), "if each column is a test"),
		remedy.Layout.Set(string(coded.Rows), "if "+words.Quote(oneLine(filled(header.Cells)[1]))+" names a parameter"))
}
