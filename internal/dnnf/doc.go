// Package dnnf compiles clauses into decision-DNNF: a graph of choices and independent
// products, in which solutions can be counted, numbered and drawn (Darwiche, "New advances
// in compiling CNF to decomposable negation normal form", 2004). The solutions are projected:
// those that differ only in auxiliary variables, or in parameters that are not counted, are one.
//
//	graph.go      the result
//	problem.go    the input, and the order of the stages
//	simplify.go   fixed values and subsumed rules
//	eliminate.go  variables that are not counted, removed by resolution
//	defined.go    which of the others may be branched on
//	order.go      a tree decomposition, which guides the branching
//	search.go     the search, whose trace is the graph
//	split.go      components, and their keys in the cache
//	costs.go      the budget
package dnnf
