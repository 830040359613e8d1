package solve

import (
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/parallel"
)

// hopelessPercent of the limit on rows is where the best candidate ends the rounds, by rule of thumb.
const hopelessPercent = 110

// candidate is a search for a structured array, with the best suite that its arrays have grown into.
type candidate struct {
	search construct.Search
	rows   suite
	// estimate is the rows that the suite is likely to shrink to, in tenths.
	estimate int
}

// successiveHalving shares steps among the searches for structured arrays, and
// returns the best suites, best first. It passes the steps of each round to spend.
//
// Which search suits a problem is not known beforehand. So all run for a round,
// the best third go on, and so on until a few are left. Each round has the same
// steps, so the survivors get ever more. See Jamieson and Talwalkar (2016,
// "Non-stochastic Best Arm Identification and Hyperparameter Optimization").
func successiveHalving(ctx context.Context, p *problem.Problem, s shape, rowLimit int, steps int64, seed uint64, spend func(steps int64)) []suite {
	// Structure pays on the large columns; the others are grown.
	values := s.sizes[0]
	var candidates []*candidate
	for _, search := range construct.Searches(s.strength, s.largeColumns(), values, rowLimit, seed) {
		candidates = append(candidates, &candidate{search: search})
	}
	// Rating a candidate takes a whole run of IPOG, and may use a quarter of the steps.
	ratingSteps := int64(rowLimit) * (p.TuplesPerTest()*int64(4+values) + int64(150*len(p.Base)))
	affordable := workers * steps / (4 * ratingSteps)
	candidates = candidates[:min(int64(len(candidates)), affordable)]

	rounds := int64(1)
	for n := len(candidates); n > workers; n = survivors(n) {
		rounds++
	}
	for round := int64(0); round < rounds && len(candidates) > 0; round++ {
		n := int64(len(candidates))
		share := min(n, workers) * steps / (rounds * n)
		searchSteps := max(share-ratingSteps, ratingSteps/2)
		err := parallel.Each(ctx, len(candidates), func(i int) error {
			return candidates[i].run(ctx, p, s, searchSteps)
		})
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c.rows == nil })
		slices.SortStableFunc(candidates, func(a, b *candidate) int { return a.estimate - b.estimate })
		candidates = candidates[:survivors(len(candidates))]
		spend(steps / rounds)
		if err != nil || len(candidates) > 0 && 10*candidates[0].estimate > hopelessPercent*rowLimit {
			break
		}
	}
	suites := make([]suite, len(candidates))
	for i, c := range candidates {
		suites[i] = c.rows
	}
	return suites
}

// survivors is how many of n candidates go on: a third, but enough for the workers.
func survivors(n int) int { return min(n, max((n+2)/3, workers)) }

// run searches on, and rates the array if it is new.
func (c *candidate) run(ctx context.Context, p *problem.Problem, s shape, steps int64) error {
	improved := c.search.Improve(ctx, steps)
	if !improved && c.rows != nil {
		return nil
	}
	array := c.search.Array()
	rows, err := completeArray(ctx, p, s, array)
	if err != nil {
		return err
	}
	// The array's own rows are taken to stay, and nine in ten of those that IPOG added.
	estimate := 10*len(array) + 9*(len(rows)-len(array))
	if c.rows == nil || estimate < c.estimate {
		c.rows, c.estimate = rows, estimate
	}
	return nil
}
