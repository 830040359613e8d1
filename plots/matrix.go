package plots

import (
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

// The looks of a matrix's cells.
const (
	coveredPair = iota
	missingPair
	waivedPair
	infeasiblePair
)

// Matrix charts every pair of values of two parameters as covered, missing,
// waived or infeasible. Beyond 20 rows or 30 columns, it shows those with most gaps.
func Matrix(m metrics.Matrix) (*Chart, error) {
	if err := checkMatrix(m); err != nil {
		return nil, err
	}
	rows, columns := worstPart(m)
	titles := shortNames([]string{m.RowParameter, m.ColumnParameter})
	g := grid{
		rowTitle:    titles[0],
		columnTitle: titles[1],
		rows:        shortNames(pick(m.RowValues, rows)),
		columns:     shortNames(pick(m.ColumnValues, columns)),
		looks: []look{
			coveredPair:    {name: "covered (tests)", colour: rgb(0xCFE5F5)},
			missingPair:    missingLook,
			waivedPair:     waivedLook,
			infeasiblePair: infeasibleLook,
		},
	}
	for _, usage := range pick(m.Cells, rows) {
		g.cells = append(g.cells, lists.Map(pick(usage, columns), matrixCell)...)
	}
	g.legend = slices.Concat(g.looks[:waivedPair], g.inUse(waivedPair, infeasiblePair))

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
	gaps := lists.Map(lines, func(usage []metrics.Usage) int { return len(lists.Filter(usage, isGap)) })
	indexes := lists.UpTo(len(lines))
	slices.SortStableFunc(indexes, func(i, j int) int { return gaps[j] - gaps[i] })
	return lists.Ascending(lists.First(indexes, n))
}

func checkMatrix(m metrics.Matrix) error {
	if len(m.RowValues) == 0 || len(m.Cells) != len(m.RowValues) {
		return fmt.Errorf("cannot plot %s for the %s of parameter %s",
			words.Count(len(m.Cells), "row"), words.Count(len(m.RowValues), "value"), words.Quote(m.RowParameter))
	}
	if err := checkWaived(m.Count, m.Waived); err != nil {
		return err
	}
	for _, row := range m.Cells {
		if err := checkUsage(m.ColumnParameter, m.ColumnValues, row); err != nil {
			return err
		}
	}
	return nil
}

func matrixCell(u metrics.Usage) cell {
	switch {
	case !u.Feasible:
		return cell{look: infeasiblePair}
	case u.Tests > 0:
		return cell{look: coveredPair, figure: words.Number(u.Tests)}
	case u.Waived:
		return cell{look: waivedPair}
	}
	return cell{look: missingPair}
}
