package solve

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/covering/internal/construct"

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

// The percentages of the steps that the stages get where structure may pay, by rule of
// thumb. Each is of those that are left. The last shrinking gets the rest.
const (
	baselinePercent = 10
	composePercent  = 30
	explorePercent  = 30
	halvingPercent  = 55
	persistPercent  = 60
	// largePercent replaces the share of composing or climbing where shrinking gains little.
	largePercent = 70
)

// One unfinished array of a climb is completed, and a further one for each growingsPerArray
// times the work of growing in the steps, up to maxUnfinished.
const (
	growingsPerArray = 40
	maxUnfinished    = 3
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

	// The best structured suite is shrunk even if it is larger than the baseline. The second best must be no larger.
	first, second := baseline, baseline
	structured := im.findStructured(ctx, len(baseline))
	if len(structured) > 0 {
		first = structured[0]
	}
	if len(structured) > 1 && len(structured[1]) <= len(baseline) {
		second = structured[1]
	}
	im.shrinkBoth(ctx, first, second, steps-im.spent)
	d.others = append(d.others, baseline)
	return d.smallest()
}

// percent is a share of the steps that are left.
func (im *improver) percent(n int64) int64 { return max(0, im.steps-im.spent) / 100 * n }

// findStructured returns suites that are built on structured arrays, smallest first.
func (im *improver) findStructured(ctx context.Context, baselineRows int) (found []suite) {
	s := im.shape
	fewest := baselineRows
	complete := func(arrays ...construct.Array) {
		for _, array := range arrays {
			if rows, err := completeArray(ctx, im.Problem, s, array); err == nil {
				found = append(found, rows)
				fewest = min(fewest, len(rows))
			}
		}
	}
	// An array a little above the best so far may yet shrink below it.
	withSlack := func(rows int) int { return len(s.given) + rows + rows/20 }

	// Completing an array costs about as much again as growing, whatever the steps.
	growing := int64(baselineRows) * im.TuplesPerTest()
	if growing >= 2*im.steps {
		return nil
	}
	if composed := im.compose(ctx, withSlack(fewest)); composed != nil {
		complete(composed)
	}

	goal := construct.Goal{Strength: s.strength, Columns: s.largeColumns(), Symbols: s.sizes[0], Constant: s.constant}
	climb := construct.NewClimb(goal, withSlack(fewest), workers, im.seed)
	im.spent += climb.Explore(ctx, im.share(explorePercent))
	climbed := climb.LikelyRows() - len(s.given)

	winners, spent := successiveHalving(ctx, im.Problem, s, withSlack(min(fewest, climbed)), im.percent(halvingPercent), im.seed)
	im.spent += spent
	if len(winners) > 0 {
		found = append(found, winners...)
		fewest = min(fewest, len(winners[0]))
	}

	// Where the climb is ahead, a further rung would gain more than shrinking does.
	if climbed <= fewest {
		im.spent += climb.Persist(ctx, im.percent(persistPercent))
	}
	arrays := climb.Arrays(int(min(1+im.steps/(growingsPerArray*growing), maxUnfinished)))
	complete(arrays...)
	slices.SortStableFunc(found, fewerRows)
	return found
}

// share is a percentage of the steps that are left, or a greater one if the problem is large.
func (im *improver) share(percent int64) int64 {
	if im.Size() > cost.MaxParallelTuples {
		percent = largePercent
	}
	return im.percent(percent)
}

// compose returns the smallest array that is built from smaller ones, or nil if none applies.
func (im *improver) compose(ctx context.Context, rowLimit int) (smallest construct.Array) {
	all := compositions(im.shape, rowLimit)
	if len(all) == 0 {
		return nil
	}
	steps := im.percent(composePercent)
	if im.shape.strength == 2 {
		steps = im.share(composePercent)
	}
	parts := &partSolver{seed: im.seed}
	for _, build := range all {
		array := build(ctx, parts, steps/int64(len(all)))
		if array != nil && (smallest == nil || len(array) < len(smallest)) {
			smallest = array
		}
	}
	im.spent += parts.spent
	return smallest
}

// shrinkBoth shrinks two suites side by side, each for the steps. The results replace the draft's suites.
func (im *improver) shrinkBoth(ctx context.Context, first, second suite, steps int64) {
	rows := max(len(first), len(second))
	if rows > shrink.MaxRows || im.Size() > cost.MaxTableTuples || steps < cost.ShrinkSetup(im.Size(), int64(len(first))*im.TuplesPerTest()) {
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
