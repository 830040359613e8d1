package main

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// gateMissed is the error of a --min that was not met.
type gateMissed struct{ error }

// gate is a least coverage at one strength.
type gate struct {
	strength int
	least    *big.Rat
}

func parseGates(c *cli.Context) (gates []gate, err error) {
	asked, err := askedStrengths(c)
	if err != nil {
		return nil, err
	}
	for _, item := range items(c, "min") {
		var g gate
		strength, least, found := strings.Cut(item, "=")
		switch {
		case found:
			g.strength, err = parseStrength(strength)
		case len(asked) == 1:
			g.strength, least = asked[0], item
		default:
			err = fmt.Errorf("--min needs a strength and a percentage, as in --min 2=95, not %s", words.Quote(item))
		}
		if err == nil {
			g.least, err = parsePercent("min", least, true)
		}
		if err != nil {
			return nil, err
		}
		gates = append(gates, g)
	}
	return gates, nil
}

func (g gate) percent() float64 {
	percent, _ := new(big.Rat).Mul(g.least, big.NewRat(100, 1)).Float64()
	return percent
}

// met compares exactly, so 94.99% does not pass for 95%.
func (g gate) met(count metrics.Count) bool {
	return count.Feasible == 0 || big.NewRat(count.Covered, count.Feasible).Cmp(g.least) >= 0
}

// check returns the error of a gate that is not met by a count of things.
func (g gate) check(count metrics.Count, things string) error {
	if g.met(count) {
		return nil
	}
	return gateMissed{fmt.Errorf("gate missed: %s %s are covered (%s), below the minimum of %v%%", words.OutOf(count.Covered, count.Feasible), things, count.Percent(), g.percent())}
}
