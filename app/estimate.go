package app

import (
	"cmp"
	"context"
	"fmt"
	"math/big"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/sampling"
)

// EstimateRequest asks what the results of random tests prove. They are those of the suite in its
// Paths or, if there are none, its Results. Its Model gives the population, and tells a repeated test.
type EstimateRequest struct {
	Input
	Host       Host
	Results    sampling.Results
	Confidence float64
	// Population is the number of different tests that they were drawn from, or nil for no limit.
	Population *big.Int
}

// EstimateResult has bounds on the failure rate.
type EstimateResult struct {
	sampling.Results
	Confidence float64  `json:"confidence"`
	Population *big.Int `json:"population"`
	sampling.Bounds
	Design sampling.Design `json:"design,omitempty"`
	// RateOf says what the rate is a share of: "tests", or "usage" if the draws were weighted.
	RateOf string `json:"rate_of"`
	// Repeats counts the rows that run an earlier test again.
	Repeats int               `json:"repeats"`
	Strata  []StratumEstimate `json:"strata,omitempty"`
	Note    string            `json:"note"`
}

// StratumEstimate has bounds on the failure rate of one stratum, which hold for it by itself.
type StratumEstimate struct {
	sampling.StratumResults
	sampling.Bounds
}

const (
	randomOnly = "These bounds hold only if the tests were drawn at random. They say nothing about a pairwise or hand-picked suite."
	byWeights  = "These bounds are on the share of usage that fails, as the weights describe it, and not on the share of different tests."
	byStrata   = "Each stratum counts by its share. The bounds of a stratum hold for it by itself, not for all at once."
)

// Estimate bounds the failure rate.
func Estimate(ctx context.Context, request EstimateRequest) (*EstimateResult, error) {
	m, err := request.Model.read(request.Host)
	if err != nil {
		return nil, err
	}
	request.Model = ModelInput{Parsed: m}
	s, evidence, err := request.readEvidence(ctx)
	if err != nil {
		return nil, err
	}
	result := &EstimateResult{
		Results:    evidence.Total(),
		Confidence: cmp.Or(request.Confidence, sampling.DefaultConfidence),
		Population: request.Population,
		Design:     evidence.Design,
		Repeats:    evidence.Repeats,
	}
	if evidence.Design == sampling.Simple {
		if result.Population, err = request.population(ctx, s, evidence); err != nil {
			return nil, err
		}
	}
	var byStratum []sampling.Bounds
	if result.Bounds, byStratum, err = evidence.Estimate(result.Confidence, result.Population); err != nil {
		return nil, err
	}
	for i, bounds := range byStratum {
		result.Strata = append(result.Strata, StratumEstimate{evidence.Strata[i], bounds})
	}
	result.RateOf, result.Note = meaningOf(evidence.Design)
	request.warnOfAllowances(evidence)
	return result, nil
}

// meaningOf says which rate a design bounds.
func meaningOf(design sampling.Design) (rateOf, note string) {
	switch {
	case design.IsWeighted() && design.IsStratified():
		return "usage", byWeights + " " + byStrata
	case design.IsWeighted():
		return "usage", byWeights
	case design.IsStratified():
		return "tests", byStrata
	}
	return "tests", randomOnly
}

// population is that of a simple sample. If it is the model's, the suite, which may be nil, must look drawn from it.
func (request EstimateRequest) population(ctx context.Context, s *coded.Suite, evidence *sampling.Evidence) (*big.Int, error) {
	switch {
	case !request.Model.isGiven():
		return request.Population, nil
	case request.Population != nil:
		return nil, errTwoPopulations
	}
	population, err := countValidTests(ctx, request.Host, request.Model, sampling.CountOptions{})
	if err != nil {
		return nil, err
	}
	if s == nil {
		return population.Size, nil
	}
	if err := population.CheckMembers(ctx, s); err != nil {
		return nil, err
	}
	return population.Size, checkNotPairwise(ctx, s, s.Len()-evidence.Repeats, population)
}

// readEvidence also returns the suite, if there is one.
func (request EstimateRequest) readEvidence(ctx context.Context) (*coded.Suite, *sampling.Evidence, error) {
	if len(request.Paths) == 0 {
		return nil, &sampling.Evidence{Strata: []sampling.StratumResults{{Share: 1, Results: request.Results}}}, nil
	}
	options := withModel(request.Options, request.Model.Parsed, request.Host)
	options.NoParameters = options.Model == nil
	s, err := readSuite(ctx, request.Host, options, request.Paths)
	if err != nil {
		return nil, nil, err
	}
	evidence, err := sampling.EvidenceOf(s)
	return s, evidence, err
}

// warnOfAllowances says what makes the bounds wider than the counts alone would.
func (request EstimateRequest) warnOfAllowances(e *sampling.Evidence) {
	if notRun := e.Total().NotRun; notRun > 0 {
		request.Host.warn(fmt.Sprintf("%s without a result: the upper bounds count them as failures, and the lower ones as passes", words.Count(notRun, "draw")))
	}
	if unseen := e.UnseenShare(); unseen > 0 {
		request.Host.warn(fmt.Sprintf("strata that make up %.3g%% of the population have no test, so the bounds allow for any rate in them", 100*unseen))
	}
	if e.Repeats > 0 {
		request.Host.warn(fmt.Sprintf("left out: %s of an earlier test, which has failed if any of its runs did", words.Count(e.Repeats, "repeat")))
	}
	if e.IfAlikeAreRepeats != nil {
		request.Host.warn("some rows are alike, so the bounds are wide enough for them to be repeats of one test; IDs tell different ones apart")
	}
}
