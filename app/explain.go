package app

import (
	"context"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
)

// ExplainRequest asks why one tuple is covered, missing, waived or infeasible.
type ExplainRequest struct {
	Input
	Scope
	Host Host
	// Values are the tuple's, each as "Parameter=Value".
	Values []string
}

// ExplainResult names the tests that hold a tuple, or the rules that forbid it.
type ExplainResult struct {
	Provenance
	Tuple Tuple  `json:"tuple"`
	State string `json:"state"`
	// Conflict is set if the tuple is infeasible.
	*Conflict
	// Waivers are those that accept a tuple that no test covers.
	Waivers   []WaiverResult  `json:"waivers,omitempty"`
	Tests     Tests           `json:"tests"`
	Uncounted []UncountedTest `json:"uncounted"`

	Audit       *metrics.Audit      `json:"-"`
	Explanation metrics.Explanation `json:"-"`
}

// UncountedTest holds a tuple, but earns nothing.
type UncountedTest struct {
	Test
	Reason string `json:"reason"`
}

// Explain gives the evidence on one tuple.
func Explain(ctx context.Context, request ExplainRequest) (*ExplainResult, error) {
	a, err := request.readAudit(ctx, request.Host, request.Scope)
	if err != nil {
		return nil, err
	}
	m := a.Suite.Model
	tuple, err := m.ParseTuple(request.Values...)
	if err != nil {
		return nil, err
	}
	e, err := a.Explain(ctx, tuple)
	if err != nil {
		return nil, err
	}
	result := &ExplainResult{
		Provenance: newProvenance(request.Host, a),
		Tuple:      Tuple{m, tuple},
		State:      metrics.Usage{Tests: len(e.Tests), Feasible: e.Feasible, Waived: len(e.Waivers) > 0}.State(),
		Tests:      Tests{a.Suite, e.Tests},
		Uncounted: lists.Map(e.Uncounted, func(u metrics.Uncounted) UncountedTest {
			return UncountedTest{Test: newTest(a.Suite, u.Row), Reason: u.Reason}
		}),
		Audit:       a,
		Explanation: e,
	}
	waiving, err := newWaiving(ctx, a)
	if err != nil {
		return nil, err
	}
	result.Waivers = lists.Filter(waiving.Waivers, func(w WaiverResult) bool { return slices.Contains(e.Waivers, w.waiver) })
	request.Host.warnOfUnbound(a.Waiving(), a.Suite.Subject())
	if !e.Feasible {
		result.Conflict = new(newConflict(m, e.Conflict))
	}
	return result, nil
}
