package report

import (
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/sampling"
)

// Where the verdict changes its words.
const (
	nearlyAllPairs = 0.95 // a share of the pairs
	aboutAsWell    = 0.03 // a difference in the share of the triples
)

// verdict says in a sentence how random tests do against pairwise ones.
func (c *comparer) verdict() string {
	pairwise, random := c.pairwise(), c.Strategy(randomName)
	median := c.ToComplete.Median
	needed := c.ToComplete.Describe(median)
	if median != nil {
		needed = "about " + needed
	}
	if pairwise == nil {
		return c.verdictWithoutPairwise(needed)
	}
	if median != nil && *median <= pairwise.Tests {
		return fmt.Sprintf("Random does as well as pairwise here: %s random tests cover every pair, against %s pairwise ones.",
			needed, words.Number(pairwise.Tests))
	}

	share := metrics.Percent(random.Coverage[2])
	size := words.Count(random.Tests, "test")
	if random.Tests == pairwise.Tests {
		size = "the same " + size
	}
	if random.Coverage[2] >= nearlyAllPairs && random.Tests <= pairwise.Tests {
		return fmt.Sprintf("Random does nearly as well here: with %s it covers %s of the pairs, but to cover them all it takes %s where pairwise takes %s.",
			size, share, needed, words.Number(pairwise.Tests))
	}

	onTriples := ""
	// With three parameters each test is one triple, so any two suites of one size tie.
	triplesCanDiffer := len(c.model.Inputs()) > 3
	if triplesCanDiffer && slices.Contains(c.Strengths, 3) && random.Coverage[3] >= pairwise.Coverage[3]-aboutAsWell {
		onTriples = ", though on triples they do about as well or better"
	}
	const most = 95 // one of the Milestones
	return fmt.Sprintf("Pairwise covers every pair in %s, while random tests cover %s with %s and need %s to cover them all%s. For %d%% of the pairs, pairwise needs %s and random %s.",
		words.Count(pairwise.Tests, "test"), share, size, needed, onTriples, most, pairwise.DescribeNeeded(most), random.DescribeNeeded(most))
}

// verdictWithoutPairwise goes by the least size of a pairwise suite, given the random tests that cover every pair.
func (c *comparer) verdictWithoutPairwise(needed string) string {
	random := c.Strategy(randomName)
	verdict := fmt.Sprintf("Pairwise needs at least %s, and would take long to generate. Random tests cover %s of the pairs with %s",
		words.Count(c.leastPairwise, "test"), metrics.Percent(random.Coverage[2]), words.Count(random.Tests, "test"))
	if expected, known := sampling.ExpectedCoverage(c.model, 2, c.leastPairwise); known && c.leastPairwise > random.Tests {
		return fmt.Sprintf("%s, and on average %s with %s.", verdict, metrics.Percent(expected), words.Number(c.leastPairwise))
	}
	return fmt.Sprintf("%s, and need %s to cover them all.", verdict, needed)
}
