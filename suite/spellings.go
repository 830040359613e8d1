package suite

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

// doubtSpellings finds a column with two typed texts that differ only in their spaces, a full stop or their typography.
// They are mostly one value, but a test of such texts may mean them as two.
func (b *binder) doubtSpellings(c int) {
	if b.isVerbatim() {
		return
	}
	spellings := map[string]string{}
	for _, text := range b.cells[c].Filled() {
		loose := looseKey(text)
		first, seen := spellings[loose]
		if !seen {
			spellings[loose] = text
		} else if words.Key(first, false) != words.Key(text, false) {
			b.doubt(remedy.Ask("%s and %s count as two values of %s, but may be one", words.Quote(first), words.Quote(text), b.quoted(c)).
				With(remedy.Model.Set("MODEL", "with one as an alias of the other, if they are"), b.keepParameters()))
			return
		}
	}
}

// looseKey drops the spaces of a text, but for those that part two numbers, and any full stop. It also makes wide letters and curly quotes plain.
func looseKey(text string) string {
	var key strings.Builder
	var previous rune
	for word := range strings.FieldsSeq(width.Fold.String(words.Key(text, false))) {
		for i, r := range word {
			if i == 0 && unicode.IsDigit(previous) && unicode.IsDigit(r) {
				key.WriteByte(' ')
			}
			key.WriteRune(straight(r))
			previous = r
		}
	}
	if short, stops := strings.CutSuffix(key.String(), "."); stops && strings.ContainsFunc(short, unicode.IsLetter) {
		return short
	}
	return key.String()
}

func straight(r rune) rune {
	switch r {
	case '‘', '’':
		return '\''
	case '“', '”':
		return '"'
	}
	return r
}
