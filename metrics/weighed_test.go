package metrics_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

// randomLog returns rows with blanks and values outside the model, and what is read from their file.
func randomLog(t *testing.T, random oracle.Random, m *model.Model, om oracle.Model, n int, counted bool) ([][]int, []float64, *coded.Log) {
	rows := random.Tests(om, n, 0.6, []float64{0, 0.2}[random.IntN(2)])
	counts := slices.Repeat([]float64{1}, n)
	outsideShare := []float64{0, 0.1}[random.IntN(2)]
	text := "status,n," + strings.Join(m.Names(), ",") + "\n"
	for i, row := range rows {
		if counted && i > 0 {
			counts[i] = float64(random.IntN(40)) / 4
		}
		if !slices.ContainsFunc(row, func(value int) bool { return value != oracle.Empty }) {
			row[0] = 0
		}
		cells := []string{[]string{"passed", "skipped", "failed"}[i%3], fmt.Sprint(counts[i])}
		for p, value := range row {
			switch {
			case random.Float64() < outsideShare:
				row[p] = oracle.Outside
				cells = append(cells, "other")
			case value == oracle.Empty:
				cells = append(cells, "")
			default:
				cells = append(cells, om.Label(p, value))
			}
		}
		text += strings.Join(cells, ",") + "\n"
	}
	path := filepath.Join(t.TempDir(), "log.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	column := map[bool]string{true: "n"}[counted]
	return rows, counts, must(suite.ReadLog(t.Context(), []string{path}, column, suite.Options{Model: m, Layout: coded.Rows}))
}

func randomWeights(random oracle.Random, m *model.Model) [][]int {
	weights := make([][]int, len(m.Parameters))
	for p := range weights {
		for v := range m.Parameters[p].Values {
			m.Parameters[p].Values[v].Weight = random.IntN(9)
			weights[p] = append(weights[p], max(m.Parameters[p].Values[v].Weight, 1))
		}
	}
	return weights
}

func TestWeighingAgreesWithBruteForce(t *testing.T) {
	for seed := range 200 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := oracle.NewRandom(seed)
			om := random.Model()
			m, valid := must(model.Parse(om.Text())), om.Valid()
			if len(valid) == 0 {
				return
			}
			weights := randomWeights(random, m)
			tests := random.Tests(om, 1+random.IntN(30), 1, []float64{0, 0.1, 0.4}[seed%3])
			s := suiteOf(m, om, tests)
			counted := earning(om, tests, om.Earns)
			for row := range tests {
				s.Outcomes = append(s.Outcomes, []coded.Outcome{coded.Passed, coded.Passed, coded.Failed, coded.NotRun}[random.IntN(4)])
				if !coded.Bases[seed/3%3].Includes(s.Outcomes[row]) {
					counted[row] = slices.Repeat([]int{oracle.Empty}, len(om.Negative))
				}
			}
			a := must(metrics.NewAudit(t.Context(), s, metrics.Options{Basis: coded.Bases[seed/3%3]}))
			rows, counts, log := randomLog(t, random, m, om, []int{1, 20, 100, 1000}[seed%4], seed%5 < 2)
			for strength := 1; strength <= min(len(om.Negative), metrics.MaxStrength); strength++ {
				covered, feasible := om.Tuples(counted, strength), om.Tuples(valid, strength)
				checkWeighed(t, a, coded.Weighing{}, strength, oracle.ProductShares(feasible, weights), covered, feasible)
				checkWeighed(t, a, coded.Weighing{Log: log}, strength, om.UsageShares(rows, counts, strength), covered, feasible)
			}
			checkFit(t, must(a.Fit(t.Context(), log)), om, rows[:min(len(rows), 101)], counts)
		})
	}
}

func near(x, y float64) bool { return math.Abs(x-y) < 1e-10 }

func checkWeighed(t *testing.T, a *metrics.Audit, w coded.Weighing, strength int, shares oracle.Shares, covered, feasible map[oracle.Tuple]int) {
	name := fmt.Sprint(w.Name(), " at strength ", strength)
	got := must(a.Weigh(t.Context(), w, strength))
	inModel := 0.0
	for _, share := range shares.Of {
		inModel += share / float64(shares.Sets)
	}
	if got.Sets != int64(shares.Sets) || !near(got.Covered, shares.Mean(covered)) || !near(got.Covered+got.Missing, shares.Mean(feasible)) ||
		!near(got.Forbidden, inModel-shares.Mean(feasible)) || got.Sets > 0 && !near(got.Outside, 1-inModel) {
		t.Errorf("%s: %+v; want %v covered of %v feasible, over %d sets", name, got, shares.Mean(covered), shares.Mean(feasible), shares.Sets)
	}

	credits := make([]float64, a.Rows.Read)
	for tuple, first := range covered {
		credits[first] += shares.Of[tuple] / float64(max(shares.Sets, 1))
	}
	curve, sum := must(a.WeighedCurve(t.Context(), w, strength)), 0.0
	for row, credit := range credits {
		sum += credit
		if !near(curve.After(row+1), sum) {
			t.Fatalf("%s: the curve is %v after %d tests; want %v", name, curve.After(row+1), row+1, sum)
		}
	}

	var gaps []metrics.WeighedGap
	listed := map[oracle.Tuple]bool{}
	err := a.HeaviestGaps(t.Context(), w, strength, nil, func(gap metrics.WeighedGap) error {
		tuple := toOracle(gap.Tuple)
		want := shares.Of[tuple]
		if w.Log != nil {
			want = shares.Uses[tuple] / w.Log.Uses()
		}
		_, isCovered := covered[tuple]
		_, isFeasible := feasible[tuple]
		if isCovered || !isFeasible || listed[tuple] || !near(gap.Share, want) || gap.Uses != shares.Uses[tuple] || len(gaps) > 0 && gap.Share > gaps[len(gaps)-1].Share {
			return fmt.Errorf("gap %d is %+v; its share is %v", len(gaps), gap, want)
		}
		listed[tuple] = true
		gaps = append(gaps, gap)
		return nil
	})
	if err != nil || len(gaps) != len(feasible)-len(covered) {
		t.Fatalf("%s: %d gaps of %d: %v", name, len(gaps), len(feasible)-len(covered), err)
	}
	gaps = slices.DeleteFunc(gaps[:min(len(gaps), 10)], func(gap metrics.WeighedGap) bool { return gap.Share == 0 })
	if fmt.Sprint(gaps) != fmt.Sprint(got.Heaviest) {
		t.Errorf("%s: the heaviest are %v; want %v", name, got.Heaviest, gaps)
	}
}

// checkFit passes over a log of which it is given only a part, since brute force is slow.
func checkFit(t *testing.T, fit *metrics.LogFit, om oracle.Model, rows [][]int, counts []float64) {
	if len(rows) < len(counts) {
		return
	}
	var blanks, outside, forbidden float64
	for i, row := range rows {
		if slices.Contains(row, oracle.Empty) {
			blanks += counts[i]
		}
		if slices.Contains(row, oracle.Outside) {
			outside += counts[i]
		}
		known := slices.Clone(row)
		for p := range known {
			known[p] = max(known[p], oracle.Empty)
		}
		if len(om.Completions(known)) == 0 {
			forbidden += counts[i]
		}
	}
	if fit.WithBlanks != blanks || fit.WithOutside != outside || fit.WithForbidden != forbidden {
		t.Errorf("%+v; want %v with blanks, %v outside and %v forbidden", fit, blanks, outside, forbidden)
	}
	for _, use := range fit.Forbidden {
		test := slices.Repeat([]int{oracle.Empty}, len(om.Negative))
		for _, c := range use.Tuple {
			test[c.Parameter] = int(c.Value)
		}
		if len(om.Completions(test)) > 0 {
			t.Errorf("%+v is not forbidden", use)
		}
	}
}

// Many parameters make several blocks, and wide ones tables that are too large.
func TestUsageOfManyParametersOnAnyCores(t *testing.T) {
	for seed, sizes := range [][]int{slices.Repeat([]int{2, 3, 2, 1, 4}, 3), {3, 300, 2, 2, 200, 2, 3, 150}} {
		random, om := oracle.NewRandom(seed), oracle.Plain(sizes...)
		m := must(model.Parse(om.Text()))
		tests := random.Tests(om, 12, 0.6, 0)
		a := must(metrics.NewAudit(t.Context(), suiteOf(m, om, tests), metrics.Options{}))
		for _, counted := range []bool{false, true} {
			rows, counts, log := randomLog(t, random, m, om, 2000, counted)
			w := coded.Weighing{Log: log}
			for strength := 1; strength <= 3; strength++ {
				shares := om.UsageShares(rows, counts, strength)
				cores := runtime.GOMAXPROCS(1)
				alone := must(a.Weigh(t.Context(), w, strength))
				runtime.GOMAXPROCS(4)
				together := must(a.Weigh(t.Context(), w, strength))
				runtime.GOMAXPROCS(cores)
				if want := shares.Mean(om.Tuples(tests, strength)); !near(alone.Covered, want) || !reflect.DeepEqual(alone, together) {
					t.Errorf("%v at strength %d: %+v on one core and %+v on four; want %v", sizes, strength, alone, together, want)
				}
			}
			// Narrowing the sets leaves the mean of their own figures.
			var sum float64
			for _, pair := range [][]int{{0, 2}, {0, 6}, {2, 6}} {
				sum += must(a.Weigh(t.Context(), w, 2, pair...)).Covered
			}
			if got := must(a.Weigh(t.Context(), w, 2, 0, 2, 6)); got.Sets != 3 || !near(got.Covered, sum/3) {
				t.Errorf("%v: three parameters give %+v; want %v", sizes, got, sum/3)
			}
		}
	}
}

func TestWeighedCoverageIsWholeOnlyIfNothingIsMissing(t *testing.T) {
	m := must(model.Parse("a: x (1000000000), y\nb: x (1000000000), y\nc: x (1000000000), y"))
	rows := [][]string{{"x", "x", "x"}, {"x", "x", "y"}, {"x", "y", "x"}, {"y", "x", "x"}}
	a := must(metrics.NewAudit(t.Context(), must(suite.FromRows("suite", m.Names(), rows, suite.Options{Model: m})), metrics.Options{}))
	for strength, want := range map[int]string{1: "100.0%", 2: "99.9%", 3: "99.9%"} {
		if got := must(a.Weigh(t.Context(), coded.Weighing{}, strength)); got.Percent() != want {
			t.Errorf("strength %d: %s; want %s", strength, got.Percent(), want)
		}
	}
}
