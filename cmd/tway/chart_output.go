package main

import (
	"cmp"
	"context"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/report"
)

const chartCategory = "Appearance:"

func labelFlag(category string) cli.Flag {
	return listFlag("label", category, "a suite's `NAME` in charts, once for each suite (default: its file's name)")
}

// labels reads --label for a command that draws only if another flag asks it to.
func (f *flags) labels(chartFlag string, suites []string) []string {
	labels := f.list("label")
	if len(labels) > 0 && f.text(chartFlag) == "" {
		f.fail("--label names a suite in a chart, so it needs --%s", chartFlag)
	}
	_, err := report.ChartNames(suites, labels)
	f.check(err)
	return labels
}

// label reads --label for the --plot of a command that joins its files into one suite.
func (f *flags) label() string { return cmp.Or(f.labels("plot", []string{"the suite"})...) }

func chartFlags() []cli.Flag {
	return []cli.Flag{
		labelFlag(chartCategory),
		textFlag("title", chartCategory, "the chart's `TITLE`"),
		textFlag("width", chartCategory, "the width in `INCHES` (default: a slide's, 10)"),
		textFlag("height", chartCategory, "the height in `INCHES`"),
		textFlag("font", chartCategory, "a TrueType or OpenType `FILE` for scripts other than Latin, Greek and Cyrillic in PNG and PDF"),
	}
}

// appearance is the user's wishes for a chart. The zero value has none.
type appearance struct {
	title, fontPath string
	width, height   float64
}

func (f *flags) appearance() appearance {
	return appearance{title: f.text("title"), fontPath: f.text("font"), width: f.inches("width"), height: f.inches("height")}
}

func (f *flags) inches(name string) float64 {
	if f.text(name) == "" {
		return 0
	}
	inches, err := strconv.ParseFloat(strings.TrimSuffix(f.text(name), "in"), 64)
	if err != nil {
		f.fail("--width and --height take inches, such as 10 or 5.6")
	}
	return inches
}

// chartPath refuses an unknown extension before the work starts.
func (f *flags) chartPath(path string) string {
	if path != "" {
		_, err := plots.FormatOf(path)
		f.check(err)
	}
	return path
}

func (s *session) writeChart(ctx context.Context, path string, chart *plots.Chart, look appearance) error {
	format, err := plots.FormatOf(path)
	if err != nil {
		return err
	}
	options := plots.Options{Width: look.width, Height: look.height}
	if look.fontPath != "" {
		if options.Font, err = os.ReadFile(look.fontPath); err != nil {
			return err
		}
	}
	chart.Title = cmp.Or(look.title, chart.Title)
	return s.write(ctx, path, func(w io.Writer) error {
		warnings, err := chart.Render(w, format, options)
		for _, warning := range warnings {
			s.notify(app.Notice{Kind: app.Warning, Question: warning})
		}
		return err
	})
}
