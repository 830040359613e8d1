package plots

import (
	"math"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// label is one line of text in its place.
type label struct {
	text.Style
	text   string
	anchor vg.Point // on the baseline
}

func (l label) isBold() bool     { return l.Font.Weight == xfont.WeightBold }
func (l label) degrees() float64 { return l.Rotation * 180 / math.Pi }

// at is the point at an offset from the anchor, along and across the baseline.
func (l label) at(offset vg.Point) vg.Point { return l.anchor.Add(turned(offset, l.Rotation)) }

// start is where the baseline begins.
func (l label) start(f *fonts) vg.Point {
	return l.at(vg.Point{X: vg.Length(l.XAlign) * f.width(l.text, l.Font)})
}

func (l label) has(f *fonts, is func(glyph) bool) bool {
	return strings.ContainsFunc(l.text, func(r rune) bool { return is(f.glyph(r, l.Font)) })
}

// outline turns the label into a shape.
func (l label) outline(f *fonts) (letters vg.Path) {
	pen := l
	pen.anchor = l.start(f)
	for _, r := range l.text {
		g := f.glyph(r, l.Font)
		letters = append(letters, transformed(g.outline, l.Font.Size, pen.at)...)
		pen.anchor = pen.at(vg.Point{X: g.advance * l.Font.Size})
	}
	return letters
}

// box encloses the label from its accents to its descenders, on a page that is turned to make it level.
func (l label) box() vg.Rectangle {
	width := l.Width(l.text)
	corner := turned(l.anchor, -l.Rotation).Add(vg.Point{X: vg.Length(l.XAlign) * width, Y: -0.25 * l.Font.Size})
	return vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: width, Y: 1.1 * l.Font.Size})}
}

// turned rotates a point anticlockwise about the origin.
func turned(p vg.Point, radians float64) vg.Point {
	sin, cos := math.Sincos(radians)
	return vg.Point{X: p.X*vg.Length(cos) - p.Y*vg.Length(sin), Y: p.Y*vg.Length(cos) + p.X*vg.Length(sin)}
}
