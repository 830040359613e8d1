package sampling

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/confidence"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

// Results counts tests that were run.
type Results struct {
	Tests    int64 `json:"tests"`
	Failures int64 `json:"failures"`
}

// ResultsOf counts a suite's passed and failed tests.
func ResultsOf(s *coded.Suite) (r Results, err error) {
	if err := s.CheckCertain("an estimate"); err != nil {
		return r, err
	}
	for _, outcome := range s.Outcomes {
		if outcome != coded.NotRun {
			r.Tests++
		}
		if outcome == coded.Failed {
			r.Failures++
		}
	}
	if r.Tests == 0 {
		return r, remedy.Ask("%s has no test that passed or failed", s.Name).
			With(remedy.Result.Set("COLUMN", "to name its column of results"))
	}
	return r, nil
}

// Bounds are exact confidence bounds on the failure rate: Clopper and Pearson's,
// or hypergeometric for a population. They hold only if the tests were drawn at random.
type Bounds struct {
	Rate float64 `json:"rate"` // as observed
	// Upper and Lower are each one-sided.
	Upper float64 `json:"upper_bound"`
	Lower float64 `json:"lower_bound"`
	// TwoSided puts half of the risk at each end.
	TwoSided [2]float64 `json:"two_sided"`
}

// maxResults keeps the sums for a bound quick.
const maxResults = 1e12

// Estimate returns what results prove about the failure rate, at a level of confidence.
func Estimate(r Results, level float64, population *big.Int) (Bounds, error) {
	if err := cmp.Or(confidence.Check(level), checkPopulation(population), r.check(population)); err != nil {
		return Bounds{}, err
	}
	risk := confidence.Risk(level)
	sample := confidence.Sample{Draws: r.Tests, Failures: r.Failures, Population: populationSize(population)}
	return Bounds{
		Rate:     float64(r.Failures) / float64(r.Tests),
		Upper:    sample.Upper(risk),
		Lower:    sample.Lower(risk),
		TwoSided: sample.Interval(risk),
	}, nil
}

func (r Results) check(population *big.Int) error {
	switch {
	case r.Tests < 1 || r.Tests > maxResults:
		return errors.New("the number of tests must be from 1 to a trillion")
	case r.Failures < 0 || r.Failures > r.Tests:
		return fmt.Errorf("%s can have from 0 to %s failures, not %s",
			words.Count(r.Tests, "test"), words.Number(r.Tests), words.Number(r.Failures))
	case population != nil && population.Cmp(big.NewInt(r.Tests)) < 0:
		return fmt.Errorf("a population of %s gives at most that many different tests, not %s", words.Big(population), words.Number(r.Tests))
	}
	return nil
}
