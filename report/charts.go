package report

import (
	"bytes"
	"context"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/suite"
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
	stops        []int // numbers of tests
	pairs        []metrics.SetCoverage
	pairsErr     error // why there are no pairs; it costs only the heat map
}

// chartKind is one of the report's charts, with the table that is offered beside it.
type chartKind struct {
	name string
	// weighs is set if it shows weighed coverage too.
	weighs bool
	draw   func() (*plots.Chart, error)
	table  func() (table.Sheet, error)
}

func (r *Report) addCharts(ctx context.Context) error {
	data, err := r.measureForCharts(ctx)
	if err != nil {
		return err
	}
	for _, kind := range r.chartKinds(ctx, data) {
		chart, err := r.drawChart(ctx, kind)
		if err != nil {
			return err
		}
		r.Charts = append(r.Charts, chart)
	}
	if unused := r.audit.Rows.Read - r.audit.Rows.Used; unused > 0 {
		r.IdleNote = "Tests are in the suite's order. Those that are invalid or skipped (" +
			words.Number(unused) + ") are left out of the charts, but keep their place on the slider."
	}
	r.Explorer, err = newExplorer(ctx, r.audit, data)
	return err
}

func (r *Report) measureForCharts(ctx context.Context) (*chartData, error) {
	a := r.audit
	data := &chartData{stops: spacedCounts(a.Suite.Len(), maxStops)}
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
	return data, nil
}

func (r *Report) chartKinds(ctx context.Context, data *chartData) []chartKind {
	a := r.audit
	auditTable := func(name string, strengths []int) func() (table.Sheet, error) {
		return func() (table.Sheet, error) { return a.Table(ctx, name, strengths) }
	}
	return []chartKind{{
		name:   "curve",
		weighs: true,
		draw:   func() (*plots.Chart, error) { return plots.Curve(seriesOf(a, data.curves, data.weighed...)) },
		table:  func() (table.Sheet, error) { return r.curveTable(data), nil },
	}, {
		name:  "heatmap",
		draw:  func() (*plots.Chart, error) { return r.heatmap(data) },
		table: auditTable("sets", []int{2}),
	}, {
		name:  "frequency",
		draw:  func() (*plots.Chart, error) { return plots.Frequency(data.frequencies) },
		table: auditTable("frequency", nil),
	}, {
		name:   "bars",
		weighs: true,
		draw: func() (*plots.Chart, error) {
			return plots.Bars(seriesOf(a, r.coverage, lists.Map(r.weighed, (*Weighed).Bars)...))
		},
		table: func() (table.Sheet, error) {
			sheet, err := a.Table(ctx, "coverage", strengthsOf(r.coverage))
			return WithWeighedColumns(sheet, r.weighed), err
		},
	}, {
		name:  "completeness",
		draw:  func() (*plots.Chart, error) { return plots.Completeness(seriesOf(a, data.completeness)) },
		table: auditTable("completeness", strengthsOf(r.interactions())),
	}}
}

func (r *Report) heatmap(data *chartData) (*plots.Chart, error) {
	if data.pairsErr != nil {
		return nil, data.pairsErr
	}
	m := r.audit.Suite.Model
	return plots.Heatmap(m.Names()[:len(m.Inputs())], 2, data.pairs)
}

func seriesOf[T any](a *metrics.Audit, results []T, weighed ...plots.Weighed) []plots.Series[T] {
	return []plots.Series[T]{{Name: words.ShortPath(a.Suite.Name), Results: results, Weighed: weighed}}
}

func strengthsOf(coverage []metrics.Coverage) (strengths []int) {
	for _, c := range coverage {
		strengths = append(strengths, c.Strength)
	}
	return strengths
}

// drawChart gives a note in place of a chart that cannot be drawn, since the rest of the report stands.
func (r *Report) drawChart(ctx context.Context, kind chartKind) (drawnChart, error) {
	omitted := func(why error) drawnChart {
		return drawnChart{Name: kind.name, Omitted: "The " + kind.name + " chart is left out: " + why.Error()}
	}
	chart, err := kind.draw()
	if err != nil {
		return omitted(err), nil
	}
	Label(chart, r.audit)
	if kind.weighs {
		LabelWeighings(chart, r.options.Weighings)
	}
	drawing, err := chart.Draw()
	if err != nil {
		return omitted(err), nil
	}
	sheet, err := kind.table()
	if err != nil {
		return drawnChart{}, err
	}
	var csv bytes.Buffer
	_, err = suite.Write(ctx, &csv, sheet, suite.WriteOptions{Format: suite.CSV})
	return drawnChart{Name: kind.name, Title: chart.Title, Drawing: drawing, CSV: csv.Bytes()}, err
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
