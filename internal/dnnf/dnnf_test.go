package dnnf_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tway/tway/internal/dnnf"
	"github.com/tway/tway/internal/sat"
)

// randomProblem has variables of which the first are counted. Some of the others are defined by gates.
func randomProblem(random *rand.Rand, variables, counted int) dnnf.Problem {
	problem := dnnf.Problem{Formula: &sat.Formula{}}
	f := problem.Formula
	below := func(n int) sat.Literal { return sat.Literal(random.IntN(2 * n)) }
	for v := range variables {
		l := f.NewVariable()
		if v < counted || v%2 == 0 { // the rest are auxiliary
			problem.Parameters = append(problem.Parameters, dnnf.Parameter{Number: v, Values: []sat.Literal{l.Not(), l}, Counted: v < counted})
		}
		if v >= counted && random.IntN(2) == 0 {
			a, b := below(v), below(v)
			f.Add(l.Not(), a)
			f.Add(l.Not(), b)
			f.Add(l, a.Not(), b.Not())
		}
	}
	for range random.IntN(3 * variables) {
		clause := make([]sat.Literal, 2+random.IntN(4))
		for i := range clause {
			clause[i] = below(variables)
		}
		f.Add(clause...)
	}
	return problem
}

// bruteForce lists the solutions for the counted variables, each as bits.
func bruteForce(f *sat.Formula, counted int) []int {
	var solutions []int
nextAssignment:
	for bits := range 1 << f.Variables() {
		isTrue := func(l sat.Literal) bool { return bits>>l.Variable()&1 != int(l&1) }
		for clause := range f.Clauses() {
			if !slices.ContainsFunc(clause, isTrue) {
				continue nextAssignment
			}
		}
		solutions = append(solutions, bits&(1<<counted-1))
	}
	slices.Sort(solutions)
	return slices.Compact(solutions)
}

func solutionsOf(g *dnnf.Graph, n dnnf.Node) (solutions []int) {
	if n == dnnf.None {
		return nil
	}
	edges, _ := g.Edges(n)
	if g.Parameter(n) == dnnf.Product {
		solutions = []int{0}
	}
	for _, edge := range edges {
		var joined []int
		for _, rest := range solutionsOf(g, edge.Child) {
			switch p := g.Parameter(n); p {
			case dnnf.Product:
				for _, earlier := range solutions {
					joined = append(joined, earlier+rest)
				}
			case dnnf.Union:
				solutions = append(solutions, rest)
			default:
				solutions = append(solutions, rest+int(edge.Value)<<p)
			}
		}
		if g.Parameter(n) == dnnf.Product {
			solutions = joined
		}
	}
	return solutions
}

func TestGraphHoldsEachProjectedSolutionOnce(t *testing.T) {
	unions := 0
	for seed := range uint64(3000) {
		random := rand.New(rand.NewPCG(seed, 1))
		variables := 2 + random.IntN(12)
		counted := 1 + random.IntN(variables)
		problem := randomProblem(random, variables, counted)
		g := dnnf.NewGraph()
		root, err := g.Compile(t.Context(), problem, &dnnf.Budget{Steps: 1e9})
		got, want := slices.Sorted(slices.Values(solutionsOf(g, root))), bruteForce(problem.Formula, counted)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, %v; want %v", seed, got, err, want)
		}
		for n := dnnf.Leaf; int(n) < g.Nodes(); n++ {
			if g.Parameter(n) == dnnf.Union {
				unions++
			}
		}
	}
	if unions == 0 {
		t.Error("the search never branched on a defined variable")
	}
}

func TestAnyBudgetGivesTheWholeGraphOrNone(t *testing.T) {
	problem := randomProblem(rand.New(rand.NewPCG(5, 1)), 14, 9)
	want := bruteForce(problem.Formula, 9)
	for steps := int64(0); ; steps += 200 {
		g := dnnf.NewGraph()
		root, err := g.Compile(t.Context(), problem, &dnnf.Budget{Steps: steps})
		if errors.Is(err, dnnf.ErrOverBudget) && g.Size() == 0 {
			continue
		}
		if got := slices.Sorted(slices.Values(solutionsOf(g, root))); err != nil || steps == 0 || !slices.Equal(got, want) {
			t.Fatalf("%d steps: got %v, %v; want %v", steps, got, err, want)
		}
		return
	}
}
