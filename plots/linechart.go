package plots

import (
	"cmp"
	"math"
	"slices"
)

// lineChart has a figure and a note where each line ends.
type lineChart struct {
	x, y    axis
	heading string // over the figures
	lines   []line
}

type line struct {
	pen
	shares, band, dots path // of each axis
	figure, note       string
}

func (l line) end() point { return l.shares[len(l.shares)-1] }

func (c lineChart) draw(p *page, area box) size {
	const leaderWidth = 22
	yAxisWidth := max(54, p.fonts.room(noteText, c.y.ticks...)+4*gap)
	figure, note := strongText, labelText
	if len(c.lines) > 6 {
		figure, note = figure.sized(9), note.sized(9)
	}
	pitch := note.lineHeight()
	figureWidth := p.fonts.room(figure, mapped(c.lines, func(l line) string { return l.figure })...)
	noteWidth := p.fonts.room(note, mapped(c.lines, func(l line) string { return l.note })...)
	sideWidth := leaderWidth + max(figureWidth+gap+noteWidth, p.fonts.room(noteText, c.heading))
	plot := box{area.left + yAxisWidth, area.top + 20, area.right - sideWidth, area.bottom - axisHeight}
	need := size{
		max(c.x.minWidth(p.fonts), 1.3*sideWidth),
		max(p.fonts.room(labelText, c.y.title), pitch*float64(len(c.lines))),
	}
	if shortfall := plot.lacks(need); !shortfall.none() {
		return shortfall
	}

	for _, l := range c.lines {
		if l.band != nil {
			p.add(pen{colour: tint(l.colour)}, mapped(l.band, plot.at))
		}
	}
	c.y.drawBeside(p, plot, area.left)
	c.x.drawBelow(p, plot)
	left := plot.right + leaderWidth
	p.write(c.heading, noteText, point{left, plot.top - 16}, flushLeft)
	lines := slices.Clone(c.lines)
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(b.end().y, a.end().y) })
	ends := mapped(lines, func(l line) point { return plot.at(l.end()) })
	for i, y := range spread(ends, pitch, plot.bottom) {
		l := lines[i]
		p.add(leaderPen, path{ends[i], {plot.right + 3, ends[i].y}, {left - gap, y}})
		p.add(pen{colour: l.colour}, circle(point{left - gap, y}, 2.5))
		p.write(l.figure, figure, point{left + figureWidth, y}, flushRight)
		p.write(l.note, note, point{left + figureWidth + gap, y}, flushLeft)
	}
	for i, l := range lines {
		p.add(l.pen, mapped(l.shares, plot.at))
		p.add(pen{colour: l.colour}, circle(ends[i], 3.5))
		p.add(pen{colour: l.colour}, mapped(l.dots, func(dot point) path { return circle(plot.at(dot), 3) })...)
	}
	return size{}
}

// spread finds heights near those of the points, which come top first, at
// least pitch apart and not below bottom.
func spread(points []point, pitch, bottom float64) []float64 {
	ys := mapped(points, func(p point) float64 { return p.y })
	for i := 1; i < len(ys); i++ {
		ys[i] = max(ys[i], ys[i-1]+pitch)
	}
	for i := len(ys) - 1; i >= 0; i-- {
		ys[i] = min(ys[i], bottom)
		bottom = ys[i] - pitch
	}
	return ys
}

// thinTolerance, a share of an axis, is about a pixel on a slide.
const thinTolerance = 0.001

// thin is the line through n points, less those that lie within thinTolerance
// of one that is kept and those inside a level stretch.
func thin(n int, at func(i int) point) path {
	kept := path{at(0)}
	keep := func(p point) {
		if last := len(kept) - 1; last > 0 && kept[last-1].y == p.y && kept[last].y == p.y {
			kept[last] = p
		} else if p != kept[last] {
			kept = append(kept, p)
		}
	}
	previous := kept[0]
	for i := 1; i < n; i++ {
		next, last := at(i), kept[len(kept)-1]
		if max(math.Abs(next.x-last.x), math.Abs(next.y-last.y)) > thinTolerance {
			keep(previous)
		}
		previous = next
	}
	keep(previous)
	return kept
}
