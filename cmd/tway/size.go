package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/plots"
	"github.com/tway/tway/report"
	"github.com/tway/tway/sampling"
)

// goalFlags refine --confidence and --margin.
func goalFlags() []cli.Flag {
	return []cli.Flag{
		textFlag("expected-rate", "", "the likely failure rate, a `PERCENT` (default: 50, which needs the most tests)"),
		textFlag("z", "", "a table's `VALUE`, such as 2.58, in place of the exact normal quantile"),
	}
}

func (s *session) sizeCommand() *cli.Command {
	return &cli.Command{
		Name:  "size",
		Usage: "say how many random tests are needed",
		Description: "Gives the tests that estimate the failure rate within a margin, and the far fewer that must\n" +
			"all pass to show that the rate is at most the margin. Lists of values give a table.\n\n" +
			"tway size --confidence 99 --margin 1 --population 1,000,000\n" +
			"tway size --confidence 95 --margin 5 -m checkout.pict\n" +
			"tway size --confidence 95,99 --margin 5,1,0.1% -o sizes.svg",
		Flags: slices.Concat([]cli.Flag{
			listFlag("confidence", "", "how sure to be, one or more `PERCENTS` (default: 95)"),
			listFlag("margin", "", "the margin or quality goal, one or more `PERCENTS` (default: 5)"),
			listFlag("population", "", "how many different tests there are, `NUMBERS` such as 5000, 1e9 or 3^40 (default: unlimited)"),
			textFlag("model,m", "", "take the population from the valid tests of a `MODEL`"),
			textFlag("output,o", "", "write a chart (.svg, .png, .pdf) or the table (.csv, .xlsx, .parquet, …) to a `FILE`"),
			jsonFlag(),
		}, goalFlags(), chartFlags(), dialectFlags()),
		Action: s.size,
	}
}

// percents reads a flag's percentages as fractions. Only for a confidence is a plain 1 ambiguous.
func percents(c *cli.Context, name string, otherwise float64) (fractions []float64, err error) {
	texts := items(c, name)
	if c.IsSet(name) && texts == nil {
		texts = []string{c.String(name)}
	}
	for _, text := range texts {
		exact, err := parsePercent(name, text, name == "confidence")
		if err != nil {
			return nil, err
		}
		fraction, _ := exact.Float64()
		fractions = append(fractions, fraction)
	}
	if fractions == nil {
		return []float64{otherwise}, nil
	}
	return fractions, nil
}

// onePercent is percents for a flag that takes one.
func onePercent(c *cli.Context, name string, otherwise float64) (float64, error) {
	fractions, err := percents(c, name, otherwise)
	if err != nil {
		return 0, err
	}
	if len(fractions) > 1 {
		return 0, fmt.Errorf("--%s takes one percentage here, with a point before any decimals", name)
	}
	return fractions[0], nil
}

// readRefinements reads the goalFlags.
func readRefinements(c *cli.Context) (goal sampling.Goal, err error) {
	if goal.ExpectedRate, err = onePercent(c, "expected-rate", 0.5); err == nil && goal.ExpectedRate == 0 {
		err = errors.New("an expected rate of 0% leaves nothing to estimate; give a small one such as 1%, or use the tests that must all pass")
	}
	if err == nil && c.IsSet("z") {
		if goal.Z, err = strconv.ParseFloat(c.String("z"), 64); err != nil || goal.Z == 0 {
			err = fmt.Errorf("--z takes a number such as 1.96 or 2.58, not %s", words.Quote(c.String("z")))
		}
	}
	return goal, err
}

// readGoal reads one confidence and one margin, with the goalFlags.
func readGoal(c *cli.Context) (sampling.Goal, error) {
	goal, err := readRefinements(c)
	var errConfidence, errMargin error
	goal.Confidence, errConfidence = onePercent(c, "confidence", 0.95)
	goal.Margin, errMargin = onePercent(c, "margin", 0.05)
	return goal, errors.Join(err, errConfidence, errMargin)
}

var populationSyntax = regexp.MustCompile(`^(?:(\d+(?:\.\d+)?(?:[eE]\+?\d{1,4})?)|(\d{1,6})(?:\^|\*\*)(\d{1,4}))$`)

func parsePopulation(text string) (*big.Int, error) {
	if slices.Contains([]string{"unlimited", "infinite", "inf"}, strings.ToLower(text)) {
		return nil, nil
	}
	if parts := populationSyntax.FindStringSubmatch(ungrouped(text)); parts != nil && parts[1] == "" {
		base, _ := new(big.Int).SetString(parts[2], 10)
		exponent, _ := new(big.Int).SetString(parts[3], 10)
		return base.Exp(base, exponent, nil), nil
	} else if parts != nil && (!strings.Contains(text, ".") || strings.ContainsAny(text, "eE")) {
		if number, _ := new(big.Rat).SetString(parts[1]); number.IsInt() {
			return number.Num(), nil
		}
	}
	return nil, fmt.Errorf("--population takes a whole number such as 5000, 1e9 or 3^40, or unlimited, not %s", words.Quote(text))
}

// readPopulations reads --population or -m. A nil population is unlimited.
func (s *session) readPopulations(c *cli.Context) (populations []*big.Int, err error) {
	if c.IsSet("model") && c.IsSet("population") {
		return nil, errors.New("-m and --population both give the population; choose one")
	}
	if c.IsSet("model") {
		m, err := s.optionalModel(c)
		if err != nil {
			return nil, err
		}
		population, err := s.countTests(c, m)
		if err != nil {
			return nil, err
		}
		return []*big.Int{population.Size}, nil
	}
	for _, value := range c.StringSlice("population") {
		// "1,000,000" is one number, but "100,500" may as well be two.
		if groups := strings.Split(value, ","); groupedDigits.MatchString(value) && len(groups) > 1 && !strings.Contains(value, ",0") {
			return nil, fmt.Errorf("--population %s could be one number or %d; write %s, or give the flag once for each", value, len(groups), ungrouped(value))
		}
		for text := range strings.SplitSeq(ungrouped(value), ",") {
			population, err := parsePopulation(strings.TrimSpace(text))
			if err != nil {
				return nil, err
			}
			populations = append(populations, population)
		}
	}
	if populations == nil {
		return []*big.Int{nil}, nil
	}
	return populations, nil
}

func (s *session) size(c *cli.Context) error {
	if _, err := operands(c, 0, 0); err != nil {
		return err
	}
	goal, err := readRefinements(c)
	confidences, errConfidence := percents(c, "confidence", 0.95)
	margins, errMargin := percents(c, "margin", 0.05)
	if err := errors.Join(err, errConfidence, errMargin); err != nil {
		return err
	}
	if goal.Z != 0 && len(confidences) > 1 {
		return errors.New("--z stands for one confidence; give only that")
	}
	populations, err := s.readPopulations(c)
	if err != nil {
		return err
	}
	study := report.SizeStudy{Goal: goal, Confidences: confidences, Margins: margins, Populations: populations}
	rows, err := study.Rows()
	if err != nil {
		return err
	}
	switch {
	case c.Bool("json") && len(rows) == 1:
		err = writeJSON(s.stdout, rows[0])
	case c.Bool("json"):
		err = writeJSON(s.stdout, map[string][]report.SizeRow{"sizes": rows})
	default:
		s.printSizes(c, rows)
	}
	path := outputPath(c)
	if err != nil || path == "" {
		return err
	}
	if _, err := plots.FormatOf(path); err != nil {
		return s.writeSheet(c, path, report.SizeTable(rows))
	}
	chart, err := study.Chart()
	if err != nil {
		return err
	}
	return s.writeChart(c, path, chart)
}

func describePopulation(population *big.Int) string {
	if population == nil {
		return "unlimited"
	}
	return words.Big(population)
}

func (s *session) printSizes(c *cli.Context, rows []report.SizeRow) {
	if len(rows) > 1 {
		table := [][]string{{"confidence", "margin", "population", "tests to estimate within ±margin", "tests that must all pass"}}
		for _, r := range rows {
			table = append(table, []string{words.Share(r.Confidence), words.Share(r.Margin), describePopulation(r.Population), words.Number(r.Sizes.Margin), words.Number(r.ZeroFailure)})
		}
		s.printColumns("rrrrr", table)
		s.printf("\nIf the tests of the last column all pass, the failure rate is at most the margin.\nBoth figures hold only for tests drawn at random.\n")
		return
	}
	r := rows[0]
	s.printf("Confidence %s, population %s\n\n", words.Share(r.Confidence), describePopulation(r.Population))
	s.printColumns("rl", [][]string{
		{words.Count(r.Sizes.Margin, "test"), "estimate the failure rate within ±" + words.Share(r.Margin)},
		{words.Count(r.ZeroFailure, "test"), "if they all pass, show that the failure rate is at most " + words.Share(r.Margin)},
	})
	s.printf("\nBoth figures hold only for tests drawn at random.\nNext: tway sample -m %s -n %d\n", shellWords(cmp.Or(c.String("model"), "MODEL")), r.ZeroFailure)
}
