package space

import (
	"slices"
	"testing"

	"github.com/tway/tway/model"
)

func TestConflictWithNoWorkKeepsItsRulesAndSaysSo(t *testing.T) {
	m, err := model.Parse("A: 1, 2\nB: 1, 2\nC: 1, 2\n[B] = 1 OR [C] = 1;\n[A] = 1 OR [B] = 1;\n[A] = 1 OR [B] = 2;")
	if err != nil {
		t.Fatal(err)
	}
	s, err := New(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	test := []model.Code{1, model.Empty, model.Empty}
	for work, want := range map[int64][]int{0: {0, 1, 2}, narrowingAllowance: {1, 2}} {
		conflict, err := s.newExplainer([]int{0, 1, 2}, s.allRules).minimalConflict(t.Context(), test, false, work)
		if err != nil || !slices.Equal(conflict.Rules, want) || conflict.Unreduced != (work == 0) {
			t.Errorf("with %d steps: %+v, %v", work, conflict, err)
		}
	}
}
