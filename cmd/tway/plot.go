package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/report"
)

// chartKind is one of the charts of "tway plot".
type chartKind struct {
	// compares is set if each operand is a suite of its own, and not a part of one.
	compares bool
	draw     func(c *cli.Context, audits []*metrics.Audit) (*plots.Chart, error)
}

func chartKinds() map[string]chartKind {
	return map[string]chartKind{
		"curve":        {true, overStrengths((*metrics.Audit).Curve, plots.Curve, []int{2, 3}, []int{2})},
		"bars":         {true, overStrengths(coverageOf, plots.Bars, []int{1, 2, 3}, []int{1, 2, 3})},
		"completeness": {true, overStrengths((*metrics.Audit).Completeness, plots.Completeness, []int{2, 3}, []int{2})},
		"heatmap":      {false, heatmapChart},
		"matrix":       {false, matrixChart},
		"frequency":    {false, frequencyChart},
	}
}

const chartCategory = "Appearance:"

func chartFlags() []cli.Flag {
	return []cli.Flag{
		textFlag("title", chartCategory, "the chart's `TITLE`"),
		textFlag("width", chartCategory, "the width in `INCHES` (default: a slide's, or more if the labels need it)"),
		textFlag("height", chartCategory, "the height in `INCHES`"),
		textFlag("font", chartCategory, "a TrueType or OpenType `FILE` for scripts other than Latin, Greek and Cyrillic in PNG and PDF"),
	}
}

func (s *session) plotCommand() *cli.Command {
	return &cli.Command{
		Name:      "plot",
		Usage:     "draw a chart of coverage",
		ArgsUsage: "KIND SUITE... -o FILE",
		Description: "The kinds:\n" +
			"  curve         cumulative coverage by test, a line per strength and suite\n" +
			"  bars          coverage by strength, a bar per suite\n" +
			"  completeness  the share of parameter sets that reach each coverage (NIST's step chart)\n" +
			"  heatmap       coverage of every two parameters\n" +
			"  matrix        the value pairs of two parameters (-p; default: the weakest two)\n" +
			"  frequency     how many tests cover each value\n" +
			"The first three compare the suites; the others take them as one.\n\n" +
			"tway plot curve legacy.csv pairwise.csv -m checkout.pict -o curve.svg\n" +
			"tway plot matrix legacy.csv -m checkout.pict -p Payment -p Region -o matrix.png",
		Flags: suiteFlags(append([]cli.Flag{
			textFlag("output,o", "", "the chart's `FILE` (.svg, .png, .pdf)"),
			listFlag("strength,t", "", "the `STRENGTHS` to draw (default: by kind)"),
			listFlag("parameter,p", "", "the `NAMES` to show in a heatmap, matrix or frequency chart"),
		}, chartFlags()...)...),
		Action: s.plot,
	}
}

func (s *session) plot(c *cli.Context) error {
	args, err := operands(c, 1, -1)
	if err != nil {
		return err
	}
	kind, known := chartKinds()[strings.ToLower(args[0])]
	if !known {
		return fmt.Errorf("no chart named %s; %s", words.Quote(args[0]), words.Suggest(args[0], slices.Sorted(maps.Keys(chartKinds()))))
	}
	if _, err := operands(c, 2, -1); err != nil {
		return err
	}
	if outputPath(c) == "" {
		return fmt.Errorf("name the chart's file, as in -o %s.svg", args[0])
	}
	if _, err := plots.FormatOf(outputPath(c)); err != nil {
		return err
	}
	lists := [][]string{args[1:]}
	if kind.compares {
		if lists = each(args[1:]); c.IsSet("parameter") {
			return errors.New("-p is for heatmap, matrix and frequency charts")
		}
	}
	audits, err := s.readAudits(c, lists...)
	if err != nil {
		return err
	}
	chart, err := kind.draw(c, audits)
	if err != nil {
		return err
	}
	report.Label(chart, audits...)
	return s.writeChart(c, outputPath(c), chart)
}

func (s *session) writeChart(c *cli.Context, path string, chart *plots.Chart) error {
	format, err := plots.FormatOf(path)
	if err != nil {
		return err
	}
	var options plots.Options
	for name, inches := range map[string]*float64{"width": &options.Width, "height": &options.Height} {
		if text := c.String(name); text != "" {
			if *inches, err = strconv.ParseFloat(strings.TrimSuffix(text, "in"), 64); err != nil {
				return errors.New("--width and --height take inches, such as 10 or 5.6")
			}
		}
	}
	if font := c.String("font"); font != "" {
		if options.Font, err = os.ReadFile(font); err != nil {
			return err
		}
	}
	if c.String("title") != "" {
		chart.Title = c.String("title")
	}
	return s.write(c.Context, path, func(w io.Writer) error {
		warnings, err := chart.Write(w, format, options)
		s.warn(warnings...)
		return err
	})
}

func coverageOf(a *metrics.Audit, ctx context.Context, t int) (metrics.Coverage, error) { //nolint:revive // shaped like a method
	return a.Coverage(ctx, t)
}

// overStrengths draws a result for each suite and strength. The default
// strengths are those for one suite or for several.
func overStrengths[T any](measure func(*metrics.Audit, context.Context, int) (T, error), draw func([]plots.Series[T]) (*plots.Chart, error), forOne, forSeveral []int,
) func(*cli.Context, []*metrics.Audit) (*plots.Chart, error) {
	return func(c *cli.Context, audits []*metrics.Audit) (*plots.Chart, error) {
		defaults := forOne
		if len(audits) > 1 {
			defaults = forSeveral
		}
		ts, err := strengths(c, audits[0].Suite.Model, defaults...)
		for i := 0; i < len(ts) && err == nil; i++ {
			err = audits[0].CheckStrength(ts[i])
		}
		if err != nil {
			return nil, err
		}
		series := make([]plots.Series[T], len(audits))
		for i, a := range audits {
			series[i] = plots.Series[T]{Name: a.Suite.Name, Results: make([]T, len(ts))}
			for j, t := range ts {
				if series[i].Results[j], err = measure(a, c.Context, t); err != nil {
					return nil, err
				}
			}
		}
		return draw(series)
	}
}
