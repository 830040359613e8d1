package plots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// More lines or bars than these cannot be told apart.
const maxSuites, maxStrengths = 10, 8

// Series is one suite's results, by strength. A chart holds up to 10 suites and 8 strengths.
type Series[T any] struct {
	Name    string
	Results []T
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
		checkLimit(len(suites), maxSuites, "suite", plotFewer),
		checkLimit(len(all), maxStrengths, "strength", plotFewer),
	)
	if err != nil {
		return lineup{}, err
	}
	names := lists.Map(suites, func(s Series[T]) string { return s.Name })
	return lineup{suites: shortNames(names), strengths: all}, nil
}

// pen tells suites apart by colour and strengths by dashes, and by colour too if there is one suite.
func (l lineup) pen(suite, strength int) pen {
	rank := slices.Index(l.strengths, strength)
	colour := seriesColours[suite]
	if len(l.suites) == 1 {
		colour = seriesColours[rank]
	}
	return pen{colour: colour, width: seriesWidth, dashes: seriesDashes[rank]}
}

// lineLegend explains the colours of several suites, and then the dashes of the strengths.
func (l lineup) lineLegend() (legend []legendEntry) {
	severalSuites := len(l.suites) > 1
	if severalSuites {
		for i, name := range l.suites {
			legend = append(legend, legendEntry{name, lineSwatch(l.pen(i, l.strengths[0]))})
		}
	}
	if severalSuites && len(l.strengths) == 1 {
		return legend
	}
	for _, t := range l.strengths {
		sample := l.pen(0, t)
		if severalSuites {
			sample.colour = grey
		}
		legend = append(legend, legendEntry{strengthName(t), lineSwatch(sample)})
	}
	return legend
}

// noun is what the chart counts: "pairs", or "tuples" if it has several strengths.
func (l lineup) noun() string {
	if len(l.strengths) == 1 {
		return words.Tuples(l.strengths[0])
	}
	return "tuples"
}

// subtitle names a lone suite, which the legend does not.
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

func strengthName(t int) string { return fmt.Sprintf("%s (strength %d)", words.Tuples(t), t) }
