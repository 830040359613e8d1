package plots

import (
	"errors"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Curve charts cumulative coverage by test, with a line for each suite and
// strength. From 1,000 tests, the axis is logarithmic if a line would otherwise
// do nearly all of its climbing in the first fiftieth of the width.
func Curve(suites []Series[metrics.Curve]) (*Chart, error) {
	all, err := lineupOf(suites, func(c metrics.Curve) int { return c.Strength })
	if err != nil {
		return nil, err
	}
	chart := lineChart{x: testAxis(suites), y: percentAxis("Coverage of " + all.noun()), heading: "Final coverage"}
	for i, s := range suites {
		for _, c := range s.Results {
			tests := len(c.Covered)
			if !slices.IsSorted(c.Covered) {
				return nil, errors.New("cannot plot cumulative coverage that falls")
			}
			if err := errors.Join(checkCount(c.After(1)), checkCount(c.After(tests))); err != nil {
				return nil, err
			}
			chart.lines = append(chart.lines, line{
				pen:    all.pen(i, c.Strength),
				shares: thin(tests+1, func(n int) point { return point{chart.x.share(float64(n)), c.After(n).Ratio()} }),
				figure: c.After(tests).Percent(),
				note:   all.lineName(i, c.Strength) + " (" + words.Count(tests, "test") + ")",
			})
		}
	}
	return &Chart{
		NamesSuite: true,
		Title:      "Coverage as tests are added",
		Subtitle:   all.subtitle("share of feasible " + all.noun() + " covered after each test"),
		legend:     all.lineLegend(),
		body:       chart,
	}, nil
}

func testAxis(suites []Series[metrics.Curve]) axis {
	const title = "Number of tests"
	var curves []metrics.Curve
	most := 0
	for _, s := range suites {
		for _, c := range s.Results {
			curves, most = append(curves, c), max(most, len(c.Covered))
		}
	}
	climbsEarly := func(c metrics.Curve) bool {
		return c.After(most/50).Ratio() > 0.95*c.After(most).Ratio()
	}
	if most >= 1000 && slices.ContainsFunc(curves, climbsEarly) {
		return logAxis(title, 1, float64(most), "")
	}
	return countAxis(title, most, 7)
}
