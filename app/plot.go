package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/report"
)

// ChartKind names a chart.
type ChartKind string

// The first three kinds compare suites. The others look inside one.
const (
	Curve        ChartKind = "curve"        // cumulative coverage by test
	Bars         ChartKind = "bars"         // coverage by strength
	Completeness ChartKind = "completeness" // the share of parameter sets that reach each coverage
	Heatmap      ChartKind = "heatmap"      // the coverage of every two parameters
	Matrix       ChartKind = "matrix"       // the value pairs of two parameters
	Frequency    ChartKind = "frequency"    // how many tests cover each value
)

// chartKind is how to draw a kind of chart. One of its functions is set.
type chartKind struct {
	ofSuites func(c Chart, ctx context.Context, audits []*metrics.Audit) (*plots.Chart, error)
	ofOne    func(c Chart, ctx context.Context, a *metrics.Audit) (*plots.Chart, error)
	// weighs is set if it can show weighed coverage.
	weighs bool
}

var chartKinds = map[ChartKind]chartKind{
	Curve:        {ofSuites: Chart.curves, weighs: true},
	Bars:         {ofSuites: Chart.bars, weighs: true},
	Completeness: {ofSuites: Chart.completeness},
	Heatmap:      {ofOne: Chart.heatmap},
	Matrix:       {ofOne: Chart.matrix},
	Frequency:    {ofOne: Chart.frequency},
}

// ChartKinds lists the names of the kinds.
func ChartKinds() []string {
	return lists.Map(slices.Sorted(maps.Keys(chartKinds)), func(kind ChartKind) string { return string(kind) })
}

// ParseChartKind reads the name of a kind, in any case.
func ParseChartKind(name string) (ChartKind, error) {
	kind := ChartKind(strings.ToLower(name))
	if _, known := chartKinds[kind]; !known {
		return "", fmt.Errorf("no chart named %s; %s", words.Quote(name), words.Suggest(name, ChartKinds()))
	}
	return kind, nil
}

// Chart says what to draw.
type Chart struct {
	Kind ChartKind
	// Strengths have a default for each kind.
	Strengths []int
	// Parameters names those to show in a chart of one suite. By default they are all, or for a Matrix the weakest two.
	Parameters []string
	// Weighings add weighed coverage to a Curve or to Bars.
	Weighings []coded.Weighing
	// Labels name the suites, in order. By default each has the shortest ending of its path that tells it from the others.
	Labels []string
}

// kind refuses a chart that cannot be drawn, whatever the suites.
func (c Chart) kind() (chartKind, error) {
	name, err := ParseChartKind(string(c.Kind))
	if err != nil {
		return chartKind{}, err
	}
	kind := chartKinds[name]
	if kind.ofSuites != nil && len(c.Parameters) > 0 {
		return kind, errors.New("only heatmap, matrix and frequency charts take parameters")
	}
	if !kind.weighs && len(c.Weighings) > 0 {
		return kind, errCannotWeigh
	}
	return kind, nil
}

var errCannotWeigh = errors.New("only curve and bars charts show coverage by usage or by weights")

// Draw draws the chart of suites that have one model, labelled with what its figures rest on.
func (c Chart) Draw(ctx context.Context, audits ...*metrics.Audit) (*plots.Chart, error) {
	kind, err := c.kind()
	if err != nil {
		return nil, err
	}
	names := lists.Map(audits, func(a *metrics.Audit) string { return a.Suite.Name })
	if c.Labels, err = report.ChartNames(names, c.Labels); err != nil {
		return nil, err
	}
	var chart *plots.Chart
	switch {
	case kind.ofSuites != nil && len(audits) > 0:
		chart, err = kind.ofSuites(c, ctx, audits)
	case len(audits) == 1:
		chart, err = kind.ofOne(c, ctx, audits[0])
	default:
		err = fmt.Errorf("a %s chart cannot show %s", c.Kind, words.Count(len(audits), "suite"))
	}
	if err != nil {
		return nil, err
	}
	report.LabelAs(chart, c.Labels[0], audits...)
	report.LabelWeighings(chart, c.Weighings)
	return chart, nil
}

// PlotRequest asks for a chart. Each of its Paths is a suite if the kind compares suites, and otherwise a part of one.
type PlotRequest struct {
	Input
	Scope
	Chart
	Host Host
	// Weighing is read into the Weighings of the Chart.
	Weighing Weighing
}

// PlotResult is a chart, which writes itself as SVG, PNG or PDF.
type PlotResult struct {
	*plots.Chart
}

// Plot reads suites and draws a chart of their coverage.
func Plot(ctx context.Context, request PlotRequest) (*PlotResult, error) {
	kind, err := request.kind()
	if err != nil {
		return nil, err
	}
	if !kind.weighs && request.Weighing.isAsked() {
		return nil, errCannotWeigh
	}
	pathLists := [][]string{request.Paths}
	if kind.ofSuites != nil {
		pathLists = eachAlone(request.Paths)
	}
	audits, err := request.readAudits(ctx, request.Host, request.Scope, pathLists)
	if err != nil {
		return nil, err
	}
	request.Host.warnOfUnbound(audits[0].Waiving(), audits[0].Suite.Subject())
	if request.Weighing.isAsked() {
		first := audits[0].Suite
		if request.Weighings, err = request.Weighing.read(ctx, request.Host, first.Model, beside(first, request.Options)); err != nil {
			return nil, err
		}
		if err := request.Host.warnOfSkew(ctx, first, &request.Weighings[0]); err != nil {
			return nil, err
		}
	}
	chart, err := request.Draw(ctx, audits...)
	if err != nil {
		return nil, err
	}
	return &PlotResult{chart}, nil
}
