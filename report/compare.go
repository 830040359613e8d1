package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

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
	// Trials is the number of random suites. At 0 it is up to 2,000, and fewer for a large model.
	Trials int
	// Goal gives the sample size that is quoted. It is 95% and 5% if empty.
	Goal           sampling.Goal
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

	name            string
	validIsEstimate bool
	trials          []trial
	places          []int // the numbers of tests at which random curves are kept
}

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

	curves map[int]metrics.Curve
}

// Kind is where a strategy's tests come from.
type Kind string

// The kinds.
const (
	Generated Kind = "generated"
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
	if err := tuples.CheckStrength(2, len(m.Inputs())); err != nil {
		return nil, fmt.Errorf("there are no pairs to compare: %w", err)
	}
	c := &comparer{Comparison: &Comparison{name: m.Name, Strengths: measurable(m, 4), Warnings: []string{}}, options: options, model: m}
	var err error
	if c.meter, err = metrics.NewMeter(ctx, m, slices.Max(c.Strengths), metrics.Options{}); err != nil {
		return nil, err
	}
	if c.population, err = sampling.NewPopulation(ctx, m); err != nil {
		return nil, err
	}
	if shapesSuites(m) {
		c.Warnings = append(c.Warnings, plainNote)
	}
	if c.validIsEstimate = !c.population.Exact; c.validIsEstimate {
		c.Warnings = append(c.Warnings, "the number of valid tests is an estimate")
	}
	goal := options.Goal
	goal.Confidence, goal.Margin, c.Valid = cmp.Or(goal.Confidence, 0.95), cmp.Or(goal.Margin, 0.05), c.population.Size
	sizes, err := SizeStudy{goal, []float64{goal.Confidence}, []float64{goal.Margin}, []*big.Int{c.Valid}}.Rows()
	if err != nil {
		return nil, err
	}
	c.Sample = sizes[0]
	if err := c.addStrategies(ctx, suites); err != nil {
		return nil, err
	}
	if err := c.simulate(ctx); err != nil {
		return nil, err
	}
	for i := range c.Strategies {
		c.Strategies[i].Hours = float64(c.Strategies[i].Tests) * options.MinutesPerTest / 60
	}
	c.Verdict = c.verdict()
	return c.Comparison, nil
}

// measurable returns the strengths up to a limit that take about a second to measure, and always pairs.
func measurable(m *model.Model, limit int) (strengths []int) {
	const maxSets = 5_000_000
	for t := 1; t <= min(limit, len(m.Inputs())) && (t <= 2 || tuples.Choose(len(m.Inputs()), t) <= maxSets); t++ {
		strengths = append(strengths, t)
	}
	return strengths
}

func (c *comparer) addStrategies(ctx context.Context, suites []*metrics.Audit) error {
	options := covering.Options{Effort: c.options.Effort, Seed: c.options.Seed}
	for options.Strength = 1; options.Strength <= min(3, len(c.model.Inputs())); options.Strength++ {
		name := fmt.Sprintf("%d-way", options.Strength)
		if options.Strength == 3 && !quickToGenerate(c.model, 3) {
			c.Warnings = append(c.Warnings, "the 3-way suite is left out, since it would take long; tway generate -t 3 makes it")
			continue
		}
		c.report("generating "+name, 0)
		tests, err := generatePlain(ctx, c.model, options)
		if err != nil {
			return err
		}
		if err := c.add(ctx, name, Generated, len(tests), tests); err != nil {
			return err
		}
	}
	for _, a := range suites {
		if a.Suite.Model != c.model {
			return errors.New("the suites must be read with the model that is compared")
		}
		options.Strength, options.Extend, options.Basis = 2, a.Suite, a.Basis
		tests, err := generatePlain(ctx, c.model, options)
		if err != nil {
			return err
		}
		old := a.Counted()
		err = errors.Join(c.add(ctx, a.Suite.Name, Given, a.Rows.Used, old),
			c.add(ctx, a.Suite.Name+" + "+words.Number(len(tests))+" new", Extended, a.Rows.Used+len(tests), slices.Concat(old, tests)))
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *comparer) report(task string, done float64) {
	if c.options.Progress != nil {
		c.options.Progress(task, done)
	}
}

func (c *comparer) add(ctx context.Context, name string, kind Kind, size int, tests [][]model.Code) error {
	s := Strategy{Name: name, Kind: kind, Tests: size, Coverage: map[int]float64{}, Counts: map[int]metrics.Count{}, curves: map[int]metrics.Curve{}}
	for _, t := range c.Strengths {
		curve, err := c.meter.Curve(ctx, tests, t)
		if err != nil {
			return err
		}
		s.curves[t], s.Counts[t] = curve, curve.After(len(tests))
		s.Coverage[t] = s.Counts[t].Ratio()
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

func (c *Comparison) verdict() string {
	pairwise, random := c.Strategy("2-way"), c.Strategy("random")
	share, size := metrics.Percent(random.Coverage[2]), "the same "+words.Count(random.Tests, "test")
	if random.Tests != pairwise.Tests {
		size = words.Count(random.Tests, "test")
	}
	needed := "over " + words.Number(c.ToComplete.Limit)
	if c.ToComplete.Median != nil {
		needed = "about " + words.Number(*c.ToComplete.Median)
	}
	triples := ""
	if theirs, measured := random.Coverage[3]; measured && theirs >= pairwise.Coverage[3]-0.03 && len(c.Strengths) > 3 {
		triples = ", though on triples they do about as well or better"
	}
	switch {
	case c.ToComplete.Median != nil && *c.ToComplete.Median <= pairwise.Tests:
		return fmt.Sprintf("Random does as well as pairwise here: %s random tests cover every pair, against %s pairwise ones.", needed, words.Number(pairwise.Tests))
	case random.Coverage[2] >= 0.95 && random.Tests <= pairwise.Tests:
		return fmt.Sprintf("Random does nearly as well here: with %s it covers %s of the pairs, but to cover them all it takes %s where pairwise takes %s.", size, share, needed, words.Number(pairwise.Tests))
	}
	return fmt.Sprintf("Pairwise covers every pair in %s, while random tests cover %s with %s and need %s to cover them all%s.", words.Count(pairwise.Tests, "test"), share, size, needed, triples)
}
