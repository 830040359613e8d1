package plots

import (
	"fmt"

	"gonum.org/v1/plot/plotter"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Completeness is NIST's step chart: a line passes through (x, y) if a share x
// of the parameter sets has a coverage of y or more.
func Completeness(suites []Series[metrics.Completeness]) (*Chart, error) {
	all, err := lineupOf(suites, func(c metrics.Completeness) int { return c.Strength })
	if err != nil {
		return nil, err
	}
	chart := lineChart{
		x:       percentAxis("Share of parameter sets"),
		y:       percentAxis("Coverage that they reach at least"),
		heading: "Weakest set",
	}
	for i, s := range suites {
		for _, c := range s.Results {
			if len(c.Steps) == 0 || c.Sets <= 0 {
				return nil, fmt.Errorf("there are no parameter sets to plot at strength %d", c.Strength)
			}
			best, weakest := c.Steps[0], c.Steps[len(c.Steps)-1]
			if err := checkCount(weakest.Level); err != nil {
				return nil, err
			}
			// The first corner starts a step, and each other ends one.
			corners := plotter.XYs{{Y: best.Level.Ratio()}}
			for _, step := range c.Steps {
				corners = append(corners, plotter.XY{X: float64(step.Sets) / float64(c.Sets), Y: step.Level.Ratio()})
			}
			var complete int64
			if best.Level.Missing() == 0 {
				complete = best.Sets
			}
			drawn := all.line(i, c.Strength, chart.thin(corners), weakest.Level.Percent())
			drawn.note += " (" + words.OutOf(complete, c.Sets) + " complete)"
			drawn.StepStyle = plotter.PreStep
			chart.lines = append(chart.lines, drawn)
		}
	}
	subtitle := all.subtitle("coverage of " + all.noun() + " in each parameter set, best first; a set is complete at 100%")
	return &Chart{NamesSuite: true, Title: "Completeness of parameter sets", Subtitle: subtitle, body: chart}, nil
}
