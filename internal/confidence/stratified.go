package confidence

import "math"

// Stratum is a share of a population, and the draws from it, of which there may be none.
type Stratum struct {
	Share float64
	Sample
}

// Stratified is independent samples of the strata of a population, whose shares add up to 1.
// The rate that it bounds is the sum of each stratum's rate times its share.
type Stratified []Stratum

// Upper is a rate that the true one exceeds with no more than the risk.
//
// A stratum with no draws may fail throughout, and one that is drawn whole is known.
// If one other is left, its bound is exact. For several it is Chernoff's: exact when
// nothing fails, and otherwise on the safe side, however small a stratum is.
func (s Stratified) Upper(risk float64) float64 {
	known := 0.0
	var sampled Stratified
	for _, h := range s {
		switch {
		case h.Draws == 0:
			known += h.Share
		case float64(h.Draws) == h.Population:
			known += h.Share * float64(h.Failures) / float64(h.Draws)
		default:
			sampled = append(sampled, h)
		}
	}
	switch len(sampled) {
	case 0:
		return min(known, 1)
	case 1:
		return min(known+sampled[0].Share*sampled[0].Upper(risk), 1)
	}
	return min(known+sampled.chernoffUpper(risk), 1)
}

// Lower is a rate that the true one is below with no more than the risk.
func (s Stratified) Lower(risk float64) float64 {
	if len(s) == 1 && s[0].Draws > 0 {
		return s[0].Lower(risk)
	}
	// A lower bound on failing is an upper bound on passing.
	passing := make(Stratified, len(s))
	anyFailed := false
	for i, h := range s {
		passing[i] = h
		passing[i].Failures = h.Draws - h.Failures
		anyFailed = anyFailed || h.Failures > 0
	}
	if !anyFailed {
		return 0
	}
	return max(1-passing.Upper(risk), 0)
}

// weight is how much of the population each draw stands for.
func (h Stratum) weight() float64 { return h.Share / float64(h.Draws) }

// chernoffUpper bounds the strata's part of the rate. With x the sum of the weights of
// the failed draws, the chance of so small a sum is at most
//
//	exp(λx) × Π (1 − p + p exp(−λw))ⁿ
//
// for any λ > 0, over strata of rate p with n draws of weight w. That holds without
// replacement too (Hoeffding, "Probability inequalities for sums of bounded random
// variables", 1963, theorem 4). Each λ gives a bound, so it takes the least on a grid.
func (s Stratified) chernoffUpper(risk float64) float64 {
	const gridRatio = 1.2 // a finer grid tightens the bound by under 0.3%
	lightest, heaviest, draws := math.Inf(1), 0.0, 0.0
	for _, h := range s {
		lightest = min(lightest, h.weight())
		heaviest = max(heaviest, h.weight())
		draws += float64(h.Draws)
	}
	// Below the first λ the bound only loosens. At the last, exp(−λw) is nothing beside 1.
	first, last := 0.01/math.Sqrt(draws)/heaviest, 40/lightest
	least := math.Inf(1)
	for lambda := first; lambda < last*gridRatio; lambda *= gridRatio {
		least = min(least, s.greatestPlausible(lambda, risk))
	}
	return least
}

// greatestPlausible is the greatest rate, over all ways to spread it among the strata,
// at which the bound for one λ is no less than the risk. With a = 1 − exp(−λw), Lagrange's
// condition gives each stratum the rate 1/a − μ/w, within 0 and 1. It bisects for μ.
func (s Stratified) greatestPlausible(lambda, risk float64) float64 {
	a := make([]float64, len(s))
	observed, tooHigh := 0.0, 0.0
	for i, h := range s {
		a[i] = -math.Expm1(-lambda * h.weight())
		observed += h.weight() * float64(h.Failures)
		tooHigh = max(tooHigh, h.weight()/a[i])
	}
	at := func(mu float64) (rate, logChance float64) {
		logChance = lambda * observed
		for i, h := range s {
			p := min(max(1/a[i]-mu/h.weight(), 0), 1)
			rate += h.Share * p
			if p == 1 { // a may have rounded to 1
				logChance -= float64(h.Draws) * lambda * h.weight()
			} else {
				logChance += float64(h.Draws) * math.Log1p(-p*a[i])
			}
		}
		return rate, logChance
	}
	// Rates fall as μ rises. Ending on the side that is too low keeps the bound safe.
	const halvings = 52
	tooLow := 0.0
	for range halvings {
		mu := (tooLow + tooHigh) / 2
		if _, logChance := at(mu); logChance < math.Log(risk) {
			tooLow = mu
		} else {
			tooHigh = mu
		}
	}
	rate, _ := at(tooLow)
	return rate
}
