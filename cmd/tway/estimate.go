package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/sampling"
)

func (s *session) estimateCommand() *cli.Command {
	return &cli.Command{
		Name:      "estimate",
		Usage:     "say what the results of random tests prove",
		ArgsUsage: "[SUITE... | --tests N --failures K]",
		Description: "Gives bounds on the failure rate. They hold only if the tests were drawn at random.\n" +
			"A weighted or stratified sample is read with the design in its tway_ columns.\n\n" +
			"tway estimate --tests 200 --failures 3 --confidence 95\n" +
			"tway estimate random.csv -m checkout.pict",
		Flags: slices.Concat([]cli.Flag{
			textFlag("tests", "", "the `NUMBER` of tests that were run"),
			textFlag("failures", "", "the `NUMBER` that failed"),
			listFlag("confidence", "", "how sure to be, a `PERCENT` (default: 95)"),
			listFlag("population", "", "the `NUMBER` of different tests that they were drawn from (default: unlimited)"),
			textFlag("model,m", "", "take the population from the valid tests of a `MODEL`"),
			jsonFlag(),
		}, tableFlags(), dialectFlags()),
		Action: action(s, readEstimate, s.estimate),
	}
}

type estimateJob struct {
	request app.EstimateRequest
	json    bool
}

func readEstimate(f *flags) estimateJob {
	request := app.EstimateRequest{Confidence: f.confidence(), Input: f.input(f.operands(0, anyNumber))}
	hasSuite := len(request.Paths) > 0
	if f.given("tests") == hasSuite || f.given("failures") == hasSuite {
		f.fail("give either a suite with results, or both --tests and --failures\nSee tway estimate --help.")
	}
	request.Results = sampling.Results{Tests: int64(f.count("tests", 1)), Failures: int64(f.count("failures", 0))}
	switch populations := f.populations(); len(populations) {
	case 0:
	case 1:
		request.Population = populations[0]
	default:
		f.fail("--population takes one number here")
	}
	return estimateJob{request: request, json: f.on("json")}
}

func (s *session) estimate(ctx context.Context, job estimateJob) error {
	job.request.Host = s.host()
	r, err := app.Estimate(ctx, job.request)
	if err != nil {
		return err
	}
	if job.json {
		return app.WriteJSON(s.stdout, r)
	}
	s.printf("%s\n\n", describeResults(r))
	bounded := "failure rate"
	if r.Design.IsWeighted() {
		bounded = "share of usage that fails"
	}
	s.printf("With %s confidence, the %s is\n", words.Share(r.Confidence), bounded)
	s.printColumns("ll", [][]string{
		{"  at most " + rate(r.Upper, math.Ceil), "(one-sided)"},
		{"  between " + rate(r.TwoSided[0], math.Floor) + " and " + rate(r.TwoSided[1], math.Ceil), "(two-sided)"},
	})
	s.printStrata(r.Strata)
	s.printf("\n%s\n", r.Note)
	return nil
}

func describeResults(r *app.EstimateResult) string {
	failures, observed := words.Count(r.Failures, "failure"), rate(r.Rate, math.Round)
	switch {
	case r.Design == sampling.Simple:
		return fmt.Sprintf("%s in %s (%s), population %s", failures, words.Count(r.Tests, "test"), observed, describePopulation(r.Population))
	case r.Design.IsStratified():
		observed += " with each stratum at its share"
	}
	return fmt.Sprintf("%s in %s of a %s sample (%s)", failures, words.Count(r.Tests, "draw"), r.Design, observed)
}

func (s *session) printStrata(strata []app.StratumEstimate) {
	if len(strata) == 0 {
		return
	}
	rows := [][]string{{"stratum", "share", "run", "failed", "not run", "at least", "at most"}}
	for _, h := range strata {
		rows = append(rows, []string{
			words.Printable(h.Name), rate(h.Share, math.Round),
			words.Number(h.Tests), words.Number(h.Failures), words.Number(h.NotRun),
			rate(h.Lower, math.Floor), rate(h.Upper, math.Ceil),
		})
	}
	s.printf("\n")
	s.printColumns("lrrrrrr", rows)
}

// rate is a percentage to four digits. Bounds are rounded outwards, so that they still hold.
func rate(share float64, round func(float64) float64) string {
	if share == 0 {
		return "0%"
	}
	scale := math.Pow10(3 - int(math.Floor(math.Log10(share))))
	// Twelve digits drop the error of the product, which rounding outwards would magnify.
	exact, _ := strconv.ParseFloat(strconv.FormatFloat(share*scale, 'g', 12, 64), 64)
	return words.Share(round(exact) / scale)
}
