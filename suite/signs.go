package suite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// vocabulary describes a kind of header: one of its own words, and nothing but
// fillers beside it. So "Test steps" is a note, but "Loan duration" is not.
type vocabulary struct{ own, fillers string }

var (
	idHeaders = vocabulary{
		" id # no nr case test tc name testcase testid caseid tcid testname scenario unnamed ",
		" num number key title s sr sl 0 ",
	}
	resultHeaders = vocabulary{" result results outcome verdict ", resultFillers}
	passHeaders   = vocabulary{" pass passed ", resultFillers + "fail failed or result status "}
	statusHeaders = vocabulary{" status ", resultFillers}
	noteHeaders   = vocabulary{
		" description desc comment comments steps duration note notes remark remarks summary actual precondition preconditions elapsed ",
		" test tester case result results outcome output run execution to reproduce in time ms s sec secs seconds min mins minutes ",
	}
)

const resultFillers = " test case actual run last latest final execution "

// headerWords splits "Test case #", "test_case_id" and "testCaseID" into lower-case words.
func headerWords(header string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range header {
		if unicode.IsLetter(r) != unicode.IsLetter(previous) || unicode.IsUpper(r) && unicode.IsLower(previous) || r == '#' || previous == '#' {
			spaced.WriteByte(' ')
		}
		if previous = r; !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '#' {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

func (v vocabulary) matches(header string) bool {
	own := false
	for _, word := range headerWords(header) {
		if word = " " + word + " "; strings.Contains(v.own, word) {
			own = true
		} else if !strings.Contains(v.fillers, word) {
			return false
		}
	}
	return own
}

// OwnPrefix starts the name of every column that tway adds to a suite.
const OwnPrefix = "tway_"

// AddedColumn is filled for the tests that tway added to a suite.
const AddedColumn = OwnPrefix + "added"

func isOwnHeader(header string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(header)), OwnPrefix)
}

func isNoteHeader(header string) bool {
	found := headerWords(header)
	return len(found) > 0 && slices.Contains([]string{"expected", "expect", "expectation"}, found[0]) || noteHeaders.matches(header)
}

// isIDHeader also knows the name that pandas gives its index.
func isIDHeader(header string) bool {
	return isBlank(header) || idHeaders.matches(header) || strings.HasPrefix(header, "__index_level_")
}

var (
	testIDForm = regexp.MustCompile(`^(?i:(?:tc|test|case|test ?case)[-_ #]*(?:[a-z]+[-_])*)\d+[a-z]?$`)
	codeIDForm = regexp.MustCompile(`^\p{L}+(?:[-_]\p{L}+)*[-_]\d+$`)
)

// allMatch reports whether every filled text has a form.
func (t *texts) allMatch(form *regexp.Regexp) bool {
	return !slices.ContainsFunc(t.list, func(text string) bool {
		text = strings.TrimSpace(text)
		return text != "" && !form.MatchString(text)
	})
}

// repeats counts the filled cells, and those that repeat an earlier one in their file.
func (t *texts) repeats() (filled, repeated int) {
	lastFile := make([]int32, len(t.list))
	indexes := t.byRow()
	for f, member := range t.frame.files {
		for _, index := range indexes[member.first:member.end] {
			if isBlank(t.list[index]) {
				continue
			}
			if filled++; lastFile[index] == int32(f+1) {
				repeated++
			}
			lastFile[index] = int32(f + 1)
		}
	}
	return filled, repeated
}

// countsUp reports whether the filled cells run 1, 2, 3 or 0, 1, 2. Each file may start again.
func (t *texts) countsUp() bool {
	indexes, previous := t.byRow(), -1
	for _, member := range t.frame.files {
		starting := true
		for _, index := range indexes[member.first:member.end] {
			if isBlank(t.list[index]) {
				continue
			}
			n, err := strconv.Atoi(strings.TrimSpace(t.list[index]))
			if err != nil || n != previous+1 && (!starting || n != 0 && n != 1) {
				return false
			}
			previous, starting = n, false
		}
	}
	return true
}

// manyValues is the number of values above which a column may be free text.
const manyValues = 50

// mostlyUnique reports whether a column has many values, most of them seen once.
func (t *texts) mostlyUnique() bool {
	if len(t.list) <= manyValues {
		return false
	}
	values, once := 0, 0
	for i, text := range t.list {
		if count, _ := t.usage(i); !isBlank(text) {
			values++
			if count == 1 {
				once++
			}
		}
	}
	return values > manyValues && 2*once > values
}

func (t *texts) empty() bool {
	return !slices.ContainsFunc(t.list, func(s string) bool { return !isBlank(s) })
}
