package solve

import (
	"context"
	"math/rand/v2"

	"github.com/tway/tway/covering/internal/cost"
	"github.com/tway/tway/covering/internal/search"
	"github.com/tway/tway/covering/internal/shrink"
	"github.com/tway/tway/internal/parallel"
)

// workers is how many searches run side by side. It is fixed, so that the
// result does not depend on the number of cores.
const workers = 2

// The moves between rises in weight, by rule of thumb. Weights that rise slowly suit
// large suites, and those that rise fast small, tight ones, so both are tried. A
// search that runs alone takes a period in between.
const (
	slowWeightPeriod = 1000
	fastWeightPeriod = 10
	soleWeightPeriod = 30
)

// These are rules of thumb, for where structure may pay.
const (
	// baselinePercent of the steps go to a first shrinking. The last gets those that findStructured leaves.
	baselinePercent = 10
	// catchUpPercent is how far above the baseline a structured suite may be, and still be shrunk in its place.
	catchUpPercent = 8
)

// improver spends steps on a draft, in stages.
type improver struct {
	*draft
	seed         uint64
	steps, spent int64
	progress     func(done float64)
}

// improve spends the steps on making the suite smaller. It stops early if ctx ends.
func (d *draft) improve(ctx context.Context, steps int64, seed uint64, progress func(done float64)) suite {
	im := &improver{draft: d, seed: seed, steps: steps, progress: progress}
	return im.run(ctx)
}

func (im *improver) run(ctx context.Context) suite {
	d, steps := im.draft, im.steps
	best := d.smallest()
	if steps <= 0 || len(best) <= max(d.LowerBound(), len(d.SeedRows)) {
		return best
	}
	if !d.shape.constructible || !d.shape.nearlyUniform() {
		im.shrinkBoth(ctx, best, d.grown, steps)
		return d.smallest()
	}

	// A short search shows what structure has to beat.
	im.shrinkBoth(ctx, best, d.grown, im.percent(baselinePercent))
	baseline := d.smallest()
	if d.optimal() {
		return baseline
	}

	// The best structured suite is shrunk even if it is a little larger than the baseline. The second best must be no larger.
	first, second := baseline, baseline
	structured := im.findStructured(ctx, len(baseline))
	if len(structured) > 0 && len(structured[0]) <= len(baseline)+1+len(baseline)*catchUpPercent/100 {
		first = structured[0]
	}
	if len(structured) > 1 && len(structured[1]) <= len(baseline) {
		second = structured[1]
	}
	im.shrinkBoth(ctx, first, second, steps-im.spent)
	d.others = append(d.others, baseline)
	return d.smallest()
}

// spend records and reports the steps of a stage.
func (im *improver) spend(steps int64) {
	im.spent += steps
	im.progress(float64(im.spent) / float64(im.steps))
}

// percent is a share of the steps that are left.
func (im *improver) percent(n int64) int64 { return max(0, im.steps-im.spent) / 100 * n }

func (im *improver) shrinkSetup(rows int) int64 {
	return cost.ShrinkSetup(im.Size(), int64(rows)*im.TuplesPerTest())
}

// shrinkBoth shrinks two suites side by side, each for the steps. The results replace the draft's suites.
func (im *improver) shrinkBoth(ctx context.Context, first, second suite, steps int64) {
	rows := max(len(first), len(second))
	if rows > shrink.MaxRows || im.Size() > cost.MaxTableTuples || steps < im.shrinkSetup(len(first)) {
		im.others = append(im.others, first)
		return
	}
	suites := []suite{first, second}
	periods := []int64{slowWeightPeriod, fastWeightPeriod}
	if im.Size() > cost.MaxParallelTuples {
		suites = suites[:1]
		periods = []int64{soleWeightPeriod}
	}
	// An interruption leaves complete suites, so it is no error.
	_ = parallel.Each(ctx, len(suites), func(i int) error {
		options := shrink.Options{
			Steps:        steps,
			WeightPeriod: periods[i],
			Random:       rand.New(rand.NewPCG(im.seed, uint64(im.spent)+uint64(i))),
			Progress:     search.Silent,
		}
		if i == 0 {
			options.Progress = func(done float64) {
				im.progress((float64(im.spent) + done*float64(steps)) / float64(im.steps))
			}
		}
		suites[i] = shrink.Shrink(ctx, im.Problem, suites[i], options)
		return nil
	})
	im.grown = nil
	im.others = suites
	im.spent += steps
}
