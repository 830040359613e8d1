package metrics

import (
	"context"
	"errors"
	"slices"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/model"
)

// Frequencies returns how many tests cover each value of each parameter.
func (a *Audit) Frequencies(ctx context.Context) ([]Frequency, error) {
	inputs := a.model.Inputs()
	frequencies := make([]Frequency, len(inputs))
	negatives := a.negativeParameters()
	for p := range inputs {
		usage, err := a.usage(ctx, negatives, p)
		if err != nil {
			return nil, err
		}
		frequencies[p] = Frequency{inputs[p].Name, a.model.Labels(p), usage}
	}
	return frequencies, nil
}

// Matrix returns how many tests cover each pair of values of two parameters.
func (a *Audit) Matrix(ctx context.Context, rowParameter, columnParameter int) (Matrix, error) {
	return a.matrix(ctx, a.negativeParameters(), rowParameter, columnParameter)
}

// Matrices is Matrix for many sets of two parameters.
func (a *Audit) Matrices(ctx context.Context, sets [][]int) ([]Matrix, error) {
	matrices, negatives := make([]Matrix, len(sets)), a.negativeParameters()
	if _, err := a.space.Exclusions(ctx, 2); err != nil {
		return nil, err
	}
	return matrices, parallel.Each(ctx, len(sets), func(i int) (err error) {
		matrices[i], err = a.matrix(ctx, negatives, sets[i][0], sets[i][1])
		return err
	})
}

func (a *Audit) matrix(ctx context.Context, negatives []int32, rowParameter, columnParameter int) (Matrix, error) {
	if rowParameter == columnParameter {
		return Matrix{}, errors.New("a matrix needs two different parameters")
	}
	sc, err := a.scope(2, []int{rowParameter, columnParameter})
	if err == nil {
		err = a.space.CheckSpan(sc.pool, 2)
	}
	if err != nil {
		return Matrix{}, err
	}
	usage, err := a.usage(ctx, negatives, rowParameter, columnParameter)
	m := Matrix{
		RowParameter: a.model.Parameters[rowParameter].Name, RowValues: a.model.Labels(rowParameter),
		ColumnParameter: a.model.Parameters[columnParameter].Name, ColumnValues: a.model.Labels(columnParameter),
	}
	m.Cells = slices.Collect(slices.Chunk(usage, len(m.ColumnValues)))
	for _, u := range usage {
		if u.Feasible {
			m.add(Count{int64(min(u.Tests, 1)), 1})
		}
	}
	return m, err
}

// negativeParameters returns, by row, the parameter with a negative value or -1.
// It is nil if the model has no negative values.
func (a *Audit) negativeParameters() []int32 {
	hiders := a.hiders()
	if hiders == nil {
		return nil
	}
	negatives := make([]int32, a.Suite.Len())
	for row := range negatives {
		negatives[row] = int32(a.hider(row, hiders))
	}
	return negatives
}

// usage counts the tests that cover each tuple of a set, by rank.
func (a *Audit) usage(ctx context.Context, negatives []int32, set ...int) ([]Usage, error) {
	exclusions, err := a.space.Exclusions(ctx, len(set))
	if err != nil {
		return nil, err
	}
	layout := a.space.Layout
	usage := make([]Usage, layout.Span(set))
	for rank := range exclusions.Feasible(set).All() {
		usage[rank].Feasible = true
	}
rows:
	for row := range a.counted.All() {
		if negatives != nil && negatives[row] >= 0 && !slices.Contains(set, int(negatives[row])) {
			continue
		}
		rank := 0
		for _, p := range set {
			value := a.Suite.Cells[p][row]
			if value == model.Empty {
				continue rows
			}
			rank = rank*layout.Sizes[p] + int(value)
		}
		if usage[rank].Tests++; usage[rank].Tests == 1 {
			usage[rank].First = row + 1
		}
	}
	return usage, ctx.Err()
}
