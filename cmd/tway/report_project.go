package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/report"
)

// projectReportPath is where a project's report goes by default. Other tools write "report.html".
const projectReportPath = "tway-report.html"

// reportProject writes a report on each of several suites of a project, and the page that leads to them.
// None is written unless all can be.
func (s *session) reportProject(ctx context.Context, jobs []reportJob) error {
	first := jobs[0]
	extension := filepath.Ext(first.path)
	stem := strings.TrimSuffix(filepath.Base(first.path), extension)
	var pages []report.Page
	var files []report.File
	names := words.Slugs{}
	for _, job := range jobs {
		job.request.Host = s.hostFor(job.suite)
		if job.request.Report.Label == "" || job.sharesTitle {
			job.request.Report.Label = job.suite
		}
		if job.sharesTitle {
			job.request.Report.Title = ""
		}
		result, err := makeReport(ctx, job.request)
		if err != nil {
			return fmt.Errorf("%s: %w", job.suite, err)
		}
		page := report.Page{Suite: job.suite, File: stem + "." + names.Add(job.suite) + extension, Report: result.Report}
		own, err := job.filesOf(page.Report, page.File)
		if err != nil {
			return err
		}
		if err := s.checkResultsKept(ctx, job, own); err != nil {
			return err
		}
		pages = append(pages, page)
		files = append(files, own...)
	}
	options := first.request.Report
	if !first.sharesTitle {
		options.Title = ""
		options.Label = ""
	}
	folder, _ := filepath.Abs(filepath.Dir(first.project))
	own, err := first.filesOf(report.NewOfProject(filepath.Base(folder), pages, options), stem+extension)
	if err != nil {
		return err
	}
	return s.writeReportFiles(ctx, filepath.Dir(first.path), append(files, own...))
}
