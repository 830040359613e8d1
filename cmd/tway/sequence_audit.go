package main

import (
	"context"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

func (s *session) sequenceAuditCommand() *cli.Command {
	const logCategory = "A log with a row for each step:"
	return &cli.Command{
		Name:      "audit",
		Usage:     "measure the orders that tests or event logs cover",
		ArgsUsage: "[SUITE...]",
		Description: "Reads a column for each step, a column of cells such as a > b > c, or a log with a row\n" +
			"for each step. Events may repeat or be absent. --columns names the columns of the steps.\n\n" +
			"tway sequence audit orders.csv --min 3=100 --plot orders.svg\n" +
			"tway sequence audit log.csv --case session --event action --consecutive -o missing.csv",
		Flags: slices.Concat([]cli.Flag{
			listFlag("strength,t", "", "the `STRENGTHS` to measure, from 2 to 6 (default: 2,3)"),
			listFlag("min", "", "exit 1 if coverage is below a `GATE` such as 3=95"),
			textFlag("output,o", "", "write every missing order to a `FILE` (.csv, .tsv, .parquet, .xlsx, .jsonl), or all as .json"),
			textFlag("plot", "", "draw the cumulative curves in a `FILE` (.svg, .png, .pdf)"),
			labelFlag(""),
			jsonFlag(), basisFlag(),
			textFlag("case", logCategory, "the `COLUMN` that names the test or session"),
			textFlag("event", logCategory, "the `COLUMN` that names the event"),
			textFlag("sort-by", logCategory, "a `COLUMN` of times or numbers that orders the steps"),
		}, orderFlags(), tableFlags(), dialectFlags()),
		Action: action(s, readAuditSequences, s.auditSequences),
	}
}

type auditSequencesJob struct {
	request   app.AuditSequencesRequest
	out       output
	curvePath string
}

func readAuditSequences(f *flags) auditSequencesJob {
	request := app.AuditSequencesRequest{
		Strengths: f.strengths(),
		Gates:     f.gates(),
		Label:     f.label(),
		Ordering:  f.ordering(),
		Input:     f.suiteOperands(),
		Basis:     f.basis(),
		Case:      f.text("case"),
		Event:     f.text("event"),
		SortBy:    f.text("sort-by"),
	}
	request.Options.Columns = f.items("columns")
	return auditSequencesJob{request: request, out: f.tableOutput(), curvePath: f.chartPath(f.text("plot"))}
}

func (s *session) auditSequences(ctx context.Context, job auditSequencesJob) error {
	job.request.Host = s.host()
	result, err := app.AuditSequences(ctx, job.request)
	if err != nil {
		return err
	}
	if err := s.writeOrders(ctx, job, result); err != nil {
		return err
	}
	if job.curvePath != "" {
		chart, err := result.Curve()
		if err != nil {
			return err
		}
		if err := s.writeChart(ctx, job.curvePath, chart, appearance{}); err != nil {
			return err
		}
	}
	return result.CheckGates()
}

// writeOrders prints the figures, and writes the missing orders to any file.
func (s *session) writeOrders(ctx context.Context, job auditSequencesJob, result *app.AuditSequencesResult) error {
	var err error
	if job.out.json {
		err = app.WriteJSON(s.stdout, result)
	} else {
		s.printOrders(job, result)
	}
	switch {
	case err != nil || job.out.path == "":
		return err
	case job.out.isJSONFile():
		return s.writeDocument(ctx, job.out.path, result)
	}
	return s.writeTable(ctx, job.out, result.Table())
}

// shownOrders is how many events, invalid tests and missing orders are printed.
const shownOrders = 10

func (s *session) printOrders(job auditSequencesJob, r *app.AuditSequencesResult) {
	sequences := r.Audit.Sequences
	s.printDoubts(r.Doubts)
	s.printf("%s: %s\n", sequences.Suite.Name, r.Rows.Describe(r.Audit.Basis))
	s.printf("Steps: %s\n", sequences.Layout)
	s.printNotes(r.Notes, "")
	denominator := "feasible"
	if r.Model == app.Inferred {
		denominator = "possible"
		s.printf("Events: the %s seen (%s). One that no test holds is invisible; --events lists them all.\n",
			words.Number(len(r.Events)), words.Printable(words.List(r.Events, shownOrders)))
	}
	rows := [][]string{{"", "covered", denominator, "coverage", "missing"}}
	for _, m := range r.Strengths {
		rows = append(rows, []string{job.request.Things(m.Strength), words.Number(m.Covered), words.Number(m.Feasible), m.Percent(), words.Number(m.Missing())})
	}
	s.printf("\n")
	s.printColumns("lrrrr", rows)
	s.printInvalidSequences(r.Audit)
	if i := slices.IndexFunc(r.Strengths, func(m app.OrderResult) bool { return m.Missing() > 0 }); i >= 0 {
		s.printMissingOrders(job, r.Strengths[i])
	}
}

func (s *session) printInvalidSequences(a *metrics.SequenceAudit) {
	if len(a.Invalid) == 0 {
		return
	}
	s.printf("\nInvalid tests, which earn nothing:\n")
	for _, test := range lists.First(a.Invalid, shownOrders) {
		s.printf("  %s %s\n", a.Sequences.Suite.Describe(test.Row), test.Reason)
	}
	s.printRest(len(a.Invalid)-shownOrders, "--json lists them all")
}

func (s *session) printMissingOrders(job auditSequencesJob, measured app.OrderResult) {
	s.printf("\nMissing %s:\n", job.request.Things(measured.Strength))
	for _, steps := range lists.First(measured.FirstGaps, shownOrders) {
		s.printf("  %s\n", words.Printable(strings.Join(steps, " > ")))
	}
	if hidden := measured.Missing() - shownOrders; hidden > 0 {
		s.printf("  %s\n", andMore(hidden, ""))
	}
	if !job.out.isNamed() {
		s.printf("\nNext: add -o missing.csv for every missing order, or make a complete suite with tway sequence generate\n")
	}
}
