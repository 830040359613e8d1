package report

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

// ErrTooFewParameters is the error of a suite that has no pairs to report on.
var ErrTooFewParameters = errors.New("a report needs two parameters or more")

// Options guide New.
type Options struct {
	Title string
	// Label names the suite in the title and the charts. By default that is the name of its file, without folders.
	Label string
	// PreparedBy and Date, if either is set, fill a sign-off block.
	PreparedBy, Date string
	MinutesPerTest   float64
	Effort           covering.Effort
	Seed             uint64
	Progress         func(task string, done float64)
	// Weighings each add a section, and their figures to the charts of a report on one suite.
	Weighings []coded.Weighing
	// Trend, if it has releases, adds a section on them, under their names as they are.
	Trend []metrics.Release
	// Warnings are those of the reading that the suite itself does not carry.
	Warnings []string

	// What follows lets an auditor repeat the work.
	Version, Command string
	// GapsCommand lists the missing tuples, once "-t" and a strength are added.
	GapsCommand string
	// CommandFor, if set, returns the command line that follows a recipe.
	CommandFor func(Recipe) string
	Inputs     []Input
}

// Input is a file that was read.
type Input struct{ Name, SHA256 string }

// Report describes the coverage of one suite in three parts: a summary for a manager, sections
// that go into it, and a record for an auditor. One on many suites has a table in place of the summary.
type Report struct {
	content
	audit   *metrics.Audit
	options Options
	// coverage is by strength, from 1.
	coverage []metrics.Coverage
	weighed  []*Weighed
	waivers  WaiverAccount
	charted  *chartData
	// pairwise is the tests of the option to start afresh, if they cover every pair.
	pairwise [][]model.Code
	// used lists the rows of the tests that count.
	used []int
}

// New measures a suite and works out what could be done about its gaps.
func New(ctx context.Context, a *metrics.Audit, options Options) (*Report, error) {
	r := &Report{audit: a, options: options, used: usedRows(a)}
	if err := r.measure(ctx); err != nil {
		return nil, err
	}
	// The sections stand in the order of their steps.
	steps := []func(context.Context) error{
		r.addSummary, r.addWorstGaps, r.addChoices, r.addFailures, r.addWaivers, r.addTrend, r.addWeighings,
		r.addExplorer, r.addStrategies, r.addFurtherCharts, r.addRecord,
	}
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

func usedRows(a *metrics.Audit) []int {
	rows := a.Suite.Counting(a.Basis)
	for _, test := range a.Invalid {
		rows.Remove(test.Row)
	}
	return slices.Collect(rows.All())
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
	uses, err := r.audit.Waivers(ctx, r.coverage...)
	r.waivers = WaiverAccount{Waivers: r.audit.Waiving(), Uses: uses, Strengths: strengthsOf(r.coverage)}
	return err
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

// openGaps counts the tuples that are neither covered nor waived.
func openGaps(c metrics.Coverage) int64 { return c.Owed().Missing() }

// firstIncomplete is the coverage at the lowest strength above 1 that has open gaps.
func (r *Report) firstIncomplete() (metrics.Coverage, bool) {
	for _, c := range r.interactions() {
		if openGaps(c) > 0 {
			return c, true
		}
	}
	return metrics.Coverage{}, false
}

func (r *Report) hasWaivedGaps() bool {
	return slices.ContainsFunc(r.coverage, func(c metrics.Coverage) bool { return c.Waived > 0 })
}

// label is the suite's name in titles and charts.
func (r *Report) label() string { return r.options.labelFor(r.audit.Suite.Name) }

func (o Options) labelFor(path string) string { return cmp.Or(o.Label, words.ShortPath(path)) }

func (o Options) titleFor(path string) string {
	return cmp.Or(o.Title, "Test coverage of "+o.labelFor(path))
}

func (o Options) signOff() []signOffLine {
	if o.PreparedBy == "" && o.Date == "" {
		return nil
	}
	return []signOffLine{{"Prepared by", o.PreparedBy}, {"Date", o.Date}, {Label: "Approved by"}, {Label: "Signature and date"}}
}
