package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite"
)

// holding times what waivers and a baseline add to an audit.
func (b *bench) holding() {
	printHeader("Audit at t=1 to 3", "Alone", "With waivers", "With a baseline", "With both")
	for _, s := range []shape{skewed.of(200, 12, 4), skewed.of(500, 300, 3), skewed.of(10_000, 30, 5), skewed.of(100_000, 100, 4)} {
		earlier := b.path("earlier.csv")
		check(os.Rename(b.writeSuite(s, suite.CSV), earlier))
		command := "audit " + b.writeNextRelease(earlier) + " -m " + b.uniformModel(s.parameters, s.sizes[0])
		waivers, baseline := " --waivers "+b.writeWaivers(s), " --baseline "+earlier
		runs := b.inTurn(command, command+waivers, command+baseline, command+waivers+baseline)
		alone := runs[0]
		printRow(s.dimensions(), alone.time(), runs[1].ratio(alone), runs[2].ratio(alone), runs[3].ratio(alone))
	}
}

// inTurn is the median of each of some commands. They take turns, so that a change in the machine's speed affects all alike.
func (b *bench) inTurn(commands ...string) []run {
	runs := make([][]run, len(commands))
	for range maxRuns {
		for i, command := range commands {
			runs[i] = append(runs[i], once(slices.Concat([]string{b.tway}, strings.Fields(command))...))
		}
	}
	return lists.Map(runs, middle)
}

// writeNextRelease writes a suite without every twentieth test of an earlier one.
func (b *bench) writeNextRelease(earlier string) (path string) {
	const dropped = 20
	var text strings.Builder
	for i, line := range strings.SplitAfter(string(must(os.ReadFile(earlier))), "\n") {
		if i%dropped != dropped-1 {
			text.WriteString(line)
		}
	}
	return b.writeFile("release.csv", []byte(text.String()))
}

// writeWaivers waives two of the rarest values, and fifty pairs of them.
func (b *bench) writeWaivers(s shape) (path string) {
	const values, pairs = 2, 50
	random := rand.New(rand.NewPCG(4, 5))
	rarest := s.valueNames()[s.sizes[0]-1]
	var text strings.Builder
	text.WriteString("parameter_1,value_1,parameter_2,value_2,reason\n")
	for i := range values + pairs {
		parameters := random.Perm(s.parameters)
		fmt.Fprintf(&text, "p%d,%s,", parameters[0], rarest)
		if i < values {
			text.WriteString(",,rare\n")
		} else {
			fmt.Fprintf(&text, "p%d,%s,rare\n", parameters[1], rarest)
		}
	}
	return b.writeFile("waivers.csv", []byte(text.String()))
}
