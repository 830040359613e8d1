package tuples

import (
	"github.com/tway/tway/internal/simd"
)

// The thresholds and costs of this package. They choose between methods that
// give the same counts, so they affect only the speed. No record of a fit is
// kept: each comment says what its figure trades off. To recalibrate one,
// change it and compare the benchmark that it names:
//
//	go test -run '^$' -bench . ./internal/tuples

// How rows are stored. See BenchmarkIndex and BenchmarkScan.
const (
	// maxNarrow is the most values for which a parameter gets bit sets. Those of a
	// wide parameter would take more memory and time than reading its cells.
	maxNarrow = 64
	// blockRows keeps what is touched while indexing within the first-level cache.
	blockRows = 1024
	// maxUnionWords is how many words of rows get precomputed unions, which take four
	// times the memory of their rows. A large group mostly ends within the first rows.
	maxUnionWords = 16
	// duplicateTrialRows is the smallest suite that is searched for duplicate rows.
	// The search stops after half as many, unless one row in minDuplicateShare repeats.
	duplicateTrialRows = 8 * blockRows
	minDuplicateShare  = 16
)

// How a group of rows is scanned. See BenchmarkScan.
const (
	// smallGroup is the number of rows below which stopping early cannot pay.
	smallGroup = 32
	// Rows are ORed in batches that double from firstBatch to maxBatch. Smaller
	// ones stop sooner, but check more often whether they can.
	firstBatch = 2 * smallGroup
	maxBatch   = 2048
	// maxBatchWords bounds a batch of rows that lie far closer together than was expected.
	maxBatchWords = 2048
	// firstBatchPerValue is the rows in the first batch for each value of the prefix's last parameter,
	// so that each of those values is likely to have met most values of the other parameters.
	firstBatchPerValue = 16
	// tallyTiles is how many tiles are gathered before they are counted: 16 KiB, to stay in the first-level cache.
	tallyTiles = 512
)

// When the rows are scanned with no groups. See BenchmarkScan.
const (
	// With more rows in a slot, groups can stop early.
	maxFlatRowsPerSlot = 8
	// With more slots for a row, most are cleared and counted for nothing.
	maxSlotsPerRow = 4
	// maxFlatSlots keeps a tile of every slot in the second-level cache.
	maxFlatSlots = 1 << 14
)

// minVectorWords is the fewest words that pay for a call to assembly.
const minVectorWords = 4

// kernelCosts are the figures that differ with vector instructions.
type kernelCosts struct {
	// row and seek decide when to stop ORing rows and seek the missing values instead: the costs
	// to list a row and OR its vector, and to start seeking one value. Their unit is one
	// word intersected. BenchmarkKernelCosts measures both.
	row, seek int
	// A group above smallGroup is a bit set, not a list, if it has more than one row in denseShare.
	denseShare int
	// A value's rows are gone through word by word, with no list, if it is in everyWordShare of the words.
	everyWordShare float64
}

func currentCosts() kernelCosts {
	if simd.Available {
		return kernelCosts{row: 24, seek: 80, denseShare: 1000, everyWordShare: 0.125}
	}
	return kernelCosts{row: 5, seek: 30, denseShare: 48, everyWordShare: 0.75}
}

// A sweep starts a worker only for every so many sets, since each needs a Scanner of its own.
const (
	setsPerWorker = 64
	maxWorkers    = 1024
)

// minRun is the length below which a Run costs more to visit than to go through. See BenchmarkWalker.
const minRun = 8
