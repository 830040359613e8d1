package dnnf

import (
	"encoding/binary"
	"slices"

	"github.com/tway/tway/internal/sat"
)

// component is vertices that have no value yet, and the open rules that connect them. Both ascend.
type component struct{ vertices, rules []int32 }

// forcedValue is the value that propagation gave a counted vertex.
type forcedValue struct{ vertex, value int32 }

// splitter divides what a partial assignment leaves of a component into smaller ones.
type splitter struct {
	*formula
	solver *sat.Solver
	budget *Budget

	// The parts of all the components that are being solved are on these stacks.
	parts []component
	lists []int32

	// These describe each vertex and rule as of the last split that held it.
	frequency []int32 // by vertex: the open rules that it is in
	shortened []bool  // by rule: whether it has a false literal

	// Memory for one split.
	parent    []int32 // by vertex, for union-find
	partOf    []int32 // by the root of a set of vertices
	needed    []bool  // by literal: whether an open rule holds it
	open      []int32 // vertices
	openRules []openRule
	forced    []forcedValue
	sizes     []partSize
}

type openRule struct{ rule, vertex int32 } // with one of its open vertices

type partSize struct{ vertices, rules int }

func newSplitter(f *formula, solver *sat.Solver, budget *Budget) *splitter {
	return &splitter{
		formula:   f,
		solver:    solver,
		budget:    budget,
		frequency: make([]int32, len(f.vertices)),
		shortened: make([]bool, len(f.rules)),
		parent:    make([]int32, len(f.vertices)),
		partOf:    make([]int32, len(f.vertices)),
		needed:    make([]bool, 2*f.variables),
	}
}

// whole returns every vertex and rule.
func (s *splitter) whole() component {
	upTo := func(n int) []int32 {
		numbers := make([]int32, n)
		for i := range numbers {
			numbers[i] = int32(i)
		}
		return numbers
	}
	return component{vertices: upTo(len(s.vertices)), rules: upTo(len(s.rules))}
}

// stackMark is the heights of the stacks.
type stackMark struct{ parts, lists int }

func (s *splitter) mark() stackMark { return stackMark{len(s.parts), len(s.lists)} }

// release frees the parts that were made since a mark.
func (s *splitter) release(m stackMark) {
	s.parts = s.parts[:m.parts]
	s.lists = s.lists[:m.lists]
}

func (s *splitter) bytes() int { return 4 * cap(s.lists) }

// split returns the parts of a component, until they are released, and its forced values, until the next call.
func (s *splitter) split(c component) ([]component, []forcedValue) {
	for {
		s.findOpenVertices(c.vertices)
		s.connect(c.rules)
		if !s.assignPure() {
			return s.group(), s.forced
		}
	}
}

// findOpenVertices sorts vertices into the open and the forced, and puts each open one in a set of its own.
func (s *splitter) findOpenVertices(vertices []int32) {
	s.open = s.open[:0]
	s.forced = s.forced[:0]
	steps := stepsPerSplit
	for _, v := range vertices {
		vertex := &s.vertices[v]
		steps += stepsPerVertex + stepsPerValue*len(vertex.Values)
		value := slices.IndexFunc(vertex.Values, s.solver.IsTrue)
		switch {
		case value < 0:
			s.open = append(s.open, v)
			s.parent[v] = v
			s.frequency[v] = 0
			s.needed[vertex.Values[0]] = false
			s.needed[vertex.Values[0].Not()] = false
		case vertex.Counted:
			s.forced = append(s.forced, forcedValue{vertex: v, value: int32(value)})
		}
	}
	s.budget.spend(steps)
}

// connect lists the rules that no true literal satisfies, and unites the vertices of each.
func (s *splitter) connect(rules []int32) {
	s.openRules = s.openRules[:0]
	literals := 0
nextRule:
	for _, r := range rules {
		rule := s.rules[r]
		literals += len(rule)
		for _, l := range rule {
			if s.solver.IsTrue(l) {
				continue nextRule
			}
		}
		shortened := false
		root, previous := int32(noVertex), int32(noVertex)
		for _, l := range rule {
			if s.solver.IsFalse(l) {
				shortened = true
				continue
			}
			v := s.vertexOf[l.Variable()]
			s.needed[l] = true
			if v == previous {
				continue
			}
			previous = v
			s.frequency[v]++
			if root == noVertex {
				root = s.find(v)
			} else {
				s.parent[s.find(v)] = root
			}
		}
		s.shortened[r] = shortened
		s.openRules = append(s.openRules, openRule{rule: r, vertex: root})
	}
	s.budget.spend(stepsPerRule*len(rules) + stepsPerLiteral*literals)
}

// find returns the root of a vertex's set, and halves the path to it.
func (s *splitter) find(v int32) int32 {
	for s.parent[v] != v {
		s.parent[v] = s.parent[s.parent[v]]
		v = s.parent[v]
	}
	return v
}

// assignPure makes true each uncounted literal whose opposite is in no open rule, and reports
// whether there was one. That loses no solution for the counted vertices, and it frees
// them from rules that only define an auxiliary variable which nothing needs any more.
func (s *splitter) assignPure() (assigned bool) {
	for _, v := range s.open {
		vertex := &s.vertices[v]
		if vertex.Counted || !vertex.isVariable() {
			continue
		}
		for _, l := range vertex.Values {
			if s.needed[l] && !s.needed[l.Not()] {
				s.solver.Try(l)
				assigned = true
			}
		}
	}
	return assigned
}

// group makes a component of each set of united vertices.
func (s *splitter) group() []component {
	s.sizes = s.sizes[:0]
	for _, v := range s.open {
		if s.parent[v] == v {
			s.partOf[v] = int32(len(s.sizes))
			s.sizes = append(s.sizes, partSize{})
		}
	}
	for _, v := range s.open {
		s.partOf[v] = s.partOf[s.find(v)]
		s.sizes[s.partOf[v]].vertices++
	}
	for _, r := range s.openRules {
		s.sizes[s.partOf[r.vertex]].rules++
	}
	start := len(s.parts)
	for _, size := range s.sizes {
		s.parts = append(s.parts, component{vertices: s.reserve(size.vertices), rules: s.reserve(size.rules)})
	}
	parts := s.parts[start:]
	for _, v := range s.open {
		part := &parts[s.partOf[v]]
		part.vertices = append(part.vertices, v)
	}
	for _, r := range s.openRules {
		part := &parts[s.partOf[r.vertex]]
		part.rules = append(part.rules, r.rule)
	}
	return parts
}

// reserve returns an empty list with room for n numbers on the stack.
func (s *splitter) reserve(n int) []int32 {
	start := len(s.lists)
	s.lists = slices.Grow(s.lists, n)[:start+n]
	return s.lists[start : start : start+n]
}

// appendKey appends what determines a component's solutions: its vertices, the values
// that each has lost, and its shortened rules. Its other rules are those whose variables are
// all open, so the vertices imply them. Each list is given as differences, and ends in 0.
func (s *splitter) appendKey(key []byte, c component) []byte {
	previous := int32(-1)
	for _, v := range c.vertices {
		key = binary.AppendUvarint(key, uint64(v-previous))
		previous = v
		if vertex := &s.vertices[v]; !vertex.isVariable() {
			key = s.appendLostValues(key, vertex)
		}
	}
	key = append(key, 0)
	previous = -1
	for _, r := range c.rules {
		if s.shortened[r] {
			key = binary.AppendUvarint(key, uint64(r-previous))
			previous = r
		}
	}
	return key
}

func (s *splitter) appendLostValues(key []byte, v *vertex) []byte {
	previous := -1
	for value, l := range v.Values {
		if s.solver.IsFalse(l) {
			key = binary.AppendUvarint(key, uint64(value-previous))
			previous = value
		}
	}
	return append(key, 0)
}
