package report

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

// Limits on the explorer. They keep the page small, and quick to follow the slider.
const (
	maxMappedParameters = 30
	maxCellsInAll       = 200_000
	maxCellsPerMatrix   = 150 * 150
	// minCellsPerMatrix is what each set in the heat map gets, however little room is left.
	minCellsPerMatrix = 12 * 12
	// cellsPerHeading is the room that a matrix takes beside its cells.
	cellsPerHeading = 20
	// maxMatrixWork bounds the tests and the pairs of values that are gone through, for all matrices: about a second.
	maxMatrixWork = 150_000_000
)

// explorer is the data from which the page's script draws the curve, the heat map and the matrices.
// It counts only the tests that are used, and numbers them from 1.
type explorer struct {
	// Stops are where the slider can stand. The last is the whole suite.
	Stops []stop `json:"stops"`
	// Pairs counts those that are covered at each stop.
	Pairs       []int64     `json:"pairs"`
	Lines       []curveLine `json:"lines"`
	Denominator string      `json:"denominator"`
	HasWaivers  bool        `json:"hasWaivers"`
	Parameters  []parameter `json:"parameters"`
	// Mapped are the parameters of the heat map, in its order. Sets has every two of them.
	Mapped []int `json:"mapped"`
	// Sets are the weakest that there is room for, weakest first.
	Sets []valueMatrix `json:"sets"`
}

type stop struct {
	Tests int `json:"tests"`
	// Last names the last of them.
	Last string `json:"last"`
}

type curveLine struct {
	Name     string   `json:"name"`
	Percents []string `json:"percents"` // at each stop
}

type parameter struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// valueMatrix is the pairs of values of two parameters, or the part of them with most gaps.
type valueMatrix struct {
	Parameters []int `json:"parameters"`
	Feasible   int64 `json:"feasible"`
	Waived     int64 `json:"waived,omitempty"`
	// Tests and First hold, for each pair that is shown, its number of tests and the first of them.
	Tests []int `json:"tests"`
	First []int `json:"first"`
	// Part is set if some pairs are not shown.
	Part *matrixPart `json:"part,omitempty"`
}

type matrixPart struct {
	// Values are those shown, of each of the two parameters.
	Values [2][]int `json:"values"`
	// Covered counts the pairs of the whole matrix at each stop.
	Covered []int `json:"covered"`
}

// These stand for the number of tests of a pair that needs none.
const (
	infeasibleCell = -1
	waivedCell     = -2
)

func (r *Report) newExplorer(ctx context.Context, data *chartData) (*explorer, error) {
	s := r.audit.Suite
	e := &explorer{Lines: curveLines(data), Denominator: r.audit.Denominator(), HasWaivers: r.hasWaivedGaps()}
	for _, rows := range data.stops {
		at := stop{Tests: r.usedAmong(rows)}
		if at.Tests > 0 {
			at.Last = words.Printable(s.ShortName(rows - 1))
		}
		e.Stops = append(e.Stops, at)
		e.Pairs = append(e.Pairs, data.curves[0].After(rows).Covered)
	}
	for p := range s.Model.Inputs() {
		e.Parameters = append(e.Parameters, newParameter(s.Model, p))
	}

	plan := matrixPlan{sizes: s.Model.Sizes(), tests: len(r.used), cells: maxCellsInAll, work: maxMatrixWork}
	e.Mapped = plan.mapWeakest(data.weakest)
	excerpts, err := r.audit.Excerpts(ctx, plan.frames(e.Mapped, data.weakest))
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(excerpts, func(a, b metrics.Excerpt) int { return weakerFirst(a.SetCoverage, b.SetCoverage) })
	e.Sets = lists.Map(excerpts, func(excerpt metrics.Excerpt) valueMatrix { return r.newValueMatrix(excerpt, data.stops) })
	return e, nil
}

// usedAmong counts the tests that are used among the suite's first rows.
func (r *Report) usedAmong(rows int) int { return sort.SearchInts(r.used, rows) }

func curveLines(data *chartData) (lines []curveLine) {
	for _, curve := range data.curves {
		percentAfter := func(rows int) string { return curve.After(rows).Percent() }
		lines = append(lines, curveLine{Name: words.Tuples(curve.Strength), Percents: lists.Map(data.stops, percentAfter)})
	}
	for _, weighed := range data.weighed {
		if pairs := weighed.Curves[0]; pairs.Covered != nil {
			percentAfter := func(rows int) string { return metrics.Percent(pairs.After(rows)) }
			lines = append(lines, curveLine{Name: "pairs " + weighed.Name, Percents: lists.Map(data.stops, percentAfter)})
		}
	}
	return lines
}

func newParameter(m *model.Model, p int) parameter {
	shown := func(label string) string { return cmp.Or(words.Printable(label), "(empty)") }
	return parameter{Name: words.Printable(m.Parameters[p].Name), Values: lists.Map(m.Labels(p), shown)}
}

func (r *Report) newValueMatrix(excerpt metrics.Excerpt, stops []int) valueMatrix {
	v := valueMatrix{Parameters: excerpt.Parameters, Feasible: excerpt.Feasible, Waived: excerpt.Waived}
	for _, usage := range excerpt.Cells {
		tests := usage.Tests
		switch {
		case !usage.Feasible:
			tests = infeasibleCell
		case usage.Waived:
			tests = waivedCell
		}
		v.Tests = append(v.Tests, tests)
		v.First = append(v.First, r.usedAmong(usage.First))
	}
	inputs := r.audit.Suite.Model.Inputs()
	if len(excerpt.Cells) < len(inputs[v.Parameters[0]].Values)*len(inputs[v.Parameters[1]].Values) {
		coveredAfter := func(rows int) int { return sort.SearchInts(excerpt.Firsts, rows+1) }
		v.Part = &matrixPart{Values: [2][]int{excerpt.Rows, excerpt.Columns}, Covered: lists.Map(stops, coveredAfter)}
	}
	return v
}

// weakerFirst orders sets by their coverage of what is not waived.
func weakerFirst(a, b metrics.SetCoverage) int {
	return cmp.Compare(a.Owed().Ratio(), b.Owed().Ratio())
}

// matrixPlan shares out the room on the page, and the work, among the matrices.
type matrixPlan struct {
	sizes []int // by parameter
	tests int
	// cells and work are what is left.
	cells, work int
}

func (plan *matrixPlan) span(p, q int) int { return plan.sizes[p] * plan.sizes[q] }

// mapWeakest picks the parameters of the heat map in the order in which the weakest
// sets name them, and sets aside the work for every two of them.
func (plan *matrixPlan) mapWeakest(weakest []metrics.SetCoverage) []int {
	mapped := []int{}
	for _, set := range weakest {
		for _, p := range set.Parameters {
			if slices.Contains(mapped, p) {
				continue
			}
			work := 0
			for _, q := range mapped {
				work += plan.tests + plan.span(p, q)
			}
			if len(mapped) == maxMappedParameters || work > plan.work {
				return mapped
			}
			plan.work -= work
			mapped = append(mapped, p)
		}
	}
	return mapped
}

// frames has one for every set in the heat map, and then for the weakest of the others that fit whole.
func (plan *matrixPlan) frames(mapped []int, weakest []metrics.SetCoverage) (frames []metrics.Frame) {
	add := func(p, q, cells int) {
		frames = append(frames, metrics.Frame{RowParameter: min(p, q), ColumnParameter: max(p, q), Cells: cells})
		plan.cells -= cellsPerHeading + min(cells, plan.span(p, q))
	}
	// Each may take a quarter of the room that is left, so that the later ones still get some.
	room := func() int { return min(maxCellsPerMatrix, plan.cells/4) }
	for i, p := range mapped {
		for _, q := range mapped[:i] {
			add(p, q, max(room(), minCellsPerMatrix))
		}
	}
	for _, set := range weakest {
		p, q := set.Parameters[0], set.Parameters[1]
		span := plan.span(p, q)
		if span > room() || plan.tests+span > plan.work || slices.Contains(mapped, p) && slices.Contains(mapped, q) {
			continue
		}
		plan.work -= plan.tests + span
		add(p, q, span)
	}
	return frames
}
