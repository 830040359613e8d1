package plots

import (
	"cmp"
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
	x       axis
	columns [][]bar
	legend  []look
	// tracked puts each bar on a track as long as the axis, with its text in
	// columns beyond. Otherwise a bar has a figure or a note, which follows it.
	tracked bool
}

// bar is a row of a barChart, or with only a heading the start of a group.
type bar struct {
	heading, name  string
	length, waived float64
	look           look // one with a mark stands in for a bar
	figure, note   string
	figureColour   color.RGBA // ink if not set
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
	*typesetter
	rows                   int // of the longest column
	strong, regular        textKind
	figureWidth, textWidth vg.Length
}

func (c barChart) figure(t *typesetter, _ vg.Length) figure {
	const (
		maxPitch, gutter = 56, 14
		// The least length of the axis, in one column and in several.
		minAlone, minBeside = 160, 45
	)
	l := c.layOut(t)
	least := vg.Point{X: minAlone, Y: vg.Length(l.rows) * l.regular.lineHeight()}
	most := vg.Point{Y: vg.Length(l.rows) * maxPitch}
	p := t.newPlot()
	legendWidth := addLegend(p, c.legend)
	if len(c.columns) == 1 {
		l.addColumn(p, c.columns[0], legendWidth)
		return figure{Plot: p, least: least, most: most}
	}

	// Each column is a plot of its own, and aligning them gives their bars one scale.
	var columns []*plot.Plot
	least.X = 0
	for _, bars := range c.columns {
		column := t.newPlot()
		column.BackgroundColor = nil
		l.addColumn(column, bars, 0)
		columns = append(columns, column)
		least.X += t.room(l.regular, barNames(bars)...) + minBeside + l.textWidth + gutter
	}
	p.HideAxes()
	p.Add(overlay{right: legendWidth, draw: func(canvas draw.Canvas, _ *plot.Plot) {
		tiles := draw.Tiles{Rows: 1, Cols: len(columns), PadX: gutter}
		for i, tile := range plot.Align([][]*plot.Plot{columns}, tiles, canvas)[0] {
			columns[i].Draw(tile)
		}
	}})
	return figure{Plot: p, least: least}
}

func barNames(bars []bar) []string { return lists.Map(bars, func(b bar) string { return b.name }) }

func (c barChart) layOut(t *typesetter) barLayout {
	const fewRows, largeType = 9, 13
	l := barLayout{barChart: c, typesetter: t, rows: slices.Max(lists.Map(c.columns, func(bars []bar) int { return len(bars) }))}
	size := max(9, nameSize(l.rows))
	if l.rows <= fewRows && len(c.columns) == 1 {
		size = largeType
	}
	l.strong = strongText.sized(size)
	l.regular = labelText.sized(size)
	var noteWidth vg.Length
	for _, b := range slices.Concat(c.columns...) {
		l.figureWidth = max(l.figureWidth, t.room(l.strong, b.figure)+gap)
		noteWidth = max(noteWidth, t.room(l.regular, b.note)+gap)
	}
	l.textWidth = l.figureWidth + noteWidth + gap
	if !c.tracked {
		// Only a long bar pushes its text beyond the axis.
		l.textWidth = max(noteWidth, l.figureWidth/2)
	}
	return l
}

func (l barLayout) addColumn(p *plot.Plot, bars []bar, margin vg.Length) {
	p.Add(&plotter.Grid{Vertical: gridLine}, overlay{right: l.textWidth + margin, draw: func(c draw.Canvas, p *plot.Plot) {
		for row, b := range bars {
			l.drawBar(c, p, b, float64(row))
			l.drawTexts(c, p, b, float64(row))
		}
	}})
	names := make([]string, l.rows)
	copy(names, barNames(bars))
	l.x.applyTo(&p.X)
	rowAxis("", names).applyTo(&p.Y)
	p.Y.Tick.Label.Font.Size = l.regular.size
	p.Y.Padding = gap / 2
}

// thickness is that of each bar on a canvas.
func (l barLayout) thickness(c draw.Canvas) vg.Length { return 0.76 * c.Size().Y / vg.Length(l.rows) }

// markSide is that of the square that stands in for a bar, lest it read as a short one.
func (l barLayout) markSide(c draw.Canvas) vg.Length { return min(l.thickness(c), 16) }

func (l barLayout) drawBar(c draw.Canvas, p *plot.Plot, b bar, row float64) {
	if b.heading != "" {
		return
	}
	if b.look.mark != nil {
		side := l.markSide(c)
		middle := onCanvas(c, p, plotter.XY{Y: row}).Add(vg.Point{X: side / 2})
		b.look.Thumbnail(around(c, middle, vg.Point{X: side, Y: side}))
		return
	}
	segment := func(length float64, colour color.RGBA) *plotter.BarChart {
		if length > 0 {
			length = max(length, l.x.max/c.Size().X.Points()) // a little must not look like nothing
		}
		return &plotter.BarChart{Values: plotter.Values{length}, XMin: row, Width: l.thickness(c), Color: colour, Horizontal: true}
	}
	if l.tracked {
		segment(l.x.max, paleGrey).Plot(c, p)
	}
	covered := segment(b.length, b.look.colour)
	covered.Plot(c, p)
	if b.waived > 0 {
		waived := segment(b.waived, waivedLook.colour)
		waived.StackOn(covered)
		waived.Plot(c, p)
	}
}

func (l barLayout) drawTexts(c draw.Canvas, p *plot.Plot, b bar, row float64) {
	write := func(s string, kind textKind, x float64, offset vg.Length, align text.XAlignment) {
		labelAt(plotter.XY{X: x, Y: row}, vg.Point{X: offset}, l.style(kind, align), s).Plot(c, p)
	}
	figure := l.strong.coloured(cmp.Or(b.figureColour, ink))
	switch {
	case b.heading != "":
		write(b.heading, l.strong, 0, 0, text.XLeft)
	case l.tracked:
		write(b.figure, figure, l.x.max, l.figureWidth, text.XRight)
		write(b.note, l.regular, l.x.max, l.textWidth, text.XRight)
	case b.look.mark != nil:
		write(b.figure, figure, 0, l.markSide(c)+gap/2, text.XLeft)
	default:
		write(b.note, l.regular, b.length, gap/2, text.XLeft)
	}
}
