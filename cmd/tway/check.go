package main

import (
	"context"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/report"
)

func (s *session) checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "find the faults and the size of a model",
		ArgsUsage: "[MODEL]",
		Description: "Reports contradictions, values that no test can hold, exclusions that only follow\nfrom the rules together, and the size of the space.\n\n" +
			"tway check checkout.pict",
		Flags: slices.Concat([]cli.Flag{
			listFlag("strength,t", "", "the `STRENGTHS` to look at, from 1 to 6 (default: 1,2,3)"),
			switchFlag("all", "", "show every implied exclusion"),
			jsonFlag(), noLimitFlag(), jobFlag(),
		}, dialectFlags()),
		Action: action(s, readCheck, s.check),
	}
}

type checkJob struct {
	request app.CheckRequest
	json    bool
	line    commandLine
}

// shownImplied is how many implied exclusions are printed as text.
const shownImplied = 10

func readCheck(f *flags) checkJob {
	request := app.CheckRequest{Model: f.model(f.operands(1, 1)[0]), Strengths: f.strengths(), NoLimit: f.on("no-limit")}
	switch {
	case f.on("all"):
		request.MaxImplied = math.MaxInt32
	case !f.on("json"):
		request.MaxImplied = shownImplied
	}
	return checkJob{request: request, json: f.on("json"), line: f.commandLine()}
}

func (s *session) check(ctx context.Context, job checkJob) error {
	job.request.Host = s.host()
	result, err := app.Check(ctx, job.request)
	if err != nil {
		return err
	}
	if job.json {
		return app.WriteJSON(s.stdout, result)
	}
	s.printCheck(result)
	modelArgs := append([]string{job.request.Model.Path}, job.line.argsIn(modelCategory)...)
	s.printf("\nNext: tway audit SUITE -m %s, or tway generate %[1]s\n", shellWords(modelArgs...))
	return nil
}

func (s *session) printCheck(r *app.CheckResult) {
	s.printf("%s, no contradiction\n", describeModel(r.Model))
	s.printFunnel(r.Funnel)
	rows := [][]string{{"", "feasible", "infeasible"}}
	for _, f := range r.Strengths {
		rows = append(rows, []string{words.Tuples(f.Strength), words.Number(f.Feasible), words.Number(f.Infeasible)})
	}
	s.printColumns("lrr", rows)
	s.printExclusions("Dead values, which no test can cover", r.Dead)
	s.printExclusions("Implied exclusions, which no rule states outright", r.Implied)
	s.printRest(r.ImpliedCount-len(r.Implied), "--all lists them")
}

func (s *session) printFunnel(f *report.Funnel) {
	rawRemark, validRemark := "", "valid tests"
	if f.RawIsFloor {
		rawRemark = "and more, in open ranges and wildcards"
	}
	if !f.ValidExact {
		validRemark += ", by an estimate"
	}
	rows := [][]string{
		{"raw combinations", words.Big(f.Raw), rawRemark},
		{"after classes", words.Big(f.Combinations), ""},
		{"after rules", words.Big(f.Valid), validRemark},
	}
	for _, array := range f.Suites {
		rows = append(rows, []string{"tests for all " + words.Tuples(array.Strength), words.Number(array.Tests), "or fewer"})
	}
	for _, t := range f.LeftOut {
		rows = append(rows, []string{"tests for all " + words.Tuples(t), "?", "left out, since they would take long to generate"})
	}
	s.printf("\n")
	s.printColumns("lrl", rows)
	s.printf("\n")
}

func (s *session) printExclusions(heading string, exclusions []app.Exclusion) {
	if len(exclusions) > 0 {
		s.printf("\n%s:\n", heading)
	}
	for _, e := range exclusions {
		s.printf("  %s %s\n", e.Tuple, e.Reason)
	}
}
