package app

import (
	"context"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/diagnose"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/report"
)

// DiagnoseRequest asks which combination causes the failures of a suite.
type DiagnoseRequest struct {
	Input
	Host Host
	// Lesser also lists the suspects that are unlikely.
	Lesser bool
	// FollowUps is the most tests to propose that would separate the suspects. See DefaultFollowUps.
	FollowUps int
	Seed      uint64
}

// DefaultFollowUps is a batch that is quick to run, and can tell 16 suspects apart.
const DefaultFollowUps = 4

// DiagnoseResult lists the smallest tuples that are in failed tests and in no passed one, likeliest first.
type DiagnoseResult struct {
	Provenance
	Failed   int       `json:"failed"`
	Passed   int       `json:"passed"`
	Flaky    bool      `json:"flaky"`
	Suspects []Suspect `json:"suspects"`
	// Explanation is a few suspects that account for every failure.
	Explanation    []Tuple `json:"explanation"`
	LesserSuspects int     `json:"lesser_suspects"`
	// Disagreements lists tests with the same values and different results.
	Disagreements []Tests `json:"disagreements"`
	// InvalidFailures failed but break a rule. They are not among the Failed, and no suspect has to explain them.
	InvalidFailures Tests `json:"invalid_failures"`
	// FlakyTests both failed and passed as they were retried, and count as neither.
	FlakyTests Tests    `json:"flaky_tests"`
	Summary    []string `json:"summary"`

	Audit     *metrics.Audit      `json:"-"`
	Diagnosis *diagnose.Diagnosis `json:"-"`
	// FollowUps is set if the request asks for some. It may hold no tests, if none can help.
	FollowUps *coded.Addition `json:"-"`
}

// Suspect is a tuple that may cause failures.
type Suspect struct {
	Tuple  Tuple `json:"tuple"`
	Failed Tests `json:"failed"`
	Passed int   `json:"passed"`
	// Group is shared by the suspects that the same tests hold.
	Group int `json:"group"`
}

// Diagnose finds the suspects.
func Diagnose(ctx context.Context, request DiagnoseRequest) (*DiagnoseResult, error) {
	a, err := request.readAudit(ctx, request.Host, Scope{})
	if err != nil {
		return nil, err
	}
	d, err := diagnose.Find(ctx, a)
	if err != nil {
		return nil, err
	}
	result := request.describe(a, d)
	if request.FollowUps > 0 {
		tests, err := d.FollowUps(ctx, request.FollowUps, request.Seed)
		if err != nil {
			return nil, err
		}
		result.FollowUps = &coded.Addition{Model: a.Suite.Model, Tests: tests, To: a.Suite}
	}
	return result, nil
}

func (request DiagnoseRequest) describe(a *metrics.Audit, d *diagnose.Diagnosis) *DiagnoseResult {
	s := a.Suite
	suspects := d.Suspects
	if request.Lesser {
		suspects = slices.Concat(suspects, d.Lesser)
	}
	return &DiagnoseResult{
		Provenance: newProvenance(request.Host, a),
		Failed:     d.Failed,
		Passed:     d.Passed,
		Flaky:      d.Flaky,
		Suspects: lists.Map(suspects, func(suspect diagnose.Suspect) Suspect {
			return Suspect{Tuple: Tuple{s.Model, suspect.Tuple}, Failed: Tests{s, suspect.Failed}, Passed: suspect.Passed, Group: suspect.Group}
		}),
		Explanation:     lists.Map(d.Explanation, func(i int) Tuple { return Tuple{s.Model, d.Suspects[i].Tuple} }),
		LesserSuspects:  len(d.Lesser),
		Disagreements:   lists.Map(d.Disagreements, func(rows []int) Tests { return Tests{s, rows} }),
		InvalidFailures: Tests{s, d.InvalidFailures},
		FlakyTests:      Tests{s, d.FlakyTests},
		Summary:         report.Findings(a, d),
		Audit:           a,
		Diagnosis:       d,
	}
}
