package report

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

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
	// Tests is the size of a random suite. At 0 it is that of the pairwise one or, if that
	// is left out, of the largest given one, or else the least that a pairwise one could have. It is then lowered if draws are too slow.
	Tests int
	// Trials is the number of uniformly random suites. At 0 it is up to 2,000, and fewer for a large model.
	Trials int
	// Goal gives the sample size that is quoted. It is 95% and 5% if empty.
	Goal sampling.Goal
	// Weighings add weighed coverage of pairs and triples. At most one has a log.
	Weighings      []coded.Weighing
	MinutesPerTest float64
	// Effort is that of generating. At its best, every part of the comparison has a larger budget too.
	Effort covering.Effort
	Seed   uint64
	// Brief keeps to what a report shows: pairwise tests, uniform draws and the suites as they are, up to
	// triples. It has about a second of work where a whole comparison has ten, so more may be in CutShort,
	// even the pairwise suite. The seeds of its trials may not draw the tests that they do in a sample.
	Brief    bool
	Progress func(task string, done float64)

	// pairwise, if set, is the 2-way suite of a brief comparison, so that a report quotes only one.
	pairwise [][]model.Code
}

// Comparison sets strategies side by side.
type Comparison struct {
	// Strategies lack the 2-way and the extended ones if those would take too long to generate.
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
	// CutShort lists the parts that were left out or shortened. The figures that are given are true all the same.
	CutShort []Cut `json:"cut_short"`

	modelName       string
	validIsEstimate bool
	randoms         []*randomTesting // the uniform one first
	stops           []int            // the numbers of tests at which the trials' coverage is kept
}

// WarningMixedStrength is a warning of a Comparison that a program may want to add its own advice to.
const WarningMixedStrength = "generated tests here cover every tuple, as coverage is counted, " +
	"and do not follow the model's sub-models and own strengths"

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

	tests  [][]model.Code // until they are measured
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
	budget     budget
	// leastPairwise is a lower bound on the size of a pairwise suite, where none is generated.
	leastPairwise int
	// inTrials silences the meter, since many short measurements then run side by side.
	inTrials bool
}

// Compare sets all singles, pairwise, three-way and random tests beside the
// given suites of the model, each as it is and extended to cover every pair.
func Compare(ctx context.Context, m *model.Model, suites []*metrics.Audit, options CompareOptions) (*Comparison, error) {
	c, err := newComparer(ctx, m, options)
	if err != nil {
		return nil, err
	}
	if err := c.addCaveats(ctx); err != nil {
		return nil, err
	}
	if err := c.countWhileGenerating(ctx, suites); err != nil {
		return nil, err
	}
	if err := c.planRandom(ctx); err != nil {
		return nil, err
	}
	if err := c.chooseStrengths(ctx); err != nil {
		return nil, err
	}
	for i := range c.Strategies {
		if err := c.measureStrategy(ctx, &c.Strategies[i]); err != nil {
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
	c := &comparer{
		Comparison: &Comparison{Warnings: []string{}, CutShort: []Cut{}, modelName: m.Name},
		options:    options,
		model:      m,
		budget:     options.budget(),
	}
	var err error
	if c.meter, err = metrics.NewMeter(ctx, m, 2, metrics.Options{Progress: c.meterProgress}); err != nil {
		return nil, err
	}
	if hasMixedStrength(m) {
		c.warn(WarningMixedStrength)
	}
	return c, nil
}

// countWhileGenerating counts the valid tests beside the other work, since that may keep one core busy for seconds.
func (c *comparer) countWhileGenerating(ctx context.Context, suites []*metrics.Audit) error {
	var generated atomic.Bool // only one of the two reports its progress at a time
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return c.count(ctx, func(task string, done float64) {
			if generated.Load() {
				c.progress(task, done)
			}
		})
	})
	group.Go(func() error {
		defer generated.Store(true)
		return c.addSuites(ctx, suites)
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if c.validIsEstimate {
		c.warn("the number of valid tests is an estimate")
	}
	return nil
}

// count finds the population, and the sample size for it.
func (c *comparer) count(ctx context.Context, progress func(task string, done float64)) (err error) {
	c.population, err = sampling.CountPopulation(ctx, c.model, sampling.CountOptions{Steps: c.budget.count, Progress: progress})
	if err != nil {
		return err
	}
	if c.options.Tests != 0 {
		if err := c.population.CheckDraws(c.options.Tests); err != nil {
			return err
		}
	}
	c.Valid = c.population.Size
	c.validIsEstimate = !c.population.Exact
	goal := c.options.Goal.OrDefault()
	goal.Population = c.Valid
	c.Sample, err = newSizeRow(goal)
	return err
}

// addSuites adds every strategy but the random ones, yet to be measured.
func (c *comparer) addSuites(ctx context.Context, given []*metrics.Audit) error {
	if err := c.addGenerated(ctx); err != nil {
		return err
	}
	if err := c.addHeaviest(ctx); err != nil {
		return err
	}
	for _, a := range given {
		if err := c.addSuite(ctx, a); err != nil {
			return err
		}
	}
	return nil
}

func (c *Comparison) warn(warning string) { c.Warnings = append(c.Warnings, warning) }

func (c *comparer) progress(task string, done float64) {
	if c.options.Progress != nil {
		c.options.Progress(task, done)
	}
}

func (c *comparer) meterProgress(task string, done float64) {
	if !c.inTrials {
		c.progress(task, done)
	}
}

// addGenerated adds the covering arrays of strengths 1 to 3.
func (c *comparer) addGenerated(ctx context.Context) error {
	if !c.options.Brief {
		if err := c.addArray(ctx, singlesName, 1); err != nil {
			return err
		}
	}
	if tests := c.options.pairwise; tests != nil {
		c.Strategies = append(c.Strategies, Strategy{Name: pairwiseName, Kind: Generated, Tests: len(tests), tests: tests})
		return nil
	}
	if c.pairwiseWork() > c.budget.pairwise {
		return c.leaveOutPairwise(ctx)
	}
	c.shortenSearch()
	if err := c.addArray(ctx, pairwiseName, 2); err != nil {
		return err
	}
	if c.options.Brief || len(c.model.Inputs()) < 3 {
		return nil
	}
	if !quickToGenerate(c.model, 3) || c.meter.PrepareWork(3) > c.budget.strength {
		c.cut(ThreeWaySuite, "no 3-way suite is generated")
		return nil
	}
	return c.addArray(ctx, threeWayName, 3)
}

func (c *comparer) addArray(ctx context.Context, name string, t int) error {
	tests, err := generateUniform(ctx, c.model, c.generating(name+" suite", covering.Options{Strength: t}))
	if err != nil {
		return err
	}
	c.Strategies = append(c.Strategies, Strategy{Name: name, Kind: Generated, Tests: len(tests), tests: tests})
	return nil
}

// addSuite adds a suite as it is, and then as extended to cover every pair.
func (c *comparer) addSuite(ctx context.Context, a *metrics.Audit) error {
	if a.Suite.Model != c.model {
		return errors.New("the suites must be read with the model that is compared")
	}
	given := Strategy{Name: a.Suite.Name, Kind: Given, Tests: a.Rows.Used, tests: a.Counted()}
	c.Strategies = append(c.Strategies, given)
	if c.options.Brief || c.pairwise() == nil {
		return nil
	}
	added, err := generateUniform(ctx, c.model, c.generating("new tests", covering.Options{Strength: 2, Extend: a.Suite, Basis: a.Basis}))
	if err != nil {
		return err
	}
	c.Strategies = append(c.Strategies, Strategy{
		Name:  given.Name + " + " + words.Number(len(added)) + " new",
		Kind:  Extended,
		Tests: given.Tests + len(added),
		tests: slices.Concat(given.tests, added),
	})
	return nil
}

// generating completes the options for generating some tests, which the progress names.
func (c *comparer) generating(name string, options covering.Options) covering.Options {
	options.Effort = c.options.Effort
	options.Seed = c.options.Seed
	options.Progress = func(task string, done float64) { c.progress(name+": "+task, done) }
	return options
}

// measureStrategy gives s the coverage of its tests.
func (c *comparer) measureStrategy(ctx context.Context, s *Strategy) error {
	tests := s.tests
	s.tests = nil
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
	return c.weigh(ctx, s, tests)
}

// pairwise returns the generated 2-way suite, or nil if it was left out.
func (c *Comparison) pairwise() *Strategy {
	if s := c.Strategy(pairwiseName); s != nil && s.Kind == Generated {
		return s
	}
	return nil
}

// Strategy returns the one with a name, or nil.
func (c *Comparison) Strategy(name string) *Strategy {
	if i := slices.IndexFunc(c.Strategies, func(s Strategy) bool { return s.Name == name }); i >= 0 {
		return &c.Strategies[i]
	}
	return nil
}
