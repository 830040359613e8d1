package suite

import (
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
)

// Without a model, the columns that say who ran a test, when, and where it is filed must be told from its inputs.

const bookkeeping = "bookkeeping"

// exportSigns is how many signs make a table evidently an export.
const exportSigns = 2

// findBookkeeping finds the columns that test-management tools export, and those that people copy from them.
func (b *binder) findBookkeeping() {
	b.findRunOrders()
	found := b.countExportSigns()
	for _, c := range b.withRole(unsettled) {
		header, cells := b.frame.Header[c], b.cells[c]
		switch {
		case signs.KindHeaders.Matches(header) && cells.All(signs.TestKinds.Matches) && (found > 0 || b.isLedger()),
			signs.StatusHeaders.Matches(header) && cells.All(signs.CaseStates.Matches) && found > 0,
			signs.PriorityHeaders.Matches(header) && found > 0,
			signs.DateHeaders.Matches(header) && cells.All(isDateOrNothing) && len(b.withRole(coded.Result)) > 0 && !b.amongParameters(c),
			found >= exportSigns && signs.IsExportField(header),
			found >= exportSigns && b.isProse(c) && b.isMostlyDistinct(c):
			b.assign(c, coded.Note, bookkeeping)
		}
	}
	if found < exportSigns {
		return
	}
	either := slices.DeleteFunc(b.withRole(unsettled), func(c int) bool { return !signs.IsExportFieldOrInput(b.frame.Header[c]) })
	isInput := func(c int) bool {
		return c >= 0 && c < len(b.columns) && b.columns[c].Role == unsettled && !slices.Contains(either, c) && !signs.ConfigurationHeaders.Matches(b.frame.Header[c])
	}
	for _, c := range either {
		// Inputs stand together, and vary.
		if !isInput(c-1) && !isInput(c+1) || len(b.cells[c].Filled()) == 1 || b.columnsNamed(b.columns[c].Name+" ID") != nil {
			b.assign(c, coded.Note, bookkeeping)
		} else {
			b.doubtParameter(c, "may be a field of the tool that exported it")
		}
	}
}

// findRunOrders finds the columns that number the runs of a designed experiment, in standard or in random order.
func (b *binder) findRunOrders() {
	orders := lists.Filter(b.withRole(unsettled), func(c int) bool { return signs.RunOrderHeaders.Matches(b.frame.Header[c]) && b.numbersRows(c) })
	for _, c := range orders {
		b.assign(c, coded.Note, "it numbers the runs")
	}
	for _, c := range b.withRole(unsettled) {
		if len(orders) > 0 && signs.DesignHeaders.Matches(b.frame.Header[c]) {
			b.assign(c, coded.Note, bookkeeping)
		}
	}
}

// numbersRows reports whether a column has different whole numbers that run nearly in sequence from the start, in any order. A few cells may be faulty.
func (b *binder) numbersRows(c int) bool {
	const leastRows = 4
	rows := b.frame.Len()
	if rows < leastRows || len(b.cells[c].List) < rows {
		return false
	}
	var numbers []signs.Label
	for _, text := range b.cells[c].List {
		if label, ok := signs.ParseLabel(text); ok && label.Prefix == "" && label.Number <= 2*rows {
			numbers = append(numbers, label)
		}
	}
	isEarly := func(label signs.Label) bool { return label.Number <= 2 }
	return 4*len(numbers) >= 3*rows && slices.ContainsFunc(numbers, isEarly) && signs.NearlyInSequence(numbers)
}

func isDateOrNothing(text string) bool { return signs.IsDate(text) || signs.IsNothing(text) }

// countExportSigns counts the columns that a tool for managing tests would have.
func (b *binder) countExportSigns() int {
	const manyFields = 4
	n, fields := 0, 0
	for c, header := range b.frame.Header {
		if signs.IsExportField(header) && !signs.ResultHeaders.Matches(header) {
			fields++
		}
		describes := signs.TitleHeaders.Matches(header) || signs.StepHeaders.Matches(header) || slices.Contains(signs.Words(header), "summary")
		if signs.IsBookkeeping(header) && !signs.IsID(header) || describes && b.isProse(c) {
			n++
		}
	}
	if fields >= manyFields {
		n += exportSigns
	}
	return n
}

// isLedger reports whether the table keeps track of tests, with IDs or results.
func (b *binder) isLedger() bool { return len(b.withRole(coded.ID))+len(b.withRole(coded.Result)) > 0 }

// amongParameters reports whether a column comes before the results, with what may be a parameter on either side.
func (b *binder) amongParameters(c int) bool {
	open := b.withRole(unsettled)
	return c < b.withRole(coded.Result)[0] && c > open[0] && c < open[len(open)-1]
}

// isProse reports whether most different cells of a column are sentences.
func (b *binder) isProse(c int) bool {
	filled := b.cells[c].Filled()
	all := len(filled)
	return 2*len(slices.DeleteFunc(filled, signs.IsSentence)) < all
}

func (b *binder) isMostlyDistinct(c int) bool {
	filled, repeated := b.repeats(c)
	return 4*repeated < filled
}

// findDescriptions finds the columns that say in words what each test is or what came of it, whatever their header.
func (b *binder) findDescriptions() {
	const leastTests = 4
	open := b.withRole(unsettled)
	lastNamed := len(b.frame.Header) - 1
	for lastNamed >= 0 && grid.Blank(b.frame.Header[lastNamed]) {
		lastNamed--
	}
	someRecur := slices.ContainsFunc(open, func(c int) bool { return 2*len(b.cells[c].List) <= b.frame.Len() })
	for _, c := range open {
		header := b.frame.Header[c]
		if grid.Blank(header) && lastNamed >= 0 && (c > lastNamed || b.isMostlyDistinct(c)) {
			b.assign(c, coded.Note, "it has no name")
			continue
		}
		if !b.isProse(c) && !signs.TitleHeaders.Matches(header) {
			continue
		}
		filled, repeated := b.repeats(c)
		if repeated == 0 && filled >= leastTests && someRecur || (len(open) == 1 && b.isProse(c) || signs.StepHeaders.Matches(header)) && b.isMostlyDistinct(c) {
			b.assign(c, coded.Note, "it describes each test")
		}
	}
}

// findActions finds what the rules of a decision table bring about, where each rule is a row: the last columns, if they are headed as actions.
func (b *binder) findActions() {
	isRules := func(c int) bool {
		first, _ := signs.ParseLabel(b.frame.Text(0, c))
		return signs.RuleHeaders.Matches(b.frame.Header[c]) || signs.RuleHeaders.Matches(first.Prefix)
	}
	if !slices.ContainsFunc(b.withRole(coded.ID), isRules) {
		return
	}
	open := b.withRole(unsettled)
	for i := len(open) - 1; i > 0 && signs.Actions.Matches(b.frame.Header[open[i]]); i-- {
		b.assign(open[i], coded.Note, "an action of the rules")
	}
}

// checkProse refuses tests that are written as steps, with nothing beside them but bookkeeping.
func (b *binder) checkProse(parameters []int) error {
	if !b.infers() {
		return nil
	}
	steps := -1
	for c, header := range b.frame.Header {
		if steps < 0 && signs.StepHeaders.Matches(header) && b.isProse(c) {
			steps = c
		}
	}
	isInput := func(c int) bool {
		header := b.frame.Header[c]
		return b.frame.Uses[c] == grid.Axis || !signs.IsExportField(header) && !signs.IsExportFieldOrInput(header) && !b.isProse(c)
	}
	if steps < 0 || slices.ContainsFunc(parameters, isInput) {
		return nil
	}
	return grid.NoSuite{
		Err: remedy.Ask("%s: the tests are prose steps (column %s), with no parameter columns, so there are no combinations to measure; "+
			"add a column for each input that they vary, such as Browser", b.describe(), b.quoted(steps)).
			With(remedy.Columns.Set("NAMES", "if there are such columns")),
		Reason: "tests written as prose steps",
	}
}
