package main

import (
	"context"
	"io"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// explain is "gaps --explain".
func (s *session) explain(ctx context.Context, job gapsJob) error {
	request := app.ExplainRequest{Input: job.request.Input, Scope: job.request.Scope, Host: job.request.Host, Values: job.explained}
	result, err := app.Explain(ctx, request)
	if err != nil {
		return err
	}
	if job.out.wantsDocument() {
		return s.write(ctx, job.out.path, func(w io.Writer) error { return app.WriteJSON(w, result) })
	}
	s.printExplanation(result, job.all)
	return nil
}

func (s *session) printExplanation(r *app.ExplainResult, all bool) {
	tests, e := r.Audit.Suite, r.Explanation
	switch {
	case !e.Feasible:
		s.printf("%s is infeasible: it %s%s\n", r.Tuple, r.Reason, e.Conflict.Quote(tests.Model, "  "))
	case len(r.Waivers) > 0:
		s.printf("%s is waived: it is %s, no test covers it, and that is accepted by:\n", r.Tuple, r.Audit.Denominator())
		printSome(s, r.Waivers, all, func(w app.WaiverResult) string { return w.Values + ": " + describeDecision(w) })
	case len(e.Tests) == 0:
		s.printf("%s is missing: it is %s, and no test covers it\n", r.Tuple, r.Audit.Denominator())
	default:
		s.printf("%s is covered by %s:\n", r.Tuple, words.Count(len(e.Tests), "test"))
		printSome(s, e.Tests, all, tests.Describe)
	}
	if len(e.Uncounted) > 0 {
		s.printf("It occurs without counting in %s:\n", words.Count(len(e.Uncounted), "test"))
		printSome(s, e.Uncounted, all, func(u metrics.Uncounted) string { return tests.Describe(u.Row) + " " + u.Reason })
	}
}

// printSome prints a line for each of the first items, or for all of them.
func printSome[T any](s *session, items []T, all bool, describe func(T) string) {
	const limit = 20
	shown := items
	if !all {
		shown = lists.First(items, limit)
	}
	for _, item := range shown {
		s.printf("  %s\n", describe(item))
	}
	s.printRest(len(items)-len(shown), "--all lists them")
}
