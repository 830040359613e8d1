package plots

import (
	"fmt"
	"unicode"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/tway/tway/internal/lists"
)

// fonts finds each character in the built-in font, or else in the user's.
// Gonum has one font for a text, and silently drops what that lacks.
type fonts struct {
	extra  *sfnt.Font // the user's, or nil
	glyphs map[glyphKey]glyph
	buffer sfnt.Buffer
}

type glyphKey struct {
	character rune
	weight    xfont.Weight
}

// glyph is a character's shape in type one point high.
type glyph struct {
	advance vg.Length
	outline vg.Path
	// It is from the user's font if neither is set.
	builtIn, standIn bool
}

// firstFont reads a font, or the first of a collection.
func firstFont(data []byte) (first *sfnt.Font, err error) {
	collection, err := sfnt.ParseCollection(data)
	if err == nil {
		first, err = collection.Font(0)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the font (%w); try another .ttf, .otf or .ttc file, such as Noto Sans CJK", err)
	}
	return first, nil
}

func (f *fonts) glyph(r rune, in font.Font) glyph {
	key := glyphKey{r, in.Weight}
	g, found := f.glyphs[key]
	if found {
		return g
	}
	g, found = f.load(font.DefaultCache.Lookup(in, 1).Face, r)
	g.builtIn = found
	if !found && f.extra != nil {
		g, found = f.load(f.extra, r)
	}
	if !found {
		g = standIn(r)
	}
	f.glyphs[key] = g
	return g
}

func (f *fonts) width(s string, in font.Font) (width vg.Length) {
	for _, r := range s {
		width += f.glyph(r, in).advance * in.Size
	}
	return width
}

// standIn is a hollow box that takes the room an SVG viewer is likely to give the character.
func standIn(r rune) glyph {
	frame := vg.Rectangle{Min: vg.Point{X: 0.13, Y: -0.05}, Max: vg.Point{X: 0.87, Y: 0.75}}
	// Mirrored, so that it winds the other way.
	hole := vg.Rectangle{Min: vg.Point{X: 0.8, Y: 0.02}, Max: vg.Point{X: 0.2, Y: 0.68}}
	g := glyph{advance: 1, outline: append(frame.Path(), hole.Path()...), standIn: true}
	if unicode.Is(unicode.So, r) {
		g.advance = 1.3 // emoji
	}
	return g
}

func (f *fonts) load(from *sfnt.Font, r rune) (g glyph, found bool) {
	const (
		em         = 2048 // the size at which glyphs are loaded
		maxAdvance = 4 * em
	)
	index, err := from.GlyphIndex(&f.buffer, r)
	if err != nil || index == 0 {
		return glyph{}, false
	}
	advance, err := from.GlyphAdvance(&f.buffer, index, em, xfont.HintingNone)
	if err != nil || advance < 0 || advance > maxAdvance {
		return glyph{}, false
	}
	segments, err := from.LoadGlyph(&f.buffer, index, em, nil)
	mayBeBlank := unicode.In(r, unicode.Z, unicode.Cf, unicode.Mn)
	if err != nil || len(segments) == 0 && !mayBeBlank {
		return glyph{}, false // fonts of bitmaps have no outlines
	}
	g.advance = vg.Length(advance) / em
	for _, segment := range segments {
		at := lists.Map(segment.Args[:], func(p fixed.Point26_6) vg.Point {
			return vg.Point{X: vg.Length(p.X) / em, Y: -vg.Length(p.Y) / em}
		})
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			g.outline.Move(at[0])
		case sfnt.SegmentOpLineTo:
			g.outline.Line(at[0])
		case sfnt.SegmentOpQuadTo:
			g.outline.QuadTo(at[0], at[1])
		case sfnt.SegmentOpCubeTo:
			g.outline.CubeTo(at[0], at[1], at[2])
		}
	}
	return g, true
}
