package dnnf

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
)

// decompose gives each vertex its depth in a tree decomposition of the graph in which a rule
// joins its vertices. Once the vertices of a bag have values, its subtrees are separate
// components. So the search prefers those near the root, as in Korhonen and Järvisalo,
// "Integrating tree decompositions into decision heuristics of propositional model counters" (2021).
func (f *formula) decompose(ctx context.Context, budget *Budget) error {
	e := newElimination(f, budget)
	if err := e.run(ctx); err != nil {
		return err
	}
	for v, depth := range e.depths()[:len(f.vertices)] {
		f.vertices[v].depth = depth
	}
	return nil
}

// elimination finds a tree decomposition by the min-fill heuristic (Bodlaender and Koster,
// "Treewidth computations I: upper bounds", 2010). Its state is a graph. A move removes the
// vertex whose neighbours lack the fewest edges among them, and adds those edges. The
// vertex and its neighbours are a bag, whose parent is the bag of the next of them to go.
type elimination struct {
	vertices []vertex
	budget   *Budget
	// neighbours is by vertex, and then by long rule. It stays as it is once the vertex has gone.
	neighbours [][]int32
	order      []int32 // those that have gone
	place      []int   // by vertex: in the order, or notGone

	marks []int // by vertex: it is marked if this is stamp
	stamp int
}

const notGone = -1

func newElimination(f *formula, budget *Budget) *elimination {
	neighbours := make([][]int32, len(f.vertices))
	var scope []int32
	for _, rule := range f.rules {
		scope = scope[:0]
		for _, l := range rule {
			scope = append(scope, f.vertexOf[l.Variable()])
		}
		scope = slices.Compact(scope)
		joined := scope
		if len(scope) > maxClique {
			// The rule becomes a vertex itself, as in the incidence graph.
			joined = []int32{int32(len(neighbours))}
			neighbours = append(neighbours, slices.Clone(scope))
		}
		for _, v := range scope {
			neighbours[v] = append(neighbours[v], joined...)
		}
		budget.spend(stepsPerSortedNeighbour * len(scope) * len(joined))
		if budget.Steps < 0 {
			break // and run gives up
		}
	}
	for v, list := range neighbours {
		slices.Sort(list)
		neighbours[v] = slices.DeleteFunc(slices.Compact(list), func(other int32) bool { return other == int32(v) })
	}
	return &elimination{
		vertices:   f.vertices,
		budget:     budget,
		neighbours: neighbours,
		place:      slices.Repeat([]int{notGone}, len(neighbours)),
		marks:      make([]int, len(neighbours)),
	}
}

func (e *elimination) run(ctx context.Context) error {
	latest := make([]candidate, len(e.neighbours)) // by vertex; the heap also holds outdated ones
	var queue candidateHeap
	rate := func(v int32) {
		latest[v] = e.rate(v)
		heap.Push(&queue, latest[v])
	}
	for v := range e.neighbours {
		if err := e.budget.check(ctx); err != nil {
			return err
		}
		rate(int32(v))
	}
	for len(queue) > 0 {
		next := heap.Pop(&queue).(candidate)
		if e.place[next.vertex] != notGone || next != latest[next.vertex] {
			continue
		}
		e.remove(next.vertex)
		// The fill of vertices further away may fall too, but it is not worth the time to see.
		for _, v := range e.neighbours[next.vertex] {
			rate(v)
		}
		if err := e.budget.check(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (e *elimination) markOnly(vertices []int32) {
	e.stamp++
	for _, v := range vertices {
		e.marks[v] = e.stamp
	}
	e.budget.spend(stepsPerNeighbour * len(vertices))
}

// rate counts the edges that a vertex's neighbours lack. If they are very many, it takes them to lack all.
func (e *elimination) rate(v int32) candidate {
	e.budget.spend(stepsPerCandidate)
	degree := len(e.neighbours[v])
	c := candidate{vertex: v, degree: degree, fill: degree * (degree - 1), rank: 1}
	if int(v) < len(e.vertices) && !e.vertices[v].defined {
		c.rank = 0
	}
	if degree > maxFillDegree {
		return c
	}
	e.markOnly(e.neighbours[v])
	for _, a := range e.neighbours[v] {
		e.budget.spend(stepsPerNeighbour * len(e.neighbours[a]))
		for _, b := range e.neighbours[a] {
			if e.marks[b] == e.stamp {
				c.fill--
			}
		}
	}
	return c
}

// remove takes a vertex out of the graph, and joins all its neighbours.
func (e *elimination) remove(v int32) {
	e.place[v] = len(e.order)
	e.order = append(e.order, v)
	for _, a := range e.neighbours[v] {
		list := slices.DeleteFunc(e.neighbours[a], func(b int32) bool { return b == v })
		e.markOnly(list)
		for _, b := range e.neighbours[v] {
			if b != a && e.marks[b] != e.stamp {
				list = append(list, b)
			}
		}
		e.neighbours[a] = list
		e.budget.spend(2 * stepsPerNeighbour * len(list))
	}
}

// parent is the neighbour of a vertex that went next, or noVertex.
func (e *elimination) parent(v int32) int32 {
	if len(e.neighbours[v]) == 0 {
		return noVertex
	}
	return slices.MinFunc(e.neighbours[v], func(a, b int32) int { return e.place[a] - e.place[b] })
}

// centroids returns, for each tree, the vertex whose bag parts it into pieces of at most half its size.
func (e *elimination) centroids() (centroids []int32) {
	size := make([]int, len(e.order)) // of the subtree
	for _, v := range e.order {
		size[v]++
		if parent := e.parent(v); parent != noVertex {
			size[parent] += size[v]
		}
	}
	root := make([]int32, len(e.order))
	for _, v := range slices.Backward(e.order) {
		root[v] = v
		if parent := e.parent(v); parent != noVertex {
			root[v] = root[parent]
		}
	}
	found := make([]bool, len(e.order)) // by root
	for _, v := range e.order {
		if !found[root[v]] && 2*size[v] > size[root[v]] {
			found[root[v]] = true
			centroids = append(centroids, v)
		}
	}
	return centroids
}

// depths returns how far each vertex is from the bag of its tree's centroid.
func (e *elimination) depths() []int32 {
	const unknown = -1
	depths := slices.Repeat([]int32{unknown}, len(e.order))
	// On the way from a centroid to the old root, each bag that brings new vertices is a level.
	for _, centroid := range e.centroids() {
		level := int32(0)
		for v := centroid; v != noVertex; v = e.parent(v) {
			next := level
			for _, member := range append([]int32{v}, e.neighbours[v]...) {
				if depths[member] == unknown {
					depths[member] = level
					next = level + 1
				}
			}
			level = next
		}
	}
	// Every other vertex lies below the rest of its bag.
	for _, v := range slices.Backward(e.order) {
		if depths[v] == unknown {
			for _, member := range e.neighbours[v] {
				depths[v] = max(depths[v], depths[member]+1)
			}
		}
	}
	return depths
}

// candidate is a vertex that may go next.
type candidate struct {
	// rank is 0 for a vertex that is not defined. Those go first, since the search must choose them last.
	rank         int
	fill, degree int
	vertex       int32
}

type candidateHeap []candidate

func (h candidateHeap) Len() int      { return len(h) }
func (h candidateHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *candidateHeap) Push(c any)   { *h = append(*h, c.(candidate)) }

func (h candidateHeap) Less(i, j int) bool {
	a, b := &h[i], &h[j]
	// Of equals the later goes first, so that the earlier is chosen first.
	return cmp.Or(a.rank-b.rank, a.fill-b.fill, a.degree-b.degree, int(b.vertex-a.vertex)) < 0
}

func (h *candidateHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
