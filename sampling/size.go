package sampling

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"sort"
	"strconv"

	"gonum.org/v1/gonum/stat/distuv"
)

// Goal is what random tests should establish.
type Goal struct {
	Confidence, Margin float64
	Population         *big.Int
	// ExpectedRate is the likely failure rate. At 0 it is 0.5, which needs the most tests.
	ExpectedRate float64
	// Z, if set, replaces the exact normal quantile with one from a table, such as 2.58.
	Z float64
}

// Sizes is the tests that a Goal takes, by two readings of it.
type Sizes struct {
	// Margin tests estimate the failure rate within ± the margin. It is Cochran's
	// n0 = z²p(1−p)/e², corrected to n0 / (1 + (n0−1)/N) and rounded up.
	Margin int64 `json:"margin_tests"`
	// ZeroFailure tests, if they all pass, show that the rate is at most the
	// margin. It is exact: binomial, or hypergeometric for a population.
	ZeroFailure int64 `json:"zero_failure_tests"`
	// Z is the quantile that was used.
	Z float64 `json:"z"`
}

// smallestMargin keeps every size within 2^53, where floats are still whole numbers.
const smallestMargin = 1e-7

// slack keeps rounding errors from tipping an exact tie the wrong way.
const slack = 1e-12

func checkConfidence(confidence float64) error {
	if !(confidence > 0 && confidence < 1) {
		return errors.New("the confidence must be above 0% and below 100%, such as 95 or 99.9; only running every test gives certainty")
	}
	return nil
}

func checkPopulation(population *big.Int) error {
	if population != nil && population.Sign() <= 0 {
		return errors.New("the population must be 1 or more")
	}
	return nil
}

func (g Goal) check() error {
	switch {
	case !(g.Margin >= smallestMargin && g.Margin < 1):
		return fmt.Errorf("the margin must be from %.5f%% to below 100%%, such as 1 or 5; only running every test leaves no margin", 100*smallestMargin)
	case !(g.ExpectedRate >= 0 && g.ExpectedRate < 1):
		return errors.New("the expected rate must be above 0% and below 100%")
	case !(g.Z >= 0 && g.Z <= 10):
		return errors.New("z must be above 0 and at most 10, such as 1.96 or 2.58")
	}
	return cmp.Or(checkConfidence(g.Confidence), checkPopulation(g.Population))
}

// Size returns the tests that a goal takes.
func Size(g Goal) (Sizes, error) {
	if err := g.check(); err != nil {
		return Sizes{}, err
	}
	risk := complement(g.Confidence)
	z, rate, population := cmp.Or(g.Z, -distuv.UnitNormal.Quantile(risk/2)), cmp.Or(g.ExpectedRate, 0.5), toFloat(g.Population)
	unlimited := z * z * rate * (1 - rate) / (g.Margin * g.Margin)
	sizes := Sizes{Z: z, Margin: roundUp(unlimited / (1 + (unlimited-1)/population)), ZeroFailure: roundUp(math.Log(risk) / math.Log1p(-g.Margin))}
	if !math.IsInf(population, 1) {
		// The fewest failing tests that would put the rate above the margin.
		allowed := new(big.Rat).Mul(decimal(g.Margin), new(big.Rat).SetInt(g.Population))
		failing := toFloat(new(big.Int).Quo(allowed.Num(), allowed.Denom())) + 1
		sizes.ZeroFailure = int64(sort.Search(int(min(float64(sizes.ZeroFailure), population)), func(n int) bool {
			return hypergeometric{population, failing, float64(n)}.atMost(0) <= risk*(1+slack)
		}))
	}
	return sizes, nil
}

func roundUp(x float64) int64 { return max(1, int64(math.Ceil(x*(1-slack/1000)))) }

// decimal is the number that x was written as, such as exactly 1/100 for 0.01.
func decimal(x float64) *big.Rat {
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
	return exact
}

// complement is 1 − x without the loss of digits.
func complement(x float64) float64 {
	rest, _ := new(big.Rat).Sub(big.NewRat(1, 1), decimal(x)).Float64()
	return rest
}

// vast is a population that no sample can tell from an unlimited one.
const vast = 1e60

func toFloat(population *big.Int) float64 {
	if population != nil {
		if x, _ := population.Float64(); x < vast {
			return x
		}
	}
	return math.Inf(1)
}
