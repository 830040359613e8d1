package space

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/sat"
)

// tripleSearch finds the cores of three values of a component, on its clauses, once
// a pairSearch has found the smaller ones.
//
// It numbers the feasible values, those with most conflicts first, and takes each
// feasible pair with the set of later values that neither of the two conflicts with.
// A witness that holds the pair settles all the values that it holds. Of the values
// that no witness settles, unit propagation from the pair refutes most of those that
// make a core. Each of the others is put to the solver, along with as many more as
// fit, and the solution is a further witness.
type tripleSearch struct {
	pairs    *pairSearch
	literals []sat.Literal // by number
	numbers  []int32       // by literal of an input: its number, or noNumber
	// partners holds, by number, the later values that make a feasible pair with it.
	partners *pairs.Matrix
}

const noNumber = -1

// literalTriple is three literals of inputs, which pairs.MaxLiterals keeps within 16 bits.
type literalTriple [3]uint16

func newTripleSearch(small *pairSearch) *tripleSearch {
	s := &tripleSearch{pairs: small, numbers: slices.Repeat([]int32{noNumber}, small.clauses.InputLiterals)}
	for l := range small.live.All() {
		s.literals = append(s.literals, sat.Literal(l))
	}
	rarity := pairs.Rarities(small.conflicts)
	slices.SortStableFunc(s.literals, func(a, b sat.Literal) int { return cmp.Compare(rarity[b], rarity[a]) })
	for number, l := range s.literals {
		s.numbers[l] = int32(number)
	}
	feasible := small.clauses.pairsOf(small.live, small.conflicts)
	s.partners = pairs.NewMatrix(len(s.literals))
	for number, l := range s.literals {
		row := s.partners.Row(sat.Literal(number))
		for other := range feasible.Row(l).All() {
			if later := int(s.numbers[other]); later > number {
				row.Add(later)
			}
		}
	}
	return s
}

// find returns every core of three values, in no fixed order, or ErrTooManyCores.
func (s *tripleSearch) find(ctx context.Context, progress func(done float64)) ([]literalTriple, error) {
	byFirst := make([][]literalTriple, len(s.literals))
	var found atomic.Int64
	var dealing sync.Mutex
	dealt := 0
	take := func() (first int) {
		dealing.Lock()
		defer dealing.Unlock()
		// The pairs that are left fall with the square of the values.
		left := 1 - float64(dealt)/float64(len(s.literals))
		progress(1 - left*left)
		dealt++
		return dealt - 1
	}
	err := parallel.Workers(ctx, len(s.literals)/valuesPerWorker, func(ctx context.Context) error {
		w := s.newWorker()
		for {
			first := take()
			if first >= len(s.literals) {
				return nil
			}
			cores, err := w.coresFrom(ctx, first)
			if err != nil {
				return err
			}
			if found.Add(int64(len(cores))) > maxTripleCores {
				return ErrTooManyCores
			}
			byFirst[first] = cores
		}
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(byFirst...), nil
}

// tripleWorker is one core's part in a tripleSearch. What it has met before affects only its speed.
type tripleWorker struct {
	*tripleSearch
	solver    *sat.Solver
	witnesses *witnessPool

	cores     []literalTriple
	undecided bitset.Set // the third values of the current pair
}

func (s *tripleSearch) newWorker() *tripleWorker {
	w := &tripleWorker{
		tripleSearch: s,
		solver:       s.pairs.newSolver(),
		witnesses:    newWitnessPool(s.literals),
		undecided:    bitset.New(len(s.literals)),
	}
	for _, witness := range s.pairs.witnesses {
		w.witnesses.add(witness)
	}
	return w
}

// coresFrom returns the cores whose first value has a number.
func (w *tripleWorker) coresFrom(ctx context.Context, first int) ([]literalTriple, error) {
	if kept := len(w.pairs.witnesses); w.witnesses.size() > kept+maxTripleWitnesses {
		w.witnesses.truncate(kept)
	}
	w.cores = w.cores[:0]
	w.solver.Backtrack(0)
	w.solver.Assume(w.literals[first])
	partners := w.partners.Row(sat.Literal(first))
	for second := range partners.All() {
		copy(w.undecided, partners)
		w.undecided.Intersect(w.partners.Row(sat.Literal(second)))
		if err := w.settlePair(ctx, first, second); err != nil {
			return nil, err
		}
	}
	return slices.Clone(w.cores), ctx.Err()
}

// The solver's levels: each value of a triple is assumed on its own.
const (
	firstLevel = 1 + iota
	pairLevel
)

// settlePair decides the undecided values. The solver is at firstLevel, before and after.
func (w *tripleWorker) settlePair(ctx context.Context, first, second int) error {
	defer w.solver.Backtrack(firstLevel)
	w.witnesses.aim(first, second)
	for word := second / 64; word < len(w.undecided); {
		if w.undecided[word] == 0 {
			word++
			continue
		}
		third := word<<6 | bits.TrailingZeros64(w.undecided[word])
		if held := w.witnesses.valuesBeside(third); held != nil {
			w.undecided[word:].Subtract(held[word:])
		} else if w.solver.Level() == firstLevel {
			w.propagatePair(first, second)
		} else if err := w.solve(ctx, first, second, third); err != nil {
			return err
		}
	}
	return nil
}

// propagatePair opens pairLevel, and takes the undecided values that it rules out for cores.
func (w *tripleWorker) propagatePair(first, second int) {
	before := len(w.solver.Trail())
	w.solver.Assume(w.literals[second])
	for _, implied := range w.solver.Trail()[before:] {
		if int(implied) >= len(w.numbers) {
			continue
		}
		if third := int(w.numbers[implied.Not()]); third != noNumber && w.undecided.Has(third) {
			w.addCore(first, second, third)
		}
	}
}

// solve adds a witness of a triple, or else the triple as a core.
func (w *tripleWorker) solve(ctx context.Context, first, second, third int) error {
	defer w.solver.Backtrack(pairLevel)
	if !w.solver.Assume(w.literals[third]) {
		w.addCore(first, second, third)
		return nil
	}
	for other := range w.undecided.All() {
		w.solver.Try(w.literals[other])
	}
	if known := w.witnesses.anySolution(); w.solver.Repair(known, nil) {
		w.witnesses.add(w.solver.Repaired(known))
		return ctx.Err()
	}
	solved, err := w.solver.Solve(ctx)
	if err != nil {
		return err
	}
	if solved {
		w.witnesses.add(w.solver.Assignment())
	} else {
		w.addCore(first, second, third)
	}
	return ctx.Err()
}

func (w *tripleWorker) addCore(first, second, third int) {
	w.undecided.Remove(third)
	w.cores = append(w.cores, literalTriple{uint16(w.literals[first]), uint16(w.literals[second]), uint16(w.literals[third])})
}
