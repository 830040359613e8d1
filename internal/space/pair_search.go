package space

import (
	"context"
	"math"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// pairSearch finds the infeasible values and pairs of a component that has no
// negative value, on its clauses and a matrix of bits. As in the first pass
// of Sammy (github.com/phillip-keldenich/sammy), unit propagation from each value
// refutes nearly every pair that is infeasible. The rest are settled by building
// solutions greedily until each pair is in one, or the solver has refuted it.
type pairSearch struct {
	clauses *Clauses
	solver  *sat.Solver

	live bitset.Set // the literals of the feasible values
	// conflicts holds the pairs of literals that no solution has: all those of
	// two live values, and the others that propagation shows. It is nil until they are found.
	conflicts *pairs.Matrix
	refuted   []pairs.Pair // the conflicts that propagation missed
	witnesses []bitset.Set
	placeOf   []int32 // by literal of an input

	// triples holds the cores of three values, once a tripleSearch has found them.
	triples      []literalTriple
	triplesFound bool
}

// suitsMatrix reports whether the pairs of some inputs are best kept as a matrix of literals.
func (s *Space) suitsMatrix(inputs []int) bool {
	literals := 0
	for _, p := range inputs {
		if s.Layout.Negative[p] != nil || s.size(p) > maxMatrixValues {
			return false
		}
		literals += 2 * variablesFor(s.size(p))
	}
	return literals <= pairs.MaxLiterals
}

// sizeOnClauses is the most values in the cores of some inputs that a pairSearch keeps. A coreSearch finds larger ones.
func (s *Space) sizeOnClauses(inputs []int) int {
	if !s.suitsMatrix(inputs) {
		return 0
	}
	sizes := slices.Sorted(slices.Values(lists.Map(inputs, s.size)))
	span := 1
	for _, size := range sizes[max(len(sizes)-3, 0):] {
		span *= size
	}
	if len(inputs) >= 3 && span > maxTripleSpan {
		return 2
	}
	return 3
}

// pairSearchOf returns the search of a component, complete up to t values or sizeOnClauses. It is nil if none suits.
func (s *Space) pairSearchOf(ctx context.Context, c *component, t int) (_ *pairSearch, err error) {
	t = min(t, s.sizeOnClauses(c.parameters[:c.inputs]))
	if t == 0 {
		return nil, nil
	}
	if c.pairSearch == nil {
		search := &pairSearch{clauses: c.clauses, solver: sat.NewSolver(&c.clauses.Formula), placeOf: c.clauses.placesOfInputs()}
		if err := search.findLive(ctx, s.coreProgress(1)); err != nil {
			return nil, s.explainFailure(err, c.rules)
		}
		c.pairSearch = search
	}
	if t >= 2 && c.pairSearch.conflicts == nil {
		err = c.pairSearch.findConflicts(ctx, s.coreProgress(2))
	}
	if t >= 3 && c.inputs >= 3 && !c.pairSearch.triplesFound && err == nil {
		c.pairSearch.triples, err = newTripleSearch(c.pairSearch).find(ctx, s.coreProgress(3))
		c.pairSearch.triplesFound = err == nil
	}
	return c.pairSearch, s.explainFailure(err, c.rules)
}

// findLive solves for each value that no solution so far has, and for as many others like it as fit.
func (s *pairSearch) findLive(ctx context.Context, progress func(done float64)) error {
	s.live = s.clauses.inputValues()
	undecided := slices.Clone(s.live)
	for l := range s.live.All() {
		if !undecided.Has(l) {
			continue
		}
		progress(float64(l) / float64(s.clauses.InputLiterals))
		solved, err := s.solveWithMost(ctx, sat.Literal(l), undecided)
		if err != nil {
			return err
		}
		if solved {
			witness := s.solver.Assignment()
			s.witnesses = append(s.witnesses, witness)
			undecided.Subtract(witness)
		} else {
			s.live.Remove(l)
			s.solver.Forbid(sat.Literal(l))
		}
	}
	return ctx.Err()
}

// solveWithMost looks for a solution that has a literal, and many of some others.
func (s *pairSearch) solveWithMost(ctx context.Context, l sat.Literal, others bitset.Set) (bool, error) {
	s.solver.Backtrack(0)
	if !s.solver.Assume(l) {
		return false, nil
	}
	for other := range others.All() {
		s.solver.Try(sat.Literal(other))
	}
	return s.solver.Solve(ctx)
}

func (s *pairSearch) findConflicts(ctx context.Context, progress func(done float64)) error {
	conflicts := s.propagateEachValue()
	undecided := pairs.NewRemaining(s.clauses.pairsOf(s.live, conflicts))
	for _, witness := range s.witnesses {
		undecided.Cover(witness)
	}
	greedy := pairs.NewGreedy(s.solver, undecided, pairs.Rarities(conflicts))
	// Each solution settles a share of what is left, so the logarithm falls evenly.
	atStart := math.Log1p(float64(undecided.Count()))
	for !undecided.IsEmpty() {
		progress(1 - math.Log1p(float64(undecided.Count()))/atStart)
		pair := greedy.Hardest()
		witness, err := greedy.Solution(ctx, pair[:]...)
		if err != nil {
			return err
		}
		if witness != nil {
			s.witnesses = append(s.witnesses, witness)
			continue
		}
		conflicts.Add(pair)
		undecided.Remove(pair)
		s.refuted = append(s.refuted, pair)
		s.solver.Forbid(pair[:]...)
	}
	s.conflicts = conflicts
	return nil
}

// propagateEachValue returns the conflicts that unit propagation finds from a single value.
func (s *pairSearch) propagateEachValue() *pairs.Matrix {
	conflicts := pairs.NewMatrix(s.clauses.InputLiterals)
	s.solver.Backtrack(0)
	forced := len(s.solver.Trail())
	for l := range s.live.All() {
		s.solver.Assume(sat.Literal(l))
		excluded := conflicts.Row(sat.Literal(l))
		for _, implied := range s.solver.Trail()[forced:] {
			if int(implied) < conflicts.Literals() {
				excluded.Add(int(implied.Not()))
			}
		}
		s.solver.Backtrack(0)
	}
	conflicts.KeepEitherWay()
	return conflicts
}

// newSolver returns another solver, in which propagation sees every infeasible value and pair that the search has refuted.
func (s *pairSearch) newSolver() *sat.Solver {
	solver := sat.NewSolver(&s.clauses.Formula)
	for l := range s.dead().All() {
		solver.Forbid(sat.Literal(l))
	}
	for _, pair := range s.refuted {
		solver.Forbid(pair[:]...)
	}
	return solver
}

// dead returns the literals of the infeasible values.
func (s *pairSearch) dead() bitset.Set {
	dead := s.clauses.inputValues()
	dead.Subtract(s.live)
	return dead
}

// cores returns those of up to t values or three, with parameters numbered by their places.
func (s *pairSearch) cores(t int) (cores []Core) {
	for l := range s.dead().All() {
		cores = append(cores, Core{Tuple: model.Tuple{s.choiceOf(l)}})
	}
	if t < 2 {
		return cores
	}
	for l := range s.live.All() {
		first := s.choiceOf(l)
		s.eachConflict(sat.Literal(l), func(other int) {
			if other > l {
				cores = append(cores, Core{Tuple: model.Tuple{first, s.choiceOf(other)}})
			}
		})
	}
	if t < 3 {
		return cores
	}
	for _, literals := range s.triples {
		tuple := model.Tuple{s.choiceOf(int(literals[0])), s.choiceOf(int(literals[1])), s.choiceOf(int(literals[2]))}
		tuple.Sort()
		cores = append(cores, Core{Tuple: tuple})
	}
	return cores
}

// eachConflict visits the live values of other parameters that a value cannot go with, if it is live.
func (s *pairSearch) eachConflict(l sat.Literal, visit func(other int)) {
	if !s.live.Has(int(l)) {
		return
	}
	for other := range s.conflicts.Row(l).All() {
		if s.live.Has(other) && s.placeOf[other] != s.placeOf[l] {
			visit(other)
		}
	}
}

// choiceOf returns the place and the value of a literal that is one.
func (s *pairSearch) choiceOf(l int) model.Choice {
	place := int(s.placeOf[l])
	return model.Choice{Parameter: place, Value: s.clauses.valueOf(place, sat.Literal(l))}
}
