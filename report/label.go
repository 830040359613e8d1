package report

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
)

// ChartNames returns what charts call some suites: their labels, of which there
// must be none or one for each, or else the shortest endings of their names that differ.
func ChartNames(suites, labels []string) ([]string, error) {
	switch {
	case len(labels) == 0:
		return words.ShortPaths(suites), nil
	case len(labels) != len(suites):
		return nil, fmt.Errorf("%s for %s; give one for each suite, in their order", words.Count(len(labels), "label"), words.Count(len(suites), "suite"))
	case slices.Contains(labels, ""):
		return nil, errors.New("a suite's label cannot be empty")
	}
	return labels, nil
}

// Label adds to a chart's subtitle what its figures rest on.
func Label(chart *plots.Chart, audits ...*metrics.Audit) {
	LabelAs(chart, words.ShortPath(audits[0].Suite.Name), audits...)
}

// LabelAs is Label with a name for a lone suite.
func LabelAs(chart *plots.Chart, name string, audits ...*metrics.Audit) {
	first := audits[0]
	labelInferred(chart, first)
	noun := "test"
	hasResults := func(a *metrics.Audit) bool { return a.Suite.Outcomes != nil }
	if i := slices.IndexFunc(audits, hasResults); i >= 0 {
		noun = audits[i].Basis.String() + " test"
	}
	if len(audits) == 1 {
		LabelTests(chart, first.Rows, noun)
	} else {
		chart.Subtitle += "; only valid " + noun + "s count"
	}
	if len(audits) == 1 && !chart.NamesSuite {
		chart.Subtitle = name + ": " + strings.ToLower(chart.Subtitle[:1]) + chart.Subtitle[1:]
	}
	if len(first.Suite.Doubts) > 0 {
		chart.Subtitle += "; the reading is in doubt"
	}
}

// labelInferred claims nothing to be feasible for a suite without a model.
func labelInferred(chart *plots.Chart, a *metrics.Audit) {
	if a.Suite.Inferred {
		chart.Subtitle = strings.ReplaceAll(chart.Subtitle, " feasible", " possible") + "; no model"
	}
}

// LabelTests adds the number of tests that were used, which is the one that every chart gives.
func LabelTests(chart *plots.Chart, rows metrics.Rows, noun string) {
	chart.Subtitle += "; " + words.Count(rows.Used, noun)
	if rows.Used < rows.Read {
		chart.Subtitle += " used, of " + words.Number(rows.Read) + " read"
	}
}
