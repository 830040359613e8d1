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

// Charts returns the cumulative curves of pairs and triples, with the random band, and the tests by strength.
func (c *Comparison) Charts() (charts []NamedChart, err error) {
	for _, t := range c.Strengths[1:min(len(c.Strengths), 3)] {
		chart, err := c.curves(t)
		if err != nil {
			return nil, err
		}
		charts = append(charts, NamedChart{words.Tuple(t) + "s", chart})
	}
	chart, err := c.sizes()
	return append(charts, NamedChart{"tests", chart}), err
}

const randomColour = 1

// endFigure gives the number of tests too, since the lines end at different ones.
func endFigure(percent string, tests int) string { return percent + " at " + words.Number(tests) }

func (c *Comparison) curves(t int) (*plots.Chart, error) {
	random := plots.Line{Name: "random (mean)", Band: "random, 5–95% of trials", X: []float64{0}, Y: []float64{0}, Low: []float64{0}, High: []float64{0}, Colour: randomColour}
	// The chart of pairs ends where the three-way suite would only stretch it.
	end := 3 * c.Random.Tests
	var lines []plots.Line
	// A strategy has one colour in every chart, which a suite shares with its extension.
	colour := randomColour + 1
	for i, s := range c.Strategies {
		line := plots.Line{Name: s.Name, Figure: endFigure(s.Counts[t].Percent(), s.Tests), Colour: colour, Dashed: s.Kind == Extended}
		switch {
		case s.Kind == Given:
			colour++
			line.Colour = colour
		case s.Kind == Extended:
			if s.Tests == c.Strategies[i-1].Tests {
				continue // nothing was added
			}
		case s.Name == "2-way":
			line.Colour = 0
		case s.Name != "3-way" || t == 2:
			continue
		}
		curve := s.curves[t]
		for tests := range len(curve.Covered) + 1 {
			line.X, line.Y = append(line.X, float64(tests)), append(line.Y, curve.After(tests).Ratio())
		}
		lines, end = append(lines, line), max(end, s.Tests)
	}
	for place, tests := range c.places {
		if band := c.band(t, place); place == 0 || c.places[place-1] < end {
			random.X, random.Y = append(random.X, float64(tests)), append(random.Y, min(band.Mean, 1))
			random.Low, random.High, random.Figure = append(random.Low, band.Low), append(random.High, band.High), endFigure(metrics.Percent(band.Mean), tests)
		}
	}
	things := words.Tuple(t) + "s"
	return plots.Lines("Coverage of "+things+", by strategy", c.name+": share of feasible "+things+" covered after each test",
		plots.Axis{Title: "Number of tests"}, plots.Axis{Title: "Coverage of " + things, Scale: plots.Shares}, append(lines, random))
}

func (c *Comparison) sizes() (*plots.Chart, error) {
	x, line := plots.Axis{Title: "Strength", Scale: plots.Named}, plots.Line{Name: "tests to cover all tuples", Dotted: true}
	add := func(name string, tests float64) {
		line.X, line.Y, x.Names = append(line.X, float64(len(x.Names))), append(line.Y, tests), append(x.Names, name)
	}
	for _, s := range c.Strategies {
		if s.Kind == Generated {
			add(s.Name+" ("+words.Number(s.Tests)+")", float64(s.Tests))
			line.Figure = words.Number(s.Tests)
		}
	}
	// A vast number would flatten the rest.
	subtitle := c.name + ": an exhaustive suite has " + words.Big(c.Valid) + " tests"
	if c.validIsEstimate {
		subtitle += ", by an estimate"
	} else if c.Valid.BitLen() < 30 {
		add("exhaustive", float64(c.Valid.Int64()))
		line.Figure = words.Big(c.Valid)
	}
	lines := []plots.Line{line}
	level := func(name string, tests int) {
		lines = append(lines, plots.Line{
			Name: name, X: []float64{0, slices.Max(line.X)}, Y: []float64{float64(tests), float64(tests)}, Figure: words.Number(tests), Colour: len(lines), Dashed: true,
		})
	}
	if c.ToComplete.Median != nil {
		level("random, all pairs (median)", *c.ToComplete.Median)
	}
	level("sample for "+words.Share(c.Sample.Confidence)+" ± "+words.Share(c.Sample.Margin), int(c.Sample.Sizes.Margin))
	return plots.Lines("Tests needed, by strength", subtitle, x, plots.Axis{Title: "Tests", Scale: plots.Logarithmic}, lines)
}
