// Package tuples finds the tuples that rows of codes contain.
//
// Work goes by prefix: all the parameters of a set but its last. The rows are
// split into groups by their values for the prefix, and the rows of a group,
// each a vector with one bit per value, are ORed together. That settles the
// sets of every possible last parameter at once. A large group stops early,
// when its vector holds all that it can, and seeks the last few values by
// intersecting bit sets of rows. Memory does not grow with the number of sets.
//
// A tuple's rank is its values read as one number, the first most significant.
package tuples
