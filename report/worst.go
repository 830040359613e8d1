package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

const (
	// maxWorstGaps is the length of the list of the worst gaps.
	maxWorstGaps = 10
	// maxRanked is the most gaps that are examined for it, which bounds the time.
	maxRanked = 10_000_000
)

// addWorstGaps lists the values that are not covered, and then the gaps between
// the values that are tested most: those that the suite's authors think matter.
func (r *Report) addWorstGaps(ctx context.Context) error {
	frequencies, err := r.audit.Frequencies(ctx)
	if err != nil {
		return err
	}
	untested, err := r.audit.FirstGaps(ctx, 1, nil, maxWorstGaps)
	if err != nil {
		return err
	}
	r.Worst = listing{Title: "Worst gaps", Header: []string{"Not covered", "Why it stands out"}, Align: "ll"}
	for _, value := range untested {
		r.addWorstGap(value, "no test covers this value", "no test has this value")
	}

	incomplete, found := r.firstIncomplete()
	room := maxWorstGaps - len(untested)
	switch {
	case !found:
		r.Worst.Note = "No " + words.Tuple(len(r.coverage)) + " is missing" + r.butWaived() + "."
		return nil
	case room == 0:
		r.Worst.Note = "The first " + words.OutOf(maxWorstGaps, openGaps(r.coverage[0])) + " values that are not covered" + r.butWaived() + "."
		return nil
	}
	r.Worst.Note = sentences(r.rankingNote(incomplete), "Gaps rank by how many tests cover each of their values.")
	ranking := gapRanking{frequencies: frequencies}
	gaps, err := ranking.rank(ctx, r.audit, incomplete.Strength)
	if err != nil {
		return err
	}
	for _, gap := range lists.First(gaps, room) {
		uses := ranking.describeUses(gap.tuple)
		r.addWorstGap(gap.tuple, uses, uses+", never together")
	}
	return nil
}

// addWorstGap gives one reason if some test holds the gap all the same, and another if none does.
func (r *Report) addWorstGap(gap model.Tuple, ifHeld, ifAbsent string) {
	why := ifAbsent
	if holders := r.describeHolders(gap); holders != "" {
		why = ifHeld + "; " + holders
	}
	r.Worst.addRow(r.audit.Suite.Model.Describe(gap), why)
}

// describeHolders says why the tests that hold a gap do not cover it, or is empty if there are none.
// Without it, a reader who finds such a test in the suite would take the report to be wrong.
func (r *Report) describeHolders(gap model.Tuple) string {
	_, holders := r.audit.Holders(gap)
	if len(holders) == 0 {
		return ""
	}
	first := r.audit.Suite.ShortName(holders[0].Row)
	if len(holders) == 1 {
		return first + " holds it, but " + holders[0].Reason
	}
	return fmt.Sprintf("%s and %s more hold it, but do not count for it: %[1]s %[3]s", first, words.Number(len(holders)-1), holders[0].Reason)
}

func (r *Report) butWaived() string {
	if r.hasWaivedGaps() {
		return ", other than those that are waived"
	}
	return ""
}

func (r *Report) rankingNote(c metrics.Coverage) string {
	switch {
	case openGaps(c) > maxRanked:
		return "Ranked among the first " + words.OutOf(maxRanked, openGaps(c)) + " missing " + words.Tuples(c.Strength) + "."
	case c.Strength > 2:
		return "No pair is missing" + r.butWaived() + ", so these are " + words.Tuples(c.Strength) + "."
	}
	return ""
}

// gapRanking keeps the worst of a stream of gaps, which come one parameter set
// after another. A gap's score is the product of the numbers of tests that use its
// values. The worst of each set is taken before any set's second, so that one
// weak set does not fill the list.
type gapRanking struct {
	frequencies []metrics.Frequency
	worst       []scoredGap // of the sets that have ended
	inSet       []scoredGap // of the current set
}

type scoredGap struct {
	tuple     model.Tuple
	score     float64
	rankInSet int // from 0
}

// rank returns the worst gaps of strength t, the highest score first.
func (g *gapRanking) rank(ctx context.Context, a *metrics.Audit, t int) ([]scoredGap, error) {
	examined := 0
	err := a.Gaps(ctx, t, nil, func(tuple model.Tuple) error {
		if examined == maxRanked {
			return metrics.ErrEnough
		}
		examined++
		g.add(tuple)
		return nil
	})
	g.endSet()
	slices.SortStableFunc(g.worst, byScore)
	return g.worst, err
}

func (g *gapRanking) add(tuple model.Tuple) {
	const maxUnsorted = 100 // trades memory against the number of sorts
	if len(g.inSet) > 0 && !sameParameters(tuple, g.inSet[0].tuple) {
		g.endSet()
	}
	score := 1.0
	for _, c := range tuple {
		score *= float64(g.uses(c))
	}
	// At 0 the gap has an untested value, which is listed by itself.
	if score == 0 || !g.couldList(score) {
		return
	}
	g.inSet = append(g.inSet, scoredGap{tuple: slices.Clone(tuple), score: score})
	if len(g.inSet) > maxUnsorted {
		g.inSet = keepWorst(g.inSet)
	}
}

// couldList reports whether a gap with the score would be listed if it were the worst of its set.
func (g *gapRanking) couldList(score float64) bool {
	if len(g.worst) < maxWorstGaps {
		return true
	}
	last := &g.worst[len(g.worst)-1]
	return last.rankInSet > 0 || score > last.score
}

func (g *gapRanking) endSet() {
	for rank, gap := range keepWorst(g.inSet) {
		gap.rankInSet = rank
		g.worst = append(g.worst, gap)
	}
	g.worst = keepWorst(g.worst)
	g.inSet = g.inSet[:0]
}

func (g *gapRanking) uses(c model.Choice) int { return g.frequencies[c.Parameter].Usage[c.Value].Tests }

func (g *gapRanking) describeUses(gap model.Tuple) string {
	counts := make([]string, len(gap))
	for i, c := range gap {
		counts[i] = words.Number(g.uses(c))
	}
	last := len(counts) - 1
	return fmt.Sprintf("values in %s and %s tests", strings.Join(counts[:last], ", "), counts[last])
}

func keepWorst(gaps []scoredGap) []scoredGap {
	slices.SortStableFunc(gaps, func(a, b scoredGap) int { return cmp.Or(a.rankInSet-b.rankInSet, byScore(a, b)) })
	return gaps[:min(len(gaps), maxWorstGaps)]
}

func byScore(a, b scoredGap) int { return cmp.Compare(b.score, a.score) }

func sameParameters(a, b model.Tuple) bool {
	return slices.EqualFunc(a, b, func(x, y model.Choice) bool { return x.Parameter == y.Parameter })
}
