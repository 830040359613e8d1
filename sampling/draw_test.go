package sampling

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

func TestDrawingEverythingGivesEachValidTestOnce(t *testing.T) {
	for seed := range 300 {
		om := oracle.NewRandom(seed).Model()
		var want, got []string
		for _, test := range om.Valid() {
			want = append(want, fmt.Sprint(test))
		}
		if len(want) == 0 {
			continue
		}
		population := must(NewPopulation(t.Context(), must(model.Parse(om.Text()))))
		for _, test := range must(population.Tests(t.Context(), len(want), DrawOptions{Seed: 3, Weighted: seed%2 == 0})) {
			got = append(got, fmt.Sprint(test))
		}
		slices.Sort(want)
		if slices.Sort(got); !slices.Equal(got, want) || population.CheckDraws(len(want)+1) == nil {
			t.Errorf("seed %d: %d of %v tests, want %d", seed, len(got), population.Size, len(want))
		}
	}
}

func checkChiSquare(t *testing.T, observed, expected map[string]float64) {
	t.Helper()
	var o, e []float64
	for key, count := range expected {
		o, e = append(o, observed[key]), append(e, count)
	}
	if p := (distuv.ChiSquared{K: float64(len(e) - 1)}).Survival(stat.ChiSquare(o, e)); p < 0.001 || len(observed) != len(expected) {
		t.Errorf("p = %v: observed %v, expected %v", p, observed, expected)
	}
}

// Choosing a value at a time would give A = 0 half of the time, not 1 in 21.
func TestDrawsFollowTheirDistributionUnderLopsidedRules(t *testing.T) {
	const lopsided, rule = "A: 0, 1 (2)\nB: 0, 1, 2, 3, ~4\nC: 0, 1, 2, 3\n", "IF [A] = 0 THEN [B] = 0 AND [C] = 0;"
	for name, c := range map[string]struct {
		padding  int
		weighted bool
		budget   int64
	}{"numbered": {30, false, 1e6}, "beyond 64 bits": {90, false, 1e6}, "weighted": {30, true, 1e6}, "weighted and vast": {90, true, 1e6}, "by rejection": {30, false, 1}} {
		t.Run(name, func(t *testing.T) {
			const draws = 41 * 21 * 25
			population := must(CountPopulation(t.Context(), must(model.Parse(lopsided+oracle.Plain(slices.Repeat([]int{2}, c.padding)...).Text()+rule)), CountOptions{Steps: c.budget}))
			size, _ := new(big.Int).Rsh(population.Size, uint(c.padding-10)).Float64()
			if population.Exact != (c.budget > 1) || !population.Uniform || math.Abs(size/1024-21) > 0.5 {
				t.Errorf("%+v", population)
			}
			observed, expected := map[string]float64{}, map[string]float64{"[0 0 0]": draws / 21}
			share := float64(draws / 21)
			if c.weighted {
				expected["[0 0 0]"], share = draws/41, 2*draws/41
			}
			for i := range 20 {
				expected[fmt.Sprint([]int{1, i / 4, i % 4})] = share
			}
			for _, test := range must(population.Tests(t.Context(), draws, DrawOptions{Seed: 1, Weighted: c.weighted})) {
				observed[fmt.Sprint(test[:3])]++
			}
			checkChiSquare(t, observed, expected)
		})
	}
}

func TestTangledRulesAreLabelled(t *testing.T) {
	text := oracle.Plain(slices.Repeat([]int{14}, 14)...).Text()
	for p := range 14 {
		for q := range p {
			text += fmt.Sprintf("[p%d] <> [p%d];\n", p, q)
		}
	}
	population := must(CountPopulation(t.Context(), must(model.Parse(text)), CountOptions{Steps: 1000}))
	if population.Exact || population.Uniform || population.Size.Cmp(new(big.Int).MulRange(1, 14)) != 0 {
		t.Errorf("%+v", population)
	}
	if _, err := population.Tests(t.Context(), 20, DrawOptions{}); !errors.Is(err, ErrNotUniform) {
		t.Errorf("a draw that is not uniform gave %v", err)
	}
	for _, test := range must(population.Tests(t.Context(), 20, DrawOptions{NonUniform: true})) {
		if len(slices.Compact(slices.Sorted(slices.Values(test)))) != 14 {
			t.Errorf("%v is not valid", test)
		}
	}
}

func drawRows(t *testing.T, text string, options RowOptions) (*Sample, [][]string) {
	sample := must(DrawRows(t.Context(), suite.NewStream([]string{"-"}, suite.Options{Stdin: strings.NewReader(text)}), options))
	var rows [][]string
	must(0, sample.Rows(func(row []string) error {
		rows = append(rows, row)
		return nil
	}))
	return sample, rows
}

func TestDrawRows(t *testing.T) {
	text := "id,kind,uses\n"
	for i := range 1000 {
		text += fmt.Sprintf("%d,%s,%d\n", i, []string{"a", "A ", "a", "b"}[i%4], i%4)
	}
	sample, rows := drawRows(t, text+"x,rare,1\n", RowOptions{N: 41, Stratify: "Kind"})
	if got := fmt.Sprint(sample.Strata); got != "[{a 750 30} {b 250 10} {rare 1 1}]" || len(rows) != 41 {
		t.Error(got, len(rows))
	}
	if sample, rows := drawRows(t, text, RowOptions{Goal: Goal{Confidence: 0.95, Margin: 0.05}}); sample.Drawn != 278 || len(rows) != 278 {
		t.Error(sample.Drawn)
	}
	byUse, byPlace := map[string]float64{}, map[string]float64{}
	for seed := range uint64(600) {
		_, rows = drawRows(t, text, RowOptions{N: 5, Weight: "uses", Seed: seed})
		for _, row := range rows {
			byUse[row[2]]++
			byPlace[strconv.Itoa(must(strconv.Atoi(row[0]))/500)]++
		}
	}
	checkChiSquare(t, byUse, map[string]float64{"1": 500, "2": 1000, "3": 1500})
	checkChiSquare(t, byPlace, map[string]float64{"0": 1500, "1": 1500})
}

func TestProposedClassesHoldEveryCell(t *testing.T) {
	var rows [][]string
	for i := range 200 {
		rows = append(rows, []string{fmt.Sprint(float64(i*i)/100 - 20), fmt.Sprint(i % 3), fmt.Sprint(max(0, i-180))})
	}
	header := []string{"Price", "Level", "Rare"}
	m := must(model.Parse(must(ProposeClasses(must(suite.FromRows("s", header, rows, suite.Options{})), 4)).Draft()))
	if got := fmt.Sprint(m.Labels(0), m.Labels(1)); got != "[under 0 0 to under 80 80 to under 200 200 and up] [0 1 2]" {
		t.Error(got)
	}
	if s := must(suite.FromRows("s", header, rows, suite.Options{Model: m})); len(s.Warnings) > 0 {
		t.Error(s.Warnings)
	}
}
