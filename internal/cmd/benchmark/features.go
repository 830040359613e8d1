package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/shared"
)

// The sections on pairwise suites of public feature models.

// featureModel is one of those, with the figures that Sammy's authors published.
type featureModel struct {
	name, path                  string
	options, pairs, rows, bound int
}

// featureModels returns those that are to run.
func (b *bench) featureModels() (models []featureModel) {
	if !given("data", b.data) {
		return nil
	}
	for _, row := range must(shared.ReadTable(filepath.Join(b.data, "features", "instances.tsv"))) {
		number := func(column string) int { return must(strconv.Atoi(row[column])) }
		if name := row["model"]; b.only.MatchString(name) {
			models = append(models, featureModel{
				name:    name,
				path:    filepath.Join(b.data, "features", name+".cnf"),
				options: number("shown"),
				pairs:   number("feasible_pairs"),
				rows:    number("best_rows"),
				bound:   number("best_bound"),
			})
		}
	}
	return models
}

// sized is a run that made a suite.
type sized struct {
	run
	Tests int
	Bound int `json:"lower_bound"`
}

func (s sized) size() string { return fmt.Sprintf("%d (%d)", s.Tests, s.Bound) }

// generatePairs writes the suite of a model to pairs.csv.
func (b *bench) generatePairs(m featureModel, effort string, measure func(...string) run) sized {
	// Without --force, each run would first read the last one's file, to see that it holds no results.
	s := sized{run: measure(b.tway, "generate", m.path, "--effort", effort, "-o", b.path("pairs.csv"), "--force", "--json")}
	check(json.Unmarshal(s.output, &s))
	return s
}

// firstPass runs Sammy's.
func (b *bench) firstPass(m featureModel) sized {
	s := sized{run: timed(b.sammy, m.path)}
	must(fmt.Sscan(string(s.output), &s.Tests, &s.Bound))
	return s
}

// auditPairs times the audit of pairs.csv, and checks its count against the published one.
func (b *bench) auditPairs(m featureModel) run {
	audit := timed(b.tway, "audit", b.path("pairs.csv"), "-m", m.path, "-t", "2", "--json")
	var result struct {
		Strengths []struct{ Covered, Feasible int }
	}
	check(json.Unmarshal(audit.output, &result))
	if got := result.Strengths[0]; got.Feasible != m.pairs || got.Covered != m.pairs {
		panic(fmt.Sprintf("%s: %d of %d pairs, want all of %d", m.name, got.Covered, got.Feasible, m.pairs))
	}
	return audit
}

// featuresFast times the first complete suite, and its audit, against Sammy's first pass.
func (b *bench) featuresFast() {
	if !given("sammy", b.sammy) {
		return
	}
	type race struct{ ours, theirs sized }
	var races []race
	printHeader("Model", "Options", "First pass: rows (bound)", "Time", "`fast`: rows (bound)", "Time", "Faster by", "Memory", "Audit")
	for _, m := range b.featureModels() {
		theirs, ours := b.firstPass(m), b.generatePairs(m, "fast", timed)
		printRow(m.name, strconv.Itoa(m.options), theirs.size(), theirs.time(),
			ours.size(), ours.time(), theirs.ratio(ours.run), ours.memory(), b.auditPairs(m).time())
		races = append(races, race{ours, theirs})
	}
	slices.SortFunc(races, func(x, y race) int { return cmp.Compare(y.theirs.seconds, x.theirs.seconds) })
	speeds := lists.Map(lists.First(races, 4), func(r race) float64 { return r.theirs.seconds / r.ours.seconds })
	sizes := lists.Map(races, func(r race) float64 { return float64(r.ours.Tests) / float64(r.theirs.Tests) })
	fmt.Printf("\nGeometric means: %.1f× the speed on the first pass's %d slowest, and %.3f× its rows on all.\n",
		stat.GeometricMean(speeds, nil), len(speeds), stat.GeometricMean(sizes, nil))
}

func (b *bench) featuresNormal() { b.featureSizes("normal") }

func (b *bench) featuresBest() { b.featureSizes("best") }

// featureSizes compares the suites of an effort with the best that Sammy has found.
func (b *bench) featureSizes(effort string) {
	var sizes []float64
	optimal := 0
	printHeader("Model", "Sammy's best: rows (bound)", "`"+effort+"`: rows (bound)", "Time", "Memory")
	for _, m := range b.featureModels() {
		ours := b.generatePairs(m, effort, once)
		printRow(m.name, sized{Tests: m.rows, Bound: m.bound}.size(), ours.size(), ours.time(), ours.memory())
		sizes = append(sizes, float64(ours.Tests)/float64(m.rows))
		if ours.Tests == ours.Bound {
			optimal++
		}
	}
	fmt.Printf("\nRows ÷ Sammy's best, geometric mean: %.3f. Proven optimal: %d of %d.\n", stat.GeometricMean(sizes, nil), optimal, len(sizes))
}
