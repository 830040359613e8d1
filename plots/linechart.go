package plots

import (
	"cmp"
	"slices"

	"github.com/tway/tway/internal/lists"
)

// lineChart has a key on its right, with a figure and a note for the end of each line.
type lineChart struct {
	x, y    axis
	heading string // over the key
	lines   []line
}

// line has its points as shares of the two axes.
type line struct {
	pen
	shares       path
	band         path // a polygon behind the line, or nil
	dots         path
	figure, note string
}

func (l line) end() point { return l.shares[len(l.shares)-1] }

// leaderWidth is the room for the thin lines that lead from the plot to the key.
const leaderWidth = 22

// keyLayout is the type and the widths of a line chart's key.
type keyLayout struct {
	figure, note       textStyle
	figureWidth, width float64
}

func (k keyLayout) pitch() float64 { return k.note.lineHeight() }

func (c lineChart) measureKey(f *fonts) keyLayout {
	const maxLinesInFullType, smallType = 6, 9
	k := keyLayout{figure: strongText, note: labelText}
	if len(c.lines) > maxLinesInFullType {
		k.figure = k.figure.sized(smallType)
		k.note = k.note.sized(smallType)
	}
	k.figureWidth = f.room(k.figure, lists.Map(c.lines, func(l line) string { return l.figure })...)
	noteWidth := f.room(k.note, lists.Map(c.lines, func(l line) string { return l.note })...)
	k.width = leaderWidth + max(k.figureWidth+gap+noteWidth, f.room(noteText, c.heading))
	return k
}

func (c lineChart) draw(p *page, area box) size {
	const minYAxisWidth, headingHeight, minPlotPerKey = 54, 20, 1.3
	key := c.measureKey(p.fonts)
	yAxisWidth := max(minYAxisWidth, p.fonts.room(noteText, c.y.ticks...)+4*gap)
	plot := box{
		left:   area.left + yAxisWidth,
		top:    area.top + headingHeight,
		right:  area.right - key.width,
		bottom: area.bottom - axisHeight,
	}
	need := size{
		width:  max(c.x.minWidth(p.fonts), minPlotPerKey*key.width),
		height: max(p.fonts.room(labelText, c.y.title), key.pitch()*float64(len(c.lines))),
	}
	if shortfall := plot.shortfall(need); shortfall.isPositive() {
		return shortfall
	}

	for _, l := range c.lines {
		if l.band != nil {
			p.add(pen{colour: tint(l.colour)}, lists.Map(l.band, plot.at))
		}
	}
	c.y.drawBeside(p, plot, area.left)
	c.x.drawBelow(p, plot)
	topFirst := slices.Clone(c.lines)
	slices.SortStableFunc(topFirst, func(a, b line) int { return cmp.Compare(b.end().y, a.end().y) })
	key.draw(p, plot, c.heading, topFirst)
	for _, l := range topFirst {
		l.draw(p, plot)
	}
	return size{}
}

func (k keyLayout) draw(p *page, plot box, heading string, topFirst []line) {
	const bulletRadius = 2.5
	left := plot.right + leaderWidth
	p.write(heading, noteText, point{left, plot.top - 16}, flushLeft)
	ends := lists.Map(topFirst, func(l line) point { return plot.at(l.end()) })
	for i, y := range spread(ends, k.pitch(), plot.bottom) {
		l := topFirst[i]
		bend := point{plot.right + 3, ends[i].y}
		bullet := point{left - gap, y}
		p.add(leaderPen, path{ends[i], bend, bullet})
		p.add(pen{colour: l.colour}, circle(bullet, bulletRadius))
		p.write(l.figure, k.figure, point{left + k.figureWidth, y}, flushRight)
		p.write(l.note, k.note, point{left + k.figureWidth + gap, y}, flushLeft)
	}
}

func (l line) draw(p *page, plot box) {
	const endRadius, dotRadius = 3.5, 3
	solid := pen{colour: l.colour}
	p.add(l.pen, lists.Map(l.shares, plot.at))
	p.add(solid, circle(plot.at(l.end()), endRadius))
	p.add(solid, lists.Map(l.dots, func(dot point) path { return circle(plot.at(dot), dotRadius) })...)
}

// spread finds heights near those of the points, which come top first, at
// least pitch apart and not below bottom.
func spread(points []point, pitch, bottom float64) []float64 {
	ys := lists.Map(points, func(p point) float64 { return p.y })
	for i := 1; i < len(ys); i++ {
		ys[i] = max(ys[i], ys[i-1]+pitch)
	}
	for i := len(ys) - 1; i >= 0; i-- {
		ys[i] = min(ys[i], bottom)
		bottom = ys[i] - pitch
	}
	return ys
}
