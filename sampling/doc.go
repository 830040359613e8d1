// Package sampling says how many random tests are needed, draws them, and says
// what their results prove. It also proposes equivalence classes, which shrink
// the population that tests are drawn from.
//
// Confidences, margins and rates are fractions: 0.99, not 99. A population is a
// number of any size, or nil for an unlimited one.
package sampling
