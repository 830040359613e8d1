package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/report"
)

func (s *session) compareCommand() *cli.Command {
	return &cli.Command{
		Name:      "compare",
		Usage:     "set random, t-way and your own suites side by side",
		ArgsUsage: "[MODEL [SUITE...]]",
		Description: "Measures all singles, pairwise, three-way and random tests, and each suite as it is and extended.\n\n" +
			"tway compare checkout.pict legacy.csv --minutes-per-test 6\n" +
			"tway compare checkout.pict -o trials.parquet --plots charts",
		Flags: slices.Concat([]cli.Flag{
			textFlag("tests", "", "the `NUMBER` of random tests (default: as many as pairwise)"),
			textFlag("trials", "", "the `NUMBER` of random suites (default: up to 2,000)"),
			listFlag("confidence", "", "the `PERCENT` for the sample size that is quoted (default: 95)"),
			listFlag("margin", "", "its margin, a `PERCENT` (default: 5)"),
			textFlag("output,o", "", "write the random trials to a `FILE` (.parquet, .csv, …)"),
			textFlag("plots", "", "write charts into a `FOLDER`"),
			textFlag("plot-format", "", "their `FORMAT`: svg, png or pdf (default: svg)"),
			labelFlag(""),
			minutesFlag(), effortFlag(), seedFlag(), jsonFlag(), basisFlag(),
		}, weighingFlags(), tableFlags(), dialectFlags()),
		Action: action(s, readCompare, s.compare),
	}
}

type compareJob struct {
	request                     app.CompareRequest
	out                         output
	chartFolder, chartExtension string
	labels                      []string
	line                        commandLine
}

func readCompare(f *flags) compareJob {
	job := compareJob{out: f.tableOutput(), chartFolder: f.path("plots"), line: f.commandLine()}
	paths := f.operands(1, anyNumber)
	job.request = app.CompareRequest{
		Input:          app.Input{Model: f.model(paths[0]), Paths: f.suitePaths(paths[1:]), Options: f.suiteOptions()},
		Weighing:       f.weighing(),
		Tests:          f.count("tests", 1),
		Trials:         f.count("trials", 1),
		Goal:           f.goal(),
		MinutesPerTest: f.minutesPerTest(),
		Effort:         f.effort(),
		Seed:           f.seed(),
		Basis:          f.basis(),
	}
	job.labels = f.labels("plots", job.request.Paths)
	job.chartExtension = "." + cmp.Or(f.text("plot-format"), "svg")
	f.chartPath("chart" + job.chartExtension)
	return job
}

// cutAdvice names the command that does what a comparison leaves undone.
var cutAdvice = map[report.Part]string{
	report.PairwiseSuite: "; tway generate makes them",
	report.ThreeWaySuite: "; tway generate -t 3 makes it",
}

func (s *session) compare(ctx context.Context, job compareJob) error {
	job.request.Host = s.host()
	job.request.Host.Notify = func(notice app.Notice) {
		if notice.Text == report.WarningMixedStrength {
			notice.Text += "; tway generate does"
		}
		s.notify(notice)
	}
	result, err := app.Compare(ctx, job.request)
	if err != nil {
		return err
	}
	if job.out.json {
		err = app.WriteJSON(s.stdout, result)
	} else {
		s.printComparison(job, result)
	}
	if err == nil && job.out.path != "" {
		err = s.writeTable(ctx, job.out, result.TrialTable())
	}
	if err != nil || job.chartFolder == "" {
		return err
	}
	return s.writeComparisonCharts(ctx, job, result)
}

func (s *session) writeComparisonCharts(ctx context.Context, job compareJob, result *app.CompareResult) error {
	charts, err := result.Charts(job.labels...)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(job.chartFolder, 0o777); err != nil {
		return err
	}
	for _, named := range charts {
		path := filepath.Join(job.chartFolder, named.Name+job.chartExtension)
		if err := s.writeChart(ctx, path, named.Chart, appearance{}); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) printComparison(job compareJob, r *app.CompareResult) {
	if len(r.Audits) > 0 {
		s.repeatDoubts(lists.Map(r.Audits[0].Suite.Doubts, explainQuestion))
	}
	s.printf("%s\n\n", r.Verdict)
	s.printf("Coverage. It is also the chance of catching a fault that needs so many values together,\n" +
		"if every feasible combination is equally likely to be that fault:\n\n")
	s.printStrategies(r.Comparison, job.request.MinutesPerTest > 0)
	for _, a := range r.Audits {
		if a.Rows.Used < a.Rows.Read {
			s.printf("%s: %s\n", words.Printable(a.Suite.Name), a.DescribeRows())
		}
	}
	s.printWeighedStrategies(r.Comparison, "Usage coverage", func(s report.Strategy) map[int]float64 { return s.UsageCoverage })
	s.printWeighedStrategies(r.Comparison, "Weighted coverage", func(s report.Strategy) map[int]float64 { return s.WeightedCoverage })
	s.printTestsNeeded(r.Comparison)
	s.printRandom(r.Comparison)
	s.printCuts(r.CutShort, job.request.Effort)
	modelArgs := shellWords(append([]string{job.request.Model.Path}, job.line.argsIn(modelCategory)...)...)
	s.printf("\nNext: tway generate %s, or tway sample -m %[1]s -n %d\n", modelArgs, r.Random.Tests)
}

// strategyLabels say more than the names of some strategies do.
var strategyLabels = map[string]string{"1-way": "1-way (all singles)", "2-way": "2-way (pairwise)", "random": "random, uniform"}

func labelOf(s report.Strategy) string { return cmp.Or(strategyLabels[s.Name], s.Name) }

func (s *session) printStrategies(r *report.Comparison, withHours bool) {
	header := []string{"", "tests"}
	if withHours {
		header = append(header, "hours")
	}
	for _, t := range r.Strengths {
		header = append(header, words.Count(t, "value"))
	}
	rows := [][]string{header}
	for _, strategy := range r.Strategies {
		row := []string{labelOf(strategy), words.Number(strategy.Tests)}
		if withHours {
			row = append(row, report.Hours(strategy.Hours))
		}
		for _, t := range r.Strengths {
			row = append(row, metrics.Percent(strategy.Coverage[t]))
		}
		rows = append(rows, row)
	}
	s.printColumns("lrrrrrr", rows)
}

// printWeighedStrategies prints one weighed coverage of each strategy, if it was measured.
func (s *session) printWeighedStrategies(r *report.Comparison, title string, coverageOf func(report.Strategy) map[int]float64) {
	strengths := slices.Sorted(maps.Keys(coverageOf(r.Strategies[0])))
	if len(strengths) == 0 {
		return
	}
	s.printf("\n%s:\n\n", title)
	rows := [][]string{append([]string{"", "tests"}, lists.Map(strengths, words.Tuples)...)}
	for _, strategy := range r.Strategies {
		row := []string{labelOf(strategy), words.Number(strategy.Tests)}
		for _, t := range strengths {
			row = append(row, metrics.Percent(coverageOf(strategy)[t]))
		}
		rows = append(rows, row)
	}
	s.printColumns("lrrr", rows)
}

func (s *session) printTestsNeeded(r *report.Comparison) {
	s.printf("\nTests needed for a share of the pairs. Random coverage above is the mean of the trials, and here it is the median:\n\n")
	header := []string{""}
	for _, percent := range report.Milestones {
		header = append(header, fmt.Sprint(percent, "%"))
	}
	rows := [][]string{header}
	for _, strategy := range r.Strategies {
		if strategy.Kind == report.Generated && strategy.Name != "2-way" {
			continue
		}
		rows = append(rows, append([]string{labelOf(strategy)}, lists.Map(report.Milestones[:], strategy.DescribeNeeded)...))
	}
	s.printColumns("lrrrr", rows)
}

func (s *session) printRandom(r *report.Comparison) {
	s.printf("\nUniformly random suites of %s:\n", words.Count(r.Random.Tests, "test"))
	for _, t := range r.CurveStrengths() {
		band := r.Random.Bands[t]
		s.printf("  %s: %s to %s in the middle 90%% of %s", words.Tuples(t), metrics.Percent(band.Low), metrics.Percent(band.High), words.Count(band.Trials, "trial"))
		if band.Expected != nil {
			s.printf("; the exact mean is %s", metrics.Percent(*band.Expected))
		}
		s.printf("\n")
	}
	s.printf("Random tests to cover every pair: %s\n", describeSpread(r.ToComplete))
	s.printf("Random tests to estimate the failure rate within ±%s at %s confidence: %s of %s\n",
		words.Share(r.Sample.Margin), words.Share(r.Sample.Confidence), words.Number(r.Sample.Sizes.Margin), words.Big(r.Valid))
}

func describeSpread(s report.Spread) string {
	if s.Low == nil {
		return s.Describe(nil) + " in nearly every trial"
	}
	return fmt.Sprintf("%s (median), %s to %s in the middle 90%%", s.Describe(s.Median), s.Describe(s.Low), s.Describe(s.High))
}

func (s *session) printCuts(cuts []report.Cut, effort covering.Effort) {
	if len(cuts) == 0 {
		return
	}
	advice := " (--effort best allows more)"
	if effort == covering.Best {
		advice = ""
	}
	s.printf("\nCut short, since it would take long%s:\n", advice)
	for _, cut := range cuts {
		s.printf("  %s%s\n", cut.Text, cutAdvice[cut.Part])
	}
}
