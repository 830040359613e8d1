package sampling

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/tway/tway/internal/confidence"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The figures in these tables were worked out independently of this code.

func TestSize(t *testing.T) {
	million := big.NewInt(1e6)
	for want, goal := range map[int64]Goal{
		385: {Confidence: 0.95, Margin: 0.05}, 278: {Confidence: 0.95, Margin: 0.05, Population: big.NewInt(1000)},
		654: {Confidence: 0.9, Margin: 0.03, Population: big.NewInt(5000)}, 6240: {Confidence: 0.99, Margin: 0.01, Population: big.NewInt(10_000)},
		16_317: {Confidence: 0.99, Margin: 0.01, Population: million}, 16_369: {Confidence: 0.99, Margin: 0.01, Population: million, Z: 2.58},
		16_588: {Confidence: 0.99, Margin: 0.01, Population: new(big.Int).Lsh(million, 5000)},
		400:    {Confidence: 0.95, Margin: 0.05, Z: 2}, 139: {Confidence: 0.95, Margin: 0.05, ExpectedRate: 0.1}, 1: {Confidence: 0.99, Margin: 0.01, Population: big.NewInt(1)},
	} {
		if got := must(Size(goal)).Margin; got != want {
			t.Errorf("%+v: %d tests, want %d", goal, got, want)
		}
	}
	for want, goal := range map[int64]Goal{
		299: {Confidence: 0.95, Margin: 0.01}, 459: {Confidence: 0.99, Margin: 0.01, Population: new(big.Int).Lsh(million, 80)}, 4603: {Confidence: 0.99, Margin: 0.001},
		460_515: {Confidence: 0.99, Margin: 0.00001}, 342_066: {Confidence: 0.99, Margin: 0.00001, Population: million},
		19: {Confidence: 0.95, Margin: 0.01, Population: big.NewInt(20)}, 2: {Confidence: 0.75, Margin: 0.5},
	} {
		if got := must(Size(goal)).ZeroFailure; got != want {
			t.Errorf("%+v: %d must pass, want %d", goal, got, want)
		}
	}
}

func TestEstimate(t *testing.T) {
	three, vastRun := must(Estimate(Results{Tests: 200, Failures: 3}, 0.95, nil)), must(Estimate(Results{Tests: 1e8, Failures: 5e7}, 0.95, nil))
	for i, c := range [][2]float64{
		{must(Estimate(Results{Tests: 16_369, Failures: 0}, 0.99, nil)).Upper, 0.000281295}, {three.Upper, 0.0383097}, {three.TwoSided[0], 0.00310411}, {three.TwoSided[1], 0.0432083},
		{must(Estimate(Results{Tests: 200, Failures: 3}, 0.95, big.NewInt(1e15))).Upper, 0.0383097}, {must(Estimate(Results{Tests: 342_066, Failures: 0}, 0.99, big.NewInt(1e6))).Upper, 0.00001},
		{must(Estimate(Results{Tests: 1e9, Failures: 0}, 0.99, nil)).Upper, -math.Expm1(math.Log(0.01) / 1e9)}, {must(Estimate(Results{Tests: 7, Failures: 7}, 0.9, nil)).Upper, 1},
		{vastRun.TwoSided[1], 0.5 + 1.959964*0.5/1e4}, {must(Estimate(Results{Tests: 10, Failures: 3}, 0.9, big.NewInt(10))).Lower, 0.3},
	} {
		if !scalar.EqualWithinRel(c[0], c[1], 2e-6) {
			t.Errorf("case %d: %v, want %v", i, c[0], c[1])
		}
	}
}

func TestHypergeometricAgreesWithFractions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		population := 1 + random.Int64N(400)
		failing, draws, ways := random.Int64N(population+1), random.Int64N(population+1), new(big.Int)
		k := random.Int64N(draws + 1)
		for i := range k + 1 {
			ways.Add(ways, new(big.Int).Mul(new(big.Int).Binomial(failing, i), new(big.Int).Binomial(population-failing, draws-i)))
		}
		want, _ := new(big.Rat).SetFrac(ways, new(big.Int).Binomial(population, draws)).Float64()
		h := confidence.Hypergeometric{Population: float64(population), Failing: float64(failing), Draws: float64(draws)}
		if got := h.AtMost(float64(k)); !scalar.EqualWithinRel(got, want, 1e-11) {
			t.Errorf("%+v, at most %d: %v, want %v", h, k, got, want)
		}
	}
}

func TestBoundsHoldAtTheirConfidence(t *testing.T) {
	const trials, tests, confidence = 3000, 150, 0.9
	random := rand.New(rand.NewPCG(2, 2))
	for _, population := range []*big.Int{nil, big.NewInt(400)} {
		for _, rate := range []float64{0.02, 0.3} {
			oneSided, twoSided := 0.0, 0.0
			for range trials {
				results, left, failing := Results{Tests: tests}, 400.0, 400*rate
				for range tests {
					fails := random.Float64() < failing/left
					if fails {
						results.Failures++
					}
					if population != nil {
						left, failing = left-1, 400*rate-float64(results.Failures)
					}
				}
				bounds := must(Estimate(results, confidence, population))
				if rate <= bounds.Upper {
					oneSided++
				}
				if bounds.TwoSided[0] <= rate && rate <= bounds.TwoSided[1] {
					twoSided++
				}
			}
			// Exact bounds err on the safe side, but not absurdly.
			if low, high := min(oneSided, twoSided)/trials, max(oneSided, twoSided)/trials; low < confidence-0.01 || high > 0.995 {
				t.Errorf("population %v, rate %v: the bounds held %v to %v of the time", population, rate, low, high)
			}
		}
	}
}
