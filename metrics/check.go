package metrics

import (
	"context"
	"errors"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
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
	// ImpliedCutShort is set if Implied has fewer than were asked for, since each takes long to explain.
	ImpliedCutShort bool
	// RulesWork is about what the rules took to apply to pairs, in steps of about a nanosecond.
	RulesWork float64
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

// StrengthError is Check's refusal of one strength. The lower ones may still be checked.
type StrengthError struct {
	Strength int
	Err      error
}

func (e *StrengthError) Error() string { return e.Err.Error() }

func (e *StrengthError) Unwrap() error { return e.Err }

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
	checked.RulesWork = meter.PrepareWork(2)
	if checked.Dead, err = a.ImpossibleValues(ctx); err != nil {
		return nil, err
	}
	implied, err := a.space.ImpliedCores(ctx, highestStrength(strengths))
	if err != nil {
		return nil, err
	}
	checked.ImpliedCount = len(implied)
	shown := min(max(limit, 0), len(implied))
	if checked.Implied, err = a.explainFirst(ctx, implied[:shown], max(limit, leastExplained)); err != nil {
		return nil, err
	}
	checked.ImpliedCutShort = len(checked.Implied) < shown
	return checked, nil
}

// explainFirst explains infeasible tuples, until that has taken the work that is allowed for so many.
func (a *Audit) explainFirst(ctx context.Context, infeasible []model.Tuple, allowedFor int) (exclusions []Exclusion, err error) {
	allowed := workPerExplanation * float64(allowedFor)
	before := a.space.JudgingWork()
	for i, tuple := range infeasible {
		spent := float64(a.space.JudgingWork()-before) / allowed
		if spent > 1 && !a.options.NoLimit {
			break
		}
		a.options.report("explaining implied exclusions", min(1, max(spent, float64(i)/float64(len(infeasible)))))
		verdict, err := a.space.ValidateTuple(ctx, tuple)
		if err != nil {
			return nil, err
		}
		exclusions = append(exclusions, Exclusion{Tuple: tuple, Conflict: verdict.Conflict})
	}
	return exclusions, nil
}

// feasibilities counts the tuples of each strength. It refuses any that is too big before it starts.
func (a *Audit) feasibilities(ctx context.Context, strengths []int) ([]Feasibility, error) {
	for _, t := range strengths {
		if err := a.CheckStrength(t); err != nil {
			return nil, &StrengthError{Strength: t, Err: err}
		}
	}
	var counts []Feasibility
	for _, t := range strengths {
		feasible, err := a.countFeasible(ctx, t)
		if errors.Is(err, ErrTooManyCores) {
			return nil, &StrengthError{Strength: t, Err: err}
		}
		if err != nil {
			return nil, err
		}
		all := tuples.Total[int64](a.space.Layout.Sizes, t)
		counts = append(counts, Feasibility{Strength: t, Feasible: feasible, Infeasible: all - feasible})
	}
	return counts, nil
}

// countFeasible is the denominator of Coverage, without the work of finding the weakest among sets that all tie.
func (a *Audit) countFeasible(ctx context.Context, t int) (total int64, err error) {
	sc, err := a.scope(t, nil)
	if err != nil {
		return 0, err
	}
	newSum := func(*space.SetCounter) *int64 { return new(int64) }
	sums, err := sweep(ctx, a, sc, tuples.CountOnly, newSum, func(sum *int64, counter *space.SetCounter) { *sum += counter.AllFeasible() })
	for _, sum := range sums {
		total += *sum
	}
	return total, err
}

// highestStrength is 1 if there are no strengths.
func highestStrength(strengths []int) int {
	highest := 1
	for _, t := range strengths {
		highest = max(highest, t)
	}
	return highest
}
