package main

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/words"
)

// auditProject audits several suites of a project in turn, and then sums them up.
func (s *session) auditProject(ctx context.Context, jobs []auditJob) error {
	first := jobs[0]
	wantsJSON := first.out.json || first.out.wantsDocument()
	if len(first.request.Tables) > 0 || first.request.Curve || first.out.wantsTable() && !wantsJSON && !first.summary {
		return errors.New("a table or a chart is of one suite; pick it with --suite NAME, or write them all as JSON or with --format markdown")
	}
	prints := !first.out.json && (!first.summary || first.out.path != "")
	project := &app.ProjectAudit{Project: first.line.project}
	for _, job := range jobs {
		job.request.Host = s.hostFor(job.line.suite)
		audit := project.Add(ctx, job.line.suite, job.request)
		if err := ctx.Err(); err != nil {
			return err
		}
		if prints {
			if err := s.printProjectSuite(ctx, job, audit); err != nil {
				return err
			}
		}
	}
	if prints {
		s.printHeading("All suites")
		rows := suiteRows(summaryLines(project.Suites), words.Printable)
		s.printColumns("l"+strings.Repeat("r", len(rows[0])-2)+"l", rows)
	}
	if err := s.writeProject(ctx, first, project); err != nil {
		return err
	}
	return project.Check()
}

func (s *session) printProjectSuite(ctx context.Context, job auditJob, audit app.NamedAudit) error {
	s.printHeading(audit.Name)
	defer s.printf("\n")
	if audit.Err != nil {
		s.printf("Not measured; the cause is at the end.\n")
		return nil
	}
	return s.printAuditResult(ctx, job, audit.Result)
}

func (s *session) printHeading(text string) {
	text = words.Printable(text)
	s.printf("%s\n%s\n", text, strings.Repeat("=", uniseg.StringWidth(text)))
}

func (s *session) writeProject(ctx context.Context, job auditJob, project *app.ProjectAudit) error {
	if job.summary {
		return s.writeSummary(ctx, job.out.path, project.Project, project.Suites)
	}
	write := func(w io.Writer) error { return app.WriteJSON(w, project) }
	if job.out.json {
		if err := write(s.stdout); err != nil {
			return err
		}
	}
	if job.out.path == "" {
		return nil
	}
	return s.write(ctx, job.out.path, write)
}
