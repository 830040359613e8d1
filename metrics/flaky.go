package metrics

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// rankByRate keeps the tuples whose failure rate is most surely high, and higher than that of their parts.
func (d *Diagnosis) rankByRate(ctx context.Context, e *evidence) (err error) {
	const kept, maxStrength = 20, 3
	score := func(s Suspect) float64 { return wilson(s.failures.Count(), s.Passed) }
	bar := 0.0
	trim := func() {
		slices.SortStableFunc(d.Suspects, func(a, b Suspect) int { return cmp.Compare(score(b), score(a)) })
		if len(d.Suspects) > kept {
			d.Suspects, bar = d.Suspects[:kept], score(d.Suspects[kept])
		}
	}
	d.Suspects, d.Lesser = nil, nil
	for t := 1; t <= maxStrength && err == nil && (t == 1 || e.affordable(e.clues, t)); t++ {
		smaller := slices.Clone(d.Suspects)
		d.Strength = t
		err = e.each(ctx, e.clues, t, func([]*clue) bool { return true }, func(tuple []*clue, failed bitset.Set) {
			if wilson(failed.Count(), 0) <= bar {
				return
			}
			s := e.suspect(tuple, failed, e.passes(tuple, math.MaxInt))
			// A larger tuple must do clearly better than its part, or chance alone would favour it.
			outdone := func(part Suspect) bool {
				return !slices.ContainsFunc(part.Tuple, func(c model.Choice) bool { return !slices.Contains(s.Tuple, c) }) &&
					score(s) <= float64(part.failures.Count())/float64(part.failures.Count()+part.Passed)
			}
			if score(s) > bar && !slices.ContainsFunc(smaller, outdone) {
				if d.Suspects = append(d.Suspects, s); len(d.Suspects) > 4*kept {
					trim()
				}
			}
		})
		trim()
	}
	return err
}

// wilson is the lower end of Wilson's 99% interval for a failure rate.
func wilson(failed, passed int) float64 {
	const z = 2.576
	k, n := float64(failed), float64(failed+passed)
	return (k + z*z/2 - z*math.Sqrt(k*(n-k)/n+z*z/4)) / (n + z*z)
}
