package app

import (
	"errors"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/remedy"
)

// Gate is the least coverage that a suite must have at one strength.
type Gate struct {
	Strength int
	// Least is a share from 0 to 1. It is exact, so that 94.99% does not pass for 95%.
	Least *big.Rat
}

// MinPercent returns the gate of a percentage, which counts as it is written: 99.9 is 999 in 1,000.
func MinPercent(strength int, percent float64) Gate {
	least, _ := new(big.Rat).SetString(strconv.FormatFloat(percent, 'f', -1, 64) + "e-2")
	return Gate{Strength: strength, Least: least}
}

// Percent is the gate's least coverage as a percentage.
func (g Gate) Percent() float64 {
	percent, _ := new(big.Rat).Mul(g.Least, big.NewRat(100, 1)).Float64()
	return percent
}

// Met reports whether a count reaches the gate.
func (g Gate) Met(count metrics.Count) bool {
	return count.Feasible == 0 || big.NewRat(count.Covered, count.Feasible).Cmp(g.Least) >= 0
}

// GateResult says whether a gate was met.
type GateResult struct {
	Strength int     `json:"t"`
	Percent  float64 `json:"min_percent"`
	Met      bool    `json:"met"`
	// Estimated is set if the verdict rests on a confidence interval.
	Estimated bool `json:"estimated,omitempty"`
}

// miss describes a count of things, such as "pairs", that is below the gate.
func (g Gate) miss(count metrics.Count, things string) remedy.Question {
	return *remedy.Ask("gate missed: %s %s are covered (%s), below the minimum of %v%%",
		words.OutOf(count.Covered, count.Feasible), things, count.Percent(), g.Percent())
}

func checkGates(gates []Gate) error {
	for _, g := range gates {
		if g.Least == nil || g.Least.Sign() < 0 || g.Least.Cmp(big.NewRat(1, 1)) > 0 {
			return errors.New("a gate needs a least coverage from 0% to 100%")
		}
	}
	return nil
}

// checkCertain refuses to hold a suite to gates while its reading is in doubt.
func checkCertain(s *coded.Suite, gates []Gate) error {
	if len(gates) == 0 {
		return nil
	}
	return s.CheckCertain("a gate")
}

// withGateStrengths adds the strengths of some gates to those that are measured anyway.
func withGateStrengths(strengths []int, gates []Gate) []int {
	gated := lists.Map(gates, func(g Gate) int { return g.Strength })
	return lists.Ascending(slices.Concat(strengths, gated))
}

// GateError is the verdict on a suite that was measured, and missed some gates.
type GateError struct {
	Misses []remedy.Question
}

func (e *GateError) Error() string {
	return strings.Join(lists.Map(e.Misses, func(q remedy.Question) string { return q.Text }), "\n")
}

// gateError is nil if nothing was missed.
func gateError(misses []remedy.Question) error {
	if len(misses) == 0 {
		return nil
	}
	return &GateError{Misses: misses}
}
