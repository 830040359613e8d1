package metrics

import (
	"context"
	"errors"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Difference counts the tuples that two suites cover.
type Difference struct {
	Strength int   `json:"t"`
	Feasible int64 `json:"feasible"`
	Both     int64 `json:"both"`
	OnlyA    int64 `json:"only_a"`
	OnlyB    int64 `json:"only_b"`
	// Waived counts the tuples that neither covers, and A's waivers accept.
	Waived int64 `json:"waived,omitempty"`
}

var errDifferentModels = errors.New("the suites must share one model; read them together with suite.ReadEach")

// Diff compares two suites of one model at strength t. Parameters narrow the sets as for Coverage.
func Diff(ctx context.Context, a, b *Audit, t int, parameters ...int) (Difference, error) {
	if a.model != b.model {
		return Difference{}, errDifferentModels
	}
	inA, err := a.Coverage(ctx, t, parameters...)
	if err != nil {
		return Difference{}, err
	}
	inB, err := b.Coverage(ctx, t, parameters...)
	if err != nil {
		return Difference{}, err
	}
	both, err := union(ctx, a, b)
	if err != nil {
		return Difference{}, err
	}
	inEither := inA
	if both != nil {
		if inEither, err = both.Coverage(ctx, t, parameters...); err != nil {
			return Difference{}, err
		}
	}
	return Difference{
		Strength: t,
		Feasible: inA.Feasible,
		Both:     inA.Covered + inB.Covered - inEither.Covered,
		OnlyA:    inEither.Covered - inB.Covered,
		OnlyB:    inEither.Covered - inA.Covered,
		Waived:   inEither.Waived,
	}, nil
}

// union is enough of an audit to measure the counted tests of two together. It is nil if b has none that a lacks.
func union(ctx context.Context, a, b *Audit) (*Audit, error) {
	further, err := b.index.Beyond(ctx, b.counted, a.index, a.counted)
	if err != nil || len(further) == 0 {
		return nil, err
	}
	cells := make([][]model.Code, len(a.space.Layout.Sizes))
	err = parallel.Each(ctx, len(cells), func(p int) error {
		own := lists.Map(further, func(row int32) model.Code { return b.Suite.Cells[p][row] })
		cells[p] = slices.Concat(a.Suite.Cells[p], own)
		return nil
	})
	counted := bitset.New(a.Suite.Len() + len(further))
	copy(counted, a.counted)
	counted.UniteAt(a.Suite.Len(), bitset.Full(len(further)), len(further))
	both := *a
	both.index = tuples.NewIndex(a.space.Layout, cells)
	both.counted = counted
	both.latest = selection{}
	return &both, err
}

// Differences gives visit every tuple that only one of two suites covers, and
// whether that is a. Visit must not keep the tuple.
func Differences(ctx context.Context, a, b *Audit, t int, parameters []int, visit func(tuple model.Tuple, inA bool) error) error {
	if a.model != b.model {
		return errDifferentModels
	}
	var tuple model.Tuple
	var differing bitset.Set
	return walkBoth(ctx, a, b, t, parameters, func(ofA, ofB *space.SetCounter, i int) error {
		if countOf(ofA, i).Missing() == 0 && countOf(ofB, i).Missing() == 0 {
			return nil
		}
		inA := ofA.Seen(i)
		differing = append(differing[:0], ofB.Seen(i)...)
		for w := range differing {
			differing[w] ^= inA[w]
		}
		for rank := range differing.All() {
			tuple = ofA.Tuple(i, rank, tuple)
			if err := visit(tuple, inA.Has(rank)); err != nil {
				return err
			}
		}
		return nil
	})
}

// walkBoth is Audit.walk for two suites of one model, in step.
func walkBoth(ctx context.Context, a, b *Audit, t int, parameters []int, visit func(ofA, ofB *space.SetCounter, i int) error) error {
	sc, err := a.scope(t, parameters)
	if err != nil {
		return err
	}
	newCounter, err := b.prepare(ctx, sc, tuples.KeepTuples)
	if err != nil {
		return err
	}
	ofB := newCounter()
	return a.walk(ctx, sc, tuples.KeepTuples, func(ofA *space.SetCounter, i int) error {
		inStep := ofB.Lasts != nil && slices.Equal(ofB.Prefix(), ofA.Prefix())
		if !inStep {
			ofB.Measure(ofA.Prefix())
		}
		return visit(ofA, ofB, i)
	})
}
