package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/report"
)

func (s *session) gapsCommand() *cli.Command {
	return &cli.Command{
		Name:      "gaps",
		Usage:     "list what a suite does not cover",
		ArgsUsage: "[SUITE...]",
		Description: "Lists every feasible tuple that no test covers and no waiver accepts.\n" +
			"A terminal gets a ranked summary instead.\n\n" +
			"tway gaps legacy.csv -m checkout.pict -p Payment\n" +
			"tway gaps legacy.csv -m checkout.pict -t 3 -o gaps.csv\n" +
			"tway gaps legacy.csv -m checkout.pict --explain 'OS=macOS' --explain 'Browser=Edge'",
		Flags: listingFlags(append([]cli.Flag{
			switchFlag("all", "", "list every gap, even on a terminal"),
			switchFlag("summary", "", "give the summary, even in a pipe"),
			listFlag("explain", "", "name the tests that cover, or the rules that forbid, the tuple of each `PARAMETER=VALUE`"),
		}, weighingFlags()...)...),
		Action: action(s, readGaps, s.gaps),
	}
}

type gapsJob struct {
	request app.GapsRequest
	// explained, if set, is the one tuple to explain in place of the list.
	explained    []string
	all, summary bool
	out          output
	line         commandLine
}

func readGaps(f *flags) gapsJob {
	job := gapsJob{
		out:       f.tableOutput(),
		request:   app.GapsRequest{Input: f.suiteOperands(), Scope: f.scope(), Selection: f.selection(), Weighing: f.weighing()},
		explained: f.list("explain"),
		all:       f.on("all"),
		summary:   f.on("summary"),
		line:      f.commandLine(),
	}
	if len(job.explained) > 0 && job.out.path != "" && !job.out.wantsDocument() {
		f.fail("an explanation can be written only to a .json file")
	}
	if len(job.explained) > 0 && len(job.line.weighingArgs()) > 0 {
		f.fail("--explain looks into one tuple, so it takes no weighing")
	}
	return job
}

func (s *session) gaps(ctx context.Context, job gapsJob) error {
	job.request.Host = s.host()
	if job.out.path != "" && !s.force {
		if err := app.CheckNoWaivers(ctx, job.out.path, job.request.Options); err != nil {
			return err
		}
	}
	if len(job.explained) > 0 {
		return s.explain(ctx, job)
	}
	result, err := app.Gaps(ctx, job.request)
	if err != nil {
		return err
	}
	wantsList := job.all || job.out.json || job.out.wantsTable()
	if job.summary || s.terminal && !wantsList {
		if err := s.printGapSummary(ctx, job, result); err != nil || job.out.path == "" {
			return err
		}
	}
	return s.writeGaps(ctx, job.out, result)
}

func (s *session) writeGaps(ctx context.Context, out output, result *app.GapsResult) error {
	if out.wantsDocument() {
		return s.writeDocument(ctx, out.path, result)
	}
	list := result.Table
	if out.isForEditing() {
		list = result.WaiverForm
	}
	sheet, err := list(ctx)
	if err != nil {
		return err
	}
	if err := s.writeTable(ctx, out, sheet); err != nil {
		return err
	}
	if out.wantsJSONSummary() {
		return app.WriteJSON(s.stdout, result)
	}
	s.note("%s", describeGaps(result))
	s.noteWeighed(result.Weighed)
	if out.isForEditing() && result.Gaps > 0 {
		s.note("To accept a gap, fill in its reason, and pass the file as --waivers.")
	}
	return nil
}

func describeGaps(r *app.GapsResult) string {
	return fmt.Sprintf("%s %s %s are missing%s (coverage %s)",
		words.OutOf(r.Gaps, r.Feasible), r.Audit.Denominator(), words.Tuples(r.Strength), report.BesideWaived(r.Waived), r.Percent())
}

func (s *session) printGapSummary(ctx context.Context, job gapsJob, r *app.GapsResult) error {
	const shownParameters = 6
	s.repeatDoubts(r.Doubts)
	s.printf("%s: %s\n%s\n", r.Audit.Suite.Name, r.Audit.DescribeRows(), describeGaps(r))
	for _, weighed := range r.Weighed {
		s.printWeighed(weighed)
	}
	s.printWaivers(r.InForce(), job.all)
	if r.Gaps == 0 {
		return nil
	}
	// A few sets leave room on the screen for more of their gaps.
	gapsEach := 3
	if len(r.Weakest) <= 3 {
		gapsEach = 20
	}
	s.printf("\nWeakest, of %s with gaps:\n", words.Count(r.Coverage.Sets-r.Coverage.CompleteSets, "parameter set"))
	if err := s.printWeakest(ctx, r.Audit, r.Coverage, len(r.Weakest), gapsEach); err != nil {
		return err
	}
	ranked := lists.Map(r.ByParameter(), func(p app.ParameterGaps) string {
		return words.Printable(p.Name) + " (" + words.Number(p.Gaps) + ")"
	})
	s.printf("\nMost gaps involve: %s\n", words.List(ranked, shownParameters))
	args := slices.Concat([]string{"-t", strconv.Itoa(r.Strength)}, repeatFlag("-p", job.request.Parameters), job.line.weighingArgs(), []string{"--all"})
	s.printf("\nNext: %s lists them all\n", job.line.again("gaps", args...))
	return nil
}
