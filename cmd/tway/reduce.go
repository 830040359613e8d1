package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/table"
)

func (s *session) reduceCommand() *cli.Command {
	return &cli.Command{
		Name:      "reduce",
		Usage:     "keep a small part of a suite that covers the same",
		ArgsUsage: "[SUITE...]",
		Description: "Writes a subset of the suite's own tests; in the input's format, that is the input less the others.\n" +
			"The criteria -t, --by and --by-column combine.\n\n" +
			"tway reduce legacy.csv -m checkout.pict -o reduced.csv\n" +
			"tway reduce legacy.csv -m checkout.pict -t 3 --keep TC-001 --keep Result=Fail --dropped dropped.csv\n" +
			"tway reduce legacy.csv -m checkout.pict --prioritize",
		Flags: suiteFlags(slices.Concat([]cli.Flag{
			listFlag("strength,t", "", "preserve the tuples of this `STRENGTH` (default: 2, if nothing else is asked)"),
			textFlag("by", "", "with `classes`, preserve a test for each combination of classes"),
			listFlag("by-column", "", "preserve every item that a `COLUMN` lists, such as requirements"),
			listFlag("keep", "", "`TESTS` that stay: IDs, or COLUMN=VALUE"),
			textFlag("cost", "", "minimise the sum of a `COLUMN`, not the number of tests"),
			textFlag("weight", "", "prefer the tests with more in a `COLUMN`; with --usage, the log's column of counts"),
			switchFlag("prioritize", "", "drop nothing, and only put the tests in the order that covers fastest"),
			textFlag("dropped", "", "write the dropped tests to a `FILE`"),
		}, weighingChoices(), effortFlags(), testOutputFlags())...),
		Action: action(s, readReduce, s.reduce),
	}
}

type reduceJob struct {
	request      app.ReduceRequest
	out, dropped output
}

func readReduce(f *flags) reduceJob {
	out := f.tableOutput()
	if by := strings.ToLower(f.text("by")); f.given("by") && by != "classes" && by != "class" {
		f.fail("--by takes only classes, not %s; for a column's items, use --by-column", words.Quote(by))
	}
	request := app.ReduceRequest{
		Input:      f.suiteOperands(),
		Search:     f.search(),
		Basis:      f.basis(),
		Strength:   f.strength(),
		ByClasses:  f.given("by"),
		ByColumns:  f.list("by-column"),
		Keep:       f.list("keep"),
		Cost:       f.text("cost"),
		Weight:     f.text("weight"),
		Prioritize: f.on("prioritize"),
	}
	request.Weighing = f.weighing()
	// --weight names a column of the log if there is one, and else of the suite.
	if len(request.Weighing.Usage) > 0 {
		request.Weight = ""
	} else {
		request.Weighing.Counts = ""
	}
	if (f.given("usage") || f.on("weighted")) && !request.Prioritize {
		f.fail("--usage and --weighted need --prioritize, since a reduction keeps every tuple whatever its weight")
	}
	return reduceJob{request: request, out: out, dropped: f.furtherTable("dropped")}
}

func (s *session) reduce(ctx context.Context, job reduceJob) error {
	job.request.Host = s.searchHost()
	result, err := app.Reduce(ctx, job.request)
	if err != nil {
		return err
	}
	ctx = afterSearch(ctx)
	if err := s.writeTests(ctx, job.out, result.KeptTests.Table()); err != nil {
		return err
	}
	if job.dropped.path != "" {
		if err := s.writeDropped(ctx, job.dropped, result.Dropped.Table()); err != nil {
			return err
		}
	}
	if job.out.wantsJSONSummary() {
		return app.WriteJSON(s.stdout, result)
	}
	s.summariseReduction(job, result)
	return nil
}

// writeDropped settles for a plain table if the input cannot be edited down to the tests, since they are only for review.
func (s *session) writeDropped(ctx context.Context, out output, dropped table.Sheet) error {
	err := s.writeTable(ctx, out, dropped)
	if err == nil || !remedy.Of(err).Offers(remedy.Plain) {
		return err
	}
	s.note("note: the dropped tests are a plain table, since %s", err)
	out.plain = true
	return s.writeTable(ctx, out, dropped)
}

func (s *session) summariseReduction(job reduceJob, r *app.ReduceResult) {
	const shownDropped = 10
	preserved := strings.Join(lists.Map(r.Preserved, describePreserved), ", ")
	if job.request.Prioritize {
		s.note("The first %s tests cover all that the suite does: %s.", words.OutOf(r.Enough, r.Read), preserved)
		return
	}
	s.note("Kept %s tests, which cover all that the suite does: %s.", words.OutOf(r.Kept, r.Read), preserved)
	saving := ""
	if job.request.Cost != "" {
		saving = fmt.Sprintf("%s: %s, down from %s. ", job.request.Cost, amount(r.Cost), amount(r.FullCost))
	}
	s.note("%sLower bound: %s%s.", saving, amount(r.LowerBound), optimalVerdict(r.LowerBound >= r.Cost))
	dropped := r.Dropped.Rows
	if len(dropped) > 0 {
		names := lists.Map(lists.First(dropped, shownDropped), r.Dropped.Suite.ShortName)
		listing := ": " + strings.Join(names, ", ") + andMore(len(dropped)-len(names), " ")
		if len(slices.Compact(slices.Clone(names))) < len(names) { // as the jobs of a matrix share a line
			listing = ""
		}
		s.note("Dropped %s%s.", words.Count(len(dropped), "test"), listing)
	}
	if r.Invalid+r.Skipped > 0 {
		s.note("Tests that count for nothing, and stay only with --keep: %d invalid, %d skipped by --basis %s.", r.Invalid, r.Skipped, job.request.Basis)
	}
	if isPairs := len(r.Preserved) > 0 && r.Preserved[0].Things == words.Tuples(2); len(dropped) == 0 && isPairs {
		s.note("Next: -t 1 keeps only each value, and may need fewer.")
	}
	if len(dropped) > 0 && job.dropped.path == "" {
		s.note("Next: --dropped FILE lists the dropped tests, for review.")
	}
}

func describePreserved(p covering.Preserved) string {
	if things := p.Things; p.Count == 1 && !strings.Contains(things, " ") {
		return "1 " + strings.TrimSuffix(things, "s")
	}
	return words.Number(p.Count) + " " + p.Things
}

// amount hides the rounding errors of a sum.
func amount(sum float64) string { return strconv.FormatFloat(sum, 'g', 9, 64) }
