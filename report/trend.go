package report

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/table"
)

// addTrend sets the releases side by side, if there are any.
func (r *Report) addTrend(ctx context.Context) error {
	releases := r.options.Trend
	if len(releases) == 0 {
		return nil
	}
	chart, err := plots.Trend(releases)
	if err != nil {
		return err
	}
	labelInferred(chart, r.audit)
	drawn, err := draw(ctx, "trend", chart, func() (table.Sheet, error) { return trendTable(releases), nil })
	r.Sections = append(r.Sections, section{
		ID:        "trend",
		Title:     "From release to release",
		Sentences: withoutEmpty([]string{latestChange(releases), r.trendDenominator()}),
		Tables:    []listing{trendListing(releases)},
		Charts:    []drawnChart{drawn},
	})
	return err
}

// trendDenominator explains a last figure that is not the report's own.
func (r *Report) trendDenominator() string {
	isOther := func(c metrics.Change) bool { return c.Strength == 2 && c.Feasible != r.pairs().Feasible }
	if !slices.ContainsFunc(r.options.Trend[0].Strengths, isOther) {
		return ""
	}
	return "These figures count the values of every release, so they differ from those above, which count only the last one's."
}

func trendTable(releases []metrics.Release) table.Sheet {
	fields := slices.Concat(table.TextFields("release"), table.Fields(table.Integer, "tests", "t", "covered", "feasible", "waived", "gained", "lost"))
	var rows [][]string
	for _, release := range releases {
		for _, c := range release.Strengths {
			counts := []int64{int64(release.Tests), int64(c.Strength), c.Covered, c.Feasible, c.Waived, c.Gained, c.Lost}
			rows = append(rows, append([]string{release.Name}, lists.Map(counts, func(n int64) string { return strconv.FormatInt(n, 10) })...))
		}
	}
	return table.NewSheet(fields, rows)
}

// latestChange compares the last two releases, at the lowest strength above 1 that they have.
func latestChange(releases []metrics.Release) string {
	last := len(releases) - 1
	at := slices.IndexFunc(releases[last].Strengths, func(c metrics.Change) bool { return c.Strength > 1 })
	if last == 0 || at < 0 {
		return ""
	}
	before, after := releases[last-1].Strengths[at], releases[last].Strengths[at]
	return fmt.Sprintf("The latest, %s, covers %s of the %s, against %s for %s. It gained %s and lost %s.",
		releases[last].Name, after.Percent(), words.Tuples(after.Strength), before.Percent(), releases[last-1].Name,
		words.Count(after.Gained, words.Tuple(after.Strength)), words.Number(after.Lost))
}

func trendListing(releases []metrics.Release) listing {
	l := listing{
		Note:   "Every release is measured under the same model. Gains and losses are against the release before.",
		Header: []string{"Release", "Tests"},
	}
	for _, change := range releases[0].Strengths {
		noun := words.Capitalised(words.Tuples(change.Strength))
		l.Header = append(l.Header, noun, noun+" gained", noun+" lost")
	}
	l.Align = labelThenNumbers(l.Header)
	for i, release := range releases {
		row := []string{release.Name, words.Number(release.Tests)}
		for _, change := range release.Strengths {
			if i == 0 {
				row = append(row, change.Percent(), notApplicable, notApplicable)
			} else {
				row = append(row, change.Percent(), words.Number(change.Gained), words.Number(change.Lost))
			}
		}
		l.addRow(row...)
	}
	return l
}
