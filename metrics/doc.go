// Package metrics measures what a suite covers, exactly unless asked for an [Estimate].
//
// A tuple is t values of t different parameters. It is feasible if some test
// that obeys every rule holds it, and covered if a valid test of the suite does.
// Coverage is covered ÷ feasible. A test with a negative value covers only the
// tuples that hold that value.
//
// [Measure] answers one question. For several, make an [Audit] once and ask it for
// coverage, gaps, curves and tables; [Diff] compares two. A [SequenceAudit]
// measures ordered tests, a [Meter] many lists of tests of one model, and [Check]
// a model alone. The measures are those of Kuhn, Dominguez Mendoza, Kacker and
// Lei, "Combinatorial coverage measurement concepts and applications" (2013).
package metrics
