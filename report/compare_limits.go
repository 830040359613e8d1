package report

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// A comparison forecasts the work of each part, in steps of about a nanosecond on one core,
// and cuts short any that would pass its budget. No clock is read, so the machine does not matter.

// Cut is a part of a Comparison that was left out or shortened, since it would take long.
type Cut struct {
	Part Part `json:"part"`
	// Text says what was done instead, as a sentence with no capital or full stop.
	Text string `json:"text"`
}

// Part is what a Cut concerns.
type Part string

// The parts.
const (
	PairwiseSuite Part = "2-way"
	ThreeWaySuite Part = "3-way"
	HighStrengths Part = "strengths"
	RandomTrials  Part = "trials"
)

func (c *Comparison) cut(part Part, format string, args ...any) {
	c.CutShort = append(c.CutShort, Cut{Part: part, Text: fmt.Sprintf(format, args...)})
}

// budget is the work that each part of a comparison may take.
type budget struct {
	highestStrength int
	count           int64   // for the valid tests; at 0 it is what drawing a sample has, so that seeds agree
	pairwise        float64 // for generating the pairwise suite
	strength        float64 // at a strength above 2, for applying the rules, and again for measuring the suites
	randomSuites    float64 // for drawing the fewest random suites, as large as the pairwise one
	trials          float64 // for drawing the uniform trials and measuring their pairs
}

// The budgets were set so that the public models take under ten seconds on two cores
// as usual, and about one when brief. Only the pairwise suite is worth a longer wait.
var (
	briefBudget = budget{highestStrength: 3, count: 3e8, pairwise: 1e9, strength: 2e8, randomSuites: 1e9, trials: 2e8}
	usualBudget = budget{highestStrength: 4, pairwise: 3e10, strength: 1.5e9, randomSuites: 1e10, trials: 1.2e9}
	bestBudget  = budget{highestStrength: 4, pairwise: math.Inf(1), strength: 3e10, randomSuites: 1e12, trials: 2e10}
)

func (o CompareOptions) budget() budget {
	switch {
	case o.Brief:
		return briefBudget
	case o.Effort == covering.Best:
		return bestBudget
	}
	return usualBudget
}

// The work of generating a pairwise suite, before any search for a smaller one. The figures
// are rounded from the fast effort on feature models, and on 8 parameters of 400 values.
const (
	workPerGeneratedPair = 40
	workPerGeneratedCell = 4000
	// The solver's work is done twice: to find the feasible pairs, and to cover them.
	solverPasses = 2
	// maxBriefSearchPairs is the most pairs for which the normal effort searches for under half a second.
	maxBriefSearchPairs = 10_000
)

// pairwiseWork forecasts the generation of a pairwise suite.
func (c *comparer) pairwiseWork() float64 {
	sizes := c.model.Sizes()
	p, q := twoLargest(c.model)
	cells := float64(sizes[p]) * float64(sizes[q]) * float64(len(sizes))
	return workPerGeneratedPair*tuples.Total[float64](sizes, 2) + workPerGeneratedCell*cells + solverPasses*c.meter.PrepareWork(2)
}

// twoLargest returns the inputs with the most values.
func twoLargest(m *model.Model) (p, q int) {
	sizes := m.Sizes()
	order := lists.UpTo(len(sizes))
	slices.SortStableFunc(order, func(a, b int) int { return sizes[b] - sizes[a] })
	return order[0], order[1]
}

// shortenSearch lowers the effort of a brief comparison, unless the model is small.
func (c *comparer) shortenSearch() {
	isSmall := tuples.Total[float64](c.model.Sizes(), 2) <= maxBriefSearchPairs
	if c.options.Brief && !isSmall && c.options.Effort != covering.Fast {
		c.options.Effort = covering.Fast
		c.cut(PairwiseSuite, "the 2-way suite is the first that was found, and a longer search may find a smaller one")
	}
}

// leaveOutPairwise says how large the suite would be: each feasible pair of two parameters needs a test of its own.
func (c *comparer) leaveOutPairwise(ctx context.Context) error {
	p, q := twoLargest(c.model)
	pairs, err := c.meter.Coverage(ctx, nil, 2, p, q)
	if err != nil {
		return err
	}
	c.leastPairwise = int(pairs.Feasible)
	c.cut(PairwiseSuite, "no tests are generated to cover every pair")
	return nil
}

// chooseStrengths takes pairs, and each higher strength at which the suites and a few trials can be measured.
func (c *comparer) chooseStrengths(ctx context.Context) error {
	c.Strengths = []int{1, 2}
	for t := 3; t <= min(c.budget.highestStrength, len(c.model.Inputs())); t++ {
		affordable := c.meter.PrepareWork(t) <= c.budget.strength && c.measuringWork(t) <= c.budget.strength
		// The rules may also turn out to exclude more tuples than can be listed.
		if !affordable || c.meter.Prepare(ctx, t) != nil {
			c.cut(HighStrengths, "coverage of %s or more is not measured", words.Count(t, "value"))
			break
		}
		c.Strengths = append(c.Strengths, t)
	}
	return ctx.Err()
}

// measuringWork is the least work at a strength: that for each suite, and for the fewest trials.
func (c *comparer) measuringWork(t int) float64 {
	trials := float64(minTrials * len(c.randoms))
	work := trials * c.curveWork(c.measuredTests(t), t)
	for _, s := range c.Strategies {
		work += c.curveWork(s.Tests, t)
	}
	if t <= maxCurveStrength {
		for _, w := range c.options.Weighings {
			work += (trials + float64(len(c.Strategies))) * c.weighingWork(w, t)
		}
	}
	return work
}

// The work of a curve; package tuples explains the terms. The figures are rounded from the times of 20
// to 8,000 tests of the public models at strengths 2 to 4, which they mostly match within a factor of two.
const (
	workPerCurve       = 10_000
	workPerIndexedCell = 12
	workPerPrefix      = 400
	workPerRow         = 6
	workPerRowAndTile  = 4
	workPerSlotAndTile = 10
	valuesPerTile      = 256
	rowsReadPerSlot    = 100 // at most, since a slot that is full stops early
	// Where the rows fall into few groups, each is a bit set, and each slot may read all its words.
	maxBitGroups       = 48
	maxBitSlots        = 1024
	workPerSlotAndWord = 4
)

// curveWork forecasts measuring so many tests at strength t.
func (c *comparer) curveWork(tests, t int) float64 {
	sizes := c.model.Sizes()
	rows := float64(tests)
	prefixes := tuples.Choose(len(sizes), t-1)
	// These are whole numbers, since processors that fuse a product with a sum would round fractions differently.
	slots := min(rows, math.Ceil(tuples.Total[float64](sizes, t-1)/prefixes))
	rowsRead := min(rows, rowsReadPerSlot*slots)
	// On average, one in t of the parameters comes after a prefix.
	tiles := 1 + math.Round(tuples.Total[float64](sizes, 1)/float64(valuesPerTile*t))
	perPrefix := workPerPrefix + rowsRead*(workPerRow+workPerRowAndTile*tiles) + slots*tiles*workPerSlotAndTile
	if groups := tuples.Total[float64](sizes, t-2) / tuples.Choose(len(sizes), t-2); groups <= maxBitGroups {
		perPrefix += workPerSlotAndWord * min(slots, maxBitSlots) * float64(bitset.Words(tests))
	}
	return workPerCurve + workPerIndexedCell*rows*float64(len(sizes)) + prefixes*perPrefix
}
