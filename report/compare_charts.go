package report

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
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
	threeWayColour
	firstSuiteColour
	byWeightsColour
)

// suiteColours are the rest of the ten that charts have.
var suiteColours = [...]int{firstSuiteColour, 5, 6, 7, 8, 9}

// chartedStrategy is a strategy with its colour, and the Name that it has in charts.
type chartedStrategy struct {
	Strategy
	colour int
}

// CurveStrengths returns the strengths whose random coverage has a band: 2, and 3 if it was measured.
func (c *Comparison) CurveStrengths() []int {
	return c.Strengths[1:min(len(c.Strengths), maxCurveStrength)]
}

// Charts returns the cumulative curves of pairs and triples, with the random band, and the tests by strength.
// The labels, if any, name the suites that were given.
func (c *Comparison) Charts(labels ...string) (charts []NamedChart, err error) {
	strategies, err := c.chartedStrategies(labels)
	if err != nil {
		return nil, err
	}
	for _, t := range c.CurveStrengths() {
		chart, err := c.curvesChart(strategies, t)
		if err != nil {
			return nil, err
		}
		charts = append(charts, NamedChart{Name: words.Tuples(t), Chart: chart})
	}
	chart, err := c.sizesChart(strategies)
	return append(charts, NamedChart{Name: "tests", Chart: chart}), err
}

// chartedStrategies are the generated and the given suites, and the extensions that add a test.
func (c *Comparison) chartedStrategies(labels []string) (charted []chartedStrategy, err error) {
	given := lists.Filter(c.Strategies, func(s Strategy) bool { return s.Kind == Given })
	names, err := ChartNames(lists.Map(given, func(s Strategy) string { return s.Name }), labels)
	if err != nil {
		return nil, err
	}
	generatedColours := map[string]int{singlesName: plots.Neutral, pairwiseName: pairwiseColour, threeWayName: threeWayColour}
	suite := -1
	for _, s := range c.Strategies {
		if s.Kind == Given {
			suite++
		}
		switch {
		case s.Kind == Generated:
			charted = append(charted, chartedStrategy{s, generatedColours[s.Name]})
		case s.Kind == Given, s.Kind == Extended && s.Tests > given[suite].Tests:
			s.Name = names[suite] + strings.TrimPrefix(s.Name, given[suite].Name)
			charted = append(charted, chartedStrategy{s, suiteColours[suite%len(suiteColours)]})
		}
	}
	return charted, nil
}

// minChartedTests leaves room to see the random curve level off.
func (c *Comparison) minChartedTests() int { return 3 * c.Random.Tests }

func (c *Comparison) curvesChart(strategies []chartedStrategy, t int) (*plots.Chart, error) {
	var lines []plots.Line
	end := c.minChartedTests()
	for _, s := range strategies {
		// The three-way suite would only stretch the chart of pairs.
		if s.Kind != Generated || s.Name == pairwiseName || s.Name == threeWayName && t > 2 {
			lines = append(lines, s.line(t))
			end = max(end, s.Tests)
		}
	}
	for _, r := range c.randoms {
		lines = append(lines, c.randomLine(r, t, end))
	}

	noun := words.Tuples(t)
	subtitle := words.ShortPath(c.modelName) + ": share of feasible " + noun + " covered after each test"
	if slices.ContainsFunc(strategies, func(s chartedStrategy) bool { return s.Kind == Given }) {
		subtitle += "; a suite's invalid and skipped tests are left out"
	}
	x := plots.Axis{Title: "Number of tests"}
	y := plots.Axis{Title: "Coverage of " + noun, Scale: plots.Shares}
	return plots.Lines("Coverage of "+noun+", by strategy", subtitle, x, y, lines)
}

func (s chartedStrategy) line(t int) plots.Line {
	line := plots.Line{
		Name:   s.Name,
		Figure: endFigure(s.Counts[t].Percent(), s.Tests),
		Colour: s.colour,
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
	switch {
	case r == c.uniform():
		line.Name = "random, uniform (mean)"
		line.Band = "uniform, 5–95% of trials"
		line.Marks = []plots.Mark{c.verdictMark(t)}
	case r.name == byWeightsName:
		line.Colour = byWeightsColour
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

// verdictMark is the coverage of the random suite that the verdict speaks of.
func (c *Comparison) verdictMark(t int) plots.Mark {
	random := c.Strategy(randomName)
	text := words.Count(random.Tests, "random test") + ": " + metrics.Percent(random.Coverage[t])
	return plots.Mark{X: float64(random.Tests), Y: min(random.Coverage[t], 1), Text: text}
}

// endFigure gives the number of tests too, since the lines end at different ones.
func endFigure(percent string, tests int) string { return percent + " at " + words.Number(tests) }

func addPoint(l *plots.Line, x, y float64) {
	l.X = append(l.X, x)
	l.Y = append(l.Y, y)
}

// sizesChart shows the tests by strength, beside those that other strategies need.
func (c *Comparison) sizesChart(strategies []chartedStrategy) (*plots.Chart, error) {
	const (
		byStrength = "To cover every tuple of a strength"
		otherwise  = "To cover every pair in other ways"
		sampled    = "To estimate the failure rate"
	)
	var generated, others []plots.Size
	for _, s := range strategies {
		switch {
		case s.Kind == Generated:
			generated = append(generated, plots.Size{Group: byStrength, Name: s.Name, Tests: s.Tests, Colour: s.colour})
		case s.Counts[2].Missing() == 0:
			others = append(others, plots.Size{Group: otherwise, Name: s.Name, Tests: s.Tests, Colour: s.colour})
		}
	}
	subtitle := words.ShortPath(c.modelName) + ": an exhaustive suite has " + words.Big(c.Valid) + " tests"
	if c.validIsEstimate {
		subtitle += ", by an estimate"
	}
	if median := c.ToComplete.Median; median != nil {
		others = append(others, plots.Size{Group: otherwise, Name: "random (median)", Tests: *median, Colour: randomColour})
	} else {
		subtitle += "; to cover every pair, random tests need " + c.ToComplete.Describe(nil)
	}
	goal := "random, " + words.Share(c.Sample.Confidence) + " ± " + words.Share(c.Sample.Margin)
	sample := plots.Size{Group: sampled, Name: goal, Tests: int(c.Sample.Sizes.Margin), Colour: randomColour}
	return plots.Sizes("Tests needed, by strength", subtitle, slices.Concat(generated, others, []plots.Size{sample}))
}
