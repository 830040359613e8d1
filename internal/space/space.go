package space

import (
	"context"
	"slices"
	"sync"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Space is the valid tests of a model. It is not safe for concurrent use.
type Space struct {
	Model  *model.Model
	Layout *tuples.Layout // of the inputs
	// Progress, if set, hears how much of each long search is done, from 0 to 1. Calls never overlap.
	Progress func(task string, done float64)

	components      []*component
	componentOf     []int // by parameter; noComponent if no rule mentions it
	placeOf         []int // by parameter: its place in its component
	allRules        []int
	rulesOf         [][]int // by parameter
	scopes          [][]int // by rule: the parameters that it mentions
	ruledParameters int     // how many are in a component

	narrowingWork int64               // spent so far on leaving rules out of conflicts
	exclusions    map[int]*Exclusions // by strength
	nothingFixed  []model.Code        // an empty test, for Repairer.Impose
	// These compile on their first call, which any goroutine may make.
	program       func() *program
	proberClauses func() *Clauses
}

// New returns the space of a model, or a *Contradiction if no test is valid. The
// error is a *model.Error if a rule's unknown value leaves a real one with no valid test.
func New(ctx context.Context, m *model.Model) (*Space, error) {
	return NewInOrder(ctx, m, tuples.AsWritten)
}

// NewInOrder is New with the model's inputs in another order.
func NewInOrder(ctx context.Context, m *model.Model, ordering tuples.Ordering) (*Space, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	return NewWithLayout(ctx, m, tuples.NewLayout(m.Inputs(), ordering))
}

// NewWithLayout is New with a given layout of the model's inputs.
func NewWithLayout(ctx context.Context, m *model.Model, layout *tuples.Layout) (*Space, error) {
	s := &Space{Model: m, Layout: layout, exclusions: map[int]*Exclusions{}}
	s.nothingFixed = s.EmptyTest()
	s.program = sync.OnceValue(func() *program { return newProgram(m.Rules) })
	s.proberClauses = sync.OnceValue(s.compileConstrained)
	s.indexRules()
	s.findComponents()
	if err := s.checkSatisfiable(ctx); err != nil {
		return nil, err
	}
	for _, c := range s.components {
		if err := c.findExample(ctx, s.nothingFixed); err != nil {
			return nil, err
		}
	}
	if err := s.checkUnknownValues(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Space) indexRules() {
	s.allRules = lists.UpTo(len(s.Model.Rules))
	s.rulesOf = make([][]int, len(s.Model.Parameters))
	s.scopes = make([][]int, len(s.Model.Rules))
	for r := range s.Model.Rules {
		s.scopes[r] = s.Model.Rules[r].Expr.Scope()
		for _, p := range s.scopes[r] {
			s.rulesOf[p] = append(s.rulesOf[p], r)
		}
	}
}

// checkSatisfiable returns an error if no test is valid.
func (s *Space) checkSatisfiable(ctx context.Context) error {
	verdict, err := s.Validate(ctx, s.EmptyTest())
	if err != nil || verdict.Standing != Invalid {
		return err
	}
	if err := blameUnknownValue(ctx, s.Model, []loss{{standing: Invalid}}); err != nil {
		return err
	}
	return &Contradiction{Model: s.Model, Conflict: verdict.Conflict}
}

// EmptyTest returns a test with every cell empty, outputs included.
func (s *Space) EmptyTest() []model.Code {
	return slices.Repeat([]model.Code{model.Empty}, len(s.Model.Parameters))
}

// inputs is the number of parameters that are not outputs. They come first.
func (s *Space) inputs() int { return len(s.Layout.Sizes) }

// size is the number of values of an input or an output.
func (s *Space) size(parameter int) int { return len(s.Model.Parameters[parameter].Values) }

// Ruled reports whether any rule mentions a parameter.
func (s *Space) Ruled(parameter int) bool { return s.componentOf[parameter] != noComponent }

// IsNegative is false for outputs, since only an input can mask the others.
func (s *Space) IsNegative(parameter int, value model.Code) bool {
	return parameter < len(s.Layout.Sizes) && s.Layout.IsNegative(parameter, value)
}

// Negatives counts the negative values of a test.
func (s *Space) Negatives(test []model.Code) int { return s.negativesAmong(test, s.Layout.Order) }

func (s *Space) negativesAmong(test []model.Code, parameters []int) (n int) {
	for _, p := range parameters {
		if s.IsNegative(p, test[p]) {
			n++
		}
	}
	return n
}

// Holds reports whether the rules on a parameter hold however the test's empty cells are filled.
func (s *Space) Holds(test []model.Code, parameter int) bool {
	return s.truth(test, s.rulesOf[parameter]) == model.True
}

// truth evaluates the conjunction of some rules, where False < Unknown < True.
func (s *Space) truth(test []model.Code, rules []int) model.Truth {
	truth := model.True
	for _, r := range rules {
		truth = min(truth, s.Model.Rules[r].Expr.Eval(test))
		if truth == model.False {
			break
		}
	}
	return truth
}
