// Package signs knows what people write in test suites: the words of headers,
// results and marks, and the spellings of IDs, numbers and dates. It judges
// single texts and lists of them; the stages of a reading draw the conclusions.
package signs

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/suite/internal/grid"
)

// Vocabulary describes a kind of header: one of its own words, and nothing but
// fillers beside it. So "Test steps" is a note, but "Loan duration" is not.
type Vocabulary struct {
	// Own and Fillers are lower-case words between single spaces.
	Own, Fillers string
	// Numbered lets a number stand among the fillers, as in "Result 2".
	Numbered bool
}

// Matches reports whether a header is of this kind.
func (v Vocabulary) Matches(header string) bool {
	const longest = 80 // bytes; a longer text is a sentence
	if len(header) > longest {
		return false
	}
	own := false
	for _, word := range Words(header) {
		switch {
		case listed(v.Own, word):
			own = true
		case listed(v.Fillers, word), v.Numbered && isDigits(word):
		default:
			return false
		}
	}
	return own
}

func listed(list, word string) bool {
	for entry := range strings.SplitSeq(list, " ") {
		if entry == word {
			return true
		}
	}
	return false
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// Words splits "Test case #", "test_case_id" and "testCaseID" into lower-case words.
func Words(header string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range strings.ReplaceAll(strings.ReplaceAll(header, "№", "#"), "(s)", "") {
		newWord := unicode.IsLetter(r) != unicode.IsLetter(previous) || unicode.IsUpper(r) && unicode.IsLower(previous)
		if newWord || r == '#' || previous == '#' {
			spaced.WriteByte(' ')
		}
		previous = r
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '#' {
			r = ' '
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	return strings.Fields(spaced.String())
}

const resultFillers = "test tests case actual run last latest final overall current execution exec qa of the"

// The kinds of header that speak of results.
var (
	// ResultHeaders plainly head the results.
	ResultHeaders = Vocabulary{
		Own:     "result results outcome verdict ergebnis testergebnis résultat resultado risultato resultaat wynik результат 結果 结果 測試結果 测试结果 判定 결과",
		Fillers: resultFillers + " status", Numbered: true,
	}
	// PassHeaders ask a question, which yes and no answer.
	PassHeaders = Vocabulary{Own: "pass passed", Fillers: resultFillers + " fail failed or result status not blocked executed suspended y n", Numbered: true}
	// StatusHeaders may head the results, or the state of something under test.
	StatusHeaders = Vocabulary{Own: "status state estado statut статус 状态 狀態", Fillers: resultFillers, Numbered: true}
	// RunHeaders name one run of the tests, of which there may be several.
	RunHeaders = Vocabulary{
		Own:     "run round cycle attempt retest rerun try pass iteration sprint week day build execution actual",
		Fillers: "test re first second third last st nd rd th # no", Numbered: true,
	}
	// DoneHeaders say whether a test was run, but not how it went.
	DoneHeaders = Vocabulary{Own: "tested executed ran done", Fillers: "test is was y n yes no"}
)

// HeadsResults reports whether a header speaks of results in any of those ways.
func HeadsResults(header string) bool {
	return ResultHeaders.Matches(header) || PassHeaders.Matches(header) || StatusHeaders.Matches(header) || RunHeaders.Matches(header)
}

var (
	idHeaders = Vocabulary{
		Own:     "id # no nr case test tc tcs name testcase testid caseid tcid testname scenario unnamed key sno slno srno stt п 番号 编号 序号 번호",
		Fillers: "num number title s sr sl 0 issue combination point",
	}
	// numberHeaders head an ID only where its cells count the rows.
	numberHeaders = Vocabulary{Own: "rule regel regla regra règle правило row index combination combo run number num n ref nº", Fillers: "test # no id"}
	noteHeaders   = Vocabulary{
		Own: "description desc comment comments steps duration note notes remark remarks summary actual precondition preconditions " +
			"postcondition postconditions prerequisite prerequisites elapsed objective observation observations pairings rationale " +
			"beschreibung kommentar bemerkung commentaire commentaires descripción descrição comentario comentarios observaciones " +
			"описание комментарий комментарии примечание шаги предусловия 備考 备注 비고",
		Fillers: "test tester case scenario step result results outcome output behavior behaviour run execution to reproduce in time " +
			"ms s sec secs seconds min mins minutes additional short and or if any",
		Numbered: true,
	}
	expectationWords = []string{
		"expected", "expect", "expectation", "expectations", "esperado", "esperada", "attendu", "erwartet", "erwartetes", "oczekiwany",
		"ожидаемый", "очікуваний", "фактический", "期待値", "期待結果", "预期结果", "期望结果",
	}
)

// IsID reports whether a header names what tells tests apart. So does no name, or that of pandas' index.
func IsID(header string) bool {
	return grid.Blank(header) || idHeaders.Matches(header) || strings.HasPrefix(header, "__index_level_")
}

// IsNumbering reports whether a header, such as "Rule", suits a column that counts the rows.
func IsNumbering(header string) bool { return numberHeaders.Matches(header) }

// The columns with which tools for designed experiments number their runs, and those that they write beside them.
var (
	RunOrderHeaders = Vocabulary{Own: "std standard run trial order", Fillers: "test execution random randomized randomised no # number"}
	DesignHeaders   = Vocabulary{Own: "block blocks pt point", Fillers: "type center centre"}
)

// IsOwn reports whether tway added the column. Its name may since have been put in words, as "Tway Design".
func IsOwn(header string) bool {
	const mark = "tway"
	header = strings.TrimSpace(header)
	if len(header) <= len(mark) || !strings.EqualFold(header[:len(mark)], mark) {
		return false
	}
	next := rune(header[len(mark)])
	return strings.ContainsRune("_ -.", next) || unicode.IsUpper(next) && unicode.IsLower(rune(header[len(mark)-1]))
}

// IsExpectation reports whether a header says that its cells are what should happen.
func IsExpectation(header string) bool {
	return slices.ContainsFunc(Words(header), func(word string) bool { return slices.Contains(expectationWords, word) })
}

// IsNote reports whether a header says that its cells describe a test.
func IsNote(header string) bool {
	return IsExpectation(header) || noteHeaders.Matches(header) || isObservation(header)
}

// isObservation is true of "Actual result (BCD)", whatever follows its first two words.
var isObservation = lazy.Matcher(`(?i)^\s*(?:actual|observed|obtained)[ _-]*(?:result|output|outcome)`)

// TotalHeaders head a sum, in a row or a column.
var TotalHeaders = Vocabulary{
	Own:     "total totals subtotal subtotals sum count average checksum summe gesamt totaal totale итого всего 合計 合计 总计 합계",
	Fillers: "grand sub overall number of test tests case cases all passed failed pass fail executed run",
}
