// Package covering makes small suites that cover every feasible tuple.
//
// Generate works in three stages. It grows a suite one parameter at a time. It
// tries arrays with algebraic structure in its place. Then it drops a test and
// repairs the rest by local search, again and again, until it meets a lower
// bound or has spent its steps. The same input and seed give the same suite.
package covering
