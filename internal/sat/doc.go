// Package sat decides whether clauses can be satisfied, by conflict-driven clause
// learning (Marques-Silva and Sakallah, "GRASP", 1999; Eén and Sörensson, "An
// extensible SAT-solver", 2003).
//
// The clauses of a configurable system are many but easy, and are asked about
// very often. So the solver's trail is open to the caller, who can build a
// solution a literal at a time, see what each implies, and leave only the rest to
// the search. Work is counted in steps and never by the clock: the same calls give
// the same answers on any machine.
//
//	formula.go    literals and clauses
//	solver.go     the trail: assuming, trying and backtracking
//	propagate.go  unit propagation with two watched literals
//	search.go     decisions, restarts and the forgetting of clauses
//	learn.go      the analysis of conflicts
//	order.go      which variable to decide next
//	repair.go     solutions that are near a known one
package sat
