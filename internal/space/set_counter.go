package space

import (
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/waived"
	"github.com/tway/tway/model"
)

// SetCounter counts both the covered and the feasible tuples of sets of
// parameters, one prefix at a time. It is not safe for concurrent use.
type SetCounter struct {
	Scanner *tuples.Scanner
	// After Measure, the counts for each last parameter.
	Lasts             []int
	Covered, Feasible []int64
	// Waivable lists the last parameters with which some waiver applies.
	Waivable []int

	counter       *Counter
	set           []int // the prefix, and room for a last parameter
	missing, seen bitset.Set
	marker        *waived.Marker // nil without waivers
	waived        bitset.Set
}

// NewSetCounter measures valid rows. Missing needs the mode tuples.KeepTuples.
func (x *Exclusions) NewSetCounter(rows *tuples.Selection, mode tuples.Mode) *SetCounter {
	return &SetCounter{Scanner: rows.NewScanner(mode), counter: x.NewCounter()}
}

// Waive gives the counter some waivers, which may be nil. It needs the mode tuples.KeepTuples to apply them.
func (c *SetCounter) Waive(waivers *waived.Index) *SetCounter {
	if waivers != nil {
		c.marker = waivers.NewMarker()
	}
	return c
}

// Measure counts the tuples of every set that starts with prefix.
func (c *SetCounter) Measure(prefix []int) {
	c.Lasts = c.Scanner.Lasts(prefix)
	c.Covered = c.Scanner.Scan(prefix)
	c.Feasible = c.counter.Count(prefix)
	c.set = append(c.set[:0], prefix...)
	c.set = append(c.set, 0)
	if c.marker != nil {
		c.Waivable = c.marker.Aim(prefix)
	}
}

// AllFeasible is the sum of Feasible.
func (c *SetCounter) AllFeasible() (sum int64) {
	for _, feasible := range c.Feasible {
		sum += feasible
	}
	return sum
}

// Prefix returns what Measure was last given.
func (c *SetCounter) Prefix() []int { return c.set[:len(c.set)-1] }

// Set returns the prefix followed by Lasts[i], until the next call.
func (c *SetCounter) Set(i int) []int {
	c.set[len(c.set)-1] = c.Lasts[i]
	return c.set
}

// Missing returns the ranks of the feasible tuples of Set(i) that no row covers, until the next call.
func (c *SetCounter) Missing(i int) bitset.Set {
	c.missing = c.counter.Feasible(c.Lasts[i], c.missing)
	c.missing.Subtract(c.Seen(i))
	return c.missing
}

// MayWaive reports whether Set(i) has gaps, and a waiver that applies to it.
func (c *SetCounter) MayWaive(i int) bool {
	return c.marker != nil && c.Covered[i] < c.Feasible[i] && c.marker.Applies(c.Lasts[i])
}

// Open returns the ranks of Missing(i) that are not waived, in its memory.
func (c *SetCounter) Open(i int) bitset.Set {
	if !c.MayWaive(i) {
		return c.Missing(i)
	}
	c.markWaived(i, nil)
	c.missing.Subtract(c.waived)
	return c.missing
}

// Waived returns the other ranks of Missing(i), until the next call.
func (c *SetCounter) Waived(i int) bitset.Set {
	if !c.MayWaive(i) {
		return nil
	}
	c.markWaived(i, nil)
	return c.waived
}

// CountWaived counts Waived(i). If byWaiver is not nil, each waiver's entry grows by those that contain it.
func (c *SetCounter) CountWaived(i int, byWaiver []int64) int64 {
	if !c.MayWaive(i) {
		return 0
	}
	c.markWaived(i, byWaiver)
	return int64(c.waived.Count())
}

func (c *SetCounter) markWaived(i int, byWaiver []int64) {
	gaps := c.Missing(i)
	c.waived = c.waived.Reset(64 * len(gaps))
	c.marker.Mark(c.Set(i), gaps, c.waived, byWaiver)
}

// Seen returns the ranks of the covered tuples of Set(i), until the next call.
func (c *SetCounter) Seen(i int) bitset.Set {
	c.seen = c.seen.Reset(c.Scanner.Span(c.Set(i)))
	c.Scanner.Covered(c.Lasts[i], c.seen)
	return c.seen
}

// Tuple returns the tuple of Set(i) with the given rank, in the memory of tuple.
func (c *SetCounter) Tuple(i, rank int, tuple model.Tuple) model.Tuple {
	return c.Scanner.Unrank(c.Set(i), rank, tuple)
}

// IndexOf returns the index of a parameter in Lasts.
func (c *SetCounter) IndexOf(last int) int {
	return c.Scanner.Position(last) - c.Scanner.Position(c.Lasts[0])
}
