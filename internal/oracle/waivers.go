package oracle

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Waivers returns up to n tuples of one to three values, drawn with no regard to the rules.
func (r Random) Waivers(m Model, n int) (waivers []Tuple) {
	for _, test := range r.Tests(m, r.IntN(n+1), 1, 0) {
		parameters := r.Perm(len(test))[:min(len(test), 1+r.IntN(3))]
		var waiver Tuple
		for _, p := range slices.Sorted(slices.Values(parameters)) {
			waiver = waiver.With(p, test[p])
		}
		waivers = append(waivers, waiver)
	}
	return waivers
}

// WaiverTable writes waivers as CSV, with a column for each parameter.
func (m Model) WaiverTable(waivers []Tuple) string {
	var text strings.Builder
	for p := range m.Negative {
		text.WriteString("p" + strconv.Itoa(p) + ",")
	}
	text.WriteString("reason\n")
	for _, waiver := range waivers {
		cells := make([]string, len(m.Negative))
		for i, p := range waiver.Parameters() {
			cells[p] = m.Label(p, int(waiver[i][1]-1))
		}
		text.WriteString(strings.Join(cells, ",") + ",accepted\n")
	}
	return text.String()
}

// Gaps returns the tuples that are not covered, as those that contain no waiver and those that do.
func Gaps(tuples, covered map[Tuple]int, waivers []Tuple) (open, waived map[Tuple]int) {
	open, waived = maps.Clone(tuples), map[Tuple]int{}
	for tuple, first := range tuples {
		if _, isCovered := covered[tuple]; isCovered {
			delete(open, tuple)
		} else if slices.ContainsFunc(waivers, tuple.Contains) {
			delete(open, tuple)
			waived[tuple] = first
		}
	}
	return open, waived
}
