package words

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Key is the form in which names are compared: trimmed, in Unicode NFC and,
// unless case matters, in upper case, which also gives PICT's order of strings.
func Key(name string, caseSensitive bool) string {
	name = norm.NFC.String(strings.TrimSpace(name))
	if caseSensitive || KeepsCase(name) {
		return name
	}
	return strings.ToUpper(name)
}

// KeepsCase reports whether a name's case always matters, as in the options -v and -V.
func KeepsCase(name string) bool { return strings.HasPrefix(strings.TrimSpace(name), "-") }

// Letters keeps only a name's letters, digits and signs, so that "Payment method",
// "payment_method" and "PaymentMethod" are one, but "C", "C#" and "C++" are three.
func Letters(name string, caseSensitive bool) string {
	runes := []rune(Key(name, true))
	var kept strings.Builder
	for i, r := range runes {
		if isAlphanumeric(r) || isSign(runes[:i], r, runes[i+1:]) {
			kept.WriteRune(r)
		}
	}
	if caseSensitive {
		return kept.String()
	}
	return strings.ToUpper(kept.String())
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

// isSign reports whether r, between two parts of a name, is more than punctuation.
func isSign(before []rune, r rune, after []rune) bool {
	endsWord := len(before) > 0 && isAlphanumeric(before[len(before)-1])
	switch r {
	case '+':
		return true
	case '#': // "C#", but not "Test #"
		return endsWord
	case '-': // "A-" and "-1", but not "e-mail"
		endsName := endsWord && len(after) == 0
		isMinus := len(before) == 0 && startsWithDigit(after)
		return endsName || isMinus
	case '<', '>', '≤', '≥': // "Age < 18", but not "<Age>"
		return startsWithDigit(after) || len(after) > 0 && after[0] == '='
	case '=': // "Age <= 18"
		return len(before) > 0 && strings.ContainsRune("<>", before[len(before)-1])
	}
	return false
}

// startsWithDigit looks past one space.
func startsWithDigit(runes []rune) bool {
	if len(runes) > 0 && runes[0] == ' ' {
		runes = runes[1:]
	}
	return len(runes) > 0 && unicode.IsDigit(runes[0])
}
