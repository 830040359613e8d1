package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/report"
)

func (s *session) diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "compare what two suites cover",
		ArgsUsage: "[A B]",
		Description: "Counts and lists the tuples that one suite covers and the other does not.\n\n" +
			"tway diff legacy.csv rewritten.csv -m checkout.pict\n" +
			"tway diff tests.csv production.parquet -t 3 -o differences.csv",
		Flags:  listingFlags(switchFlag("all", "", "show every difference")),
		Action: action(s, readDiff, s.diff),
	}
}

type diffJob struct {
	request app.DiffRequest
	all     bool
	out     output
}

func readDiff(f *flags) diffJob {
	return diffJob{
		out:     f.tableOutput(),
		request: app.DiffRequest{Input: f.input(f.operands(2, 2)), Scope: f.scope(), Selection: f.selection()},
		all:     f.on("all"),
	}
}

func (s *session) diff(ctx context.Context, job diffJob) error {
	job.request.Host = s.host()
	result, err := app.Diff(ctx, job.request)
	switch {
	case err != nil:
		return err
	case job.out.wantsDocument():
		return s.writeDocument(ctx, job.out.path, result)
	case !job.out.wantsTable():
		return s.printDiff(ctx, result, job.all)
	}
	sheet, err := result.Table(ctx)
	if err != nil {
		return err
	}
	if err := s.writeTable(ctx, job.out, sheet); err != nil || job.out.path == "" {
		return err
	}
	if job.out.json {
		return app.WriteJSON(s.stdout, result)
	}
	return s.printDiff(ctx, result, job.all)
}

// diffSide is what one suite alone covers.
type diffSide struct {
	name, otherName string
	isA             bool
	only            int64
}

func (s *session) printDiff(ctx context.Context, r *app.DiffResult, all bool) error {
	a, b := r.A.Audit, r.B.Audit
	s.repeatDoubts(r.Doubts)
	s.printf("A is %s: %s\n", r.A.Suite, a.DescribeRows())
	s.printf("B is %s: %s\n", r.B.Suite, b.DescribeRows())
	s.printModel(a.Suite)
	neither := r.Feasible - r.Both - r.OnlyA - r.OnlyB
	s.printf("\nOf %s %s %s, both cover %s and neither covers %s%s.\n",
		words.Number(r.Feasible), a.Denominator(), words.Tuples(r.Strength), words.Number(r.Both), words.Number(neither), report.BesideWaived(r.Waived))
	if err := s.printDiffSide(ctx, r, diffSide{name: "A", otherName: "B", isA: true, only: r.OnlyA}, all); err != nil {
		return err
	}
	return s.printDiffSide(ctx, r, diffSide{name: "B", otherName: "A", only: r.OnlyB}, all)
}

func (s *session) printDiffSide(ctx context.Context, r *app.DiffResult, side diffSide, all bool) error {
	const limit = 10
	verb := "are"
	if side.only == 1 {
		verb = "is"
	}
	s.printf("\n%s of %s's %s %s %s not in %s\n",
		words.Number(side.only), side.name, words.Number(r.Both+side.only), words.Tuples(r.Strength), verb, side.otherName)
	shown := side.only
	if !all {
		shown = min(shown, limit)
	}
	if shown == 0 {
		return nil
	}
	var printed int64
	err := r.Each(ctx, func(tuple model.Tuple, inA bool) error {
		if inA != side.isA {
			return nil
		}
		s.printf("  %s\n", r.A.Audit.Suite.Model.Describe(tuple))
		printed++
		if printed == shown {
			return metrics.ErrEnough
		}
		return nil
	})
	if err == nil && side.only > shown {
		s.printf("  %s; --all or -o FILE lists them\n", andMore(side.only-shown, ""))
	}
	return err
}
