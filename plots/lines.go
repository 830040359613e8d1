package plots

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/tway/tway/internal/lists"
)

// Scale is how an Axis spaces its numbers.
type Scale uint8

// The scales.
const (
	Counts      Scale = iota // from 0
	Logarithmic              // of positive numbers
	Shares                   // from 0 to 1, shown as percentages
)

// Axis describes one direction of a Lines chart.
type Axis struct {
	Title string
	Scale Scale
	// Unit follows each number of a logarithmic axis.
	Unit string
}

// Line is one series of a Lines chart, with X ascending.
type Line struct {
	Name string
	X, Y []float64
	// Low and High, if set, shade a band around the line, which Band names.
	Low, High []float64
	Band      string
	// Figure is written where the line ends.
	Figure string
	// Lines with the same Colour, from 0 to 9, are told apart by Dashed.
	Colour         int
	Dashed, Dotted bool // Dotted marks each point
	Marks          []Mark
}

// Mark singles out a point of a Line, with a short text.
type Mark struct {
	X, Y float64
	Text string
}

// Lines charts any series of numbers, and names each where it ends.
func Lines(title, subtitle string, x, y Axis, lines []Line) (*Chart, error) {
	var xs, ys []float64
	for _, l := range lines {
		if !l.wellFormed() {
			return nil, errors.New("a line needs as many heights as places")
		}
		xs = append(xs, l.X...)
		ys = slices.Concat(ys, l.Y, l.Low, l.High)
		for _, m := range l.Marks {
			xs = append(xs, m.X)
			ys = append(ys, m.Y)
		}
	}
	const maxLines = 2 * maxSuites // a solid and a dashed one of each colour
	xAxis, xErr := x.fit(xs)
	yAxis, yErr := y.fit(ys)
	if err := cmp.Or(xErr, yErr, checkLimit(len(lines), maxLines, "line")); err != nil {
		return nil, err
	}
	body := lineChart{x: xAxis, y: yAxis}
	names := shortNames(lists.Map(lines, func(l Line) string { return l.Name }))
	for i, l := range lines {
		body.add(l, names[i])
	}
	return &Chart{Title: title, Subtitle: subtitle, body: body}, nil
}

func (l Line) wellFormed() bool {
	pointsMatch := len(l.X) > 0 && len(l.Y) == len(l.X)
	bandMatches := len(l.Low) == len(l.High) && (l.Low == nil || len(l.Low) == len(l.X))
	return pointsMatch && bandMatches && l.Colour >= 0
}

func (c *lineChart) add(l Line, name string) {
	through := func(heights []float64) plotter.XYs {
		return c.thin(lists.Map(lists.UpTo(len(l.X)), func(i int) plotter.XY { return plotter.XY{X: l.X[i], Y: heights[i]} }))
	}
	colour := seriesColours[l.Colour%maxSuites]
	drawn := newLine(through(l.Y), colour, nil)
	drawn.figure = plain(l.Figure)
	drawn.note = name
	drawn.dotted = l.Dotted
	if l.Dashed {
		drawn.Dashes = seriesDashes[1]
	}
	c.lines = append(c.lines, drawn)
	if l.Low != nil {
		upperEdge := through(l.High)
		slices.Reverse(upperEdge)
		c.bands = append(c.bands, band{name: plain(l.Band), colour: tint(colour), outline: slices.Concat(upperEdge, through(l.Low))})
	}
	c.marks = append(c.marks, l.Marks...)
}

// fit makes an axis for the numbers. Its limits keep counts exact in a float64, and the ticks around a logarithm finite.
func (a Axis) fit(numbers []float64) (plot.Axis, error) {
	within := func(from, to float64) bool {
		return len(numbers) > 0 && slices.Min(numbers) >= from && slices.Max(numbers) <= to
	}
	title := plain(a.Title)
	switch {
	case a.Scale == Counts && within(0, 1e15):
		return countAxis(title, int(math.Ceil(slices.Max(numbers))), wideAxisSteps), nil
	case a.Scale == Logarithmic && within(1e-300, 1e300):
		return logAxis(title, slices.Min(numbers), slices.Max(numbers), a.Unit), nil
	case a.Scale == Shares && within(0, 1):
		return percentAxis(title), nil
	}
	return plot.Axis{}, errors.New("there is nothing to plot, or a number does not fit its axis")
}
