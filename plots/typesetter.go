package plots

import (
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// leading is the height of a line, for each point of its type.
const leading = 1.25

// typesetter is the text.Handler of every chart. It centres letters in their
// line and has no descent, so text lands where its alignment says.
type typesetter struct{ text.Plain }

func (typesetter) Extents(in font.Font) font.Extents {
	return font.Extents{Ascent: leading * in.Size, Height: leading * in.Size}
}

// Box allows for an SVG viewer that falls back on a wider font, such as DejaVu Sans.
func (typesetter) Box(s string, in font.Font) (width, height, depth vg.Length) {
	const beyondBox = 0.5 // how much wider an ideograph or emoji may be than the box that gonum measures for it
	face := builtIn(in)
	allowance := vg.Length(1.14)
	if in.Weight == xfont.WeightBold {
		allowance = 1.22
	}
	width = allowance * face.Width(s)
	for _, r := range s {
		if r > unicode.MaxASCII && isForeign(r) {
			width += beyondBox * in.Size
		}
	}
	return width, leading * in.Size, 0
}

func (t typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	const baselineInLine = 0.78 // from its top
	top := style.Height(s) * vg.Length(1+style.YAlign)
	for i, line := range t.Lines(s) {
		baseline := top - (vg.Length(i)+baselineInLine)*lineHeight(style)
		if line != "" {
			put(c, label{Style: style, text: line, anchor: at.Add(turned(vg.Point{Y: baseline}, style.Rotation))})
		}
	}
}

// put hands a label to the page, if the canvas is part of one, and otherwise paints it.
func put(c vg.Canvas, l label) {
	switch c := c.(type) {
	case draw.Canvas:
		put(c.Canvas, l)
	case *draw.Canvas:
		put(c.Canvas, l)
	case *page:
		c.labels = append(c.labels, l)
	default:
		// Gonum's canvases can be trusted only with ASCII, and that for PDF fails on bold type.
		c.SetColor(l.Color)
		isASCII := !strings.ContainsFunc(l.text, func(r rune) bool { return r > unicode.MaxASCII })
		if face := builtIn(l.Font); isASCII && !l.isBold() && l.Rotation == 0 {
			c.FillString(face, l.start(face.Width(l.text)), l.text)
		} else {
			c.Fill(l.outline(nil))
		}
	}
}

// wrap breaks text into lines of at most a width, at spaces where it can.
func wrap(s string, style text.Style, width vg.Length) string {
	left := width
	for i, r := range s {
		left -= style.Width(string(r))
		if left >= 0 || i == 0 {
			continue
		}
		if space := strings.LastIndexByte(s[:i], ' '); space > 0 {
			i = space
		}
		return s[:i] + "\n" + wrap(strings.TrimLeft(s[i:], " "), style, width)
	}
	return s
}

func lineHeight(style text.Style) vg.Length { return leading * style.Font.Size }

// widest is the room to set aside for any one of the texts.
func widest(style text.Style, texts []string) (width vg.Length) {
	for _, s := range texts {
		width = max(width, style.Width(s))
	}
	return width
}
