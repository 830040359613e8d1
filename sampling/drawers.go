package sampling

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/sampleuv"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// drawer fills the inputs of a valid test.
type drawer func(test []model.Code) error

// proposer fills the inputs of a test, which may repeat an earlier one, and says whether it is valid.
type proposer func(test []model.Code) (valid bool, err error)

// The second half of the generator's seed, which keeps the two kinds of draw
// apart. The numbers are arbitrary, but every seeded result depends on them.
const (
	testStream = 0x7761
	rowStream  = 0x7261
)

const (
	// maxUrn is the most tests whose weights are listed. It trades memory against
	// the repeats that slow a weighted draw of most of a population.
	maxUrn = 2_000_000
	// maxRepeats is how many repeats in a row count as having no new test left.
	// It trades the time to give up against the chance to find a rare test.
	maxRepeats = 100_000
	// maxPresized bounds the memory that is set aside before any test is drawn.
	maxPresized = 1 << 20
)

// newDrawer picks the way to draw different tests that suits the population. It makes room for n of them.
func (p *Population) newDrawer(ctx context.Context, n int, options DrawOptions, source *source) (drawer, error) {
	isNumbered := p.Exact && p.Size.IsInt64()
	switch {
	case isNumbered && !options.Weighted:
		return p.drawByShuffling(ctx, source), nil
	case isNumbered && p.Size.Int64() <= maxUrn:
		return p.drawFromUrn(ctx, source.random), nil
	case !p.Uniform && !options.NonUniform:
		return nil, p.notUniform()
	case !p.Uniform:
		return p.drawByRejection(ctx, n, source.proposeStepwise(ctx, options.Weighted)), nil
	}
	count, err := p.countFor(ctx, options)
	if err != nil {
		return nil, err
	}
	return p.drawByRejection(ctx, n, source.proposeFrom(ctx, count)), nil
}

// countFor returns the count to draw from. Weights may favour the tests that
// rejection sampling rejects, so then it must be tried again.
func (p *Population) countFor(ctx context.Context, options DrawOptions) (*space.ModelCount, error) {
	if !options.Weighted {
		return p.count, nil
	}
	count := p.count.Weighted()
	if count.Exact {
		return count, nil
	}
	accepted, _, err := p.tryRejectionSampling(ctx, count)
	if err == nil && accepted == 0 {
		err = fmt.Errorf("%s: the weights favour tests that the rules forbid, and the rules are too tangled to count; draw without the weights", words.Printable(p.Model.Name))
	}
	return count, err
}

// drawByShuffling goes through the tests' numbers in a Fisher–Yates shuffle. It
// stores only the places that have changed, so the population may be vast.
func (p *Population) drawByShuffling(ctx context.Context, source *source) drawer {
	left := p.Size.Uint64()
	moved := map[uint64]uint64{}
	numberAt := func(place uint64) uint64 {
		if number, ok := moved[place]; ok {
			return number
		}
		return place
	}
	return func(test []model.Code) error {
		source.proposals++
		place := source.random.Uint64N(left)
		p.count.Test(numberAt(place), test)
		left--
		moved[place] = numberAt(left)
		return ctx.Err()
	}
}

// drawFromUrn lists every test with its weight, so that even the last can be drawn at once.
func (p *Population) drawFromUrn(ctx context.Context, random *rand.Rand) drawer {
	inputs := p.Model.Inputs()
	weights := make([]float64, p.Size.Int64())
	listed := p.space.EmptyTest()
	for number := range weights {
		p.count.Test(uint64(number), listed)
		weights[number] = 1
		for i := range inputs {
			weights[number] *= float64(weightOf(&inputs[i].Values[listed[i]]))
		}
	}
	urn := sampleuv.NewWeighted(weights, random)
	return func(test []model.Code) error {
		number, _ := urn.Take()
		p.count.Test(uint64(number), test)
		return ctx.Err()
	}
}

func weightOf(v *model.Value) int { return max(v.Weight, 1) }

// drawByRejection takes proposals until one is valid and new. It remembers only
// hashes, so a test is also passed over if an earlier one had the same hash.
func (p *Population) drawByRejection(ctx context.Context, n int, propose proposer) drawer {
	seen := make(map[uint64]struct{}, min(n, maxPresized))
	inputs := len(p.Model.Inputs())
	draw := drawWithReplacement(ctx, propose)
	return func(test []model.Code) error {
		for range maxRepeats {
			if err := draw(test); err != nil {
				return err
			}
			hash := hashCodes(test[:inputs])
			if _, repeated := seen[hash]; !repeated {
				seen[hash] = struct{}{}
				return nil
			}
		}
		return fmt.Errorf("after %s, the draws only repeat; ask for no more than that", words.Count(len(seen), "different test"))
	}
}

// drawWithReplacement takes proposals until one is valid.
func drawWithReplacement(ctx context.Context, propose proposer) drawer {
	return func(test []model.Code) error {
		for {
			valid, err := propose(test)
			if err := cmp.Or(err, ctx.Err()); err != nil || valid {
				return err
			}
		}
	}
}

// hashCodes is a multiplicative hash, in which a shift feeds the high bits back into the low ones.
func hashCodes(codes []model.Code) uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15 // 2^64 ÷ φ
	hash := uint64(0)
	for _, code := range codes {
		mixed := hash ^ (hash >> 29) ^ uint64(code)
		hash = (mixed + 1) * goldenRatio
	}
	return hash
}
