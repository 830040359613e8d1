package plots

import (
	"slices"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/tway/tway/internal/lists"
)

// glyph is a character's shape in type one point high.
type glyph struct {
	advance  float64
	contours []path
	from     *sfnt.Font // nil for the stand-in
}

// em is the size at which glyphs are loaded.
const em = fixed.Int26_6(2048)

// standIn is a hollow box that takes the room an SVG viewer is likely to give the character.
func standIn(r rune) glyph {
	frame := box{left: 0.13, top: -0.75, right: 0.87, bottom: 0.05}.outline()
	hole := box{left: 0.2, top: -0.68, right: 0.8, bottom: -0.02}.outline()
	slices.Reverse(hole)
	g := glyph{advance: 1, contours: []path{frame, hole}}
	if unicode.Is(unicode.So, r) {
		g.advance = 1.3 // emoji
	}
	return g
}

func (f *fonts) load(from *sfnt.Font, r rune) (g glyph, found bool) {
	const maxAdvance = 4 * em
	index, err := from.GlyphIndex(&f.buffer, r)
	if err != nil || index == 0 {
		return glyph{}, false
	}
	advance, err := from.GlyphAdvance(&f.buffer, index, em, font.HintingNone)
	if err != nil || advance < 0 || advance > maxAdvance {
		return glyph{}, false
	}
	segments, err := from.LoadGlyph(&f.buffer, index, em, nil)
	if err != nil {
		return glyph{}, false
	}
	if len(segments) == 0 && !mayBeBlank(r) {
		return glyph{}, false // fonts of bitmaps have no outlines
	}
	return glyph{advance: float64(advance) / float64(em), contours: contoursOf(segments), from: from}, true
}

// mayBeBlank reports whether r is a space, a format character or a combining mark.
func mayBeBlank(r rune) bool { return unicode.In(r, unicode.Z, unicode.Cf, unicode.Mn) }

func contoursOf(segments sfnt.Segments) (contours []path) {
	for _, segment := range segments {
		// An operator's number is its count of points, but for MoveTo's 0.
		count := max(1, int(segment.Op))
		points := lists.Map(segment.Args[:count], func(p fixed.Point26_6) point {
			return point{float64(p.X), float64(p.Y)}.times(1 / float64(em))
		})
		if segment.Op == sfnt.SegmentOpMoveTo || len(contours) == 0 {
			contours = append(contours, points)
			continue
		}
		last := len(contours) - 1
		contours[last] = appendBezier(contours[last], points)
	}
	return contours
}

// appendBezier continues a path along a Bézier curve of any degree, in straight pieces.
func appendBezier(line, controls path) path {
	degree := len(controls)
	controls = append(path{line[len(line)-1]}, controls...)
	pieces := 4*(degree-1) + 1
	for piece := 1; piece <= pieces; piece++ {
		line = append(line, bezierAt(controls, float64(piece)/float64(pieces)))
	}
	return line
}

// bezierAt is de Casteljau's algorithm.
func bezierAt(controls path, t float64) point {
	mix := slices.Clone(controls)
	for n := len(mix) - 1; n > 0; n-- {
		for i := range n {
			mix[i] = mix[i].times(1 - t).plus(mix[i+1].times(t))
		}
	}
	return mix[0]
}
