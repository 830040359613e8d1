// Package words compares, suggests and prints the names that users write.
package words

import (
	"fmt"
	"math/big"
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

// Number writes n with thousands separators.
func Number[N int | int64](n N) string { return Grouped(strconv.FormatInt(int64(n), 10)) }

// Grouped puts thousands separators into a whole number of any size.
func Grouped(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count writes a number with a regular noun: "1 test", "1,200 tests".
func Count[N int | int64](n N, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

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

// List joins the first limit items with commas and says how many are left.
func List(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(items[:limit], ", "), Number(len(items)-limit))
}

// Big writes every digit of a number that a person can still read, and else the first few.
func Big(n *big.Int) string {
	digits := n.String()
	if len(digits) <= 21 {
		return Grouped(digits)
	}
	return fmt.Sprintf("about %s.%s × 10^%d", digits[:1], digits[1:3], len(digits)-1)
}

// Share writes a fraction as the percentage that it was given as: "99.5%".
func Share(fraction float64) string {
	percent, _ := strconv.ParseFloat(strconv.FormatFloat(100*fraction, 'g', 14, 64), 64)
	return strconv.FormatFloat(percent, 'f', -1, 64) + "%"
}

// OutOf is "9 of 24".
func OutOf[N int | int64](part, whole N) string { return Number(part) + " of " + Number(whole) }
