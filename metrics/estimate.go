package metrics

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/confidence"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// EstimateOptions say how good an estimate must be.
type EstimateOptions struct {
	// Margin is the most that half of the interval's width may be.
	Margin float64
	// Confidence is the chance that the interval holds the true coverage. At 0 it is 0.95.
	Confidence float64
	// Seed fixes the tuples. At 0 it is 1, as in the command; sampling.ZeroSeed asks for 0 itself.
	Seed uint64
}

// Check refuses a margin or a confidence that no estimate can have.
func (o EstimateOptions) Check() error {
	marginFits := o.Margin >= smallestMargin && o.Margin < 0.5 // false for NaN
	if !marginFits {
		return fmt.Errorf("the margin of an estimate of coverage must be from %s to below 50%%", words.Share(smallestMargin))
	}
	return confidence.Check(o.confidence())
}

func (o EstimateOptions) confidence() float64 { return cmp.Or(o.Confidence, confidence.Default) }

// sampleSize is the least even number of tuples whose widest interval is within
// the margin. An interval is widest when half of the tuples are covered.
func (o EstimateOptions) sampleSize() int64 {
	risk := confidence.Risk(o.confidence())
	// Hoeffding's interval holds Clopper and Pearson's, so his number is enough.
	enough := math.Log(2/risk) / (2 * o.Margin * o.Margin)
	half := sort.Search(int(enough/2)+1, func(half int) bool {
		return half > 0 && newProportion(int64(half), 2*int64(half), risk).Upper <= 0.5+o.Margin
	})
	return 2 * int64(half)
}

// Proportion is the covered share of some random feasible tuples. Lower and Upper are
// Clopper and Pearson's two-sided interval for the share of all feasible tuples.
type Proportion struct {
	Sampled        int64   `json:"sampled"`
	SampledCovered int64   `json:"sampled_covered"`
	Share          float64 `json:"estimate"`
	Lower          float64 `json:"lower"`
	Upper          float64 `json:"upper"`
}

func newProportion(covered, sampled int64, risk float64) Proportion {
	interval := confidence.Sample{Draws: sampled, Failures: covered, Population: math.Inf(1)}.Interval(risk)
	return Proportion{
		Sampled:        sampled,
		SampledCovered: covered,
		Share:          float64(covered) / float64(sampled),
		Lower:          interval[0],
		Upper:          interval[1],
	}
}

// owedProportion is newProportion for a sample that may be empty, which shows nothing.
func owedProportion(covered, sampled int64, risk float64) Proportion {
	if sampled == 0 {
		return Proportion{Upper: 1}
	}
	return newProportion(covered, sampled, risk)
}

// About is the estimate for people, marked as one: "~97.31%".
func (p Proportion) About() string {
	return "~" + hundredths(float64(p.SampledCovered*10_000/max(p.Sampled, 1)))
}

// Range is the interval for people, rounded outwards: "97.14% to 97.48%".
func (p Proportion) Range() string {
	return hundredths(math.Floor(p.Lower*10_000)) + " to " + hundredths(math.Ceil(p.Upper*10_000))
}

func hundredths(n float64) string { return fmt.Sprintf("%.2f%%", n/100) }

// Estimate is what random tuples show of a suite's coverage at one strength.
// Each of its intervals has the confidence by itself, not jointly with the others.
type Estimate struct {
	Strength   int     `json:"t"`
	Margin     float64 `json:"margin"`
	Confidence float64 `json:"confidence"`
	Proportion
	// Owed is set under waivers. It is the estimate from those of the tuples that are not waived.
	Owed *Proportion `json:"owed,omitempty"`
	// ByBasis has the estimate from the same tuples for the name of each basis.
	ByBasis map[string]Proportion `json:"by_basis"`
	// Required is set if the model asks for other than all the tuples of this strength.
	Required *Proportion `json:"required,omitempty"`
}

// Estimate estimates what Coverage, ByBasis and Required count at strength t, in a time
// that does not grow with the number of tuples. It draws feasible tuples uniformly, with
// replacement. Their number is fixed beforehand, so the number that are covered is binomial.
func (a *Audit) Estimate(ctx context.Context, t int, options EstimateOptions) (Estimate, error) {
	sc, err := a.scope(t, nil)
	if err := cmp.Or(err, options.Check()); err != nil {
		return Estimate{}, err
	}
	sampler, err := a.newTupleSampler(ctx, t, options)
	if err != nil {
		return Estimate{}, err
	}
	everySet := model.WholeLayer(model.Group{Strength: t, Parameters: slices.Sorted(slices.Values(sc.pool))})
	counts, err := sampler.sample(ctx, []model.Layer{everySet})
	if err != nil {
		return Estimate{}, err
	}
	proportion := func(covered int64) Proportion { return newProportion(covered, sampler.size, sampler.risk) }
	own := slices.Index(coded.Bases, a.Basis)
	estimate := Estimate{
		Strength:   t,
		Margin:     options.Margin,
		Confidence: options.confidence(),
		Proportion: proportion(counts.covered[own]),
		ByBasis:    map[string]Proportion{},
	}
	for i, basis := range coded.Bases {
		estimate.ByBasis[basis.String()] = proportion(counts.covered[i])
	}
	if a.waived != nil {
		estimate.Owed = new(owedProportion(counts.covered[own], sampler.size-counts.waived, sampler.risk))
	}
	if demand := a.model.Demand(t); !demand.Plain() {
		required, err := sampler.sample(ctx, demand.Layers())
		if err != nil {
			return Estimate{}, err
		}
		estimate.Required = new(proportion(required.covered[own]))
	}
	return estimate, nil
}
