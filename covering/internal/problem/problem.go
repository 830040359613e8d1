// Package problem states what a suite must cover, in the terms that the searches
// share: the needed tuples, the rows in the making, counts of what those cover,
// and a lower bound on their number.
package problem

import (
	"context"
	"slices"
	"sync"

	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// MaxStrength bounds the strength of sub-models, so that a tuple fits in an array.
const MaxStrength = 12

// Problem is tuples to be covered by tests that hold no negative value, or that
// all hold the same one. Such a test earns nothing in any other problem, so
// each is solved apart.
type Problem struct {
	Space *space.Space
	// Base is what every test holds: the negative value, or nothing.
	Base []model.Code
	// Values holds, by input, those that a test may take.
	Values [][]model.Code
	Layers []*Layer
	// SeedRows are tests, whole or partial, that must appear.
	SeedRows []*Row

	lowerBound func() int
}

// NewSpace returns the space of a model, with the largest parameters first, as the searches need.
func NewSpace(ctx context.Context, m *model.Model) (*space.Space, error) {
	return space.NewWithLayout(ctx, m, tuples.NewLayout(m.Inputs(), tuples.LargestFirst))
}

// HardestFirst returns a space like that of NewSpace, in which parameters of one size come in the
// order of how much they force. Growing then gives them their values while the rows have room.
func HardestFirst(ctx context.Context, sp *space.Space) (*space.Space, error) {
	order := sp.MostForcingFirst()
	if order == nil {
		return sp, nil
	}
	return space.NewWithLayout(ctx, sp.Model, tuples.NewLayoutFrom(sp.Model.Inputs(), tuples.LargestFirst, order))
}

// Pose returns the feasible tuples that the demand asks for and the given tests
// do not cover, as problems with their seed rows. The one with no negative value
// comes first.
func Pose(ctx context.Context, sp *space.Space, demand []model.Layer, given *Suite, seedRows [][]model.Code) ([]*Problem, error) {
	positive := newProblem(sp)
	for _, d := range demand {
		l := newLayer(sp, sp.Layout.InOrder(d.Parameters), d.Strength)
		if err := l.findNeeded(ctx, sp, d, given); err != nil {
			return nil, err
		}
		positive.Layers = append(positive.Layers, l)
	}
	exclusions, err := sp.Exclusions(ctx, 1)
	if err != nil {
		return nil, err
	}
	problems := []*Problem{positive}
	for parameter, size := range sp.Layout.Sizes {
		feasible := exclusions.Feasible([]int{parameter})
		for v := range size {
			value := model.Code(v)
			if sp.Layout.IsNegative(parameter, value) {
				problems = append(problems, positive.splitOff(parameter, value))
			} else if feasible.Has(v) {
				positive.Values[parameter] = append(positive.Values[parameter], value)
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return problems, addSeedRows(ctx, problems, seedRows)
}

func newProblem(sp *space.Space) *Problem {
	p := &Problem{Space: sp, Base: sp.EmptyTest(), Values: make([][]model.Code, len(sp.Layout.Sizes))}
	p.lowerBound = sync.OnceValue(p.findLowerBound)
	return p
}

// splitOff moves the tuples with a negative value into a problem of their own.
func (p *Problem) splitOff(parameter int, value model.Code) *Problem {
	negative := newProblem(p.Space)
	negative.Base[parameter] = value
	for _, l := range p.Layers {
		if l.Places[parameter] >= 0 {
			negative.Layers = append(negative.Layers, l.splitOff(p.Space, parameter, value))
		}
	}
	// The others may take values that the positive problem lacks: those that go only with a negative one.
	for other, size := range p.Space.Layout.Sizes {
		for v := range size {
			if !p.Space.Layout.IsNegative(other, model.Code(v)) {
				negative.Values[other] = append(negative.Values[other], model.Code(v))
			}
		}
	}
	negative.Values[parameter] = []model.Code{value}
	return negative
}

// addSeedRows completes each seed row, and gives it to the problem that it belongs to.
func addSeedRows(ctx context.Context, problems []*Problem, seedRows [][]model.Code) error {
	repairer := problems[0].Space.NewRepairer()
	for i, cells := range seedRows {
		test, err := repairer.Complete(ctx, cells)
		if err != nil {
			return err
		}
		if test == nil {
			return search.ErrFault
		}
		row := &Row{Cells: slices.Clone(cells), Test: test, Fixed: slices.Clone(cells), seedNumber: i + 1}
		p := problemOf(problems, test)
		p.SeedRows = append(p.SeedRows, row)
	}
	return nil
}

// problemOf returns the problem that a test belongs to.
func problemOf(problems []*Problem, test []model.Code) *Problem {
	for _, p := range problems[1:] {
		if Agrees(p.Base, test) {
			return p
		}
	}
	return problems[0]
}

// GroupRows sorts rows into their problems.
func GroupRows(problems []*Problem, rows []*Row) map[*Problem][]*Row {
	groups := map[*Problem][]*Row{}
	for _, r := range rows {
		p := problemOf(problems, r.Test)
		groups[p] = append(groups[p], r)
	}
	return groups
}

// Inputs is the number of parameters that are not outputs. They come first in a row.
func (p *Problem) Inputs() int { return len(p.Values) }

// NeededCount is the number of tuples to cover.
func (p *Problem) NeededCount() (total int64) {
	for _, l := range p.Layers {
		total += int64(l.NeededCount())
	}
	return total
}

// Size is the number of tuples, needed or not.
func (p *Problem) Size() (total int64) {
	for _, l := range p.Layers {
		total += int64(l.Size)
	}
	return total
}

// TuplesPerTest is how many tuples one test holds.
func (p *Problem) TuplesPerTest() (total int64) {
	for _, l := range p.Layers {
		total += l.TuplesPerTest()
	}
	return total
}

// Columns returns the parameters of a layer that have a choice of values, and how many, most first.
func (p *Problem) Columns(l *Layer) (parameters, sizes []int) {
	for _, parameter := range l.Parameters {
		if len(p.Values[parameter]) >= 2 {
			parameters = append(parameters, parameter)
		}
	}
	slices.SortStableFunc(parameters, func(a, b int) int { return len(p.Values[b]) - len(p.Values[a]) })
	for _, parameter := range parameters {
		sizes = append(sizes, len(p.Values[parameter]))
	}
	return parameters, sizes
}
