package plots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// What a slide holds of a matrix.
const (
	maxMatrixRows, maxMatrixColumns = 20, 30
	maxRowDigits                    = 100 // in the figures of one row
)

var pairLooks = []look{
	coveredState:    {name: "covered (tests)", colour: rgb(0xCFE5F5)},
	missingState:    missingLook,
	waivedState:     waivedLook,
	infeasibleState: infeasibleLook,
}

// Matrix charts every pair of values of two parameters as covered, missing,
// waived or infeasible. Beyond 20 rows or 30 columns, it shows those with most gaps.
func Matrix(m metrics.Matrix) (*Chart, error) {
	isRagged := func(row []metrics.Usage) bool { return len(row) == 0 || len(row) != len(m.ColumnValues) }
	if len(m.Cells) == 0 || len(m.Cells) != len(m.RowValues) || slices.ContainsFunc(m.Cells, isRagged) {
		return nil, errors.New("a matrix needs values, and a cell for each pair of them")
	}
	if err := checkCount(m.Count); err != nil {
		return nil, err
	}
	rows, columns := worstPart(m)
	titles := shortNames([]string{m.RowParameter, m.ColumnParameter})
	g := grid{
		rowTitle:    titles[0],
		columnTitle: titles[1],
		rows:        shortNames(pick(m.RowValues, rows)),
		columns:     shortNames(pick(m.ColumnValues, columns)),
		looks:       pairLooks,
	}
	for _, usage := range pick(m.Cells, rows) {
		g.cells = append(g.cells, lists.Map(pick(usage, columns), matrixCell)...)
	}
	g.legend = slices.Concat(pairLooks[:waivedState], g.inUse(waivedState, infeasibleState))

	subtitle := summary(m.Count, m.Waived, "pair")
	if len(rows) < len(m.RowValues) || len(columns) < len(m.ColumnValues) {
		subtitle += fmt.Sprintf("; the %d × %d values with most gaps, of %s × %s",
			len(rows), len(columns), words.Number(len(m.RowValues)), words.Number(len(m.ColumnValues)))
	}
	return &Chart{Title: "Pairs of " + g.rowTitle + " × " + g.columnTitle, Subtitle: subtitle, body: g}, nil
}

// worstPart picks the rows with most gaps, and then the columns with most gaps in those rows.
func worstPart(m metrics.Matrix) (rows, columns []int) {
	rows = mostGaps(m.Cells, maxMatrixRows)
	byColumn := make([][]metrics.Usage, len(m.ColumnValues))
	mostTests := 0
	for _, usage := range pick(m.Cells, rows) {
		for column, u := range usage {
			byColumn[column] = append(byColumn[column], u)
			mostTests = max(mostTests, u.Tests)
		}
	}
	return rows, mostGaps(byColumn, min(maxMatrixColumns, maxRowDigits/len(words.Number(mostTests))))
}

// mostGaps returns the indexes of the n rows or columns with most gaps, ascending.
func mostGaps(lines [][]metrics.Usage, n int) []int {
	gaps := lists.Map(lines, func(usage []metrics.Usage) int { return int(tally(usage)[missingState]) })
	indexes := lists.UpTo(len(lines))
	slices.SortStableFunc(indexes, func(i, j int) int { return gaps[j] - gaps[i] })
	return lists.Ascending(lists.First(indexes, n))
}

func matrixCell(u metrics.Usage) cell {
	c := cell{look: stateOf(u)}
	if c.look == coveredState {
		c.figure = words.Number(u.Tests)
	}
	return c
}
