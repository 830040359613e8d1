package report

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/sampling"
)

// CompareOptions guide Compare.
type CompareOptions struct {
	// Tests is the size of a random suite. At 0 it is that of the pairwise one.
	Tests int
	// Trials is the number of uniformly random suites. At 0 it is up to 2,000, and fewer for a large model.
	Trials int
	// Brief keeps to what a report shows: pairwise tests, uniform draws and the suites as they are, up to triples and with fewer trials.
	Brief bool
	// Goal gives the sample size that is quoted. It is 95% and 5% if empty.
	Goal sampling.Goal
	// Weighings add weighed coverage of pairs and triples. At most one has a log.
	Weighings      []coded.Weighing
	MinutesPerTest float64
	Effort         covering.Effort
	Seed           uint64
	Progress       func(task string, done float64)
}

// Comparison sets strategies side by side.
type Comparison struct {
	Strategies []Strategy `json:"strategies"`
	// Strengths are those measured: 1 to 4, or fewer if the model is small or vast.
	Strengths []int  `json:"strengths"`
	Random    Random `json:"random"`
	// ToComplete is how many random tests cover every pair.
	ToComplete Spread `json:"random_tests_to_complete"`
	// Sample is the random tests for the Goal, out of the Valid ones.
	Sample   SizeRow  `json:"sample_size"`
	Valid    *big.Int `json:"valid_tests"`
	Verdict  string   `json:"verdict"`
	Warnings []string `json:"warnings"`

	modelName       string
	validIsEstimate bool
	randoms         []*randomTesting // the uniform one first
	stops           []int            // the numbers of tests at which the trials' coverage is kept
}

// Warnings of a Comparison that a program may want to add its own advice to.
const (
	WarningMixedStrength = "generated tests here cover every tuple, as coverage is counted, " +
		"and do not follow the model's sub-models and own strengths"
	WarningNoThreeWay = "the 3-way suite is left out, since it would take long"
)

// The names of the strategies that are not the caller's suites.
const (
	singlesName      = "1-way"
	pairwiseName     = "2-way"
	threeWayName     = "3-way"
	randomName       = "random"
	valueByValueName = "random, value by value"
	byWeightsName    = "random, by weights"
)

// Strategy is one way to choose tests.
type Strategy struct {
	Name  string  `json:"name"`
	Kind  Kind    `json:"kind"`
	Tests int     `json:"tests"`
	Hours float64 `json:"hours,omitempty"`
	// Coverage is by strength, and for random tests the mean. It is also the chance
	// of catching a fault that needs so many values together, if every feasible
	// tuple is as likely to be the one.
	Coverage map[int]float64       `json:"coverage"`
	Counts   map[int]metrics.Count `json:"counts,omitempty"`
	// These are by strength, and set if they are asked for.
	UsageCoverage    map[int]float64 `json:"usage_coverage,omitempty"`
	WeightedCoverage map[int]float64 `json:"weighted_coverage,omitempty"`
	// TestsNeeded holds, for each of the Milestones, how many of the tests cover that percentage
	// of the pairs, or nil if all of them do not. Of random tests it is the median, of so many
	// Trials that each draw up to the TrialLimit.
	TestsNeeded map[int]*int `json:"tests_for_pairs"`
	Trials      int          `json:"trials,omitempty"`
	TrialLimit  int          `json:"trial_limit,omitempty"`

	curves map[int]metrics.Curve
}

// Kind is where a strategy's tests come from.
type Kind string

// The kinds.
const (
	Generated Kind = "generated"
	Heaviest  Kind = "heaviest"
	Drawn     Kind = "random"
	Given     Kind = "suite"
	Extended  Kind = "extended"
)

// comparer holds what the stages of a comparison share.
type comparer struct {
	*Comparison
	options    CompareOptions
	model      *model.Model
	meter      *metrics.Meter
	population *sampling.Population
}

// Compare sets all singles, pairwise, three-way and random tests beside the
// given suites of the model, each as it is and extended to cover every pair.
func Compare(ctx context.Context, m *model.Model, suites []*metrics.Audit, options CompareOptions) (*Comparison, error) {
	c, err := newComparer(ctx, m, options)
	if err != nil {
		return nil, err
	}
	if err := c.addSampleSize(); err != nil {
		return nil, err
	}
	if err := c.addCaveats(ctx); err != nil {
		return nil, err
	}
	if err := c.addGenerated(ctx); err != nil {
		return nil, err
	}
	if err := c.addHeaviest(ctx); err != nil {
		return nil, err
	}
	for _, a := range suites {
		if err := c.addSuite(ctx, a); err != nil {
			return nil, err
		}
	}
	if err := c.addRandom(ctx); err != nil {
		return nil, err
	}
	for i, s := range c.Strategies {
		c.Strategies[i].Hours = hoursToRun(s.Tests, options.MinutesPerTest)
	}
	c.Verdict = c.verdict()
	return c.Comparison, nil
}

func newComparer(ctx context.Context, m *model.Model, options CompareOptions) (*comparer, error) {
	if err := tuples.CheckStrength(2, len(m.Inputs())); err != nil {
		return nil, fmt.Errorf("there are no pairs to compare: %w", err)
	}
	strengths := measurableStrengths(m, 4)
	if options.Brief {
		strengths = measurableStrengths(m, maxCurveStrength)
	}
	meter, err := metrics.NewMeter(ctx, m, slices.Max(strengths), metrics.Options{})
	if err != nil {
		return nil, err
	}
	population, err := sampling.NewPopulation(ctx, m)
	if err != nil {
		return nil, err
	}
	c := &Comparison{
		Strengths:       strengths,
		Valid:           population.Size,
		Warnings:        []string{},
		modelName:       m.Name,
		validIsEstimate: !population.Exact,
	}
	if hasMixedStrength(m) {
		c.warn(WarningMixedStrength)
	}
	if c.validIsEstimate {
		c.warn("the number of valid tests is an estimate")
	}
	return &comparer{Comparison: c, options: options, model: m, meter: meter, population: population}, nil
}

func (c *Comparison) warn(warning string) { c.Warnings = append(c.Warnings, warning) }

func (c *comparer) progress(task string, done float64) {
	if c.options.Progress != nil {
		c.options.Progress(task, done)
	}
}

func (c *comparer) addSampleSize() (err error) {
	goal := c.options.Goal.OrDefault()
	goal.Population = c.Valid
	c.Sample, err = newSizeRow(goal)
	return err
}

// addGenerated adds the covering arrays of strengths 1 to 3.
func (c *comparer) addGenerated(ctx context.Context) error {
	for i, name := range []string{singlesName, pairwiseName, threeWayName} {
		t := i + 1
		if t > len(c.model.Inputs()) {
			break
		}
		if c.options.Brief && name != pairwiseName {
			continue
		}
		if t == 3 && !quickToGenerate(c.model, t) {
			c.warn(WarningNoThreeWay)
			break
		}
		c.progress("generating "+name, 0)
		tests, err := c.generate(ctx, covering.Options{Strength: t})
		if err != nil {
			return err
		}
		if err := c.addStrategy(ctx, Strategy{Name: name, Kind: Generated, Tests: len(tests)}, tests); err != nil {
			return err
		}
	}
	return nil
}

// addSuite adds a suite as it is, and then as extended to cover every pair.
func (c *comparer) addSuite(ctx context.Context, a *metrics.Audit) error {
	if a.Suite.Model != c.model {
		return errors.New("the suites must be read with the model that is compared")
	}
	existing := a.Counted()
	given := Strategy{Name: a.Suite.Name, Kind: Given, Tests: a.Rows.Used}
	if err := c.addStrategy(ctx, given, existing); err != nil || c.options.Brief {
		return err
	}
	added, err := c.generate(ctx, covering.Options{Strength: 2, Extend: a.Suite, Basis: a.Basis})
	if err != nil {
		return err
	}
	extended := Strategy{
		Name:  given.Name + " + " + words.Number(len(added)) + " new",
		Kind:  Extended,
		Tests: given.Tests + len(added),
	}
	return c.addStrategy(ctx, extended, slices.Concat(existing, added))
}

func (c *comparer) generate(ctx context.Context, options covering.Options) ([][]model.Code, error) {
	options.Effort = c.options.Effort
	options.Seed = c.options.Seed
	return generateUniform(ctx, c.model, options)
}

// addStrategy adds s with the coverage of its tests.
func (c *comparer) addStrategy(ctx context.Context, s Strategy, tests [][]model.Code) error {
	s.Coverage = map[int]float64{}
	s.Counts = map[int]metrics.Count{}
	s.curves = map[int]metrics.Curve{}
	for _, t := range c.Strengths {
		curve, err := c.meter.Curve(ctx, tests, t)
		if err != nil {
			return err
		}
		s.curves[t] = curve
		s.Counts[t] = curve.After(len(tests))
		s.Coverage[t] = s.Counts[t].Ratio()
	}
	s.TestsNeeded = testsNeededBy(s.curves[2]).byPercent()
	if err := c.weigh(ctx, &s, tests); err != nil {
		return err
	}
	c.Strategies = append(c.Strategies, s)
	return nil
}

// Strategy returns the one with a name, or nil.
func (c *Comparison) Strategy(name string) *Strategy {
	if i := slices.IndexFunc(c.Strategies, func(s Strategy) bool { return s.Name == name }); i >= 0 {
		return &c.Strategies[i]
	}
	return nil
}
