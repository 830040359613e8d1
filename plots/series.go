package plots

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// More lines or bars than these cannot be told apart.
const maxSuites, maxStrengths = 10, 8

// Series is one suite's results, by strength. A chart holds up to 10 suites and 8 strengths.
type Series[T any] struct {
	Name    string
	Results []T
	// Tests is the size of the suite, which Bars gives beside the names of several. At 0 it is left out.
	Tests int
	// Weighed is drawn beside the Results, by Bars and Curve.
	Weighed []Weighed
}

// lineup is the suites and strengths of a chart.
type lineup struct {
	suites    []string // as shown
	strengths []int    // ascending
}

func lineupOf[T any](suites []Series[T], strength func(T) int) (lineup, error) {
	if len(suites) == 0 {
		return lineup{}, errors.New("there is no suite to plot")
	}
	var all []int
	for _, s := range suites {
		if len(s.Results) == 0 {
			return lineup{}, fmt.Errorf("suite %s has no results to plot", words.Quote(s.Name))
		}
		strengths := lists.Ascending(lists.Map(s.Results, strength))
		if strengths[0] < 1 || len(strengths) < len(s.Results) {
			return lineup{}, fmt.Errorf("the strengths of suite %s must be positive and all different", words.Quote(s.Name))
		}
		all = append(all, strengths...)
	}
	all = lists.Ascending(all)
	err := errors.Join(
		checkLimit(len(suites), maxSuites, "suite"),
		checkLimit(len(all), maxStrengths, "strength"),
	)
	if err != nil {
		return lineup{}, err
	}
	names := lists.Map(suites, func(s Series[T]) string { return s.Name })
	return lineup{suites: shortNames(names), strengths: all}, nil
}

// colour tells suites apart, or strengths if there is one suite.
func (l lineup) colour(suite, strength int) color.RGBA {
	if len(l.suites) == 1 {
		return strengthColour(strength)
	}
	return seriesColours[suite]
}

// line tells strengths apart by dashes. Its note names it, before a remark.
func (l lineup) line(suite, strength int, points plotter.XYs, figure, remark string) line {
	drawn := newLine(points, l.colour(suite, strength), seriesDashes[slices.Index(l.strengths, strength)])
	drawn.figure = figure
	drawn.note = l.lineName(suite, strength) + " (" + remark + ")"
	return drawn
}

// noun is what the chart counts: "pairs", or "tuples" if it has several strengths.
func (l lineup) noun() string {
	if len(l.strengths) == 1 {
		return words.Tuples(l.strengths[0])
	}
	return "tuples"
}

// subtitle names a lone suite, which the labels do not.
func (l lineup) subtitle(text string) string {
	if len(l.suites) == 1 && l.suites[0] != fullName("") {
		return l.suites[0] + ": " + text
	}
	return words.Capitalised(text)
}

func (l lineup) lineName(suite, strength int) string {
	switch {
	case len(l.suites) == 1:
		return words.Tuples(strength)
	case len(l.strengths) == 1:
		return l.suites[suite]
	}
	return l.suites[suite] + ", " + words.Tuples(strength)
}
