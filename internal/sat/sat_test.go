package sat_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
)

func newFormula(variables int) *sat.Formula {
	f := &sat.Formula{}
	for range variables {
		f.NewVariable()
	}
	return f
}

func randomLiterals(random *rand.Rand, variables, n int) []sat.Literal {
	literals := make([]sat.Literal, n)
	for i := range literals {
		literals[i] = sat.Literal(random.IntN(2 * variables))
	}
	return literals
}

// solutions lists by brute force the assignments that satisfy some clauses, with a bit for each variable.
func solutions(variables int, clauses [][]sat.Literal) (found []int) {
	for assignment := range 1 << variables {
		broken := func(clause []sat.Literal) bool {
			return !slices.ContainsFunc(clause, func(l sat.Literal) bool { return holds(assignment, l) })
		}
		if !slices.ContainsFunc(clauses, broken) {
			found = append(found, assignment)
		}
	}
	return found
}

func holds(assignment int, l sat.Literal) bool { return assignment>>l.Variable()&1 != int(l&1) }

func anyHoldsAll(assignments []int, literals []sat.Literal) bool {
	return slices.ContainsFunc(assignments, func(assignment int) bool {
		return !slices.ContainsFunc(literals, func(l sat.Literal) bool { return !holds(assignment, l) })
	})
}

func checkSolution(t *testing.T, solution bitset.Set, clauses [][]sat.Literal, assumptions []sat.Literal) {
	t.Helper()
	isTrue := func(l sat.Literal) bool { return solution.Has(int(l)) && !solution.Has(int(l.Not())) }
	for _, clause := range clauses {
		if !slices.ContainsFunc(clause, isTrue) {
			t.Fatalf("the solution breaks %v", clause)
		}
	}
	for _, l := range assumptions {
		if !isTrue(l) {
			t.Fatalf("the solution lacks the assumption %v", l)
		}
	}
}

func TestAnswersAgreeWithBruteForce(t *testing.T) {
	const variables = 11
	var solved, refuted, repaired int
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 0))
		f := newFormula(variables)
		var clauses [][]sat.Literal
		for range 20 + random.IntN(50) {
			clause := randomLiterals(random, variables, 2+random.IntN(2)+random.IntN(2)+random.IntN(2))
			clauses = append(clauses, clause)
			f.Add(clause...)
		}
		all := solutions(variables, clauses)
		s := sat.NewSolver(f)
		var known bitset.Set
		for range 30 {
			s.Backtrack(0)
			assumptions := randomLiterals(random, variables, random.IntN(5))
			half := len(assumptions) / 2
			possible := s.Assume(assumptions[:half]...) && s.Assume(assumptions[half:]...)
			if possible && known != nil && s.Repair(known, nil) {
				checkSolution(t, s.Repaired(known), clauses, assumptions)
				repaired++
			}
			if possible {
				for _, l := range randomLiterals(random, variables, 3) {
					s.Try(l)
				}
				possible, _ = s.Solve(t.Context())
			}
			if want := anyHoldsAll(all, assumptions); possible != want {
				t.Fatalf("seed %d: %v is possible: %t, want %t", seed, assumptions, possible, want)
			}
			if possible {
				known = s.Assignment()
				checkSolution(t, known, clauses, assumptions)
				solved++
				continue
			}
			blamed := s.Blame()
			notAssumed := func(l sat.Literal) bool { return !slices.Contains(assumptions, l) }
			if anyHoldsAll(all, blamed) || slices.ContainsFunc(blamed, notAssumed) {
				t.Fatalf("seed %d: of %v, %v are blamed", seed, assumptions, blamed)
			}
			refuted++
		}
	}
	if min(solved, refuted, repaired) < 1000 {
		t.Errorf("only %d solved, %d refuted and %d repaired", solved, refuted, repaired)
	}
}

// pigeonholes puts each pigeon in a hole of its own, if its literal in needed holds.
func pigeonholes(pigeons, holes int) (f *sat.Formula, needed []sat.Literal) {
	f = newFormula(pigeons * holes)
	in := func(pigeon, hole int) sat.Literal { return sat.Positive(pigeon*holes + hole) }
	for p := range pigeons {
		needed = append(needed, f.NewVariable())
		somewhere := []sat.Literal{needed[p].Not()}
		for h := range holes {
			somewhere = append(somewhere, in(p, h))
			for q := range p {
				f.Add(in(p, h).Not(), in(q, h).Not())
			}
		}
		f.Add(somewhere...)
	}
	return f, needed
}

// The search is long enough to restart and to forget clauses.
func TestLongSearchStaysSound(t *testing.T) {
	f, needed := pigeonholes(9, 8)
	s := sat.NewSolver(f)
	s.Assume(needed...)
	if solved, err := s.Solve(t.Context()); solved || err != nil {
		t.Fatalf("9 pigeons fit 8 holes: %t, %v", solved, err)
	}
	if blamed := s.Blame(); len(blamed) != len(needed) {
		t.Errorf("%d pigeons are blamed, want all", len(blamed))
	}
	s.Backtrack(0)
	s.Assume(needed[1:]...)
	if solved, err := s.Solve(t.Context()); !solved {
		t.Fatalf("8 pigeons do not fit 8 holes: %v", err)
	}
	checkSolution(t, s.Assignment(), slices.Collect(f.Clauses()), needed[1:])
}

func TestSearchEndsWithItsContext(t *testing.T) {
	f, needed := pigeonholes(20, 19)
	s := sat.NewSolver(f)
	s.Assume(needed...)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Solve(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
