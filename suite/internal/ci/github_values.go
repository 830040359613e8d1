package ci

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/lazy"
)

// How GitHub Actions spells and compares values. An entry of include or exclude
// is a filter: each of its scalars is compared by the == of GitHub's expressions.

// label is a value as a cell. An object or a list is one value.
func label(n *node) string {
	if n.isScalar() {
		return spell(n)
	}
	return n.flow(spell)
}

// spell returns a scalar as a job sees it.
func spell(n *node) string {
	switch n.kind {
	case null:
		return ""
	case boolean:
		return strings.ToLower(n.text)
	case number:
		const exactBelow = 1e15
		if x := toNumber(n); math.Abs(x) < exactBelow {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	case text:
		if literal := stringLiteral().FindStringSubmatch(n.text); literal != nil {
			return strings.ReplaceAll(literal[1], "''", "'")
		}
	}
	return n.text
}

// stringLiteral matches an expression that only yields a text, which is how a workflow writes a text with "${{".
var stringLiteral = lazy.Regexp(`^\$\{\{\s*'((?:[^']|'')*)'\s*\}\}$`)

// escapeExpression returns a scalar that a job sees as the given text.
func escapeExpression(content string) (scalar string, isPossible bool) {
	if !isExpression(content) {
		return content, true
	}
	return "${{ '" + strings.ReplaceAll(content, "'", "''") + "' }}", true
}

// endsInZero finds a version such as 3.10, which is 3.1 as a number.
var endsInZero = lazy.Matcher(`^\d+\.\d*[1-9]0+$`)

func isExpression(text string) bool { return strings.Contains(text, "${{") }

// holdsExpression reports whether any part of a value is computed.
func holdsExpression(n *node) bool {
	return isExpression(n.text) && !stringLiteral().MatchString(n.text) || slices.ContainsFunc(n.children, holdsExpression)
}

// matches reports whether a value, which may be nil, has all that a filter has.
func matches(filter, value *node) bool {
	if filter.isScalar() {
		return looselyEqual(filter, value)
	}
	for i, child := range filter.children {
		var part *node
		switch {
		case filter.kind == mapping:
			part = value.getFolded(child.key)
		case value != nil && value.kind == sequence && i < len(value.children):
			part = value.children[i]
		}
		if !matches(child, part) {
			return false
		}
	}
	return true
}

// looselyEqual compares two texts in any letter case, and anything else as numbers.
func looselyEqual(scalar, value *node) bool {
	if value != nil && scalar.kind == value.kind && strings.EqualFold(spell(scalar), spell(value)) {
		return true
	}
	bothTexts := value != nil && scalar.kind == text && value.kind == text
	return !bothTexts && toNumber(scalar) == toNumber(value)
}

var isDecimal = lazy.Matcher(`^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$`)

// toNumber returns NaN, which equals nothing, for what is no number.
func toNumber(n *node) float64 {
	if n == nil || n.kind == null {
		return 0
	}
	written := strings.TrimSpace(n.text)
	switch {
	case !n.isScalar():
		return math.NaN()
	case n.kind == boolean && strings.EqualFold(written, "true"):
		return 1
	case n.kind == boolean || written == "":
		return 0
	case isDecimal(written):
		x, _ := strconv.ParseFloat(written, 64) // which is infinite if it is too large
		return x
	case strings.HasPrefix(written, "0x") || strings.HasPrefix(written, "0o"):
		if x, err := strconv.ParseInt(written, 0, 64); err == nil {
			return float64(x)
		}
	}
	return math.NaN()
}
