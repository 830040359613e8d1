package testnames

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/lists"
)

// pytest calls a list, a dict or most any other object by its argument and the number of its case, as in "args3".
// Where a parametrize has one argument, the objects are there to differ. Where it has several, an object may well
// recur beside other values, under another name each time. Lambdas have the opposite fault: all share one name.

// opaquePositions returns those at which the names do not tell which values are equal.
func (a arguments) opaquePositions() []int {
	if first := a.tests[0]; first.syntax != hyphens || len(first.Arguments) > 0 {
		return nil
	}
	rows := settledRows(a.rows)
	var positions []int
	for position := range widthOf(rows) {
		mayRecur := func(objects [][]string) bool {
			return areNumberedByCase(objects, position, len(a.rows)) && haveOwnPartners(objects, position)
		}
		if slices.ContainsFunc(numberedAlike(rows, position), mayRecur) || hasSeveralLambdas(rows, position) {
			positions = append(positions, position)
		}
	}
	return positions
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
