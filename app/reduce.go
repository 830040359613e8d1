package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// ReduceRequest asks for a small part of a suite that covers the same. Its criteria combine.
type ReduceRequest struct {
	Input
	Search
	Basis coded.Basis
	Host  Host

	// Strength preserves the tuples of a strength. It is 2 if there is no other criterion.
	Strength int
	// ByClasses preserves a test for each combination of classes.
	ByClasses bool
	// ByColumns preserves every item that these columns list, such as requirements.
	ByColumns []string

	// Keep names tests that stay: by IDs between commas, or as "Column=Value".
	Keep []string
	// Cost names a column whose sum is minimised, and Weight one that says which tests to prefer.
	Cost, Weight string
	// Prioritize drops nothing, and only puts the tests in the order that covers fastest.
	Prioritize bool
	// Weighing makes that the order which covers the most weight first. It takes usage or weights, not both.
	Weighing Weighing
}

// ReduceResult says which tests are kept.
type ReduceResult struct {
	Read int `json:"read"`
	Kept int `json:"kept"`
	// Enough is how many of the first kept tests cover all that the suite does.
	Enough     int                  `json:"enough"`
	Invalid    int                  `json:"invalid"`
	Skipped    int                  `json:"skipped"`
	Cost       float64              `json:"cost"`
	FullCost   float64              `json:"full_cost"`
	LowerBound float64              `json:"lower_bound"`
	Preserved  []covering.Preserved `json:"preserved"`
	Dropped    Tests                `json:"dropped"`

	KeptTests Tests `json:"-"`
}

// Table returns the rows of the tests, as their file has them.
func (t Tests) Table() table.Sheet { return t.Suite.SheetOf(t.Rows) }

// Reduce selects from a suite's own tests. If the context ends during the search, it returns the best selection so far.
func Reduce(ctx context.Context, request ReduceRequest) (*ReduceResult, error) {
	if request.Weighing.isAsked() && !request.byTuples() {
		return nil, errors.New("weights belong to tuples, so weighing beside other criteria needs a strength too")
	}
	s, err := request.read(ctx)
	if err != nil {
		return nil, err
	}
	options, err := request.coveringOptions(s)
	if err != nil {
		return nil, err
	}
	if options.Weighing, err = request.Weighing.readOne(ctx, request.Host, s.Model, beside(s, request.Options)); err != nil {
		return nil, err
	}
	if err := request.Host.warnOfSkew(ctx, s, options.Weighing); err != nil {
		return nil, err
	}
	reduction, err := covering.Reduce(ctx, s, options)
	if err != nil {
		return nil, err
	}
	return &ReduceResult{
		Read:       s.Len(),
		Kept:       len(reduction.Kept),
		Enough:     reduction.Enough,
		Invalid:    reduction.Invalid,
		Skipped:    reduction.Skipped,
		Cost:       reduction.Cost,
		FullCost:   reduction.FullCost,
		LowerBound: reduction.LowerBound,
		Preserved:  reduction.Preserved,
		Dropped:    Tests{s, reduction.Dropped},
		KeptTests:  Tests{s, reduction.Kept},
	}, nil
}

func (request ReduceRequest) byTuples() bool {
	return request.Strength != 0 || !request.ByClasses && len(request.ByColumns) == 0
}

// read keeps the columns that the criteria name from being inferred as parameters.
func (request ReduceRequest) read(ctx context.Context) (*coded.Suite, error) {
	options, err := request.readOptions(request.Host)
	if err != nil {
		return nil, err
	}
	if options.Model == nil {
		options.NoParameters = !request.byTuples() && !request.ByClasses
		named := slices.Concat(options.Ignore, request.ByColumns, []string{request.Cost, request.Weight})
		options.Ignore = lists.Filter(named, func(name string) bool { return name != "" })
	}
	return readSuite(ctx, request.Host, forWriting(options), request.Paths)
}

// coveringOptions finds the columns and tests that the request names, and reports all that it cannot find.
func (request ReduceRequest) coveringOptions(s *coded.Suite) (covering.ReduceOptions, error) {
	columns, columnsErr := findColumns(s, request.ByColumns)
	kept, keptErr := findTests(s, request.Keep)
	costs, costsErr := numberColumn(s, request.Cost)
	weights, weightsErr := numberColumn(s, request.Weight)
	options := covering.ReduceOptions{
		ByClasses:  request.ByClasses,
		ByColumns:  columns,
		Basis:      request.Basis,
		Keep:       kept,
		Costs:      costs,
		Weights:    weights,
		Prioritize: request.Prioritize,
		Effort:     request.Effort,
		Time:       request.Time,
		Seed:       request.Seed,
		Progress:   request.Host.Progress,
	}
	if request.byTuples() {
		options.Strength = strengthOrPairs(request.Strength, s.Model)
	}
	return options, errors.Join(columnsErr, keptErr, costsErr, weightsErr)
}

func findColumns(s *coded.Suite, names []string) ([]int, error) {
	columns, errs := make([]int, len(names)), make([]error, len(names))
	for i, name := range names {
		columns[i], errs[i] = s.Column(name)
	}
	return columns, errors.Join(errs...)
}

func findTests(s *coded.Suite, texts []string) ([]int, error) {
	var rows []int
	var errs []error
	for _, text := range texts {
		selectors := []string{text}
		if !strings.Contains(text, "=") {
			selectors = strings.Split(text, ",")
		}
		for _, selector := range selectors {
			found, err := findTest(s, strings.TrimSpace(selector))
			rows = append(rows, found...)
			errs = append(errs, err)
		}
	}
	return rows, errors.Join(errs...)
}

// findTest is Suite.Find, but that "Result=Fail" stands for every spelling of a failure, and likewise of a pass.
func findTest(s *coded.Suite, selector string) ([]int, error) {
	name, word, _ := strings.Cut(selector, "=")
	column := s.ColumnWith(coded.Result)
	outcome, known := suite.ParseOutcome(word)
	// "Error" names only some failures.
	isPlainWord := known && outcome != coded.NotRun && strings.HasPrefix(outcome.String(), strings.ToLower(strings.TrimSpace(word)))
	if !isPlainWord || column < 0 || s.Source.Column(name) != column || !slices.Contains(s.Outcomes, outcome) {
		return s.Find(selector)
	}
	var rows []int
	for row, own := range s.Outcomes {
		if own == outcome {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// numberColumn is nil for no name.
func numberColumn(s *coded.Suite, name string) ([]float64, error) {
	if name == "" {
		return nil, nil
	}
	column, err := s.Column(name)
	if err != nil {
		return nil, err
	}
	return s.Source.Numbers(column)
}
