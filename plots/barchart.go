package plots

import (
	"image/color"
	"math"
	"slices"

	"github.com/tway/tway/internal/lists"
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

// gutter is the space between columns.
const gutter = 24

// barTexts are the styles and widths of text that every column shares.
type barTexts struct {
	strong, regular textStyle
	// Each width includes the space beside the text.
	groupWidth, nameWidth, figureWidth, noteWidth float64
}

func (t barTexts) width() float64 { return t.groupWidth + t.nameWidth + t.figureWidth + t.noteWidth }

func (c barChart) typeSize() float64 {
	switch {
	case len(c.bars) <= 8:
		return 13
	case len(c.bars) <= 14:
		return 11
	}
	return 9
}

func (c barChart) measure(f *fonts) barTexts {
	t := barTexts{strong: strongText.sized(c.typeSize()), regular: labelText.sized(c.typeSize())}
	padded := func(style textStyle, text string) float64 {
		if text == "" {
			return 0
		}
		return f.room(style, text) + 1.5*gap
	}
	for _, b := range c.bars {
		t.groupWidth = max(t.groupWidth, padded(t.strong, b.group))
		t.nameWidth = max(t.nameWidth, padded(t.regular, b.name))
		t.figureWidth = max(t.figureWidth, padded(t.strong, b.figure))
		t.noteWidth = max(t.noteWidth, padded(t.regular, b.note))
	}
	if !c.tracked {
		// A bar has a figure or a note, so they share their room.
		t.noteWidth = max(t.figureWidth, t.noteWidth)
		t.figureWidth = 0
	}
	t.noteWidth = max(t.noteWidth, c.x.overhang(f)-t.figureWidth)
	return t
}

// draw gives each column a slot: its texts, its plot and a gutter. The pitch is the height of a row.
func (c barChart) draw(p *page, area box) size {
	const minPlotWidth, maxPitch = 110, 56
	texts := c.measure(p.fonts)
	minSlot := texts.width() + max(c.x.minWidth(p.fonts), minPlotWidth, texts.width()/2) + gutter
	minPitch := texts.regular.lineHeight()
	columns := flow(c.bars, columnCount(rowsOf(c.bars)*minPitch, minSlot))
	rows := slices.Max(lists.Map(columns, rowsOf))
	need := size{width: float64(len(columns))*minSlot - gutter, height: rows*minPitch + axisHeight}
	if shortfall := area.shortfall(need); shortfall.isPositive() {
		return shortfall
	}

	slot := (area.width() + gutter) / float64(len(columns))
	pitch := min(maxPitch, (area.height()-axisHeight)/rows)
	top := area.top + (area.height()-axisHeight-rows*pitch)/2
	for i, column := range columns {
		left := area.left + float64(i)*slot + texts.groupWidth + texts.nameWidth
		plot := box{left: left, right: left + slot - gutter - texts.width(), top: top, bottom: top + rows*pitch}
		c.x.drawBelow(p, plot)
		c.drawColumn(p, texts, column, plot, pitch)
	}
	return size{}
}

// columnCount is how many columns bring a list of the given size closest to the shape of a slide.
func columnCount(height, width float64) int {
	const titlesHeight = 100
	count := math.Round(math.Sqrt(height / width * slideWidth / (slideHeight - titlesHeight)))
	return max(1, int(count))
}

func (c barChart) drawColumn(p *page, texts barTexts, column []bar, plot box, pitch float64) {
	halfThickness := 0.38 * pitch
	y := plot.top + pitch*(1-groupGap)/2
	for i, b := range column {
		if startsGroup(column, i) {
			y += groupGap * pitch
			p.write(b.group, texts.strong, point{plot.left - texts.nameWidth - texts.groupWidth, y}, flushLeft)
		}
		track := box{left: plot.left, right: plot.right, top: y - halfThickness, bottom: y + halfThickness}
		if c.tracked {
			p.fill(paleGrey, track)
		}
		end := b.draw(p, track)
		strong := texts.strong.coloured(b.textColour)
		regular := texts.regular.coloured(b.textColour)
		p.write(b.name, regular, point{plot.left - gap, y}, flushRight)
		if c.tracked {
			figureRight := plot.right + texts.figureWidth
			p.write(b.figure, strong, point{figureRight, y}, flushRight)
			p.write(b.note, regular, point{figureRight + texts.noteWidth, y}, flushRight)
		} else {
			p.write(b.figure, strong, point{end + gap, y}, flushLeft)
			p.write(b.note, regular, point{end + gap, y}, flushLeft)
		}
		y += pitch
	}
}

// draw fills the bar's share of the track and returns where it ends.
func (b bar) draw(p *page, track box) (right float64) {
	drawn := track
	switch {
	case b.look.mark != nil:
		// A square, lest it read as a short bar.
		const maxSide = 16
		side := min(track.height(), maxSide)
		middle := track.centre().y
		drawn = box{left: track.left, right: track.left + side, top: middle - side/2, bottom: middle + side/2}
		b.look.swatch(p, drawn)
	case b.share > 0:
		drawn.right = track.left + max(1, b.share*track.width()) // a little must not look like nothing
		p.fill(b.look.colour, drawn)
	}
	return drawn.right
}

func startsGroup(bars []bar, i int) bool { return i == 0 || bars[i].group != bars[i-1].group }

// rowsOf is the height of the bars and the gaps between their groups.
func rowsOf(bars []bar) (rows float64) {
	for i := range bars {
		rows++
		if startsGroup(bars, i) {
			rows += groupGap
		}
	}
	return rows
}

// flow cuts the bars into about equal columns, between groups where a boundary is near.
func flow(bars []bar, count int) (columns [][]bar) {
	for ; count > 1 && len(bars) >= count; count-- {
		equalShare := (len(bars) + count - 1) / count
		cut := nearestGroupStart(bars, equalShare)
		columns = append(columns, bars[:cut])
		bars = bars[cut:]
	}
	return append(columns, bars)
}

// nearestGroupStart looks up to a third of at on either side of it, and returns at if no group starts there.
func nearestGroupStart(bars []bar, at int) int {
	for distance := range min(at/3+1, len(bars)-at) {
		if startsGroup(bars, at-distance) {
			return at - distance
		}
		if startsGroup(bars, at+distance) {
			return at + distance
		}
	}
	return at
}
