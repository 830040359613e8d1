package main

import (
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
)

func (s *session) plotCommand() *cli.Command {
	return &cli.Command{
		Name:      "plot",
		Usage:     "draw a chart of coverage",
		ArgsUsage: "KIND [SUITE...] -o FILE",
		Description: "The kinds:\n" +
			"  curve         cumulative coverage by test, a line per strength and suite\n" +
			"  bars          coverage by strength, with suites side by side\n" +
			"  completeness  the share of parameter sets that reach each coverage (NIST's step chart)\n" +
			"  heatmap       coverage of every two parameters, weakest first\n" +
			"  matrix        the value pairs of two parameters (-p; default: the weakest two)\n" +
			"  frequency     how many tests cover each value\n" +
			"The first three compare the suites; the others take them as one,\n" +
			"and show the worst part of a large model.\n" +
			"With --usage or --weighted, curve and bars show weighed coverage too.\n\n" +
			"tway plot curve legacy.csv pairwise.csv -m checkout.pict -o curve.svg\n" +
			"tway plot matrix legacy.csv -m checkout.pict -p Payment -p Region -o matrix.png",
		Flags: suiteFlags(slices.Concat([]cli.Flag{
			textFlag("output,o", "", "the chart's `FILE` (.svg, .png, .pdf)"),
			listFlag("strength,t", "", "the `STRENGTHS` to draw (default: by kind)"),
			listFlag("parameter,p", "", "the `NAMES` to show in a heatmap, matrix or frequency chart"),
		}, waiverFlags(), weighingFlags(), chartFlags())...),
		Action: action(s, readPlot, s.plot),
	}
}

type plotJob struct {
	request app.PlotRequest
	path    string
	look    appearance
}

func readPlot(f *flags) plotJob {
	kind, err := app.ParseChartKind(f.operands(1, anyNumber)[0])
	if err != nil {
		f.check(err)
		return plotJob{}
	}
	path := f.chartPath(f.output().path)
	if path == "" {
		f.fail("name the chart's file, as in -o %s.svg", kind)
	}
	request := app.PlotRequest{
		Input:    f.input(f.operands(2, anyNumber)[1:]),
		Scope:    f.scope(),
		Weighing: f.weighing(),
		Chart:    app.Chart{Kind: kind, Strengths: f.strengths(), Parameters: f.list("parameter"), Labels: f.list("label")},
	}
	return plotJob{request: request, path: path, look: f.appearance()}
}

func (s *session) plot(ctx context.Context, job plotJob) error {
	job.request.Host = s.host()
	result, err := app.Plot(ctx, job.request)
	if err != nil {
		return err
	}
	return s.writeChart(ctx, job.path, result.Chart, job.look)
}
