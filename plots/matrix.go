package plots

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
)

// The looks of a matrix's cells.
const (
	coveredPair uint8 = iota
	missingPair
	infeasiblePair
)

// Matrix charts every pair of values of two parameters as covered, missing or
// infeasible. It holds up to 400 values of each.
func Matrix(m metrics.Matrix) (*Chart, error) {
	if len(m.RowValues) == 0 || len(m.Cells) != len(m.RowValues) {
		return nil, fmt.Errorf("cannot plot %s for the %s of parameter %s",
			words.Count(len(m.Cells), "row"), words.Count(len(m.RowValues), "value"), words.Quote(m.RowParameter))
	}
	tooMany := checkLimit(max(len(m.RowValues), len(m.ColumnValues)), maxGridSide, "value", "group the values into classes, or list the gaps instead")
	if err := errors.Join(tooMany, checkCount(m.Count)); err != nil {
		return nil, err
	}
	looks := []look{coveredPair: {colour: paleBlue}, missingPair: missingLook, infeasiblePair: infeasibleLook}
	g := newGrid(m.RowValues, m.ColumnValues, looks)
	parameters := shortNames([]string{m.RowParameter, m.ColumnParameter})
	g.rowTitle, g.columnTitle = parameters[0], parameters[1]
	for row, usage := range m.Cells {
		if err := checkUsage(m.ColumnParameter, m.ColumnValues, usage); err != nil {
			return nil, err
		}
		for column, u := range usage {
			switch {
			case !u.Feasible:
				g.set(row, column, infeasiblePair, cellText{})
			case u.Tests == 0:
				g.set(row, column, missingPair, cellText{})
			default:
				g.set(row, column, coveredPair, cellText{figure: words.Number(u.Tests)})
			}
		}
	}
	legend := []legendEntry{{"covered", looks[coveredPair].swatch}, {"missing", looks[missingPair].swatch}}
	if g.hasFigures() {
		legend[0].text += " (number of tests)"
	}
	if slices.Contains(g.cells, infeasiblePair) {
		legend = append(legend, legendEntry{"infeasible", looks[infeasiblePair].swatch})
	}
	return &Chart{
		Title:    "Pairs of " + g.rowTitle + " × " + g.columnTitle,
		Subtitle: summary(m.Count, "pair"),
		legend:   legend,
		body:     g,
	}, nil
}
