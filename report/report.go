package report

import (
	"context"
	"errors"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/diagnose"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// ErrTooFewParameters is the error of a suite that has no pairs to report on.
var ErrTooFewParameters = errors.New("a report needs two parameters or more")

// Options guide New.
type Options struct {
	Title          string
	MinutesPerTest float64
	Effort         covering.Effort
	Seed           uint64
	Progress       func(task string, done float64)
	// Weighings each add a section, and their figures to the charts of a report on one suite.
	Weighings []coded.Weighing

	// What follows lets an auditor repeat the work.
	Version, Command string
	// GapsCommand lists the missing tuples, once "-t" and a strength are added.
	GapsCommand string
	Inputs      []Input
}

// Input is a file that was read.
type Input struct{ Name, SHA256 string }

// Report describes the coverage of one suite in three parts: a summary for a
// manager, charts, and a record for an auditor. One on many suites has a table in place of the first two.
type Report struct {
	content
	audit   *metrics.Audit
	options Options
	// coverage is by strength, from 1.
	coverage []metrics.Coverage
	weighed  []*Weighed
}

// New measures a suite and works out what could be done about its gaps.
func New(ctx context.Context, a *metrics.Audit, options Options) (*Report, error) {
	r := &Report{audit: a, options: options}
	if err := r.measure(ctx); err != nil {
		return nil, err
	}
	r.addSummary()
	steps := []func(context.Context) error{r.addWorstGaps, r.addChoices, r.addWeighings, r.diagnose, r.addCharts, r.addRecord}
	for i, step := range steps {
		if options.Progress != nil {
			options.Progress("writing the report", float64(i)/float64(len(steps)))
		}
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Report) measure(ctx context.Context) error {
	for _, t := range measurableStrengths(r.audit.Suite.Model, 3) {
		coverage, err := r.audit.Coverage(ctx, t)
		if err != nil {
			return err
		}
		r.coverage = append(r.coverage, coverage)
	}
	if len(r.coverage) < 2 {
		return ErrTooFewParameters
	}
	return nil
}

func (r *Report) pairs() metrics.Coverage { return r.coverage[1] }

// triples are not measured for a model of two parameters, or of very many.
func (r *Report) triples() (c metrics.Coverage, measured bool) {
	if len(r.coverage) < 3 {
		return metrics.Coverage{}, false
	}
	return r.coverage[2], true
}

// interactions is the coverage at each strength above 1.
func (r *Report) interactions() []metrics.Coverage { return r.coverage[1:] }

func (r *Report) diagnose(ctx context.Context) error {
	if r.audit.Suite.Outcomes == nil {
		return nil
	}
	d, err := diagnose.Find(ctx, r.audit)
	if err != nil || d.Failed == 0 {
		return err
	}
	const shown = 10
	rows := SuspectRows(r.audit, d.Suspects[:min(len(d.Suspects), shown)])
	for i := range rows[0] {
		rows[0][i] = words.Capitalised(rows[0][i])
	}
	r.Findings = Findings(r.audit, d)
	r.Failures = &listing{
		Title:  "What causes the " + words.Count(d.Failed, "failure"),
		Header: rows[0],
		Align:  SuspectAlignment,
		Rows:   rows[1:],
	}
	if len(d.Suspects) > shown {
		r.Failures.Note = "The likeliest " + words.OutOf(shown, len(d.Suspects)) + " suspects. tway diagnose lists them all, and writes tests that separate them."
	}
	return nil
}

// firstIncomplete is the coverage at the lowest strength above 1 that has gaps.
func (r *Report) firstIncomplete() (metrics.Coverage, bool) {
	for _, c := range r.interactions() {
		if c.Missing() > 0 {
			return c, true
		}
	}
	return metrics.Coverage{}, false
}
