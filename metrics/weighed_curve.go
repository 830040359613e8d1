package metrics

import (
	"context"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
)

// WeighedCurve is a Curve in which tuples count by their weight: Covered[i] is Weighed.Covered for the first i+1 tests.
type WeighedCurve struct {
	Strength int
	Covered  []float64
}

// After is the share that the first n tests cover.
func (c WeighedCurve) After(n int) float64 {
	n = min(n, len(c.Covered))
	if n == 0 {
		return 0
	}
	return c.Covered[n-1]
}

// WeighedCurve returns the weighed coverage at strength t after each test. It is empty if nothing has weight.
func (a *Audit) WeighedCurve(ctx context.Context, w coded.Weighing, t int) (WeighedCurve, error) {
	negatives := a.negativeParameters()
	newPart := func() *rowCredits { return &rowCredits{byRow: make([]shareSum, a.Rows.Read)} }
	parts, err := sweepWeighed(ctx, a, w, t, nil, newPart, func(part *rowCredits, set *weighedSet) {
		part.sums.add(set.split)
		if set.split.Covered > 0 {
			a.credit(part, set, negatives)
		}
	})
	if err != nil {
		return WeighedCurve{}, err
	}
	var sums splitSums
	for _, part := range parts {
		sums.merge(part.sums)
	}
	curve, final := WeighedCurve{Strength: t}, sums.means(t)
	if final.Sets == 0 {
		return curve, nil
	}
	var covered shareSum
	for row := range a.Rows.Read {
		for _, part := range parts {
			covered.merge(part.byRow[row])
		}
		curve.Covered = append(curve.Covered, min(covered.mean(final.Sets), final.Covered))
	}
	// Shares that are added tuple by tuple round otherwise, and the curve must end on the audit's figure.
	end := curve.After(a.Rows.Read)
	for row := slices.Index(curve.Covered, end); row < len(curve.Covered); row++ {
		curve.Covered[row] = final.Covered
	}
	return curve, nil
}

// rowCredits is what each row was the first to cover, in the sets of one worker.
type rowCredits struct {
	sums  splitSums
	byRow []shareSum
	seen  bitset.Set // the ranks of the set in hand
}

// credit gives the share of each covered tuple of a set to the first row that covers it.
func (a *Audit) credit(credits *rowCredits, set *weighedSet, negatives []int32) {
	credits.seen = credits.seen.Reset(a.space.Layout.Span(set.parameters))
	left := set.count.Covered
	for row := range a.counted.All() {
		rank, earned := a.earnedRank(row, set.parameters, negatives)
		if !earned || credits.seen.Has(rank) {
			continue
		}
		credits.seen.Add(rank)
		credits.byRow[row].add(set.weights.Of(rank) / set.split.Total())
		left--
		if left == 0 {
			return
		}
	}
}
