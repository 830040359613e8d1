package dnnf

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/tway/tway/internal/sat"
)

// Problem is clauses on some parameters. Any other variable in them is auxiliary, and is not counted.
type Problem struct {
	Formula *sat.Formula
	// DomainClauses is how many clauses, at the start of the formula, give each parameter exactly one value
	// and forbid nothing else. Unit propagation on them must rule out the others once a value is chosen.
	DomainClauses int
	Parameters    []Parameter
}

// Parameter has a literal for each value. Two values may be the two literals of one variable.
type Parameter struct {
	// Number names it in the graph.
	Number int
	Values []sat.Literal
	// Counted is false if solutions that differ only in this parameter are one.
	Counted bool
}

// Compile adds a problem's solutions to the graph, and returns their node. The error
// is ErrOverBudget or the context's, and then the graph is as it was.
func (g *Graph) Compile(ctx context.Context, problem Problem, budget *Budget) (Node, error) {
	nodesBefore := g.Nodes()
	root, err := g.compile(ctx, problem, budget)
	if err != nil {
		g.truncate(nodesBefore)
	}
	return root, err
}

func (g *Graph) compile(ctx context.Context, problem Problem, budget *Budget) (Node, error) {
	// Loading cannot stop halfway, so it is not begun if the stages that load every clause cannot be paid for.
	const loads = 2
	if _, literals := problem.Formula.Size(); int64(literals)*loads*stepsPerLoadedLiteral > budget.Steps {
		return None, ErrOverBudget
	}
	f := newFormula(problem)
	stages := []func(context.Context, *Budget) error{
		f.fixBackbone, f.dropSubsumed, f.eliminateUncounted, f.findDefined, f.decompose,
	}
	for _, stage := range stages {
		if err := stage(ctx, budget); err != nil {
			return None, err
		}
	}
	f.findInterchangeable()
	return newSearch(ctx, g, f, budget).run()
}

type clause = []sat.Literal

// formula is a problem as it is prepared for the search.
type formula struct {
	variables int
	// domains give each parameter one value, and fix what is known. They tie no vertices together.
	domains []clause
	rules   []clause

	vertices []vertex
	vertexOf []int32 // by variable; noVertex for those that only the domains mention
}

const noVertex = -1

// vertex is a parameter or an auxiliary variable: something to branch on.
type vertex struct {
	Parameter
	// defined is set if it is counted, or the counted parameters leave it only one value.
	defined bool
	// depth is its distance from the root of a tree decomposition.
	depth int32
	// twin holds, by value, the first value that the rules do not tell from it.
	twin []int32
}

// isVariable reports whether the vertex is just one variable.
func (v *vertex) isVariable() bool { return len(v.Values) == 2 && v.Values[0] == v.Values[1].Not() }

func newFormula(problem Problem) *formula {
	clauses := slices.Collect(problem.Formula.Clauses())
	f := &formula{
		variables: problem.Formula.Variables(),
		domains:   slices.Clip(clauses[:problem.DomainClauses]),
		rules:     clauses[problem.DomainClauses:],
		vertexOf:  slices.Repeat([]int32{noVertex}, problem.Formula.Variables()),
	}
	for _, p := range problem.Parameters {
		f.addVertex(p)
	}
	for _, rule := range f.rules {
		for _, l := range rule {
			if f.vertexOf[l.Variable()] == noVertex {
				f.addVertex(Parameter{Values: []sat.Literal{l.Not(), l}})
			}
		}
	}
	return f
}

func (f *formula) addVertex(p Parameter) {
	for _, l := range p.Values {
		f.vertexOf[l.Variable()] = int32(len(f.vertices))
	}
	f.vertices = append(f.vertices, vertex{Parameter: p, defined: p.Counted})
}

// newSolver returns a solver of all the clauses.
func (f *formula) newSolver(budget *Budget) *sat.Solver {
	var all sat.Formula
	for range f.variables {
		all.NewVariable()
	}
	for _, c := range slices.Concat(f.domains, f.rules) {
		all.Add(c...)
		budget.spend(stepsPerLoadedLiteral * len(c))
	}
	return sat.NewSolver(&all)
}

// findInterchangeable finds the values of a parameter that are in just the same
// rules. The search tries only one of them, which keeps a range of thousands cheap.
func (f *formula) findInterchangeable() {
	occurrences := map[int][]byte{} // by variable
	for r, rule := range f.rules {
		for _, l := range rule {
			if !f.vertices[f.vertexOf[l.Variable()]].isVariable() {
				occurrences[l.Variable()] = binary.AppendUvarint(occurrences[l.Variable()], uint64(2*r)+uint64(l&1))
			}
		}
	}
	distinct := []int32{0, 1}
	for i := range f.vertices {
		v := &f.vertices[i]
		if v.isVariable() {
			v.twin = distinct
			continue
		}
		v.twin = make([]int32, len(v.Values))
		firstWith := map[string]int32{}
		for value, l := range v.Values {
			signature := string(occurrences[l.Variable()])
			if _, seen := firstWith[signature]; !seen {
				firstWith[signature] = int32(value)
			}
			v.twin[value] = firstWith[signature]
		}
	}
}
