package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/suite"
)

func (s *session) sampleCommand() *cli.Command {
	return &cli.Command{
		Name:      "sample",
		Usage:     "draw random tests from a model or a suite",
		ArgsUsage: "[SUITE...] [-m MODEL] (-n N | --confidence C --margin E)",
		Description: "Draws uniformly from the valid tests of a model, or from the rows of a suite.\n" +
			"A weighted or stratified sample carries its design in tway_ columns, for estimate.\n" +
			"A weighted one lists a test once, with the times that it was drawn.\n\n" +
			"tway sample -m checkout.pict --confidence 95 --margin 5 -o random.csv\n" +
			"tway sample legacy.csv -n 20 --stratify Region",
		Flags: slices.Concat([]cli.Flag{
			textFlag("model,m", "", "the `MODEL` to draw from or, with a suite, whose classes are the strata"),
			textFlag("tests,n", "", "the `NUMBER` of tests"),
			listFlag("confidence", "", "draw enough for this confidence, a `PERCENT` (default: 95)"),
			listFlag("margin", "", "draw enough to estimate the failure rate within this `PERCENT` (default: 5)"),
			switchFlag("weighted", "", "draw in proportion to the model's weights"),
			switchFlag("non-uniform", "", "draw even if the model's rules are too tangled for equal chances"),
			textFlag("weight", "", "draw rows in proportion to the counts in a `COLUMN`"),
			textFlag("stratify", "", "give each value of a `COLUMN` its share of the rows"),
			seedFlag(),
		}, goalFlags(), testOutputFlags(), spellingFlags(), tableFlags(), dialectFlags()),
		Action: action(s, readSample, s.sample),
	}
}

type sampleJob struct {
	request app.SampleRequest
	out     output
}

func readSample(f *flags) sampleJob {
	out := f.tableOutput()
	request := app.SampleRequest{
		Tests:      f.count("tests", 1),
		Goal:       f.goal(),
		Seed:       f.seed(),
		Weighted:   f.on("weighted"),
		NonUniform: f.on("non-uniform"),
		Spelling:   f.spelling(),
		Stratify:   f.text("stratify"),
		Weight:     f.text("weight"),
	}
	if paths := f.operands(0, anyNumber); len(paths) == 1 && suite.IsModelFile(paths[0]) && !f.given("model") {
		request.Model = f.model(paths[0])
	} else {
		request.Input = f.input(paths)
	}
	fromSuite := len(request.Paths) > 0
	hasGoal := f.given("confidence") || f.given("margin")
	switch {
	case f.given("tests") == hasGoal:
		f.fail("say how many tests, with either -n or --confidence and --margin\nSee tway sample --help.")
	case !fromSuite && request.Model.Path == "":
		f.fail("name a suite, or a model after -m\nSee tway sample --help.")
	case !fromSuite && (f.given("stratify") || f.given("weight")):
		f.fail("--stratify and --weight are for the rows of a suite; a model has --weighted")
	case fromSuite && (request.Weighted || request.NonUniform || request.Spelling != model.Concrete):
		f.fail("--weighted, --non-uniform, --class-names and --boundaries are for draws from a model; a suite has --weight COLUMN")
	}
	return sampleJob{request: request, out: out}
}

func (s *session) sample(ctx context.Context, job sampleJob) error {
	job.request.Host = s.host()
	result, err := app.Sample(ctx, job.request)
	if err != nil {
		return err
	}
	if err := s.writeTests(ctx, job.out, result.Table); err != nil {
		return err
	}
	if job.out.wantsJSONSummary() {
		return app.WriteJSON(s.stdout, result)
	}
	s.summariseSample(job, result)
	return nil
}

func (s *session) summariseSample(job sampleJob, r *app.SampleResult) {
	const shownStrata = 12
	members := "valid tests"
	if len(job.request.Paths) > 0 {
		members = "rows"
	}
	if !r.PopulationExact {
		members += " (an estimate)"
	}
	s.note("%s drawn %s from %s %s, with seed %d.", words.Count(r.Tests, "test"), describeDraw(job.request, r), words.Big(r.Population), members, r.Seed)
	if r.Strata != nil {
		strata := lists.Map(r.Strata, func(stratum sampling.Stratum) string {
			return cmp.Or(stratum.Value, sampling.EmptyStratum) + " " + words.OutOf(stratum.Drawn, stratum.Rows)
		})
		s.note("Strata: %s", words.List(strata, shownStrata))
	}
	if r.Design.IsWeighted() {
		s.note("A test that was drawn several times is listed and run once; %s counts its draws.", sampling.DrawsColumn)
	}
	if job.out.canHoldResults() && !r.Approximate {
		s.note("Next: run them, add a Result column, then tway estimate %s", shellWords(job.out.path))
	}
}

// describeDraw follows "drawn".
func describeDraw(request app.SampleRequest, r *app.SampleResult) string {
	how := "uniformly"
	switch {
	case r.Approximate:
		how = "at random, but not uniformly,"
	case request.Weighted:
		how = "in proportion to the weights"
	case request.Weight != "":
		how = "in proportion to " + request.Weight
	}
	if request.Stratify != "" {
		how += ", within each " + request.Stratify + ","
	}
	return how
}
