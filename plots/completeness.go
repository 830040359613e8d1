package plots

import (
	"errors"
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
			if err := checkSteps(c); err != nil {
				return nil, err
			}
			// Corner 0 starts the first step, and each other ends one.
			corners := chart.thin(len(c.Steps)+1, func(i int) plotter.XY {
				if i == 0 {
					return plotter.XY{Y: c.Steps[0].Level.Ratio()}
				}
				return plotter.XY{X: float64(c.Steps[i-1].Sets) / float64(c.Sets), Y: c.Steps[i-1].Level.Ratio()}
			})
			weakest := c.Steps[len(c.Steps)-1].Level
			drawn := all.line(i, c.Strength, corners, weakest.Percent(), words.OutOf(completeSets(c), c.Sets)+" complete")
			drawn.StepStyle = plotter.PreStep
			chart.lines = append(chart.lines, drawn)
		}
	}
	return &Chart{
		NamesSuite: true,
		Title:      "Completeness of parameter sets",
		Subtitle:   all.subtitle("coverage of " + all.noun() + " in each parameter set, best first; a set is complete at 100%"),
		body:       chart,
	}, nil
}

func completeSets(c metrics.Completeness) int64 {
	if best := c.Steps[0]; best.Level.Missing() == 0 {
		return best.Sets
	}
	return 0
}

func checkSteps(c metrics.Completeness) error {
	if len(c.Steps) == 0 {
		return fmt.Errorf("there are no parameter sets to plot at strength %d", c.Strength)
	}
	var before int64
	for _, step := range c.Steps {
		if step.Sets <= before || step.Sets > c.Sets {
			return errors.New("each step of completeness must reach more parameter sets than the last, and no more than there are")
		}
		if err := checkCount(step.Level); err != nil {
			return err
		}
		before = step.Sets
	}
	return nil
}
