package twaytest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// Measure returns what a table covers at a strength, which is from 1 to 6. At 0 it
// is 2, or 1 for a single parameter. A test that breaks a rule covers nothing. One
// with a value that is not listed covers the tuples of its other values.
func (m Model[T]) Measure(ctx context.Context, tests []T, strength int) (Coverage, error) {
	if len(tests) == 0 {
		return Coverage{}, errors.New("the table has no tests")
	}
	c, err := m.newCodec()
	if err != nil {
		return Coverage{}, err
	}
	if strength == 0 {
		strength = min(2, len(c.parameters))
	}
	coverage := Coverage{Strength: strength}
	rows, err := c.encodeTable(tests, &coverage)
	if err != nil {
		return Coverage{}, err
	}
	if err := c.count(ctx, rows, &coverage); err != nil {
		return Coverage{}, c.restate(err)
	}
	return coverage, nil
}

// encodeTable returns the codes of each test, which are all empty for one that
// breaks a rule. It records those tests, and the values that are not listed.
func (c *codec[T]) encodeTable(tests []T, coverage *Coverage) ([][]model.Code, error) {
	rows := make([][]model.Code, len(tests))
	for i, test := range tests {
		rows[i] = c.encode(test)
		for p, parameter := range c.parameters {
			if rows[i][p] == model.Empty {
				choice := parameter.choice(parameter.in(reflect.ValueOf(&test).Elem()))
				coverage.Unlisted = append(coverage.Unlisted, Unlisted{Test: i, Choice: choice})
			}
		}
		valid, err := c.obeys(test, rows[i])
		if err != nil {
			return nil, fmt.Errorf("tests[%d]: %w", i, err)
		}
		if !valid {
			coverage.Invalid = append(coverage.Invalid, i)
			rows[i] = slices.Repeat([]model.Code{model.Empty}, len(c.parameters))
		}
	}
	return rows, nil
}

// count fills in the numbers of tuples and the gaps.
func (c *codec[T]) count(ctx context.Context, rows [][]model.Code, coverage *Coverage) error {
	s := &coded.Suite{
		Name:   "the table",
		Model:  c.model,
		Cells:  model.Columns(rows, len(c.parameters)),
		Source: textless(len(rows)),
	}
	audit, err := metrics.NewAudit(ctx, s, metrics.Options{})
	if err != nil {
		return err
	}
	// These have a value that is not listed, and no listed one in its place would be valid.
	for _, invalid := range audit.Invalid {
		coverage.Invalid = append(coverage.Invalid, invalid.Row)
	}
	slices.Sort(coverage.Invalid)

	measured, err := audit.Coverage(ctx, coverage.Strength)
	if err != nil {
		return err
	}
	coverage.Count = measured.Count
	if measured.Missing() == 0 {
		return nil
	}
	gaps, err := audit.FirstGaps(ctx, coverage.Strength, nil, MaxGaps)
	if err != nil {
		return err
	}
	for _, gap := range gaps {
		coverage.Gaps = append(coverage.Gaps, c.decodeTuple(gap))
	}
	return nil
}

func (c *codec[T]) decodeTuple(codes model.Tuple) Tuple {
	tuple := make(Tuple, len(codes))
	for i, chosen := range codes {
		p := &c.parameters[chosen.Parameter]
		tuple[i] = p.choice(p.values[chosen.Value])
	}
	return tuple
}

func (p *parameter) choice(value reflect.Value) Choice {
	return Choice{Field: p.name, Value: value.Interface(), Label: label(value)}
}

// textless is the coded.Source of so many tests that came from no file, and so have no cells of text.
type textless int

func (n textless) Len() int                     { return int(n) }
func (textless) Fields() []table.Field          { return nil }
func (textless) Cell(int, int) string           { return "" }
func (textless) Place(int) coded.Place          { return coded.Place{} }
func (textless) Continuation(int) [][]string    { return nil }
func (textless) Column(string) int              { return -1 }
func (textless) Numbers(int) ([]float64, error) { return nil, errors.ErrUnsupported }

func (textless) Revise(func() (coded.Revision, error)) table.Revision { return nil }
