package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// columnTable is a block in which each test is a column, with labels to the left of the first.
type columnTable struct {
	*finder
	// rows are those below the tests' own labels, and typed is them without what merging repeats.
	rows, typed []grid.Row
	tests       []int // columns
	// decision marks a decision table, in which a dash means "any" and the last rows are actions.
	decision bool
}

// series is what one row, or one group of rows, says of every test. It becomes a column.
type series struct {
	name     string
	use      grid.Use
	cells    []string // by test
	lines    []int    // by test: where its cell stands
	declared []string
	site     site
}

// readColumns reads tests that are columns, and turns them into rows.
func (f *finder) readColumns(b *block) (*Table, error) {
	if b.Len() > grid.MaxColumns {
		return nil, fmt.Errorf("%s: where tests are columns each row is a parameter, and there may be up to %s", b.Name(), words.Number(grid.MaxColumns))
	}
	t := b.newTable(coded.Columns)
	rows := b.all()
	typed := b.asTyped(rows)
	start, labelled, tests := f.findTests(b, typed)
	if len(tests) == 0 {
		return nil, fmt.Errorf("%s has no column of tests beside the names: %w", b.start(), ErrNoTable)
	}
	if labelled && findTestLabels(typed[start].Cells[:tests[0]]) != nil {
		return nil, fmt.Errorf("%s: the tests are numbered twice, as if two tables stood side by side; put each on a sheet of its own", b.Place(rows[start].Line))
	}
	table := &columnTable{finder: f, rows: rows[start:], typed: typed[start:], tests: tests}
	for _, row := range rows[:start] {
		t.leaveOut(row, "a title")
		table.decision = table.decision || slices.ContainsFunc(row.Cells, isConditions)
	}
	var all []series
	if labelled {
		table.decision = table.decision || count(rows[start].Cells, isConditions) > 0 || most(pick(rows[start].Cells, tests), isRule)
		all = append(all, table.newSeries("Test", grid.TestName, rows[start]))
		table.rows, table.typed = table.rows[1:], table.typed[1:]
	}
	table.decision = table.decision || b.hasSections() || len(table.rows) > 0 && isConditions(firstText(table.rows[0].Cells))
	all = append(all, table.series()...)
	table.findActions(t, all)
	table.arrange(t, all, rows[start:])
	t.decide(remedy.Ask("each column is a test").With(remedy.Layout.Set(string(coded.Rows), "if each row is one")))
	return t, table.fill(t, b, all, rows[start].Line)
}

// arrange records where the series stand among the table's rows.
func (c *columnTable) arrange(t *Table, all []series, rows []grid.Row) {
	nameColumn := findNameColumn(c.labelRows())
	if nameColumn < 0 {
		nameColumn = c.tests[0] - 1
	}
	cells := &columnCells{sites: lists.Map(all, func(s series) site { return s.site }), nameColumn: nameColumn}
	if labels := findTestLabels(rows[0].Cells); labels != nil && len(c.rows) < len(rows) {
		cells.spare = numbers(c.tests[len(c.tests)-1]+1, labels.end)
	}
	t.arrangement = cells
	t.area.First = grid.Cell{Line: rows[0].Line, Column: firstFilledColumn(rows)}
	t.area.Last = grid.Cell{Line: rows[len(rows)-1].Line, Column: c.tests[len(c.tests)-1]}
}

// isConditions recognises "Conditions", also as the corner "Condition/Action".
func isConditions(label string) bool {
	label, _, _ = strings.Cut(label, "/")
	parts := signs.Words(label)
	return signs.Conditions.Matches(label) && !slices.ContainsFunc(parts, func(word string) bool {
		return slices.Contains([]string{"parameter", "parameters", "factor", "factors", "variable", "variables", "field", "fields"}, word)
	})
}

func isRule(text string) bool {
	label, _ := signs.ParseLabel(text)
	return label.NamesTest() && (strings.HasPrefix(label.Prefix, "r") || strings.HasPrefix(label.Prefix, "правило"))
}

// findTests returns the first row of the table, whether it names the tests, and their columns.
func (f *finder) findTests(b *block, rows []grid.Row) (start int, labelled bool, tests []int) {
	hasCells := func(from int) func(int) bool {
		return func(c int) bool { return anyFilled(column(rows[from:], c)) }
	}
	keep := func(columns []int, test func(int) bool) []int {
		return slices.DeleteFunc(columns, func(c int) bool { return !test(c) })
	}
	if r, labels := b.labelRow(); labels != nil && !f.NoHeader && count(rows[r].Cells[:labels.first], f.Expected) == 0 {
		corner := rows[r].Cells[:labels.first]
		if labels.label.NamesTest() || !anyFilled(corner) || slices.ContainsFunc(corner, isCorner) || f.hasValueRows(rows[r+1:], labels) {
			return r, true, keep(numbers(labels.first, labels.end), hasCells(r+1))
		}
	}
	// With no names beside it, a row of one value repeated is a title only if it is set apart.
	for start+1 < len(b.head) && len(different(b.head[start].Cells)) < 2 {
		if f.NoHeader && countFilled(b.head[start].Cells) > 1 && !b.gapAbove(b.head[start+1], b.head[start]) {
			break
		}
		start++
	}
	tests = keep(numbers(0, b.Width()), func(c int) bool { return anyFilled(column(b.typed[start:], c)) })
	if f.NoHeader {
		return start, false, tests
	}
	labels := f.countLabelColumns(rows[start:], tests)
	corner := pick(rows[start].Cells, tests[:labels])
	labelled = repeats(pick(rows[start].Cells, tests[labels:])) == 0 && count(corner, f.Expected) == 0 &&
		(!anyFilled(corner) || slices.ContainsFunc(corner, signs.Conditions.Matches))
	return start, labelled, tests[labels:]
}

func isCorner(text string) bool {
	return grid.Filled(text) && (signs.Conditions.Matches(text) || signs.IsID(text) || signs.IsNumbering(text) || strings.ContainsAny(text, `/\`))
}

// countLabelColumns says how many of the filled columns come before the tests, where no row numbers those.
func (f *finder) countLabelColumns(rows []grid.Row, columns []int) int {
	labels := 1
	if names, expected := f.mostNames(transpose(rows, labelColumns)); expected > 0 {
		labels = slices.Index(columns, names) + 1
	}
	for labels+1 < len(columns) {
		last, next := column(rows, columns[labels-1]), column(rows, columns[labels])
		var rest []string
		for _, row := range rows[1:] {
			rest = append(rest, pick(row.Cells, columns[labels+1:])...)
		}
		marksFollow := 2*f.tally(rest...).Marks > countFilled(rest) && f.tally(next...).Marks == 0 && 2*countFilled(next) > len(next)
		if !marksFollow && count(last, isSection) < countFilled(last) {
			break
		}
		labels++
	}
	return min(labels, len(columns))
}

func isSection(label string) bool {
	return signs.Conditions.Matches(label) || signs.Actions.Matches(label)
}

func (c *columnTable) newSeries(name string, use grid.Use, row grid.Row) series {
	return series{name: name, use: use, cells: pick(row.Cells, c.tests), lines: slices.Repeat([]int{row.Line}, len(c.tests)), site: site{line: row.Line}}
}

// labelledRow is a row with its labels sorted out.
type labelledRow struct {
	grid.Row
	// labels are the texts to the left of the tests, by column, less the names of sections.
	labels []string
	action bool
	// hasCells is false for a heading, or a value that no test has.
	hasCells bool
}

// actionsLabel returns the label that follows "Conditions" in a column of sections, or "".
// It heads the actions, in whatever words.
func (c *columnTable) actionsLabel() string {
	sections := max(firstFilledColumn(c.rows), 0)
	labels := slices.Compact(filled(column(c.rows, sections)))
	if !c.decision || c.tests[0] < sections+2 || len(labels) < 2 || !isConditions(labels[0]) || signs.Conditions.Matches(labels[1]) {
		return ""
	}
	return labels[1]
}

// labelRows tells each row's section from its labels and those above.
func (c *columnTable) labelRows() []labelledRow {
	var labelled []labelledRow
	inActions, actionsLabel := false, c.actionsLabel()
	for r, row := range c.rows {
		// A heading may be merged across the tests, but cells are as often merged to save typing.
		spills := c.tests[0] > 0 && grid.Blank(c.typed[r].Cells[c.tests[0]]) && row.Cells[c.tests[0]-1] == row.Cells[c.tests[0]]
		own := labelledRow{Row: row, labels: slices.Clone(row.Cells[:c.tests[0]]), hasCells: anyFilled(pick(row.Cells, c.tests)) && !spills}
		for at := len(own.labels) - 1; at > 0; at-- {
			if own.labels[at] == own.labels[at-1] {
				own.labels[at] = ""
			}
		}
		at := slices.IndexFunc(own.labels, grid.Filled)
		if at >= 0 && isSection(own.labels[at]) && !c.Expected(own.labels[at]) && (!own.hasCells || c.decision && at+1 < len(own.labels) && grid.Filled(own.labels[at+1])) {
			inActions = signs.Actions.Matches(own.labels[at])
			own.labels[at] = ""
		}
		if at >= 0 && actionsLabel != "" && own.labels[at] == actionsLabel {
			inActions = true
			own.labels[at] = ""
		}
		name := firstText(own.labels)
		inActions = inActions || c.decision && signs.IsActionCode(name) // the rows after "A1" are actions too, coded or not
		own.action = inActions || c.decision && signs.Actions.Matches(name)
		labelled = append(labelled, own)
	}
	return labelled
}

// series returns what the rows say of the tests.
func (c *columnTable) series() []series {
	rows := c.labelRows()
	nameColumn := findNameColumn(rows)
	var all []series
	taken := map[string]bool{}
	for _, group := range c.groupValueRows(rows) {
		if merged, ok := c.mergeValueRows(group); ok {
			all = append(all, merged)
			continue
		}
		for _, row := range group.rows {
			if !row.hasCells && !c.IsFeature(firstText(row.labels)) {
				continue
			}
			name := firstText(row.labels)
			if nameColumn >= 0 && grid.Filled(row.labels[nameColumn]) && !c.Expected(name) {
				name = oneLine(row.labels[nameColumn])
			}
			if taken[key(name)] && name != "" {
				name = lastText(row.labels)
			}
			if taken[key(name)] && name != "" {
				name = cmp.Or(group.name, "row "+strconv.Itoa(row.Line)) + ": " + name
			}
			taken[key(name)] = true
			own := c.newSeries(name, grid.Unknown, row.Row)
			own.use = c.useOf(row, own)
			all = append(all, own)
		}
	}
	return all
}

// findNameColumn returns the first label column that names the rows: in words, and each by another.
func findNameColumn(rows []labelledRow) int {
	best, mostNames := -1, 0
	for c := 0; len(rows) > 0 && c < len(rows[0].labels); c++ {
		var labels []string
		for _, row := range rows {
			if row.hasCells {
				labels = append(labels, row.labels[c])
			}
		}
		names := count(different(labels), func(label string) bool {
			code, isCode := signs.ParseLabel(label)
			return !isCode || len(code.Prefix) > 2
		})
		if names > mostNames {
			best, mostNames = c, names
		}
	}
	return best
}

func (c *columnTable) useOf(row labelledRow, own series) grid.Use {
	results := c.tally(own.cells...).SurelyResults()
	switch {
	case c.Expected(own.name):
		return grid.Unknown
	case signs.TotalHeaders.Matches(own.name) && count(own.cells, isFigure) == countFilled(own.cells):
		return grid.Remark
	case results && signs.HeadsResults(own.name), results && !row.action:
		return grid.Unknown
	case results && slices.ContainsFunc(signs.Words(own.name), signs.ResultHeaders.Matches) && !signs.IsExpectation(own.name):
		return grid.Unknown
	case row.action:
		return grid.Expectation
	}
	return grid.Unknown
}

// findActions looks for the actions of a decision table that does not head them: the
// last rows, which hold only marks, below conditions that hold none.
func (c *columnTable) findActions(t *Table, all []series) {
	isOutput := func(s series) bool {
		return s.use == grid.Expectation || signs.IsNote(s.name) || signs.HeadsResults(s.name)
	}
	for len(all) > 0 && signs.IsOwn(all[len(all)-1].name) {
		all = all[:len(all)-1]
	}
	if c.Parameters > 0 || len(all) == 0 || slices.ContainsFunc(all, isOutput) {
		return
	}
	onlyMarks := func(s series) bool {
		tally := c.tally(s.cells...)
		return tally.Marks == tally.Filled && s.declared == nil
	}
	first := len(all)
	for first > 0 && onlyMarks(all[first-1]) {
		first--
	}
	conditions := slices.DeleteFunc(slices.Clone(all[:first]), func(s series) bool { return s.use != grid.Unknown })
	answered := len(conditions) > 0 && !slices.ContainsFunc(conditions, func(s series) bool {
		tally := c.tally(s.cells...)
		return tally.Answers < tally.Filled
	})
	last := all[len(all)-1].name
	switch {
	case first < len(all) && len(conditions) > 0 && (answered || c.decision && !slices.ContainsFunc(conditions, onlyMarks)):
		c.decision = true
		for i := first; i < len(all); i++ {
			all[i].use = grid.Expectation
		}
	case c.decision && !slices.ContainsFunc(all, func(s series) bool { return c.Aside(s.name) }):
		t.doubt(remedy.Ask("%s: no row of this decision table is headed as an action, so all count as conditions, even %s", t.Start, words.Quote(last)).
			With(remedy.Ignore.Set(last, "if it is an action"), remedy.Columns.Set("NAMES", "to list the conditions")))
	}
}

// fill gives the table a column for each series and a row for each test.
func (c *columnTable) fill(t *Table, b *block, all []series, line int) error {
	t.Declared, t.Struck = map[int][]string{}, map[int][]int{}
	for i, s := range all {
		t.Header = append(t.Header, s.name)
		t.Uses = append(t.Uses, s.use)
		if s.declared != nil {
			t.Declared[i] = s.declared
		}
	}
	struck, dashes := b.struckCells(), false
	// Beside a plus, a minus is a no.
	isSigned := slices.ContainsFunc(all, func(s series) bool { return s.use == grid.Unknown && count(s.cells, isPlus) > 0 })
	builder := grid.Builder{Grid: t.Grid}
	for test, at := range c.tests {
		cells := make([]string, len(all))
		for i, s := range all {
			cells[i] = s.cells[test]
			if c.decision && !isSigned && s.use == grid.Unknown && isAny(cells[i]) && c.Owners(cells[i]) == nil {
				cells[i], dashes = "", true
			}
			if struck[grid.Cell{Line: s.lines[test], Column: at}] {
				t.Struck[len(t.Columns)] = append(t.Struck[len(t.Columns)], i)
			}
		}
		if !anyFilled(cells) {
			continue
		}
		t.Columns = append(t.Columns, int32(at+1))
		if err := builder.Add(line, cells); err != nil {
			return err
		}
	}
	t.BlankIsAny = c.decision
	if dashes {
		t.decide(remedy.Ask("a dash in a condition means any value, and earns nothing"))
	}
	if err := builder.Flush(); err != nil {
		return err
	}
	if c.NoHeader {
		t.Header = c.defaultNames(t.Grid)
	}
	return nil
}

func isPlus(cell string) bool { return strings.TrimSpace(cell) == "+" }

// isAny recognises what decision tables write where a condition does not matter.
func isAny(cell string) bool {
	return grid.Filled(cell) && signs.IsNothing(cell) || slices.Contains([]string{"*", "_"}, key(cell)) || saysAny(strings.TrimSpace(cell))
}

var saysAny = lazy.Matcher(`(?i)^(?:any(?: value)?|either|irrelevant|immaterial|(?:don\W?t|do not) care|(?:doesn\W?t|does not) matter)$`)
