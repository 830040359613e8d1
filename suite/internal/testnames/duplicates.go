package testnames

import (
	"slices"
	"strconv"
	"strings"
)

// pytest numbers the IDs that one parametrize has twice, from 0: "my0" and "my1", or "7_0" and "7_1" after
// a digit. But it also calls an object by its argument and its place in the list, as in "data0" and "data1".

// dropDuplicateSuffixes removes the numbers that are evidently of the first kind.
func dropDuplicateSuffixes(rows [][]string) {
	rows = settledRows(rows)
	for position := range widthOf(rows) {
		for stem, numbered := range numberedStems(rows, position) {
			if isLiteral(stem) || repeatsOneRow(rows, numbered, position) {
				for _, i := range numbered {
					rows[i][position] = stem
				}
			}
		}
	}
}

// numberedStems returns the rows of each text that is numbered 0, 1 and so on, and never bare.
func numberedStems(rows [][]string, position int) map[string][]int {
	stems := map[string][]int{}
	numbers := map[string][]int{}
	bare := map[string]bool{}
	for i, row := range rows {
		stem, number, found := cutSuffix(row[position])
		bare[row[position]] = true
		if found {
			stems[stem] = append(stems[stem], i)
			numbers[stem] = append(numbers[stem], number)
		}
	}
	for stem := range stems {
		count := countDistinct(numbers[stem])
		if bare[stem] || count < 2 || slices.Max(numbers[stem]) != count-1 {
			delete(stems, stem)
		}
	}
	return stems
}

func cutSuffix(value string) (stem string, number int, found bool) {
	stem = withoutDigits(value)
	digits := value[len(stem):]
	if digits == "" || stem == "" || len(digits) > 1 && digits[0] == '0' {
		return "", 0, false
	}
	number, err := strconv.Atoi(digits)
	if short, cut := strings.CutSuffix(stem, "_"); cut && short != "" && isDigit(short[len(short)-1]) {
		return short, number, err == nil
	}
	// The digits of "1.0" or "-1" are no suffix.
	return stem, number, err == nil && isKey(stem) && !strings.ContainsAny(stem[len(stem)-1:], ".-_")
}

// isLiteral reports whether a text is a constant or a number, which no argument is called.
func isLiteral(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return isConstant(text) || err == nil && isDigit(text[len(text)-1])
}

// repeatsOneRow reports whether some rows differ only in their numbers, which are not their places in the list.
func repeatsOneRow(rows [][]string, numbered []int, position int) bool {
	if position == 0 || position < len(rows[0])-1 || numbered[0] == 0 {
		return false
	}
	others := rows[numbered[0]][:position]
	if slices.Equal(others, rows[0][:position]) {
		return false
	}
	return !slices.ContainsFunc(numbered, func(i int) bool { return !slices.Equal(rows[i][:position], others) })
}
