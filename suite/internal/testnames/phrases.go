package testnames

import (
	"slices"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

var isPlainWord = lazy.Matcher(`^\p{Ll}+$`)

// mayBePhrases reports whether nothing but their hyphens says that some names hold several values.
// They are all plain words that recur in one position at most, as in "no-magic", "wrong-magic" and "unknown-format".
func (a arguments) mayBePhrases() bool {
	first := a.tests[0]
	isPositional := !slices.ContainsFunc(a.keys, func(key string) bool { return key != "" })
	if first.syntax != hyphens || first.pattern != nil || len(first.Arguments) > 0 || !isPositional || len(a.keys) < 2 || len(a.rows) < 2 {
		return false
	}
	if slices.ContainsFunc(a.rows, func(row []string) bool { return row == nil || slices.ContainsFunc(row, isNoPlainWord) }) {
		return false
	}
	recurring := 0
	for position := range a.keys {
		switch values := countDistinct(columnOf(a.rows, position)); {
		case values == 1: // so that little depends on how they split
			return false
		case values < len(a.rows):
			recurring++
		}
	}
	return recurring <= 1
}

func isNoPlainWord(value string) bool { return !isPlainWord(value) }

func (a arguments) doubtPhrases() remedy.Question {
	doubt := remedy.Ask("the names of %s count as %d values each, but their words hardly recur, so each may be one phrase: %s",
		words.Printable(a.tests[0].qualifiedName()), len(a.keys), someNames(a.tests))
	return *doubt.With(suggestPattern(a.tests), remedy.Model.Set("MODEL", "to give the values"))
}
