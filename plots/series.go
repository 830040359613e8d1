package plots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"
)

// More lines or bars than these cannot be told apart.
const maxSuites, maxStrengths = 10, 8

// Series is one suite's results, by strength. A chart holds up to 10 suites and 8 strengths.
type Series[T any] struct {
	Name    string
	Results []T
}

// lineup is the suites and strengths of a chart.
type lineup struct {
	suites    []string // as shown
	strengths []int    // ascending
}

func lineupOf[T any](suites []Series[T], strength func(T) int) (l lineup, err error) {
	if len(suites) == 0 {
		return l, errors.New("there is no suite to plot")
	}
	for _, s := range suites {
		if len(s.Results) == 0 {
			return l, fmt.Errorf("suite %s has no results to plot", words.Quote(s.Name))
		}
		strengths := slices.Sorted(slices.Values(mapped(s.Results, strength)))
		if strengths[0] < 1 || len(slices.Compact(strengths)) < len(s.Results) {
			return l, fmt.Errorf("the strengths of suite %s must be positive and all different", words.Quote(s.Name))
		}
		l.strengths = append(l.strengths, strengths...)
	}
	slices.Sort(l.strengths)
	l.strengths = slices.Compact(l.strengths)
	if err := errors.Join(
		checkLimit(len(suites), maxSuites, "suite", "plot fewer at a time"),
		checkLimit(len(l.strengths), maxStrengths, "strength", "plot fewer at a time"),
	); err != nil {
		return l, err
	}
	l.suites = shortNames(mapped(suites, func(s Series[T]) string { return s.Name }))
	return l, nil
}

// noun is what the chart counts: "pairs", or "tuples" if it has several strengths.
func (l lineup) noun() string {
	if len(l.strengths) == 1 {
		return tuples(l.strengths[0])
	}
	return "tuples"
}

// subtitle names a lone suite, which the legend does not.
func (l lineup) subtitle(text string) string {
	if len(l.suites) == 1 && l.suites[0] != fullName("") {
		return l.suites[0] + ": " + text
	}
	return capitalised(text)
}

// pen tells suites apart by colour and strengths by dashes, and by colour too if there is one suite.
func (l lineup) pen(suite, strength int) pen {
	rank := slices.Index(l.strengths, strength)
	if len(l.suites) == 1 {
		suite = rank
	}
	return pen{seriesColours[suite], 2, seriesDashes[rank]}
}

func (l lineup) lineName(suite, strength int) string {
	switch {
	case len(l.suites) == 1:
		return tuples(strength)
	case len(l.strengths) == 1:
		return l.suites[suite]
	}
	return l.suites[suite] + ", " + tuples(strength)
}

func (l lineup) lineLegend() (legend []legendEntry) {
	several := len(l.suites) > 1
	if several {
		for i, name := range l.suites {
			legend = append(legend, legendEntry{name, lineSwatch(l.pen(i, l.strengths[0]))})
		}
		if len(l.strengths) == 1 {
			return legend
		}
	}
	for _, t := range l.strengths {
		with := l.pen(0, t)
		if several {
			with.colour = grey
		}
		legend = append(legend, legendEntry{strengthName(t), lineSwatch(with)})
	}
	return legend
}

func strengthName(t int) string { return fmt.Sprintf("%s (strength %d)", tuples(t), t) }
