package orders

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// Goal says which ordered tuples are to be covered.
type Goal struct {
	Order    *model.Order
	Strength int
	// Consecutive asks for the steps of a tuple to be adjacent.
	Consecutive bool
}

// maxTallied keeps a Tally, whose rows of bits are padded, within about 250 MB.
const maxTallied = 1e9

// Check refuses a goal that makes no sense, or whose symbols form more than limit tuples.
func (g Goal) Check(limit float64) error {
	steps, symbols := len(g.Order.Model.Inputs()), 0
	for _, size := range g.Order.Model.Sizes() {
		symbols += size
	}
	things, parts := "event", "event"
	if symbols > steps {
		things, parts = "value", "parameter"
	}
	switch t := g.Strength; {
	case steps < 2:
		return fmt.Errorf("an order needs two %ss or more, and there is %d", parts, steps)
	case t < 2 || t > min(steps, tuples.MaxStrength):
		return fmt.Errorf("the strength of an order of %s is from 2 to %d, not %d", words.Count(steps, parts), min(steps, tuples.MaxStrength), t)
	case math.Pow(float64(symbols), float64(t)) > limit || symbols >= int(model.Empty):
		return fmt.Errorf("%s are too many to order at strength %d, where the limit is %s; lower the strength",
			words.Count(symbols, things), t, words.Number(int(math.Pow(limit, 1/float64(t))+1e-9)))
	}
	return nil
}

// NewTally returns a tally with every feasible ordered tuple open.
func NewTally(ctx context.Context, sp *space.Space, goal Goal) (*Tally, error) {
	if err := goal.Check(maxTallied); err != nil {
		return nil, err
	}
	t := &Tally{Goal: goal, Symbols: newSymbols(sp.Layout.Sizes), space: sp}
	t.words = bitset.Words(len(t.Choices))
	t.open = make(bitset.Set, int(math.Round(math.Pow(float64(len(t.Choices)), float64(t.Strength-1))))*t.words)
	t.openOrders(ctx)
	err := t.closeInfeasibleValues(ctx)
	t.Feasible = int64(t.open.Count())
	return t, err
}

// openOrders opens the tuples whose parameters may come in that order.
func (t *Tally) openOrders(ctx context.Context) {
	// barred holds, by parameter, the symbols that cannot come after it.
	barred := make([]bitset.Set, len(t.first))
	for p := range barred {
		barred[p] = bitset.New(len(t.Choices))
		for symbol, c := range t.Choices {
			if c.Parameter == p || t.Order.Precedes(c.Parameter, p) {
				barred[p].Add(symbol)
			}
		}
	}
	allowed := make([]bitset.Set, t.Strength)
	for depth := range allowed {
		allowed[depth] = bitset.Full(len(t.Choices))
	}
	var extend func(parameters []int, prefix int)
	extend = func(parameters []int, prefix int) {
		depth := len(parameters)
		if depth == t.Strength-1 {
			if copy(t.lasts(prefix), allowed[depth]); t.Consecutive && t.Order.Ruled() {
				t.closeParted(t.lasts(prefix), parameters)
			}
			return
		}
		for symbol := range allowed[depth].All() {
			p := t.Choices[symbol].Parameter
			copy(allowed[depth+1], allowed[depth])
			if allowed[depth+1].Subtract(barred[p]); depth > 1 || ctx.Err() == nil {
				extend(append(parameters, p), prefix*len(t.Choices)+symbol)
			}
		}
	}
	extend(make([]int, 0, t.Strength), 0)
}

// closeParted closes the runs between two of whose steps the rules force another.
func (t *Tally) closeParted(lasts bitset.Set, parameters []int) {
	after, before, between := bitset.New(len(t.first)), bitset.New(len(t.first)), bitset.New(len(t.first))
	for _, p := range parameters {
		after.Unite(t.Order.Later(p))
		before.Unite(t.Order.Earlier(p))
	}
	for _, p := range parameters {
		after.Remove(p)
	}
	for symbol := range lasts.All() {
		copy(between, before)
		if between.Unite(t.Order.Earlier(t.Choices[symbol].Parameter)); between.CountShared(after) > 0 {
			lasts.Remove(symbol)
		}
	}
}

// closeInfeasibleValues closes every order of the tuples that no valid test holds.
func (t *Tally) closeInfeasibleValues(ctx context.Context) error {
	layout := t.space.Layout
	if len(t.Choices) == len(t.first) { // with one value each, the only test is valid
		return ctx.Err()
	}
	exclusions, err := t.space.Exclusions(ctx, t.Strength)
	if err != nil {
		return err
	}
	counter, permutations := exclusions.NewCounter(), combin.Permutations(t.Strength, t.Strength)
	var feasible, infeasible bitset.Set
	var tuple model.Tuple
	for set := range tuples.Subsets(layout.Order, t.Strength) {
		counter.Aim(set[:len(set)-1])
		feasible, infeasible = counter.Feasible(set[len(set)-1], feasible), infeasible.Reset(layout.Span(set))
		infeasible.Fill(layout.Span(set))
		infeasible.Subtract(feasible)
		for rank := range infeasible.All() {
			tuple = layout.Unrank(set, rank, tuple)
			for _, permutation := range permutations {
				t.close(tuple, permutation)
			}
		}
		if ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

func (t *Tally) close(tuple model.Tuple, permutation []int) {
	prefix, last := 0, tuple[permutation[len(tuple)-1]]
	for _, i := range permutation[:len(tuple)-1] {
		prefix = prefix*len(t.Choices) + int(t.Of(tuple[i].Parameter, tuple[i].Value))
	}
	t.lasts(prefix).Remove(int(t.Of(last.Parameter, last.Value)))
}
