package sampling

import (
	"cmp"
	"context"
	"math/big"
	"math/rand/v2"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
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
	// Knuth's estimate averages knuthPaths random paths, or as many as hold knuthValues values.
	knuthPaths  = 200
	knuthValues = 40_000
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
	repairer := p.space.NewRepairer()
	test := p.space.EmptyTest()
	draw := count.Drawer(newSizeStream())
	for ; trials < maxTrials && accepted < enoughAccepted; trials++ {
		if trials == hopelessTrials && accepted == 0 {
			break
		}
		draw(test)
		valid, err := repairer.Valid(ctx, test)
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
	test := p.space.EmptyTest()
	drawer := stepwiseDrawer{space: p.space, builder: p.space.NewTestBuilder(), random: newSizeStream()}
	sum := new(big.Int)
	paths := min(knuthPaths, 1+knuthValues/len(p.Model.Inputs()))
	for range paths {
		choices, err := drawer.draw(ctx, test)
		if err != nil {
			return err
		}
		sum.Add(sum, choices)
	}
	p.Size.Quo(sum, big.NewInt(int64(paths)))
	return nil
}

// stepwiseDrawer draws valid tests a value at a time, which favours the tests with few alternatives.
type stepwiseDrawer struct {
	space    *space.Space
	builder  *space.TestBuilder
	random   *rand.Rand
	weighted bool
}

// draw fills a test's inputs, and returns the product of the numbers of values that it chose among.
func (d stepwiseDrawer) draw(ctx context.Context, test []model.Code) (*big.Int, error) {
	d.builder.Reset()
	choices := big.NewInt(1)
	for parameter := range d.space.Model.Inputs() {
		feasible, err := d.choose(ctx, test, parameter)
		if err != nil {
			return nil, err
		}
		choices.Mul(choices, big.NewInt(feasible))
	}
	return choices, ctx.Err()
}

// choose gives a parameter one of the values with which the test can still be completed, and counts those.
func (d stepwiseDrawer) choose(ctx context.Context, test []model.Code, parameter int) (feasible int64, err error) {
	values := d.space.Model.Parameters[parameter].Values
	chosen := model.Empty
	totalWeight := 0
	for v := range values {
		possible, err := d.builder.Possible(ctx, parameter, model.Code(v))
		if err != nil {
			return 0, err
		}
		if !possible {
			continue
		}
		feasible++
		weight := 1
		if d.weighted {
			weight = weightOf(&values[v])
		}
		// A reservoir of one: each value takes over with its share of the weight so far.
		totalWeight += weight
		if d.random.IntN(totalWeight) < weight {
			chosen = model.Code(v)
		}
	}
	test[parameter] = chosen
	return feasible, d.builder.Set(ctx, parameter, chosen)
}
