package plots

import (
	"errors"
	"math"
	"slices"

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
	Named                    // Names, at 0, 1, 2 and so on
)

// Axis describes one direction of a Lines chart.
type Axis struct {
	Title string
	Scale Scale
	Names []string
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
	if err := errors.Join(x.check(xs), y.check(ys), checkLimit(len(lines), maxLines, "line")); err != nil {
		return nil, err
	}
	body := lineChart{x: x.fit(xs), y: y.fit(ys)}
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
	at := func(i int, heights []float64) plotter.XY { return plotter.XY{X: l.X[i], Y: heights[i]} }
	through := func(heights []float64) plotter.XYs {
		return c.thin(len(heights), func(i int) plotter.XY { return at(i, heights) })
	}
	colour := seriesColours[l.Colour%maxSuites]
	drawn := newLine(through(l.Y), colour, nil)
	drawn.figure = plain(l.Figure)
	drawn.note = name
	if l.Dashed {
		drawn.Dashes = seriesDashes[1]
	}
	if l.Dotted {
		for i := range l.X {
			drawn.dots = append(drawn.dots, at(i, l.Y))
		}
	}
	c.lines = append(c.lines, drawn)
	if l.Low != nil {
		upperEdge := through(l.High)
		slices.Reverse(upperEdge)
		c.bands = append(c.bands, band{name: plain(l.Band), colour: tint(colour), outline: slices.Concat(upperEdge, through(l.Low))})
	}
	c.marks = append(c.marks, l.Marks...)
}

func (a Axis) check(numbers []float64) error {
	offAxis := func(x float64) bool { return !a.holds(x) }
	if len(numbers) == 0 || slices.ContainsFunc(numbers, offAxis) {
		return errors.New("there is nothing to plot, or a number does not fit its axis")
	}
	return nil
}

// holds keeps counts exact in a float64, and the ticks around a logarithm finite.
func (a Axis) holds(x float64) bool {
	switch a.Scale {
	case Counts:
		return x >= 0 && x < 1e15
	case Logarithmic:
		return x > 1e-300 && x < 1e300
	case Shares:
		return x >= 0 && x <= 1
	case Named:
		return x >= 0 && x <= float64(len(a.Names)-1)
	}
	return false
}

func (a Axis) fit(numbers []float64) axis {
	title := plain(a.Title)
	switch a.Scale {
	case Logarithmic:
		return logAxis(title, slices.Min(numbers), slices.Max(numbers), a.Unit)
	case Shares:
		return percentAxis(title)
	case Named:
		return namedAxis(title, shortNames(a.Names))
	}
	return countAxis(title, int(math.Ceil(slices.Max(numbers))), wideAxisSteps)
}
