package main

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/report"
)

func (s *session) trendCommand() *cli.Command {
	return &cli.Command{
		Name:      "trend",
		Usage:     "follow coverage from release to release",
		ArgsUsage: "[OLDEST ... NEWEST]",
		Description: "Measures each release of a suite under one model, and counts what it gained and lost.\n\n" +
			"tway trend 1.0.csv 1.1.csv 1.2.csv -m checkout.pict\n" +
			"tway trend 1.0.csv 1.1.csv 1.2.csv -m checkout.pict --plot trend.svg -o trend.xlsx",
		Flags: suiteFlags(slices.Concat([]cli.Flag{
			listFlag("strength,t", "", "the `STRENGTHS` to measure, from 1 to 6 (default: 2,3)"),
			textFlag("output,o", "", "write the table to a `FILE` (.csv, .tsv, .md, .parquet, .xlsx, .jsonl), or all as .json"),
			textFlag("format", "", "the `FORMAT` of the table (default: by extension)"),
			textFlag("plot", "", "draw the trend in a `FILE` (.svg, .png, .pdf)"),
			jsonFlag(),
		}, waiverFlags(), chartFlags())...),
		Action: action(s, readTrend, s.trend),
	}
}

type trendJob struct {
	request   app.TrendRequest
	out       output
	chartPath string
	look      appearance
	line      commandLine
}

func readTrend(f *flags) trendJob {
	job := trendJob{out: f.tableOutput(), chartPath: f.chartPath(f.text("plot")), look: f.appearance(), line: f.commandLine()}
	job.request = app.TrendRequest{Input: f.input(f.operands(2, anyNumber)), Scope: f.scope(), Strengths: f.strengths(), Labels: f.list("label")}
	f.outputs = append(f.outputs, job.chartPath)
	return job
}

func (s *session) trend(ctx context.Context, job trendJob) error {
	job.request.Host = s.host()
	result, err := app.Trend(ctx, job.request)
	if err != nil {
		return err
	}
	if err := s.writeTrend(ctx, job, result); err != nil || job.chartPath == "" {
		return err
	}
	chart, err := result.Chart()
	if err != nil {
		return err
	}
	return s.writeChart(ctx, job.chartPath, chart, job.look)
}

func (s *session) writeTrend(ctx context.Context, job trendJob, r *app.TrendResult) error {
	writeJSON := func(w io.Writer) error { return app.WriteJSON(w, r) }
	switch {
	case job.out.wantsDocument():
		return s.write(ctx, job.out.path, writeJSON)
	case job.out.wantsTable():
		if err := s.writeTable(ctx, job.out, r.Table()); err != nil || job.out.path == "" {
			return err
		}
	}
	if job.out.json {
		return writeJSON(s.stdout)
	}
	s.printTrend(job, r)
	return nil
}

func (s *session) printTrend(job trendJob, r *app.TrendResult) {
	first := r.Audits[0]
	s.repeatDoubts(r.Doubts)
	s.printModel(first.Suite)
	totals := lists.Map(r.Releases[0].Strengths, func(c app.ChangeResult) string {
		return words.Number(c.Feasible) + " " + first.Denominator() + " " + words.Tuples(c.Strength)
	})
	s.printf("Each release is measured against the same %s.\n\n", words.And(totals))
	rows := trendRows(r)
	s.printColumns("l"+strings.Repeat("r", len(rows[0])-1), rows)
	for i, release := range r.Releases {
		if release.Rows.Used < release.Rows.Read {
			s.printf("%s: %s\n", words.Printable(release.Name), r.Audits[i].DescribeRows())
		}
	}
	if first.Suite.Inferred {
		s.printf("\n%s\n", noModelCaveat)
	}
	for i := range r.Releases {
		s.printReleaseLosses(job, r, i)
	}
}

func trendRows(r *app.TrendResult) [][]string {
	header := []string{"release", "tests"}
	for _, c := range r.Releases[0].Strengths {
		header = append(header, words.Tuples(c.Strength), "gained", "lost")
	}
	rows := [][]string{header}
	for i, release := range r.Releases {
		row := []string{release.Name, words.Number(release.Rows.Used)}
		for _, c := range release.Strengths {
			changes := []string{"", ""}
			if i > 0 {
				changes = []string{words.Number(c.Gained), words.Number(c.Lost)}
			}
			row = slices.Concat(row, []string{report.PercentAndWaived(c.Coverage)}, changes)
		}
		rows = append(rows, row)
	}
	return rows
}

// printReleaseLosses names the first losses of the lowest strength that has any.
func (s *session) printReleaseLosses(job trendJob, r *app.TrendResult, i int) {
	const shown = 5
	release := r.Releases[i]
	at := slices.IndexFunc(release.Strengths, func(c app.ChangeResult) bool { return c.Lost > 0 })
	if at < 0 {
		return
	}
	change := release.Strengths[at]
	s.printf("\n%s lost %s:\n", words.Printable(release.Name), words.Count(change.Lost, words.Tuple(change.Strength)))
	for _, tuple := range lists.First(change.FirstLost, shown) {
		s.printf("  %s\n", tuple)
	}
	line := job.line.withOperands(job.request.Paths[i-1 : i+1])
	s.printRest(int(change.Lost-shown), line.again("diff", "-t", strconv.Itoa(change.Strength), "--all")+" lists them")
}
