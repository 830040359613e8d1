package space

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/tway/tway/internal/dnnf"
	"github.com/tway/tway/model"
)

// ModelCount is the valid tests of a model, counted and numbered. It is safe for concurrent use.
//
// It is a decision-DNNF in which each node knows how many solutions it has, so a number
// leads to its test: at a choice it falls in the range of one value, and at a product it
// is split into a digit for each part. The graph ignores the limit of one negative value.
// That is kept here, by counting apart the solutions with no negative value and those with one.
type ModelCount struct {
	// Exact is false if some rules were left out, so that not every test counted is valid.
	Exact bool

	space    *Space
	graph    *dnnf.Graph
	root     dnnf.Node
	weighted bool
	tallies  [2]tally // by class; the negative one is empty if the model has no negative value
}

// tally counts the solutions of one class.
type tally struct {
	totals []natural // by node
	// ends is by edge. A node's options are laid end to end, and this is where each ends. An option
	// is an edge of a choice or a union, or the part of a product that holds the negative value.
	ends []natural
}

func newModelCount(s *Space, graph *dnnf.Graph, root dnnf.Node, exact bool) *ModelCount {
	c := &ModelCount{Exact: exact, space: s, graph: graph, root: root}
	c.countNodes()
	return c
}

// Weighted returns the count in which each test has as many numbers as the product of its values' weights.
func (c *ModelCount) Weighted() *ModelCount {
	weighted := *c
	weighted.weighted = true
	weighted.countNodes()
	return &weighted
}

// countNodes fills the tallies, from the children up.
func (c *ModelCount) countNodes() {
	classes := []class{positive}
	if slices.ContainsFunc(c.space.Layout.Negative, func(values []bool) bool { return values != nil }) {
		classes = append(classes, negative)
	}
	for _, of := range classes {
		c.tallies[of] = tally{totals: make([]natural, c.graph.Nodes()), ends: make([]natural, c.graph.Size())}
		for n := dnnf.Leaf; int(n) < c.graph.Nodes(); n++ {
			c.tallies[of].totals[n] = c.countNode(n, of)
		}
	}
}

func (c *ModelCount) countNode(n dnnf.Node, of class) natural {
	edges, first := c.graph.Edges(n)
	ends := c.tallies[of].ends[first:][:len(edges)]
	switch parameter := c.graph.Parameter(n); {
	case parameter != dnnf.Product:
		return c.countChoice(parameter, edges, of, ends)
	case of == negative:
		return c.countNegativeProduct(edges, ends)
	}
	total := emptyProduct()
	for _, part := range edges {
		total.multiply(c.tallies[positive].totals[part.Child])
	}
	return total.value()
}

func (c *ModelCount) countChoice(parameter int, edges []dnnf.Edge, of class, ends []natural) (total natural) {
	for i, edge := range edges {
		if rest, possible := c.restClass(parameter, edge, of); possible {
			weight := natural{small: c.weight(parameter, edge)}
			total = total.plus(c.tallies[rest].totals[edge.Child].times(weight))
		}
		ends[i] = total
	}
	return total
}

// countNegativeProduct counts the solutions in which one part is negative, and all before and after it positive.
func (c *ModelCount) countNegativeProduct(parts []dnnf.Edge, ends []natural) (total natural) {
	positives, negatives := c.tallies[positive].totals, c.tallies[negative].totals
	before, after := emptyProduct(), emptyProduct()
	for i, part := range parts {
		if !negatives[part.Child].isZero() {
			ends[i] = before.value().times(negatives[part.Child])
		}
		before.multiply(positives[part.Child])
	}
	for i, part := range slices.Backward(parts) {
		if !ends[i].isZero() {
			ends[i] = ends[i].times(after.value())
		}
		after.multiply(positives[part.Child])
	}
	for i, option := range ends {
		if !option.isZero() {
			total = total.plus(option)
		}
		ends[i] = total
	}
	return total
}

// restClass is the class that the rest of a solution must have after an edge of a choice or a union.
func (c *ModelCount) restClass(parameter int, edge dnnf.Edge, of class) (_ class, possible bool) {
	if parameter != dnnf.Union && c.space.IsNegative(parameter, model.Code(edge.Value)) {
		return positive, of == negative
	}
	return of, true
}

func (c *ModelCount) weight(parameter int, edge dnnf.Edge) uint64 {
	if !c.weighted || parameter == dnnf.Union {
		return 1
	}
	return uint64(max(c.space.Model.Parameters[parameter].Values[edge.Value].Weight, 1))
}

// total counts the tests of one class.
func (c *ModelCount) total(of class) natural {
	if c.tallies[of].totals == nil {
		return natural{}
	}
	return c.tallies[of].totals[c.root]
}

// Count is the number of valid tests.
func (c *ModelCount) Count() *big.Int {
	return new(big.Int).Add(c.total(positive).big(), c.total(negative).big())
}

// Test writes into test the inputs of the valid test with a number, from 0.
// There must be fewer than 2^64 tests.
func (c *ModelCount) Test(number uint64, test []model.Code) {
	if positives := c.total(positive).small; number < positives {
		c.unrank(c.root, positive, number, test)
	} else {
		c.unrank(c.root, negative, number-positives, test)
	}
}

// hasOptions is false for the positive solutions of a product, which leave nothing to choose.
func hasOptions(parameter int, of class) bool { return parameter != dnnf.Product || of == negative }

// partClass is the class of a product's i-th part, in a solution that takes the given option.
func partClass(of class, option, i int) class {
	if of == negative && i == option {
		return negative
	}
	return positive
}

// take writes the value of an edge of a choice or a union, and returns the class of the rest.
func (c *ModelCount) take(parameter int, edge dnnf.Edge, of class, test []model.Code) class {
	if parameter != dnnf.Union {
		test[parameter] = model.Code(edge.Value)
	}
	rest, _ := c.restClass(parameter, edge, of)
	return rest
}

// unrank writes a node's solution with a number. The count of its class must be small.
func (c *ModelCount) unrank(n dnnf.Node, of class, number uint64, test []model.Code) {
	for n != dnnf.Leaf {
		parameter := c.graph.Parameter(n)
		edges, first := c.graph.Edges(n)
		option := 0
		if hasOptions(parameter, of) {
			ends := c.tallies[of].ends[first:][:len(edges)]
			option = sort.Search(len(ends), func(i int) bool { return number < ends[i].small })
			if option > 0 {
				number -= ends[option-1].small
			}
		}
		if parameter == dnnf.Product {
			c.unrankParts(edges, of, option, number, test)
			return
		}
		if c.weighted {
			number /= c.weight(parameter, edges[option])
		}
		of = c.take(parameter, edges[option], of, test)
		n = edges[option].Child
	}
}

func (c *ModelCount) unrankParts(parts []dnnf.Edge, of class, option int, number uint64, test []model.Code) {
	for i, part := range slices.Backward(parts) {
		class := partClass(of, option, i)
		radix := c.tallies[class].totals[part.Child].small
		c.unrank(part.Child, class, number%radix, test)
		number /= radix
	}
}

// Drawer returns a function that writes into a test the inputs of a valid one,
// each exactly as likely as any other.
func (c *ModelCount) Drawer(random *rand.Rand) func(test []model.Code) {
	number := &randomNatural{random: random}
	all := c.total(positive).plus(c.total(negative))
	return func(test []model.Code) {
		number.drawBelow(all)
		if number.isBelow(c.total(positive)) {
			c.draw(c.root, positive, number, test)
		} else {
			c.draw(c.root, negative, number, test)
		}
	}
}

// draw writes a random solution of a node. If there are too many to number, it
// draws only the option here, and the rest further down.
func (c *ModelCount) draw(n dnnf.Node, of class, number *randomNatural, test []model.Code) {
	total := c.tallies[of].totals[n]
	if total.large == nil {
		c.unrank(n, of, number.random.Uint64N(total.small), test)
		return
	}
	parameter := c.graph.Parameter(n)
	edges, first := c.graph.Edges(n)
	option := 0
	if hasOptions(parameter, of) {
		ends := c.tallies[of].ends[first:][:len(edges)]
		number.drawBelow(total)
		option = sort.Search(len(ends), func(i int) bool { return number.isBelow(ends[i]) })
	}
	if parameter != dnnf.Product {
		rest := c.take(parameter, edges[option], of, test)
		c.draw(edges[option].Child, rest, number, test)
		return
	}
	for i, part := range slices.Backward(edges) {
		c.draw(part.Child, partClass(of, option, i), number, test)
	}
}
