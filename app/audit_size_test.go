package app_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tway/tway/app"
	"github.com/tway/tway/remedy"
)

func TestOnlyTheDefaultLeavesOutTriplesThatAreTooBig(t *testing.T) {
	const parameters = 11_000
	var text strings.Builder
	for p := range parameters - 1 {
		fmt.Fprintf(&text, "p%d,", p)
	}
	text.WriteString("last\n" + strings.Repeat("a,", parameters-1) + "a\n" + strings.Repeat("b,", parameters-1) + "b\n")
	audit := func(request app.AuditRequest) (*app.AuditResult, error) {
		request.Paths = []string{"-"}
		request.Host.Stdin = strings.NewReader(text.String())
		return app.Audit(t.Context(), request)
	}

	result, err := audit(app.AuditRequest{})
	if err != nil {
		t.Fatal(err)
	}
	only := result.Only()
	if only.At(2) == nil || only.At(3) != nil || !strings.Contains(strings.Join(only.Warnings, "\n"), "triples are left out") {
		t.Errorf("%d strengths, and the warnings %q", len(only.Strengths), only.Warnings)
	}
	for _, request := range []app.AuditRequest{{Strengths: []int{2, 3}}, {Gates: []app.Gate{app.MinPercent(3, 10)}}} {
		if _, err := audit(request); err == nil || !remedy.Of(err).Offers(remedy.Margin) {
			t.Errorf("%+v: got %v, want a refusal that offers a margin", request, err)
		}
	}
}
