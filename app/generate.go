package app

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// GenerateRequest asks for a small suite that covers every feasible tuple.
type GenerateRequest struct {
	Model ModelInput
	// ModelOf, in the place of Model, lists the files of a suite whose own model is
	// used: the one that they declare, or else the values seen. Options says how to read them.
	ModelOf []string
	Scope
	Search
	Host Host
	// Strength is from 1 to 6, or covering.Exhaustive. By default it is 2.
	Strength int
	// Strengthen gives groups a greater strength, each as "A,B,C@3".
	Strengthen []string
	// Uniform sets aside the model's weights, sub-models and own strengths, as a report's options do.
	Uniform bool

	// Extend lists the files of a suite whose tests are kept, and Options says how to read them.
	Extend  []string
	Options suite.Options
	// Update, in the place of Extend, lists the files of a suite for an earlier version of the model. See covering.Update.
	Update []string
	// Include is a file of combinations, whole or partial, that must appear.
	Include string
	// OneAtATime starts with a base test and each single change from it. Base implies
	// it, and gives values of that test, each as "Parameter=Value".
	OneAtATime bool
	Base       []string
	// Only, if set, keeps the new tests with no negative value, or those with one.
	Only covering.Polarity
	// Budget, if set, is the most tests to generate.
	Budget int
	// Weighing makes the order of the tests, and those within a Budget, cover the most weight. It takes usage or weights, not both.
	Weighing Weighing

	// The rest shapes the result's Table. OnlyNew leaves out the tests of Extend, and
	// MarkFree adds a column of the parameters that a tester may change.
	Spelling          model.Spelling
	OnlyNew, MarkFree bool
}

// Generated sums up a suite that has been generated and verified.
type Generated struct {
	// Tests counts the new tests.
	Tests    int `json:"tests"`
	Strength int `json:"t"`
	// Covered is below Required only under a budget, or with one polarity.
	Covered  int64 `json:"covered"`
	Required int64 `json:"required"`
	// Waived counts the tuples that stay uncovered under a waiver, and so are not Required.
	Waived     int64 `json:"waived,omitempty"`
	LowerBound int   `json:"lower_bound"`
	Optimal    bool  `json:"optimal"`
	// Exhaustive is the number of valid tests, or nil if they were not counted.
	Exhaustive *big.Int `json:"exhaustive"`
	// Interrupted is set if the context ended during the search, which leaves the best suite so far.
	Interrupted bool     `json:"interrupted"`
	Warnings    []string `json:"warnings"`

	Table table.Sheet `json:"-"`
}

// GenerateResult is a covering array.
type GenerateResult struct {
	Generated
	// Suite holds the new tests as codes.
	Suite *covering.Result `json:"-"`
	// Extended is the suite that was extended or updated, or nil.
	Extended *coded.Suite `json:"-"`
	// Changed counts the old tests that an update changed.
	Changed int `json:"changed,omitempty"`
	// Inferred is set if the model is merely the values of a suite.
	Inferred bool `json:"-"`
	// AllTuples is set if what is required is simply every feasible tuple of the strength.
	AllTuples bool `json:"-"`
	// WeighedFigures are those of the old and new tests together. An update has none.
	WeighedFigures
	WeighedSources
}

// Generate makes a covering array, or extends a suite to one.
func Generate(ctx context.Context, request GenerateRequest) (*GenerateResult, error) {
	m, source, err := request.readModel(ctx)
	if err != nil {
		return nil, err
	}
	if request.Scope, err = request.withWaivers(ctx, request.Host, request.Options); err != nil {
		return nil, err
	}
	options, err := request.coveringOptions(m)
	if err != nil {
		return nil, err
	}
	if options.Include, err = request.readIncluded(ctx, m); err != nil {
		return nil, err
	}
	if options.Weighing, err = request.Weighing.readOne(ctx, request.Host, m, request.Options); err != nil {
		return nil, err
	}
	array, old, err := request.cover(ctx, m, source, options)
	if err != nil {
		return nil, err
	}
	for _, warning := range array.Warnings {
		request.Host.notify(Warning, remedy.Question{Text: warning, Settings: array.Remedies[warning]})
	}
	request.Host.warnOfUnbound(options.Waivers, array.Subject())
	result := &GenerateResult{Suite: array, Extended: old, Changed: len(array.Changes), Inferred: source != nil && source.Inferred}
	result.Generated = Generated{
		Tests:       len(array.Tests),
		Strength:    array.Strength,
		Covered:     array.Covered,
		Required:    array.Required,
		Waived:      array.Waived,
		LowerBound:  array.LowerBound,
		Optimal:     array.Optimal(),
		Exhaustive:  array.Valid,
		Interrupted: array.Interrupted,
		Warnings:    lists.Join(m.Warnings, array.Warnings),
		Table:       array.Sheet(request.Spelling, request.OnlyNew),
	}
	if old == nil {
		// An interrupted search still has a suite to write.
		if result.Table, err = request.Model.inPlaceOfJobs(context.WithoutCancel(ctx), m, result.Table); err != nil {
			return nil, err
		}
	}
	if array.Strength == covering.Exhaustive {
		result.Strength = len(m.Inputs())
	} else {
		result.AllTuples = m.Demand(array.Strength, options.Strengthen...).Plain()
	}
	switch finishing := context.WithoutCancel(ctx); {
	case len(request.Update) > 0:
		err = request.Host.warnOfSkew(finishing, old, options.Weighing)
	case options.Weighing != nil:
		err = result.weigh(finishing, *options.Weighing, request.Basis)
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

// readModel also returns the suite that the model comes from, if any.
func (request GenerateRequest) readModel(ctx context.Context) (m *model.Model, source *coded.Suite, err error) {
	if len(request.ModelOf) == 0 {
		m, err = request.Model.require(request.Host)
	} else if source, err = readSuite(ctx, request.Host, forWriting(withModel(request.Options, nil, request.Host)), request.ModelOf); err == nil {
		m = source.Model
	}
	if err != nil {
		return nil, nil, err
	}
	if request.Uniform {
		m = m.Uniform()
	}
	if source != nil {
		source.Model = m
		if source.Inferred {
			request.Host.warn("the model is only the values seen, so a new test may be impossible to run")
		}
	}
	return m, source, nil
}

// weigh measures the tests as an audit would, if the new ones counted.
func (r *GenerateResult) weigh(ctx context.Context, w coded.Weighing, basis coded.Basis) error {
	m, tests := r.Suite.Model, r.Suite.Tests
	// The search has weighed as much, and a refusal now would lose its tests.
	options := metrics.Options{Basis: basis, NoLimit: true}
	if r.Extended != nil {
		old, err := metrics.NewAudit(ctx, r.Extended, options)
		if err != nil {
			return err
		}
		tests = append(old.Counted(), tests...)
	}
	meter, err := metrics.NewMeter(ctx, m, 0, options)
	if err != nil {
		return err
	}
	weighed, err := report.WeighTests(ctx, meter, m, tests, w, r.Strength)
	if err != nil {
		return err
	}
	r.WeighedFigures.add(m, weighed, 0)
	r.WeighedSources.add(m, weighed)
	return nil
}

func (request GenerateRequest) coveringOptions(m *model.Model) (covering.Options, error) {
	base, err := m.ParseTuple(request.Base...)
	options := covering.Options{
		Strength:   request.Strength,
		Effort:     request.Effort,
		Time:       request.Time,
		Seed:       request.Seed,
		Basis:      request.Basis,
		Waivers:    request.Waivers.Parsed,
		OneAtATime: request.OneAtATime || len(request.Base) > 0,
		Base:       base,
		Budget:     request.Budget,
		Only:       request.Only,
		MarkFree:   request.MarkFree,
		NoLimit:    request.NoLimit,
		Progress:   request.Host.Progress,
	}
	for _, text := range request.Strengthen {
		group, groupErr := m.ParseGroup(text)
		options.Strengthen = append(options.Strengthen, group)
		err = errors.Join(err, groupErr)
	}
	return options, err
}

// cover also returns the suite that it extends or updates, if any. The source is that of readModel.
func (request GenerateRequest) cover(ctx context.Context, m *model.Model, source *coded.Suite, options covering.Options) (*covering.Result, *coded.Suite, error) {
	reading := forWriting(withModel(request.Options, m, request.Host))
	if len(request.Update) > 0 {
		return request.update(ctx, reading, options)
	}
	if source != nil && slices.Equal(request.Extend, request.ModelOf) {
		options.Extend = source
	} else if len(request.Extend) > 0 {
		var err error
		if options.Extend, err = request.readExtended(ctx, reading); err != nil {
			return nil, nil, err
		}
	}
	array, err := covering.Generate(ctx, m, options)
	return array, options.Extend, err
}

func (request GenerateRequest) update(ctx context.Context, reading suite.Options, options covering.Options) (*covering.Result, *coded.Suite, error) {
	if len(request.Extend) > 0 || request.OnlyNew {
		return nil, nil, errors.New("an update writes the whole of its own suite, so it cannot go with a suite to extend")
	}
	reading.Outdated = true
	old, err := readSuite(ctx, request.Host, reading, request.Update)
	if err != nil {
		return nil, nil, err
	}
	// An update rewrites cells, which it must not do on a reading that may be wrong.
	if err := old.CheckCertain("an update"); err != nil {
		return nil, nil, err
	}
	array, err := covering.Update(ctx, old, options)
	return array, old, err
}

// readExtended points to an update where the suite seems to be for an earlier model.
func (request GenerateRequest) readExtended(ctx context.Context, reading suite.Options) (*coded.Suite, error) {
	update := remedy.Update.Set(request.Extend[0], "instead if the model has changed")
	s, err := readSuite(ctx, request.Host, reading, request.Extend)
	if err != nil {
		reading.Outdated = true
		if _, failure := suite.Read(ctx, lists.Filter(request.Extend, isRereadable), reading); failure == nil {
			question := remedy.Of(err)
			return nil, question.With(update)
		}
		return nil, err
	}
	lacksValue := s.LacksValue()
	for row := range s.Len() {
		if lacksValue(row) {
			request.Host.notify(Note, *remedy.Ask("%s has values that the model lacks, and they stay", s.Name).With(update))
			break
		}
	}
	return s, nil
}

// readIncluded takes of the options only those that are not about one file's layout and columns.
func (request GenerateRequest) readIncluded(ctx context.Context, m *model.Model) (*coded.Suite, error) {
	if request.Include == "" {
		return nil, nil
	}
	options := suite.Options{Partial: true, Encoding: request.Options.Encoding, Raw: request.Options.Raw, Missing: request.Options.Missing}
	included, err := suite.Read(ctx, []string{request.Include}, withModel(options, m, request.Host))
	if err != nil {
		return nil, err
	}
	request.Host.warn(included.Warnings...)
	return included, nil
}
