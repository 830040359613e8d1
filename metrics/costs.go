package metrics

import (
	"fmt"

	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

// The time that a count takes on one core, in nanoseconds. A group is the rows
// that agree on a prefix; see package tuples. The figures only decide which jobs
// are refused, so they need be right only within a small factor. No record of
// their fit is kept. BenchmarkEstimate compares the estimate with the real time,
// on shapes in which different terms dominate:
//
//	go test -run '^$' -bench Estimate -cpu 1 ./metrics
const (
	nsPerPrefix       = 20 // whether or not it is in the scope
	nsPerSet          = 3
	nsPerSetAndGroup  = 0.3
	nsPerGroup        = 15
	nsPerRow          = 1
	rowsReadEachGroup = 200 // at most, since a large group stops early
)

// The limits of a job.
const (
	// maxSeconds is the longest estimate that is run without Options.NoLimit.
	maxSeconds = 600
	// maxTuples and maxSets keep the counts within an int64.
	maxTuples = 1 << 62
	maxSets   = maxTuples / 64
	// maxPairedParameters bounds the table of Audit.Pairs, which takes 16 bytes an ordered pair on each core.
	maxPairedParameters = 2000
)

// The work of explaining implied exclusions, in steps of about a nanosecond. The allowance for
// each is several times what the public feature models take, and there is always that for leastExplained.
const (
	workPerExplanation = 5e6
	leastExplained     = 1000
)

// The limits of an estimate. They are round figures.
const (
	// smallestMargin takes about 100 million tuples, which is minutes of work.
	smallestMargin = 1e-4
	// blockTuples is how many feasible tuples are drawn from one random stream: enough
	// to outweigh starting it, and few enough to share the work evenly. Seeded estimates depend on it.
	blockTuples = 1024
	// maxDrawsPerTuple is how many tuples may be drawn for each feasible one. It applies
	// after the draws for graceTuples, so that an unlucky start does not end an estimate.
	maxDrawsPerTuple = 1000
	graceTuples      = 100
)

// checkSize refuses a job that could not be counted, or would not end in reasonable time.
// The refusal offers any other ways that the caller has.
func (a *Audit) checkSize(sc *scope, otherWays ...remedy.Setting) error {
	sizes := a.space.Layout.Sizes
	t, pooled := sc.strength, sc.pooledSizes(sizes)
	sets := tuples.Choose(len(pooled), t)
	tooBig := func() string {
		return fmt.Sprintf("too big: strength %d over %s makes %.2g tuples",
			t, words.Count(len(pooled), "parameter"), tuples.Total[float64](pooled, t))
	}
	if tuples.Total[float64](sizes, t) > maxTuples || sets > maxSets {
		return remedy.Ask("%s, more than can be counted; lower the strength or leave out parameters", tooBig()).With(otherWays...)
	}
	seconds := (sc.estimateNanoseconds(pooled, a.Rows.Used) + a.space.EstimateNanoseconds(t)) / 1e9
	if seconds > maxSeconds && !a.options.NoLimit {
		return remedy.Ask("%s in %.2g parameter sets, about %s of work; lower the strength or leave out parameters", tooBig(), sets, roughly(seconds)).
			With(otherWays...).With(remedy.NoLimit.Set("", "to run it anyway"))
	}
	return nil
}

// estimateNanoseconds is the time to count so many rows on one core, given the sizes of the scope's pool.
func (sc *scope) estimateNanoseconds(pooled []int, rows int) float64 {
	t, k := sc.strength, len(pooled)
	sets, prefixes := tuples.Choose(k, t), tuples.Choose(k, t-1)
	groups := min(float64(rows), tuples.Total[float64](pooled, t-1)/prefixes) // of an average prefix
	rowsRead := min(float64(rows), rowsReadEachGroup*groups)
	scanning := sets*(nsPerSet+nsPerSetAndGroup*groups) + prefixes*(nsPerGroup*groups+nsPerRow*rowsRead)

	// A prefix is scanned only if it holds all the required parameters but one.
	scannedShare := 1.0
	if held := len(sc.required) - 1; held > 0 {
		scannedShare = min(1, float64(held+1)*tuples.Choose(k-held, t-1-held)/prefixes)
	}
	return nsPerPrefix*prefixes + scannedShare*scanning
}

// roughly words a time in whole minutes, hours or days.
func roughly(seconds float64) string {
	switch hours := seconds / 3600; {
	case hours < 2:
		return words.Count(int64(seconds/60), "minute")
	case hours < 48:
		return words.Count(int64(hours), "hour")
	default:
		return words.Count(int64(hours/24), "day")
	}
}

// minReordered is the fewest parameters that are scanned largest first. Below it, an audit of triples is quick in any order.
const minReordered = 32
