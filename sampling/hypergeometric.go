package sampling

import "math"

// hypergeometric is the number of failures among draws, without replacement,
// from a population of which some are failing. Gonum has no such distribution.
// It follows Loader's saddle-point method, which stays accurate at any size.
type hypergeometric struct{ population, failing, draws float64 }

// atMost is the chance of k failures or fewer.
func (h hypergeometric) atMost(k float64) float64 {
	switch {
	case k >= min(h.draws, h.failing):
		return 1
	case k < max(0, h.draws-(h.population-h.failing)):
		return 0
	case k > h.draws*h.failing/h.population:
		return 1 - h.tail(k+1, 1)
	}
	return h.tail(k, -1)
}

// tail sums the chances from k on, in a direction in which they fall.
func (h hypergeometric) tail(k, direction float64) (sum float64) {
	passing := h.population - h.failing
	for term := h.exactly(k); term > sum*1e-17; k += direction {
		if sum += term; direction > 0 {
			term *= (h.failing - k) * (h.draws - k) / ((k + 1) * (passing - h.draws + k + 1))
		} else {
			term *= k * (passing - h.draws + k) / ((h.failing - k + 1) * (h.draws - k + 1))
		}
	}
	return min(sum, 1)
}

// exactly is a ratio of three binomial chances.
func (h hypergeometric) exactly(k float64) float64 {
	if h.draws == h.population {
		return 1
	}
	p := h.draws / h.population
	excess := k - h.failing*p
	return math.Exp(logBinomial(k, h.failing, p, excess) + logBinomial(h.draws-k, h.population-h.failing, p, -excess) - logBinomial(h.draws, h.population, p, 0))
}

// logBinomial is the log of the chance of x in n, where x exceeds its mean by excess.
func logBinomial(x, n, p, excess float64) float64 {
	switch x {
	case 0:
		return n * math.Log1p(-p)
	case n:
		return n * math.Log(p)
	}
	return stirlingError(n) - stirlingError(x) - stirlingError(n-x) - deviance(x, n*p, excess) - deviance(n-x, n*(1-p), -excess) -
		0.5*math.Log(2*math.Pi*x*(1-x/n))
}

// stirlingError is log(n!) less Stirling's approximation of it.
func stirlingError(n float64) float64 {
	if n < 30 {
		logFactorial, _ := math.Lgamma(n + 1)
		return logFactorial - (n+0.5)*math.Log(n) + n - 0.5*math.Log(2*math.Pi)
	}
	square := n * n
	return (1.0/12 - (1.0/360-(1.0/1260-1/(1680*square))/square)/square) / n
}

// deviance is x log(x/mean) − excess, by a series where its terms would cancel.
func deviance(x, mean, excess float64) float64 {
	v := excess / (x + mean)
	if math.Abs(v) > 0.1 {
		return x*math.Log(x/mean) - excess
	}
	sum, power := excess*v, 2*x*v
	for odd := 3.0; odd < 25; odd += 2 {
		power *= v * v
		sum += power / odd
	}
	return sum
}
