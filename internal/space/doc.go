// Package space decides what a model's rules allow: which tests are valid and
// which tuples are feasible. Every answer is exact, or else an error.
//
// The rules fall into components that share no parameter. Only the limit of one
// negative value per test ties components together, and a parameter that no rule
// mentions is in none.
//
// A question goes to the cheapest means that can answer it: first the rules are
// evaluated in three-valued logic, then a known solution is repaired, and only
// then does the SAT solver search.
//
//	Is this test valid, and if not, why?   validate.go, screen.go, block.go, explain.go, conflict.go
//	What are the rules as clauses?         cnf.go, solver.go, pairwise.go
//	How can it be completed or changed?    complete.go, repair.go, implied.go
//	Which tuples are infeasible?           pair_search.go, triple_search.go, cores.go, exclusions.go, prober.go
//	How long would it take to find them?   estimate.go
//	How many are feasible, or missing?     counter.go, triple_table.go, set_counter.go
//	How many tests are valid, and which?   model_counter.go, model_count.go, natural.go
package space
