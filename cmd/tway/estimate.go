package main

import (
	"errors"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/suite"
)

func (s *session) estimateCommand() *cli.Command {
	return &cli.Command{
		Name:      "estimate",
		Usage:     "say what the results of random tests prove",
		ArgsUsage: "(SUITE... | --tests N --failures K)",
		Description: "Gives exact bounds on the failure rate. They hold only if the tests were drawn at random.\n\n" +
			"tway estimate --tests 200 --failures 3 --confidence 95\n" +
			"tway estimate legacy.csv --population 18832",
		Flags: slices.Concat([]cli.Flag{
			textFlag("tests", "", "the `NUMBER` of tests that were run"),
			textFlag("failures", "", "the `NUMBER` that failed"),
			listFlag("confidence", "", "how sure to be, a `PERCENT` (default: 95)"),
			listFlag("population", "", "the `NUMBER` of different tests that they were drawn from (default: unlimited)"),
			textFlag("model,m", "", "take the population from the valid tests of a `MODEL`"),
			jsonFlag(),
		}, tableFlags(), dialectFlags()),
		Action: s.estimate,
	}
}

const randomOnly = "These bounds hold only if the tests were drawn at random. They say nothing about a pairwise or hand-picked suite."

type estimateJSON struct {
	sampling.Results
	Confidence float64  `json:"confidence"`
	Population *big.Int `json:"population"`
	sampling.Bounds
	Note string `json:"note"`
}

func (s *session) readResults(c *cli.Context) (sampling.Results, error) {
	if c.Args().Present() == (c.IsSet("tests") || c.IsSet("failures")) || c.IsSet("tests") != c.IsSet("failures") {
		return sampling.Results{}, errors.New("give either a suite with results, or both --tests and --failures\nSee tway estimate --help.")
	}
	if !c.Args().Present() {
		tests, err := count(c, "tests", 1)
		failures, errFailures := count(c, "failures", 0)
		return sampling.Results{Tests: int64(tests), Failures: int64(failures)}, errors.Join(err, errFailures)
	}
	suites, err := s.readSuitesWith(c, nil, func(o *suite.Options) { o.NoParameters = true }, c.Args().Slice())
	if err != nil {
		return sampling.Results{}, err
	}
	results, err := sampling.ResultsOf(suites[0])
	if waiting := int64(suites[0].Len()) - results.Tests; err == nil && waiting > 0 {
		s.warn("left out: " + words.Count(waiting, "test") + " not run")
	}
	return results, err
}

func (s *session) estimate(c *cli.Context) error {
	confidence, err := onePercent(c, "confidence", 0.95)
	if err != nil {
		return err
	}
	results, err := s.readResults(c)
	if err != nil {
		return err
	}
	populations, err := s.readPopulations(c)
	if err != nil {
		return err
	}
	if len(populations) > 1 {
		return errors.New("--population takes one number here")
	}
	bounds, err := sampling.Estimate(results, confidence, populations[0])
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return writeJSON(s.stdout, estimateJSON{results, confidence, populations[0], bounds, randomOnly})
	}
	s.printf("%s in %s (%s), population %s\n\n", words.Count(results.Failures, "failure"), words.Count(results.Tests, "test"), rate(bounds.Rate, math.Round), describePopulation(populations[0]))
	s.printf("With %s confidence, the failure rate is\n", words.Share(confidence))
	s.printColumns("ll", [][]string{
		{"  at most " + rate(bounds.Upper, math.Ceil), "(one-sided)"},
		{"  between " + rate(bounds.TwoSided[0], math.Floor) + " and " + rate(bounds.TwoSided[1], math.Ceil), "(two-sided)"},
	})
	s.printf("\n%s\n", randomOnly)
	return nil
}

// rate is a percentage to four digits. Bounds are rounded outwards, so that they still hold.
func rate(share float64, round func(float64) float64) string {
	if share == 0 {
		return "0%"
	}
	scale := math.Pow10(3 - int(math.Floor(math.Log10(share))))
	exact, _ := strconv.ParseFloat(strconv.FormatFloat(share*scale, 'g', 12, 64), 64)
	return words.Share(round(exact) / scale)
}
