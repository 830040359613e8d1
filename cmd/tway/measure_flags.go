package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// The flags on what is measured.

// listingFlags are those of the commands that list tuples.
func listingFlags(own ...cli.Flag) []cli.Flag {
	return suiteFlags(append([]cli.Flag{
		listFlag("strength,t", "", "the `STRENGTH`, from 1 to 6 (default: 2)"),
		listFlag("parameter,p", "", "only tuples with all these `NAMES` or, if they are more than the strength, with no others"),
		textFlag("output,o", "", "write the list to a `FILE` (.csv, .tsv, .parquet, .xlsx, .json, .jsonl)"),
		textFlag("format", "", "the `FORMAT` of the list (default: by extension, or tsv)"),
		jsonFlag(),
	}, append(own, waiverFlags()...)...)...)
}

// strengths reads -t as a list such as "1,2,3" or "1-3". It is nil without -t.
func (f *flags) strengths() []int {
	var all []int
	for _, item := range f.items("strength") {
		strengths, err := parseStrengths(item)
		f.check(err)
		all = append(all, strengths...)
	}
	return lists.Ascending(all)
}

// strength reads -t for a command that takes one. It is 0 without -t.
func (f *flags) strength() int {
	strengths := f.strengths()
	if len(strengths) == 0 {
		return 0
	}
	if len(strengths) > 1 {
		f.fail("this takes one strength, as in -t %d", strengths[0])
	}
	return strengths[0]
}

func (f *flags) selection() app.Selection {
	return app.Selection{Strength: f.strength(), Parameters: f.list("parameter")}
}

// gates reads --min. A bare percentage is for the strength of -t, if that is a single one.
func (f *flags) gates() []app.Gate {
	return lists.Map(f.items("min"), func(item string) app.Gate {
		gate, err := parseGate(item, f.strengths())
		f.check(err)
		return gate
	})
}

func parseGate(text string, strengths []int) (app.Gate, error) {
	strengthText, percentText, hasStrength := strings.Cut(text, "=")
	if !hasStrength {
		if len(strengths) != 1 {
			return app.Gate{}, fmt.Errorf("--min needs a strength and a percentage, as in --min 2=95, not %s", words.Quote(text))
		}
		strengthText, percentText = strconv.Itoa(strengths[0]), text
	}
	strength, strengthErr := parseStrength(strengthText)
	least, leastErr := parsePercent("min", percentText, true)
	return app.Gate{Strength: strength, Least: least}, cmp.Or(strengthErr, leastErr)
}
