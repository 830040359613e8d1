package suite

import (
	"strings"
	"unicode"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

// doubtSpellings finds a column with two typed texts that differ only in their spaces or their style of quotes.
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

// looseKey drops the spaces of a text, but for those that part two numbers, and straightens its quotes.
func looseKey(text string) string {
	var key strings.Builder
	var previous rune
	for word := range strings.FieldsSeq(words.Key(text, false)) {
		for i, r := range word {
			if i == 0 && unicode.IsDigit(previous) && unicode.IsDigit(r) {
				key.WriteByte(' ')
			}
			key.WriteRune(straight(r))
			previous = r
		}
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
