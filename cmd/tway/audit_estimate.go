package main

import (
	"strings"

	"github.com/tway/tway/app"
	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// estimate reads what an audit's estimate should be. It is nil without --margin.
func (f *flags) estimate() *metrics.EstimateOptions {
	if f.given("margin") {
		return &metrics.EstimateOptions{Margin: f.margin(), Confidence: f.confidence(), Seed: f.seed()}
	}
	if f.typed("confidence") || f.typed("seed") {
		f.fail("--confidence and --seed are for an estimate; ask for one with --margin, as in --margin 0.5%%")
	}
	return nil
}

func (s *session) printEstimates(r *app.SuiteAudit) {
	first := r.Estimates[0]
	s.printf("Estimated, not counted: from %s random %s tuples of each strength, with seed %d\n\n",
		words.Number(first.Sampled), r.Audit.Denominator(), first.Seed)
	rows := estimateRows(r)
	s.printColumns("l"+strings.Repeat("r", len(rows[0])-1), rows)
	gap := "\n"
	for _, e := range r.Estimates {
		if e.Required != nil {
			s.printf("%sRequired by the model at strength %d: an estimated %s\n", gap, e.Strength, e.Required.Range())
			gap = ""
		}
	}
	if r.Audit.Suite.Outcomes != nil {
		s.printf("\n")
		s.printEstimatesByBasis(r)
	}
}

func estimateRows(r *app.SuiteAudit) [][]string {
	first := r.Estimates[0]
	rows := [][]string{{"", "estimated coverage", words.Share(first.Confidence) + " confidence interval"}}
	if first.Owed != nil {
		rows[0] = append(rows[0], owedHeader)
	}
	for _, e := range r.Estimates {
		row := []string{words.Tuples(e.Strength), e.About(), e.Range()}
		if e.Owed != nil {
			row = append(row, e.Owed.Range())
		}
		rows = append(rows, row)
	}
	return rows
}

func (s *session) printEstimatesByBasis(r *app.SuiteAudit) {
	rows := [][]string{basisHeader(r.Audit)}
	for _, e := range r.Estimates {
		row := []string{words.Tuples(e.Strength)}
		for _, basis := range coded.Bases {
			row = append(row, e.ByBasis[basis.String()].Range())
		}
		rows = append(rows, row)
	}
	s.printColumns("lrrr", rows)
}
