package covering

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// shape is the problem's main layer, as constructions see it.
type shape struct {
	t          int
	parameters []int
	sizes      []int // descending
}

// shape is false where no construction could help: with pins, or if much is covered or forbidden.
func (p *problem) shape() (shape, bool) {
	if len(p.layers) == 0 || len(p.pins) > 0 {
		return shape{}, false
	}
	main := slices.MaxFunc(p.layers, func(a, b *layer) int { return cmp.Or(a.Strength-b.Strength, a.Size-b.Size) })
	s := shape{t: main.Strength}
	s.parameters, s.sizes = p.columns(main)
	return s, s.t >= 2 && len(s.sizes) > s.t && 10*float64(main.count()) >= 8*tuples.Total[float64](s.sizes, s.t)
}

// sow fits an array to the problem, and grows it into a suite. Cells that the
// parameters lack or the rules forbid are left empty.
func (p *problem) sow(ctx context.Context, s shape, array construct.Array) ([]*row, error) {
	repairer := p.space.NewRepairer()
	blank, err := p.newRow(ctx, repairer, nil)
	if blank == nil {
		return nil, cmp.Or(err, errWrong)
	}
	seen := map[string]bool{}
	var seeds []*row
	for _, symbols := range array {
		key := model.CodesKey(symbols)
		if seen[key] {
			continue
		}
		r := blank.clone()
		for column, symbol := range symbols {
			if parameter := s.parameters[column]; int(symbol) < s.sizes[column] {
				r.take(repairer, model.Tuple{{Parameter: parameter, Value: p.values[parameter][symbol]}})
			}
		}
		seen[key], seeds = true, append(seeds, r)
	}
	return p.grow(ctx, seeds, nil)
}

// entrant is a search in a race, with the suite that its array grows into.
type entrant struct {
	search construct.Search
	rows   []*row
	// promise is the rows that it is likely to shrink to, times 10.
	promise int
}

// race lets the searches for structured arrays run in rounds, and keeps the most
// promising third after each. It returns the best suites, best first.
func (p *problem) race(ctx context.Context, s shape, limit int, steps int64, seed uint64) [][]*row {
	// Structure pays on the columns of about the largest size; the others are grown.
	v, k := s.sizes[0], 0
	for k < len(s.sizes) && 10*s.sizes[k] >= 7*v {
		k++
	}
	var field []*entrant
	for _, search := range construct.Searches(s.t, k, v, limit, seed) {
		field = append(field, &entrant{search: search})
	}
	// Judging an entrant takes a whole growth, so only so many can enter.
	judging := int64(limit) * (p.sets()*int64(4+v) + int64(150*len(p.base)))
	field = field[:min(int64(len(field)), workers*steps/(4*judging))]
	rounds := 1
	for n := len(field); n > workers; n = (n + 2) / 3 {
		rounds++
	}
	for round := 0; round < rounds && len(field) > 0; round++ {
		share := max(min(int64(len(field)), workers)*steps/int64(rounds*len(field))-judging, judging/2)
		err := parallel.Each(ctx, len(field), func(i int) error {
			e := field[i]
			if !e.search.Improve(ctx, share) && e.rows != nil {
				return nil
			}
			array := e.search.Array()
			rows, err := p.sow(ctx, s, array)
			if promise := 10*len(array) + 9*(len(rows)-len(array)); err == nil && (e.rows == nil || promise < e.promise) {
				e.rows, e.promise = rows, promise
			}
			return err
		})
		field = slices.DeleteFunc(field, func(e *entrant) bool { return e.rows == nil })
		slices.SortStableFunc(field, func(a, b *entrant) int { return a.promise - b.promise })
		if field = field[:min(len(field), max((len(field)+2)/3, workers))]; err != nil {
			break
		}
	}
	suites := make([][]*row, len(field))
	for i, e := range field {
		suites[i] = e.rows
	}
	return suites
}

const maxComposed = 64 // values

// composed builds an array from smaller ones, or is nil: a product for pairs, and a doubling for triples.
func composed(ctx context.Context, s shape, steps int64, seed uint64) construct.Array {
	v, k := s.sizes[0], len(s.sizes)
	if v > maxComposed {
		return nil
	}
	for s.sizes[k-1] < v-1 || s.sizes[k-1] < v && v < 4 {
		k--
	}
	switch {
	case s.t == 2 && v > 2 && k > 3*v:
		width := int(math.Ceil(math.Sqrt(float64(k))))
		if width <= v+1 {
			width = min(v+1, k) // an orthogonal array may have that many at no cost
		}
		a, b := uniformArray(ctx, 2, width, v, steps/2, seed), uniformArray(ctx, 2, (k+width-1)/width, v, steps/2, seed)
		if a != nil && b != nil {
			return construct.Product(a, b, k)
		}
	case s.t == 3 && k >= 8*v:
		triples, pairs := uniformArray(ctx, 3, (k+1)/2, v, steps*9/10, seed), uniformArray(ctx, 2, (k+1)/2, v, steps/10, seed)
		if triples != nil && pairs != nil {
			return construct.Doubled(triples, pairs, v, k)
		}
	}
	return nil
}

// uniformArray solves k parameters of v values. It is nil if ctx ends.
func uniformArray(ctx context.Context, t, k, v int, steps int64, seed uint64) (array construct.Array) {
	m := &model.Model{Parameters: slices.Repeat([]model.Parameter{{Values: make([]model.Value, v)}}, k)}
	sp, err := newSpace(ctx, m)
	if err != nil {
		return nil
	}
	problems, err := newProblems(ctx, sp, m.Demand(t).Layers(), noRows(m))
	if err != nil {
		return nil
	}
	draft, err := problems[0].draft(ctx, nil)
	if err != nil {
		return nil
	}
	for _, r := range draft.improve(ctx, steps, seed, func(float64) {}) {
		array = append(array, r.test)
	}
	return array
}
