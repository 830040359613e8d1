package sampling

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/confidence"
	"github.com/tway/tway/internal/words"
)

// Results counts draws. A test that was drawn several times counts as often.
type Results struct {
	// Tests were run, and Failures are among them.
	Tests    int64 `json:"tests"`
	Failures int64 `json:"failures"`
	// NotRun were drawn but have no result. Each counts against whichever bound it would weaken.
	NotRun int64 `json:"not_run"`
}

func (r Results) draws() int64 { return r.Tests + r.NotRun }

func (r *Results) add(outcome coded.Outcome, draws int64) {
	if outcome == coded.NotRun {
		r.NotRun += draws
	} else {
		r.Tests += draws
	}
	if outcome == coded.Failed {
		r.Failures += draws
	}
}

// ResultsOf counts the tests of a simple random sample. One with a Design needs EvidenceOf.
func ResultsOf(s *coded.Suite) (Results, error) {
	e, err := EvidenceOf(s)
	if err != nil {
		return Results{}, err
	}
	if e.Design != Simple {
		return Results{}, fmt.Errorf("%s is a %s sample, so its counts alone give no bound", s.Name, e.Design)
	}
	return e.Total(), nil
}

// Bounds are confidence bounds on the failure rate: Clopper and Pearson's, hypergeometric
// for a population, or Chernoff's over strata. They hold only if the tests were drawn at random.
type Bounds struct {
	Rate float64 `json:"rate"` // among the tests that were run, with each stratum weighed by its share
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
	return boundsOf([]StratumResults{{Share: 1, Results: r, rows: populationSize(population)}}, level), nil
}

// Estimate returns what the evidence proves about the failure rate, and about that of each stratum by
// itself if there are any. A population is for a simple sample; any other carries its own.
func (e *Evidence) Estimate(level float64, population *big.Int) (all Bounds, byStratum []Bounds, err error) {
	if e.Design == Simple {
		all, err = e.estimateSimple(level, population)
		return all, nil, err
	}
	if population != nil {
		return all, nil, fmt.Errorf("a %s sample carries its own population, so none can be given", e.Design)
	}
	if err := confidence.Check(level); err != nil {
		return all, nil, err
	}
	strata := e.Strata
	if unseen := e.UnseenShare(); unseen > 0 {
		strata = append(slices.Clone(strata), StratumResults{Share: unseen})
	}
	if e.Design.IsStratified() {
		for _, h := range e.Strata {
			h.Share = 1
			byStratum = append(byStratum, boundsOf([]StratumResults{h}, level))
		}
	}
	return boundsOf(strata, level), byStratum, nil
}

// UnseenShare is that of the strata of which the suite has no test. The bounds allow for any rate in them.
func (e *Evidence) UnseenShare() float64 {
	unseen := 1.0
	for _, h := range e.Strata {
		unseen -= h.Share
	}
	if unseen < shareTolerance {
		return 0
	}
	return unseen
}

// estimateSimple returns bounds that hold whether or not rows that are alike are one test.
func (e *Evidence) estimateSimple(level float64, population *big.Int) (Bounds, error) {
	bounds, err := Estimate(e.Total(), level, population)
	if err != nil || e.IfAlikeAreRepeats == nil {
		return bounds, err
	}
	other, err := Estimate(*e.IfAlikeAreRepeats, level, population)
	bounds.Upper = max(bounds.Upper, other.Upper)
	bounds.Lower = min(bounds.Lower, other.Lower)
	bounds.TwoSided = [2]float64{min(bounds.TwoSided[0], other.TwoSided[0]), max(bounds.TwoSided[1], other.TwoSided[1])}
	return bounds, err
}

// boundsOf takes the draws that were not run for failures in an upper bound, and for passes
// in a lower one. Why a test was skipped may have to do with whether it would fail.
func boundsOf(strata []StratumResults, level float64) Bounds {
	var worst, best confidence.Stratified
	var failing, run float64 // shares of the population
	for _, h := range strata {
		sample := confidence.Sample{Draws: h.draws(), Failures: h.Failures, Population: h.rows}
		best = append(best, confidence.Stratum{Share: h.Share, Sample: sample})
		sample.Failures += h.NotRun
		worst = append(worst, confidence.Stratum{Share: h.Share, Sample: sample})
		if h.Tests > 0 {
			failing += h.Share * (float64(h.Failures) / float64(h.Tests))
			run += h.Share
		}
	}
	risk := confidence.Risk(level)
	bounds := Bounds{
		Upper:    worst.Upper(risk),
		Lower:    best.Lower(risk),
		TwoSided: [2]float64{best.Lower(risk / 2), worst.Upper(risk / 2)},
	}
	if run > 0 {
		bounds.Rate = failing / run
	}
	return bounds
}

func (r Results) check(population *big.Int) error {
	switch {
	case r.Tests < 1 || r.Tests > maxResults:
		return errors.New("the number of tests must be from 1 to a trillion")
	case r.Failures < 0 || r.Failures > r.Tests:
		return fmt.Errorf("%s can have from 0 to %s failures, not %s",
			words.Count(r.Tests, "test"), words.Number(r.Tests), words.Number(r.Failures))
	case r.NotRun < 0 || r.NotRun > maxResults:
		return errors.New("the number of tests that were not run must be from 0 to a trillion")
	case population != nil && population.Cmp(big.NewInt(r.draws())) < 0:
		return fmt.Errorf("a population of %s gives at most that many different tests, not %s", words.Big(population), words.Number(r.draws()))
	}
	return nil
}
