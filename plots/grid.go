package plots

import (
	"math"
	"slices"
)

const (
	maxGridSide = 400
	// Cells hold figures if there are at most maxFigures, and a row of them
	// takes at most maxRowDigits characters: 25 times "100.0%".
	maxFigures, maxRowDigits = 2500, 150
	cellPadding              = 4
	minCellSide, minCellType = 12, 8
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
	// side draws in a strip of sideWidth on the right; it may be nil.
	side func(p *page, b box)
}

const sideWidth, sideHeight = 104, 150

type cellText struct{ figure, note string }

func newGrid(rows, columns []string, looks []look) *grid {
	g := &grid{rows: shortNames(rows), columns: shortNames(columns), looks: looks, cells: make([]uint8, len(rows)*len(columns))}
	if len(g.cells) <= maxFigures {
		g.texts = make([]cellText, len(g.cells))
	}
	return g
}

func (g *grid) set(row, column int, look uint8, text cellText) {
	i := row*len(g.columns) + column
	if g.cells[i] = look; g.texts != nil {
		g.texts[i] = text
	}
}

func (g *grid) hasFigures() bool {
	tooLong := func(t cellText) bool { return len(t.figure)*len(g.columns) > maxRowDigits }
	return g.texts != nil && !slices.ContainsFunc(g.texts, tooLong)
}

func (g *grid) figures() []string {
	return mapped(g.texts, func(t cellText) string { return t.figure })
}

func (g *grid) draw(p *page, area box) size {
	const titleRoom, maxCellWidth, maxCellHeight = 22, 150, 80
	rows, columns := float64(len(g.rows)), float64(len(g.columns))
	names := labelText.sized(min(labelText.size, max(minCellType, math.Floor(160/max(rows, columns)))))
	least := size{evenAbove(math.Sqrt2 * names.size), max(minCellSide, evenAbove(names.lineHeight()))}
	if g.hasFigures() {
		least.width = max(least.width, evenAbove(p.fonts.room(labelText.sized(minCellType), g.figures()...)+cellPadding))
	}

	namesWidth := p.fonts.room(names, g.rows...) + gap
	room := box{area.left + titleRoom + namesWidth, area.top, area.right, area.bottom - titleRoom}
	if g.side != nil {
		room.right -= sideWidth
	}
	columnWidth, namesHeight := p.fonts.room(names, g.columns...), names.lineHeight()+gap
	slanted := columnWidth+gap > evenBelow(room.width()/columns)
	if slanted {
		reach := (columnWidth + names.size) / math.Sqrt2
		namesHeight, room.left = reach+gap, max(room.left, area.left+titleRoom+reach)
	}
	room.bottom -= namesHeight
	need := size{
		max(columns*least.width, p.fonts.room(strongText, g.columnTitle)) + 1,
		max(rows*least.height, p.fonts.room(strongText, g.rowTitle), sideHeight) + 1,
	}
	if shortfall := room.lacks(need); !shortfall.none() {
		return shortfall
	}

	// Even sides and whole corners keep the numbers in an SVG short.
	cell := size{min(max(maxCellWidth, evenAbove(columnWidth+gap)), evenBelow(room.width()/columns)), min(maxCellHeight, evenBelow(room.height()/rows))}
	cell.height = min(cell.height, max(least.height, cell.width))
	left, top := math.Round(room.centre().x-columns*cell.width/2), math.Round(room.centre().y-rows*cell.height/2)
	table := box{left, top, left + columns*cell.width, top + rows*cell.height}
	p.grid = table
	cells{g.cells, len(g.columns), point{left, top}, cell}.draw(p, g.looks)
	if g.hasFigures() {
		g.drawTexts(p, table, cell)
	}
	g.drawNames(p, table, cell, names, slanted)
	middle := table.centre()
	p.writeTurned(g.rowTitle, strongText, point{left - (room.left - area.left) + gap, middle.y}, centred, 90)
	p.write(g.columnTitle, strongText, point{middle.x, table.bottom + namesHeight + titleRoom - 8}, centred)
	if g.side != nil {
		half := max(sideHeight, min(table.height(), 2*sideHeight)) / 2
		top := min(table.top, middle.y-half)
		g.side(p, box{table.right, top, table.right + sideWidth, top + 2*half})
	}
	return size{}
}

func evenAbove(length float64) float64 { return 2 * math.Ceil(length/2) }
func evenBelow(length float64) float64 { return 2 * math.Floor(length/2) }

func (g *grid) drawNames(p *page, table box, cell size, style textStyle, slanted bool) {
	for i, name := range g.rows {
		p.write(name, style, point{table.left - gap, table.top + (float64(i)+0.5)*cell.height}, flushRight)
	}
	for i, name := range g.columns {
		x := table.left + (float64(i)+0.5)*cell.width
		if slanted {
			p.writeTurned(name, style, point{x, table.bottom + gap}, flushRight, 45)
		} else {
			p.write(name, style, point{x, table.bottom + gap + style.size/2}, centred)
		}
	}
}

// drawTexts writes the figures in the largest type that fits, and the notes if they all fit too.
func (g *grid) drawTexts(p *page, table box, cell size) {
	const maxCellType = 15
	perPoint := max(1, p.fonts.room(labelText.sized(1), g.figures()...))
	figure := labelText.sized(max(minCellType, math.Floor(min(maxCellType, 0.7*cell.width/perPoint, 0.42*cell.height))))
	note := figure.sized(max(minCellType, math.Floor(0.75*figure.size)))
	notes := mapped(g.texts, func(t cellText) string { return t.note })
	withNotes := slices.ContainsFunc(notes, func(text string) bool { return text != "" }) &&
		p.fonts.room(note, notes...)+cellPadding <= cell.width && figure.lineHeight()+note.lineHeight()+cellPadding <= cell.height
	figure.bold = withNotes && p.fonts.room(strongText.sized(figure.size), g.figures()...)+cellPadding <= cell.width
	for i, text := range g.texts {
		row, column := i/len(g.columns), i%len(g.columns)
		at := point{table.left + (float64(column)+0.5)*cell.width, table.top + (float64(row)+0.5)*cell.height}
		figure.colour = inkOn(g.looks[g.cells[i]].colour)
		if note.colour = figure.colour; withNotes {
			p.write(text.note, note, point{at.x, at.y + figure.lineHeight()/2}, centred)
			at.y -= note.lineHeight() / 2
		}
		p.write(text.figure, figure, at, centred)
	}
}
