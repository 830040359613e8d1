package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
)

// auditGroups audits each of several suites. One that cannot be measured does not stop the others.
func (request AuditRequest) auditGroups(ctx context.Context, found *suite.Collection) (*AuditResult, error) {
	entries, failures, err := request.auditEach(ctx, found.Groups)
	if err != nil {
		return nil, err
	}
	result := &AuditResult{
		Model:      Declared,
		PassedOver: found.PassedOver,
		Doubts:     []string{},
		Notes:      leftOutNotes(found.LeftOut),
		Warnings:   lists.Join(found.Warnings),
		Searched:   found.Searched,
		name:       describePaths(request.Paths),
		basis:      request.Basis,
	}
	for _, entry := range entries {
		if entry.SuiteAudit != nil {
			request.Host.warn(entry.Audit.Warnings...)
			result.noteMeasured(entry)
		} else if len(request.Gates) > 0 && !entry.TooSmall {
			result.noteUnmeasured(entry)
		}
		result.add(entry)
	}
	if !slices.Contains(failures, nil) && !found.Searched {
		return nil, failures[0]
	}
	if err := result.checkGatesApply(request.Gates); err != nil {
		return nil, err
	}
	return result, nil
}

// auditEach audits the groups on all cores, and returns also why each was not measured.
func (request AuditRequest) auditEach(ctx context.Context, groups []*suite.Group) ([]GroupAudit, []error, error) {
	entries, failures := make([]GroupAudit, len(groups)), make([]error, len(groups))
	progress := request.Host.Progress
	// Notices wait, so that they come in the order of the groups.
	request.Host = Host{Explain: request.Host.Explain}
	var done atomic.Int64
	err := parallel.Each(ctx, len(groups), func(i int) error {
		entries[i], failures[i] = request.auditEntry(ctx, groups[i])
		if progress != nil {
			progress("measuring suites", float64(done.Add(1))/float64(len(groups)))
		}
		return ctx.Err()
	})
	return entries, failures, err
}

// auditEntry returns an entry even with an error.
func (request AuditRequest) auditEntry(ctx context.Context, g *suite.Group) (GroupAudit, error) {
	audit, err := request.auditGroup(ctx, g)
	entry := newGroupAudit(g, audit)
	if err != nil {
		entry.SuiteAudit = nil
		entry.TooSmall = g.IsEmpty() || errors.Is(err, metrics.ErrNothingVaries)
		entry.NotMeasured = request.Host.explainError(err)
		return entry, err
	}
	// Gaps are worth showing even beside a constant parameter, as where a value is declared and never run.
	hasGaps := slices.ContainsFunc(audit.Strengths, func(s StrengthResult) bool { return s.Missing() > 0 })
	entry.TooSmall = len(audit.Parameters)-len(audit.Constant) < 2 && !hasGaps
	if pairs := audit.At(2); pairs != nil {
		entry.TestsToComplete = testsToComplete(ctx, audit.Audit, pairs.Owed())
	}
	return entry, nil
}

// testsToComplete counts the tests that a quick search adds to cover every pair that is not waived. It is nil if the search refuses the job.
func testsToComplete(ctx context.Context, a *metrics.Audit, pairs metrics.Count) *int {
	m := a.Suite.Model
	if pairs.Missing() == 0 || len(m.Inputs()) == 2 { // where a test holds just one pair
		return new(int(pairs.Missing()))
	}
	added, err := covering.Generate(ctx, m, covering.Options{Strength: 2, Extend: a.Suite, Basis: a.Basis, Waivers: a.Waiving(), Effort: covering.Fast})
	if err != nil {
		return nil
	}
	return new(len(added.Tests))
}

// auditGroup measures a group at those of the strengths for which it has enough parameters.
func (request AuditRequest) auditGroup(ctx context.Context, g *suite.Group) (*SuiteAudit, error) {
	if g.Err != nil {
		return nil, g.Err
	}
	fits := func(strength int) bool { return strength <= len(g.Suite.Model.Inputs()) }
	gates := lists.Filter(request.Gates, func(gate Gate) bool { return fits(gate.Strength) })
	strengths := request.strengthsFor(g.Suite.Model, gates)
	// If none fits, measuring them is the way to say why.
	if slices.ContainsFunc(strengths, fits) {
		strengths = lists.Filter(strengths, fits)
	}
	return request.auditSuite(ctx, g.Suite, strengths, gates)
}

// noteMeasured gathers a group's doubts and missed gates.
func (r *AuditResult) noteMeasured(g GroupAudit) {
	if g.Model == Inferred {
		r.Model = Inferred
	}
	for _, doubt := range g.Doubts {
		r.Doubts = append(r.Doubts, fmt.Sprintf("group %d: %s", g.Number, doubt))
	}
	for _, miss := range g.misses {
		r.misses = append(r.misses, *remedy.Ask("group %d: %s, in %s", g.Number, miss.Text, g.Group.Name()))
	}
}

// noteUnmeasured lets no gate pass over a group that could not be read.
func (r *AuditResult) noteUnmeasured(g GroupAudit) {
	miss := remedy.Ask("group %d: gate missed, since the group is not measured", g.Number)
	r.misses = append(r.misses, *miss.With(remedy.Group.Set("N", "to choose another, or mend this one")))
}

// checkGatesApply refuses a gate that would pass only because no group has enough parameters for it.
func (r *AuditResult) checkGatesApply(gates []Gate) error {
	for _, gate := range gates {
		applies := func(g GroupAudit) bool {
			return g.SuiteAudit != nil && len(g.Parameters) >= gate.Strength && (!g.TooSmall || gate.Strength == 1)
		}
		if !slices.ContainsFunc(r.Suites, applies) {
			return fmt.Errorf("a gate asks for strength %d, but no group has that many parameters that vary", gate.Strength)
		}
	}
	return nil
}
