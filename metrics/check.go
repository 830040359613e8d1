package metrics

import (
	"context"

	"github.com/tway/tway/model"
)

// Checked is what a model's rules come to.
type Checked struct {
	Strengths []Feasibility
	// Dead lists the values that no valid test covers.
	Dead []Exclusion
	// Implied lists the first of the larger tuples that are infeasible though no
	// rule forbids them outright, nor any part of them. ImpliedCount counts them all.
	Implied      []Exclusion
	ImpliedCount int
}

// Feasibility counts the tuples of one strength.
type Feasibility struct {
	Strength   int   `json:"t"`
	Feasible   int64 `json:"feasible"`
	Infeasible int64 `json:"infeasible"`
}

// Exclusion is an infeasible tuple with the rules that make it so.
type Exclusion struct {
	Tuple model.Tuple
	Conflict
}

// Check counts a model's feasible tuples at the given strengths, and explains
// up to limit of the implied exclusions among them. The error is a
// *Contradiction if the rules allow no test.
func Check(ctx context.Context, m *model.Model, strengths []int, limit int, options Options) (*Checked, error) {
	meter, err := NewMeter(ctx, m, 0, options)
	if err != nil {
		return nil, err
	}
	a := meter.audit(nil) // even an audit of no tests counts what is feasible
	checked := &Checked{}
	if checked.Strengths, err = a.feasibilities(ctx, strengths); err != nil {
		return nil, err
	}
	if checked.Dead, err = a.ImpossibleValues(ctx); err != nil {
		return nil, err
	}
	implied, err := a.space.ImpliedCores(ctx, highestStrength(strengths))
	if err != nil {
		return nil, err
	}
	checked.ImpliedCount = len(implied)
	shown := min(max(limit, 0), len(implied))
	if checked.Implied, err = a.exclusionsAmong(ctx, implied[:shown]); err != nil {
		return nil, err
	}
	return checked, nil
}

// feasibilities counts the tuples of each strength. It refuses any that is too big before it starts.
func (a *Audit) feasibilities(ctx context.Context, strengths []int) ([]Feasibility, error) {
	for _, t := range strengths {
		if err := a.CheckStrength(t); err != nil {
			return nil, err
		}
	}
	var counts []Feasibility
	for _, t := range strengths {
		coverage, err := a.Coverage(ctx, t)
		if err != nil {
			return nil, err
		}
		counts = append(counts, Feasibility{Strength: t, Feasible: coverage.Feasible, Infeasible: coverage.Infeasible})
	}
	return counts, nil
}

// highestStrength is 1 if there are no strengths.
func highestStrength(strengths []int) int {
	highest := 1
	for _, t := range strengths {
		highest = max(highest, t)
	}
	return highest
}
