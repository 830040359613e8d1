package report

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// Recipe says how the tests of one of a report's options are made, so that a program can
// spell the command for it. The seed and basis are the report's.
type Recipe struct {
	Action Action
	Suite  *coded.Suite
	// Budget, if set, is the most tests to add.
	Strength, Budget int
	Effort           covering.Effort
	// File is a name for the tests, as CSV.
	File string
}

// Action is what an option does to a suite.
type Action string

// The actions. The first two generate for model.Model.Uniform.
const (
	// Extend gives only the new tests.
	Extend  Action = "extend"
	Replace Action = "replace"
	Reduce  Action = "reduce"
)

// fewTests is the budget of the choice that adds only some of the missing pairs.
const fewTests = 10

// choice is something that could be done about a suite.
type choice struct {
	id, name, description string
	recipe                Recipe

	// The rest is set by workOut, unless that would take long.
	isWorkedOut bool
	// tests are those that it adds, generates or keeps, and sheet is them as a table.
	tests [][]model.Code
	sheet table.Sheet
}

// addChoices tabulates what each choice costs and covers, offers its tests, and writes the verdict.
func (r *Report) addChoices(ctx context.Context) error {
	choices, err := r.findChoices(ctx)
	if err != nil {
		return err
	}
	meter, err := metrics.NewMeter(ctx, r.audit.Suite.Model, 0, metrics.Options{})
	if err != nil {
		return err
	}
	header := r.choicesHeader()
	r.Choices = listing{Title: "Options", Header: header, Align: labelThenNumbers(header), Links: map[int]string{}}
	r.addChoiceRow("Leave it", 0, r.audit.Rows.Used, r.interactions())
	var leftOut []string
	for _, c := range choices {
		if !c.isWorkedOut {
			leftOut = append(leftOut, `"`+c.name+`"`)
		} else if err := r.measureChoice(ctx, meter, c); err != nil {
			return err
		}
		o, err := r.offerOf(ctx, c)
		if err != nil {
			return err
		}
		r.Offers = append(r.Offers, o)
	}
	r.Choices.Note = r.choicesNote(leftOut)
	return nil
}

func (r *Report) choicesNote(leftOut []string) string {
	var notes []string
	if len(leftOut) > 0 {
		notes = append(notes, "Left out, since the search would take long: "+strings.Join(leftOut, ", ")+".")
	}
	if r.hasWaivedGaps() {
		notes = append(notes, "New tests need not cover what is waived, so a complete suite may stay below 100%. They may still hold a waived combination.")
	}
	if hasMixedStrength(r.audit.Suite.Model) {
		notes = append(notes, "New tests cover every tuple alike, as coverage is counted, whatever the model's sub-models and own strengths ask.")
	}
	if r.audit.Suite.Inferred {
		notes = append(notes, "Without a model, a new test may be impossible to run.")
	}
	return sentences(notes...)
}

func (r *Report) choicesHeader() []string {
	return slices.Concat([]string{"Option", "New tests"}, r.effortHeader("Tests to run"), tupleHeader(strengthsOf(r.interactions())))
}

// effortHeader heads the columns of effortCells.
func (r *Report) effortHeader(tests string) []string {
	if r.options.MinutesPerTest > 0 {
		return []string{tests, "Hours a run"}
	}
	return []string{tests}
}

// effortCells are a number of tests, and their hours if those are known.
func (r *Report) effortCells(tests int) []string {
	if r.options.MinutesPerTest > 0 {
		return []string{words.Number(tests), Hours(hoursToRun(tests, r.options.MinutesPerTest))}
	}
	return []string{words.Number(tests)}
}

// tupleHeader is "Pairs", "Triples".
func tupleHeader(strengths []int) []string {
	return lists.Map(strengths, func(t int) string { return words.Capitalised(words.Tuples(t)) })
}

func (r *Report) addChoiceRow(name string, newTests, allTests int, reached []metrics.Coverage) {
	percents := lists.Map(reached, metrics.Coverage.Percent)
	r.Choices.addRow(slices.Concat([]string{name, words.Number(newTests)}, r.effortCells(allTests), percents)...)
}

func (r *Report) measureChoice(ctx context.Context, meter *metrics.Meter, c choice) error {
	whole, newTests, allTests := c.tests, len(c.tests), len(c.tests)
	switch c.recipe.Action {
	case Extend:
		whole = slices.Concat(r.audit.Counted(), c.tests)
		allTests += r.audit.Rows.Used
	case Reduce:
		newTests = 0
	case Replace:
	}
	var reached []metrics.Coverage
	for _, t := range strengthsOf(r.interactions()) {
		after, err := meter.Coverage(ctx, whole, t)
		if err != nil {
			return err
		}
		reached = append(reached, after)
	}
	r.Choices.Links[len(r.Choices.Rows)] = c.id
	r.addChoiceRow(c.name, newTests, allTests, reached)
	return nil
}

// findChoices returns the choices that gain coverage or save tests, and writes the verdict.
func (r *Report) findChoices(ctx context.Context) ([]choice, error) {
	var choices []choice
	// consider works out a choice. It keeps one that is worthwhile, or may be.
	consider := func(c choice, isWorthwhile func(tests int) bool) error {
		err := r.workOut(ctx, &c)
		if !c.isWorkedOut || isWorthwhile(len(c.tests)) {
			choices = append(choices, c)
		}
		return err
	}
	addsTests := func(tests int) bool { return tests > 0 }
	savesTests := func(tests int) bool { return tests > 0 && tests < r.audit.Rows.Used }

	forPairs := r.completion(2)
	lacksPairs := openGaps(r.pairs()) > 0
	if lacksPairs {
		if err := r.workOut(ctx, &forPairs); err != nil {
			return nil, err
		}
		if len(forPairs.tests) > fewTests {
			if err := consider(r.partialCompletion(), addsTests); err != nil {
				return nil, err
			}
		}
		choices = append(choices, forPairs)
	}
	r.Verdict = r.verdict(len(forPairs.tests))

	if triples, measured := r.triples(); measured && openGaps(triples) > 0 {
		if err := consider(r.completion(3), addsTests); err != nil {
			return nil, err
		}
	}
	if err := consider(r.replacement(), func(tests int) bool { return lacksPairs || savesTests(tests) }); err != nil {
		return nil, err
	}
	// No test is dropped on a reading that is in doubt.
	if r.pairs().Covered > 0 && len(r.Doubts) == 0 {
		if err := consider(r.reduction(), savesTests); err != nil {
			return nil, err
		}
	}
	return choices, nil
}

func (r *Report) newChoice(id string, action Action, strength int) choice {
	return choice{id: id, recipe: Recipe{Action: action, Suite: r.audit.Suite, Strength: strength, Effort: r.options.Effort, File: id + ".csv"}}
}

func (r *Report) completion(t int) choice {
	c := r.newChoice("complete-"+words.Tuples(t), Extend, t)
	c.name = "Complete the " + words.Tuples(t)
	c.description = "New tests to add to the suite, which then covers " + r.everyTuple(t) + "."
	// Shrinking a suite for triples would take longer than all the rest of a report.
	if t > 2 && c.recipe.Effort == covering.Normal {
		c.recipe.Effort = covering.Fast
		c.description += " They come from a quick search, and a longer one may need fewer."
	}
	return c
}

func (r *Report) partialCompletion() choice {
	c := r.newChoice("add-tests", Extend, 2)
	c.recipe.Budget = fewTests
	c.name = "Add " + words.Count(fewTests, "test")
	c.description = "New tests to add to the suite, chosen to cover many of the missing pairs."
	return c
}

func (r *Report) replacement() choice {
	c := r.newChoice("pairwise", Replace, 2)
	c.name = "Start afresh, pairwise"
	c.description = "New tests to run in place of the suite. They cover " + r.everyTuple(2) + "."
	return c
}

func (r *Report) reduction() choice {
	c := r.newChoice("reduced", Reduce, 2)
	c.name = "Reduce, keeping the pairs"
	c.description = "The suite's own tests that are enough for the pairs that it covers now. Whatever else the other tests check is lost."
	return c
}

func (r *Report) everyTuple(t int) string {
	text := "every " + r.audit.Denominator() + " " + words.Tuple(t)
	if r.hasWaivedGaps() {
		text += " that is not waived"
	}
	return text
}

// workOut finds the tests of a choice, unless that would take long.
func (r *Report) workOut(ctx context.Context, c *choice) error {
	find, isQuick := r.generate, quickToOffer(r.audit.Suite.Model, c.recipe.Strength)
	if c.recipe.Action == Reduce {
		find, isQuick = r.reduce, quickToReduce(r.audit)
	}
	if !isQuick || hasHardRules(r.audit, c.recipe.Strength) {
		return nil
	}
	err := find(ctx, c)
	if errors.Is(err, covering.ErrTooBig) {
		return nil
	}
	c.isWorkedOut = err == nil
	return err
}

func (r *Report) generate(ctx context.Context, c *choice) (err error) {
	s := r.audit.Suite
	options := covering.Options{
		Strength: c.recipe.Strength,
		Budget:   c.recipe.Budget,
		Basis:    r.audit.Basis,
		Waivers:  r.audit.Waiving(),
		Effort:   c.recipe.Effort,
		Seed:     r.options.Seed,
	}
	if c.recipe.Action == Extend {
		options.Extend = s
	}
	c.tests, err = generateUniform(ctx, s.Model, options)
	if c.recipe.Action == Replace && options.Waivers == nil {
		r.pairwise = c.tests
	}
	const onlyNew = true
	c.sheet = coded.Addition{Model: s.Model, Tests: c.tests, To: options.Extend}.Sheet(model.Concrete, onlyNew)
	return err
}

func (r *Report) reduce(ctx context.Context, c *choice) error {
	s := r.audit.Suite
	options := covering.ReduceOptions{Strength: c.recipe.Strength, Basis: r.audit.Basis, Effort: c.recipe.Effort, Seed: r.options.Seed}
	reduction, err := covering.Reduce(ctx, s, options)
	if err != nil {
		return err
	}
	c.tests = lists.Map(reduction.Kept, s.Test)
	c.sheet = s.SheetOf(reduction.Kept)
	return nil
}
