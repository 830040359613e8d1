package report

import (
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// NoModelCaveat ends a sentence about figures that rest on no model. Its two
// halves are joined by separator: a space, or a line break for a terminal.
func NoModelCaveat(separator string) string {
	return "can err both ways: a value that nobody tested is invisible," + separator + "and an impossible combination counts as a gap."
}

// PercentAndWaived is "95.4%", or "95.4%, 1 waived".
func PercentAndWaived(c metrics.Coverage) string { return c.Percent() + BesideWaived(c.Waived) }

// BesideWaived is ", 3 waived", or "" if none is.
func BesideWaived(waived int64) string {
	if waived == 0 {
		return ""
	}
	return ", " + words.Number(waived) + " waived"
}

// CoverageHeader names the columns of CoverageRow. The first has no name.
func CoverageHeader(a *metrics.Audit) []string {
	return []string{"", "covered", a.Denominator(), "coverage", "complete parameter sets"}
}

// CoverageRow is the coverage at one strength, as a row of a table for people.
func CoverageRow(c metrics.Coverage) []string {
	return []string{
		words.Tuples(c.Strength),
		words.Number(c.Covered),
		words.Number(c.Feasible),
		c.Percent(),
		words.OutOf(c.CompleteSets, c.Sets),
	}
}

func withoutEmpty(texts []string) []string {
	return lists.Filter(texts, func(text string) bool { return text != "" })
}

// sentences joins those that are not empty.
func sentences(texts ...string) string { return strings.Join(withoutEmpty(texts), " ") }
