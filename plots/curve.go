package plots

import (
	"errors"
	"slices"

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
	groups, err := withWeighings(all, suites)
	if err != nil {
		return nil, err
	}
	var curves []usedCurve
	group := 0
	for _, s := range suites {
		for _, c := range s.Results {
			if err := checkCurve(c); err != nil {
				return nil, err
			}
			shares := lists.Map(c.Covered, func(n int64) float64 { return metrics.Count{Covered: n, Feasible: c.Feasible}.Ratio() })
			curves = append(curves, usedCurve{group, c.Strength, withoutIdle(shares, c.Idle), c.After(len(c.Covered)).Percent()})
		}
		group++
		for _, w := range s.Weighed {
			for _, c := range w.Curves {
				if err := all.checkWeighed(c.Strength, c.Covered...); err != nil {
					return nil, err
				}
				if tests := len(c.Covered); tests > 0 {
					curves = append(curves, usedCurve{group, c.Strength, withoutIdle(c.Covered, s.Results[0].Idle), metrics.Percent(c.After(tests))})
				}
			}
			group++
		}
	}

	chart := lineChart{x: testAxis(curves), y: percentAxis("Coverage of " + all.noun()), heading: "Final coverage"}
	for _, c := range curves {
		first := int(chart.x.min) // a logarithmic axis has no 0
		after := func(i int) plotter.XY { return plotter.XY{X: float64(first + i), Y: c.after(first + i)} }
		points := chart.thin(max(1, c.tests()+1-first), after)
		chart.lines = append(chart.lines, groups.line(c.group, c.strength, points, c.figure, words.Count(c.tests(), "test")))
	}
	return &Chart{
		NamesSuite: true,
		Title:      "Coverage as tests are added",
		Subtitle:   all.subtitle("share of feasible " + all.noun() + " covered after each test" + weighedClause(suites)),
		body:       chart,
	}, nil
}

// usedCurve is the coverage by the tests that were used.
type usedCurve struct {
	group, strength int
	shares          []float64 // after no test, one, two and so on
	figure          string
}

func (c usedCurve) tests() int          { return len(c.shares) - 1 }
func (c usedCurve) after(n int) float64 { return c.shares[min(n, c.tests())] }

// withoutIdle starts at 0, and passes over the shares after the idle tests.
func withoutIdle(shares []float64, idle []int) []float64 {
	used := []float64{0}
	for i, share := range shares {
		if _, isIdle := slices.BinarySearch(idle, i); !isIdle {
			used = append(used, share)
		}
	}
	return used
}

func checkCurve(c metrics.Curve) error {
	if !slices.IsSorted(c.Covered) {
		return errors.New("cannot plot cumulative coverage that falls")
	}
	return errors.Join(checkCount(c.After(1)), checkCount(c.After(len(c.Covered))))
}

func testAxis(curves []usedCurve) axis {
	const (
		minTestsForLog  = 1000
		earlyPart       = 50 // the first fiftieth
		nearlyAllOfRise = 0.95
	)
	most := slices.Max(lists.Map(curves, usedCurve.tests))
	climbsEarly := func(c usedCurve) bool { return c.after(most/earlyPart) > nearlyAllOfRise*c.after(most) }
	if most >= minTestsForLog && slices.ContainsFunc(curves, climbsEarly) {
		return logAxis(testsTitle, 1, float64(most), "")
	}
	return countAxis(testsTitle, most, wideAxisSteps)
}
