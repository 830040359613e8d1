package covering_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/shared"
	"github.com/tway/tway/model"
)

// optionTree has options that each require an earlier one, and a free parameter whose first value is heavy.
func optionTree() *model.Model {
	const options = 60
	random := rand.New(rand.NewPCG(1, 1))
	var text strings.Builder
	for o := range options {
		fmt.Fprintf(&text, "o%d: off, on\n", o)
	}
	text.WriteString("Free: heavy (50), light\n")
	for o := 1; o < options; o++ {
		fmt.Fprintf(&text, "IF [o%d] = \"on\" THEN [o%d] = \"on\";\n", o, random.IntN(o))
	}
	return must(model.Parse(text.String()))
}

func TestTangledModelIsTheSameOnAnyNumberOfCores(t *testing.T) {
	options := covering.WithSteps(covering.Options{}, 30_000_000)
	generate := func(cores int) *covering.Result {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return must(covering.Generate(t.Context(), optionTree(), options))
	}
	one, many := generate(1), generate(4)
	if !reflect.DeepEqual(one.Tests, many.Tests) || one.LowerBound != many.LowerBound {
		t.Errorf("%d tests on one core differ from %d on four", len(one.Tests), len(many.Tests))
	}
}

func TestTangledModelHeedsWeightsAndMarksFreeCells(t *testing.T) {
	m := optionTree()
	result := must(covering.Generate(t.Context(), m, covering.Options{Effort: covering.Fast, MarkFree: true}))
	heavy, free := 0, 0
	for i, test := range result.Tests {
		if test[len(test)-1] == 0 {
			heavy++
		}
		free += len(result.Free[i])
	}
	if 2*heavy <= len(result.Tests) || free == 0 {
		t.Errorf("%d of %d tests have the heavy value, and %d cells are free", heavy, len(result.Tests), free)
	}
}

func TestPublicFeatureModels(t *testing.T) {
	const maxOptions = 2000
	for _, row := range shared.Table(t, "features/instances.tsv") {
		number := func(column string) int { return must(strconv.Atoi(row[column])) }
		if number("shown") > maxOptions {
			continue
		}
		t.Run(row["model"], func(t *testing.T) {
			t.Parallel()
			m := must(model.ReadFile(shared.Path(t, "features/"+row["model"]+".cnf")))
			result := must(covering.Generate(t.Context(), m, covering.Options{Effort: covering.Fast}))
			if result.Required != int64(number("feasible_pairs")) {
				t.Errorf("%d feasible pairs, want %s", result.Required, row["feasible_pairs"])
			}
			if len(result.Tests) < number("best_bound") || result.LowerBound > number("best_rows") {
				t.Errorf("%d tests and the bound %d contradict the published %v", len(result.Tests), result.LowerBound, row)
			}
		})
	}
}
