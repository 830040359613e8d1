package space

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// coreSearch finds the cores of a component, smallest first. It keeps a suite
// of solutions, each a witness for all its tuples, so the solver hears only of
// tuples that neither a witness nor a smaller core accounts for. Parameters are
// numbered by their place in the component.
type coreSearch struct {
	space     *Space
	component *component
	layout    *tuples.Layout
	reached   int // the size up to which cores is complete
	cores     []Core
	witnesses [][]model.Code // by parameter, then row
	random    *rand.Rand     // affects only the speed
	test      []model.Code
}

func newCoreSearch(s *Space, c *component) *coreSearch {
	inputs := make([]model.Parameter, c.inputs)
	for i := range inputs {
		inputs[i] = s.Model.Parameters[c.parameters[i]]
	}
	search := &coreSearch{space: s, component: c, layout: tuples.NewLayout(inputs), random: rand.New(rand.NewPCG(1, 1)), test: s.EmptyTest()}
	for _, value := range c.example {
		search.witnesses = append(search.witnesses, []model.Code{value})
	}
	if c.onlyNegative {
		search.cores = []Core{{Soft: true}}
	}
	return search
}

// reach completes the cores of up to t values. Each round settles a sample of
// the open tuples, and its witnesses settle many more.
func (s *coreSearch) reach(ctx context.Context, t int) error {
	for ; s.reached < min(t, s.component.inputs); s.reached++ {
		for budget, whole := 256, false; !whole; budget *= 2 {
			samples, err := s.sampleOpen(ctx, s.reached+1, budget)
			if err != nil {
				return err
			}
			whole = !slices.ContainsFunc(samples, func(s *sample) bool { return s.stride > 1 })
			for _, sample := range samples {
				for _, tuple := range sample.tuples {
					if err := s.settle(ctx, tuple); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// sample keeps every stride-th tuple of a stream, and doubles the stride when it is full.
type sample struct {
	tuples       []model.Tuple
	stride, skip int64
}

func (s *sample) add(tuple model.Tuple, budget int) {
	if s.tuples = append(s.tuples, tuple); len(s.tuples) > budget {
		for i := range budget / 2 {
			s.tuples[i] = s.tuples[2*i+1]
		}
		s.tuples, s.stride = s.tuples[:budget/2], s.stride*2
	}
	s.skip = s.stride - 1
}

func (s *coreSearch) sampleOpen(ctx context.Context, t, budget int) ([]*sample, error) {
	rows, err := tuples.NewIndex(s.layout, s.witnesses[:s.component.inputs]).Select(ctx, bitset.Full(len(s.witnesses[0])), t)
	if err != nil {
		return nil, err
	}
	known := arrange(s.layout, make([]int, s.component.inputs), s.cores)
	var samples []*sample
	err = s.layout.Sweep(ctx, s.layout.Order, t, nil, func() tuples.Visit {
		gauge, open := known.NewGauge(rows, tuples.KeepTuples), &sample{stride: 1}
		samples = append(samples, open)
		return func(prefix []int) error {
			gauge.Measure(prefix)
			for i := range gauge.Lasts {
				if missing := gauge.Feasible[i] - gauge.Covered[i]; missing <= open.skip {
					open.skip -= missing
					continue
				}
				for rank := range gauge.Missing(i).All() {
					if open.skip--; open.skip < 0 {
						open.add(gauge.Tuple(i, rank, nil), budget)
					}
				}
			}
			return nil
		}
	})
	return samples, err
}

// settle adds a witness of the tuple, or else the tuple as a core.
func (s *coreSearch) settle(ctx context.Context, tuple model.Tuple) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c := s.component
	if s.plant(tuple, func(int) model.Code { return model.Empty }) == model.False {
		s.cores = append(s.cores, Core{Tuple: tuple})
		return nil
	}
	negatives, row := s.space.negatives(s.test, c.parameters), s.random.IntN(len(s.witnesses[0]))
	if s.plant(tuple, func(i int) model.Code { return s.witnesses[i][row] }) != model.True || s.space.negatives(s.test, c.parameters) != negatives {
		s.plant(tuple, func(int) model.Code { return model.Empty })
		standing, err := c.standing(ctx, s.test)
		if err != nil {
			return err
		}
		if standing != Valid {
			s.cores = append(s.cores, Core{Tuple: tuple, Soft: standing == NeedsNegative, Implied: true})
			return nil
		}
		solution := c.solver.solution(nil)
		s.plant(nil, func(i int) model.Code { return solution[i] })
	}
	s.shake(tuple)
	for i, p := range c.parameters {
		s.witnesses[i] = append(s.witnesses[i], s.test[p])
	}
	return nil
}

// plant makes the test the tuple over a background, and evaluates the rules on the tuple's parameters.
func (s *coreSearch) plant(tuple model.Tuple, background func(i int) model.Code) model.Truth {
	parameters := s.component.parameters
	for i, p := range parameters {
		s.test[p] = background(i)
	}
	for _, choice := range tuple {
		s.test[parameters[choice.Parameter]] = choice.Value
	}
	truth := model.True
	for _, choice := range tuple {
		truth = min(truth, s.space.truth(s.test, s.space.rulesOf[parameters[choice.Parameter]]))
	}
	return truth
}

// shake changes the test at random outside the tuple, where the rules allow,
// so that one witness is unlike the next.
func (s *coreSearch) shake(tuple model.Tuple) {
	for i, p := range s.component.parameters {
		old, other := s.test[p], model.Code(s.random.IntN(len(s.space.Model.Parameters[p].Values)))
		if other == old || holds(tuple, i) || s.space.isNegative(p, other) {
			continue
		}
		if s.test[p] = other; s.space.truth(s.test, s.space.rulesOf[p]) != model.True {
			s.test[p] = old
		}
	}
}
