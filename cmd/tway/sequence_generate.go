package main

import (
	"context"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/words"
)

func (s *session) sequenceGenerateCommand() *cli.Command {
	return &cli.Command{
		Name:  "generate",
		Usage: "make few tests in which every t events occur in every order",
		Description: "With --events a row is a test and a column a step.\n" +
			"With -m each row has the values and an order column.\n\n" +
			"tway sequence generate --events login,search,add,pay,logout --before login,pay -t 3\n" +
			"tway sequence generate -m checkout.pict -t 2 -o ordered.csv",
		Flags: slices.Concat(orderFlags(), []cli.Flag{
			listFlag("strength,t", "", "the `STRENGTH`, from 2 to 6 (default: 3)"),
		}, effortFlags(), testOutputFlags(), spellingFlags(), []cli.Flag{
			switchFlag("raw", "", "put no apostrophe before a cell that looks like a formula"),
		}, dialectFlags()),
		Action: action(s, readGenerateSequences, s.generateSequences),
	}
}

type generateSequencesJob struct {
	request app.GenerateSequencesRequest
	out     output
	line    commandLine
}

func readGenerateSequences(f *flags) generateSequencesJob {
	out := f.tableOutput()
	namesEvents := f.given("model") || f.given("events") || f.given("screens")
	if !namesEvents || len(f.operands(0, anyNumber)) > 0 {
		f.fail("name the events, as in --events a,b,c, or a model with -m")
	}
	request := app.GenerateSequencesRequest{
		Model:    f.model(f.path("model")),
		Search:   f.search(),
		Strength: f.strength(),
		Spelling: f.spelling(),
		Ordering: f.ordering(),
	}
	return generateSequencesJob{request: request, out: out, line: f.commandLine()}
}

func (s *session) generateSequences(ctx context.Context, job generateSequencesJob) error {
	job.request.Host = s.searchHost()
	r, err := app.GenerateSequences(ctx, job.request)
	if err != nil {
		return err
	}
	if err := s.writeTests(afterSearch(ctx), job.out, r.Table); err != nil {
		return err
	}
	if job.out.wantsJSONSummary() {
		return app.WriteJSON(s.stdout, r)
	}
	s.noteInterrupted(r)
	s.note("%s: all %s feasible %s covered, and verified.", words.Count(r.Tests, "test"), words.Number(r.Covered), job.request.Things(r.Strength))
	s.note("Lower bound: %s%s.", words.Number(r.LowerBound), optimalVerdict(r.Optimal))
	if job.out.isReadable() {
		// The file names the events itself.
		rules := job.line.args(func(flag givenFlag) bool {
			return flag.category == orderCategory && flag.name != "events" || flag.category == modelCategory
		})
		s.note("Next: tway sequence audit %s", shellWords(append([]string{job.out.path, "-t", strconv.Itoa(r.Strength)}, rules...)...))
	}
	return nil
}
