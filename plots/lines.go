package plots

import (
	"errors"
	"math"
	"slices"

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
}

// Lines charts any series of numbers.
func Lines(title, subtitle string, x, y Axis, lines []Line) (*Chart, error) {
	var xs, ys []float64
	for _, l := range lines {
		if !l.wellFormed() {
			return nil, errors.New("a line needs as many heights as places")
		}
		xs = append(xs, l.X...)
		ys = slices.Concat(ys, l.Y, l.Low, l.High)
	}
	const maxLines = 2 * maxSuites // a solid and a dashed one of each colour
	if err := errors.Join(x.check(xs), y.check(ys), checkLimit(len(lines), maxLines, "line", plotFewer)); err != nil {
		return nil, err
	}
	body := lineChart{x: x.fit(xs), y: y.fit(ys)}
	names := shortNames(lists.Map(lines, func(l Line) string { return l.Name }))
	var legend []legendEntry
	for i, l := range lines {
		placed := l.place(names[i], body.x, body.y)
		body.lines = append(body.lines, placed)
		legend = append(legend, legendEntry{names[i], lineSwatch(placed.pen)})
		if placed.band != nil {
			legend = append(legend, legendEntry{plain(l.Band), colourSwatch(tint(placed.colour))})
		}
	}
	return &Chart{Title: title, Subtitle: subtitle, legend: legend, body: body}, nil
}

func (l Line) wellFormed() bool {
	pointsMatch := len(l.X) > 0 && len(l.Y) == len(l.X)
	bandMatches := len(l.Low) == len(l.High) && (l.Low == nil || len(l.Low) == len(l.X))
	return pointsMatch && bandMatches && l.Colour >= 0
}

// place turns the line's numbers into shares of the axes.
func (l Line) place(name string, x, y axis) line {
	at := func(i int, heights []float64) point { return point{x.share(l.X[i]), y.share(heights[i])} }
	through := func(heights []float64) path {
		return thin(len(heights), func(i int) point { return at(i, heights) })
	}
	placed := line{
		pen:    pen{colour: seriesColours[l.Colour%maxSuites], width: seriesWidth},
		shares: through(l.Y),
		figure: plain(l.Figure),
		note:   name,
	}
	if l.Dashed {
		placed.dashes = seriesDashes[1]
	}
	if l.Dotted {
		for i := range l.X {
			placed.dots = append(placed.dots, at(i, l.Y))
		}
	}
	if l.Low != nil {
		upperEdge := through(l.High)
		slices.Reverse(upperEdge)
		placed.band = slices.Concat(upperEdge, through(l.Low))
	}
	return placed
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
		return x >= 0 && x < float64(len(a.Names))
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
		return namedAxis(title, a.Names)
	}
	return countAxis(title, int(math.Ceil(slices.Max(numbers))), lineChartSteps)
}
