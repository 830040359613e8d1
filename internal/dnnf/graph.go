package dnnf

// Graph is a decision-DNNF: each node is a set of solutions for some parameters.
// A node's children have lower numbers than it has. The zero value is not ready; see NewGraph.
type Graph struct {
	nodes []node
	edges []Edge
}

// Node is the number of a node.
type Node int32

// The nodes that every graph has.
const (
	// None has no solution. No edge leads to it.
	None Node = iota
	// Leaf is the product of no parts, whose one solution sets nothing.
	Leaf
)

// What Graph.Parameter gives for a node that sets no parameter.
const (
	// Product joins one solution of each child. The children share no parameter.
	Product = -1
	// Union has the solutions of all its children, which share none.
	Union = -2
)

// Edge leads to a child. If its node chooses a parameter's value, the child is the rest of the solutions with Value.
type Edge struct {
	Child Node
	Value int32
}

type node struct {
	parameter int32
	end       int32 // of its edges, which start where those of the node before end
}

// NewGraph returns a graph of None and Leaf.
func NewGraph() *Graph {
	return &Graph{nodes: []node{None: {parameter: Union}, Leaf: {parameter: Product}}}
}

// Nodes is the number of nodes.
func (g *Graph) Nodes() int { return len(g.nodes) }

// Size is the number of edges.
func (g *Graph) Size() int { return len(g.edges) }

// Parameter is that whose value a node chooses, or Product, or Union.
func (g *Graph) Parameter(n Node) int { return int(g.nodes[n].parameter) }

// Edges returns the edges of a node other than None, and the number of the first among all the graph's.
func (g *Graph) Edges(n Node) (edges []Edge, first int) {
	start := g.nodes[n-1].end
	return g.edges[start:g.nodes[n].end], int(start)
}

// Free adds the node of a parameter that may have any of its values.
func (g *Graph) Free(parameter, size int) Node {
	for v := range size {
		g.edges = append(g.edges, Edge{Child: Leaf, Value: int32(v)})
	}
	return g.close(int32(parameter))
}

// Add adds a node that chooses a parameter's value, or a Product, or a Union. It may return an equal node instead.
func (g *Graph) Add(parameter int, edges []Edge) Node {
	switch {
	case len(edges) == 0 && parameter == Product:
		return Leaf
	case len(edges) == 0:
		return None
	case len(edges) == 1 && parameter < 0:
		return edges[0].Child
	}
	g.edges = append(g.edges, edges...)
	return g.close(int32(parameter))
}

// close makes a node of the edges that have none yet.
func (g *Graph) close(parameter int32) Node {
	g.nodes = append(g.nodes, node{parameter: parameter, end: int32(len(g.edges))})
	return Node(len(g.nodes) - 1)
}

// truncate drops all but the first so many nodes.
func (g *Graph) truncate(nodes int) {
	g.nodes = g.nodes[:nodes]
	g.edges = g.edges[:g.nodes[nodes-1].end]
}
