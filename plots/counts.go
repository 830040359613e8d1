package plots

import (
	"fmt"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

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

// isGap reports whether a tuple is missing and not waived.
func isGap(u metrics.Usage) bool { return u.Feasible && u.Tests == 0 && !u.Waived }

// pick returns the items at some indexes.
func pick[T any](items []T, indexes []int) []T {
	return lists.Map(indexes, func(i int) T { return items[i] })
}
