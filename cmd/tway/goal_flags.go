package main

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/sampling"
)

// The flags on what random tests should establish.

// goalFlags refine --confidence and --margin.
func goalFlags() []cli.Flag {
	return []cli.Flag{
		textFlag("expected-rate", "", "the likely failure rate, a `PERCENT` (default: 50, which needs the most tests)"),
		textFlag("z", "", "a table's `VALUE`, such as 2.58, in place of the exact normal quantile"),
	}
}

// percents reads a flag's percentages as fractions. It is nil if the flag is not given.
func (f *flags) percents(name string) []float64 {
	texts := f.items(name)
	if f.given(name) && texts == nil {
		texts = []string{f.text(name)}
	}
	var fractions []float64
	for _, text := range texts {
		// A margin of 1% is common, but a confidence of 1% is a slip.
		exact, err := parsePercent(name, text, name == "confidence")
		if err != nil {
			f.check(err)
			continue
		}
		fraction, _ := exact.Float64()
		fractions = append(fractions, fraction)
	}
	return fractions
}

// percent is percents for a flag that takes one. Since 0 stands for the default, 0% is refused, for a reason.
func (f *flags) percent(name, whyNotZero string) float64 {
	fractions := f.percents(name)
	switch {
	case len(fractions) == 0:
		return 0
	case len(fractions) > 1:
		f.fail("--%s takes one percentage here, with a point before any decimals", name)
	case fractions[0] == 0:
		f.fail("%s", whyNotZero)
	}
	return fractions[0]
}

func (f *flags) confidence() float64 { return f.percent("confidence", "a confidence must be above 0%") }

func (f *flags) margin() float64 { return f.percent("margin", "a margin must be above 0%") }

func (f *flags) expectedRate() float64 {
	return f.percent("expected-rate", "an expected rate of 0% leaves nothing to estimate; give a small one such as 1%, or use the tests that must all pass")
}

func (f *flags) z() float64 {
	z, err := strconv.ParseFloat(f.text("z"), 64)
	if f.given("z") && (err != nil || z == 0) {
		f.fail("--z takes a number such as 1.96 or 2.58, not %s", words.Quote(f.text("z")))
	}
	return z
}

// goal reads one confidence and one margin, with the goalFlags.
func (f *flags) goal() sampling.Goal {
	return sampling.Goal{
		ExpectedRate: f.expectedRate(),
		Z:            f.z(),
		Confidence:   f.confidence(),
		Margin:       f.margin(),
	}
}

// populations reads --population. A nil one is unlimited.
func (f *flags) populations() []*big.Int {
	if f.given("model") && f.given("population") {
		f.fail("-m and --population both give the population; choose one")
	}
	var populations []*big.Int
	for _, value := range f.list("population") {
		// "1,000,000" is one number, but "100,500" may as well be two.
		groups := strings.Count(value, ",") + 1
		if groups > 1 && groupedDigits().MatchString(value) && !strings.Contains(value, ",0") {
			f.fail("--population %s could be one number or %d; write %s, or give the flag once for each", value, groups, ungrouped(value))
		}
		for text := range strings.SplitSeq(ungrouped(value), ",") {
			population, err := parsePopulation(strings.TrimSpace(text))
			f.check(err)
			populations = append(populations, population)
		}
	}
	return populations
}
