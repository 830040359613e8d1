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

// em is the size at which glyphs are loaded.
const em = 2048

// glyph is a character's shape.
type glyph struct {
	advance  fixed.Int26_6
	segments sfnt.Segments
}

func builtIn(f font.Font) font.Face { return font.DefaultCache.Lookup(f, f.Size) }

// isForeign reports whether the built-in font lacks a character.
func isForeign(r rune) bool {
	index, err := builtIn(labelText.Font).Face.GlyphIndex(nil, r)
	return err != nil || index == 0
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

// findGlyph looks in the built-in font, and then in the user's, which may be nil. Failing both, the glyph is a box.
// Gonum has one font for a text, and silently drops what that lacks.
func findGlyph(r rune, in font.Font, extra *sfnt.Font) (g glyph, found bool) {
	g, found = load(builtIn(in).Face, r)
	if !found && extra != nil {
		if other, inExtra := load(extra, r); inExtra {
			return other, true
		}
	}
	return g, found
}

// load gives the font's own stand-in for a character that it lacks.
func load(from *sfnt.Font, r rune) (g glyph, found bool) {
	const maxAdvance = 4 * em
	index, err := from.GlyphIndex(nil, r)
	if err == nil {
		g.advance, err = from.GlyphAdvance(nil, index, em, xfont.HintingNone)
	}
	if err == nil {
		g.segments, err = from.LoadGlyph(nil, index, em, nil)
	}
	// Fonts of bitmaps have no outlines.
	isDrawn := len(g.segments) > 0 || unicode.In(r, unicode.Z, unicode.Cf, unicode.Mn)
	return g, err == nil && index != 0 && isDrawn && g.advance >= 0 && g.advance <= maxAdvance
}

// outline turns a label into a shape.
func (l label) outline(extra *sfnt.Font) (letters vg.Path) {
	scale := l.Font.Size / em
	var glyphs []glyph
	var width vg.Length
	for _, r := range l.text {
		g, _ := findGlyph(r, l.Font, extra)
		glyphs = append(glyphs, g)
		width += scale * vg.Length(g.advance)
	}
	pen := l.start(width)
	place := func(p fixed.Point26_6) vg.Point {
		return pen.Add(turned(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(scale), l.Rotation))
	}
	for _, g := range glyphs {
		for _, segment := range g.segments {
			at := lists.Map(segment.Args[:], place)
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				letters.Move(at[0])
			case sfnt.SegmentOpLineTo:
				letters.Line(at[0])
			case sfnt.SegmentOpQuadTo:
				// It is raised to a cubic curve, which is all that PDF has.
				from, pull := letters[len(letters)-1].Pos, at[0].Scale(2)
				letters.CubeTo(from.Add(pull).Scale(1.0/3), at[1].Add(pull).Scale(1.0/3), at[1])
			case sfnt.SegmentOpCubeTo:
				letters.CubeTo(at[0], at[1], at[2])
			}
		}
		pen = place(fixed.Point26_6{X: g.advance})
	}
	return letters
}
