package pairwise

import (
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// dropWaived takes out the pairs that contain a waiver.
func (j *Job) dropWaived(needed *pairs.Matrix) {
	literal := func(c model.Choice) sat.Literal { return j.model.LiteralAt(c.Parameter, c.Value) }
	for _, waiver := range j.Given.Waived.Tuples() {
		switch {
		case len(waiver) == 2:
			needed.Row(literal(waiver[0])).Remove(int(literal(waiver[1])))
		case len(waiver) == 1:
			clear(needed.Row(literal(waiver[0])))
		case waiver != nil && len(waiver) == 0:
			for _, row := range needed.Rows() {
				clear(row)
			}
		}
	}
	needed.KeepBothWays()
}

// withoutImplied returns the needed pairs that no other needed pair implies. If an
// option requires its parent, a test that has the option with some value has the
// parent with it too. Any suite that covers the result covers all that is needed.
func withoutImplied(needed, conflicts *pairs.Matrix) *pairs.Matrix {
	// A literal has all the conflicts of one that it implies. Going by their number, and
	// then by the literals, keeps two that imply each other from both being left out.
	counts := make([]int, conflicts.Literals())
	hasPartners := bitset.New(conflicts.Literals())
	for l, row := range conflicts.Rows() {
		counts[l] = row.Count()
		if !needed.Row(l).IsEmpty() {
			hasPartners.Add(int(l))
		}
	}
	kept := needed.Clone()
	var stronger bitset.Set
	for l := range hasPartners.All() {
		row := kept.Row(sat.Literal(l))
		stronger = append(stronger[:0], conflicts.Row(sat.Literal(l).Not())...)
		stronger.Intersect(hasPartners)
		for other := range stronger.All() {
			if counts[other] > counts[l] || counts[other] == counts[l] && other < l {
				row.Subtract(needed.Row(sat.Literal(other)))
				if row.IsEmpty() {
					break
				}
			}
		}
	}
	kept.KeepBothWays()
	return kept
}
