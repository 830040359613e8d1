package problem

import (
	"cmp"
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// Row is a test in the making.
type Row struct {
	// Cells are the values that matter. The others, the don't-cares, are empty.
	Cells []model.Code
	// Test is a valid test that agrees with Cells, and so proves that they can be completed.
	Test []model.Code
	// Fixed are the cells that must not change.
	Fixed []model.Code

	seedNumber int // from 1 among the seed rows of all problems, or 0 for any other row
}

// NewRow returns a row that holds a feasible tuple of the problem, which may be empty.
func (p *Problem) NewRow(ctx context.Context, repairer *space.Repairer, tuple model.Tuple) (*Row, error) {
	cells := slices.Clone(p.Base)
	implied, ok := repairer.Implied(cells, tuple)
	if !ok {
		return nil, search.ErrFault
	}
	for _, c := range implied {
		cells[c.Parameter] = c.Value
	}
	test, err := repairer.Complete(ctx, cells)
	if test == nil {
		return nil, cmp.Or(err, search.ErrFault)
	}
	copy(cells[p.Inputs():], p.Base[p.Inputs():]) // no output matters
	return &Row{Cells: cells, Test: test, Fixed: slices.Clone(p.Base)}, nil
}

// IsSeed reports whether the row must appear in the suite.
func (r *Row) IsSeed() bool { return r.seedNumber > 0 }

// TryAdd adds a tuple to the cells that matter, if the rules can be seen to allow it.
func (r *Row) TryAdd(repairer *space.Repairer, tuple model.Tuple) bool {
	_, added := r.Add(repairer, tuple)
	return added
}

// TrySet fills an empty cell, if the row's test stays valid with no other change.
func (r *Row) TrySet(repairer *space.Repairer, parameter int, value model.Code) bool {
	if value != r.Test[parameter] && !repairer.Allows(r.Test, parameter, value) {
		return false
	}
	r.Test[parameter] = value
	r.Cells[parameter] = value
	return true
}

// Add is TryAdd, and returns the cells that it has set, until the repairer's next use. Those
// are the tuple and any inputs that it is seen to force, whose tuples then count as covered too.
func (r *Row) Add(repairer *space.Repairer, tuple model.Tuple) (set model.Tuple, added bool) {
	set, possible := repairer.Implied(r.Cells, tuple)
	if !possible || repairer.Impose(r.Test, r.Cells, set) != space.Found {
		return nil, false
	}
	if len(set) > len(tuple) {
		set = slices.DeleteFunc(set, func(c model.Choice) bool { return repairer.IsOutput(c.Parameter) })
	}
	for _, c := range set {
		r.Cells[c.Parameter] = c.Value
	}
	return set, true
}

// Clone returns a copy that shares no memory with the row.
func (r *Row) Clone() *Row {
	return &Row{
		Cells:      slices.Clone(r.Cells),
		Test:       slices.Clone(r.Test),
		Fixed:      slices.Clone(r.Fixed),
		seedNumber: r.seedNumber,
	}
}

// CloneRows clones each row. The result is never nil.
func CloneRows(rows []*Row) []*Row {
	clones := make([]*Row, len(rows))
	for i, r := range rows {
		clones[i] = r.Clone()
	}
	return clones
}

// Tests returns the rows' tests, which share their memory.
func Tests(rows []*Row) [][]model.Code {
	tests := make([][]model.Code, len(rows))
	for i, r := range rows {
		tests[i] = r.Test
	}
	return tests
}

// SeedsFirst orders the seed rows as they were given, and before all others.
func SeedsFirst(a, b *Row) int {
	if a.IsSeed() && b.IsSeed() {
		return a.seedNumber - b.seedNumber
	}
	return b.seedNumber - a.seedNumber
}

// Agrees reports whether a test holds every filled cell of partial.
func Agrees(partial, test []model.Code) bool {
	for parameter, value := range partial {
		if value != model.Empty && test[parameter] != value {
			return false
		}
	}
	return true
}

// IsPartial reports whether any of a test's inputs, which come first, is empty.
func IsPartial(test []model.Code, inputs int) bool {
	return slices.Contains(test[:inputs], model.Empty)
}
