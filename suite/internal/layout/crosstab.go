package layout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// axisRows returns the header rows that are parameters: those with different headings over the body.
func (b *block) axisRows(x *crosstab) []int {
	return slices.DeleteFunc(numbers(x.top, x.start), func(r int) bool { return len(different(pick(b.spread(r), x.body))) < 2 })
}

// fillDown returns rows in which a blank heading repeats the one above, unless a heading to its left has changed.
func fillDown(rows []grid.Row, columns []int) []grid.Row {
	completed := slices.Clone(rows)
	for r := 1; r < len(rows); r++ {
		cells, above := slices.Clone(rows[r].Cells), completed[r-1].Cells
		for _, c := range columns {
			if grid.Filled(cells[c]) && cells[c] != above[c] {
				break
			}
			cells[c] = above[c]
		}
		completed[r].Cells = cells
	}
	return completed
}

// readCrosstab makes a test of each cell that has a mark or a result. Its
// parameters are the leading columns and the header rows.
func (f *finder) readCrosstab(b *block, x *crosstab) (*Table, error) {
	if !x.evident {
		return nil, x.fitsTwo(b)
	}
	t := b.newTable(coded.Crosstab)
	for _, row := range b.head[:x.top] {
		t.leaveOut(row, "a title")
		t.Title = cmp.Or(t.Title, firstText(row.Cells))
	}
	rows := fillDown(f.bodyRows(t, b, x), x.leading)
	t.Declared, t.Struck = map[int][]string{}, map[int][]int{}
	rowName, columnName := splitCorner(x.names[x.leading[len(x.leading)-1]])
	f.addLeading(t, x, rows, rowName)
	axes := b.axisRows(x)
	headings := make([]grid.Row, len(axes))
	for i, r := range axes {
		headings[i] = grid.Row{Line: b.head[r].Line, Cells: b.spread(r)}
		name := b.axisName(x, r)
		if i == len(axes)-1 {
			name = cmp.Or(columnName, name)
		}
		t.addAxis(name, "Column", pick(headings[i].Cells, x.body))
	}
	parameters := t.Header[:len(t.Header):len(t.Header)]
	t.decide(remedy.Ask("it is a cross-tab, and each cell with a mark or a result is a test").
		With(remedy.Layout.Set(string(coded.Rows), "if each row is a test")))
	hasResults := f.addEntryColumn(t, x, rows)
	trailing := f.addTrailing(t, x, rows)
	t.arrangeCrosstab(b.head[x.top].Line, &crosstabCells{leading: x.leading, body: x.body, rows: rows, axes: headings, hasResults: hasResults})

	struck := b.struckCells()
	builder := grid.Builder{Grid: t.Grid}
	for _, row := range rows {
		for _, c := range x.body {
			entry := row.Cells[c]
			if !isTestCell(entry, hasResults) {
				continue
			}
			cells, sources := make([]string, 0, len(parameters)+1), make([]grid.Cell, 0, len(parameters)+1)
			for _, at := range x.leading {
				cells = append(cells, oneLine(row.Cells[at]))
				sources = append(sources, grid.Cell{Line: row.Line, Column: at})
			}
			for _, axis := range headings {
				cells = append(cells, oneLine(axis.Cells[c]))
				sources = append(sources, grid.Cell{Line: axis.Line, Column: c})
			}
			t.noteCrosstabTest(b, struck, append(sources, grid.Cell{Line: row.Line, Column: c}))
			cells = append(append(cells, entry), pick(row.Cells, trailing)...)
			if err := builder.Add(row.Line, cells); err != nil {
				return nil, err
			}
		}
	}
	return t, builder.Flush()
}

// noteCrosstabTest records the place of the next test, whose cells come from the given ones, and last its own.
func (t *Table) noteCrosstabTest(b *block, struck map[grid.Cell]bool, sources []grid.Cell) {
	test, own := len(t.Columns), sources[len(sources)-1]
	t.Columns = append(t.Columns, int32(own.Column+1))
	if b.isHidden(own.Line) {
		t.Hidden++
	}
	for c, source := range sources {
		switch {
		case struck[source] && source == own:
			t.Struck[test] = numbers(0, len(sources))
		case struck[source]:
			t.Struck[test] = append(t.Struck[test], c)
		}
	}
}

// isTestCell reports whether a cell of the body is a test. Among marks, a no, a count of 0 or a question mark is none.
func isTestCell(cell string, hasResults bool) bool {
	yes, isAnswer := signs.Answer(cell)
	isQuery := strings.Trim(cell, "?？❓❔ ") == ""
	return !signs.IsNothing(cell) && (hasResults || yes || !isAnswer && !isQuery)
}

// bodyRows returns the rows below the header, less totals, headings, legends and repeats of the header.
func (f *finder) bodyRows(t *Table, b *block, x *crosstab) []grid.Row {
	all := b.all()
	typed := b.asTyped(all)
	var rows []grid.Row
	inFooter := false
	for r := x.start; r < len(all); r++ {
		row := all[r]
		headings, entries := pick(row.Cells, x.leading), pick(typed[r].Cells, x.body)
		isValue := count(headings, func(cell string) bool { return f.Owners(cell) != nil }) > 0
		noEntries := !anyFilled(entries) || 2*count(entries, f.isEntry) < countFilled(entries) && countFilled(entries) < len(entries) && len(rows) > 0
		inFooter = noEntries && !isValue && (inFooter || b.gapAbove(row, all[r-1]) && len(rows) > 0 || isCaption(typed[r].Cells))
		switch {
		case slices.Equal(pick(row.Cells, x.body), pick(all[x.start-1].Cells, x.body)):
			t.leaveOut(row, repeatedHeader)
		case !isValue && countFilled(entries) > 0 && count(entries, isFigure) == countFilled(entries) && (count(headings, signs.TotalHeaders.Matches) > 0 || !most(entries, f.isEntry) && f.hasEntries(rows, x)):
			t.leaveOut(row, "a total")
		case inFooter, f.tally(headings...).Marks+f.tally(headings...).Symbols > 0 && noEntries:
			t.leaveOut(row, "a heading or a note")
		case !anyFilled(entries) && !isValue && (isSectionRow(row, typed[r], x) || b.isHeading(row.Line)):
			t.leaveOut(row, "a heading")
		default:
			rows = append(rows, row)
		}
	}
	return rows
}

// hasEntries reports whether some rows hold marks or results, and not counts.
func (f *finder) hasEntries(rows []grid.Row, x *crosstab) bool {
	return len(rows) > 0 && anyFilled(pick(rows[0].Cells, x.body)) && most(pick(rows[0].Cells, x.body), f.isEntry)
}

// isSectionRow tells a heading from a value that has no tests: it is merged across the table, or lacks the last of the headings.
func isSectionRow(row, typed grid.Row, x *crosstab) bool {
	last := x.leading[len(x.leading)-1]
	return isMergedAcross(row, x) || grid.Blank(typed.Cells[last]) && countFilled(pick(typed.Cells, x.leading)) <= 1
}

// isMergedAcross reports whether a row's heading runs on into the body.
func isMergedAcross(row grid.Row, x *crosstab) bool {
	heading := row.Cells[x.leading[len(x.leading)-1]]
	return grid.Filled(heading) && heading == row.Cells[x.body[0]] && heading == row.Cells[x.body[len(x.body)-1]]
}

// splitCorner reads "OS \ Browser" as the names of the rows and of the columns.
func splitCorner(corner string) (rows, columns string) {
	for _, divider := range []string{`\`, " / ", " vs. ", " vs ", " × ", "/"} {
		if rows, columns, found := strings.Cut(corner, divider); found {
			return strings.Trim(oneLine(rows), " ↓⬇"), strings.Trim(oneLine(columns), ` \→➡`)
		}
	}
	return oneLine(corner), ""
}

// rowAxes returns the leading columns that are parameters. In a checklist, where each row is
// a check of its own, that is the one column that names the checks: the others only file them.
func (f *finder) rowAxes(x *crosstab, rows []grid.Row) []int {
	keys := f.keyColumns(x, rows)
	namesChecks := func(c int) bool {
		cells := column(rows, c)
		return most(cells, signs.IsSentence) && 4*repeats(cells) < len(cells)
	}
	isChecklist := len(keys) == 0 || hasRepeatedKeys(rows, keys) || slices.ContainsFunc(keys, namesChecks) && len(keys) > 1
	// Of the columns that tell nearly all the rows apart, the last is likeliest to do so in words.
	for _, c := range slices.Backward(x.leading) {
		cells := column(rows, c)
		isName := namesChecks(c) && !signs.IsExpectation(x.names[c]) || isIDColumn(x.names[c], cells) && 4*repeats(cells) < len(cells)
		if f.Parameters == 0 && isChecklist && isName && !f.Aside(x.names[c]) {
			return []int{c}
		}
	}
	if len(keys) == 0 && f.Parameters == 0 {
		return x.leading[:1]
	}
	return keys
}

// addLeading adds the leading columns, as parameters or remarks.
func (f *finder) addLeading(t *Table, x *crosstab, rows []grid.Row, lastName string) {
	keys := f.rowAxes(x, rows)
	f.doubtDescriptions(t, x, rows, keys)
	for i, c := range x.leading {
		name := oneLine(x.names[c])
		if i == len(x.leading)-1 && !f.Expected(name) && (len(x.leading) == 1 || strings.Contains(name, `\`)) {
			name = lastName
		}
		if i > 0 && x.names[c] == x.names[x.leading[i-1]] { // merged
			name = ""
		}
		if slices.Contains(keys, c) || f.Parameters > 0 && count(column(rows, c), func(cell string) bool { return f.Owners(cell) != nil }) > 0 {
			t.addAxis(name, "Row", column(rows, c))
			f.doubtHeadings(t, column(rows, c))
			continue
		}
		t.Header = append(t.Header, name)
		t.Uses = append(t.Uses, grid.Remark)
	}
}

// doubtDescriptions questions a leading column that follows one with a different heading in every row, as "Version" may follow "Browser".
func (f *finder) doubtDescriptions(t *Table, x *crosstab, rows []grid.Row, keys []int) {
	const leastRows = 4
	if f.Parameters > 0 || len(keys) < 2 || len(rows) < leastRows || repeats(column(rows, keys[0])) > 0 {
		return
	}
	first, second := oneLine(x.names[keys[0]]), oneLine(x.names[keys[1]])
	t.doubt(remedy.Ask("column %s counts as a parameter, but may only describe each %s", words.Quote(second), words.Quote(first)).
		With(remedy.Ignore.Set(second, "to leave it out"), remedy.Columns.Set("NAMES", "to list the parameters")))
}

// doubtHeadings questions the last column added, if results stand among its headings: it may belong to the body.
func (f *finder) doubtHeadings(t *Table, headings []string) {
	name := t.Header[len(t.Header)-1]
	isResult := func(cell string) bool { return f.tally(cell).Sure > 0 && !signs.IsSentence(cell) }
	if results := count(headings, isResult); f.Parameters > 0 || results == 0 || 4*results < countFilled(headings) {
		return
	}
	t.doubt(remedy.Ask("column %s counts as a parameter of the cross-tab, but it holds results", words.Quote(name)).With(
		remedy.ResultWord.Set("WORD=passed", "if its other words are results too"), remedy.Model.Set("MODEL", "if it is a parameter")))
}

// addTrailing adds the named columns among and after the body as remarks, and returns them.
// One of short texts may be a part of the body or a parameter, unless its name says otherwise.
func (f *finder) addTrailing(t *Table, x *crosstab, rows []grid.Row) []int {
	var trailing []int
	for c := x.body[0] + 1; c < len(x.names); c++ {
		name, cells := oneLine(x.names[c]), column(rows, c)
		if name == "" || slices.Contains(x.body, c) || slices.Contains(t.Header, name) {
			continue
		}
		trailing = append(trailing, c)
		t.Header = append(t.Header, name)
		t.Uses = append(t.Uses, grid.Remark)
		isExplained := f.Parameters > 0 || f.isAside(name) || x.hasVerdicts && signs.HeadsResults(name)
		holdsShortTexts := 2*countFilled(cells) > len(cells) && !most(cells, signs.IsSentence) && !most(cells, isFigure)
		if holdsShortTexts && !isExplained {
			t.doubt(remedy.Ask("column %s is no part of the cross-tab, but it may hold tests or values", words.Quote(name)).With(
				remedy.Ignore.Set(name, "if it is a note"), remedy.ResultWord.Set("WORD=passed", "if its words are results")))
		}
	}
	return trailing
}

// addAxis adds a parameter with the given headings as its values. One with no name of its own gets a plain one.
func (t *Table) addAxis(name, plainName string, headings []string) {
	for n := 1; name == "" || slices.Contains(t.Header, name); n++ {
		name = plainName
		if n > 1 {
			name += " " + strconv.Itoa(n)
		}
	}
	for _, heading := range different(headings) {
		t.Declared[len(t.Header)] = append(t.Declared[len(t.Header)], oneLine(heading))
	}
	t.Header = append(t.Header, name)
	t.Uses = append(t.Uses, grid.Axis)
}

// axisName returns the name of a header row: a lone banner above it, or a text beside it that is no column's name.
func (b *block) axisName(x *crosstab, r int) string {
	const longest = 30
	beside := firstText(pick(b.typed[r].Cells, x.leading[len(x.leading)-1:]))
	if beside != "" && beside != oneLine(x.names[x.leading[len(x.leading)-1]]) {
		return strings.TrimSuffix(beside, ":")
	}
	if r > x.top {
		if banners := different(pick(b.spread(r-1), x.body)); len(banners) == 1 && !signs.HeadsResults(banners[0]) {
			return words.Clip(oneLine(banners[0]), longest)
		}
	}
	return ""
}

// addEntryColumn adds the column for the body's own cells, and reports whether they are results.
func (f *finder) addEntryColumn(t *Table, x *crosstab, rows []grid.Row) bool {
	var tally signs.Tally
	for _, row := range rows {
		tally.Add(f.tally(pick(row.Cells, x.body)...), 1)
	}
	hasResults := tally.Known() > 0 && (tally.Answers < tally.Filled || tally.Passed > 0)
	if hasResults {
		t.Header = append(t.Header, "Result")
		t.Uses = append(t.Uses, grid.Outcome)
	} else {
		t.Header = append(t.Header, "Mark")
		t.Uses = append(t.Uses, grid.Remark)
	}
	return hasResults
}
