package sampling

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tway/tway/internal/confidence"
)

// Goal is what random tests should establish.
type Goal struct {
	// Confidence is the chance that the conclusion is right, and Margin the error that it may allow.
	Confidence, Margin float64
	// Population is the number of tests to draw from, or nil for an unlimited one.
	Population *big.Int
	// ExpectedRate is the likely failure rate. At 0 it is 0.5, which needs the most tests.
	ExpectedRate float64
	// Z, if set, replaces the exact normal quantile with one from a table, such as 2.58.
	Z float64
}

// The goal of those who set none, in the library's use cases and the command.
const (
	DefaultConfidence = confidence.Default
	DefaultMargin     = 0.05
)

// OrDefault returns the goal with the default for a confidence or margin of 0.
func (g Goal) OrDefault() Goal {
	g.Confidence = cmp.Or(g.Confidence, DefaultConfidence)
	g.Margin = cmp.Or(g.Margin, DefaultMargin)
	return g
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

const (
	// smallestMargin keeps every size within 2^53, where floats are still whole numbers.
	smallestMargin = 1e-7
	// largestZ is far beyond any table, so a greater one is a slip.
	largestZ = 10
	// worstRate is the failure rate with the greatest variance.
	worstRate = 0.5
	// sizeTolerance is a few units in the last place of a float64. It keeps a size
	// that is exactly whole from being rounded up to the next.
	sizeTolerance = 1e-15
)

func (g Goal) check() error {
	// Each of these is false for NaN.
	marginFits := g.Margin >= smallestMargin && g.Margin < 1
	rateFits := g.ExpectedRate >= 0 && g.ExpectedRate < 1
	zFits := g.Z >= 0 && g.Z <= largestZ
	switch {
	case !marginFits:
		return fmt.Errorf("the margin must be from %.5f%% to below 100%%, such as 1 or 5; only running every test leaves no margin", 100*smallestMargin)
	case !rateFits:
		return errors.New("the expected rate must be above 0% and below 100%")
	case !zFits:
		return fmt.Errorf("z must be above 0 and at most %d, such as 1.96 or 2.58", largestZ)
	}
	return cmp.Or(confidence.Check(g.Confidence), checkPopulation(g.Population))
}

// Size returns the tests that a goal takes.
func Size(g Goal) (Sizes, error) {
	if err := g.check(); err != nil {
		return Sizes{}, err
	}
	risk := confidence.Risk(g.Confidence)
	z := cmp.Or(g.Z, -distuv.UnitNormal.Quantile(risk/2))
	return Sizes{Margin: g.cochranSize(z), ZeroFailure: g.zeroFailureSize(risk), Z: z}, nil
}

// cochranSize follows Cochran (1977), "Sampling Techniques", with the finite population correction.
func (g Goal) cochranSize(z float64) int64 {
	rate := cmp.Or(g.ExpectedRate, worstRate)
	unlimited := z * z * rate * (1 - rate) / (g.Margin * g.Margin)
	return roundUp(unlimited / (1 + (unlimited-1)/populationSize(g.Population)))
}

// zeroFailureSize is the fewest tests whose chance of all passing is at most the
// risk, at any failure rate above the margin.
func (g Goal) zeroFailureSize(risk float64) int64 {
	// With replacement, that is the least n for which (1 − margin)^n ≤ risk.
	binomial := roundUp(math.Log(risk) / math.Log1p(-g.Margin))
	population := populationSize(g.Population)
	if math.IsInf(population, 1) {
		return binomial
	}
	// The hardest case is the fewest failing tests that put the rate above the margin.
	allowed := new(big.Rat).Mul(confidence.Decimal(g.Margin), new(big.Rat).SetInt(g.Population))
	failing := populationSize(new(big.Int).Quo(allowed.Num(), allowed.Denom())) + 1
	isEnough := func(n int) bool {
		allPass := confidence.Hypergeometric{Population: population, Failing: failing, Draws: float64(n)}.AtMost(0)
		return !confidence.Exceeds(allPass, risk)
	}
	// Without replacement it never takes more.
	most := int(min(float64(binomial), population))
	return int64(sort.Search(most, isEnough))
}

func roundUp(x float64) int64 { return max(1, int64(math.Ceil(x*(1-sizeTolerance)))) }
