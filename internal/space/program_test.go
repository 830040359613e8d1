package space

import (
	"testing"

	"github.com/tway/tway/internal/oracle"
	"github.com/tway/tway/model"
)

func TestProgramAgreesWithTheTreesOfRules(t *testing.T) {
	for seed := range 300 {
		random := oracle.NewRandom(seed)
		text := random.Model().Text()
		m, err := model.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		p := newProgram(m.Rules)
		test := make([]model.Code, len(m.Parameters))
		for range 20 {
			for i := range test {
				test[i] = model.Code(random.IntN(len(m.Parameters[i].Values)))
				if random.IntN(4) == 0 {
					test[i] = model.Empty
				}
			}
			for r := range m.Rules {
				truth := m.Rules[r].Expr.Eval(test)
				if p.holds(int32(r), test, false) != (truth == model.True) || p.holds(int32(r), test, true) != (truth != model.False) {
					t.Fatalf("rule %d is %v on %v:\n%s", r, truth, test, text)
				}
			}
		}
	}
}
