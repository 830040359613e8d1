package app

import (
	"cmp"
	"context"
	"errors"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
)

// CheckRequest asks for the faults and the size of a model.
type CheckRequest struct {
	Model ModelInput
	Host  Host
	// Strengths are 1, 2 and 3 by default. If triples would then take too long, they are left out with a warning.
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
	limit := cmp.Or(request.MaxImplied, defaultMaxImplied)
	var warnings []string
	checked, err := metrics.Check(ctx, m, strengths, limit, options)
	// Triples that nobody asked for are not worth a refusal.
	if refusal, refused := errors.AsType[*metrics.StrengthError](err); refused && refusal.Strength == 3 && len(request.Strengths) == 0 {
		warnings = append(warnings, "triples are left out: "+request.Host.explainError(refusal))
		strengths = strengths[:2]
		checked, err = metrics.Check(ctx, m, strengths, limit, options)
	}
	if err != nil {
		return nil, err
	}
	if checked.ImpliedCutShort {
		warnings = append(warnings, "the list of implied exclusions is cut short, since each takes long to explain")
	}
	request.Host.warn(warnings...)
	funnel, err := report.NewFunnel(ctx, m, strengths, report.FunnelOptions{RulesWork: checked.RulesWork, Progress: request.Host.Progress})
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
		Warnings:     lists.Join(m.Warnings, warnings),
		Model:        m,
	}, nil
}
