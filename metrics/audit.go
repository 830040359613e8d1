package metrics

import (
	"context"
	"fmt"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/screened"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/waived"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
)

// Conflict names the rules that make a test invalid or a tuple infeasible.
type Conflict = space.Conflict

// Contradiction is the error of a model with no valid test.
type Contradiction = space.Contradiction

// ErrNothingVaries is the error of a suite with no model and one value of each parameter, whose coverage could only be 100%.
var ErrNothingVaries error = remedy.Ask("nothing varies among its tests, so the values seen give no percentage").
	With(remedy.Model.Set("MODEL", "to list the values that could be tested"))

// ErrTooManyCores is wrapped by the error of rules whose infeasible tuples would not fit in memory.
// That shows only while counting, so CheckStrength lets it pass.
var ErrTooManyCores = space.ErrTooManyCores

// Options guide an audit.
type Options struct {
	// Basis picks the tests that count, by their results.
	Basis coded.Basis
	// Waivers, if set, accept some gaps. Those are counted apart, and are not listed with the others.
	Waivers *coded.Waivers
	// NoLimit runs a job that would be refused as too long.
	NoLimit bool
	// Progress, if set, hears how much of each task is done, from 0 to 1.
	Progress func(task string, done float64)
}

func (o *Options) report(task string, done float64) {
	if o.Progress != nil {
		o.Progress(task, done)
	}
}

// Audit is a suite whose tests have been checked against the rules, ready to
// be measured. It is not safe for concurrent use.
type Audit struct {
	Suite *coded.Suite
	Basis coded.Basis
	Rows  Rows
	// Invalid lists the tests that earn nothing because of the rules.
	Invalid  []InvalidTest
	Warnings []string

	options Options
	model   *model.Model
	space   *space.Space
	index   *tuples.Index
	valid   bitset.Set // the rows that the rules let earn their tuples
	counted bitset.Set // those of them that are in the basis
	latest  selection  // kept for the next question at the same strength
	waivers []coded.BoundWaiver
	waived  *waived.Index // nil if none is in force

	screening
}

// screening hands the space and the valid rows to package diagnose.
type screening = screened.Result

// InvalidTest is a test that breaks a rule, or that no valid test completes.
type InvalidTest struct {
	Row int
	Conflict
}

// NewAudit checks a suite's tests against its model. The error is a
// *Contradiction if the rules allow no test.
func NewAudit(ctx context.Context, s *coded.Suite, options Options) (*Audit, error) {
	if s.Len() == 0 {
		return nil, fmt.Errorf("%s has no tests", s.Name)
	}
	if s.Inferred && !s.Varies() {
		return nil, fmt.Errorf("%s: %w", s.Name, ErrNothingVaries)
	}
	return screen(ctx, s, options)
}

// screen is NewAudit for any suite, even one that gives no percentage.
func screen(ctx context.Context, s *coded.Suite, options Options) (*Audit, error) {
	basis, err := s.Basis(options.Basis)
	if err != nil {
		return nil, err
	}
	sp, err := newSpace(ctx, s.Model)
	if err != nil {
		return nil, err
	}
	valid, rejected, err := sp.Screen(ctx, s.Cells)
	if err != nil {
		return nil, err
	}
	inputs := s.Cells[:len(sp.Layout.Sizes)]
	a := &Audit{
		Suite:     s,
		options:   options,
		model:     s.Model,
		space:     sp,
		index:     tuples.NewIndex(sp.Layout, inputs),
		valid:     valid,
		screening: screened.NewResult(sp, valid),
	}
	a.noteRejected(rejected)
	a.bindWaivers()
	return a.On(basis), nil
}

// newSpace scans a large model's largest parameters first. A group of rows then needs only the values of
// smaller ones, which it soon has. A small model keeps its own order, in which its tuples are listed.
func newSpace(ctx context.Context, m *model.Model) (*space.Space, error) {
	ordering := tuples.AsWritten
	if len(m.Inputs()) >= minReordered {
		ordering = tuples.LargestFirst
	}
	return space.NewInOrder(ctx, m, ordering)
}

// noteRejected lists the invalid tests, and warns of the others that earn nothing.
func (a *Audit) noteRejected(rejected []space.Rejection) {
	var needNegative []string
	for _, r := range rejected {
		if r.Standing == space.Invalid {
			a.Invalid = append(a.Invalid, InvalidTest{Row: r.Row, Conflict: r.Conflict})
		} else {
			needNegative = append(needNegative, a.Suite.Describe(r.Row))
		}
	}
	if len(needNegative) > 0 {
		const maxListed = 5
		warning := "only a negative value can fill the empty cells, so nothing is earned by " + words.List(needNegative, maxListed)
		a.Warnings = append(a.Warnings, warning)
	}
}

// On returns the audit of the same suite on another basis.
func (a *Audit) On(basis coded.Basis) *Audit {
	rows := a.Suite.Counting(basis)
	for _, test := range a.Invalid {
		rows.Remove(test.Row)
	}
	other := *a
	other.Basis = basis
	other.Rows = Rows{Read: a.Suite.Len(), Used: rows.Count(), Invalid: len(a.Invalid)}
	other.Rows.Skipped = other.Rows.Read - other.Rows.Used - other.Rows.Invalid
	// A test that only a negative value can complete is used, but earns nothing.
	rows.Intersect(a.valid)
	other.counted = rows
	other.latest = selection{}
	return &other
}

// Counted returns the tests that earn their tuples, in order.
func (a *Audit) Counted() [][]model.Code {
	var tests [][]model.Code
	for row := range a.counted.All() {
		tests = append(tests, a.Suite.Test(row))
	}
	return tests
}

// InvalidFailed counts the invalid tests that failed. No basis has them, so no figure shows those failures.
func (a *Audit) InvalidFailed() (failed int) {
	for _, test := range a.Invalid {
		if a.Suite.HasFailed(test.Row) {
			failed++
		}
	}
	return failed
}

// PrepareWork is Meter.PrepareWork for the audit's model. Pairs must have been measured.
func (a *Audit) PrepareWork(strength int) float64 { return a.space.ForecastWork(strength) }

// Denominator is the word for what coverage is a share of: without a model, merely what is "possible".
func (a *Audit) Denominator() string {
	if a.Suite.Inferred {
		return "possible"
	}
	return "feasible"
}

// DescribeRows is Rows.Describe on the audit's basis.
func (a *Audit) DescribeRows() string { return a.Rows.Describe(a.Basis) }
