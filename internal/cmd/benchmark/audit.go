package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/tway/tway/metrics"
	"github.com/tway/tway/suite"
)

func (b *bench) audit(path string, t int, more ...string) run {
	return timed(append([]string{b.tway, "audit", "--json", "-t", strconv.Itoa(t), path}, more...)...)
}

func (r run) coverage() metrics.Count {
	var result struct{ Strengths []metrics.Count }
	check(json.Unmarshal(r.output, &result))
	return result.Strengths[0]
}

type auditCase struct {
	shape  shape
	t      int
	format suite.Format
}

var (
	// mixedSizes are mostly small, as in real models.
	mixedSizes = []int{2, 3, 2, 5, 4, 12, 2, 7, 3, 30}
	// largeSizes make some twelve times as many triples.
	largeSizes = []int{15, 6, 27, 11, 30, 19, 8, 23, 4, 17}
)

var auditCases = []auditCase{
	{uniform.of(100_000, 100, 4), 3, suite.CSV},
	{skewed.of(100_000, 100, 4), 3, suite.CSV},
	{holed.of(100_000, 100, 4), 3, suite.CSV},
	{skewed.of(500, 300, 3), 3, suite.CSV},
	{skewed.of(10_000, 50, 5), 4, suite.CSV},
	{skewed.of(100_000, 100, 4), 2, suite.CSV},
	{skewed.of(100_000, 100, 4), 2, suite.Parquet},
	{skewed.of(100_000, 100, 4).inWords(), 3, suite.CSV},
	{skewed.of(100_000, 100, 4).inWords(), 2, suite.CSV},
	{uniform.of(100_000, 100, mixedSizes...).inWords(), 3, suite.CSV},
	{skewed.of(100_000, 100, mixedSizes...).inWords(), 3, suite.CSV},
	{uniform.of(100_000, 100, largeSizes...).inWords(), 3, suite.CSV},
	{uniform.of(50_000, 20, 300, 4, 90, 2), 3, suite.CSV},
	{uniform.of(1000, 20, 4), 4, suite.CSV},
	{uniform.of(1000, 20, 4), 6, suite.CSV},
	{skewed.of(200, 12, 4).inWords(), 3, suite.CSV},
}

func (c auditCase) name() string {
	if c.format == suite.Parquet {
		return c.shape.String() + ", from Parquet"
	}
	return c.shape.String()
}

// auditSpeed times audits against the plain scan, which must find the same counts.
func (b *bench) auditSpeed() {
	printHeader("Rows × parameters × values", "t", "Scan", "tway", "Faster by")
	for _, c := range auditCases {
		if !b.only.MatchString(c.name()) {
			continue
		}
		t := strconv.Itoa(c.t)
		ours := b.audit(b.writeSuite(c.shape, c.format), c.t)
		if b.scan == "" {
			printRow(c.name(), t, "", ours.time(), "")
			continue
		}
		theirs := timed(b.scan, b.writeSuite(c.shape, suite.CSV), t)
		count := ours.coverage()
		if strings.TrimSpace(string(theirs.output)) != fmt.Sprint(count.Covered, count.Feasible) {
			panic(fmt.Sprintf("%s: the scan counts %s, tway %v", c.name(), theirs.output, count))
		}
		printRow(c.name(), t, theirs.time(), ours.time(), theirs.ratio(ours))
	}
}

func (b *bench) auditMemory() {
	printHeader("Audit at t=3", "Time", "Peak memory")
	for _, values := range []spread{uniform, skewed} {
		for _, rows := range []int{100_000, 1_000_000} {
			s := values.of(rows, 40, 4)
			r := b.audit(b.writeSuite(s, suite.CSV), 3)
			printRow(s.String(), r.time(), r.memory())
		}
	}
}

// auditRules times what a model's rules add to an audit.
func (b *bench) auditRules() {
	if !given("data", b.data) {
		return
	}
	printHeader("Audit at t=3", "Without rules", "With rules", "Ratio")
	for _, name := range []string{"apache", "gcc"} {
		ruled, free := b.modelWithAndWithoutRules(name)
		generated := once(b.tway, "generate", ruled, "-t", "3", "--effort", "fast")
		path := b.writeFile("suite.tsv", generated.output)
		with := b.audit(path, 3, "-m", ruled)
		without := b.audit(path, 3, "-m", free)
		printRow(name, without.time(), with.time(), with.ratio(without))
	}
}
