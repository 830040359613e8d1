package app

import (
	"cmp"
	"context"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
)

// CheckRequest asks for the faults and the size of a model.
type CheckRequest struct {
	Model ModelInput
	Host  Host
	// Strengths are 1, 2 and 3 by default.
	Strengths []int
	// MaxImplied is how many implied exclusions to explain, by default 1,000. All are counted.
	MaxImplied int
	// NoLimit runs a job that would be refused as too long.
	NoLimit bool
}

const defaultMaxImplied = 1000

// CheckResult describes a model whose rules do not contradict one another.
type CheckResult struct {
	Parameters []Parameter `json:"parameters"`
	// Hidden counts the parameters that take part in rules only.
	Hidden int `json:"hidden_parameters,omitempty"`
	Rules  int `json:"rules"`
	*report.Funnel
	Strengths []metrics.Feasibility `json:"strengths"`
	// Dead lists the values that no valid test has.
	Dead []Exclusion `json:"dead_values"`
	// Implied lists the first infeasible tuples that follow only from several rules together.
	Implied      []Exclusion `json:"implied_exclusions"`
	ImpliedCount int         `json:"implied_exclusion_count"`
	Warnings     []string    `json:"warnings"`

	Model *model.Model `json:"-"`
}

// Check examines a model. A contradiction is an error.
func Check(ctx context.Context, request CheckRequest) (*CheckResult, error) {
	m, err := request.Model.require(request.Host)
	if err != nil {
		return nil, err
	}
	strengths := strengthsOr(request.Strengths, m, 1, 2, 3)
	options := Scope{NoLimit: request.NoLimit}.options(request.Host)
	checked, err := metrics.Check(ctx, m, strengths, cmp.Or(request.MaxImplied, defaultMaxImplied), options)
	if err != nil {
		return nil, err
	}
	funnel, err := report.NewFunnel(ctx, m, strengths)
	if err != nil {
		return nil, err
	}
	return &CheckResult{
		Parameters:   parametersOf(m),
		Hidden:       m.HiddenCount(),
		Rules:        len(m.Rules),
		Funnel:       funnel,
		Strengths:    checked.Strengths,
		Dead:         newExclusions(m, checked.Dead),
		Implied:      newExclusions(m, checked.Implied),
		ImpliedCount: checked.ImpliedCount,
		Warnings:     lists.Join(m.Warnings),
		Model:        m,
	}, nil
}
