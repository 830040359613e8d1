package app

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/table"
)

// StrengthEstimate is the estimated figures of one strength. It shares no key that
// holds a figure with a StrengthResult, so that no program can take one for the other.
type StrengthEstimate struct {
	metrics.Estimate
	Seed uint64 `json:"seed"`
}

// tablesWithoutTuples are those of metrics.Tables that are exact beside an estimate.
var tablesWithoutTuples = []string{"frequency", "invalid", "skipped"}

// checkEstimate refuses to combine an estimate with what needs exact counts.
func (request AuditRequest) checkEstimate() error {
	if request.Estimate == nil {
		return nil
	}
	if request.Weighing.isAsked() {
		return errors.New("weighed coverage needs exact counts, which an estimate does not give; leave out the weighing or the margin")
	}
	if len(request.Baseline) > 0 {
		return errors.New("a baseline needs exact counts, which an estimate does not give; leave out the baseline or the margin")
	}
	if request.Curve {
		return errors.New("a curve needs exact counts, which an estimate does not give; leave out the chart or the margin")
	}
	for _, name := range request.Tables {
		if slices.Contains(metrics.Tables, name) && !slices.Contains(tablesWithoutTuples, name) {
			return fmt.Errorf("the table %s needs exact counts, which an estimate does not give; leave out the table or the margin", words.Quote(name))
		}
	}
	for _, g := range request.Gates {
		if g.Least != nil && g.Least.Cmp(big.NewRat(1, 1)) == 0 {
			return errors.New("no estimate can show that nothing is missing; lower the gate from 100%, or leave out the margin")
		}
	}
	return request.Estimate.Check()
}

// estimate estimates some strengths, and applies the gates.
func (r *SuiteAudit) estimate(ctx context.Context, strengths []int, gates []Gate, options metrics.EstimateOptions) error {
	for _, t := range strengths {
		estimate, err := r.Audit.Estimate(ctx, t, options)
		if err != nil {
			return err
		}
		r.Estimates = append(r.Estimates, StrengthEstimate{Estimate: estimate, Seed: seeds.Resolve(options.Seed)})
	}
	for _, g := range gates {
		estimate := r.Estimates[slices.Index(strengths, g.Strength)].Estimate
		if estimate.Owed != nil {
			estimate.Proportion = *estimate.Owed
		}
		met := g.reachedBy(estimate.Lower)
		r.Gates = append(r.Gates, GateResult{Strength: g.Strength, Percent: g.Percent(), Met: met, Estimated: true})
		if !met {
			r.misses = append(r.misses, g.missByEstimate(estimate))
		}
	}
	return nil
}

func (g Gate) reachedBy(share float64) bool { return new(big.Rat).SetFloat64(share).Cmp(g.Least) >= 0 }

// missByEstimate describes an interval whose lower end is below the gate.
func (g Gate) missByEstimate(e metrics.Estimate) remedy.Question {
	found := fmt.Sprintf("gate missed: an estimated %s of %s are covered (%s confidence)", e.Range(), words.Tuples(g.Strength), words.Share(e.Confidence))
	if g.reachedBy(e.Upper) {
		return *remedy.Ask("%s, which may be below the minimum of %v%%; a smaller margin may settle it", found, g.Percent())
	}
	return *remedy.Ask("%s, below the minimum of %v%%", found, g.Percent())
}

// percentRoundedUp keeps an interval true.
func percentRoundedUp(share float64) string { return metrics.Percent(math.Ceil(share*1000) / 1000) }

// estimateTable has a row for each strength.
func estimateTable(estimates []StrengthEstimate) table.Sheet {
	fields := slices.Concat(
		table.Fields(table.Integer, "t"),
		table.ShareFields(metrics.Percent, "estimate", "lower"),
		table.ShareFields(percentRoundedUp, "upper"),
		table.ShareFields(words.Share, "confidence"),
		table.Fields(table.Integer, "sampled", "sampled_covered"),
	)
	share := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		for _, e := range estimates {
			err := write([]string{
				strconv.Itoa(e.Strength), share(e.Share), share(e.Lower), share(e.Upper), share(e.Confidence),
				strconv.FormatInt(e.Sampled, 10), strconv.FormatInt(e.SampledCovered, 10),
			})
			if err != nil {
				return err
			}
		}
		return nil
	}}
}
