package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tway/tway/internal/lists"
)

// Lengths in a grid, and sizes of its type.
const (
	cellPadding                 = 3
	maxCellWidth, maxCellHeight = 150, 80 // unless the names need more
	minCellType, maxCellType    = 8, 15
)

// grid is a table of coloured cells with named rows and columns. It is the
// plotter.GridXYZ of a heat map, and its looks are the palette.
type grid struct {
	rowTitle, columnTitle string
	rows, columns         []string
	looks                 []look
	cells                 []cell // row after row
	// legend lists some of the looks. It needs no room of its own if the top right corner is blank.
	legend        []look
	cornerIsBlank bool
}

type cell struct {
	look         int
	figure, note string
	// quiet cells should not draw the eye.
	quiet bool
}

func (g grid) Dims() (columns, rows int) { return len(g.columns), len(g.rows) }
func (g grid) X(column int) float64      { return float64(column) }
func (g grid) Y(row int) float64         { return float64(row) }

func (g grid) Z(column, row int) float64 { return float64(g.cells[row*len(g.columns)+column].look) }

func (g grid) Colors() []color.Color {
	return lists.Map(g.looks, func(l look) color.Color { return l.colour })
}

// inUse lists those of the looks that some cell has.
func (g grid) inUse(looks ...int) (used []look) {
	for _, l := range looks {
		if slices.ContainsFunc(g.cells, func(c cell) bool { return c.look == l }) {
			used = append(used, g.looks[l])
		}
	}
	return used
}

func (g grid) figure(width vg.Length) figure {
	names := sized(labelText, nameSize(max(len(g.rows), len(g.columns))))
	// Without Min and Max, a heat map whose cells are all alike is blank.
	colours := &plotter.HeatMap{GridXYZ: g, Palette: g, Min: 0, Max: float64(len(g.looks) - 1)}
	p := newPlot(namedAxis(g.columnTitle, g.columns, names.Font.Size), rowAxis(g.rowTitle, g.rows, names.Font.Size), colours)
	margin := addLegend(p, g.legend)
	least := vg.Point{Y: p.Legend.Rectangle(draw.Canvas{}).Size().Y}
	if g.cornerIsBlank {
		margin = 0
		least.Y *= 1.5 // or the legend would reach the cells
	}
	p.Add(overlay{right: margin, draw: g.drawCells})
	slantNames(p, g.columns, width, margin)

	rows, columns := vg.Length(len(g.rows)), vg.Length(len(g.columns))
	least.X = columns * (widest(sized(labelText, minCellType), g.figures()) + cellPadding)
	most := vg.Point{
		X: max(columns*max(maxCellWidth, widest(names, g.columns)+gap), strongText.Width(g.columnTitle)),
		Y: max(rows*maxCellHeight, strongText.Width(g.rowTitle), least.Y),
	}
	return figure{Plot: p, least: least, most: most}
}

func (g grid) figures() []string { return lists.Map(g.cells, func(c cell) string { return c.figure }) }

// cellStyles finds the largest type in which the figures fit a cell, and whether all the notes fit too.
func (g grid) cellStyles(size vg.Point) (figure, note text.Style, withNotes bool) {
	const shareOfWidth, shareOfHeight, noteScale = 0.7, 0.42, 0.75
	widthPerPoint := widest(labelText, g.figures()) / labelText.Font.Size
	points := min(maxCellType, shareOfWidth*size.X/max(1, widthPerPoint), shareOfHeight*size.Y)
	figure = centred(sized(labelText, max(minCellType, points)))
	note = sized(figure, max(minCellType, noteScale*points))
	noteWidth := widest(note, lists.Map(g.cells, func(c cell) string { return c.note }))
	notesFit := noteWidth+cellPadding <= size.X && lineHeight(figure)+lineHeight(note)+cellPadding <= size.Y
	return figure, note, noteWidth > 0 && notesFit
}

// drawCells adds borders, marks and texts to the heat map's colours.
func (g grid) drawCells(c draw.Canvas, p *plot.Plot) {
	size := vg.Point{X: c.Size().X / vg.Length(len(g.columns)), Y: c.Size().Y / vg.Length(len(g.rows))}
	border := draw.LineStyle{Color: white, Width: min(2, size.Y/14)}
	for i := 1; i < len(g.columns); i++ {
		x := c.Min.X + vg.Length(i)*size.X
		c.StrokeLine2(border, x, c.Min.Y, x, c.Max.Y)
	}
	for i := 1; i < len(g.rows); i++ {
		y := c.Min.Y + vg.Length(i)*size.Y
		c.StrokeLine2(border, c.Min.X, y, c.Max.X, y)
	}
	figure, note, withNotes := g.cellStyles(size)
	for i, cell := range g.cells {
		middle := onCanvas(c, p, plotter.XY{X: g.X(i % len(g.columns)), Y: g.Y(i / len(g.columns))})
		look := g.looks[cell.look]
		look.drawMark(around(c, middle, size))
		style := coloured(figure, inkOn(look.colour))
		if cell.quiet {
			style.Color = grey
		} else if withNotes {
			style.Font.Weight = strongText.Font.Weight
		}
		if withNotes {
			c.FillText(coloured(note, style.Color), middle.Sub(vg.Point{Y: lineHeight(figure) / 2}), cell.note)
			middle.Y += lineHeight(note) / 2
		}
		c.FillText(style, middle, cell.figure)
	}
}
