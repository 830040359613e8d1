package plots

import (
	"image/color"
	"strings"

	"github.com/tway/tway/internal/lists"
)

// page is a chart that has been laid out, in no particular format: shapes,
// with labels on top of them.
type page struct {
	size
	title  string
	shapes []shape
	labels []label
	fonts  *fonts
	grid   box // of cells, if there is one; before scaling
}

// pen strokes paths, or fills them if it has no width.
type pen struct {
	colour color.RGBA
	width  float64
	dashes []float64
}

func (p pen) fills() bool { return p.width == 0 }

type shape struct {
	pen
	paths []path
}

type textStyle struct {
	size   float64
	bold   bool
	colour color.RGBA
}

func (s textStyle) lineHeight() float64 { return 1.3 * s.size }

func (s textStyle) sized(points float64) textStyle {
	s.size = points
	return s
}

func (s textStyle) coloured(colour color.RGBA) textStyle {
	s.colour = colour
	return s
}

// alignment is the share of a label's width that lies before its anchor.
type alignment float64

const (
	flushLeft  alignment = 0
	centred    alignment = 0.5
	flushRight alignment = 1
)

// label is one line of text.
type label struct {
	textStyle
	text    string
	anchor  point // on the baseline
	align   alignment
	degrees float64 // anticlockwise about the anchor
}

func (p *page) add(with pen, paths ...path) {
	if len(paths) > 0 {
		p.shapes = append(p.shapes, shape{with, paths})
	}
}

func (p *page) fill(colour color.RGBA, b box) { p.add(pen{colour: colour}, b.outline()) }

// write adds a label whose letters are vertically centred on at.
func (p *page) write(text string, style textStyle, at point, align alignment) {
	p.writeTurned(text, style, at, align, 0)
}

func (p *page) writeTurned(text string, style textStyle, at point, align alignment, degrees float64) {
	if text != "" {
		toBaseline := point{0, 0.35 * style.size}.turned(degrees)
		p.labels = append(p.labels, label{
			textStyle: style,
			text:      text,
			anchor:    at.plus(toBaseline),
			align:     align,
			degrees:   degrees,
		})
	}
}

// paragraph wraps text at the top of the area and returns where it ends.
func (p *page) paragraph(text string, style textStyle, area box) (bottom float64) {
	for text != "" {
		end := p.lineBreak(text, style, area.width())
		p.write(text[:end], style, point{area.left, area.top + style.lineHeight()/2}, flushLeft)
		text = strings.TrimLeft(text[end:], " ")
		area.top += style.lineHeight()
	}
	return area.top
}

// lineBreak is the length of the first line of text, ending at a space if it can.
func (p *page) lineBreak(text string, style textStyle, width float64) int {
	for i, r := range text {
		width -= p.fonts.room(style, string(r))
		if width < 0 && i > 0 {
			if space := strings.LastIndexByte(text[:i], ' '); space > 0 {
				return space
			}
			return i
		}
	}
	return len(text)
}

func (p *page) scale(factor float64) {
	p.size = p.times(factor)
	for i, s := range p.shapes {
		p.shapes[i] = s.scaled(factor)
	}
	for i := range p.labels {
		l := &p.labels[i]
		l.anchor = l.anchor.times(factor)
		l.size *= factor
	}
}

// scaled returns a copy, since shapes share their dashes with the theme.
func (s shape) scaled(factor float64) shape {
	scaled := shape{pen: pen{colour: s.colour, width: s.width * factor}}
	for _, dash := range s.dashes {
		scaled.dashes = append(scaled.dashes, dash*factor)
	}
	for _, line := range s.paths {
		scaled.paths = append(scaled.paths, lists.Map(line, func(at point) point { return at.times(factor) }))
	}
	return scaled
}
