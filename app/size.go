package app

import (
	"context"
	"errors"
	"math/big"

	"github.com/tway/tway/plots"
	"github.com/tway/tway/report"
	"github.com/tway/tway/sampling"
	"github.com/tway/tway/table"
)

// SizeRequest asks how many random tests are needed, for every combination of its lists.
type SizeRequest struct {
	Confidences, Margins []float64
	// Populations are numbers of different tests, of which nil is unlimited, as is the default.
	// A Model gives the number of its valid tests instead.
	Populations []*big.Int
	Model       ModelInput
	// ExpectedRate and Z are those of a sampling.Goal.
	ExpectedRate, Z float64
	Host            Host
}

// SizeResult has a row for each confidence, margin and population. The JSON of a single row is that row.
type SizeResult struct {
	Sizes []report.SizeRow `json:"sizes"`

	study report.SizeStudy
}

// Size gives sample sizes.
func Size(ctx context.Context, request SizeRequest) (*SizeResult, error) {
	if request.Z != 0 && len(request.Confidences) > 1 {
		return nil, errors.New("a z value stands for one confidence; give only that")
	}
	populations, err := populationsOf(ctx, request.Host, request.Model, request.Populations)
	if err != nil {
		return nil, err
	}
	study := report.SizeStudy{
		Goal:        sampling.Goal{ExpectedRate: request.ExpectedRate, Z: request.Z},
		Confidences: listOr(request.Confidences, sampling.DefaultConfidence),
		Margins:     listOr(request.Margins, sampling.DefaultMargin),
		Populations: populations,
	}
	rows, err := study.Rows()
	if err != nil {
		return nil, err
	}
	return &SizeResult{Sizes: rows, study: study}, nil
}

// Table has the Sizes.
func (r *SizeResult) Table() table.Sheet { return report.SizeTable(r.Sizes) }

// Chart draws the sample size against the population.
func (r *SizeResult) Chart() (*plots.Chart, error) { return r.study.Chart() }

// MarshalJSON puts no list around a single row.
func (r *SizeResult) MarshalJSON() ([]byte, error) {
	if len(r.Sizes) == 1 {
		return marshal(r.Sizes[0])
	}
	type withoutMethods SizeResult
	return marshal((*withoutMethods)(r))
}

func listOr[T any](list []T, otherwise T) []T {
	if len(list) == 0 {
		return []T{otherwise}
	}
	return list
}

var errTwoPopulations = errors.New("a model and a number both give the population; choose one")

// populationsOf returns the number of a model's valid tests, or else the given numbers, or else an unlimited one.
func populationsOf(ctx context.Context, host Host, in ModelInput, given []*big.Int) ([]*big.Int, error) {
	if !in.isGiven() {
		return listOr(given, nil), nil
	}
	if len(given) > 0 {
		return nil, errTwoPopulations
	}
	population, err := countValidTests(ctx, host, in, sampling.CountOptions{})
	if err != nil {
		return nil, err
	}
	return []*big.Int{population.Size}, nil
}

// countValidTests warns if the count is only an estimate.
func countValidTests(ctx context.Context, host Host, in ModelInput, options sampling.CountOptions) (*sampling.Population, error) {
	m, err := in.require(host)
	if err != nil {
		return nil, err
	}
	options.Progress = host.Progress
	population, err := sampling.CountPopulation(ctx, m, options)
	if err != nil {
		return nil, err
	}
	if !population.Exact {
		host.warn("the rules are too tangled to count exactly, so the number of valid tests is an estimate")
	}
	return population, nil
}
