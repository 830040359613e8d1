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

// barChart has horizontal bars, so that names and figures read level however
// many there are. Its columns are plots that share one scale.
type barChart struct {
	x       plot.Axis
	columns [][]bar
	legend  []look
	// tracked puts each bar on a track as long as the axis, with its text in
	// columns beyond. Otherwise its note follows it.
	tracked bool
}

// bar is a row of a barChart, or with only a heading the start of a group.
type bar struct {
	heading, name  string
	length, waived float64
	look           look // one with a mark stands in for a bar, and its name for the note
	figure, note   string
}

// barGroup stands under its name, if it has one.
type barGroup struct {
	name string
	bars []bar
}

// flow cuts the groups into at most a number of columns, as short as can be.
func flow(groups []barGroup, count int) [][]bar {
	for height := 2; ; height++ {
		if columns := fill(groups, height); len(columns) <= count {
			return columns
		}
	}
}

// fill fills columns of a height. It keeps a small group whole, and repeats the name of one that it cuts.
func fill(groups []barGroup, height int) (columns [][]bar) {
	const smallGroup = 10
	var column []bar
	for _, g := range groups {
		for i, b := range g.bars {
			need := 1
			if i == 0 {
				need += min(len(g.bars), smallGroup)
			}
			if len(column) > 0 && len(column)+need > height {
				columns = append(columns, column)
				column = nil
			}
			if g.name != "" && (i == 0 || column == nil) {
				column = append(column, bar{heading: g.name})
			}
			column = append(column, b)
		}
	}
	return append(columns, column)
}

// barLayout is the type and the widths that a barChart's columns share.
type barLayout struct {
	barChart
	rows                   int // of the longest column
	strong, regular        text.Style
	figureWidth, textWidth vg.Length
}

func (c barChart) figure(vg.Length) figure {
	const maxPitch, gutter, minAxisLength = 56, 14, 50
	l := c.layOut()
	if len(c.columns) == 1 {
		return figure{Plot: l.plot(c.columns[0], c.legend), most: vg.Point{Y: vg.Length(l.rows) * maxPitch}}
	}

	// Each column is a plot of its own, and aligning them gives their bars one scale.
	var columns []*plot.Plot
	var least vg.Point
	for _, bars := range c.columns {
		columns = append(columns, l.plot(bars, nil))
		least.X += widest(l.regular, barNames(bars)) + minAxisLength + l.textWidth + gutter
	}
	p := newPlot(percentAxis(""), percentAxis(""))
	p.HideAxes()
	p.Add(overlay{right: addLegend(p, c.legend), draw: func(canvas draw.Canvas, _ *plot.Plot) {
		tiles := draw.Tiles{Rows: 1, Cols: len(columns), PadX: gutter}
		for i, tile := range plot.Align([][]*plot.Plot{columns}, tiles, canvas)[0] {
			columns[i].Draw(tile)
		}
	}})
	return figure{Plot: p, least: least}
}

func barNames(bars []bar) []string { return lists.Map(bars, func(b bar) string { return b.name }) }

func (c barChart) layOut() barLayout {
	const fewRows, largeType = 9, 13
	rows := slices.Max(lists.Map(c.columns, func(bars []bar) int { return len(bars) }))
	size := max(9, nameSize(rows))
	if rows <= fewRows && len(c.columns) == 1 {
		size = largeType
	}
	l := barLayout{barChart: c, rows: rows, strong: sized(strongText, size), regular: sized(labelText, size)}
	var noteWidth vg.Length
	for _, b := range slices.Concat(c.columns...) {
		l.figureWidth = max(l.figureWidth, l.strong.Width(b.figure))
		noteWidth = max(noteWidth, l.regular.Width(b.note))
	}
	l.textWidth = l.figureWidth + noteWidth + 3*gap
	return l
}

// plot draws one column.
func (l barLayout) plot(bars []bar, legend []look) *plot.Plot {
	names := make([]string, l.rows)
	copy(names, barNames(bars))
	p := newPlot(l.x, rowAxis("", names, l.regular.Font.Size), &plotter.Grid{Vertical: gridLine})
	p.BackgroundColor = nil // or it would cover a long heading of the column before
	p.Add(overlay{right: l.textWidth + addLegend(p, legend), draw: func(c draw.Canvas, p *plot.Plot) {
		for row, b := range bars {
			l.drawRow(c, p, b, float64(row))
		}
	}})
	return p
}

func (l barLayout) drawRow(c draw.Canvas, p *plot.Plot, b bar, row float64) {
	const maxMarkSide = 16
	thickness := 0.76 * c.Size().Y / vg.Length(l.rows)
	segment := func(length float64, colour color.RGBA) *plotter.BarChart {
		if length > 0 {
			length = max(length, l.x.Max/c.Size().X.Points()) // a little must not look like nothing
		}
		return &plotter.BarChart{Values: plotter.Values{length}, XMin: row, Width: thickness, Color: colour, Horizontal: true}
	}
	write := func(s string, style text.Style, x float64, offset vg.Length) {
		labelAt(plotter.XY{X: x, Y: row}, vg.Point{X: offset}, style, s).Plot(c, p)
	}
	switch {
	case b.heading != "":
		write(b.heading, l.strong, 0, 0)
	case l.tracked:
		covered, waived := segment(b.length, b.look.colour), segment(b.waived, waivedLook.colour)
		waived.StackOn(covered)
		segment(1, paleGrey).Plot(c, p)
		covered.Plot(c, p)
		if b.waived > 0 {
			waived.Plot(c, p)
		}
		write(b.figure, flushRight(l.strong), 1, l.figureWidth+gap)
		write(b.note, flushRight(l.regular), 1, l.textWidth)
	case b.look.mark != "":
		// The mark is square, lest it read as a short bar.
		side := min(thickness, maxMarkSide)
		middle := onCanvas(c, p, plotter.XY{Y: row}).Add(vg.Point{X: side / 2})
		b.look.Thumbnail(around(c, middle, vg.Point{X: side, Y: side}))
		style := coloured(l.strong, grey)
		if b.look.colour == red {
			style.Color = red
		}
		write(b.look.name, style, 0, side+gap/2)
	default:
		segment(b.length, b.look.colour).Plot(c, p)
		write(b.note, l.regular, b.length, gap/2)
	}
}
