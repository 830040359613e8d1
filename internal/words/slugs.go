package words

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
)

// Slugs makes texts into different names that suit a file and a command line. It holds those that are taken.
type Slugs map[string]bool

// Add returns the first few words of a text in lower case, with hyphens between them, and a number if that is taken.
func (taken Slugs) Add(text string) string {
	const mostWords, mostRunes = 6, 50
	parts := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	joined := []rune(strings.Join(parts[:min(len(parts), mostWords)], "-"))
	stem := cmp.Or(string(joined[:min(len(joined), mostRunes)]), "suite")
	slug := stem
	for n := 2; taken[slug]; n++ {
		slug = stem + "-" + strconv.Itoa(n)
	}
	taken[slug] = true
	return slug
}
