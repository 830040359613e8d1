package words

import (
	"strings"
	"unicode"

	"github.com/xrash/smetrics"
	"golang.org/x/text/unicode/norm"
)

// Key is the form in which names are compared: trimmed, in Unicode NFC and,
// unless case matters, in upper case, which also gives PICT's order of strings.
func Key(name string, caseSensitive bool) string {
	name = norm.NFC.String(strings.TrimSpace(name))
	if caseSensitive {
		return name
	}
	return strings.ToUpper(name)
}

// Letters keeps only a name's letters and digits, so that "Payment method",
// "payment_method" and "PaymentMethod" are one.
func Letters(name string, caseSensitive bool) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
			return r
		}
		return -1
	}, Key(name, caseSensitive))
}

// Nearest returns the candidate that is fewest edits from name, and whether it
// is near enough to be a likely slip.
func Nearest(name string, candidates []string) (nearest string, likely bool) {
	const compared = 64 // characters; edit distance is quadratic
	key := Key(Clip(name, compared), false)
	fewest := -1
	for _, candidate := range candidates {
		other := Key(Clip(candidate, compared), false)
		edits := smetrics.WagnerFischer(key, other, 1, 1, 1)
		if min(len(key), len(other)) >= 3 && (strings.HasPrefix(key, other) || strings.HasPrefix(other, key)) {
			edits = min(edits, 2)
		}
		if fewest < 0 || edits < fewest {
			nearest, fewest = candidate, edits
			likely = edits <= (max(len(key), len(other))+2)/3 && edits < max(len(key), len(other))
		}
	}
	return nearest, likely
}

// Suggest finishes a message about an unknown name, with the likely one or
// else with the choices.
func Suggest(name string, candidates []string) string {
	if nearest, likely := Nearest(name, candidates); likely {
		return "did you mean " + Quote(nearest) + "?"
	}
	return "the choices are " + QuotedList(candidates)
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
