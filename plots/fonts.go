package plots

import (
	"errors"
	"fmt"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font/sfnt"

	"github.com/tway/tway/internal/lists"
)

// fonts measures and outlines text for one page.
type fonts struct {
	regular, bold *sfnt.Font
	extra         *sfnt.Font // the user's, or nil
	glyphs        map[glyphKey]glyph
	buffer        sfnt.Buffer
}

type glyphKey struct {
	character rune
	bold      bool
}

func loadFonts(extra []byte) (*fonts, error) {
	regular, regularErr := sfnt.Parse(liberationsansregular.TTF)
	bold, boldErr := sfnt.Parse(liberationsansbold.TTF)
	if err := errors.Join(regularErr, boldErr); err != nil {
		return nil, err
	}
	f := &fonts{regular: regular, bold: bold, glyphs: map[glyphKey]glyph{}}
	if extra == nil {
		return f, nil
	}
	var err error
	f.extra, err = firstFont(extra)
	if err != nil {
		return nil, fmt.Errorf("cannot read the font (%w); try another .ttf, .otf or .ttc file, such as Noto Sans CJK", err)
	}
	return f, nil
}

// firstFont reads a font, or the first of a collection.
func firstFont(data []byte) (*sfnt.Font, error) {
	collection, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, err
	}
	return collection.Font(0)
}

func (f *fonts) builtIn(bold bool) *sfnt.Font {
	if bold {
		return f.bold
	}
	return f.regular
}

func (f *fonts) glyph(r rune, bold bool) glyph {
	key := glyphKey{r, bold}
	g, found := f.glyphs[key]
	if found {
		return g
	}
	g, found = f.load(f.builtIn(bold), r)
	if !found && f.extra != nil {
		g, found = f.load(f.extra, r)
	}
	if !found {
		g = standIn(r)
	}
	f.glyphs[key] = g
	return g
}

func (f *fonts) width(style textStyle, text string) float64 {
	ems := 0.0
	for _, r := range text {
		ems += f.glyph(r, style.bold).advance
	}
	return ems * style.size
}

// room is the width to set aside for any one of the texts. It allows for an
// SVG viewer that falls back on a wider font, such as DejaVu Sans.
func (f *fonts) room(style textStyle, texts ...string) (widest float64) {
	for _, text := range texts {
		widest = max(widest, f.width(style, text))
	}
	if style.bold {
		return 1.2 * widest
	}
	return 1.13 * widest
}

// place returns the function that turns an offset from the start of a label's baseline into a point on the page.
func (f *fonts) place(l label) func(offset point) point {
	start := point{-float64(l.align) * f.width(l.textStyle, l.text), 0}
	return func(offset point) point { return l.anchor.plus(start.plus(offset).turned(l.degrees)) }
}

// outline turns a label into a shape.
func (f *fonts) outline(l label) shape {
	letters := shape{pen: pen{colour: l.colour}}
	place := f.place(l)
	var origin point
	onPage := func(inGlyph point) point { return place(origin.plus(inGlyph).times(l.size)) }
	for _, r := range l.text {
		g := f.glyph(r, l.bold)
		for _, contour := range g.contours {
			letters.paths = append(letters.paths, lists.Map(contour, onPage))
		}
		origin.x += g.advance
	}
	return letters
}
