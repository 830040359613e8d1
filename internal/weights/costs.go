package weights

import (
	"math"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/tuples"
)

// The time that weighing takes on one core, in nanoseconds. The figures choose the size
// of blocks and which jobs are refused, so they need be right only within a small factor.
const (
	nsPerRow   = 1.2 // of one pass
	nsPerCell  = 3   // of a table, to clear it and sum it out
	nsPerTuple = 15
	nsPerSet   = 200
)

const (
	// maxCells is the most cells of a table: up to 32 MiB on each core.
	maxCells = 1 << 22
	// maxCellsPerRow is where a map of the tuples that occur becomes cheaper than a table of them all.
	maxCellsPerRow = 32
	// minCells is a table that is cheap however few the rows.
	minCells = 1 << 10
	// maxBlockSpan keeps the codes of a block of several parameters within 16 bits.
	maxBlockSpan = 1 << 12
)

// Nanoseconds estimates the time of a Sweep on one core, with a visitor that reads every weight.
func Nanoseconds(w coded.Weighing, sc Scope) float64 {
	columns := make([]column, len(sc.Pool))
	sizes := make([]int, len(sc.Pool))
	for i, p := range sc.Pool {
		sizes[i] = sc.Layout.Sizes[p]
		columns[i] = column{symbols: sizes[i]}
	}
	sets := tuples.Choose(len(sizes), sc.Strength)
	weighed := tuples.Total[float64](sizes, sc.Strength)
	if w.Log == nil {
		return nsPerTuple * weighed
	}
	rows := w.Log.Len()
	counting := countingCost(chooseBlocks(columns, sc.Strength, rows), sc.Strength, rows)
	return counting + nsPerSet*sets + nsPerTuple*math.Min(weighed, sets*float64(rows))
}

// countingCost is the time to fill and sum out a table for every t blocks, or fewer.
func countingCost(blocks []block, t, rows int) (cost float64) {
	spans := make([]int, len(blocks))
	for i := range blocks {
		spans[i] = blocks[i].span
	}
	for n := 1; n <= min(t, len(blocks)); n++ {
		cost += nsPerRow*float64(rows)*tuples.Choose(len(blocks), n) + nsPerCell*tuples.Total[float64](spans, n)
	}
	return cost
}
