// Package cost holds what the searches may spend: the steps of each effort, and
// the sizes past which a job is refused or done in a cheaper way.
//
// A search counts its work in steps and never reads a clock, so that its result
// is the same on any machine. A step is meant to take about a nanosecond on one
// core. Each loop adds its own estimate to a counter named work, as in
// "work += 60"; those figures stay beside the loops that they describe.
//
// The limits on memory follow from the sizes of the tables. The other figures, like
// the rules of thumb in the searches, are estimates: they aim at what their comments
// say, but no record of measurements stands behind them. To calibrate them, run
//
//	go test -run '^$' -bench . ./covering/internal/cost
//
// Each benchmark reports ns/step. If one search is far from the others, scale its
// charges. If all are far from 1, change Millisecond. Either changes the suite
// that a seed gives.
package cost

import (
	"errors"
	"time"
)

// Millisecond is about the steps that one core takes in that time.
const Millisecond = 1_000_000

// Steps is about the steps that one core takes in a time.
func Steps(d time.Duration) int64 {
	const longest = 1000 * time.Hour // keeps multiples of the result within 64 bits
	return min(d, longest).Milliseconds() * Millisecond
}

// The most that each effort spends on its search. They leave room for the other
// stages within the times that the efforts promise.
const (
	maxNormalPairs  = 1200 * Millisecond
	maxNormal       = 1250 * Millisecond
	maxNormalReduce = 500 * Millisecond
	maxBest         = 27_000 * Millisecond
)

// GenerateNormal is the steps of the normal effort for so many tuples, of up to a
// strength: a millisecond for each. Pairs are asked for most often and should
// take only a moment, so beyond the first few each gets a fortieth of that.
func GenerateNormal(tuples int64, strength int) int64 {
	if strength <= 2 {
		return min(min(tuples, 140+tuples/40)*Millisecond, maxNormalPairs)
	}
	return min(tuples*Millisecond, maxNormal)
}

// GenerateBest is the steps of the best effort for so many tuples.
func GenerateBest(tuples int64) int64 { return min(40*tuples*Millisecond, maxBest) }

// Part is the most steps for an array of so many tuples, from which a larger one is composed.
func Part(tuples int64) int64 { return tuples * Millisecond / 4 }

// ExclusiveBound is the steps for a lower bound from tuples that exclude one another, after a search
// of so many steps for a suite that holds so many tuples, repeats included. It is a small share of
// the job, and 0 where that would go on setting up.
func ExclusiveBound(searchSteps, held int64) int64 {
	steps := min(searchSteps/16+held/32, maxNormal)
	if steps < Millisecond {
		return 0
	}
	return steps
}

// OrderedTupleWeight is how many plain tuples an ordered one counts as, when steps are allotted.
const OrderedTupleWeight = 4

// ReduceNormal is the steps of the normal effort for choosing among so many rows.
func ReduceNormal(rows int) int64 { return min(int64(rows)*Millisecond, maxNormalReduce) }

// ReduceBest is the steps of the best effort for choosing among so many rows.
func ReduceBest(rows int) int64 { return min(100*int64(rows)*Millisecond, maxBest) }

// Simplify is the steps for discarding dominated rows before a reduction, at any effort.
func Simplify(rows int) int64 { return 30*Millisecond + 300*int64(rows) }

// The steps of the lesser stages.
const (
	// ReduceBound is spent on the lower bound of a reduction, at any effort.
	ReduceBound = 40 * Millisecond
	// MaxBeam is the most steps of which the beam search takes its share.
	MaxBeam = 20_000 * Millisecond
	// BeamPerWidth is the steps that buy a beam one more partial cover.
	BeamPerWidth = 15 * Millisecond
	// MaxSubModelRemainder is the most for the tuples that sub-models' configurations exclude.
	MaxSubModelRemainder = 100 * Millisecond
	// CheckInterval is the steps between looks at the context, and between reports of progress.
	CheckInterval = Millisecond / 2
)

// CountUpdate is the steps, in quarters, of updating one count in a table of so
// many tuples. It grows as the table outgrows the caches. BenchmarkShrink has a
// case for each size.
func CountUpdate(tuples int64) int64 {
	switch {
	case tuples > 4_000_000:
		return 12
	case tuples > 400_000:
		return 8
	}
	return 6
}

// ShrinkSetup is about the steps that shrinking takes before its first move, for a table of so many
// tuples and a suite that holds so many, repeats included. Most go to the tuples that it holds once.
func ShrinkSetup(tuples, held int64) int64 {
	repeats := (held + tuples - 1) / max(tuples, 1)
	heldOnce := tuples / max(repeats*repeats, 1)
	return held*CountUpdate(tuples)/6 + 3*tuples + 60*heldOnce
}

// ErrTooBig is wrapped by the errors for a job past the limits.
var ErrTooBig = errors.New("too big")

// The limits past which a job is refused.
const (
	// MaxTuples is the most to generate for. Each takes a byte, and has a rank of 31 bits.
	MaxTuples = 2_000_000_000
	// MaxCells is the most tests × parameters. Each copy of a cell takes two bytes.
	MaxCells = 100_000_000
	// MaxGrowWork bounds tests × parameter sets, at about ten minutes. BenchmarkGrow times that unit.
	MaxGrowWork = 1e11
	// MinCheckedSets is the fewest parameter sets for which the pairs are covered first, to learn how many
	// tests the rules call for. With fewer, it would take 100,000 tests to pass MaxGrowWork.
	MinCheckedSets = MaxGrowWork / 100_000
	// MaxReduceWork bounds tests × parameter sets in a reduction. BenchmarkIndexRows times that unit.
	MaxReduceWork = 5e10
	// MaxOrderedTuples keeps a search for sequences, at eight bytes each, within about half a gigabyte.
	MaxOrderedTuples = 64_000_000
	// MaxSequences is the most ordered tests to generate.
	MaxSequences = 1_000_000
)

// The limits past which a stage is skipped, or done in a cheaper way.
const (
	// MaxTableTuples keeps a search that counts each tuple within about half a
	// gigabyte. A larger suite is not shrunk, and cannot be reduced.
	MaxTableTuples = 60_000_000
	// MaxParallelTuples is the most for which two searches run; more would fight over the cache.
	MaxParallelTuples = MaxTableTuples / 15
	// MaxParallelOrderedTuples is the most for which two searches for sequences have the memory.
	MaxParallelOrderedTuples = MaxOrderedTuples / 8
	// MaxWidenedTuples is the most for which an array is grown out to many more columns of its size.
	// Each takes a slow run of IPOG, and hash families and products do better.
	MaxWidenedTuples = 2_000_000
	// MaxBeamBytes is the memory of a beam search.
	MaxBeamBytes = 100 << 20
	// MaxGreedyWork is the most tuples × words of rows, and rows × parameter sets, that are ordered exactly: a few seconds' worth.
	MaxGreedyWork = 1_000_000_000
	// MaxPairOrderWork is the most rows × rows × words of a row's pairs that package pairwise orders exactly.
	MaxPairOrderWork = 1_000_000_000
	// MaxDontCareWork is the most tests × parameter sets in which to look for don't-care cells.
	MaxDontCareWork = 20_000_000
	// MaxFastDontCareWork is MaxDontCareWork where no steps are to be spent.
	MaxFastDontCareWork = MaxDontCareWork / 200
	// MaxFillWork is the most steps of propagation for balancing the values of don't-care cells, which saves no test.
	MaxFillWork = 500 * Millisecond
	// MaxBoundVisits is the most tuples that a lower bound looks at.
	MaxBoundVisits = 400_000
)

// Where package pairwise takes over. On models of a few dozen parameters it ends with as
// many rows as the other searches. Where three parameters have many values, orthogonal
// arrays give up to a third fewer, but fitting those to many rules takes minutes.
const (
	// MinTangledInputs is the fewest inputs that rules must bind.
	MinTangledInputs = 40
	// MaxTangledValues is the most values of the third largest input, unless there are MinTangledRules.
	MaxTangledValues = 5
	MinTangledRules  = 500
)
