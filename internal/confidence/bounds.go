// Package confidence gives exact confidence bounds on a proportion. It speaks of
// failures among draws, but any property will do.
package confidence

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// VastPopulation is one that no sample can tell from an unlimited one.
const VastPopulation = 1e60

// Where gonum's beta quantile is used. Its distribution function goes wrong near the
// centre from about ten times as many draws, and the quantile in tails a tenth as large.
const (
	maxBetaDraws = 1_000_000
	minBetaRisk  = 1e-5
)

// Sample is uniform draws from a population, which is +Inf for draws with replacement.
type Sample struct {
	Draws, Failures int64
	Population      float64
}

// Interval puts half of the risk at each end.
func (s Sample) Interval(risk float64) [2]float64 {
	return [2]float64{s.Lower(risk / 2), s.Upper(risk / 2)}
}

// Upper is the highest rate at which so few failures have a chance above the
// risk. For an unlimited population it follows Clopper and Pearson (1934), "The use
// of confidence or fiducial limits illustrated in the case of the binomial".
func (s Sample) Upper(risk float64) float64 {
	n, k := float64(s.Draws), float64(s.Failures)
	if k == n {
		return 1
	}
	if s.suitsBeta(risk) {
		return distuv.Beta{Alpha: k + 1, Beta: n - k}.Quantile(1 - risk)
	}
	population := min(s.Population, VastPopulation)
	isPlausible := func(failing float64) bool {
		soFew := Hypergeometric{Population: population, Failing: failing, Draws: n}.AtMost(k)
		return Exceeds(soFew, risk)
	}
	mostFailing := population - (n - k)
	return lastPlausible(k, mostFailing+1, isPlausible) / population
}

// Lower is the lowest rate at which so many failures have a chance above the risk.
func (s Sample) Lower(risk float64) float64 {
	n, k := float64(s.Draws), float64(s.Failures)
	if k == 0 {
		return 0
	}
	if s.suitsBeta(risk) {
		return distuv.Beta{Alpha: k, Beta: n - k + 1}.Quantile(risk)
	}
	population := min(s.Population, VastPopulation)
	isPlausible := func(failing float64) bool {
		soMany := Hypergeometric{Population: population, Failing: failing, Draws: n}.AtLeast(k)
		return Exceeds(soMany, risk)
	}
	mostFailing := population - (n - k)
	return lastPlausible(mostFailing, k-1, isPlausible) / population
}

// suitsBeta reports whether the bounds are quantiles of a beta distribution that gonum gets right.
// Elsewhere a vast population stands in for an unlimited one.
func (s Sample) suitsBeta(risk float64) bool {
	return math.IsInf(s.Population, 1) && s.Draws <= maxBetaDraws && risk >= minBetaRisk
}

// lastPlausible bisects between two numbers of failing tests, in either order, and
// returns the plausible one that is next to an implausible one.
func lastPlausible(plausible, implausible float64, isPlausible func(failing float64) bool) float64 {
	for {
		middle := math.Floor((plausible + implausible) / 2)
		switch {
		case middle == plausible || middle == implausible:
			return plausible
		case isPlausible(middle):
			plausible = middle
		default:
			implausible = middle
		}
	}
}
