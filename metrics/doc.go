// Package metrics measures what a suite covers, exactly.
//
// A tuple is t values of t different parameters. It is feasible if some test
// that obeys every rule holds it, and covered if a valid test of the suite does.
// Coverage is covered ÷ feasible. A test with a negative value covers only the
// tuples that hold that value.
package metrics
