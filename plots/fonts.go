package plots

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/tway/tway/internal/words"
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

// glyph is a character's shape in type one point high.
type glyph struct {
	advance  float64
	contours []path
	from     *sfnt.Font // nil for the stand-in
}

func loadFonts(extra []byte) (*fonts, error) {
	regular, regularErr := sfnt.Parse(liberationsansregular.TTF)
	bold, boldErr := sfnt.Parse(liberationsansbold.TTF)
	f := &fonts{regular: regular, bold: bold, glyphs: map[glyphKey]glyph{}}
	if err := errors.Join(regularErr, boldErr); err != nil || extra == nil {
		return f, err
	}
	collection, err := sfnt.ParseCollection(extra)
	if err == nil {
		f.extra, err = collection.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the font (%w); try another .ttf, .otf or .ttc file, such as Noto Sans CJK", err)
	}
	return f, nil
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
	if g, found = f.load(f.builtIn(bold), r); !found && f.extra != nil {
		g, found = f.load(f.extra, r)
	}
	if !found {
		g = standIn(r)
	}
	f.glyphs[key] = g
	return g
}

// standIn is a hollow box that takes the room an SVG viewer is likely to give the character.
func standIn(r rune) glyph {
	hole := box{0.2, -0.68, 0.8, -0.02}.outline()
	slices.Reverse(hole)
	g := glyph{advance: 1, contours: []path{box{0.13, -0.75, 0.87, 0.05}.outline(), hole}}
	if unicode.Is(unicode.So, r) {
		g.advance = 1.3 // emoji
	}
	return g
}

func (f *fonts) load(from *sfnt.Font, r rune) (g glyph, found bool) {
	const em = fixed.Int26_6(2048)
	index, err := from.GlyphIndex(&f.buffer, r)
	if err != nil || index == 0 {
		return g, false
	}
	advance, err := from.GlyphAdvance(&f.buffer, index, em, font.HintingNone)
	if err != nil || advance < 0 || advance > 4*em {
		return g, false
	}
	segments, err := from.LoadGlyph(&f.buffer, index, em, nil)
	if err != nil || len(segments) == 0 && !unicode.In(r, unicode.Z, unicode.Cf, unicode.Mn) {
		return g, false // fonts of bitmaps have no outlines
	}
	g = glyph{advance: float64(advance) / float64(em), from: from}
	for _, segment := range segments {
		// An operator's number is its count of points, but for MoveTo's 0.
		points := mapped(segment.Args[:max(1, int(segment.Op))], func(p fixed.Point26_6) point {
			return point{float64(p.X), float64(p.Y)}.times(1 / float64(em))
		})
		if last := len(g.contours) - 1; segment.Op == sfnt.SegmentOpMoveTo || last < 0 {
			g.contours = append(g.contours, points)
		} else {
			g.contours[last] = appendBezier(g.contours[last], points)
		}
	}
	return g, true
}

// appendBezier continues a path along a Bézier curve of any degree, in straight pieces.
func appendBezier(line, controls path) path {
	controls = append(path{line[len(line)-1]}, controls...)
	pieces := 4*(len(controls)-2) + 1
	for piece := 1; piece <= pieces; piece++ {
		t := float64(piece) / float64(pieces)
		mix := slices.Clone(controls)
		for n := len(mix) - 1; n > 0; n-- {
			for i := range n {
				mix[i] = mix[i].times(1 - t).plus(mix[i+1].times(t))
			}
		}
		line = append(line, mix[0])
	}
	return line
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

// place turns an offset from the start of a label's baseline into a point on the page.
func (f *fonts) place(l label) func(offset point) point {
	start := point{-float64(l.align) * f.width(l.textStyle, l.text), 0}
	return func(offset point) point { return l.anchor.plus(start.plus(offset).turned(l.degrees)) }
}

// outline turns a label into a shape.
func (f *fonts) outline(l label) shape {
	letters := shape{pen: pen{colour: l.colour}}
	place := f.place(l)
	var origin point
	for _, r := range l.text {
		g := f.glyph(r, l.bold)
		for _, contour := range g.contours {
			letters.paths = append(letters.paths, mapped(contour, func(p point) point { return place(origin.plus(p).times(l.size)) }))
		}
		origin.x += g.advance
	}
	return letters
}

// scriptWarnings names the labels that come out wrong when drawn glyph by glyph.
func (f *fonts) scriptWarnings(labels []label) (warnings []string) {
	var boxed, unshaped []string
	for _, l := range labels {
		if strings.ContainsFunc(l.text, func(r rune) bool { return f.glyph(r, l.bold).from == nil }) {
			boxed = append(boxed, words.Quote(l.text))
		} else if strings.ContainsFunc(l.text, needsShaping) {
			unshaped = append(unshaped, words.Quote(l.text))
		}
	}
	warn := func(format string, texts []string) {
		if slices.Sort(texts); len(texts) > 0 {
			warnings = append(warnings, fmt.Sprintf(format, words.List(slices.Compact(texts), 5)))
		}
	}
	warn("boxes stand in for characters that the font lacks in %s; write SVG, or name a font that has them with --font FILE", boxed)
	warn("letters may be unjoined or out of order in %s; write SVG, which keeps the script as text", unshaped)
	return warnings
}

// needsShaping reports whether r's script runs right to left, or joins or reorders its letters.
func needsShaping(r rune) bool {
	return unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko,
		unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya, unicode.Tamil,
		unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Tibetan, unicode.Myanmar,
		unicode.Khmer, unicode.Mongolian)
}
