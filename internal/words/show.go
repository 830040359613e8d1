// Package words compares, suggests and prints the names that users write.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out control characters, direction overrides and invalid
// bytes as escapes, so that a user's text cannot steer a terminal or break an SVG.
func Printable(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, unsafeToShow) {
		return text
	}
	var shown strings.Builder
	for _, r := range strings.ToValidUTF8(text, "\uFFFD") {
		if unsafeToShow(r) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

func unsafeToShow(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == unicode.MaxASCII
	}
	return r == 0xFFFE || r == 0xFFFF || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Clip shortens text to at most limit characters, ending in "…" if it was cut.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// Quote puts a user's text into a message: printable, short and in quotes.
func Quote(text string) string { return `"` + Printable(Clip(text, 60)) + `"` }

// Tuple is the everyday noun for a tuple of strength t: "value", "pair", "triple", "4-tuple".
func Tuple(t int) string {
	switch t {
	case 1:
		return "value"
	case 2:
		return "pair"
	case 3:
		return "triple"
	}
	return fmt.Sprintf("%d-tuple", t)
}

// Tuples is the plural of Tuple.
func Tuples(t int) string { return Tuple(t) + "s" }

// Capitalised puts the first letter in upper case. The text must start with an ASCII character.
func Capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// List joins the first limit items with commas and says how many are left.
func List(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:limit], ", "), Number(len(items)-limit))
}

// And joins items as in "a, b and c".
func And(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// QuotedList quotes the first few names and says how many are left.
func QuotedList(names []string) string {
	quoted := make([]string, len(names))
	const shown = 8
	for i := range min(len(names), shown) {
		quoted[i] = Quote(names[i])
	}
	return List(quoted, shown)
}
