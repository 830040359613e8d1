package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/report"
)

func (s *session) reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "write the whole story, for a manager and an auditor",
		ArgsUsage: "SUITE... -o FILE",
		Description: "Writes one HTML file that works offline, or Markdown with its charts beside it.\n\n" +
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
		Action: action(s, readReport, s.report),
	}
}

type reportJob struct {
	request  app.ReportRequest
	path     string
	markdown bool
}

func readReport(f *flags) reportJob {
	job := reportJob{path: f.output().path}
	switch strings.ToLower(filepath.Ext(job.path)) {
	case ".html", ".htm":
	case ".md", ".markdown":
		job.markdown = true
	default:
		f.fail("name the report's file, as in -o report.html or -o report.md; a browser prints the HTML to PDF")
	}
	line := f.commandLine().spelledOut()
	// The output's name is left out of the command, so that it does not change the report.
	ownArgs := line.args(func(flag givenFlag) bool {
		isOwn := flag.category == "" || flag.category == weighingCategory
		return isOwn && !slices.Contains([]string{"output", "force", "model"}, flag.name)
	})
	job.request = app.ReportRequest{Input: f.suiteOperands(), Scope: f.scope(), Weighing: f.weighing(), Report: report.Options{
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
	result, err := app.Report(ctx, job.request)
	if errors.Is(err, report.ErrTooFewParameters) {
		return fmt.Errorf("%w; tway audit measures a single one", err)
	}
	if err != nil {
		return err
	}
	if job.markdown {
		return s.writeMarkdownReport(ctx, job.path, result)
	}
	return s.write(ctx, job.path, result.WriteHTML)
}

// writeMarkdownReport writes the page and its charts, or none of them if one would harm an input.
func (s *session) writeMarkdownReport(ctx context.Context, path string, result *app.ReportResult) error {
	folder, name := filepath.Dir(path), filepath.Base(path)
	chartPrefix := strings.TrimSuffix(name, filepath.Ext(name)) + "-"
	text, files := result.Markdown(chartPrefix)
	files = append(files, report.File{Name: name, Data: text})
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
