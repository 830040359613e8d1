package space

import (
	"context"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// Pairwise is a whole model as clauses, with the pairs of its inputs' literals that no valid test holds.
type Pairwise struct {
	*Clauses
	// Conflicts holds every infeasible pair of feasible values. A literal's
	// conflicts imply its opposite, so the row of an infeasible value is full.
	Conflicts *pairs.Matrix

	live bitset.Set
}

// SuitsPairwise reports whether Pairwise may be called.
func (s *Space) SuitsPairwise() bool { return s.suitsMatrix(s.Layout.Order) }

// Compile returns the clauses of the whole model, in which each parameter is its own place.
func (s *Space) Compile() *Clauses {
	return s.compile(lists.UpTo(len(s.Model.Parameters)), s.allRules)
}

// Pairwise finds the feasible pairs of a model that has no negative value.
func (s *Space) Pairwise(ctx context.Context) (*Pairwise, error) {
	clauses := s.Compile()
	p := &Pairwise{Clauses: clauses, Conflicts: pairs.NewMatrix(clauses.InputLiterals), live: clauses.inputValues()}
	for _, c := range s.components {
		search, err := s.pairSearchOf(ctx, c, 2)
		if err != nil {
			return nil, err
		}
		p.include(search)
	}
	return p, nil
}

// include adds what is known of a component. What took a search to find becomes clauses, so that propagation sees it.
func (p *Pairwise) include(search *pairSearch) {
	inModel := make([]sat.Literal, search.clauses.InputLiterals)
	for l, place := range search.placeOf {
		inModel[l] = p.first[search.clauses.Parameters[place]] + sat.Literal(l) - search.clauses.first[place]
	}
	for l, conflicts := range search.conflicts.Rows() {
		row := p.Conflicts.Row(inModel[l])
		for other := range conflicts.All() {
			row.Add(int(inModel[other]))
		}
	}
	for l := range search.clauses.inputValues().All() {
		if !search.live.Has(l) {
			p.live.Remove(int(inModel[l]))
			p.Add(inModel[l].Not())
			p.Conflicts.Row(inModel[l]).Fill(p.InputLiterals)
		}
	}
	for _, pair := range search.refuted {
		p.Add(inModel[pair[0]].Not(), inModel[pair[1]].Not())
	}
}

// Feasible returns a new matrix of the feasible pairs.
func (p *Pairwise) Feasible() *pairs.Matrix { return p.pairsOf(p.live, p.Conflicts) }

// inputValues returns the literals that say that an input has a value.
func (f *Clauses) inputValues() bitset.Set {
	values := bitset.New(f.InputLiterals)
	for place, p := range f.inputs() {
		for v := range model.Code(f.space.size(p)) {
			values.Add(int(f.LiteralAt(place, v)))
		}
	}
	return values
}

// placesOfInputs returns the place of the parameter of each of the InputLiterals.
func (f *Clauses) placesOfInputs() []int32 {
	places := make([]int32, 0, f.InputLiterals)
	for place, p := range f.inputs() {
		for range 2 * variablesFor(f.space.size(p)) {
			places = append(places, int32(place))
		}
	}
	return places
}

// pairsOf returns the pairs of live values of different parameters, but for the conflicts.
func (f *Clauses) pairsOf(live bitset.Set, conflicts *pairs.Matrix) *pairs.Matrix {
	all := pairs.NewMatrix(f.InputLiterals)
	for place, p := range f.inputs() {
		size := model.Code(f.space.size(p))
		for v := range size {
			l := f.LiteralAt(place, v)
			if !live.Has(int(l)) {
				continue
			}
			row := all.Row(l)
			copy(row, live)
			row.Subtract(conflicts.Row(l))
			for sibling := range size {
				row.Remove(int(f.LiteralAt(place, sibling)))
			}
		}
	}
	return all
}
