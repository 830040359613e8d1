package metrics

import (
	"context"
	"math"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/parallel"
)

// Frame asks for the matrix of two different parameters, in up to so many cells.
type Frame struct {
	RowParameter, ColumnParameter int
	Cells                         int
}

// Excerpt is a matrix or, if that is too large for its Frame, the part with most gaps that are not waived.
type Excerpt struct {
	// Rows and Columns are the values that it shows, ascending.
	Rows, Columns []int
	Cells         []Usage // by row, then column

	// The rest are of the whole matrix.
	SetCoverage
	// Firsts holds Usage.First of each covered pair, ascending.
	Firsts []int
}

// Excerpts fills some frames. It takes only a bit for each pair that they leave out, so it suits parameters of thousands of values.
func (a *Audit) Excerpts(ctx context.Context, frames []Frame) ([]Excerpt, error) {
	// Once the space has cached these, the workers only read it.
	exclusions, err := a.space.Exclusions(ctx, 2)
	if err != nil {
		return nil, err
	}
	negatives := a.negativeParameters()
	excerpts := make([]Excerpt, len(frames))
	err = parallel.Each(ctx, len(frames), func(i int) error {
		set := []int{frames[i].RowParameter, frames[i].ColumnParameter}
		if err := a.checkMatrix(set); err != nil {
			return err
		}
		excerpts[i] = a.excerpt(set, frames[i].Cells, exclusions.Feasible(set), negatives)
		return nil
	})
	return excerpts, err
}

func (a *Audit) excerpt(set []int, cells int, feasible bitset.Set, negatives []int32) Excerpt {
	e := Excerpt{SetCoverage: SetCoverage{Parameters: lists.Ascending(set)}}
	gaps := slices.Clone(feasible)
	for row := range a.counted.All() {
		if rank, earned := a.earnedRank(row, set, negatives); earned && gaps.Has(rank) {
			gaps.Remove(rank)
			e.Firsts = append(e.Firsts, row+1)
		}
	}
	e.Count = Count{Covered: int64(len(e.Firsts)), Feasible: int64(feasible.Count())}
	waived := make(bitset.Set, len(gaps))
	if a.waived != nil {
		a.waived.MarkSet(set, gaps, waived)
		e.Waived = int64(waived.Count())
		gaps.Subtract(waived)
	}

	height, width := a.space.Layout.Sizes[set[0]], a.space.Layout.Sizes[set[1]]
	e.Rows, e.Columns = worstPart(gaps, height, width, cells)
	e.Cells = make([]Usage, 0, len(e.Rows)*len(e.Columns))
	for _, row := range e.Rows {
		for _, column := range e.Columns {
			rank := row*width + column
			e.Cells = append(e.Cells, Usage{Feasible: feasible.Has(rank), Waived: waived.Has(rank)})
		}
	}

	rowAt, columnAt := positionsOf(e.Rows, height), positionsOf(e.Columns, width)
	for row := range a.counted.All() {
		if _, earned := a.earnedRank(row, set, negatives); !earned {
			continue
		}
		down, across := rowAt[a.Suite.Cells[set[0]][row]], columnAt[a.Suite.Cells[set[1]][row]]
		if down >= 0 && across >= 0 {
			e.Cells[down*len(e.Columns)+across].addTest(row)
		}
	}
	return e
}

// worstPart picks the rows with most gaps, and then the columns with most gaps in those. It is as near a square as the matrix allows.
func worstPart(gaps bitset.Set, height, width, cells int) (rows, columns []int) {
	if height*width <= cells {
		return lists.UpTo(height), lists.UpTo(width)
	}
	side := int(math.Sqrt(float64(cells)))
	gapsByRow := make([]int, height)
	row := 0
	for rank := range gaps.All() {
		for rank >= (row+1)*width {
			row++
		}
		gapsByRow[row]++
	}
	rows = indexesOfLargest(gapsByRow, max(side, cells/width, 1))

	gapsByColumn := make([]int, width)
	for _, row := range rows {
		for column := range width {
			if gaps.Has(row*width + column) {
				gapsByColumn[column]++
			}
		}
	}
	return rows, indexesOfLargest(gapsByColumn, max(cells/len(rows), 1))
}

// indexesOfLargest returns those of up to n counts, ascending.
func indexesOfLargest(counts []int, n int) []int {
	indexes := lists.UpTo(len(counts))
	slices.SortStableFunc(indexes, func(i, j int) int { return counts[j] - counts[i] })
	return lists.Ascending(lists.First(indexes, n))
}

// positionsOf returns where each of so many values stands among those that are shown, or -1.
func positionsOf(shown []int, values int) []int {
	positions := slices.Repeat([]int{-1}, values)
	for position, value := range shown {
		positions[value] = position
	}
	return positions
}
