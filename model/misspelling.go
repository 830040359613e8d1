package model

import (
	"slices"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
)

// IsMisspelt reports whether a text is evidently a slip for one of a parameter's values.
func (m *Model) IsMisspelt(parameter int, text string) bool {
	_, evident := misspelt(text, m.Labels(parameter))
	return evident
}

// misspelt returns the one name of which text is evidently a slip. The test is
// far stricter than that for a suggestion, since a rule may well name a sibling
// that the model has dropped: Win11 beside Win10, HTTPS beside HTTP, Ireland beside Iceland.
func misspelt(text string, names []string) (meant string, evident bool) {
	if words.KeepsCase(text) {
		return "", false // options that differ in a letter are different options
	}
	parts := splitWords(text)
	var near []string
	for _, name := range names {
		if !words.KeepsCase(name) && (differInPunctuation(text, name) || differByOneSlip(parts, splitWords(name))) {
			near = append(near, name)
		}
	}
	if len(near) != 1 {
		return "", false
	}
	return near[0], true
}

var (
	// nameParts are words, which a capital may start, numbers, and signs.
	nameParts = lazy.Regexp(`\p{Lu}?\p{Ll}+|\pL+|\pN+|[^\pL\pN\s_]`)
	// separator is a space, underscore or hyphen before a letter.
	separator = lazy.Regexp(`[\s_-]+(\pL)`)
)

func splitWords(name string) []string {
	parts := nameParts().FindAllString(name, -1)
	for i := range parts {
		parts[i] = strings.ToLower(parts[i])
	}
	return parts
}

// differInPunctuation is true of "Mac OS" and "macOS", but not of "1.10" and "11.0".
func differInPunctuation(a, b string) bool {
	const minLetters = 4 // "mb" and "MB" are two units
	joined := func(name string) string { return strings.ToLower(separator().ReplaceAllString(name, "$1")) }
	return len(a) >= minLetters && joined(a) == joined(b)
}

// differByOneSlip reports whether two names have the same parts but for one mistyped word.
func differByOneSlip(a, b []string) bool {
	if len(a) != len(b) {
		return false
	}
	slips := 0
	for i := range a {
		if a[i] == b[i] {
			continue
		}
		if strings.ContainsAny(a[i]+b[i], "0123456789") || !isSlip([]rune(a[i]), []rune(b[i])) {
			return false
		}
		slips++
	}
	return slips == 1
}

// isSlip reports whether one edit of a kind that seldom makes another word turns a into b.
func isSlip(a, b []rune) bool {
	// The shorter a word, the more likely that an edit gives a real one.
	const (
		minLength       = 5
		minForVowel     = 6
		minForAnyLetter = 8
		vowels          = "aeiouy"
	)
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(b) < minLength {
		return false
	}
	at := 0
	for at < len(a) && a[at] == b[at] {
		at++
	}
	if len(a) < len(b) {
		// A first letter makes another word, as in "async", and so does the last of a short one, as in "https".
		isPrefix := slices.Equal(a, b[1:])
		isSuffix := at == len(a) && len(a) < minLength
		return slices.Equal(a[at:], b[at+1:]) && !isPrefix && !isSuffix
	}
	if at+1 < len(a) && a[at] == b[at+1] && a[at+1] == b[at] {
		return slices.Equal(a[at+2:], b[at+2:])
	}
	if at == 0 || !slices.Equal(a[at+1:], b[at+1:]) {
		return false
	}
	bothVowels := strings.ContainsRune(vowels, a[at]) && strings.ContainsRune(vowels, b[at])
	return len(a) >= minForAnyLetter || len(a) >= minForVowel && bothVowels
}
