package metrics

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/orders"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// SequenceAudit is ordered tests that have been checked against the rules, ready to be measured.
type SequenceAudit struct {
	Sequences *coded.Sequences
	Basis     coded.Basis
	Rows      Rows
	Invalid   []InvalidSequence
	Warnings  []string

	order     *model.Order
	options   Options
	space     *space.Space
	hasValues bool       // whether the tests hold values, and not just events
	counted   bitset.Set // by test
}

// InvalidSequence is a test that earns nothing, by its first row.
type InvalidSequence struct {
	Row    int
	Reason string
}

// NewSequenceAudit checks tests against the rules on order, which may be nil, and those of their model.
func NewSequenceAudit(ctx context.Context, s *coded.Sequences, order *model.Order, options Options) (*SequenceAudit, error) {
	if order == nil {
		order = model.NewOrder(s.Model)
	}
	if order.Model != s.Model {
		return nil, errors.New("the order must be made for the model of the sequences")
	}
	basis, err := s.Suite.Basis(options.Basis)
	if err != nil {
		return nil, err
	}
	a := &SequenceAudit{
		Sequences: s,
		Basis:     basis,
		order:     order,
		options:   options,
		hasValues: s.Model == s.Suite.Model,
	}
	invalidValues, err := a.checkValues(ctx)
	if err != nil {
		return nil, err
	}
	a.classifyTests(invalidValues)
	return a, nil
}

// checkValues sets the space, and counts the tests whose values obey its rules.
// It returns, by row, why those of others do not.
func (a *SequenceAudit) checkValues(ctx context.Context) (map[int]string, error) {
	s := a.Sequences
	if !a.hasValues {
		sp, err := space.New(ctx, s.Model)
		a.space = sp
		a.counted = bitset.Full(len(s.Tests))
		return nil, err
	}
	values, err := NewAudit(ctx, s.Suite, a.options)
	if err != nil {
		return nil, err
	}
	a.space = values.space
	a.counted = slices.Clone(values.valid)
	a.Warnings = values.Warnings
	reasons := map[int]string{}
	for _, test := range values.Invalid {
		reasons[test.Row] = test.Describe(s.Model)
	}
	return reasons, nil
}

// classifyTests finds each test used, invalid or skipped, and stops counting the last two kinds.
func (a *SequenceAudit) classifyTests(invalidValues map[int]string) {
	s := a.Sequences
	a.Rows.Read = len(s.Tests)
	for i, test := range s.Tests {
		reason := invalidValues[test.Row]
		if reason == "" {
			reason = a.describeBreach(test.Steps)
		}
		switch {
		case reason != "":
			a.Invalid = append(a.Invalid, InvalidSequence{Row: test.Row, Reason: reason})
			a.Rows.Invalid++
			a.counted.Remove(i)
		case !a.Basis.Includes(test.Outcome), s.Suite.Withdrawn[test.Row] != "":
			a.Rows.Skipped++
			a.counted.Remove(i)
		default:
			a.Rows.Used++
		}
	}
}

// describeBreach says how steps break the rules on order, or is empty if they do not.
func (a *SequenceAudit) describeBreach(steps []int) string {
	first, second, breached := a.order.Breach(steps)
	if !breached {
		return ""
	}
	parameters := a.Sequences.Model.Parameters
	return fmt.Sprintf("has %s after %s, which it must precede", words.Quote(parameters[first].Name), words.Quote(parameters[second].Name))
}

// OrderCoverage is the coverage of the ordered tuples of one strength.
type OrderCoverage struct {
	Count
	Curve Curve

	tally *orders.Tally
}

// Coverage measures how many tuples of t events, or values, occur in each order
// that the rules allow. If consecutive, a tuple's events must be adjacent.
func (a *SequenceAudit) Coverage(ctx context.Context, t int, consecutive bool) (*OrderCoverage, error) {
	const testsPerReport = 64
	if consecutive && a.hasValues {
		return nil, errors.New("consecutive runs are measured for events, not for the values of a model")
	}
	tally, err := orders.NewTally(ctx, a.space, orders.Goal{Order: a.order, Strength: t, Consecutive: consecutive})
	if err != nil {
		return nil, err
	}
	tests := a.Sequences.Tests
	curve := Curve{Strength: t, Feasible: tally.Feasible, Idle: idleTests(a.counted, len(tests))}
	values := make([]model.Code, len(a.Sequences.Model.Parameters)) // an event has only the value 0
	var symbols []model.Code
	for i, test := range tests {
		earns := a.counted.Has(i)
		if earns && a.hasValues {
			values = a.Sequences.Suite.Test(test.Row)
			earns = !a.whollyMasked(values, test.Steps)
		}
		if earns {
			symbols = tally.Spell(symbols, values, test.Steps)
			tally.Add(ctx, symbols)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		curve.Covered = append(curve.Covered, tally.Covered)
		if i%testsPerReport == 0 {
			a.options.report("counting orders", float64(i)/float64(len(tests)))
		}
	}
	count := Count{Covered: tally.Covered, Feasible: tally.Feasible}
	return &OrderCoverage{Count: count, Curve: curve, tally: tally}, nil
}

// whollyMasked reports whether a test has a negative value that is none of its
// steps. It earns only the tuples that hold that value, and so none.
func (a *SequenceAudit) whollyMasked(values []model.Code, steps []int) bool {
	isNegative := func(p int) bool { return p != coded.UnknownStep && a.space.IsNegative(p, values[p]) }
	return a.space.Negatives(values) > 0 && !slices.ContainsFunc(steps, isNegative)
}

// Gaps yields each missing tuple, with its values in their order. The tuple is reused.
func (c *OrderCoverage) Gaps() iter.Seq[model.Tuple] {
	return func(yield func(model.Tuple) bool) {
		var tuple model.Tuple
		for symbols := range c.tally.Missing() {
			tuple = c.tally.Tuple(tuple, symbols)
			if !yield(tuple) {
				return
			}
		}
	}
}

// Steps names the steps of an ordered tuple: events, or as "OS=Mac".
func (a *SequenceAudit) Steps(tuple model.Tuple) []string {
	m := a.Sequences.Model
	names := make([]string, len(tuple))
	for i, c := range tuple {
		names[i] = m.Parameters[c.Parameter].Name
		if a.hasValues {
			names[i] += "=" + m.Label(c.Parameter, c.Value)
		}
	}
	return names
}
