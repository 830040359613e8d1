package report

import (
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
)

// NamedChart is a chart with a name fit for a file.
type NamedChart struct {
	Name string
	*plots.Chart
}

// A strategy has one colour in every chart, which a suite shares with its extension.
const (
	pairwiseColour = iota
	randomColour
	threeWayColour // then one for each suite, and one for draws by weights
)

// CurveStrengths returns the strengths whose random coverage has a band: 2, and 3 if it was measured.
func (c *Comparison) CurveStrengths() []int {
	return c.Strengths[1:min(len(c.Strengths), maxCurveStrength)]
}

// Charts returns the cumulative curves of pairs and triples, with the random band, and the tests by strength.
func (c *Comparison) Charts() (charts []NamedChart, err error) {
	for _, t := range c.CurveStrengths() {
		chart, err := c.curvesChart(t)
		if err != nil {
			return nil, err
		}
		charts = append(charts, NamedChart{Name: words.Tuples(t), Chart: chart})
	}
	chart, err := c.sizesChart()
	return append(charts, NamedChart{Name: "tests", Chart: chart}), err
}

// minChartedTests leaves room to see the random curve level off.
func (c *Comparison) minChartedTests() int { return 3 * c.Random.Tests }

func (c *Comparison) curvesChart(t int) (*plots.Chart, error) {
	var lines []plots.Line
	end := c.minChartedTests()
	colour := threeWayColour
	for i, s := range c.Strategies {
		if s.Kind == Given {
			colour++
		}
		if c.hasCurve(i, t) {
			lines = append(lines, s.line(t, colour))
			end = max(end, s.Tests)
		}
	}
	for _, r := range c.randoms {
		line := c.randomLine(r, t, end)
		if r.name == byWeightsName {
			line.Colour = colour + 1
		}
		lines = append(lines, line)
	}

	noun := words.Tuples(t)
	subtitle := c.modelName + ": share of feasible " + noun + " covered after each test"
	x := plots.Axis{Title: "Number of tests"}
	y := plots.Axis{Title: "Coverage of " + noun, Scale: plots.Shares}
	return plots.Lines("Coverage of "+noun+", by strategy", subtitle, x, y, lines)
}

// hasCurve reports whether the strategy with index i has a line of its own at strength t.
func (c *Comparison) hasCurve(i, t int) bool {
	s := c.Strategies[i]
	switch s.Kind {
	case Given:
		return true
	case Extended:
		return s.Tests != c.Strategies[i-1].Tests
	case Generated:
		// The three-way suite would only stretch the chart of pairs.
		return s.Name == pairwiseName || s.Name == threeWayName && t > 2
	}
	return false
}

func (s Strategy) line(t, colour int) plots.Line {
	if s.Kind == Generated && s.Name == pairwiseName {
		colour = pairwiseColour
	}
	line := plots.Line{
		Name:   s.Name,
		Figure: endFigure(s.Counts[t].Percent(), s.Tests),
		Colour: colour,
		Dashed: s.Kind == Extended,
	}
	curve := s.curves[t]
	for tests := range len(curve.Covered) + 1 {
		addPoint(&line, float64(tests), curve.After(tests).Ratio())
	}
	return line
}

// randomLine runs from the origin to the first stop at or beyond end. Only that of uniform draws has a band.
func (c *Comparison) randomLine(r *randomTesting, t, end int) plots.Line {
	line := plots.Line{Name: r.name, Colour: randomColour, Dashed: r.name == valueByValueName}
	if r == c.uniform() {
		line.Name = "random, uniform (mean)"
		line.Band = "uniform, 5–95% of trials"
	}
	add := func(tests int, band Band) {
		addPoint(&line, float64(tests), min(band.Mean, 1))
		if line.Band != "" {
			line.Low = append(line.Low, band.Low)
			line.High = append(line.High, band.High)
		}
		line.Figure = endFigure(metrics.Percent(band.Mean), tests)
	}
	add(0, Band{})
	for stop, tests := range c.stops {
		add(tests, r.band(t, stop))
		if tests >= end {
			break
		}
	}
	return line
}

// endFigure gives the number of tests too, since the lines end at different ones.
func endFigure(percent string, tests int) string { return percent + " at " + words.Number(tests) }

func addPoint(l *plots.Line, x, y float64) {
	l.X = append(l.X, x)
	l.Y = append(l.Y, y)
}

// sizesChart shows the tests by strength, against level lines for the random tests.
func (c *Comparison) sizesChart() (*plots.Chart, error) {
	x, byStrength := c.sizesLine()
	lines := []plots.Line{byStrength}
	addLevel := func(name string, tests int) {
		level := plots.Line{Name: name, Figure: words.Number(tests), Colour: len(lines), Dashed: true}
		addPoint(&level, 0, float64(tests))
		addPoint(&level, slices.Max(byStrength.X), float64(tests))
		lines = append(lines, level)
	}
	if c.ToComplete.Median != nil {
		addLevel("random, all pairs (median)", *c.ToComplete.Median)
	}
	addLevel("sample for "+words.Share(c.Sample.Confidence)+" ± "+words.Share(c.Sample.Margin), int(c.Sample.Sizes.Margin))

	subtitle := c.modelName + ": an exhaustive suite has " + words.Big(c.Valid) + " tests"
	if c.validIsEstimate {
		subtitle += ", by an estimate"
	}
	return plots.Lines("Tests needed, by strength", subtitle, x, plots.Axis{Title: "Tests", Scale: plots.Logarithmic}, lines)
}

// sizesLine joins the sizes of the generated suites and the exhaustive one, which its axis names.
func (c *Comparison) sizesLine() (plots.Axis, plots.Line) {
	const vastBits = 30 // a number of so many bits would flatten the rest
	x := plots.Axis{Title: "Strength", Scale: plots.Named}
	line := plots.Line{Name: "tests to cover all tuples", Dotted: true}
	add := func(name string, tests int) {
		addPoint(&line, float64(len(x.Names)), float64(tests))
		line.Figure = words.Number(tests)
		x.Names = append(x.Names, name)
	}
	for _, s := range c.Strategies {
		if s.Kind == Generated {
			add(s.Name+" ("+words.Number(s.Tests)+")", s.Tests)
		}
	}
	if !c.validIsEstimate && c.Valid.BitLen() < vastBits {
		add("exhaustive", int(c.Valid.Int64()))
	}
	return x, line
}
