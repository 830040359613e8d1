package plots

import (
	"fmt"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

func checkLimit(n, limit int, noun string) error {
	if n > limit {
		return fmt.Errorf("%s are too many for this chart, which holds %s; plot fewer at a time", words.Count(n, noun), words.Number(limit))
	}
	return nil
}

// checkCount refuses a count that has no percentage.
func checkCount(c metrics.Count) error {
	if c.Covered < 0 || c.Covered > c.Feasible {
		return fmt.Errorf("cannot plot %d covered of %d feasible tuples", c.Covered, c.Feasible)
	}
	return nil
}

func fraction(c metrics.Count) string {
	return words.Number(c.Covered) + " / " + words.Number(c.Feasible)
}

func summary(c metrics.Count, waived int64, noun string) string {
	covered := fmt.Sprintf("%s of %s covered (%s)", words.Number(c.Covered), words.Count(c.Feasible, "feasible "+noun), c.Percent())
	return covered + waivedClause(waived)
}

// waivedClause follows a figure, if any of its gaps are waived.
func waivedClause(waived int64) string {
	if waived == 0 {
		return ""
	}
	return "; " + words.Number(waived) + " waived"
}

// waivedByStrength is waivedClause for several strengths.
func waivedByStrength(coverage []metrics.Coverage) string {
	var counts []string
	for _, c := range coverage {
		if c.Waived > 0 {
			counts = append(counts, words.Count(c.Waived, words.Tuple(c.Strength)))
		}
	}
	if counts == nil {
		return ""
	}
	return "; " + strings.Join(counts, ", ") + " waived"
}

// The states of a value or a pair, which are indexes into a chart's looks.
const (
	coveredState = iota
	missingState
	waivedState
	infeasibleState
	states
)

func stateOf(u metrics.Usage) int {
	switch {
	case !u.Feasible:
		return infeasibleState
	case u.Tests > 0:
		return coveredState
	case u.Waived:
		return waivedState
	}
	return missingState
}

// tally counts the values or pairs in each state.
func tally(usage []metrics.Usage) (inState [states]int64) {
	for _, u := range usage {
		inState[stateOf(u)]++
	}
	return inState
}

// pick returns the items at some indexes.
func pick[T any](items []T, indexes []int) []T {
	return lists.Map(indexes, func(i int) T { return items[i] })
}
