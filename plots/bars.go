package plots

import (
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Bars charts coverage by strength, grouped by suite. Each bar has its
// percentage and its covered and feasible counts.
func Bars(suites []Series[metrics.Coverage]) (*Chart, error) {
	all, err := lineupOf(suites, func(c metrics.Coverage) int { return c.Strength })
	if err != nil {
		return nil, err
	}
	groups, err := withWeighings(all, suites)
	if err != nil {
		return nil, err
	}
	chart := barChart{x: percentAxis("Coverage of " + all.noun()), tracked: true}
	group := 0
	add := func(b bar, strength int) {
		b.name = words.Tuples(strength)
		b.look = look{colour: seriesColours[slices.Index(all.strengths, strength)]}
		b.textColour = ink
		if len(groups.suites) > 1 {
			b.group = groups.suites[group]
		}
		chart.bars = append(chart.bars, b)
	}
	for _, s := range suites {
		for _, c := range s.Results {
			if err := checkCount(c.Count); err != nil {
				return nil, err
			}
			add(coverageBar(c), c.Strength)
		}
		group++
		for _, w := range s.Weighed {
			for _, f := range w.Figures {
				if err := all.checkWeighed(f.Strength, f.Covered); err != nil {
					return nil, err
				}
				add(bar{share: f.Covered, figure: f.Percent(), note: "mean of " + words.Count(f.Sets, "set")}, f.Strength)
			}
			group++
		}
	}
	var legend []legendEntry
	for i, t := range all.strengths {
		legend = append(legend, legendEntry{strengthName(t), colourSwatch(seriesColours[i])})
	}
	return &Chart{
		NamesSuite: true,
		Title:      "Coverage by strength",
		Subtitle:   all.subtitle("covered / feasible " + all.noun() + weighedClause(suites)),
		legend:     append(legend, legendEntry{"missing", colourSwatch(paleGrey)}),
		body:       chart,
	}, nil
}

func coverageBar(c metrics.Coverage) bar {
	b := bar{figure: c.Percent(), note: fraction(c.Count)}
	if c.Feasible > 0 {
		b.share = c.Ratio()
	}
	return b
}
