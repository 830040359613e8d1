package dnnf

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/sat"
)

// search compiles a formula by exhaustive DPLL with component decomposition (Bayardo and
// Pehoushek, "Counting models using connected components", 2000) and component caching
// (Sang and others, "Combining component caching and clause learning for effective model
// counting", 2004). The graph is its trace (Huang and Darwiche, "The language of search", 2007).
//
// Its state is a partial assignment, closed under unit propagation. A move gives a vertex
// each of its values in turn, and splits the rules that are still open into components
// that share no vertex. Each component is solved once. No clauses are learnt, so what
// is cached for a component depends on nothing outside it.
type search struct {
	*formula
	ctx    context.Context
	budget *Budget
	err    error

	solver     *sat.Solver
	graph      *Graph
	splitter   *splitter
	cache      map[string]Node // by the key of a component
	fixed      []Node          // by the literal of a counted value: the node with only that, or None until it is needed
	free       []Node          // by vertex: the node with both its values, likewise
	edges      []Edge          // a stack of those whose nodes are unfinished
	key        []byte
	cacheBytes int
}

func newSearch(ctx context.Context, g *Graph, f *formula, budget *Budget) *search {
	solver := f.newSolver(budget)
	return &search{
		formula:  f,
		ctx:      ctx,
		budget:   budget,
		solver:   solver,
		graph:    g,
		splitter: newSplitter(f, solver, budget),
		cache:    map[string]Node{},
		free:     make([]Node, len(f.vertices)),
		fixed:    make([]Node, 2*f.variables),
	}
}

func (s *search) run() (Node, error) {
	if !s.solver.Assume() {
		return None, nil
	}
	root := s.product(s.splitter.whole(), noVertex)
	return root, s.err
}

// mayGoOn charges the solver's work, and reports whether steps and memory are left.
func (s *search) mayGoOn() bool {
	s.budget.spendWorkOf(s.solver)
	if s.cacheBytes+s.splitter.bytes()+bytesPerEdge*s.graph.Size() > maxBytes {
		s.err = ErrOverBudget
	}
	if s.err == nil {
		s.err = s.budget.check(s.ctx)
	}
	return s.err == nil
}

// product returns the node of what the assignment leaves of a component, without the vertex that was chosen.
func (s *search) product(c component, chosen int32) Node {
	if !s.mayGoOn() {
		return None
	}
	defer s.splitter.release(s.splitter.mark())
	start := len(s.edges)
	parts, forced := s.splitter.split(c)
	for _, f := range forced {
		if f.vertex != chosen {
			s.edges = append(s.edges, Edge{Child: s.fixedNode(f.vertex, f.value)})
		}
	}
	for _, part := range parts {
		switch child := s.solve(part); child {
		case None:
			s.edges = s.edges[:start]
			return None
		case Leaf:
		default:
			s.edges = append(s.edges, Edge{Child: child})
		}
	}
	return s.finish(Product, start)
}

func (s *search) fixedNode(v, value int32) Node {
	vertex := &s.vertices[v]
	node := &s.fixed[vertex.Values[value]]
	if *node == None {
		*node = s.graph.Add(vertex.Number, []Edge{{Child: Leaf, Value: value}})
	}
	return *node
}

// finish makes a node of the edges on the stack from start on.
func (s *search) finish(parameter, start int) Node {
	edges := s.edges[start:]
	s.budget.spend(stepsPerEdge * len(edges))
	s.edges = s.edges[:start]
	return s.graph.Add(parameter, edges)
}

// solve returns the node of a component.
func (s *search) solve(c component) Node {
	if len(c.rules) == 0 && s.vertices[c.vertices[0]].isVariable() {
		return s.freeNode(c)
	}
	s.key = s.splitter.appendKey(s.key[:0], c)
	if node, cached := s.cache[string(s.key)]; cached {
		return node
	}
	key := string(s.key)
	node := s.branch(c)
	s.cache[key] = node
	s.budget.spend(stepsPerEntry)
	s.cacheBytes += bytesPerEntry + len(key)
	return node
}

// freeNode is solve for a variable that is in no open rule. Most components are such, so they bypass the cache.
func (s *search) freeNode(c component) Node {
	node := &s.free[c.vertices[0]]
	if *node == None {
		*node = s.branch(c)
	}
	return *node
}

// branch solves a component for each value of one vertex.
func (s *search) branch(c component) Node {
	counted := slices.ContainsFunc(c.vertices, func(v int32) bool { return s.vertices[v].Counted })
	chosen := s.choose(c, counted)
	vertex := &s.vertices[chosen]
	start := len(s.edges)
	const untried Node = -1
	children := slices.Repeat([]Node{untried}, len(vertex.Values)) // by twin
	for value, l := range vertex.Values {
		if s.solver.IsFalse(l) {
			continue
		}
		child := &children[vertex.twin[value]]
		if *child == untried {
			*child = s.solveWith(c, chosen, l)
		}
		if *child == None {
			continue
		}
		if !counted {
			return Leaf // it matters only that there is a solution
		}
		s.edges = append(s.edges, Edge{Child: *child, Value: int32(value)})
	}
	if !vertex.Counted {
		return s.finish(Union, start)
	}
	return s.finish(vertex.Number, start)
}

// solveWith returns the node of the rest of a component, once a vertex has a value.
func (s *search) solveWith(c component, chosen int32, value sat.Literal) Node {
	if len(c.rules) == 0 {
		return Leaf
	}
	defer s.solver.Backtrack(s.solver.Level())
	if !s.solver.Try(value) {
		return None
	}
	return s.product(c, chosen)
}

// choose picks the vertex to branch on: one that is near the root of the tree decomposition and in
// many open rules. While a counted vertex is left it must be defined, or solutions would count twice.
func (s *search) choose(c component, counted bool) int32 {
	best, bestScore := int32(noVertex), int32(0)
	for _, v := range c.vertices {
		if counted && !s.vertices[v].defined {
			continue
		}
		score := s.splitter.frequency[v] - rulesPerDepth*s.vertices[v].depth
		if best == noVertex || score > bestScore {
			best, bestScore = v, score
		}
	}
	return best
}
