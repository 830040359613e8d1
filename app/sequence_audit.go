package app

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// AuditSequencesRequest asks which orders some tests or an event log cover.
type AuditSequencesRequest struct {
	Input
	Ordering
	Basis coded.Basis
	Host  Host
	// For a log with a row for each step, these name the columns of the test, the event and the time.
	Case, Event, SortBy string
	// Strengths are 2 and 3 by default. Those of the gates are always measured.
	Strengths []int
	Gates     []Gate
	// Label, if set, names the suite in the result's Curve.
	Label string
}

// AuditSequencesResult is the coverage of orders.
type AuditSequencesResult struct {
	Provenance
	// Measure is "order", "consecutive" or "values and order".
	Measure   string            `json:"measure"`
	Events    []string          `json:"events"`
	Rows      metrics.Rows      `json:"rows"`
	Strengths []OrderResult     `json:"strengths"`
	Invalid   []InvalidSequence `json:"invalid"`

	Audit *metrics.SequenceAudit `json:"-"`

	ordering Ordering
	label    string
	misses   []remedy.Question
}

// OrderResult is the figures of one strength.
type OrderResult struct {
	Strength int `json:"t"`
	metrics.Count
	// FirstGaps holds the steps of up to 1,000 missing orders.
	FirstGaps [][]string `json:"missing"`

	coverage *metrics.OrderCoverage
}

const maxFirstGaps = 1000

// InvalidSequence is a test that breaks a rule, and so earns nothing.
type InvalidSequence struct {
	Test
	Reason string `json:"reason"`
}

// AuditSequences measures orders. A gate that is missed is no error here: see [AuditSequencesResult.CheckGates].
func AuditSequences(ctx context.Context, request AuditSequencesRequest) (*AuditSequencesResult, error) {
	if err := errors.Join(checkGates(request.Gates), request.check(request.Model)); err != nil {
		return nil, err
	}
	a, err := request.readSequences(ctx)
	if err != nil {
		return nil, err
	}
	if err := checkCertain(a.Sequences.Suite, request.Gates); err != nil {
		return nil, err
	}
	result := request.describe(a)
	for _, t := range withGateStrengths(strengthsOr(request.Strengths, a.Sequences.Model, 2, 3), request.Gates) {
		coverage, err := a.Coverage(ctx, t, request.Consecutive)
		if err != nil {
			return nil, err
		}
		result.Strengths = append(result.Strengths, OrderResult{Strength: t, Count: coverage.Count, FirstGaps: firstGaps(a, coverage), coverage: coverage})
		for _, g := range request.Gates {
			if g.Strength == t && !g.Met(coverage.Count) {
				result.misses = append(result.misses, g.miss(coverage.Count, request.Things(t)))
			}
		}
	}
	return result, nil
}

func (request AuditSequencesRequest) readSequences(ctx context.Context) (*metrics.SequenceAudit, error) {
	host := request.Host
	options, err := request.readOptions(host)
	if err != nil {
		return nil, err
	}
	sequences, err := suite.ReadSequences(ctx, request.Paths, suite.SequenceOptions{
		Options: options,
		Events:  request.Events,
		Case:    request.Case,
		Event:   request.Event,
		SortBy:  request.SortBy,
	})
	if err != nil {
		return nil, err
	}
	host.warn(sequences.Warnings...)
	order, err := request.orderOf(sequences.Model)
	if err != nil {
		return nil, err
	}
	a, err := metrics.NewSequenceAudit(ctx, sequences, order, Scope{Basis: request.Basis}.options(host))
	if err != nil {
		return nil, err
	}
	host.warn(a.Warnings...)
	return a, nil
}

func (request AuditSequencesRequest) measure() string {
	switch {
	case request.Consecutive:
		return "consecutive"
	case request.Model.isGiven():
		return "values and order"
	}
	return "order"
}

// describe fills in all but the figures.
func (request AuditSequencesRequest) describe(a *metrics.SequenceAudit) *AuditSequencesResult {
	s, m := a.Sequences.Suite, a.Sequences.Model
	return &AuditSequencesResult{
		Provenance: Provenance{
			Model:    modelOrigin(a.Sequences.Inferred),
			Basis:    a.Basis.String(),
			Doubts:   request.Host.doubts(s),
			Notes:    ReadingNotes(s),
			Warnings: lists.Join(m.Warnings, a.Sequences.Warnings, a.Warnings),
		},
		Measure: request.measure(),
		Events:  m.Names()[:len(m.Inputs())],
		Rows:    a.Rows,
		Invalid: lists.Map(a.Invalid, func(test metrics.InvalidSequence) InvalidSequence {
			return InvalidSequence{Test: newTest(s, test.Row), Reason: test.Reason}
		}),
		Audit:    a,
		ordering: request.Ordering,
		label:    cmp.Or(request.Label, words.ShortPath(a.Sequences.Suite.Name)),
	}
}

func firstGaps(a *metrics.SequenceAudit, coverage *metrics.OrderCoverage) [][]string {
	gaps := [][]string{}
	for tuple := range coverage.Gaps() {
		gaps = append(gaps, a.Steps(tuple))
		if len(gaps) == maxFirstGaps {
			break
		}
	}
	return gaps
}

// CheckGates returns a *GateError if a gate was missed.
func (r *AuditSequencesResult) CheckGates() error { return gateError(r.misses) }

// Table has a row for each missing order, with a column for each step.
func (r *AuditSequencesResult) Table() table.Sheet {
	mostSteps := r.Strengths[len(r.Strengths)-1].Strength
	fields := append(table.Fields(table.Integer, "t"), coded.StepFields(mostSteps)...)
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		row := make([]string, len(fields))
		for _, measured := range r.Strengths {
			row[0] = strconv.Itoa(measured.Strength)
			for tuple := range measured.coverage.Gaps() {
				copy(row[1:], r.Audit.Steps(tuple))
				if err := write(row); err != nil {
					return err
				}
			}
		}
		return nil
	}}
}

// WriteJSON writes the result with its Table.
func (r *AuditSequencesResult) WriteJSON(ctx context.Context, w io.Writer) error {
	return writeJSONWith(w, r, tableMember(ctx, "missing_table", r.Table()))
}

// Curve draws the cumulative coverage at each strength.
func (r *AuditSequencesResult) Curve() (*plots.Chart, error) {
	curves := lists.Map(r.Strengths, func(measured OrderResult) metrics.Curve { return measured.coverage.Curve })
	chart, err := plots.Curve([]plots.Series[metrics.Curve]{{Name: r.label, Results: curves}})
	if err != nil {
		return nil, err
	}
	chart.Title = "Coverage of orders as tests are added"
	if r.ordering.Consecutive {
		chart.Title = "Coverage of consecutive runs as tests are added"
	}
	if r.Model == Inferred {
		chart.Subtitle = strings.Replace(chart.Subtitle, "share of feasible", "share of possible", 1)
	}
	report.LabelTests(chart, r.Rows, "test")
	return chart, nil
}
