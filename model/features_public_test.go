package model_test

import (
	"strconv"
	"testing"

	"github.com/tway/tway/internal/shared"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
)

func TestPublicDIMACSModels(t *testing.T) {
	for _, row := range shared.Table(t, "features/instances.tsv") {
		m, err := model.ReadFile(shared.Path(t, "features/"+row["model"]+".cnf"))
		if err != nil {
			t.Fatal(err)
		}
		if err := m.Validate(); err != nil || len(m.Warnings) > 0 {
			t.Error(err, m.Warnings)
		}
		for column, got := range map[string]int{"variables": len(m.Parameters), "shown": len(m.Inputs()), "clauses": len(m.Rules)} {
			if strconv.Itoa(got) != row[column] {
				t.Errorf("%s: %d %s, want %s", row["model"], got, column, row[column])
			}
		}
	}
}

func BenchmarkReadLinux(b *testing.B) {
	path := shared.Path(b, "features/linux2628.cnf")
	b.ReportAllocs()
	for b.Loop() {
		m, err := model.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		if err := m.Validate(); err != nil {
			b.Fatal(err)
		}
	}
}

// The figure is the one that Sammy's authors published, in features/instances.tsv.
func TestECosInBothSyntaxes(t *testing.T) {
	for _, name := range []string{"ecos.xml", "ecos.cnf"} {
		m, err := model.ReadFile(shared.Path(t, "features/"+name))
		if err != nil {
			t.Fatal(err)
		}
		checked, err := metrics.Check(t.Context(), m, []int{2}, 1, metrics.Options{NoLimit: true})
		if err != nil {
			t.Fatal(err)
		}
		if inputs, pairs := len(m.Inputs()), checked.Strengths[0].Feasible; inputs != 1244 || pairs != 2_910_229 {
			t.Errorf("%s: %d inputs and %d pairs", name, inputs, pairs)
		}
	}
}
