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

// Without a model, a column may count as a parameter though some sign speaks against it.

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
		case b.frame.Len() >= longSeries && len(parameters) > 1 && b.numbersRows(c):
			b.doubtParameter(c, "may only number the tests")
		}
		b.doubtSpellings(c)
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
	b.doubt(remedy.Ask("the runner does not show which objects in %s are equal; have it write their contents, in the names or as properties", words.QuotedList(names)).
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
