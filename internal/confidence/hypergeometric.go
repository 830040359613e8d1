package confidence

import "math"

// Hypergeometric is the distribution of the number of failures among draws, without
// replacement, from a population of which some are failing. Gonum has none. It stays
// accurate at any size by the saddle-point expansion of Loader (2000), "Fast and
// accurate computation of binomial probabilities".
type Hypergeometric struct{ Population, Failing, Draws float64 }

// negligible is a share of a sum that is too small to change a float64.
const negligible = 1e-17

// AtMost is the chance of k failures or fewer.
func (h Hypergeometric) AtMost(k float64) float64 {
	fewest := max(0, h.Draws-h.passing())
	most := min(h.Draws, h.Failing)
	mean := h.Draws * h.Failing / h.Population
	// The tail that leads away from the mean has falling terms, so its sum can stop early.
	switch {
	case k >= most:
		return 1
	case k < fewest:
		return 0
	case k > mean:
		return 1 - h.upperTail(k+1)
	}
	return h.lowerTail(k)
}

// AtLeast is the chance of k failures or more. It keeps its digits however small it is.
func (h Hypergeometric) AtLeast(k float64) float64 {
	mean := h.Draws * h.Failing / h.Population
	if k <= mean || k <= h.Draws-h.passing() {
		return 1 - h.AtMost(k-1)
	}
	if k > min(h.Draws, h.Failing) {
		return 0
	}
	return h.upperTail(k)
}

func (h Hypergeometric) passing() float64 { return h.Population - h.Failing }

// upperTail sums the chances of k failures and more, each from the one before.
func (h Hypergeometric) upperTail(k float64) float64 {
	passing := h.passing()
	sum := 0.0
	for term := h.exactly(k); term > sum*negligible; k++ {
		sum += term
		term *= (h.Failing - k) * (h.Draws - k) / ((k + 1) * (passing - h.Draws + k + 1))
	}
	return min(sum, 1)
}

// lowerTail sums the chances of k failures and fewer, each from the one before.
func (h Hypergeometric) lowerTail(k float64) float64 {
	passing := h.passing()
	sum := 0.0
	for term := h.exactly(k); term > sum*negligible; k-- {
		sum += term
		term *= k * (passing - h.Draws + k) / ((h.Failing - k + 1) * (h.Draws - k + 1))
	}
	return min(sum, 1)
}

// exactly is the chance of k failures. If every test is drawn independently with
// the chance p, it is that of k failing and draws − k passing tests, given the draws in all.
func (h Hypergeometric) exactly(k float64) float64 {
	if h.Draws == h.Population {
		return 1
	}
	p := h.Draws / h.Population
	excess := k - h.Failing*p
	ofFailing := logBinomial(k, h.Failing, p, excess)
	ofPassing := logBinomial(h.Draws-k, h.passing(), p, -excess)
	ofAll := logBinomial(h.Draws, h.Population, p, 0)
	return math.Exp(ofFailing + ofPassing - ofAll)
}

// logBinomial is the log of the chance of x successes in n trials. The caller gives
// the excess of x over its mean np, which a subtraction here would lose for a large n.
func logBinomial(x, n, p, excess float64) float64 {
	switch x {
	case 0:
		return n * math.Log1p(-p)
	case n:
		return n * math.Log(p)
	}
	correction := stirlingError(n) - stirlingError(x) - stirlingError(n-x)
	exponent := correction - deviance(x, n*p, excess) - deviance(n-x, n*(1-p), -excess)
	return exponent - 0.5*math.Log(2*math.Pi*x*(1-x/n))
}

// stirlingError is log(n!) less Stirling's approximation of it.
func stirlingError(n float64) float64 {
	// From here on, the first term that the series leaves out, 1/(1188 n^9), is below 10^-16.
	const seriesFrom = 30
	if n < seriesFrom {
		logFactorial, _ := math.Lgamma(n + 1)
		return logFactorial - (n+0.5)*math.Log(n) + n - 0.5*math.Log(2*math.Pi)
	}
	square := n * n
	return (1.0/12 - (1.0/360-(1.0/1260-1/(1680*square))/square)/square) / n
}

// deviance is x log(x/mean) − excess, where the excess is x − mean. Near the mean
// those two cancel, so it is summed as a series in the odd powers of v.
func deviance(x, mean, excess float64) float64 {
	// Each term is then at most a hundredth of the one before, so the last is negligible.
	const (
		largestV  = 0.1
		lastPower = 23
	)
	v := excess / (x + mean)
	if math.Abs(v) > largestV {
		return x*math.Log(x/mean) - excess
	}
	sum := excess * v
	numerator := 2 * x * v
	for power := 3.0; power <= lastPower; power += 2 {
		numerator *= v * v
		sum += numerator / power
	}
	return sum
}
