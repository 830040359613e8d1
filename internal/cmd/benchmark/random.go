package main

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"os/exec"
	"regexp"
	"time"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// The sections on random tuples and random tests of public feature models.

// estimate times the estimate of a pairwise suite's 6-way coverage.
func (b *bench) estimate() {
	printHeader("Model", "Tests", "6-way coverage, 95% confidence", "Time")
	for _, feature := range b.featureModels() {
		m, tests := feature.path, b.path("pairwise.csv")
		pairwise := once(b.tway, "generate", m, "--effort", "fast", "--format", "csv")
		check(os.WriteFile(tests, pairwise.output, 0o600))
		audit := timed(b.tway, "audit", tests, "-m", m, "-t", "6", "--margin", "0.5%", "--json")
		var result struct{ Estimates []metrics.Estimate }
		check(json.Unmarshal(audit.output, &result))
		printRow(feature.name, fmt.Sprint(pairwise.rows()), result.Estimates[0].Range(), audit.time())
	}
}

// uniform times 1,000 uniform draws against Spur's, and checks the counts against each other.
func (b *bench) uniform() {
	printHeader("Model", "Valid tests", "Spur", "tway", "Faster by", "Same count")
	for _, feature := range b.featureModels() {
		m := feature.path
		command := []string{b.tway, "sample", "-m", m, "-n", "1000", "-o", b.path("drawn.csv"), "--json"}
		start := time.Now()
		if exec.Command(command[0], command[1:]...).Run() != nil {
			refusal := run{seconds: time.Since(start).Seconds()}
			printRow(feature.name, "not counted", "", "refused after "+refusal.time(), "", "")
			continue
		}
		ours := timed(command...)
		row := []string{feature.name, words.Big(populationOf(ours)), "", ours.time(), "", ""}
		if b.spur != "" {
			row[2] = fmt.Sprint("over ", spurSeconds, " s")
			if theirs, count := b.runSpur(m); count != nil {
				row[2], row[4] = theirs.time(), theirs.ratio(ours)
				row[5] = fmt.Sprint(count.Cmp(b.countUnprojected(m)) == 0)
			}
		}
		printRow(row...)
	}
}

// populationOf reads the exact count from the summary of a sample.
func populationOf(sample run) *big.Int {
	var summary struct {
		Population *big.Int
		Exact      bool `json:"population_exact"`
	}
	check(json.Unmarshal(sample.output, &summary))
	if !summary.Exact {
		panic("the count is not exact")
	}
	return summary.Population
}

// countUnprojected counts a model's solutions with no variable hidden, as Spur does.
func (b *bench) countUnprojected(path string) *big.Int {
	projection := regexp.MustCompile(`(?m)^c p show .*\n`)
	whole := b.path("unprojected.cnf")
	check(os.WriteFile(whole, projection.ReplaceAll(must(os.ReadFile(path)), nil), 0o600))
	return populationOf(once(b.tway, "sample", "-m", whole, "-n", "1", "-o", b.path("drawn.csv"), "--json"))
}

const spurSeconds = 120

// runSpur draws 1,000 solutions. The count is nil if it runs out of time.
func (b *bench) runSpur(path string) (_ run, count *big.Int) {
	theirs := timed(b.spur, "-cnf", path, "-s", "1000", "-t", fmt.Sprint(spurSeconds), "-out", b.path("spur.txt"))
	if found := regexp.MustCompile(`# solutions\s+(\d+)`).FindSubmatch(theirs.output); found != nil && theirs.seconds < spurSeconds {
		count, _ = new(big.Int).SetString(string(found[1]), 10)
	}
	return theirs, count
}
