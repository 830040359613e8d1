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
	groups, err := withWeighings(all, suites)
	if err != nil {
		return nil, err
	}
	chart := lineChart{x: testAxis(suites), y: percentAxis("Coverage of " + all.noun()), heading: "Final coverage"}
	group := 0
	add := func(strength, tests int, shareAfter func(n int) float64, figure string) {
		after := func(n int) point { return point{chart.x.share(float64(n)), shareAfter(n)} }
		chart.lines = append(chart.lines, line{
			pen:    groups.pen(group, strength),
			shares: thin(tests+1, after),
			figure: figure,
			note:   groups.lineName(group, strength) + " (" + words.Count(tests, "test") + ")",
		})
	}
	for _, s := range suites {
		for _, c := range s.Results {
			if err := checkCurve(c); err != nil {
				return nil, err
			}
			tests := len(c.Covered)
			add(c.Strength, tests, func(n int) float64 { return c.After(n).Ratio() }, c.After(tests).Percent())
		}
		group++
		for _, w := range s.Weighed {
			for _, c := range w.Curves {
				if err := all.checkWeighed(c.Strength, c.Covered...); err != nil {
					return nil, err
				}
				if tests := len(c.Covered); tests > 0 {
					add(c.Strength, tests, c.After, metrics.Percent(c.After(tests)))
				}
			}
			group++
		}
	}
	return &Chart{
		NamesSuite: true,
		Title:      "Coverage as tests are added",
		Subtitle:   all.subtitle("share of feasible " + all.noun() + " covered after each test" + weighedClause(suites)),
		legend:     groups.lineLegend(),
		body:       chart,
	}, nil
}

func checkCurve(c metrics.Curve) error {
	if !slices.IsSorted(c.Covered) {
		return errors.New("cannot plot cumulative coverage that falls")
	}
	return errors.Join(checkCount(c.After(1)), checkCount(c.After(len(c.Covered))))
}

func testAxis(suites []Series[metrics.Curve]) axis {
	const (
		title           = "Number of tests"
		minTestsForLog  = 1000
		earlyPart       = 50 // the first fiftieth
		nearlyAllOfRise = 0.95
	)
	var curves []metrics.Curve
	for _, s := range suites {
		curves = append(curves, s.Results...)
	}
	most := 0
	for _, c := range curves {
		most = max(most, len(c.Covered))
	}
	climbsEarly := func(c metrics.Curve) bool {
		return c.After(most/earlyPart).Ratio() > nearlyAllOfRise*c.After(most).Ratio()
	}
	if most >= minTestsForLog && slices.ContainsFunc(curves, climbsEarly) {
		return logAxis(title, 1, float64(most), "")
	}
	return countAxis(title, most, lineChartSteps)
}
