package metrics

import (
	"context"
	"sync"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Meter measures many lists of tests of one model, which must be valid.
type Meter struct {
	space   *space.Space
	options Options
	// feasible holds, by strength, what a Curve has counted, since that does not depend on the tests.
	feasible sync.Map
}

// NewMeter returns a Meter, which is safe for concurrent use at up to the given strength.
func NewMeter(ctx context.Context, m *model.Model, strength int, options Options) (*Meter, error) {
	sp, err := newSpace(ctx, m)
	if err != nil {
		return nil, err
	}
	sp.Progress = options.Progress
	meter := &Meter{space: sp, options: options}
	if err := meter.Prepare(ctx, strength); err != nil {
		return nil, err
	}
	return meter, nil
}

// Prepare makes the Meter safe for concurrent use at up to a higher strength.
func (m *Meter) Prepare(ctx context.Context, strength int) error {
	// Once the space has cached these, measuring only reads it.
	for t := 1; t <= strength; t++ {
		if _, err := m.space.Exclusions(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// PrepareWork is roughly what the rules take to apply at a strength, in steps of about a nanosecond.
// It is the same on any machine. The Meter must be prepared for pairs, which show how hard the rules are.
func (m *Meter) PrepareWork(strength int) float64 { return m.space.ForecastWork(strength) }

// audit is enough of an Audit to measure tests. It has no Suite.
func (m *Meter) audit(tests [][]model.Code) *Audit {
	cells := model.Columns(tests, len(m.space.Layout.Sizes))
	return &Audit{
		Rows:    Rows{Read: len(tests), Used: len(tests)},
		options: m.options,
		model:   m.space.Model,
		space:   m.space,
		index:   tuples.NewIndex(m.space.Layout, cells),
		counted: bitset.Full(len(tests)),
	}
}

// Coverage is Audit.Coverage for the tests.
func (m *Meter) Coverage(ctx context.Context, tests [][]model.Code, t int, parameters ...int) (Coverage, error) {
	return m.audit(tests).Coverage(ctx, t, parameters...)
}

// Weigh is Audit.Weigh for the tests.
func (m *Meter) Weigh(ctx context.Context, tests [][]model.Code, w coded.Weighing, t int) (Weighed, error) {
	return m.audit(tests).Weigh(ctx, w, t)
}

// Fit is Audit.Fit, which needs no tests.
func (m *Meter) Fit(ctx context.Context, usage *coded.Log) (*LogFit, error) {
	return m.audit(nil).Fit(ctx, usage)
}

// Curve is Audit.Curve for the tests.
func (m *Meter) Curve(ctx context.Context, tests [][]model.Code, t int) (Curve, error) {
	a := m.audit(tests)
	if feasible, known := m.feasible.Load(t); known {
		return a.curveOutOf(ctx, t, feasible.(int64))
	}
	curve, err := a.Curve(ctx, t)
	if err == nil {
		m.feasible.Store(t, curve.Feasible)
	}
	return curve, err
}
