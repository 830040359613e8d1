package sampling

import (
	"cmp"
	"context"
	"math/big"
	"math/rand/v2"

	"github.com/tway/tway/internal/space"
)

// These trade the time that an estimate takes against its error.
const (
	// maxTrials bounds the draws that measure the share of valid tests.
	maxTrials = 200_000
	// enoughAccepted ends the trials early, with a relative standard error of at most 1/√10,000 = 1%.
	enoughAccepted = 10_000
	// leastAccepted makes rejection sampling worth its cost, which is then up to 2,000 draws a test.
	leastAccepted = 100
	// hopelessTrials ends the trials if none was valid, where a share that is worth it would give about 10.
	hopelessTrials = maxTrials / 10
	// leastEstimateSteps is enough for maxTrials on a model of a few dozen parameters.
	leastEstimateSteps = 300_000_000
	// trialsPerCheck is how often the trials look at their work, which may not pass the budget of the count.
	trialsPerCheck = 100
	// Knuth's estimate averages knuthPaths random paths, or as many as hold knuthValues
	// values, or as take knuthShare of the budget of the count.
	knuthPaths  = 200
	knuthValues = 40_000
	knuthShare  = 0.25
)

// newSizeStream has a fixed seed, since the size belongs to the model and not to a draw.
func newSizeStream() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

// estimateByRejection estimates the size of a population whose count left out some
// rules. If enough of the counted tests obey those too, their share gives the
// size, and rejection sampling draws uniformly. Otherwise it is not Uniform.
func (p *Population) estimateByRejection(ctx context.Context) error {
	accepted, trials, err := p.tryRejectionSampling(ctx, p.count)
	if err != nil {
		return err
	}
	p.Uniform = accepted >= leastAccepted
	p.Size.Mul(p.Size, big.NewInt(accepted))
	p.Size.Quo(p.Size, big.NewInt(trials))
	return nil
}

// tryRejectionSampling draws from counted tests, and says how many of the draws were valid.
func (p *Population) tryRejectionSampling(ctx context.Context, count *space.ModelCount) (accepted, trials int64, err error) {
	source := p.newSource(newSizeStream())
	propose := source.proposeFrom(ctx, count)
	test := p.space.EmptyTest()
	for ; trials < maxTrials && accepted < enoughAccepted; trials++ {
		if trials == hopelessTrials && accepted == 0 {
			break
		}
		if trials%trialsPerCheck == 0 {
			done := max(float64(trials)/maxTrials, float64(accepted)/enoughAccepted, float64(source.work())/p.options.estimateSteps())
			if done >= 1 {
				break
			}
			p.options.report("trying random tests on the rules", done)
		}
		valid, err := propose(test)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return 0, 0, err
		}
		if valid {
			accepted++
		}
	}
	return accepted, trials, nil
}

// estimateByPaths sets the size to the mean, over random paths from the empty test
// to a valid one, of the product of the numbers of choices on the way. It follows
// Knuth (1975), "Estimating the efficiency of backtrack programs".
func (p *Population) estimateByPaths(ctx context.Context) error {
	source := p.newSource(newSizeStream())
	source.builder = p.space.NewTestBuilder()
	mostPaths := min(knuthPaths, 1+knuthValues/len(p.Model.Inputs()))
	mostWork := knuthShare * p.options.estimateSteps()
	sum := new(big.Int)
	paths := 0
	for done := 0.0; done < 1; {
		p.options.report("estimating the valid tests", done)
		choices, err := source.walkPath(ctx)
		if err != nil {
			return err
		}
		sum.Add(sum, choices)
		paths++
		done = max(float64(paths)/float64(mostPaths), float64(source.work())/mostWork)
	}
	p.Size.Quo(sum, big.NewInt(int64(paths)))
	return nil
}
