package plots

import (
	"slices"

	"github.com/tway/tway/internal/lists"
)

const (
	maxGridSide = 400
	// Cells hold figures only if there are at most this many,
	maxFigures = 2500
	// and a row of them takes at most this many characters: 25 times "100.0%".
	maxRowDigits = 150
)

// grid is a table of coloured cells with named rows and columns.
type grid struct {
	rowTitle, columnTitle string
	rows, columns         []string
	looks                 []look
	// cells index looks, row after row.
	cells []uint8
	// texts holds a figure, and perhaps a note, for each cell; nil if there are too many.
	texts []cellText
	// drawKey draws in a strip of keyWidth on the right; it may be nil.
	drawKey func(p *page, b box)
}

type cellText struct{ figure, note string }

func newGrid(rows, columns []string, looks []look) *grid {
	g := &grid{
		rows:    shortNames(rows),
		columns: shortNames(columns),
		looks:   looks,
		cells:   make([]uint8, len(rows)*len(columns)),
	}
	if len(g.cells) <= maxFigures {
		g.texts = make([]cellText, len(g.cells))
	}
	return g
}

func (g *grid) set(row, column int, look uint8, text cellText) {
	i := row*len(g.columns) + column
	g.cells[i] = look
	if g.texts != nil {
		g.texts[i] = text
	}
}

func (g *grid) hasFigures() bool {
	tooLong := func(t cellText) bool { return len(t.figure)*len(g.columns) > maxRowDigits }
	return g.texts != nil && !slices.ContainsFunc(g.texts, tooLong)
}

func (g *grid) figures() []string {
	return lists.Map(g.texts, func(t cellText) string { return t.figure })
}

func (g *grid) notes() []string {
	return lists.Map(g.texts, func(t cellText) string { return t.note })
}

func (g *grid) draw(p *page, area box) size {
	l, shortfall := g.layOut(p.fonts, area)
	if shortfall.isPositive() {
		return shortfall
	}
	p.grid = l.table
	placed := cells{looks: g.cells, columns: len(g.columns), corner: point{l.table.left, l.table.top}, cell: l.cell}
	placed.draw(p, g.looks)
	if g.hasFigures() {
		g.drawTexts(p, placed)
	}
	g.drawNames(p, l)
	if g.drawKey != nil {
		g.drawKey(p, l.keyBox())
	}
	return size{}
}

func (g *grid) drawNames(p *page, l gridLayout) {
	table := l.table
	for i, name := range g.rows {
		y := table.top + (float64(i)+0.5)*l.cell.height
		p.write(name, l.names, point{table.left - gap, y}, flushRight)
	}
	for i, name := range g.columns {
		x := table.left + (float64(i)+0.5)*l.cell.width
		if l.slanted {
			p.writeTurned(name, l.names, point{x, table.bottom + gap}, flushRight, 45)
		} else {
			p.write(name, l.names, point{x, table.bottom + gap + l.names.size/2}, centred)
		}
	}
	middle := table.centre()
	p.writeTurned(g.rowTitle, strongText, point{table.left - l.leftMargin + gap, middle.y}, centred, 90)
	p.write(g.columnTitle, strongText, point{middle.x, table.bottom + l.namesHeight + gridTitleRoom - 8}, centred)
}

func (g *grid) drawTexts(p *page, placed cells) {
	figure, note, withNotes := g.textStyles(p.fonts, placed.cell)
	for i, text := range g.texts {
		at := placed.centre(i%len(g.columns), i/len(g.columns))
		colour := inkOn(g.looks[g.cells[i]].colour)
		if withNotes {
			p.write(text.note, note.coloured(colour), point{at.x, at.y + figure.lineHeight()/2}, centred)
			at.y -= note.lineHeight() / 2
		}
		p.write(text.figure, figure.coloured(colour), at, centred)
	}
}
