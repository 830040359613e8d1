package metrics

import (
	"context"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// Explanation says why a tuple is covered, missing or infeasible.
type Explanation struct {
	Feasible bool
	// Conflict names the rules that forbid a tuple that is not feasible.
	Conflict Conflict
	// Waivers are those that accept a tuple which is a gap.
	Waivers []*coded.Waiver
	// Tests are the rows that cover the tuple.
	Tests []int
	// Uncounted are the rows that hold it but do not cover it.
	Uncounted []Uncounted
}

// Uncounted is a row with the reason why it does not cover a tuple.
type Uncounted struct {
	Row    int
	Reason string
}

// Explain looks into one tuple, of any size.
func (a *Audit) Explain(ctx context.Context, tuple model.Tuple) (Explanation, error) {
	verdict, err := a.space.ValidateTuple(ctx, tuple)
	if err != nil {
		return Explanation{}, err
	}
	e := Explanation{Feasible: verdict.Standing == space.Valid, Conflict: verdict.Conflict}
	e.Tests, e.Uncounted = a.Holders(tuple)
	if e.Feasible && len(e.Tests) == 0 {
		e.Waivers = a.WaiversOf(tuple)
	}
	return e, nil
}

// Holders returns the rows that hold a tuple, by whether they cover it. It has no need of the solver.
func (a *Audit) Holders(tuple model.Tuple) (covering []int, uncounted []Uncounted) {
	maskers := a.maskers(tuple)
	for row := range a.Suite.Len() {
		if !a.rowHolds(row, tuple) {
			continue
		}
		if reason := a.whyUncounted(row, maskers); reason != "" {
			uncounted = append(uncounted, Uncounted{Row: row, Reason: reason})
		} else {
			covering = append(covering, row)
		}
	}
	return covering, uncounted
}

func (a *Audit) rowHolds(row int, tuple model.Tuple) bool {
	differs := func(c model.Choice) bool { return a.Suite.Cells[c.Parameter][row] != c.Value }
	return !slices.ContainsFunc(tuple, differs)
}

// whyUncounted says why a row that holds a tuple does not cover it, or is empty if it does.
func (a *Audit) whyUncounted(row int, maskers []int) string {
	i, invalid := slices.BinarySearchFunc(a.Invalid, row, func(t InvalidTest, row int) int { return t.Row - row })
	switch {
	case invalid:
		return a.Invalid[i].Describe(a.model)
	case !a.valid.Has(row):
		return "can only be completed with a negative value"
	case !a.counted.Has(row):
		return "is not among the " + a.Basis.String() + " tests: " + a.Suite.WhySkipped(row)
	}
	if p := a.negativeIn(row, maskers); p != noParameter {
		negative := model.Tuple{{Parameter: p, Value: a.Suite.Cells[p][row]}}
		return "has the negative value " + a.model.Describe(negative) + ", which may hide the rest"
	}
	return ""
}

// maskers returns the parameters that can mask a tuple: those outside it that have negative values.
func (a *Audit) maskers(tuple model.Tuple) []int {
	var parameters []int
	for p, negative := range a.space.Layout.Negative {
		isP := func(c model.Choice) bool { return c.Parameter == p }
		if negative != nil && !slices.ContainsFunc(tuple, isP) {
			parameters = append(parameters, p)
		}
	}
	return parameters
}

const noParameter = -1

// negativeIn returns the first of the parameters whose value in a row is negative, or noParameter.
func (a *Audit) negativeIn(row int, parameters []int) int {
	for _, p := range parameters {
		if a.space.Layout.IsNegative(p, a.Suite.Cells[p][row]) {
			return p
		}
	}
	return noParameter
}
