package confidence

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestProportionalStrataWithNoFailureGiveThePlainBound(t *testing.T) {
	unlimited := math.Inf(1)
	s := Stratified{{0.7, Sample{210, 0, unlimited}}, {0.2, Sample{60, 0, unlimited}}, {0.1, Sample{30, 0, unlimited}}}
	for _, risk := range []float64{0.05, 1e-7, 1e-15} {
		if got, want := s.Upper(risk), 1-math.Pow(risk, 1.0/300); math.Abs(got-want) > 1e-9 {
			t.Errorf("at the risk %g the bound is %g, want %g", risk, got, want)
		}
	}
}

// It adds up the chance of every result at which a bound misses.
func TestStratifiedBoundsMissNoMoreThanTheRisk(t *testing.T) {
	const risk = 0.1
	random := rand.New(rand.NewPCG(1, 1))
	for range 25 {
		first := math.Pow(random.Float64(), 3)
		shares := [2]float64{first, 1 - first}
		draws := [2]int64{1 + random.Int64N(6), 1 + random.Int64N(14)}
		rates := [2]float64{random.Float64(), math.Pow(random.Float64(), 2)}
		truth := shares[0]*rates[0] + shares[1]*rates[1]
		var tooLow, tooHigh float64
		for a := range draws[0] + 1 {
			for b := range draws[1] + 1 {
				var s Stratified
				chance := 1.0
				for h, failures := range []int64{a, b} {
					s = append(s, Stratum{shares[h], Sample{draws[h], failures, math.Inf(1)}})
					chance *= distuv.Binomial{N: float64(draws[h]), P: rates[h]}.Prob(float64(failures))
				}
				if s.Upper(risk) < truth {
					tooLow += chance
				}
				if s.Lower(risk) > truth {
					tooHigh += chance
				}
			}
		}
		if max(tooLow, tooHigh) > risk {
			t.Errorf("shares %v, draws %v, rates %v: the bounds miss with the chances %g and %g", shares, draws, rates, tooLow, tooHigh)
		}
	}
}

func TestBoundsInTheFarthestTail(t *testing.T) {
	// With every draw failing, the chance is the rate to the power of the draws.
	const risk = 1e-15
	if got, want := (Sample{20, 20, math.Inf(1)}).Lower(risk), math.Pow(risk, 1.0/20); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("the lower bound is %g, want %g", got, want)
	}
}
