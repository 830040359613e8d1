package report

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/table"
)

// The sections on random testing: how it compares with pairwise, and how much of it a statistical claim takes.

// addStrategies adds both sections.
func (r *Report) addStrategies(ctx context.Context) error {
	compared := section{ID: "random", Title: "Random against pairwise"}
	c, err := r.compare(ctx)
	var validTests *big.Int
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		// The rest of the report stands, as where the rules are too hard for any random test to be drawn.
		compared.Sentences = []string{"The comparison is left out: " + err.Error() + "."}
	default:
		if err := r.describeComparison(ctx, c, &compared); err != nil {
			return err
		}
		if !c.validIsEstimate && !r.audit.Suite.Inferred {
			validTests = c.Valid
		}
	}
	sizes, err := sampleSizes(validTests)
	r.Sections = append(r.Sections, compared, sizes)
	return err
}

func (r *Report) compare(ctx context.Context) (*Comparison, error) {
	if hasHardRules(r.audit, 2) {
		return nil, errors.New("the rules are hard, so it would take long; tway compare makes it")
	}
	options := CompareOptions{Brief: true, Effort: r.options.Effort, Seed: r.options.Seed, pairwise: r.pairwise}
	return Compare(ctx, r.audit.Suite.Model, []*metrics.Audit{r.audit}, options)
}

func (r *Report) describeComparison(ctx context.Context, c *Comparison, s *section) error {
	s.Sentences = []string{c.Verdict}
	if len(c.CutShort) > 0 {
		cuts := lists.Map(c.CutShort, func(cut Cut) string { return cut.Text })
		s.Sentences = append(s.Sentences, "Cut short, since it would take long: "+strings.Join(cuts, "; ")+". tway compare goes further.")
	}
	if r.audit.Waiving() != nil {
		s.Sentences = append(s.Sentences, "Waivers play no part in this comparison.")
	}
	s.Sentences = append(s.Sentences, firstWarnings(c.Warnings)...)
	s.Tables = []listing{r.strategyListing(c)}

	strategies, err := c.chartedStrategies([]string{r.label()})
	if err != nil {
		return err
	}
	ofPairs, err := c.curvesChart(strategies, 2)
	if err != nil {
		return err
	}
	labelInferred(ofPairs, r.audit)
	chart, err := draw(ctx, "random", ofPairs, func() (table.Sheet, error) { return c.TrialTable(), nil })
	s.Charts = []drawnChart{chart}
	return err
}

func (r *Report) strategyListing(c *Comparison) listing {
	population := "the valid ones"
	if r.audit.Suite.Inferred {
		population = "all combinations of the values seen"
	}
	l := listing{
		Note: fmt.Sprintf("Random tests are drawn uniformly from %s. Their coverage is a mean, and the tests that they need are the median of %s. "+
			"tway compare runs more trials, so its figures may differ a little.", population, words.Count(c.Strategy(randomName).Trials, "trial")),
		Header: slices.Concat([]string{"Strategy"}, r.effortHeader("Tests"), tupleHeader(c.CurveStrengths())),
	}
	for _, percent := range Milestones {
		l.Header = append(l.Header, fmt.Sprintf("Tests for %d%% of pairs", percent))
	}
	l.Align = labelThenNumbers(l.Header)
	for _, s := range c.Strategies {
		name, percent := r.label(), func(t int) string { return s.Counts[t].Percent() }
		switch s.Kind {
		case Generated:
			name = "Pairwise"
		case Drawn:
			name, percent = "Random", func(t int) string { return metrics.Percent(s.Coverage[t]) }
		}
		coverage := lists.Map(c.CurveStrengths(), percent)
		l.addRow(slices.Concat([]string{name}, r.effortCells(s.Tests), coverage, lists.Map(Milestones[:], s.DescribeNeeded))...)
	}
	return l
}

// sampleSizes tabulates the usual goals, for a number of valid tests that is nil if it is not known.
func sampleSizes(validTests *big.Int) (section, error) {
	study := SizeStudy{Confidences: []float64{0.95, 0.99}, Margins: []float64{0.1, 0.05, 0.01}, Populations: []*big.Int{validTests}}
	rows, err := study.Rows()
	l := listing{
		Note:   "The number of valid tests is not known, so these sizes are for an unlimited number. They are enough for any.",
		Header: []string{"Confidence", "Margin", "Tests to estimate the rate within ± the margin", "Tests to show, if all pass, a rate of at most the margin"},
		Align:  "lrrr",
	}
	if validTests != nil {
		l.Note = "Drawn uniformly and without repeats from the valid tests, of which there are " + words.Big(validTests) + "."
	}
	for _, row := range rows {
		l.addRow(words.Share(row.Confidence), words.Share(row.Margin), words.Number(row.Sizes.Margin), words.Number(row.ZeroFailure))
	}
	return section{
		ID:    "sample-sizes",
		Title: "Sample sizes",
		Sentences: []string{"Coverage says nothing of how many of all the valid tests would fail. " +
			"A claim about that rate takes tests that are drawn at random, as tway sample draws them."},
		Tables: []listing{l},
	}, err
}
