package plots

import (
	"image/color"
	"math"
)

// barChart has horizontal bars, so that names and figures read level however
// many there are. A long list flows into columns that share one scale.
type barChart struct {
	x    axis
	bars []bar
	// tracked puts each bar on a track as long as the axis, with its text in
	// columns beyond. Otherwise a bar has a figure or a note, which follows it.
	tracked bool
}

type bar struct {
	group, name  string // neighbours with the same group stay together
	share        float64
	look         look // one with a mark stands in for a bar
	figure, note string
	textColour   color.RGBA
}

// groupGap is the space between groups, in rows.
const groupGap = 0.5

// barMetrics are the type sizes and widths that every column shares.
type barMetrics struct {
	strong, regular           textStyle
	group, name, figure, note float64
}

func (c barChart) measure(f *fonts) barMetrics {
	points := 9.0
	if len(c.bars) <= 8 {
		points = 13
	} else if len(c.bars) <= 14 {
		points = 11
	}
	m := barMetrics{strong: strongText.sized(points), regular: labelText.sized(points)}
	widen := func(width *float64, style textStyle, text string) {
		if text != "" {
			*width = max(*width, f.room(style, text)+1.5*gap)
		}
	}
	for _, b := range c.bars {
		widen(&m.group, m.strong, b.group)
		widen(&m.name, m.regular, b.name)
		widen(&m.figure, m.strong, b.figure)
		widen(&m.note, m.regular, b.note)
	}
	if !c.tracked {
		m.figure, m.note = 0, max(m.figure, m.note)
	}
	m.note = max(m.note, c.x.overhang(f)-m.figure)
	return m
}

func (c barChart) draw(p *page, area box) size {
	const gutter, maxPitch = 24, 56
	m := c.measure(p.fonts)
	textWidth := m.group + m.name + m.figure + m.note
	minSlot := textWidth + max(c.x.minWidth(p.fonts), 110, textWidth/2) + gutter
	minPitch := m.regular.lineHeight()
	// This many columns come closest to the shape of a slide.
	count := math.Round(math.Sqrt(rowsOf(c.bars) * minPitch / minSlot * slideWidth / (slideHeight - 100)))
	columns := flow(c.bars, max(1, int(count)))
	rows := 0.0
	for _, column := range columns {
		rows = max(rows, rowsOf(column))
	}
	need := size{float64(len(columns))*minSlot - gutter, rows*minPitch + axisHeight}
	if shortfall := area.lacks(need); !shortfall.none() {
		return shortfall
	}

	slot := (area.width() + gutter) / float64(len(columns))
	pitch := min(maxPitch, (area.height()-axisHeight)/rows)
	top := area.top + (area.height()-axisHeight-rows*pitch)/2
	for i, column := range columns {
		left := area.left + float64(i)*slot + m.group + m.name
		plot := box{left, top, left + slot - gutter - textWidth, top + rows*pitch}
		c.x.drawBelow(p, plot)
		c.drawColumn(p, m, column, plot, pitch)
	}
	return size{}
}

func (c barChart) drawColumn(p *page, m barMetrics, column []bar, plot box, pitch float64) {
	y := plot.top + pitch*(1-groupGap)/2
	for i, b := range column {
		if startsGroup(column, i) {
			y += groupGap * pitch
			p.write(b.group, m.strong, point{plot.left - m.name - m.group, y}, flushLeft)
		}
		extent := box{plot.left, y - 0.38*pitch, plot.right, y + 0.38*pitch}
		if c.tracked {
			p.fill(paleGrey, extent)
		}
		end := b.draw(p, extent)
		strong, regular := m.strong, m.regular
		strong.colour, regular.colour = b.textColour, b.textColour
		p.write(b.name, regular, point{plot.left - gap, y}, flushRight)
		if c.tracked {
			p.write(b.figure, strong, point{plot.right + m.figure, y}, flushRight)
			p.write(b.note, regular, point{plot.right + m.figure + m.note, y}, flushRight)
		} else {
			p.write(b.figure, strong, point{end + gap, y}, flushLeft)
			p.write(b.note, regular, point{end + gap, y}, flushLeft)
		}
		y += pitch
	}
}

// draw fills the bar's share of the extent and returns where it ends.
func (b bar) draw(p *page, extent box) (right float64) {
	switch {
	case b.look.mark != nil:
		// A square, lest it read as a short bar.
		side, middle := min(extent.height(), 16), extent.centre().y
		extent = box{extent.left, middle - side/2, extent.left + side, middle + side/2}
		b.look.swatch(p, extent)
	case b.share > 0:
		extent.right = extent.left + max(1, b.share*extent.width()) // a little must not look like nothing
		p.fill(b.look.colour, extent)
	}
	return extent.right
}

func startsGroup(bars []bar, i int) bool { return i == 0 || bars[i].group != bars[i-1].group }

// rowsOf is the height of the bars and the gaps between their groups.
func rowsOf(bars []bar) (rows float64) {
	for i := range bars {
		if rows++; startsGroup(bars, i) {
			rows += groupGap
		}
	}
	return rows
}

// flow cuts the bars into about equal columns, between groups where a boundary is near.
func flow(bars []bar, count int) (columns [][]bar) {
	for ; count > 1 && len(bars) >= count; count-- {
		cut := (len(bars) + count - 1) / count
		for step := range min(cut/3+1, len(bars)-cut) {
			if startsGroup(bars, cut-step) {
				step = -step
			}
			if startsGroup(bars, cut+step) {
				cut += step
				break
			}
		}
		columns, bars = append(columns, bars[:cut]), bars[cut:]
	}
	return append(columns, bars)
}
