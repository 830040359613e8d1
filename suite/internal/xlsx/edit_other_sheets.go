package xlsx

import (
	"cmp"
	"slices"

	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// writeFormulasElsewhere splices the cells that change into the other sheets.
func (e *editor) writeFormulasElsewhere() {
	for _, s := range e.worksheets() {
		if s != e.edited && len(s.formulas) > 0 {
			e.spliceCells(s)
		}
	}
}

func (e *editor) spliceCells(s *oldSheet) {
	type change struct {
		place formula.Point
		*oldCell
	}
	var changes []change
	for place, c := range s.cellsIn(formula.Sheet) {
		if c.needsWriting() {
			changes = append(changes, change{place, c})
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.start, b.start) })
	var rows []byte
	copied := s.rowsExtent.start
	for _, c := range changes {
		rows = append(rows, s.data[copied:c.start]...)
		rows = e.appendOld(rows, s, c.oldCell, c.place)
		copied = int(c.end)
	}
	rows = append(rows, s.data[copied:s.rowsExtent.end]...)
	if sheetData := s.root.child("sheetData"); sheetData != nil {
		sheetData.content = rows
	}
}
