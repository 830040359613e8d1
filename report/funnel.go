package report

import (
	"context"
	"errors"
	"math/big"

	"github.com/tway/tway/covering"
	"github.com/tway/tway/model"
	"github.com/tway/tway/sampling"
)

// Funnel is how far each technique cuts down the tests of a model.
type Funnel struct {
	// Raw counts combinations before classes. If RawIsFloor, there are endlessly more.
	Raw        *big.Int `json:"raw_combinations"`
	RawIsFloor bool     `json:"raw_is_floor"`
	// Combinations are after classes, and Valid after rules too.
	Combinations *big.Int `json:"combinations"`
	Valid        *big.Int `json:"valid_tests"`
	ValidExact   bool     `json:"valid_tests_exact"`
	// Suites are generated with the fast effort. The strengths whose suites would take long are LeftOut.
	Suites  []FunnelSuite `json:"suites"`
	LeftOut []int         `json:"suites_left_out,omitempty"`
}

// FunnelOptions guide NewFunnel.
type FunnelOptions struct {
	// RulesWork is that of metrics.Checked, if it is known.
	RulesWork float64
	// Progress, if set, hears how much of each task is done, from 0 to 1.
	Progress func(task string, done float64)
}

// maxFunnelRulesWork is about a second. Each suite takes that work again, and several times over above pairs.
const maxFunnelRulesWork = 1e9

// FunnelSuite is the size of a suite of one strength.
type FunnelSuite struct {
	Strength int `json:"t"`
	Tests    int `json:"tests"`
}

// NewFunnel counts a model's tests at each stage, down to suites of the given strengths.
func NewFunnel(ctx context.Context, m *model.Model, strengths []int, options FunnelOptions) (*Funnel, error) {
	population, err := sampling.CountPopulation(ctx, m, sampling.CountOptions{Progress: options.Progress})
	if err != nil {
		return nil, err
	}
	f := &Funnel{
		Combinations: m.Combinations(),
		Valid:        population.Size,
		ValidExact:   population.Exact,
		Suites:       []FunnelSuite{},
	}
	f.Raw, f.RawIsFloor = sampling.RawCombinations(m)
	for _, t := range strengths {
		if !quickToGenerate(m, t) || t > 1 && options.RulesWork > maxFunnelRulesWork {
			f.LeftOut = append(f.LeftOut, t)
			continue
		}
		result, err := covering.Generate(ctx, m, covering.Options{Strength: t, Effort: covering.Fast, Progress: options.Progress})
		if errors.Is(err, covering.ErrTooBig) {
			f.LeftOut = append(f.LeftOut, t)
			continue
		}
		if err != nil {
			return nil, err
		}
		f.Suites = append(f.Suites, FunnelSuite{Strength: t, Tests: len(result.Tests)})
	}
	return f, nil
}
