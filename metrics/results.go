package metrics

import (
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
	tenths := int64(math.Floor(share*1000 + 1e-10))
	if share < 1 {
		tenths = min(tenths, 999)
	}
	return Count{min(tenths, 1000), 1000}.Percent()
}

// Coverage is what a suite covers at one strength.
type Coverage struct {
	Strength int `json:"t"`
	Count
	// Infeasible counts the tuples that no valid test can hold.
	Infeasible int64 `json:"infeasible"`
	// Sets counts the ways to choose Strength parameters, and CompleteSets
	// those with no gap. Their ratio is NIST's "simple coverage".
	Sets         int64 `json:"sets"`
	CompleteSets int64 `json:"complete_sets"`
	// Weakest holds up to ten incomplete sets, lowest coverage first.
	Weakest []SetCoverage `json:"-"`
	// ByParameter counts, for each parameter, the tuples that involve it.
	ByParameter []Count `json:"-"`
}

// SetCoverage is the coverage of one set of parameters.
type SetCoverage struct {
	Parameters []int // ascending indexes into the model's parameters
	Count
}

// Curve is cumulative coverage: Covered[i] tuples after the first i+1 tests.
// Invalid and skipped tests keep their place and add nothing.
type Curve struct {
	Strength int
	Feasible int64
	Covered  []int64
}

// After is the coverage of the first n tests.
func (c Curve) After(n int) Count {
	count := Count{Feasible: c.Feasible}
	if n = min(n, len(c.Covered)); n > 0 {
		count.Covered = c.Covered[n-1]
	}
	return count
}

// Completeness is NIST's (p,t)-completeness: for each level of coverage p, how
// many parameter sets reach it.
type Completeness struct {
	Strength int
	Sets     int64
	Steps    []Step // one per level that occurs, highest first
}

// Step says that Sets parameter sets have a coverage of Level or more.
type Step struct {
	Level Count // in lowest terms
	Sets  int64
}

// Matrix shows every pair of values of two parameters.
type Matrix struct {
	RowParameter, ColumnParameter string
	RowValues, ColumnValues       []string
	Cells                         [][]Usage // by row value, then column value
	Count
}

// Usage says how many tests cover a tuple. One that is feasible and has no
// tests is a gap.
type Usage struct {
	Tests    int  `json:"tests"`
	Feasible bool `json:"feasible"`
	// First is the number, from 1, of the first of the tests.
	First int `json:"first"`
}

// State is "covered", "missing" or "infeasible".
func (u Usage) State() string {
	switch {
	case u.Tests > 0:
		return "covered"
	case u.Feasible:
		return "missing"
	}
	return "infeasible"
}

// Frequency says how often each value of one parameter is covered.
type Frequency struct {
	Parameter string
	Values    []string
	Usage     []Usage // by value
}
