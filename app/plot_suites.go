package app

import (
	"context"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/report"
)

// The charts that compare suites.

func (c Chart) curves(ctx context.Context, audits []*metrics.Audit) (*plots.Chart, error) {
	measure := func(a *metrics.Audit, t int) (metrics.Curve, error) { return a.Curve(ctx, t) }
	strengths := c.lineStrengths(audits)
	weigh := func(a *metrics.Audit, w coded.Weighing) (plots.Weighed, error) {
		return report.WeighedCurves(ctx, a, w, strengths)
	}
	return drawSeries(audits, c.Labels, strengths, measure, withWeighed(audits, c.Weighings, weigh, plots.Curve))
}

func (c Chart) completeness(ctx context.Context, audits []*metrics.Audit) (*plots.Chart, error) {
	measure := func(a *metrics.Audit, t int) (metrics.Completeness, error) { return a.Completeness(ctx, t) }
	return drawSeries(audits, c.Labels, c.lineStrengths(audits), measure, plots.Completeness)
}

func (c Chart) bars(ctx context.Context, audits []*metrics.Audit) (*plots.Chart, error) {
	measure := func(a *metrics.Audit, t int) (metrics.Coverage, error) { return a.Coverage(ctx, t) }
	strengths := strengthsOr(c.Strengths, audits[0].Suite.Model, 1, 2, 3)
	weigh := func(a *metrics.Audit, w coded.Weighing) (plots.Weighed, error) {
		weighed, err := report.Weigh(ctx, a, w, strengths)
		if err != nil {
			return plots.Weighed{}, err
		}
		return weighed.Bars(), nil
	}
	return drawSeries(audits, c.Labels, strengths, measure, withWeighed(audits, c.Weighings, weigh, plots.Bars))
}

// withWeighed returns a way to draw that first adds each weighing to the series of each suite.
func withWeighed[Measure any](
	audits []*metrics.Audit,
	weighings []coded.Weighing,
	weigh func(a *metrics.Audit, w coded.Weighing) (plots.Weighed, error),
	draw func([]plots.Series[Measure]) (*plots.Chart, error),
) func([]plots.Series[Measure]) (*plots.Chart, error) {
	return func(series []plots.Series[Measure]) (*plots.Chart, error) {
		for i, a := range audits {
			for _, w := range weighings {
				weighed, err := weigh(a, w)
				if err != nil {
					return nil, err
				}
				series[i].Weighed = append(series[i].Weighed, weighed)
			}
		}
		return draw(series)
	}
}

// lineStrengths are pairs and triples by default, but pairs alone for several suites or weighings, whose lines would crowd.
func (c Chart) lineStrengths(audits []*metrics.Audit) []int {
	m := audits[0].Suite.Model
	if len(audits) > 1 || len(c.Weighings) > 0 {
		return strengthsOr(c.Strengths, m, 2)
	}
	return strengthsOr(c.Strengths, m, 2, 3)
}

// drawSeries draws a series for each suite, with a measure at each strength.
func drawSeries[Measure any](
	audits []*metrics.Audit,
	names []string,
	strengths []int,
	measure func(a *metrics.Audit, t int) (Measure, error),
	draw func([]plots.Series[Measure]) (*plots.Chart, error),
) (*plots.Chart, error) {
	if err := checkStrengths(audits[0], strengths); err != nil {
		return nil, err
	}
	series := make([]plots.Series[Measure], len(audits))
	for i, a := range audits {
		series[i].Name = names[i]
		series[i].Tests = a.Rows.Used
		for _, t := range strengths {
			result, err := measure(a, t)
			if err != nil {
				return nil, err
			}
			series[i].Results = append(series[i].Results, result)
		}
	}
	return draw(series)
}
