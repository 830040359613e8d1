// Package covering makes small suites that cover every feasible tuple.
//
// [Generate] makes a covering array. It grows a suite one parameter at a time, and
// tries arrays with algebraic structure in its place. Then it drops a test and
// repairs the rest by local search, again and again, until it meets a lower bound
// or has spent its steps. [Reduce] picks few of a suite's own tests, and
// [Sequences] covers the orders of events or values. Each verifies its result.
// The same input and seed give the same suite, unless a time limit is set.
//
// # Where things are
//
// This package checks options, and verifies and reports results. The work is
// done by the packages in covering/internal:
//
//	problem    the tuples to cover, rows in the making, counts and lower bounds
//	seedrows   the tests that must appear
//	ipog       growing a suite, one parameter at a time
//	construct  arrays from finite fields, symmetry and smaller arrays
//	shrink     making a suite smaller by weighted local search
//	pairwise   all of those in one, for the pairs of a model with many rules
//	clique     lower bounds from tuples that exclude one another
//	solve      the order in which those run, and their shares of the steps
//	setcover   reduction
//	sequence   sequence covering arrays
//	search     what searches share: the drop-and-repair loop, time and progress
//	cost       the steps of each effort, the size limits, and their benchmarks
//
// # Adding a search
//
// A search that makes a suite smaller gets a package beside shrink. It takes a
// problem.Problem and complete rows, and returns complete rows. If it drops rows
// and repairs the rest, it implements search.Local and lets search.Minimize drive
// it. Call it from solve/improve.go with a share of the steps, and give it a
// benchmark in cost. One that differs from shrink only in its move belongs in that
// package, beside the coverageTable that it needs.
//
// An array that takes no search joins construct.Direct, and one that is built from
// smaller arrays joins the compositions in solve/compose.go. A search for a structured
// array that can count what it lacks gets a ladder in construct/goal.go. One that must be
// rated by completing its array joins construct.Searches. None needs to know of rules:
// solve/structure.go shares out the steps, and fits each array to the model.
//
// A search counts steps in place of time, and draws only from the random source
// that it is given, so that its result is the same on any machine.
package covering
