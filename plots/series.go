package plots

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// More lines or bars than these cannot be told apart.
const maxSuites, maxStrengths = 10, 8

// Series is one suite's results, by strength. A chart holds up to 10 suites and 8 strengths.
type Series[T any] struct {
	Name    string
	Results []T
	// Tests is the size of the suite, which Bars gives beside the names of several. At 0 it is left out.
	Tests int
	// Weighed is for Bars and Curve, which draw it beside the Results.
	Weighed []Weighed
}

// Weighed is a suite's results by one weighing. Bars draws its Figures, and Curve its Curves.
type Weighed struct {
	// Name is such as "by usage".
	Name    string
	Figures []metrics.Weighed
	Curves  []metrics.WeighedCurve
}

// lineup is the suites and strengths of a chart.
type lineup struct {
	suites []string // as shown
	// rows name each suite and then its weighings, as if they were further suites.
	rows      []string
	strengths []int // ascending
}

func lineupOf[T any](suites []Series[T], strength func(T) int) (lineup, error) {
	if len(suites) == 0 {
		return lineup{}, errors.New("there is no suite to plot")
	}
	l := lineup{suites: shortNames(lists.Map(suites, func(s Series[T]) string { return s.Name }))}
	for i, s := range suites {
		if len(s.Results) == 0 {
			return lineup{}, fmt.Errorf("suite %s has no results to plot", words.Quote(s.Name))
		}
		l.strengths = append(l.strengths, lists.Map(s.Results, strength)...)
		name, prefix := l.suites[i], l.suites[i]+" "
		if len(suites) == 1 {
			name, prefix = "plain", ""
		}
		l.rows = append(l.rows, name)
		for _, w := range s.Weighed {
			l.rows = append(l.rows, prefix+plain(w.Name))
			l.strengths = append(l.strengths, lists.Map(w.Figures, func(f metrics.Weighed) int { return f.Strength })...)
			l.strengths = append(l.strengths, lists.Map(w.Curves, func(c metrics.WeighedCurve) int { return c.Strength })...)
		}
	}
	l.strengths = lists.Ascending(l.strengths)
	if l.strengths[0] < 1 {
		return lineup{}, errors.New("the strengths to plot must be positive")
	}
	return l, cmp.Or(
		checkLimit(len(suites), maxSuites, "suite"),
		checkLimit(len(l.rows), maxSuites, "plain or weighed suite"),
		checkLimit(len(l.strengths), maxStrengths, "strength"),
	)
}

// colour tells rows apart, or strengths if there is one row.
func (l lineup) colour(row, strength int) color.RGBA {
	if len(l.rows) == 1 {
		return strengthColour(strength)
	}
	return seriesColours[row]
}

// line tells strengths apart by dashes. Its note names it.
func (l lineup) line(row, strength int, points plotter.XYs, figure string) line {
	drawn := newLine(points, l.colour(row, strength), seriesDashes[slices.Index(l.strengths, strength)])
	drawn.figure = figure
	switch {
	case len(l.rows) == 1:
		drawn.note = words.Tuples(strength)
	case len(l.strengths) == 1:
		drawn.note = l.rows[row]
	default:
		drawn.note = l.rows[row] + ", " + words.Tuples(strength)
	}
	return drawn
}

// noun is what the chart counts: "pairs", or "tuples" if it has several strengths.
func (l lineup) noun() string {
	if len(l.strengths) == 1 {
		return words.Tuples(l.strengths[0])
	}
	return "tuples"
}

// subtitle names a lone suite, which the labels do not, and says what weighed figures are.
func (l lineup) subtitle(text string) string {
	if len(l.rows) > len(l.suites) {
		text += "; weighed figures are means over the parameter sets"
	}
	if len(l.suites) == 1 && l.suites[0] != fullName("") {
		return l.suites[0] + ": " + text
	}
	return words.Capitalised(text)
}
