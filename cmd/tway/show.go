package main

import (
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/words"
)

func (s *session) showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "say how a suite's file is understood",
		ArgsUsage: "[SUITE...]",
		Description: "Gives the format, the layout, each column's role and values, the first tests,\n" +
			"and the flag that changes each decision.\n\n" +
			"tway show legacy.csv -m checkout.pict\n" +
			"tway show legacy.csv -o plain.csv",
		Flags: slices.Concat([]cli.Flag{
			modelFlag(),
			textFlag("output,o", "", "write the plain table, with a row for each test, to a `FILE`"),
			textFlag("format", "", "the `FORMAT` of that table (default: by extension, or tsv)"),
			jsonFlag(),
		}, tableFlags(), dialectFlags()),
		Action: action(s, readShow, s.show),
	}
}

type showJob struct {
	request app.ShowRequest
	out     output
	line    commandLine
}

func readShow(f *flags) showJob {
	out := f.tableOutput()
	return showJob{request: app.ShowRequest{Input: f.suiteOperands(), OneSuite: out.wantsTable()}, out: out, line: f.commandLine()}
}

func (s *session) show(ctx context.Context, job showJob) error {
	job.request.Host = s.host()
	result, err := app.Show(ctx, job.request)
	if err != nil {
		return err
	}
	first := result.Suites[0]
	switch {
	case job.out.wantsTable() && job.out.path == "": // the table takes standard output
		s.noteReading(first.Reading)
	case job.out.json:
		err = app.WriteJSON(s.stdout, result)
	case len(result.Suites) == 1:
		s.printShown(first)
	default:
		s.printShownGroups(job.line, result.Suites)
	}
	if err != nil || !job.out.wantsTable() {
		return err
	}
	return s.writeTable(ctx, job.out, first.Group.Suite.Sheet())
}

func (s *session) noteReading(r *app.Reading) {
	for _, doubt := range r.Doubts {
		s.note("%s: %s", app.Doubt, doubt)
	}
	for _, note := range r.Notes {
		s.note("%s: %s", app.Note, note)
	}
}

func (s *session) printShownGroups(line commandLine, groups []app.GroupReading) {
	const shownParameters = 8
	s.printf("%d suites\n", len(groups))
	for _, g := range groups {
		s.printf("\n%d: %s\n", g.Number, g.Group.Describe())
		if g.Reading == nil {
			s.printf("   Not read: %s\n", words.Printable(g.NotRead))
			continue
		}
		s.printf("   Layout: %s. Parameters: %s\n", g.Layout, words.Printable(words.List(g.Group.Suite.Model.Names()[:len(g.Group.Suite.Model.Shown())], shownParameters)))
		for _, doubt := range g.Doubts {
			s.printf("   In doubt: %s\n", words.Printable(doubt))
		}
	}
	s.printf("\nNext: %s\n", line.again("show", "--group", "N"))
}
