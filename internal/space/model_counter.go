package space

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/tway/tway/internal/dnnf"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// CountModels counts the valid tests and numbers them; tests that differ only in outputs
// or hidden parameters are one. The budget is in steps of about a nanosecond. A component
// that exceeds what is left of it is counted as if it had no rules, and the count is then not Exact.
func (s *Space) CountModels(ctx context.Context, steps int64) (*ModelCount, error) {
	c := s.newModelCounter(steps)
	progress, whole := s.progressOf("counting valid tests"), float64(steps)
	c.budget.Spending = func(spent int64) { progress(float64(spent) / whole) }
	exact := true
	for _, component := range s.componentsBySize() {
		err := c.add(ctx, component)
		if errors.Is(err, dnnf.ErrOverBudget) {
			exact = false
			steps /= 2 // so that all the failures together cost at most twice the budget
			c.budget.Steps = steps
		} else if err != nil {
			return nil, err
		}
	}
	return c.finish(exact), nil
}

// CountQuickly returns the number of valid tests, or nil if that would take more than a few milliseconds.
func (s *Space) CountQuickly(ctx context.Context) *big.Int {
	c := s.newModelCounter(quickCountBudget)
	// The largest goes first, since it is the likeliest to end the count.
	for _, component := range slices.Backward(s.componentsBySize()) {
		if err := c.add(ctx, component); err != nil {
			return nil
		}
	}
	return c.finish(true).Count()
}

// componentsBySize puts those with few rules first, so that a hard one does not take their share of a budget.
func (s *Space) componentsBySize() []*component {
	return slices.SortedStableFunc(slices.Values(s.components), func(a, b *component) int { return len(a.rules) - len(b.rules) })
}

// modelCounter compiles components into one graph, whose root is their product.
type modelCounter struct {
	space    *Space
	budget   dnnf.Budget
	graph    *dnnf.Graph
	parts    []dnnf.Edge
	compiled []bool // by parameter
}

func (s *Space) newModelCounter(steps int64) *modelCounter {
	return &modelCounter{
		space:    s,
		budget:   dnnf.Budget{Steps: steps},
		graph:    dnnf.NewGraph(),
		compiled: make([]bool, len(s.Model.Parameters)),
	}
}

func (c *modelCounter) add(ctx context.Context, component *component) error {
	root, err := c.graph.Compile(ctx, component.clauses.countingProblem(), &c.budget)
	if err != nil {
		return err
	}
	c.parts = append(c.parts, dnnf.Edge{Child: root})
	for _, p := range component.parameters {
		c.compiled[p] = true
	}
	return nil
}

// countingProblem counts the inputs. It does not assume the limit on negative values, which a ModelCount keeps.
func (f *Clauses) countingProblem() dnnf.Problem {
	problem := dnnf.Problem{Formula: &f.Formula, DomainClauses: f.domainClauses}
	for place, p := range f.Parameters {
		values := make([]sat.Literal, f.space.size(p))
		for v := range values {
			values[v] = f.LiteralAt(place, model.Code(v))
		}
		problem.Parameters = append(problem.Parameters, dnnf.Parameter{Number: p, Values: values, Counted: p < f.space.inputs()})
	}
	return problem
}

// finish lets every input that was not compiled have any value.
func (c *modelCounter) finish(exact bool) *ModelCount {
	for p, size := range c.space.Layout.Sizes {
		if !c.compiled[p] {
			c.parts = append(c.parts, dnnf.Edge{Child: c.graph.Free(p, size)})
		}
	}
	return newModelCount(c.space, c.graph, c.graph.Add(dnnf.Product, c.parts), exact)
}
