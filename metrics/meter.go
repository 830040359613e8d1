package metrics

import (
	"context"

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
}

// NewMeter returns a Meter, which is safe for concurrent use at up to the given strength.
func NewMeter(ctx context.Context, m *model.Model, strength int, options Options) (*Meter, error) {
	sp, err := space.New(ctx, m)
	if err != nil {
		return nil, err
	}
	// Once the space has cached these, measuring only reads it.
	for t := 1; t <= strength; t++ {
		if _, err := sp.Exclusions(ctx, t); err != nil {
			return nil, err
		}
	}
	return &Meter{space: sp, options: options}, nil
}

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
func (m *Meter) Coverage(ctx context.Context, tests [][]model.Code, t int) (Coverage, error) {
	return m.audit(tests).Coverage(ctx, t)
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
	return m.audit(tests).Curve(ctx, t)
}
