package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/tway/tway/internal/lists"
)

// lineChart labels each line once, in a key on its right, with a figure and a note.
type lineChart struct {
	x, y    plot.Axis
	heading string // over the key
	lines   []line
	bands   []band
	marks   []Mark
}

type line struct {
	plotter.Line
	dotted       bool // at each point
	figure, note string
}

// band is an area behind the lines, which the legend names.
type band struct {
	name    string
	colour  color.RGBA
	outline plotter.XYs
}

func newLine(points plotter.XYs, colour color.RGBA, dashes []vg.Length) line {
	return line{Line: plotter.Line{XYs: points, LineStyle: draw.LineStyle{Color: colour, Width: 2, Dashes: dashes}}}
}

func (l line) end() plotter.XY { return l.XYs[len(l.XYs)-1] }

// thinTolerance, a share of an axis, is about a pixel on a slide.
const thinTolerance = 0.001

// thin leaves out the points of a line that lie within thinTolerance of one that is kept.
func (c lineChart) thin(points plotter.XYs) plotter.XYs {
	kept := plotter.XYs{points[0]}
	for i := 2; i < len(points); i++ {
		next, last := points[i], kept[len(kept)-1]
		across := math.Abs(c.x.Norm(next.X) - c.x.Norm(last.X))
		up := math.Abs(c.y.Norm(next.Y) - c.y.Norm(last.Y))
		if max(across, up) > thinTolerance {
			kept = append(kept, points[i-1])
		}
	}
	return append(kept, points[len(points)-1])
}

func (c lineChart) figure(vg.Length) figure {
	const ringRadius, endRadius, dotRadius, minPlotPerKey = 5, 3.5, 2.8, 1.1
	p := newPlot(c.x, c.y)
	for _, b := range c.bands {
		area := &plotter.Polygon{XYs: []plotter.XYs{b.outline}, Color: b.colour, LineStyle: draw.LineStyle{Color: b.colour}}
		p.Add(area)
		if b.name != "" {
			p.Legend.Add(b.name, area)
		}
	}
	grid := &plotter.Grid{Horizontal: gridLine}
	if hasNumbers := c.x.Tick.Length > 0; hasNumbers {
		grid.Vertical = gridLine
	}
	k := c.newKey()
	p.Add(grid, overlay{draw: k.draw, right: k.width, top: lineHeight(noteText) + gap})
	for _, l := range k.topFirst {
		p.Add(&l.Line, dots(l.Color, endRadius, l.end()))
		if l.dotted {
			p.Add(dots(l.Color, dotRadius, l.XYs...))
		}
	}
	// A mark is a ring, with its text at the foot of a guide, where rising lines leave room.
	for _, m := range c.marks {
		at, foot := plotter.XY{X: m.X, Y: m.Y}, plotter.XY{X: m.X, Y: c.y.Min}
		p.Add(&plotter.Line{XYs: plotter.XYs{foot, at}, LineStyle: axisLine}, dots(ink, ringRadius, at), dots(white, dotRadius, at))
		p.Add(labelAt(foot, vg.Point{X: gap, Y: 2 * gap}, strongText, plain(m.Text)))
	}
	p.Legend.Top = false
	p.Legend.XOffs = -k.width - gap
	p.Legend.YOffs = 5 * gap // above the texts of marks
	return figure{Plot: p, least: vg.Point{X: minPlotPerKey * k.width}}
}

func dots(colour color.Color, radius vg.Length, at ...plotter.XY) *plotter.Scatter {
	return &plotter.Scatter{XYs: at, GlyphStyle: draw.GlyphStyle{Color: colour, Radius: radius, Shape: draw.CircleGlyph{}}}
}

// Between the plot and the text of its key are a leader and a sample of the line.
const leaderWidth, sampleWidth vg.Length = 14, 17

// key sets each line's figure and note as nearly level with its end as the others allow.
type key struct {
	heading            string
	topFirst           []line
	figure, note       text.Style
	figureWidth, width vg.Length
}

func (c lineChart) newKey() key {
	const maxLinesInFullType, smallType = 5, 9.5
	k := key{heading: c.heading, topFirst: slices.Clone(c.lines), figure: flushRight(strongText), note: labelText}
	slices.SortStableFunc(k.topFirst, func(a, b line) int { return cmp.Compare(b.end().Y, a.end().Y) })
	if len(c.lines) > maxLinesInFullType {
		k.figure.Font.Size = smallType
		k.note.Font.Size = smallType
	}
	k.figureWidth = widest(k.figure, lists.Map(c.lines, func(l line) string { return l.figure })) + gap
	noteWidth := widest(k.note, lists.Map(c.lines, func(l line) string { return l.note }))
	k.width = leaderWidth + max(sampleWidth+k.figureWidth+gap+noteWidth, noteText.Width(c.heading))
	return k
}

func (k key) draw(c draw.Canvas, p *plot.Plot) {
	left := c.Max.X + leaderWidth
	c.FillText(noteText, vg.Point{X: left, Y: c.Max.Y + lineHeight(noteText)}, k.heading)
	ends := lists.Map(k.topFirst, func(l line) vg.Point { return onCanvas(c, p, l.end()) })
	figureRight := left + sampleWidth + k.figureWidth
	for i, y := range spread(ends, lineHeight(k.note), c.Min.Y) {
		l := k.topFirst[i]
		c.StrokeLines(leaderLine, []vg.Point{ends[i], {X: c.Max.X + 3, Y: ends[i].Y}, {X: left - 2, Y: y}})
		c.StrokeLine2(l.LineStyle, left, y, left+sampleWidth, y)
		c.FillText(k.figure, vg.Point{X: figureRight, Y: y}, l.figure)
		c.FillText(k.note, vg.Point{X: figureRight + gap, Y: y}, l.note)
	}
}

// spread finds heights near those of the points, which come top first, at
// least pitch apart and not below bottom.
func spread(points []vg.Point, pitch, bottom vg.Length) []vg.Length {
	ys := lists.Map(points, func(p vg.Point) vg.Length { return p.Y })
	for i := 1; i < len(ys); i++ {
		ys[i] = min(ys[i], ys[i-1]-pitch)
	}
	for i := len(ys) - 1; i >= 0; i-- {
		ys[i] = max(ys[i], bottom)
		bottom = ys[i] + pitch
	}
	return ys
}
