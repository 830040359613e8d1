package app_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/oracle"
)

func TestCheckLeavesOutTooManyTriplesUnlessAskedFor(t *testing.T) {
	const options = 11_000
	path := filepath.Join(t.TempDir(), "wide.pict")
	must(0, os.WriteFile(path, []byte(oracle.Plain(slices.Repeat([]int{2}, options)...).Text()), 0o666))
	request := app.CheckRequest{Model: app.ModelInput{Path: path}}

	result := must(app.Check(t.Context(), request))
	if len(result.Strengths) != 2 || result.Strengths[1].Feasible != 2*options*(options-1) || !slices.Equal(result.LeftOut, []int{2}) {
		t.Errorf("counted %v, and generated no suites for %v", result.Strengths, result.LeftOut)
	}
	if len(result.Warnings) != 1 || !strings.HasPrefix(result.Warnings[0], "triples are left out") {
		t.Errorf("warnings %q", result.Warnings)
	}

	request.Strengths = []int{3}
	if _, err := app.Check(t.Context(), request); err == nil {
		t.Error("triples that were asked for were not refused")
	}
}
