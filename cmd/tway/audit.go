package main

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite"
)

func (s *session) auditCommand() *cli.Command {
	return &cli.Command{
		Name:      "audit",
		Usage:     "measure the coverage of a suite",
		ArgsUsage: "[SUITE...]",
		Description: "Counts the values, pairs and triples that the tests cover, out of those that the rules allow.\n" +
			"Several tables, or a folder of Parquet parts, are one suite. In any other folder, and in a test run,\n" +
			"each test function, scenario outline, CI job and file of tests is a suite of its own.\n\n" +
			"tway audit .\n" +
			"tway audit legacy.xlsx -m checkout.pict --min 2=95\n" +
			"tway audit new.csv -m checkout.pict --baseline legacy.csv --waivers waivers.csv --format markdown\n" +
			"tway audit legacy.csv -m checkout.pict --usage orders.csv --weight Orders",
		Flags: suiteFlags(append([]cli.Flag{
			listFlag("strength,t", "", "the `STRENGTHS` to measure, from 1 to 6 (default: 1,2,3)"),
			listFlag("min", "", "exit 1 if coverage is below a `GATE` such as 2=95"),
			listFlag("baseline", "", "exit 1 if a tuple that an earlier `SUITE` or folder covered is now a gap"),
			listFlag("show", "", "add `TABLES`: "+strings.Join(app.AuditTables, ", ")),
			textFlag("output,o", "", "write the shown table to a `FILE` (.csv, .xlsx, .parquet, …), or all as .json"),
			textFlag("format", "", "markdown for a pull request, or another `FORMAT` for the table alone"),
			textFlag("plot", "", "draw the cumulative curves in a `FILE` (.svg, .png, .pdf)"),
			labelFlag(""),
			switchFlag("all", "", "list every suite of a folder, every waiver and every loss"),
			jsonFlag(),
			listFlag("margin", "", "estimate the coverage from random tuples, to within this `PERCENT`"),
			listFlag("confidence", "", "the confidence of that estimate, a `PERCENT` (default: 95)"),
			seedFlag(),
		}, slices.Concat(waiverFlags(), weighingFlags())...)...),
		Action: projectAction(s, readAudit, s.audit, s.auditProject),
	}
}

type auditJob struct {
	request   app.AuditRequest
	out       output
	curvePath string
	// summary asks for Markdown in the place of the text.
	all, summary bool
	line         commandLine
}

func readAudit(f *flags) auditJob {
	job := auditJob{curvePath: f.chartPath(f.text("plot")), out: f.tableOutput(), all: f.on("all"), line: f.commandLine()}
	job.request = app.AuditRequest{
		Strengths: f.strengths(),
		Gates:     f.gates(),
		Label:     f.label(),
		Tables:    f.items("show"),
		Input:     f.auditInput(),
		Scope:     f.scope(),
		Curve:     job.curvePath != "",
		Estimate:  f.estimate(),
		Weighing:  f.weighing(),
		Baseline:  f.paths("baseline"),
	}
	if f.project != nil {
		job.request.Warnings = f.project.warnings
	}
	job.summary = job.out.format == suite.Markdown && len(job.request.Tables) == 0
	if job.out.format == suite.JSON {
		job.out.format = ""
		job.out.json = true
	}
	if job.out.json && job.out.format != "" && job.out.path == "" {
		f.fail("--json and --format both say what to print; choose one, or write the other to a file with -o")
	}
	if !job.all && !job.out.json && !job.out.isJSONFile() {
		job.request.LostListed = shownLost
	}
	for _, name := range job.request.Tables {
		if !slices.Contains(app.AuditTables, name) {
			f.fail("--show: no table named %s; %s", words.Quote(name), words.Suggest(name, app.AuditTables))
		}
	}
	return job
}

// auditInput has no paths for a suite that has vanished from a project.
func (f *flags) auditInput() app.Input {
	if f.project != nil && f.project.vanished {
		return f.input(nil)
	}
	return f.suiteOperands()
}

func (s *session) audit(ctx context.Context, job auditJob) error {
	job.request.Host = s.host()
	result, err := app.Audit(ctx, job.request)
	if err != nil {
		return err
	}
	if err := s.writeAudit(ctx, job, result); err != nil {
		return err
	}
	if result.Curve != nil {
		if err := s.writeChart(ctx, job.curvePath, result.Curve, appearance{}); err != nil {
			return err
		}
	}
	return result.CheckGates()
}

// writeAudit prints the audit, with its tables after it or in files.
func (s *session) writeAudit(ctx context.Context, job auditJob, result *app.AuditResult) error {
	var err error
	switch {
	case job.out.json && job.out.path == "":
		return result.WriteJSON(ctx, s.stdout)
	case job.out.json:
		err = app.WriteJSON(s.stdout, result)
	case job.out.path != "" || job.out.format == "":
		err = s.printAuditResult(ctx, job, result)
	}
	switch {
	case err != nil:
		return err
	case job.summary:
		return s.writeSummary(ctx, job.out.path, cmp.Or(job.line.suite, result.Name()), []app.NamedAudit{{Result: result}})
	case job.out.isJSONFile() && job.out.format == "":
		return s.writeDocument(ctx, job.out.path, result)
	case (job.out.path != "" || job.out.format != "") && len(result.Tables) == 0:
		sheet, err := result.Table(ctx)
		if err != nil {
			return err
		}
		return s.writeTable(ctx, job.out, sheet)
	}
	for _, shown := range result.Tables {
		if err := s.writeShownTable(ctx, job, shown); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) printAuditResult(ctx context.Context, job auditJob, result *app.AuditResult) error {
	switch {
	case result.Only() != nil:
		return s.printAudit(ctx, job, result)
	case len(result.Suites) == 0:
		s.printHolding(job, result)
	case result.Searched || len(result.Suites) > mostGroupsInFull:
		s.printOverview(job, result)
	default:
		s.printGroups(job, result)
	}
	return nil
}

// printHolding prints what became of the waivers and the baseline.
func (s *session) printHolding(job auditJob, result *app.AuditResult) {
	s.printWaivers(result.Waiving, job.all)
	s.printBaseline(result.Baseline, job.all)
}

// writeShownTable puts the table's name in that of its file, if there are several.
func (s *session) writeShownTable(ctx context.Context, job auditJob, shown app.NamedTable) error {
	out := job.out
	if out.path == "" && out.format == "" {
		s.printf("\n")
		return s.printSheet(shown.Sheet)
	}
	if len(job.request.Tables) > 1 && out.path != "" {
		extension := filepath.Ext(out.path)
		out.path = strings.TrimSuffix(out.path, extension) + "-" + shown.Name + extension
	}
	return s.writeTable(ctx, out, shown.Sheet)
}
