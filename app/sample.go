package app

import (
	"context"
	"errors"
	"math/big"

	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/model"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// SampleRequest asks for random tests: rows of the suite in its Paths or, if there are
// none, valid tests of its Model. Weighted draws are made with replacement, and others without.
type SampleRequest struct {
	Input
	Host Host
	// Tests is how many to draw. At 0 it is as many as the Goal takes to estimate the failure rate.
	Tests int
	Goal  sampling.Goal
	Seed  uint64

	// For a model: Weighted draws in proportion to its weights.
	Weighted bool
	// NonUniform allows a draw from rules that are too tangled for the chances to be what was asked.
	NonUniform bool
	Spelling   model.Spelling
	// For a suite: Stratify names a column whose values each get their share, and Weight a column of counts.
	Stratify, Weight string
}

// SampleResult is a draw.
type SampleResult struct {
	// Tests counts the draws. Those that are weighted may give fewer different tests.
	Tests           int      `json:"tests"`
	Population      *big.Int `json:"population"`
	PopulationExact bool     `json:"population_exact"`
	// Uniform is set if the draw is simple and uniform, and otherwise the tests carry their Design.
	Uniform bool               `json:"uniform"`
	Design  sampling.Design    `json:"design,omitempty"`
	Seed    uint64             `json:"seed"`
	Strata  []sampling.Stratum `json:"strata,omitempty"`

	// Approximate is set if the rules are too tangled for the chances to be what was asked.
	Approximate bool `json:"-"`
	// Table holds the tests. Those of a model are drawn as its rows are read.
	Table table.Sheet `json:"-"`
}

// Sample draws random tests.
func Sample(ctx context.Context, request SampleRequest) (*SampleResult, error) {
	request.Goal = request.Goal.OrDefault()
	fromSuite := len(request.Paths) > 0
	switch {
	case fromSuite && request.Weighted:
		return nil, errors.New("a model's weights are for draws from the model; a suite's are in a column")
	case fromSuite:
		return request.fromSuite(ctx)
	case request.Stratify != "" || request.Weight != "":
		return nil, errors.New("strata and a column of weights are for draws from a suite")
	}
	return request.fromModel(ctx)
}

func (request SampleRequest) fromModel(ctx context.Context) (*SampleResult, error) {
	population, err := countValidTests(ctx, request.Host, request.Model, sampling.CountOptions{OnlyUniform: !request.NonUniform})
	if err != nil {
		return nil, err
	}
	options := sampling.DrawOptions{Seed: request.Seed, Weighted: request.Weighted, NonUniform: request.NonUniform}
	design := population.Design(options)
	n, err := request.sizeFor(population.Size, design)
	if err != nil {
		return nil, err
	}
	if err := population.CheckSheet(n, options); err != nil {
		return nil, err
	}
	if !population.Uniform {
		request.Host.warn("the draw cannot be uniform, so confidence bounds do not hold for it")
	}
	tests, err := request.Model.inPlaceOfJobs(ctx, population.Model, population.Sheet(ctx, n, options, request.Spelling))
	if err != nil {
		return nil, err
	}
	return &SampleResult{
		Tests:           n,
		Population:      population.Size,
		PopulationExact: population.Exact,
		Uniform:         design == sampling.Simple,
		Design:          design,
		Seed:            seeds.Resolve(request.Seed),
		Approximate:     !population.Uniform,
		Table:           tests,
	}, nil
}

func (request SampleRequest) sizeFor(population *big.Int, design sampling.Design) (int, error) {
	if request.Tests != 0 {
		return request.Tests, nil
	}
	if !design.IsWeighted() {
		request.Goal.Population = population
	}
	sizes, err := sampling.Size(request.Goal)
	return int(sizes.Margin), err
}

func (request SampleRequest) fromSuite(ctx context.Context) (*SampleResult, error) {
	options, err := request.readOptions(request.Host)
	if err != nil {
		return nil, err
	}
	rows := suite.NewStream(request.Paths, forWriting(options))
	sample, err := sampling.DrawRows(ctx, rows, sampling.RowOptions{
		N:        request.Tests,
		Goal:     request.Goal,
		Stratify: request.Stratify,
		Weight:   request.Weight,
		Seed:     request.Seed,
	})
	if err != nil {
		return nil, err
	}
	for _, doubt := range rows.Doubts {
		request.Host.notify(Doubt, doubt)
	}
	request.Host.warn(rows.Warnings...)
	return &SampleResult{
		Tests:           sample.Draws,
		Population:      big.NewInt(int64(sample.Population)),
		PopulationExact: true,
		Uniform:         sample.Design == sampling.Simple,
		Design:          sample.Design,
		Seed:            seeds.Resolve(request.Seed),
		Strata:          sample.Strata,
		Table:           sample.Sheet,
	}, nil
}
