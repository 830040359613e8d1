package xlsx

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// rowWriter writes the rows of the edited sheet.
type rowWriter struct {
	*editor
	sheetData *element
	used      formula.Range // by the cells so far

	cells   []byte // of the current row
	targets []int
}

func sortedSet(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }

func (e *editor) writeRows(ctx context.Context) {
	w := rowWriter{editor: e, sheetData: e.edited.root.child("sheetData")}
	if w.sheetData == nil {
		e.fail(damaged(fmt.Errorf("sheet %s has no rows", words.Quote(e.edited.name))))
		return
	}
	// Growing by steps would copy a large sheet many times. The spare quarter is for a new column.
	rows := make([]byte, 0, len(e.edited.data)+len(e.edited.data)/4)
	for position := 1; position <= e.lastRow() && e.err == nil; position++ {
		e.fail(ctx.Err())
		rows = w.appendRow(rows, position)
	}
	w.sheetData.content = rows
	if dimension := e.edited.root.child("dimension"); dimension != nil {
		dimension.set("ref", cmp.Or(w.used, formula.Sheet.First().Range()).String())
	}
}

func (w *rowWriter) appendRow(rows []byte, position int) []byte {
	axis := w.plan.Axes[formula.Rows]
	place, isNew := axis.Source(position)
	source := w.edited.row(place)
	w.cells = w.cells[:0]
	for _, column := range w.columnsOf(position, source, w.edited.row(w.table.Rows.Like(axis.ID(position)))) {
		w.writeCell(formula.Point{position, column}, source)
	}
	if source == nil && len(w.cells) == 0 || !formula.Sheet[formula.Rows].Has(position) {
		return rows
	}
	row := w.sheetData.sibling("row")
	if source != nil {
		row = source.tag.clone()
	}
	row.setNumber("r", position)
	row.unset("spans") // a hint, which may now be wrong
	if isNew {
		w.reveal(row, "ht", "customHeight", "s")
	}
	row.content = w.cells
	return row.appendTo(rows)
}

// reveal makes a new row or column neither hidden nor struck through. The names are those of its attributes.
func (e *editor) reveal(line *element, size, isCustom, style string) {
	line.unset("hidden", "collapsed")
	if line.get(size) != "" && floatOf(line.get(size)) == 0 {
		line.unset(size, isCustom)
	}
	if index, isStyled := line.number(style); isStyled {
		line.setNumber(style, e.styles.unstruck(index))
	}
}

// columnsOf returns the positions in a row at which there may be a cell, given the old rows that it draws on.
func (w *rowWriter) columnsOf(position int, sources ...*oldRow) []int {
	w.targets = slices.AppendSeq(w.targets[:0], maps.Keys(w.texts[position]))
	w.targets = slices.AppendSeq(w.targets, maps.Keys(w.fills[position]))
	for _, source := range slices.Compact(sources) {
		if source == nil {
			continue
		}
		for _, c := range source.cells {
			w.targets = w.plan.Axes[formula.Columns].AppendTargets(w.targets, int(c.column))
		}
	}
	return sortedSet(w.targets)
}

// writeCell is given the old row in which the cell is most likely found.
func (w *rowWriter) writeCell(at formula.Point, likely *oldRow) {
	c := w.plan.Cell(at)
	from, isFilled := w.fills.get(at)
	if !isFilled {
		from = pointOf(c.From)
	}
	if likely == nil || likely.line != from[formula.Rows] {
		likely = w.edited.row(from[formula.Rows])
	}
	old := likely.cell(from[formula.Columns])
	text, isSet := w.texts.get(at)
	isOld := !isSet && (isFilled || !c.IsNew && !c.IsVacated)
	switch {
	case old == nil && text == "":
		return
	case !formula.Sheet.Has(at):
		w.checkNothingLost(at, text != "" || isOld && old.hasContent)
		return
	case isOld:
		w.cells = w.appendOld(w.cells, w.edited, old, at)
	case text != "":
		w.cells = w.textCell(text, at, from).appendTo(w.cells)
	case !isSet && c.IsNew:
		w.cells = w.newCell(old, at).appendTo(w.cells)
	default:
		w.cells = w.emptyCell(at, w.styles.unstruck(int(old.style))).appendTo(w.cells)
	}
	w.used = cmp.Or(w.used, at.Range()).Union(at.Range())
}

// checkNothingLost lets only empty cells be pushed over the sheet's edge.
func (w *rowWriter) checkNothingLost(at formula.Point, hasContent bool) {
	for d, lines := range []string{formula.Rows: "rows", formula.Columns: "columns"} {
		if limits := formula.Sheet[d]; hasContent && !limits.Has(at[d]) {
			w.fail(fmt.Errorf("a sheet holds up to %s %s; write CSV or Parquet", words.Number(limits.Len()), lines))
		}
	}
}

// appendOld writes an old cell at a position.
func (e *editor) appendOld(out []byte, s *oldSheet, c *oldCell, at formula.Point) []byte {
	if !c.needsWriting() {
		out = append(out, s.data[c.start:c.nameStart]...)
		out = append(at.Append(append(out, ` r="`...)), '"')
		return append(out, s.data[c.nameEnd:c.end]...)
	}
	var tree *element
	if c.formula != nil {
		tree = c.formula.rewritten()
	} else {
		var err error
		if tree, err = c.parse(s.data); err != nil {
			e.fail(damaged(err))
			return out
		}
	}
	if c.isStale {
		dropResult(tree)
	}
	tree.set("r", at.String())
	return tree.appendTo(out)
}

func (c *oldCell) needsWriting() bool {
	return c.isStale || c.formula != nil && c.formula.needsWriting()
}

func (w *rowWriter) emptyCell(at formula.Point, style int) *element {
	cell := w.sheetData.sibling("c")
	cell.set("r", at.String())
	if style != 0 {
		cell.setNumber("s", style)
	}
	return cell
}

var cellTypes = map[cellKind]string{booleanCell: "b", dateCell: "d"}

func (w *rowWriter) textCell(text string, at, from formula.Point) *element {
	v := w.valueFor(text, at, from)
	if v.isString() {
		cell := w.emptyCell(at, w.styles.unstruck(w.styleOf(from)))
		putString(cell, withEscapes(text, ""))
		return cell
	}
	cell := w.emptyCell(at, w.styles.variant(w.styleOf(from), v.formatOf))
	if name := cellTypes[v.kind]; name != "" {
		cell.set("t", name)
	}
	cell.add("v").setText(v.stored)
	return cell
}

// styleOf returns that of an old cell. One that the file leaves out has its row's, or else its column's.
func (w *rowWriter) styleOf(place formula.Point) int {
	row := w.edited.row(place[formula.Rows])
	if c := row.cell(place[formula.Columns]); c != nil {
		return int(c.style)
	}
	if row != nil && isTrue(row.tag.get("customFormat")) {
		style, _ := row.tag.number("s")
		return style
	}
	return w.edited.columnStyle(place[formula.Columns])
}

// newCell returns a cell of a new line for which no text is set: empty, or with the formula of the one it is like.
func (w *rowWriter) newCell(like *oldCell, at formula.Point) *element {
	style := w.styles.unstruck(int(like.style))
	d, justOne := newDimension(w.plan.IDs(at))
	if !justOne || !w.plan.HoldsTests(d) || !w.isFilledAlong(like.formula, d) {
		return w.emptyCell(at, style)
	}
	filled, err := w.plan.Fill(like.formula.old, d, like.formula.site.Cell, at)
	if err != nil { // in which case the old tests have lost the formula too
		return w.emptyCell(at, style)
	}
	cell := like.formula.withFormula(filled, at.Range())
	cell.set("r", at.String())
	cell.setNumber("s", style)
	dropResult(cell)
	w.loseResult(like.formula)
	return cell
}

// isFilledAlong reports whether a formula, which may be nil, is one that each test has.
// One beside the table is, if the test before has it too, as in a row of totals.
func (w *rowWriter) isFilledAlong(c *formulaCell, d formula.Dimension) bool {
	if c == nil || c.results.Size() > 1 || c.kind() == "dataTable" || c.old.String() == "" {
		return false
	}
	if w.plan.InTable(c.site) {
		return true
	}
	var step formula.Point
	step[d] = 1
	previous := c.site.Cell.Minus(step)
	if !formula.Sheet.Has(previous) {
		return false
	}
	other := w.edited.cell(previous)
	return other != nil && other.formula != nil && other.formula.old.Translate(step).String() == c.old.String()
}
