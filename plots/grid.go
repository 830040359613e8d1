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

func (g grid) figure(t *typesetter, width vg.Length) figure {
	p := t.newPlot()
	margin := addLegend(p, g.legend)
	if g.cornerIsBlank {
		margin = 0
	}
	// Without Min and Max, a heat map whose cells are all alike is blank.
	p.Add(&plotter.HeatMap{GridXYZ: g, Palette: g, Min: 0, Max: float64(len(g.looks) - 1)})
	p.Add(overlay{right: margin, draw: func(c draw.Canvas, p *plot.Plot) { g.drawCells(t, c, p) }})
	namedAxis(g.columnTitle, g.columns).applyTo(&p.X)
	rowAxis(g.rowTitle, g.rows).applyTo(&p.Y)
	names := labelText.sized(nameSize(max(len(g.rows), len(g.columns))))
	for _, a := range []*plot.Axis{&p.X, &p.Y} {
		a.Label.TextStyle.Font = t.style(strongText, text.XCenter).Font
		a.Tick.Label.Font.Size = names.size
		a.Padding = gap / 2
	}
	slantNames(p, g.columns, width, margin)

	figureWidth, _ := g.textWidths(t, labelText.sized(minCellType))
	rows, columns := vg.Length(len(g.rows)), vg.Length(len(g.columns))
	legendHeight := p.Legend.Rectangle(draw.Canvas{}).Size().Y
	if g.cornerIsBlank {
		legendHeight *= 1.5 // or it would reach the cells
	}
	least := vg.Point{
		X: columns * (figureWidth + cellPadding),
		Y: max(rows*names.lineHeight(), t.room(strongText, g.rowTitle), legendHeight),
	}
	most := vg.Point{
		X: max(columns*max(maxCellWidth, t.room(names, g.columns...)+gap), t.room(strongText, g.columnTitle)),
		Y: max(rows*maxCellHeight, least.Y),
	}
	return figure{Plot: p, least: least, most: most}
}

// textWidths are those of the widest figure and the widest note.
func (g grid) textWidths(t *typesetter, kind textKind) (figure, note vg.Length) {
	for _, c := range g.cells {
		figure = max(figure, t.room(kind, c.figure))
		note = max(note, t.room(kind, c.note))
	}
	return figure, note
}

// textKinds finds the largest type in which the figures fit a cell, and whether all the notes fit too.
func (g grid) textKinds(t *typesetter, size vg.Point) (figure, note textKind, withNotes bool) {
	const shareOfWidth, shareOfHeight, noteScale = 0.7, 0.42, 0.75
	figurePerPoint, notePerPoint := g.textWidths(t, labelText.sized(1))
	points := min(maxCellType, shareOfWidth*size.X/max(1, figurePerPoint), shareOfHeight*size.Y)
	figure = labelText.sized(max(minCellType, points))
	note = labelText.sized(max(minCellType, noteScale*points))
	notesFitAcross := notePerPoint*note.size+cellPadding <= size.X
	notesFitBelow := figure.lineHeight()+note.lineHeight()+cellPadding <= size.Y
	withNotes = notePerPoint > 0 && notesFitAcross && notesFitBelow
	figure.bold = withNotes
	return figure, note, withNotes
}

// drawCells adds borders, marks and texts to the heat map's colours.
func (g grid) drawCells(t *typesetter, c draw.Canvas, p *plot.Plot) {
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
	figure, note, withNotes := g.textKinds(t, size)
	for i, cell := range g.cells {
		at := plotter.XY{X: g.X(i % len(g.columns)), Y: g.Y(i / len(g.columns))}
		look := g.looks[cell.look]
		look.drawMark(c, onCanvas(c, p, at), size)
		write := func(s string, kind textKind, above vg.Length) {
			kind.colour = inkOn(look.colour)
			if cell.quiet {
				kind = noteText.sized(kind.size)
			}
			labelAt(at, vg.Point{Y: above}, t.style(kind, text.XCenter), s).Plot(c, p)
		}
		if withNotes {
			write(cell.figure, figure, note.lineHeight()/2)
			write(cell.note, note, -figure.lineHeight()/2)
		} else {
			write(cell.figure, figure, 0)
		}
	}
}
