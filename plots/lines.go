package plots

import (
	"errors"
	"math"
	"slices"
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
		if len(l.X) == 0 || len(l.Y) != len(l.X) || len(l.Low) != len(l.High) || l.Low != nil && len(l.Low) != len(l.X) || l.Colour < 0 {
			return nil, errors.New("a line needs as many heights as places")
		}
		xs, ys = append(xs, l.X...), slices.Concat(ys, l.Y, l.Low, l.High)
	}
	if err := errors.Join(x.check(xs), y.check(ys), checkLimit(len(lines), 2*maxSuites, "line", "plot fewer at a time")); err != nil {
		return nil, err
	}
	body, names := lineChart{x: x.fit(xs), y: y.fit(ys)}, shortNames(mapped(lines, func(l Line) string { return l.Name }))
	chart := &Chart{Title: title, Subtitle: subtitle}
	for i, l := range lines {
		shares := func(heights []float64) path {
			return thin(len(heights), func(i int) point { return point{body.x.share(l.X[i]), body.y.share(heights[i])} })
		}
		drawn := line{pen: pen{colour: seriesColours[l.Colour%maxSuites], width: 2}, shares: shares(l.Y), figure: plain(l.Figure), note: names[i]}
		if l.Dashed {
			drawn.dashes = seriesDashes[1]
		}
		for i := 0; l.Dotted && i < len(l.X); i++ {
			drawn.dots = append(drawn.dots, point{body.x.share(l.X[i]), body.y.share(l.Y[i])})
		}
		chart.legend = append(chart.legend, legendEntry{names[i], lineSwatch(drawn.pen)})
		if l.Low != nil {
			drawn.band = shares(l.High)
			slices.Reverse(drawn.band)
			drawn.band = append(drawn.band, shares(l.Low)...)
			chart.legend = append(chart.legend, legendEntry{plain(l.Band), colourSwatch(tint(drawn.colour))})
		}
		body.lines = append(body.lines, drawn)
	}
	chart.body = body
	return chart, nil
}

func (a Axis) check(numbers []float64) error {
	fits := func(x float64) bool {
		return [...]bool{Counts: x >= 0 && x < 1e15, Logarithmic: x > 1e-300 && x < 1e300, Shares: x >= 0 && x <= 1, Named: x >= 0 && x < float64(len(a.Names))}[a.Scale]
	}
	if len(numbers) == 0 || a.Scale > Named || slices.ContainsFunc(numbers, func(x float64) bool { return !fits(x) }) {
		return errors.New("there is nothing to plot, or a number does not fit its axis")
	}
	return nil
}

func (a Axis) fit(numbers []float64) axis {
	switch title := plain(a.Title); a.Scale {
	case Logarithmic:
		return logAxis(title, slices.Min(numbers), slices.Max(numbers), a.Unit)
	case Shares:
		return percentAxis(title)
	case Named:
		// A spare tick at each end keeps the points off the frame.
		return axis{title, slices.Concat([]string{""}, shortNames(a.Names), []string{""}), func(x float64) float64 { return (x + 1) / float64(len(a.Names)+1) }}
	default:
		return countAxis(title, int(math.Ceil(slices.Max(numbers))), 7)
	}
}
