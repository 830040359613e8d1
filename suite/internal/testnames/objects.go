package testnames

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/lists"
)

// A runner may not show what an object holds. pytest calls most by their argument and the number of their case, as
// in "args3", and Java by a hash. Where each has a test to itself, they are there to differ. But beside other
// arguments that vary, one may well recur, under another name each time. The opposite fault is one name
// for different objects: pytest's "<lambda>", .NET's name of their type, or a text that is cut short.

// opaquePositions returns those at which the names do not tell which values are equal.
func (a arguments) opaquePositions() []int {
	rows := settledRows(a.rows)
	var positions []int
	for position := range widthOf(rows) {
		if a.hasRecurringObjects(rows, position) || a.hasNamesakes(rows, position) {
			positions = append(positions, position)
		}
	}
	return positions
}

func (a arguments) areNamedByPytest() bool {
	return a.tests[0].syntax == hyphens && len(a.tests[0].Arguments) == 0
}

// hasRecurringObjects reports whether different names at a position may stand for equal objects.
func (a arguments) hasRecurringObjects(rows [][]string, position int) bool {
	if !a.areNamedByPytest() {
		return haveOwnPartners(lists.Filter(rows, func(row []string) bool { return endsInIdentity(row[position]) }), position)
	}
	return slices.ContainsFunc(numberedAlike(rows, position), func(objects [][]string) bool {
		return areNumberedByCase(objects, position, len(a.rows)) && haveOwnPartners(objects, position)
	})
}

var identity = lazy.Matcher(`(?:[\w;]@[0-9a-f]{5,8}| at 0x[0-9a-fA-F]+>)$`)

// endsInIdentity is true of Java's "Codec@1b6d3586" and Python's "<Codec object at 0x7f3a>".
func endsInIdentity(value string) bool { return strings.ContainsAny(value, "@>") && identity(value) }

// hasNamesakes reports whether one name at a position may stand for different objects.
func (a arguments) hasNamesakes(rows [][]string, position int) bool {
	if a.areNamedByPytest() {
		return hasSeveralLambdas(rows, position)
	}
	first := a.tests[0]
	if first.syntax != commas || first.invocation > 0 || len(first.Arguments) > 0 {
		return false
	}
	seen := map[string]bool{}
	for i, row := range a.rows {
		if row == nil || !hidesContent(row[position], a.tests[i].list) {
			continue
		}
		if seen[row[position]] {
			return true
		}
		seen[row[position]] = true
	}
	return false
}

var isTypeName = lazy.Matcher(`^\p{Lu}\w*(?:[.+]\p{Lu}\w*)+(?:` + "`" + `\d+\[.*\]|\[,*\])*$`)

// hidesContent reports whether .NET has cut a value short, or written only its type, which unlike a text has no quotes in the list.
func hidesContent(value, list string) bool {
	isCut := strings.Contains(value, "···") || strings.HasSuffix(value, "...") || strings.HasSuffix(value, "...]")
	return isCut || strings.Contains(value, ".") && isTypeName(value) && !strings.Contains(list, `"`+value+`"`)
}

// numberedAlike groups the rows whose values at a position are one name with a number.
func numberedAlike(rows [][]string, position int) [][][]string {
	stemOf := func(row []string) string { return withoutDigits(row[position]) }
	return groupBy(lists.Filter(rows, func(row []string) bool { return stemOf(row) != row[position] && isIdentifier(stemOf(row)) }), stemOf)
}

func withoutDigits(value string) string { return strings.TrimRight(value, "0123456789") }

func isIdentifier(text string) bool { return isKey(text) && !strings.ContainsAny(text, ".-") }

// areNumberedByCase tells "args0" and "args1" from "int8" and "int16", in a function with so many tests.
// An argument's own name may end in a digit, as in "op10" and "op11". The order is no guide, since a run may shuffle it.
func areNumberedByCase(objects [][]string, position, tests int) bool {
	names := distinct(columnOf(objects, position))
	// Each case has as many tests as any other: one for each combination of the stacked marks.
	cases := tests * len(names) / len(objects)
	stem := withoutDigits(names[0])
	return slices.ContainsFunc([]string{stem, names[0][:len(stem)+1]}, func(argument string) bool {
		return !slices.ContainsFunc(names, func(name string) bool {
			digits, isOwn := strings.CutPrefix(name, argument)
			number, err := strconv.Atoi(digits)
			return !isOwn || err != nil || strconv.Itoa(number) != digits || number >= cases
		})
	})
}

// haveOwnPartners reports whether another position varies, but has one value for each object, and so is of its parametrize.
func haveOwnPartners(objects [][]string, position int) bool {
	for other := range widthOf(objects) {
		if other != position && variesAt(objects, other) && determines(objects, position, other) {
			return true
		}
	}
	return false
}

func variesAt(rows [][]string, position int) bool {
	return slices.ContainsFunc(rows, func(row []string) bool { return row[position] != rows[0][position] })
}

// determines reports whether rows that are equal at one position are so at another.
func determines(rows [][]string, position, other int) bool {
	partners := map[string]string{}
	for _, row := range rows {
		if partner, seen := partners[row[position]]; seen && partner != row[other] {
			return false
		}
		partners[row[position]] = row[other]
	}
	return true
}

// hasSeveralLambdas reports whether "<lambda>" has more tests than one case would.
func hasSeveralLambdas(rows [][]string, position int) bool {
	tests := map[string]int{}
	for _, row := range rows {
		tests[row[position]]++
	}
	lambdas := tests["<lambda>"]
	return lambdas > 1 && (len(tests) == 1 || lambdas*len(tests) > len(rows))
}
