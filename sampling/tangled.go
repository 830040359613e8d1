package sampling

import (
	"cmp"
	"context"
	"math/big"
	"math/rand/v2"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// estimate sizes a population whose census left out rules that it could not
// count. If enough of the census's tests obey them, drawing from it and
// rejecting the rest is still uniform.
func (p *Population) estimate(ctx context.Context) error {
	const maxTrials, enough, least = 200_000, 10_000, 100
	random, repairer, test := rand.New(rand.NewPCG(1, 1)), p.space.NewRepairer(), p.space.EmptyTest()
	draw := p.census.Drawer(random)
	var trials, accepted int64
	for ; trials < maxTrials && accepted < enough; trials++ {
		draw(test)
		valid, err := repairer.Valid(ctx, test)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if valid {
			accepted++
		}
	}
	if p.Uniform = accepted >= least; p.Uniform {
		p.Size.Quo(p.Size.Mul(p.Size, big.NewInt(accepted)), big.NewInt(trials))
		return nil
	}
	// Knuth's estimate: the mean product of the numbers of choices along a path.
	const paths = 200
	p.Size.SetInt64(0)
	for range paths {
		choices, err := p.stepwise(ctx, repairer, random, false, test)
		if err != nil {
			return err
		}
		p.Size.Add(p.Size, choices)
	}
	p.Size.Quo(p.Size, big.NewInt(paths))
	return nil
}

// stepwise draws a valid test a value at a time, which favours the tests with
// few alternatives. It returns the product of the numbers of values that it chose among.
func (p *Population) stepwise(ctx context.Context, repairer *space.Repairer, random *rand.Rand, weighted bool, test []model.Code) (*big.Int, error) {
	copy(test, p.space.EmptyTest())
	choices := big.NewInt(1)
	for i, parameter := range p.Model.Inputs() {
		chosen, possible, total := model.Empty, int64(0), 0
		for v := range parameter.Values {
			test[i] = model.Code(v)
			if ok, err := repairer.Possible(ctx, test); err != nil {
				return nil, err
			} else if !ok {
				continue
			}
			weight := 1
			if weighted {
				weight = max(parameter.Values[v].Weight, 1)
			}
			if possible, total = possible+1, total+weight; random.IntN(total) < weight {
				chosen = test[i]
			}
		}
		test[i] = chosen
		choices.Mul(choices, big.NewInt(possible))
	}
	return choices, ctx.Err()
}
