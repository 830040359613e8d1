package plots

import (
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// Bars charts coverage by strength, with several suites side by side within
// each. A bar has its percentage and its covered and feasible counts.
func Bars(suites []Series[metrics.Coverage]) (*Chart, error) {
	const maxRows = 45 // in one column
	all, err := lineupOf(suites, func(c metrics.Coverage) int { return c.Strength })
	if err != nil {
		return nil, err
	}
	chart := barChart{x: percentAxis("Coverage of " + all.noun()), tracked: true}
	groups := make([]barGroup, len(all.strengths))
	row := 0
	add := func(b bar, strength int) {
		g := &groups[slices.Index(all.strengths, strength)]
		b.look = look{colour: all.colour(row, strength)}
		if len(all.rows) > 1 {
			g.name = words.Capitalised(words.Tuples(strength))
			b.name = all.rows[row] + b.name
		} else {
			b.name = words.Tuples(strength)
		}
		g.bars = append(g.bars, b)
	}
	for _, s := range suites {
		for _, c := range s.Results {
			if err := checkCount(c.Count); err != nil {
				return nil, err
			}
			b := coverageBar(c)
			if len(suites) > 1 && s.Tests > 0 {
				b.name = " (" + words.Count(s.Tests, "test") + ")"
			}
			if c.Waived > 0 {
				chart.legend = []look{{name: waivedLook.name, colour: waivedLook.colour}, {name: missingLook.name, colour: paleGrey}}
			}
			add(b, c.Strength)
		}
		row++
		for _, w := range s.Weighed {
			for _, f := range w.Figures {
				add(bar{length: f.Covered, figure: f.Percent(), note: "mean of " + words.Count(f.Sets, "set")}, f.Strength)
			}
			row++
		}
	}
	chart.columns = flow(groups, len(fill(groups, maxRows)))
	subtitle := "covered / feasible " + all.noun()
	if len(suites) == 1 {
		subtitle += waivedByStrength(suites[0].Results)
	}
	return &Chart{NamesSuite: true, Title: "Coverage by strength", Subtitle: all.subtitle(subtitle), body: chart}, nil
}

func coverageBar(c metrics.Coverage) bar {
	b := bar{figure: c.Percent(), note: fraction(c.Count) + waivedClause(c.Waived)}
	if c.Feasible > 0 {
		b.length = c.Ratio()
		b.waived = float64(c.Waived) / float64(c.Feasible)
	}
	return b
}
