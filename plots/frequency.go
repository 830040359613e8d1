package plots

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/rivo/uniseg"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// The rows in a column of values: as many as look well, and as many as a slide holds.
const easyValueRows, maxValueRows = 16, 22

var valueLooks = []look{
	coveredState:    {name: "covered", colour: blue},
	missingState:    {name: "untested", colour: missingLook.colour, mark: missingLook.mark},
	waivedState:     waivedLook,
	infeasibleState: infeasibleLook,
}

// valueUsage is a value, by its indexes, with its tests.
type valueUsage struct {
	parameter, value int
	metrics.Usage
}

// Frequency charts the number of tests that cover each value, grouped by
// parameter. Of more values than a slide holds, it shows the least tested.
func Frequency(f []metrics.Frequency) (*Chart, error) {
	if len(f) == 0 {
		return nil, errors.New("there is no parameter to plot")
	}
	var all []valueUsage
	for p, parameter := range f {
		if len(parameter.Values) == 0 || len(parameter.Values) != len(parameter.Usage) {
			return nil, fmt.Errorf("parameter %s needs values, and a count for each", words.Quote(parameter.Parameter))
		}
		for v, u := range parameter.Usage {
			all = append(all, valueUsage{p, v, u})
		}
	}
	maxColumns := valueColumns(f)
	shown := leastTested(all, maxColumns*maxValueRows)
	groups := valueGroups(f, shown)
	columns := min(maxColumns, (len(shown)+len(groups)+easyValueRows-1)/easyValueRows)
	steps := wideAxisSteps
	if columns > 1 {
		steps = narrowAxisSteps
	}
	mostUsed := slices.MaxFunc(shown, func(a, b valueUsage) int { return a.Tests - b.Tests })
	chart := barChart{x: countAxis(testsTitle, mostUsed.Tests, steps), columns: flow(groups, columns)}
	inState := tally(lists.Map(all, func(v valueUsage) metrics.Usage { return v.Usage }))
	// Each row says what it is, so a legend is worth its room only to set waivers apart.
	if slices.ContainsFunc(shown, func(v valueUsage) bool { return v.Waived }) {
		chart.legend = valueLooks
	}
	total := metrics.Count{Covered: inState[coveredState], Feasible: int64(len(all)) - inState[infeasibleState]}
	subtitle := summary(total, inState[waivedState], "value")
	if len(shown) < len(all) {
		subtitle += "; the least tested " + words.OutOf(len(shown), len(all)) + " values"
	}
	return &Chart{Title: "Tests per value", Subtitle: subtitle, body: chart}, nil
}

// valueColumns is how many columns fit a slide, by the length of the names.
func valueColumns(f []metrics.Frequency) int {
	const lettersAcross, lettersForBar, most = 120, 20, 4
	longest := 0
	for _, p := range f {
		longest = max(longest, uniseg.StringWidth(shortName(p.Parameter))-lettersForBar/2)
		for _, name := range p.Values {
			longest = max(longest, uniseg.StringWidth(shortName(name)))
		}
	}
	return min(most, lettersAcross/(longest+lettersForBar))
}

// leastTested picks the values that fit some rows, with one for the name of each parameter, and keeps their order.
func leastTested(all []valueUsage, rows int) []valueUsage {
	urgency := func(v valueUsage) int {
		if state := stateOf(v.Usage); state == waivedState || state == infeasibleState {
			return math.MaxInt // it needs no test
		}
		return v.Tests
	}
	order := lists.UpTo(len(all))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(urgency(all[i]), urgency(all[j])) })
	parameters := map[int]bool{}
	for n, i := range order {
		parameters[all[i].parameter] = true
		if n+1+len(parameters) > rows {
			return pick(all, lists.Ascending(order[:n]))
		}
	}
	return all
}

func valueGroups(f []metrics.Frequency, shown []valueUsage) (groups []barGroup) {
	parameters := lists.Ascending(lists.Map(shown, func(v valueUsage) int { return v.parameter }))
	names := shortNames(lists.Map(parameters, func(p int) string { return f[p].Parameter }))
	for i, p := range parameters {
		values := lists.Filter(shown, func(v valueUsage) bool { return v.parameter == p })
		g := barGroup{name: names[i]}
		for j, name := range shortNames(lists.Map(values, func(v valueUsage) string { return f[p].Values[v.value] })) {
			u := values[j].Usage
			g.bars = append(g.bars, bar{name: name, look: valueLooks[stateOf(u)], length: float64(u.Tests), note: words.Number(u.Tests)})
		}
		groups = append(groups, g)
	}
	return groups
}
