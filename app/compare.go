package app

import (
	"context"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/report"
	"github.com/tway/tway/sampling"
)

// CompareRequest asks for random and t-way suites of its Model side by side, and beside them a suite from each of its Paths.
type CompareRequest struct {
	Input
	Basis coded.Basis
	Host  Host
	Weighing
	// Tests is the size of a random suite, by default that of the pairwise one.
	Tests int
	// Trials is the number of random suites, by default up to 2,000.
	Trials int
	// Goal gives the sample size that is quoted.
	Goal sampling.Goal
	// MinutesPerTest, if set, turns tests into hours.
	MinutesPerTest float64
	Effort         covering.Effort
	Seed           uint64
}

// CompareResult sets strategies side by side.
type CompareResult struct {
	*report.Comparison
	// Audits are those of the request's suites.
	Audits []*metrics.Audit `json:"-"`
}

// Compare measures the strategies.
func Compare(ctx context.Context, request CompareRequest) (*CompareResult, error) {
	host := request.Host
	m, err := request.Model.require(host)
	if err != nil {
		return nil, err
	}
	var audits []*metrics.Audit
	if len(request.Paths) > 0 {
		scope := Scope{Basis: request.Basis}
		audits, err = scope.auditSuites(ctx, host, withModel(request.Options, m, host), eachAlone(request.Paths))
		if err != nil {
			return nil, err
		}
	}
	weighings, err := request.read(ctx, host, m, request.Options)
	if err != nil {
		return nil, err
	}
	comparison, err := report.Compare(ctx, m, audits, report.CompareOptions{
		Tests:          request.Tests,
		Trials:         request.Trials,
		Weighings:      weighings,
		Goal:           request.Goal,
		MinutesPerTest: request.MinutesPerTest,
		Effort:         request.Effort,
		Seed:           request.Seed,
		Progress:       host.Progress,
	})
	if err != nil {
		return nil, err
	}
	host.warn(comparison.Warnings...)
	return &CompareResult{Comparison: comparison, Audits: audits}, nil
}
