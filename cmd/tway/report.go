package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/report"
)

func (s *session) reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "write the whole story, for a manager and an auditor",
		ArgsUsage: "[SUITE...] -o FILE",
		Description: "Writes one HTML file that works offline, or Markdown with its charts beside it.\n" +
			"Without -o, the report on a project is " + projectReportPath + ".\n\n" +
			"tway report legacy.csv -m checkout.pict --minutes-per-test 6 -o report.html\n" +
			"tway report legacy.csv -o report.md",
		Flags: suiteFlags(append([]cli.Flag{
			textFlag("output,o", "", "the report's `FILE` (.html, .md)"),
			textFlag("title", "", "the report's `TITLE`"),
			textFlag("label", "", "the suite's `NAME` in the title and the charts (default: its file's)"),
			textFlag("prepared-by", "", "the author's `NAME`, for a sign-off block"),
			textFlag("date", "", "the `DATE` for that block, which is written as it is given"),
			minutesFlag(), effortFlag(), seedFlag(),
			listFlag("trend", "", "an earlier release of the `SUITE`, for a section on the trend; the oldest first"),
		}, slices.Concat(waiverFlags(), weighingFlags())...)...),
		Action: projectAction(s, readReport, s.report, s.reportProject),
	}
}

type reportJob struct {
	request  app.ReportRequest
	path     string
	markdown bool
	// project and suite are set in a project. There, sharesTitle is set if a title or label was typed, and so is for the whole.
	project, suite string
	sharesTitle    bool
}

func readReport(f *flags) reportJob {
	job := reportJob{path: f.output().path}
	if p := f.project; p != nil {
		job.project, job.suite = p.project, p.name
		job.sharesTitle = f.typed("title") || f.typed("label")
		if !f.given("output") {
			job.path = projectReportPath
		}
	}
	switch strings.ToLower(filepath.Ext(job.path)) {
	case ".html", ".htm":
	case ".md", ".markdown":
		job.markdown = true
	default:
		f.fail("name the report's file, as in -o report.html or -o report.md; a browser prints the HTML to PDF")
	}
	scope := f.scope()
	line := f.commandLine().spelledOut()
	// The commands in the report must give its figures on a later day too.
	if len(scope.Waivers.Paths) > 0 && !f.given("as-of") {
		scope.Waivers.AsOf = time.Now()
		line.flags = append(line.flags, givenFlag{name: "as-of", category: waiverCategory, args: []string{"--as-of", scope.Waivers.AsOf.Format(time.DateOnly)}})
	}
	// The output's name is left out of the command, so that it does not change the report.
	ownArgs := line.args(func(flag givenFlag) bool {
		isOwn := flag.category == "" || flag.category == weighingCategory
		return isOwn && !slices.Contains([]string{"output", "force", "model"}, flag.name)
	})
	job.request = app.ReportRequest{Input: f.suiteOperands(), Scope: scope, Weighing: f.weighing(), Trend: f.paths("trend"), Report: report.Options{
		Title:          f.text("title"),
		Label:          f.text("label"),
		PreparedBy:     f.text("prepared-by"),
		Date:           f.text("date"),
		MinutesPerTest: f.minutesPerTest(),
		Effort:         f.effort(),
		Seed:           f.seed(),
		Version:        version(),
		Command:        line.again("report", ownArgs...),
		GapsCommand:    line.again("gaps"),
		CommandFor:     line.commandFor,
	}}
	return job
}

func (s *session) report(ctx context.Context, job reportJob) error {
	job.request.Host = s.host()
	result, err := makeReport(ctx, job.request)
	if err != nil {
		return err
	}
	files, err := job.filesOf(result.Report, filepath.Base(job.path))
	if err != nil {
		return err
	}
	if err := s.checkResultsKept(ctx, job, files); err != nil {
		return err
	}
	return s.writeReportFiles(ctx, filepath.Dir(job.path), files)
}

// checkResultsKept refuses to replace an option's tests in which someone has recorded results.
func (s *session) checkResultsKept(ctx context.Context, job reportJob, files []report.File) error {
	for _, file := range files {
		if !file.HoldsNewTests || s.force {
			continue
		}
		if err := app.CheckReplaceable(ctx, filepath.Join(filepath.Dir(job.path), file.Name), job.request.Input); err != nil {
			return err
		}
	}
	return nil
}

func makeReport(ctx context.Context, request app.ReportRequest) (*app.ReportResult, error) {
	result, err := app.Report(ctx, request)
	if errors.Is(err, report.ErrTooFewParameters) {
		return nil, fmt.Errorf("%w; tway audit measures a single one", err)
	}
	return result, err
}

// filesOf returns a report's page under a name, after any files that it links to.
func (job reportJob) filesOf(r *report.Report, name string) ([]report.File, error) {
	if job.markdown {
		text, files := r.Markdown(strings.TrimSuffix(name, filepath.Ext(name)) + "-")
		return append(files, report.File{Name: name, Data: text}), nil
	}
	var page bytes.Buffer
	err := r.WriteHTML(&page)
	return []report.File{{Name: name, Data: page.Bytes()}}, err
}

// writeReportFiles writes none of them if one would harm an input.
func (s *session) writeReportFiles(ctx context.Context, folder string, files []report.File) error {
	for _, file := range files {
		if err := s.checkOutput(filepath.Join(folder, file.Name)); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := s.writeBytes(ctx, filepath.Join(folder, file.Name), file.Data); err != nil {
			return err
		}
	}
	return nil
}
