// Package testnames finds the parameters in the names of the tests of a run.
//
// A name's shape gives its function and the text that lists its arguments. The lists
// of one function are cut at their keys, split into values together, and respelt.
// A name that the others do not settle is left out, and puts its function in doubt.
package testnames

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
)

// Options are what the user has said about the names.
type Options struct {
	// Patterns are such as "test_pay[{browser}-{os}]". If there are any, only the names that fit one are read.
	Patterns []string
	// Model, if set, has the values that the names hold, and Knows reports whether a parameter of it may have a value.
	Model *model.Model
	Knows func(parameter, value string) bool
}

// Tabulate makes a grid for each function in each file, and warns of the names that give no parameters. There must be a test.
func Tabulate(ctx context.Context, cases []grid.Case, options Options) (grid.File, error) {
	r := run{name: nameOf(cases), options: options, model: newModelValues(options), varying: varyingSettings(cases)}
	tests := make([]*test, len(cases))
	for i := range cases {
		tests[i] = &test{Case: &cases[i], shape: shapeOf(&cases[i])}
	}
	numberNameless(tests)
	fitting, err := r.applyPatterns(tests)
	if err != nil {
		return grid.File{}, err
	}
	if err := r.addFunctions(ctx, groupBy(fitting, (*test).qualifiedName)); err != nil {
		return grid.File{}, err
	}
	warnings := r.warnings(len(cases))
	if len(r.grids) == 0 {
		err := remedy.Ask("%s", strings.Join(warnings, "\n"))
		if len(r.unsettled) > 0 || !slices.ContainsFunc(r.bare, (*test).isNumbered) {
			err = err.With(suggestPattern(r.unsettled))
		}
		return grid.File{}, grid.NoSuite{Err: err, Reason: "a run with no parameters in its names"}
	}
	return grid.File{Grids: r.grids, Warnings: warnings}, nil
}

// run gathers the grids of a test run, and the tests that are in none.
type run struct {
	name    string // of its files
	options Options
	model   *modelValues
	varying map[string]bool

	grids                  []*grid.Grid
	bare, unfit, unsettled []*test
}

func nameOf(cases []grid.Case) string {
	files := distinct(lists.Map(cases, func(c grid.Case) string { return c.File }))
	name := grid.Origin{File: files[0]}.Name()
	if len(files) > 1 {
		name += " and " + words.Count(len(files)-1, "other file")
	}
	return name
}

// addFunctions splits the names of functions on all cores, and adds them in order.
func (r *run) addFunctions(ctx context.Context, functions [][]*test) error {
	blockSize := 1
	if r.options.Model != nil || r.options.Knows != nil { // which answer one question at a time
		blockSize = max(len(functions), 1)
	}
	results := make([]run, len(functions))
	err := parallel.Blocks(ctx, len(functions), blockSize, func(from, to int) error {
		for i := from; i < to; i++ {
			results[i] = run{options: r.options, model: r.model, varying: r.varying}
			if err := cmp.Or(ctx.Err(), results[i].addFunction(functions[i])); err != nil {
				return err
			}
		}
		return nil
	})
	for _, result := range results {
		r.grids = append(r.grids, result.grids...)
		r.bare = append(r.bare, result.bare...)
		r.unfit = append(r.unfit, result.unfit...)
		r.unsettled = append(r.unsettled, result.unsettled...)
	}
	return err
}

// applyPatterns returns the tests that fit a pattern, or all if there is none.
func (r *run) applyPatterns(tests []*test) ([]*test, error) {
	if len(r.options.Patterns) == 0 {
		return tests, nil
	}
	for _, text := range distinct(r.options.Patterns) {
		p, err := parsePattern(text)
		if err != nil {
			return nil, err
		}
		used := false
		for _, t := range tests {
			if t.pattern == nil && r.fit(t, p) {
				used = true
			}
		}
		if !used {
			return nil, errNoEffect(p, tests)
		}
	}
	r.unfit = lists.Filter(tests, func(t *test) bool { return t.pattern == nil })
	return lists.Filter(tests, func(t *test) bool { return t.pattern != nil }), nil
}

// fit gives a test a pattern if its name fits, with or without its class, or its display name does.
func (r *run) fit(t *test, p *pattern) bool {
	for _, name := range []string{t.Name, t.Class + "." + t.Name, t.Display} {
		found, fits := p.match(name, nil)
		if !fits || name == "" {
			continue
		}
		if len(found.fits) != 1 && r.options.Knows != nil {
			knows := func(parameter, value string) bool { return r.options.Knows(parameter, r.model.decode(value, t.syntax)) }
			if known, _ := p.match(name, knows); len(known.fits) > 0 {
				found = known
			}
		}
		t.pattern = p
		t.match = found
		// A value in what seemed to be the function's name leaves only the pattern to tell the function.
		valuesAreListed := t.syntax != plain && found.tail <= len(t.list)+1
		if t.Function == "" && t.invocation == 0 && !valuesAreListed {
			t.function = p.text
		}
		return true
	}
	return false
}

func errNoEffect(p *pattern, tests []*test) error {
	left := lists.Filter(tests, func(t *test) bool { return t.pattern == nil })
	problem := fmt.Sprintf("%s: the name pattern %s has no effect", words.Printable(tests[0].File), words.Quote(p.text))
	if len(left) == 0 {
		return fmt.Errorf("%s, since every name fits an earlier one", problem)
	}
	listing := lists.Filter(left, func(t *test) bool { return t.syntax != plain })
	if len(listing) > 0 {
		left = listing
	}
	return fmt.Errorf("%s, since it fits none of the names, such as %s", problem, someNames(left))
}

func (r *run) addFunction(tests []*test) error {
	var unsettled []*test
	var firstGrids []*grid.Grid // of each suite that the function gives
	for _, a := range readFunction(tests, r.model) {
		for i, row := range a.rows {
			if row == nil {
				unsettled = append(unsettled, a.tests[i])
			}
		}
		s := newSheet(a, r.varying)
		if len(a.keys) == 0 && len(s.settings) == 0 && a.rows[0] != nil {
			r.bare = append(r.bare, a.tests...)
			continue
		}
		if r.model == nil {
			s.labels = a.fixedLabels()
		}
		grids, err := s.grids()
		if err != nil {
			return err
		}
		if r.model == nil && len(grids) > 0 && a.mayBePhrases() {
			grids[0].Doubts = append(grids[0].Doubts, a.doubtPhrases())
		}
		r.grids = append(r.grids, grids...)
		firstGrids = append(firstGrids, lists.First(grids, 1)...)
	}
	if len(unsettled) == 0 {
		return nil
	}
	r.unsettled = append(r.unsettled, unsettled...)
	doubt := remedy.Ask("the names of %s tests of %s do not split in one evident way, so they earn nothing: %s",
		words.OutOf(len(unsettled), len(tests)), words.Printable(tests[0].qualifiedName()), someNames(unsettled)).
		With(suggestPattern(tests), remedy.Model.Set("MODEL", "to give the values"))
	for _, g := range firstGrids {
		g.Doubts = append(g.Doubts, *doubt)
	}
	return nil
}

func (r *run) warnings(total int) []string {
	var warnings []string
	warn := func(tests []*test, format string) {
		if len(tests) > 0 {
			warnings = append(warnings, r.name+": "+fmt.Sprintf(format, words.OutOf(len(tests), total), someNames(tests)))
		}
	}
	warn(lists.Filter(r.bare, func(t *test) bool { return !t.isNumbered() }), "%[1]s tests have no parameters, so they are left out")
	warn(lists.Filter(r.bare, (*test).isNumbered), "%s tests are numbered but the report omits their arguments, so they are left out: %s; "+
		"have the runner write display names, as Surefire does with usePhrasedTestCaseMethodName")
	warn(r.unfit, "the names of %s tests do not fit the pattern, so they are left out: %s")
	warn(r.unsettled, "the names of %s tests are ambiguous, since they do not split in one evident way, so they are left out: %s; a model or a name pattern can settle them")
	return warnings
}

func someNames(tests []*test) string {
	const shown, longest = 3, 100
	names := make([]string, len(tests))
	for i, t := range lists.First(tests, shown) {
		names[i] = `"` + words.Printable(words.Clip(t.Name, longest)) + `"`
	}
	return words.List(names, shown)
}

// suggestPattern gives an example for the first of some tests that pytest or Go has named, with a gap for each token.
func suggestPattern(tests []*test) remedy.Setting {
	const when = "to say where the parameters are"
	listing := lists.Filter(tests, func(t *test) bool { return t.pattern == nil && (t.syntax == hyphens || t.syntax == slashes) })
	if len(listing) == 0 {
		return remedy.NamePattern.Set("test_pay[{browser}-{os}]", when)
	}
	// The median number of parts suits most of the function's names, which the odd one out need not.
	t := listing[0]
	own := lists.Filter(listing, func(other *test) bool { return other.function == t.function })
	counts := lists.Map(own, func(t *test) int { return tokenize(t.list, t.syntax).count() })
	slices.Sort(counts)
	gaps := lists.First([]string{"{a}", "{b}", "{c}", "{d}", "{e}", "{f}"}, counts[(len(counts)-1)/2])
	list := strings.Join(gaps, t.syntax.separator())
	if t.syntax == hyphens {
		return remedy.NamePattern.Set(words.Printable(t.function+"["+list+"]"), when)
	}
	return remedy.NamePattern.Set(words.Printable(t.function+"/"+list), when)
}

// isNumbered is true of an invocation of a parametrised JUnit test.
func (t *test) isNumbered() bool { return t.invocation > 0 }
