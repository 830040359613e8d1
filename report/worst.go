package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

const (
	worstGaps = 10
	// maxRanked is the most gaps that are examined for the worst.
	maxRanked = 30_000_000
)

// findWorst lists the values that are never tested, and then the gaps between
// the values that are tested most: those that the suite's authors think matter.
func (r *Report) findWorst(ctx context.Context) error {
	a, m := r.audit, r.audit.Suite.Model
	frequencies, err := a.Frequencies(ctx)
	if err != nil {
		return err
	}
	r.Worst = listing{Title: "Worst gaps", Header: []string{"Never tested", "Why it stands out"}, Align: "ll"}
	untested, err := a.FirstGaps(ctx, 1, nil, worstGaps)
	for _, value := range untested {
		r.Worst.Rows = append(r.Worst.Rows, []string{m.Describe(value), "no test covers this value"})
	}
	focus, found := r.weakest()
	switch {
	case !found || err != nil:
		r.Worst.Note = "No " + words.Tuple(len(r.coverage)) + " is missing."
		return err
	case focus.Missing() > maxRanked:
		r.Worst.Note = "Ranked among the first " + words.OutOf(maxRanked, focus.Missing()) + " missing " + things(focus.Strength) + "."
	case focus.Strength > 2:
		r.Worst.Note = "No pair is missing, so these are " + things(focus.Strength) + "."
	}
	uses := func(c model.Choice) int { return frequencies[c.Parameter].Usage[c.Value].Tests }
	gaps, err := commonestGaps(ctx, a, focus.Strength, uses)
	for _, gap := range gaps[:min(len(gaps), worstGaps-len(untested))] {
		counts := make([]string, len(gap))
		for i, c := range gap {
			counts[i] = words.Number(uses(c))
		}
		last := len(counts) - 1
		why := fmt.Sprintf("in %s and %s tests, never together", strings.Join(counts[:last], ", "), counts[last])
		r.Worst.Rows = append(r.Worst.Rows, []string{m.Describe(gap), why})
	}
	return err
}

// commonestGaps ranks gaps by the product of their values' uses. It takes the best of each
// parameter set before any set's second, so that one weak set does not fill the list.
func commonestGaps(ctx context.Context, a *metrics.Audit, t int, uses func(model.Choice) int) ([]model.Tuple, error) {
	type gap struct {
		tuple model.Tuple
		score float64
		place int // within its set
	}
	var best, inSet []gap
	trim := func(gaps []gap) []gap {
		slices.SortStableFunc(gaps, func(a, b gap) int { return cmp.Or(a.place-b.place, cmp.Compare(b.score, a.score)) })
		return gaps[:min(len(gaps), worstGaps)]
	}
	endSet := func() {
		for place, g := range trim(inSet) {
			g.place = place
			best = append(best, g)
		}
		best, inSet = trim(best), inSet[:0]
	}
	examined := 0
	err := a.Gaps(ctx, t, nil, func(tuple model.Tuple) error {
		if examined++; examined > maxRanked {
			return metrics.ErrEnough
		}
		score := 1.0
		for _, c := range tuple {
			score *= float64(uses(c))
		}
		if len(inSet) > 0 && !slices.EqualFunc(tuple, inSet[0].tuple, func(a, b model.Choice) bool { return a.Parameter == b.Parameter }) {
			endSet()
		}
		if last := len(best) - 1; score > 0 && (last < worstGaps-1 || best[last].place > 0 || score > best[last].score) {
			if inSet = append(inSet, gap{tuple: slices.Clone(tuple), score: score}); len(inSet) > 100 {
				inSet = trim(inSet)
			}
		}
		return nil
	})
	endSet()
	slices.SortStableFunc(best, func(a, b gap) int { return cmp.Compare(b.score, a.score) })
	tuples := make([]model.Tuple, len(best))
	for i := range best {
		tuples[i] = best[i].tuple
	}
	return tuples, err
}
