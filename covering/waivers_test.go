package covering_test

import (
	"strings"
	"testing"
	"time"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

func waiversOf(t *testing.T, table string) *coded.Waivers {
	return must(suite.ReadWaivers(t.Context(), []string{"-"}, time.Now(), suite.Options{Stdin: strings.NewReader(table)}))
}

func TestWaivedTuplesNeedNoTest(t *testing.T) {
	eachModel(t, 300, func(t *testing.T, random oracle.Random, om oracle.Model, m *model.Model, options covering.Options) {
		waivers := random.Waivers(om, 6)
		options.Waivers = waiversOf(t, om.WaiverTable(waivers))
		if random.IntN(4) == 0 && options.Strength <= 3 {
			options.Weighing = &coded.Weighing{}
		}
		result := must(covering.Generate(t.Context(), m, options))
		tests := plain(result.Tests)
		feasible, covered := om.Tuples(om.Valid(), options.Strength), om.Tuples(tests, options.Strength)
		open, waived := oracle.Gaps(feasible, covered, waivers)
		if len(open) > 0 || int(result.Waived) != len(waived) || int(result.Required) != len(covered) || result.LowerBound > len(tests) {
			t.Errorf("%d open and %d waived; reported %d waived, and a lower bound of %d for %d tests", len(open), len(waived), result.Waived, result.LowerBound, len(tests))
		}
		needed, _ := oracle.Gaps(feasible, nil, waivers)
		useful := map[int]bool{}
		for tuple := range needed {
			useful[covered[tuple]] = true
		}
		if len(useful) != len(tests) {
			t.Errorf("only %d of %d tests cover a tuple that is not waived", len(useful), len(tests))
		}
	})
}

func TestTangledModelHeedsWaivers(t *testing.T) {
	m := optionTree()
	all := must(covering.Generate(t.Context(), m, covering.Options{Effort: covering.Fast}))
	// Every option needs the first, so few pairs are left once no other may be on.
	var table strings.Builder
	table.WriteString("parameter_1,value_1,parameter_2,value_2,reason\no0,on,Free,light,accepted\n")
	for _, name := range m.Names()[1:60] {
		table.WriteString(name + ",on,,,accepted\n")
	}
	few := must(covering.Generate(t.Context(), m, covering.Options{Waivers: waiversOf(t, table.String())}))
	if len(few.Tests) != 3 || few.LowerBound > 3 || few.Required+few.Waived != all.Required {
		t.Errorf("%d tests with the bound %d, for %d pairs and %d waived, of %d", len(few.Tests), few.LowerBound, few.Required, few.Waived, all.Required)
	}
}
