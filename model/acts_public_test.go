package model_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/tway/tway/internal/shared"
)

func TestCompetitionModelsAreReadWhole(t *testing.T) {
	parameterLine, ruleLine := regexp.MustCompile(`(?m)^\w+ *\(\w+\) *:`), regexp.MustCompile(`(?m)^(?:[(!].*|\w.*[=<>].*)$`)
	for _, row := range shared.Table(t, "acts/published.tsv") {
		if row["t"] != "2" || row["tool"] != "cagen" {
			continue
		}
		text, err := os.ReadFile(shared.Path(t, "acts/"+row["model"]+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		m, parameters, rules := parse(t, string(text)), len(parameterLine.FindAll(text, -1)), len(ruleLine.FindAll(text, -1))
		if len(m.Parameters) != parameters || len(m.Rules) != rules || m.Warnings != nil {
			t.Errorf("%s: %d parameters and %d rules, want %d and %d; %q", row["model"], len(m.Parameters), len(m.Rules), parameters, rules, m.Warnings)
		}
	}
}
