package metrics

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
)

// Count is a number of covered tuples with its denominator.
type Count struct {
	Covered  int64 `json:"covered"`
	Feasible int64 `json:"feasible"`
}

// Missing is the number of feasible tuples that no test covers.
func (c Count) Missing() int64 { return c.Feasible - c.Covered }

// Ratio is Covered ÷ Feasible, and 1 when there is nothing to cover.
func (c Count) Ratio() float64 {
	if c.Feasible == 0 {
		return 1
	}
	return float64(c.Covered) / float64(c.Feasible)
}

// Percent is the coverage rounded down to a tenth of a percent, so that
// "100.0%" always means that nothing is missing.
func (c Count) Percent() string {
	if c.Feasible == 0 {
		return "n/a"
	}
	high, low := bits.Mul64(uint64(c.Covered), 1000)
	tenths, _ := bits.Div64(high, low, uint64(c.Feasible))
	return fmt.Sprintf("%d.%d%%", tenths/10, tenths%10)
}

// Percent rounds a share down as Count.Percent does, allowing for its binary rounding.
func Percent(share float64) string {
	const roundingError = 1e-10
	tenths := int64(math.Floor(share*1000 + roundingError))
	if share < 1 {
		tenths = min(tenths, 999)
	}
	return Count{Covered: min(tenths, 1000), Feasible: 1000}.Percent()
}

// without takes some gaps out of the denominator.
func (c Count) without(gaps int64) Count {
	return Count{Covered: c.Covered, Feasible: c.Feasible - gaps}
}

func (c *Count) add(other Count) {
	c.Covered += other.Covered
	c.Feasible += other.Feasible
}

// lowestTerms reduces the ratio by Euclid's algorithm.
func (c Count) lowestTerms() Count {
	if c.Feasible == 0 {
		return Count{Covered: 1, Feasible: 1}
	}
	divisor, rest := c.Feasible, c.Covered
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return Count{Covered: c.Covered / divisor, Feasible: c.Feasible / divisor}
}

// compareRatios orders counts by their exact coverage, by cross-multiplying in 128 bits.
func compareRatios(a, b Count) int {
	highA, lowA := bits.Mul64(uint64(a.Covered), uint64(b.Feasible))
	highB, lowB := bits.Mul64(uint64(b.Covered), uint64(a.Feasible))
	if highA != highB {
		return cmp.Compare(highA, highB)
	}
	return cmp.Compare(lowA, lowB)
}

// compareWeakness puts lower coverage first, and then more missing tuples.
func compareWeakness(a, b Count) int {
	if order := compareRatios(a, b); order != 0 {
		return order
	}
	return cmp.Compare(b.Missing(), a.Missing())
}
