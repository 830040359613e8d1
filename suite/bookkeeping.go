package suite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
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

// doubtParameters names the inferred parameters whose signs point both ways.
func (b *binder) doubtParameters() {
	parameters := b.withRole(coded.Parameter)
	for _, c := range parameters {
		header, cells := b.frame.Header[c], b.cells[c]
		switch parts := b.countParts(c); {
		case b.frame.Uses[c] == grid.Input:
		case signs.ConfigurationHeaders.Matches(header) && parts > 1:
			gaps := make([]string, parts)
			for i := range gaps {
				gaps[i] = "{Part " + strconv.Itoa(i+1) + "}"
			}
			b.doubt(remedy.Ask("column %s counts as one parameter, but cells such as %s may hold %d", b.quoted(c), words.Quote(cells.Filled()[0]), parts).With(
				remedy.Split.Set(b.columns[c].Name+"="+strings.Join(gaps, ", "), "to take them apart"), b.keepParameters()))
		case b.frame.Uses[c] == grid.Axis:
		case grid.Blank(header):
			b.doubtParameter(c, "has no name")
		case signs.PriorityHeaders.Matches(header) && cells.All(signs.Priorities.Matches) && b.isLedger():
			b.doubtParameter(c, "may only say how much each test matters")
		case b.holdsCodes(c) && len(cells.List) >= longSeries && b.isMostlyDistinct(c) && len(parameters) > 1:
			b.doubtParameter(c, "may be an ID")
		}
	}
	b.doubtAnswers(parameters)
	b.doubtObjects(parameters)
}

// doubtObjects finds the parameters whose values are objects that a runner could not name.
func (b *binder) doubtObjects(parameters []int) {
	opaque := lists.Filter(parameters, func(c int) bool {
		return slices.ContainsFunc(b.frame.members, func(m member) bool {
			return slices.ContainsFunc(m.Opaque, func(own int) bool { return m.columns[own] == c })
		})
	})
	if len(opaque) == 0 {
		return
	}
	names := b.names(opaque)
	b.doubt(remedy.Ask("pytest's names do not tell which objects in %s are equal; have it record them in properties called parameter:NAME", words.QuotedList(names)).
		With(remedy.Ignore.Set(strings.Join(names, ","), "to leave them out"), remedy.Columns.Set(allParameters, "to go by the names")))
}

// doubtAnswers finds a list with nothing but yes and no beside it, which may be a cross-tab.
func (b *binder) doubtAnswers(parameters []int) {
	const least = 3 // rows, and columns
	isYesOrNo := func(text string) bool {
		return slices.Contains([]string{"Y", "N", "YES", "NO"}, words.Key(text, false)) || signs.IsNothing(text)
	}
	if b.Layout != "" || b.isLedger() || len(parameters) < least || b.frame.Len() < least || b.frame.members[0].Layout != coded.Rows || b.frame.members[0].Settled {
		return
	}
	first := parameters[0]
	if len(b.cells[first].List) < b.frame.Len() || slices.ContainsFunc(parameters[1:], func(c int) bool { return !b.cells[c].All(isYesOrNo) }) {
		return
	}
	b.doubt(remedy.Ask("each row counts as a test, but the answers under %s and the next columns may be the marks of a cross-tab", b.quoted(parameters[1])).
		With(remedy.Layout.Set(string(coded.Crosstab), "if each yes is a test"), remedy.Layout.Set(string(coded.Rows), "if each row is one")))
}

// countParts returns how many parts between commas every cell of a column has, or 0 if they differ.
func (b *binder) countParts(c int) int {
	parts := 0
	for _, text := range b.cells[c].List {
		if n := 1 + strings.Count(text, ","); grid.Filled(text) {
			if parts != 0 && n != parts || n == 1 {
				return 0
			}
			parts = n
		}
	}
	return parts
}

// doubtParameter notes that a column counts as a parameter, though it may not be one.
func (b *binder) doubtParameter(c int, but string) {
	b.doubt(remedy.Ask("column %s counts as a parameter, but %s", b.quoted(c), but).
		With(remedy.Ignore.Set(b.columns[c].Name, "to leave it out"), b.keepParameters()))
}

// keepParameters is the setting that confirms what the parameters are. Their names are filled in once all are known.
func (b *binder) keepParameters() remedy.Setting {
	return remedy.Columns.Set(allParameters, "to keep it as it is")
}

// allParameters stands in a setting for the names of the parameters.
const allParameters = "\x00"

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
