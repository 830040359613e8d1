package plots

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Curve charts cumulative coverage by test, with a line for each suite and
// strength. It counts only the tests that were used, and not a curve's idle ones.
// From 1,000 tests, the axis is logarithmic if a line would otherwise do nearly
// all of its climbing in the first fiftieth of the width.
func Curve(suites []Series[metrics.Curve]) (*Chart, error) {
	all, err := lineupOf(suites, func(c metrics.Curve) int { return c.Strength })
	if err != nil {
		return nil, err
	}
	chart := lineChart{y: percentAxis("Coverage of " + all.noun()), heading: "Final coverage"}
	row := 0
	add := func(strength int, shares []float64, idle []int, figure string) {
		points := afterEachTest(shares, idle)
		drawn := all.line(row, strength, points, figure)
		drawn.note += " (" + words.Count(len(points)-1, "test") + ")"
		chart.lines = append(chart.lines, drawn)
	}
	for _, s := range suites {
		for _, c := range s.Results {
			final := c.After(len(c.Covered))
			if err := checkCount(final); err != nil {
				return nil, err
			}
			shares := lists.Map(c.Covered, func(n int64) float64 { return metrics.Count{Covered: n, Feasible: c.Feasible}.Ratio() })
			add(c.Strength, shares, c.Idle, final.Percent())
		}
		row++
		for _, w := range s.Weighed {
			for _, c := range w.Curves {
				if tests := len(c.Covered); tests > 0 {
					add(c.Strength, c.Covered, s.Results[0].Idle, metrics.Percent(c.After(tests)))
				}
			}
			row++
		}
	}
	chart.x = testAxis(chart.lines)
	for i, l := range chart.lines {
		l.XYs[0] = plotter.XY{X: chart.x.Min, Y: shareAfter(l, int(chart.x.Min))} // a logarithmic axis has no 0
		chart.lines[i].XYs = chart.thin(l.XYs)
	}
	subtitle := all.subtitle("share of feasible " + all.noun() + " covered after each test")
	return &Chart{NamesSuite: true, Title: "Coverage as tests are added", Subtitle: subtitle, body: chart}, nil
}

// afterEachTest has a point for no test, one, two and so on. It passes over the idle tests.
func afterEachTest(shares []float64, idle []int) plotter.XYs {
	points := plotter.XYs{{}}
	for i, share := range shares {
		if _, isIdle := slices.BinarySearch(idle, i); !isIdle {
			points = append(points, plotter.XY{X: float64(len(points)), Y: share})
		}
	}
	return points
}

func shareAfter(curve line, tests int) float64 { return curve.XYs[min(tests, len(curve.XYs)-1)].Y }

func testAxis(curves []line) plot.Axis {
	const (
		minTestsForLog  = 1000
		earlyPart       = 50 // the first fiftieth
		nearlyAllOfRise = 0.95
	)
	most := slices.Max(lists.Map(curves, func(c line) int { return len(c.XYs) - 1 }))
	climbsEarly := func(c line) bool { return shareAfter(c, most/earlyPart) > nearlyAllOfRise*c.end().Y }
	if most >= minTestsForLog && slices.ContainsFunc(curves, climbsEarly) {
		return logAxis(testsTitle, 1, float64(most), "")
	}
	return countAxis(testsTitle, most, wideAxisSteps)
}
