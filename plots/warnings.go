package plots

import (
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

func (p *page) sizeWarnings() []remedy.Question {
	const minLegibleType = 5
	if !slices.ContainsFunc(p.labels, func(l label) bool { return l.Font.Size.Points()*p.scale() < minLegibleType }) {
		return nil
	}
	warning := remedy.Ask(
		"at %.3g × %.3g inches some labels are under %d points and hard to read; make the chart larger",
		p.shown.X/vg.Inch, p.shown.Y/vg.Inch, minLegibleType)
	return []remedy.Question{*warning}
}

// scriptWarnings names the labels that come out wrong when drawn glyph by glyph.
func (p *page) scriptWarnings() (warnings []remedy.Question) {
	var boxed, unshaped []string
	for _, l := range p.labels {
		isBoxed := func(r rune) bool {
			_, found := findGlyph(r, l.Font, p.extraFont)
			return !found
		}
		switch {
		case strings.ContainsFunc(l.text, isBoxed):
			boxed = append(boxed, l.text)
		case strings.ContainsFunc(l.text, needsShaping):
			unshaped = append(unshaped, l.text)
		}
	}
	if len(boxed) > 0 {
		warning := remedy.Ask("boxes stand in for characters that the font lacks in %s; write SVG, or name a font that has them", listLabels(boxed))
		warnings = append(warnings, *warning.With(remedy.Font.Set("FILE", "")))
	}
	if len(unshaped) > 0 {
		warning := remedy.Ask("letters may be unjoined or out of order in %s; write SVG, which keeps the script as text", listLabels(unshaped))
		warnings = append(warnings, *warning)
	}
	return warnings
}

func listLabels(texts []string) string {
	const shown = 5
	return words.List(lists.Ascending(lists.Map(texts, words.Quote)), shown)
}

// needsShaping reports whether r's script runs right to left, or joins or reorders its letters.
func needsShaping(r rune) bool {
	return unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana, unicode.Nko,
		unicode.Devanagari, unicode.Bengali, unicode.Gurmukhi, unicode.Gujarati, unicode.Oriya, unicode.Tamil,
		unicode.Telugu, unicode.Kannada, unicode.Malayalam, unicode.Sinhala, unicode.Tibetan, unicode.Myanmar,
		unicode.Khmer, unicode.Mongolian)
}
