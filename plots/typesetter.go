package plots

import (
	"image/color"
	"strings"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// leading is the height of a line, for each point of its type.
const leading = 1.25

type textKind struct {
	size   vg.Length
	bold   bool
	colour color.RGBA
}

func (k textKind) lineHeight() vg.Length { return leading * k.size }

func (k textKind) sized(points vg.Length) textKind {
	k.size = points
	return k
}

func (k textKind) coloured(colour color.RGBA) textKind {
	k.colour = colour
	return k
}

// typesetter is the text.Handler of every chart. It centres letters in their
// line and has no descent, so text lands where its alignment says.
type typesetter struct {
	text.Plain
	fonts
	// put receives each line that is drawn.
	put func(c vg.Canvas, l label)
}

func newTypesetter(extra *sfnt.Font) *typesetter {
	t := &typesetter{Plain: text.Plain{Fonts: font.DefaultCache}, fonts: fonts{extra: extra, glyphs: map[glyphKey]glyph{}}}
	t.put = t.paint
	return t
}

// style is centred vertically.
func (t *typesetter) style(kind textKind, align text.XAlignment) text.Style {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: kind.size}
	if kind.bold {
		sans.Weight = xfont.WeightBold
	}
	return text.Style{Color: kind.colour, Font: sans, XAlign: align, YAlign: text.YCenter, Handler: t}
}

// room is the width to set aside for any one of the texts.
func (t *typesetter) room(kind textKind, texts ...string) (widest vg.Length) {
	style := t.style(kind, text.XLeft)
	for _, s := range texts {
		widest = max(widest, style.Width(s))
	}
	return widest
}

func (t *typesetter) Extents(in font.Font) font.Extents {
	return font.Extents{Ascent: leading * in.Size, Height: leading * in.Size}
}

// Box allows for an SVG viewer that falls back on a wider font, such as DejaVu Sans.
func (t *typesetter) Box(s string, in font.Font) (width, height, depth vg.Length) {
	allowance := vg.Length(1.14)
	if in.Weight == xfont.WeightBold {
		allowance = 1.22
	}
	return allowance * t.width(s, in), leading * in.Size, 0
}

func (t *typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	const baselineInLine = 0.78 // from its top
	top := style.Height(s) * vg.Length(1+style.YAlign)
	for i, line := range t.Lines(s) {
		baseline := top - (vg.Length(i)+baselineInLine)*leading*style.Font.Size
		if line != "" {
			t.put(c, label{Style: style, text: line, anchor: at.Add(turned(vg.Point{Y: baseline}, style.Rotation))})
		}
	}
}

// paint draws a label on one of gonum's canvases. They can be trusted only with ASCII, and that for PDF fails on bold type.
func (t *typesetter) paint(c vg.Canvas, l label) {
	c.SetColor(l.Color)
	isASCII := !strings.ContainsFunc(l.text, func(r rune) bool { return r > unicode.MaxASCII })
	if !isASCII || l.isBold() || l.Rotation != 0 {
		c.Fill(l.outline(&t.fonts))
		return
	}
	c.FillString(t.Fonts.Lookup(l.Font, l.Font.Size), l.start(&t.fonts), l.text)
}

// wrap breaks text into lines of at most a width, at spaces where it can.
func (t *typesetter) wrap(s string, kind textKind, width vg.Length) string {
	left := width
	for i, r := range s {
		left -= t.room(kind, string(r))
		if left >= 0 || i == 0 {
			continue
		}
		if space := strings.LastIndexByte(s[:i], ' '); space > 0 {
			i = space
		}
		return s[:i] + "\n" + t.wrap(strings.TrimLeft(s[i:], " "), kind, width)
	}
	return s
}
