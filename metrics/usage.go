package metrics

import (
	"context"
	"errors"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/model"
)

// Usage says how many tests cover a tuple. One that is feasible and has no
// tests is a gap.
type Usage struct {
	Tests    int  `json:"tests"`
	Feasible bool `json:"feasible"`
	// First is the number, from 1, of the first of the tests.
	First int `json:"first"`
	// Waived marks a gap that a waiver accepts.
	Waived bool `json:"waived,omitempty"`
}

// State is "covered", "missing", "waived" or "infeasible".
func (u Usage) State() string {
	switch {
	case u.Tests > 0:
		return "covered"
	case u.Waived:
		return "waived"
	case u.Feasible:
		return "missing"
	}
	return "infeasible"
}

// addTest counts a row, which comes after those counted so far.
func (u *Usage) addTest(row int) {
	if u.Tests == 0 {
		u.First = row + 1
	}
	u.Tests++
}

// Frequency says how often each value of one parameter is covered.
type Frequency struct {
	Parameter string
	Values    []string
	Usage     []Usage // by value
}

// Matrix shows every pair of values of two parameters.
type Matrix struct {
	RowParameter, ColumnParameter string
	RowValues, ColumnValues       []string
	Cells                         [][]Usage // by row value, then column value
	Count
	// Waived counts the gaps that waivers accept.
	Waived int64
}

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
		frequencies[p] = Frequency{Parameter: inputs[p].Name, Values: a.model.Labels(p), Usage: usage}
	}
	return frequencies, nil
}

// Matrix returns how many tests cover each pair of values of two parameters.
func (a *Audit) Matrix(ctx context.Context, rowParameter, columnParameter int) (Matrix, error) {
	return a.matrix(ctx, a.negativeParameters(), rowParameter, columnParameter)
}

// Matrices is Matrix for many sets of two parameters.
func (a *Audit) Matrices(ctx context.Context, sets [][]int) ([]Matrix, error) {
	// Once the space has cached these, the workers only read it.
	if _, err := a.space.Exclusions(ctx, 2); err != nil {
		return nil, err
	}
	negatives := a.negativeParameters()
	matrices := make([]Matrix, len(sets))
	err := parallel.Each(ctx, len(sets), func(i int) (err error) {
		matrices[i], err = a.matrix(ctx, negatives, sets[i][0], sets[i][1])
		return err
	})
	return matrices, err
}

// checkMatrix refuses two parameters that have no matrix.
func (a *Audit) checkMatrix(set []int) error {
	if set[0] == set[1] {
		return errors.New("a matrix needs two different parameters")
	}
	sc, err := a.scope(2, set)
	if err != nil {
		return err
	}
	return a.space.CheckSpan(sc.pool, 2)
}

func (a *Audit) matrix(ctx context.Context, negatives []int32, rowParameter, columnParameter int) (Matrix, error) {
	if err := a.checkMatrix([]int{rowParameter, columnParameter}); err != nil {
		return Matrix{}, err
	}
	usage, err := a.usage(ctx, negatives, rowParameter, columnParameter)
	if err != nil {
		return Matrix{}, err
	}
	m := Matrix{
		RowParameter:    a.model.Parameters[rowParameter].Name,
		ColumnParameter: a.model.Parameters[columnParameter].Name,
		RowValues:       a.model.Labels(rowParameter),
		ColumnValues:    a.model.Labels(columnParameter),
	}
	m.Cells = slices.Collect(slices.Chunk(usage, len(m.ColumnValues)))
	for _, u := range usage {
		if u.Feasible {
			m.Feasible++
		}
		if u.Feasible && u.Tests > 0 {
			m.Covered++
		}
		if u.Waived {
			m.Waived++
		}
	}
	return m, nil
}

// negativeParameters returns, by row, the parameter with a negative value or noParameter.
// It is nil if the model has no negative values.
func (a *Audit) negativeParameters() []int32 {
	maskers := a.maskers(nil)
	if maskers == nil {
		return nil
	}
	negatives := make([]int32, a.Suite.Len())
	for row := range negatives {
		negatives[row] = int32(a.negativeIn(row, maskers))
	}
	return negatives
}

// usage counts the tests that cover each tuple of a set, by rank. Negatives is what negativeParameters returns.
func (a *Audit) usage(ctx context.Context, negatives []int32, set ...int) ([]Usage, error) {
	exclusions, err := a.space.Exclusions(ctx, len(set))
	if err != nil {
		return nil, err
	}
	usage := make([]Usage, a.space.Layout.Span(set))
	for rank := range exclusions.Feasible(set).All() {
		usage[rank].Feasible = true
	}
	for row := range a.counted.All() {
		rank, earned := a.earnedRank(row, set, negatives)
		if earned {
			usage[rank].addTest(row)
		}
	}
	if a.waived != nil {
		a.markWaived(usage, set)
	}
	return usage, ctx.Err()
}

// markWaived marks the waived gaps among the tuples of a set, which may be in any order.
func (a *Audit) markWaived(usage []Usage, set []int) {
	gaps, waived := bitset.New(len(usage)), bitset.New(len(usage))
	for rank, u := range usage {
		if u.Feasible && u.Tests == 0 {
			gaps.Add(rank)
		}
	}
	a.waived.MarkSet(set, gaps, waived)
	for rank := range waived.All() {
		usage[rank].Waived = true
	}
}

// earnedRank returns the rank of a row's tuple of a set, unless one of those cells is empty or the tuple is masked.
func (a *Audit) earnedRank(row int, set []int, negatives []int32) (rank int, earned bool) {
	hasNegative := negatives != nil && negatives[row] != noParameter
	if hasNegative && !slices.Contains(set, int(negatives[row])) {
		return 0, false
	}
	for _, p := range set {
		value := a.Suite.Cells[p][row]
		if value == model.Empty {
			return 0, false
		}
		rank = rank*a.space.Layout.Sizes[p] + int(value)
	}
	return rank, true
}
