package report

import (
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/table"
)

// maxStops is the most numbers of tests at which a curve's data is given.
const maxStops = 1000

// chartData is what the charts and the explorer show.
type chartData struct {
	curves       []metrics.Curve        // by strength, from 2
	completeness []metrics.Completeness // likewise
	weighed      []plots.Weighed        // the curves of pairs, by weighing
	frequencies  []metrics.Frequency
	stops        []int // numbers of rows
	pairs        []metrics.SetCoverage
	pairsErr     error                 // why there are no pairs; it costs only the heat map
	weakest      []metrics.SetCoverage // pairs of parameters, weakest first
}

// chartKind is one of the report's charts, with the table that is offered beside it.
type chartKind struct {
	name string
	// weighs is set if it shows weighed coverage too.
	weighs bool
	draw   func() (*plots.Chart, error)
	table  func() (table.Sheet, error)
}

// addExplorer adds the section in which to explore the pairs.
func (r *Report) addExplorer(ctx context.Context) (err error) {
	if r.charted, err = r.measureForCharts(ctx); err != nil {
		return err
	}
	s := section{ID: "explore", Title: "Where the gaps are"}
	if unused := r.audit.Rows.Read - r.audit.Rows.Used; unused > 0 {
		s.Sentences = []string{"Tests are in the suite's order. Those that are invalid or skipped (" + words.Number(unused) + ") are left out."}
	}
	if s.Explorer, err = r.newExplorer(ctx, r.charted); err != nil {
		return err
	}
	s.Charts, err = r.drawCharts(ctx, r.explorerCharts(ctx, r.charted))
	r.Sections = append(r.Sections, s)
	return err
}

// addFurtherCharts follows addExplorer, which measures for both.
func (r *Report) addFurtherCharts(ctx context.Context) error {
	charts, err := r.drawCharts(ctx, r.furtherCharts(ctx, r.charted))
	r.Sections = append(r.Sections, section{ID: "charts", Title: "More charts", Charts: charts})
	return err
}

func (r *Report) measureForCharts(ctx context.Context) (*chartData, error) {
	a := r.audit
	data := &chartData{stops: r.stops()}
	for _, c := range r.interactions() {
		curve, err := a.Curve(ctx, c.Strength)
		if err != nil {
			return nil, err
		}
		completeness, err := a.Completeness(ctx, c.Strength)
		if err != nil {
			return nil, err
		}
		data.curves = append(data.curves, curve)
		data.completeness = append(data.completeness, completeness)
	}
	for _, w := range r.options.Weighings {
		curves, err := WeighedCurves(ctx, a, w, []int{2})
		if err != nil {
			return nil, err
		}
		data.weighed = append(data.weighed, curves)
	}
	frequencies, err := a.Frequencies(ctx)
	if err != nil {
		return nil, err
	}
	data.frequencies = frequencies
	data.pairs, data.pairsErr = a.Pairs(ctx, 2)
	data.weakest = slices.SortedStableFunc(slices.Values(data.pairs), weakerFirst)
	if data.pairsErr != nil {
		data.weakest = r.pairs().Weakest
	}
	return data, nil
}

// stops returns numbers of rows, each of which ends on a test that is used, if any is.
func (r *Report) stops() []int {
	if len(r.used) == 0 {
		return []int{r.audit.Suite.Len()}
	}
	return lists.Map(spacedCounts(len(r.used), maxStops), func(tests int) int { return r.used[tests-1] + 1 })
}

func (r *Report) auditTable(ctx context.Context, name string, strengths ...int) func() (table.Sheet, error) {
	return func() (table.Sheet, error) { return r.audit.Table(ctx, name, strengths) }
}

// explorerCharts show, for the whole suite, what the explorer does at any stop.
func (r *Report) explorerCharts(ctx context.Context, data *chartData) []chartKind {
	kinds := []chartKind{{
		name:   "curve",
		weighs: true,
		draw:   func() (*plots.Chart, error) { return plots.Curve(seriesOf(r.label(), data.curves, data.weighed...)) },
		table:  func() (table.Sheet, error) { return r.curveTable(data), nil },
	}, {
		name:  "heatmap",
		draw:  func() (*plots.Chart, error) { return r.heatmap(data) },
		table: r.auditTable(ctx, "sets", 2),
	}}
	if len(data.weakest) == 0 || data.weakest[0].Owed().Missing() == 0 {
		return kinds
	}
	weakest := data.weakest[0].Parameters
	return append(kinds, chartKind{
		name:  "matrix",
		draw:  func() (*plots.Chart, error) { return r.matrix(ctx, weakest[0], weakest[1]) },
		table: func() (table.Sheet, error) { return r.audit.GapTable(ctx, 2, weakest), nil },
	})
}

func (r *Report) furtherCharts(ctx context.Context, data *chartData) []chartKind {
	a := r.audit
	return []chartKind{{
		name:  "frequency",
		draw:  func() (*plots.Chart, error) { return plots.Frequency(data.frequencies) },
		table: r.auditTable(ctx, "frequency"),
	}, {
		name:   "bars",
		weighs: true,
		draw: func() (*plots.Chart, error) {
			return plots.Bars(seriesOf(r.label(), r.coverage, lists.Map(r.weighed, (*Weighed).Bars)...))
		},
		table: func() (table.Sheet, error) {
			sheet, err := a.Table(ctx, "coverage", strengthsOf(r.coverage))
			return WithWeighedColumns(sheet, r.weighed), err
		},
	}, {
		name:  "completeness",
		draw:  func() (*plots.Chart, error) { return plots.Completeness(seriesOf(r.label(), data.completeness)) },
		table: r.auditTable(ctx, "completeness", strengthsOf(r.interactions())...),
	}}
}

func (r *Report) heatmap(data *chartData) (*plots.Chart, error) {
	if data.pairsErr != nil {
		return nil, data.pairsErr
	}
	m := r.audit.Suite.Model
	return plots.Heatmap(m.Names()[:len(m.Inputs())], 2, data.pairs)
}

func (r *Report) matrix(ctx context.Context, p, q int) (*plots.Chart, error) {
	m := r.audit.Suite.Model
	if sizes := m.Sizes(); sizes[p]*sizes[q] > maxCellsPerMatrix {
		return nil, fmt.Errorf("%s has too many pairs of values; tway plot matrix draws it", m.DescribeSet([]int{p, q}))
	}
	matrix, err := r.audit.Matrix(ctx, p, q)
	if err != nil {
		return nil, err
	}
	return plots.Matrix(matrix)
}

func seriesOf[T any](name string, results []T, weighed ...plots.Weighed) []plots.Series[T] {
	return []plots.Series[T]{{Name: name, Results: results, Weighed: weighed}}
}

func strengthsOf(coverage []metrics.Coverage) (strengths []int) {
	for _, c := range coverage {
		strengths = append(strengths, c.Strength)
	}
	return strengths
}

func (r *Report) drawCharts(ctx context.Context, kinds []chartKind) (charts []drawnChart, err error) {
	for _, kind := range kinds {
		chart, err := kind.draw()
		if err != nil {
			charts = append(charts, omittedChart(kind.name, err))
			continue
		}
		LabelAs(chart, r.label(), r.audit)
		if kind.weighs {
			LabelWeighings(chart, r.options.Weighings)
		}
		drawn, err := draw(ctx, kind.name, chart, kind.table)
		if err != nil {
			return nil, err
		}
		charts = append(charts, drawn)
	}
	return charts, nil
}

// omittedChart is a note in place of a chart that cannot be drawn, since the rest of the report stands.
func omittedChart(name string, why error) drawnChart {
	return drawnChart{Name: name, Omitted: "The " + name + " chart is left out: " + why.Error() + "."}
}

func draw(ctx context.Context, name string, chart *plots.Chart, data func() (table.Sheet, error)) (drawnChart, error) {
	drawing, err := chart.Draw()
	if err != nil {
		return omittedChart(name, err), nil
	}
	sheet, err := data()
	if err != nil {
		return drawnChart{}, err
	}
	csv, err := csvOf(ctx, sheet)
	return drawnChart{Name: name, Title: chart.Title, Drawing: drawing, CSV: csv}, err
}

// spacedCounts returns up to n numbers from 1 to most, closer together at the
// start, where a curve is steepest, and with them any others that are given.
func spacedCounts(most, n int, others ...int) []int {
	counts := slices.Clone(others)
	for i := 1; i <= n; i++ {
		quadratic := int(int64(most) * int64(i*i) / int64(n*n))
		counts = append(counts, min(most, max(i, quadratic)))
	}
	slices.Sort(counts)
	return slices.Compact(counts)
}
