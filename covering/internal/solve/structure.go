package solve

import (
	"context"
	"slices"

	"github.com/tway/tway/covering/internal/construct"
	"github.com/tway/tway/covering/internal/cost"
)

// The percentages of the steps that the searches for structure get, by rule of thumb. Each
// is of those that are left, and a search that ends early leaves its share to the next.
const (
	composePercent = 30
	explorePercent = 30
	halvingPercent = 55
	persistPercent = 60
	// largePercent replaces the share of products or of exploring in a large problem, where shrinking gains little.
	largePercent = 60
)

// These are rules of thumb, from runs on uniform shapes and on mixed ones.
const (
	// slackPercent: an array that much above the best suite so far may yet shrink below it.
	slackPercent = 5
	// Starters seldom come below this percentage of the baseline, so they are not tried where something else has.
	starterReachPercent = 78
	// One unfinished array of a climb is completed, and a further one for each
	// growingsPerArray times the work of growing in the steps, up to maxUnfinished.
	growingsPerArray = 40
	maxUnfinished    = 3
)

// structureSearch is an improver's search for suites that are built on structured arrays.
type structureSearch struct {
	*improver
	found  []suite
	fewest int // rows, of those and the baseline
}

// findStructured returns suites that are built on structured arrays, smallest first.
func (im *improver) findStructured(ctx context.Context, baselineRows int) []suite {
	// Completing an array costs about as much again as growing, whatever the steps.
	growing := int64(baselineRows) * im.TuplesPerTest()
	if growing >= 2*im.steps {
		return nil
	}
	s := &structureSearch{improver: im, fewest: baselineRows}
	s.compose(ctx)

	climb := construct.NewClimb(im.shape.goal(), s.rowLimit(s.fewest), workers, im.seed)
	im.spend(climb.Explore(ctx, s.share(explorePercent)))
	climbed := climb.LikelyRows() - len(im.shape.given)

	if toBeat := min(s.fewest, climbed); 100*toBeat >= starterReachPercent*baselineRows {
		winners := successiveHalving(ctx, im.Problem, im.shape, s.rowLimit(toBeat), im.percent(halvingPercent), im.seed, im.spend)
		s.add(winners...)
	}

	// Where the climb is ahead, a further rung would gain more than shrinking does.
	if climbed <= s.fewest {
		im.spend(climb.Persist(ctx, s.persistSteps(climbed)))
	}
	unfinished := min(1+im.steps/(growingsPerArray*growing), maxUnfinished)
	s.complete(ctx, climb.Arrays(int(unfinished))...)

	slices.SortStableFunc(s.found, fewerRows)
	return s.found
}

// rowLimit is the rows that an array should be below, to compete with a suite of so many.
func (s *structureSearch) rowLimit(rows int) int {
	return len(s.shape.given) + rows + rows*slackPercent/100
}

// share is a percentage of the steps that are left, or a greater one if the problem is large.
func (s *structureSearch) share(percent int64) int64 {
	if s.Size() > cost.MaxParallelTuples {
		percent = largePercent
	}
	return s.percent(percent)
}

// persistSteps leaves enough for a suite of so many rows to be shrunk, if that can be done at all.
func (s *structureSearch) persistSteps(rows int) int64 {
	steps := s.percent(persistPercent)
	if setup := s.shrinkSetup(rows); setup < steps {
		steps -= setup
	}
	return steps
}

// compose completes the smallest array that is built from smaller ones, if any applies.
func (s *structureSearch) compose(ctx context.Context) {
	all := compositions(s.shape, s.rowLimit(s.fewest))
	steps := s.percent(composePercent)
	if s.shape.strength == 2 {
		steps = s.share(composePercent)
	}
	parts := &partSolver{seed: s.seed}
	var smallest construct.Array
	for _, build := range all {
		array := build(ctx, parts, steps/int64(len(all)))
		if array != nil && (smallest == nil || len(array) < len(smallest)) {
			smallest = array
		}
	}
	s.spend(parts.spent)
	if smallest != nil {
		s.complete(ctx, smallest)
	}
}

// complete grows arrays into suites, until ctx ends.
func (s *structureSearch) complete(ctx context.Context, arrays ...construct.Array) {
	for _, array := range arrays {
		if rows, err := completeArray(ctx, s.Problem, s.shape, array); err == nil {
			s.add(rows)
		}
	}
}

func (s *structureSearch) add(suites ...suite) {
	for _, rows := range suites {
		s.found = append(s.found, rows)
		s.fewest = min(s.fewest, len(rows))
	}
}
