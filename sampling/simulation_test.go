package sampling_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tway/tway/model"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

const (
	simulatedTrials     = 150
	simulatedConfidence = 0.9
)

// simulation draws again and again from a population whose failure rate is known.
type simulation struct {
	draw  func(seed uint64) table.Sheet
	fails func(row []string) bool
	skips func(row []string) bool // or nil
	truth float64
	// widest is the most that the mean upper bound may exceed the truth by, since a bound of 100% always holds.
	widest float64
}

func (s simulation) run(t *testing.T) {
	t.Parallel()
	var tooLow, tooHigh, outside int
	excess := 0.0
	for seed := range uint64(simulatedTrials) {
		bounds := s.estimate(t, seed+1)
		const rounding = 1e-9
		if bounds.Upper < s.truth-rounding {
			tooLow++
		}
		if bounds.Lower > s.truth+rounding {
			tooHigh++
		}
		if bounds.TwoSided[0] > s.truth+rounding || bounds.TwoSided[1] < s.truth-rounding {
			outside++
		}
		excess += (bounds.Upper - s.truth) / simulatedTrials
	}
	misses := distuv.Binomial{N: simulatedTrials, P: 1 - simulatedConfidence}
	allowed := int(misses.Mean() + 3*misses.StdDev())
	if max(tooLow, tooHigh, outside) > allowed || excess > s.widest {
		t.Errorf("of %d trials, %d, %d and %d miss the rate %.4f, and %d may; the upper bound is %.4f above it",
			simulatedTrials, tooLow, tooHigh, outside, s.truth, allowed, excess)
	}
}

// estimate draws a sample, gives it results, and reads it back.
func (s simulation) estimate(t *testing.T, seed uint64) sampling.Bounds {
	sheet := s.draw(seed)
	var rows [][]string
	err := sheet.Rows(func(row []string) error {
		result := "pass"
		if s.fails(row) {
			result = "fail"
		}
		if s.skips != nil && s.skips(row) {
			result = "skipped"
		}
		rows = append(rows, append(slices.Clone(row), result))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	read, err := suite.FromRows("sample", append(table.Names(sheet.Fields), "Result"), rows, suite.Options{NoParameters: true})
	if err != nil {
		t.Fatal(err)
	}
	evidence, err := sampling.EvidenceOf(read)
	if err != nil {
		t.Fatal(err)
	}
	bounds, _, err := evidence.Estimate(simulatedConfidence, nil)
	if err != nil {
		t.Fatal(err)
	}
	return bounds
}

func TestBoundsHoldForDrawsFromAModel(t *testing.T) {
	m, err := model.Parse(`
A: a0 (90), a1 (8), a2 (2)
B: b0 (90), b1 (5), b2 (3), b3, b4
C: c0 (80), c1 (15), c2 (4), c3
D: d0, d1, d2, d3
IF [A] = "a2" THEN [B] = "b0";
`)
	if err != nil {
		t.Fatal(err)
	}
	population, err := sampling.NewPopulation(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	draw := func(weighted bool) func(uint64) table.Sheet {
		return func(seed uint64) table.Sheet {
			return population.Sheet(t.Context(), 100, sampling.DrawOptions{Seed: seed, Weighted: weighted}, model.Concrete)
		}
	}
	commonest := func(row []string) bool { return row[0] == "a0" && row[1] == "b0" && row[2] == "c0" }
	rare := func(row []string) bool { return row[0] == "a1" }
	const validWeight = 98*100 + 2*90 // of A and B
	t.Run("uniform", simulation{draw: draw(false), fails: rare, truth: 5.0 / 11, widest: 0.08}.run)
	t.Run("weighted, the commonest fail", simulation{draw: draw(true), fails: commonest, truth: 90 * 90 * 0.8 / validWeight, widest: 0.08}.run)
	t.Run("weighted, rare ones fail", simulation{draw: draw(true), fails: rare, truth: 800.0 / validWeight, widest: 0.06}.run)
	t.Run("weighted, the failing ones are skipped", simulation{draw: draw(true), fails: rare, skips: rare, truth: 800.0 / validWeight, widest: 0.06}.run)
}

// lopsidedRows has two large strata and twelve tiny ones, and a few rows with most of the weight.
func lopsidedRows() (rows [][]string) {
	for i := range 1500 {
		region := []string{"north", "north", "south"}[i%3]
		if i >= 1476 {
			region = fmt.Sprint("isle ", i%12)
		}
		count := 1 + int(3000/math.Pow(float64(i+1), 1.3))
		rows = append(rows, []string{strconv.Itoa(i), region, strconv.Itoa(count)})
	}
	return rows
}

func TestBoundsHoldForDrawsFromRows(t *testing.T) {
	rows := lopsidedRows()
	text := "Key,Region,Count\n"
	for _, row := range rows {
		text += strings.Join(row, ",") + "\n"
	}
	path := filepath.Join(t.TempDir(), "log.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	number := func(cell string) float64 { x, _ := strconv.ParseFloat(cell, 64); return x }
	failures := map[string]func(row []string) bool{
		"the heaviest":     func(row []string) bool { return number(row[0]) < 2 },
		"the tiny strata":  func(row []string) bool { return strings.HasPrefix(row[1], "isle") },
		"some of the rest": func(row []string) bool { return row[1] == "north" && int(number(row[0]))%4 == 0 },
	}
	designs := map[string]sampling.RowOptions{
		"uniform":                 {},
		"weighted":                {Weight: "Count"},
		"stratified":              {Stratify: "Region"},
		"weighted and stratified": {Weight: "Count", Stratify: "Region"},
	}
	for design, options := range designs {
		for failing, fails := range failures {
			var failed, all float64
			for _, row := range rows {
				weight := 1.0
				if options.Weight != "" {
					weight = number(row[2])
				}
				all += weight
				if fails(row) {
					failed += weight
				}
			}
			draw := func(seed uint64) table.Sheet {
				options := options
				options.N, options.Seed = 60, seed
				sample, err := sampling.DrawRows(t.Context(), suite.NewStream([]string{path}, suite.Options{}), options)
				if err != nil {
					panic(err)
				}
				return sample.Sheet
			}
			t.Run(design+", "+failing+" fail", simulation{draw: draw, fails: fails, truth: failed / all, widest: 0.18}.run)
		}
	}
}
