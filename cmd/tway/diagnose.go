package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
)

func (s *session) diagnoseCommand() *cli.Command {
	return &cli.Command{
		Name:      "diagnose",
		Usage:     "find the combination that causes the failures",
		ArgsUsage: "[SUITE...]",
		Description: "Lists the smallest tuples that are in failed tests and in no passed one, likeliest first.\n" +
			"Run the tests of --next, fill in their results, and diagnose both files together.\n\n" +
			"tway diagnose legacy.csv -m checkout.pict --next follow-up.csv",
		Flags: slices.Concat([]cli.Flag{
			modelFlag(),
			textFlag("next", "", "write tests that separate the suspects to a `FILE`"),
			textFlag("next-tests", "", "the greatest `NUMBER` of such tests (default: 4)"),
			switchFlag("all", "", "show every suspect, and the lesser ones"),
			seedFlag(), jsonFlag(),
		}, tableFlags(), dialectFlags()),
		Action: action(s, readDiagnose, s.diagnose),
	}
}

type diagnoseJob struct {
	request   app.DiagnoseRequest
	json      bool
	followUps output
	line      commandLine
}

func readDiagnose(f *flags) diagnoseJob {
	limit := cmp.Or(f.count("next-tests", 1), app.DefaultFollowUps)
	job := diagnoseJob{
		request:   app.DiagnoseRequest{Seed: f.seed(), Input: f.suiteOperands(), Lesser: f.on("all")},
		json:      f.on("json"),
		followUps: f.furtherTable("next"),
		line:      f.commandLine(),
	}
	if job.followUps.path != "" {
		job.request.FollowUps = limit
	}
	return job
}

func (s *session) diagnose(ctx context.Context, job diagnoseJob) error {
	job.request.Host = s.host()
	result, err := app.Diagnose(ctx, job.request)
	if err != nil {
		return err
	}
	if job.json {
		err = app.WriteJSON(s.stdout, result)
	} else {
		s.printDiagnosis(job, result)
	}
	if err != nil || result.FollowUps == nil {
		return err
	}
	return s.writeFollowUps(ctx, job, result.FollowUps)
}

func (s *session) writeFollowUps(ctx context.Context, job diagnoseJob, followUps *coded.Addition) error {
	const onlyNew = true
	n := len(followUps.Tests)
	if n == 0 {
		s.note("No valid test can separate the suspects further.")
	}
	if err := s.writeTable(ctx, job.followUps, followUps.Sheet(model.Concrete, onlyNew)); err != nil || n == 0 {
		return err
	}
	s.note("Next: run its %s, fill in the results, then %s", words.Count(n, "test"), job.line.again("diagnose", job.followUps.path))
	return nil
}

func (s *session) printDiagnosis(job diagnoseJob, r *app.DiagnoseResult) {
	const limit = 15
	s.repeatDoubts(r.Doubts)
	s.printf("%s: %s failed, %s passed", r.Audit.Suite.Name, words.Count(r.Failed, "valid test"), words.Number(r.Passed))
	if invalid := r.Audit.InvalidFailed(); invalid > 0 {
		s.printf("; %s failed", words.Count(invalid, "invalid test"))
	}
	s.printf("\n\n")
	for _, finding := range r.Summary {
		s.printf("%s\n", words.Printable(finding))
	}
	d := r.Diagnosis
	all := slices.Concat(d.Suspects, d.Lesser)
	shown := lists.First(d.Suspects, limit)
	if job.request.Lesser {
		shown = all
	}
	if len(shown) == 0 {
		return
	}
	s.printf("\n")
	s.printColumns(report.SuspectAlignment, report.SuspectRows(r.Audit, shown))
	if hidden := len(all) - len(shown); hidden > 0 {
		s.printf("%s that are less likely; --all lists them\n", andMore(hidden, ""))
	}
	if len(d.Suspects) > 1 && r.FollowUps == nil {
		s.printf("\nNext: %s\n", job.line.again("diagnose", "--next", "follow-up.csv"))
	}
}
