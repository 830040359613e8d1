package signs

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// Certainty is how surely a cell is a test's result, and not an input.
type Certainty uint8

// The certainties, from the least.
const (
	NoResult Certainty = iota
	// Nothing is a dash or "N/A", which any column may hold.
	Nothing
	// Initial is "P" or "F".
	Initial
	// Symbol is a tick or a cross, which may as well mean yes or no.
	Symbol
	// Possible is a word that inputs have too, such as "ok", "error" or "pending".
	Possible
	// Sure is a word such as "passed" or "not run".
	Sure
)

// Result is what a cell says of a test.
type Result struct {
	Outcome   coded.Outcome
	Certainty Certainty
}

// resultWords lists the spellings of each result, between commas.
var resultWords = map[Result]string{
	{coded.Passed, Sure}: "passed,pass,passes,passing,bestanden,réussi,aprovado,passou,pasó,superato,geslaagd,zaliczony," +
		"пройден,пройдено,пройшов,通过,通過,合格,통과",
	{coded.Passed, Possible}: "ok,okay,success,successful,succeeded,works,erfolgreich,aprobado,exitoso,sucesso,успешно,成功,성공,đạt",
	{coded.Passed, Symbol}:   "✓,✔,✅,☑,√,🟢,👍",
	{coded.Passed, Initial}:  "p",
	{coded.Failed, Sure}: "failed,fail,fails,failing,not passed,nok,not ok,ko,ng,nicht bestanden,fehlgeschlagen,échoué,reprovado,falhou," +
		"fallido,falló,fallito,niezaliczony,провален,не пройден,не пройдено,不通过,未通过,不合格,không đạt",
	{coded.Failed, Possible}: "failure,error,errored,broken,unsuccessful,échec,失败,失敗,실패",
	{coded.Failed, Symbol}:   "✗,✘,❌,✖,✕,☒,❎,🔴,👎",
	{coded.Failed, Initial}:  "f",
	{coded.NotRun, Sure}: "skipped,not run,no run,never run,not yet run,unrun,untested,not tested,not yet tested,not executed,unexecuted," +
		"to be tested,retest,nicht getestet,non testé,no ejecutado,não executado,пропущен,未実施,未执行,未测试",
	{coded.NotRun, Possible}: "skip,blocked,not started,todo,tbd,pending,planned,ignored,disabled,deferred,in progress,wip,executing," +
		"aborted,on hold,blockiert,bloqué,bloqueado,заблокирован,nt",
	{coded.NotRun, Symbol}:  "⚪,⬜,☐,⏳,⏭,⏸,🚧,🚫,⛔",
	{coded.NotRun, Nothing}: "n/a,not applicable,-,--,---,–,—,−,➖",
}

var resultsByKey = sync.OnceValue(func() map[string]Result {
	results := map[string]Result{}
	for result, spellings := range resultWords {
		for spelling := range strings.SplitSeq(spellings, ",") {
			results[resultKey(spelling)] = result
		}
	}
	return results
})

// emoji undoes the codes by which Markdown writes symbols, and drops the mark that asks for their colours.
var emoji = strings.NewReplacer(
	":heavy_check_mark:", "✔", ":white_check_mark:", "✅", ":ballot_box_with_check:", "☑", ":green_circle:", "🟢", ":+1:", "👍",
	":x:", "❌", ":heavy_multiplication_x:", "✖", ":negative_squared_cross_mark:", "❎", ":red_circle:", "🔴", ":-1:", "👎",
	":white_circle:", "⚪", ":white_large_square:", "⬜", ":hourglass_flowing_sand:", "⏳", ":construction:", "🚧",
	":no_entry_sign:", "🚫", ":no_entry:", "⛔", ":heavy_minus_sign:", "➖", "\uFE0F", "",
)

// resultKey makes "Not run", "NOT_RUN" and "notrun" one word.
func resultKey(text string) string {
	text = strings.TrimSpace(emoji.Replace(text))
	if letters := words.Letters(norm.NFKC.String(strings.TrimLeft(text, "- ")), false); letters != "" {
		return letters
	}
	return text
}

// Results reads result cells. Its zero value knows the common words.
type Results struct{ own map[string]coded.Outcome }

// NewResults returns Results that know some further words, which overrule the common ones.
func NewResults(further map[string]coded.Outcome) Results {
	own := map[string]coded.Outcome{}
	for word, outcome := range further {
		own[resultKey(word)] = outcome
	}
	return Results{own}
}

// annotation starts what people add to a result, as in "Failed (BUG-12)" or "Fail: see log".
var annotation = lazy.Regexp(`\s*[(\[:;,#\n]|\s+[-–—]\s`)

const footnoteMarks = "⁰¹²³⁴⁵⁶⁷⁸⁹†‡"

// Read returns what a cell says. A blank one says Nothing.
func (r Results) Read(cell string) Result {
	if grid.Blank(cell) {
		return Result{coded.NotRun, Nothing}
	}
	if bare := strings.TrimRight(cell, footnoteMarks+" "); grid.Filled(bare) {
		cell = bare
	}
	const longestWord = 40 // bytes
	if len(cell) <= longestWord || len(r.own) > 0 {
		key := resultKey(cell)
		if outcome, defined := r.own[key]; defined {
			return Result{outcome, Sure}
		}
		if result, known := resultsByKey()[key]; known {
			return result
		}
	}
	cell = strings.TrimSpace(emoji.Replace(cell))
	if at := annotation().FindStringIndex(cell); at != nil && at[0] > 0 && at[0] <= longestWord {
		word := cell[:at[0]]
		// "N/A" takes a remark too, but a dash before a bracket may be anything.
		if result := r.Read(word); result.Certainty >= Possible || result.Certainty == Nothing && strings.ContainsFunc(word, unicode.IsLetter) {
			return result
		}
	}
	first, _ := utf8.DecodeRuneInString(cell)
	if result := resultsByKey()[string(first)]; result.Certainty == Symbol {
		return result
	}
	return Result{}
}

// Answer reads yes or no, in the spellings that people and programs use.
func Answer(cell string) (yes, ok bool) {
	switch strings.ToLower(strings.TrimSpace(cell)) {
	case "yes", "y", "true", "t", "1", "ja", "oui", "sí", "si", "sim", "да", "так":
		return true, true
	case "no", "n", "false", "f", "0", "nein", "non", "não", "нет", "ні":
		return false, true
	}
	return false, false
}

// IsMark reports whether a cell only says "this one", as X, a dot or a tick does.
func IsMark(cell string) bool {
	const longest = len(":ballot_box_with_check:") + 4
	if len(cell) > longest {
		return false
	}
	mark := strings.TrimSpace(emoji.Replace(cell))
	return mark == "[x]" || utf8.RuneCountInString(mark) == 1 && strings.ContainsAny(mark, "xXхХ×oO○◯〇◎●•■*+✓✔✅☑√")
}

var shortcode = lazy.Regexp(`^:[a-z0-9_+-]+:$`)

// IsSymbol reports whether a cell is one picture, such as "❓", "?" or ":warning:", whatever it means.
func IsSymbol(cell string) bool {
	cell = strings.TrimSpace(strings.ReplaceAll(cell, "\uFE0F", ""))
	first, size := utf8.DecodeRuneInString(cell)
	return cell == "?" || size > 0 && size == len(cell) && unicode.Is(unicode.So, first) || first == ':' && shortcode().MatchString(cell)
}

// IsNothing reports whether a cell is blank, a dash or "N/A".
func IsNothing(cell string) bool { return Results{}.Read(cell).Certainty == Nothing }

// Tally counts the cells of a column or a row by what they say.
type Tally struct {
	// Filled counts the cells that say more than Nothing.
	Filled int
	// Sure, Possible, Symbols and Initials count the results of each certainty.
	Sure, Possible, Symbols, Initials int
	// Passed and Failed count the results with those outcomes.
	Passed, Failed int
	// Marks and Answers count marks, and yes or no. A tick is a mark as well as a result.
	Marks, Answers int
}

// Tally counts one cell.
func (r Results) Tally(cell string) Tally {
	t := Tally{Filled: 1}
	result := r.Read(cell)
	switch result.Certainty {
	case Nothing:
		return Tally{}
	case Sure:
		t.Sure = 1
	case Possible:
		t.Possible = 1
	case Symbol:
		t.Symbols = 1
	case Initial:
		t.Initials = 1
	case NoResult:
	}
	switch result.Outcome {
	case coded.Passed:
		t.Passed = 1
	case coded.Failed:
		t.Failed = 1
	case coded.NotRun:
	}
	if IsMark(cell) {
		t.Marks = 1
	}
	if _, ok := Answer(cell); ok {
		t.Answers = 1
	}
	return t
}

// Add adds another tally n times.
func (t *Tally) Add(other Tally, n int) {
	t.Filled += n * other.Filled
	t.Sure += n * other.Sure
	t.Possible += n * other.Possible
	t.Symbols += n * other.Symbols
	t.Initials += n * other.Initials
	t.Passed += n * other.Passed
	t.Failed += n * other.Failed
	t.Marks += n * other.Marks
	t.Answers += n * other.Answers
}

// Known counts the results of any certainty. Initials count only beside a pass, since "F" means many things.
func (t Tally) Known() int {
	known := t.Sure + t.Possible + t.Symbols
	if t.Passed > 0 {
		known += t.Initials
	}
	return known
}

// AllResults reports whether there are results, and nothing else.
func (t Tally) AllResults() bool { return t.Filled > 0 && t.Known() == t.Filled }

// MostlyResults reports whether there are more results than other texts.
func (t Tally) MostlyResults() bool { return 2*t.Known() > t.Filled }

// SurelyResults reports whether most cells are results, some of them in words that inputs do not have.
func (t Tally) SurelyResults() bool { return t.Sure > 0 && t.MostlyResults() }

// awaitedWords say that nobody has got to a test yet, unlike those for one that is skipped or blocked.
var awaitedWords = strings.Split("not run,no run,not tested,untested,not executed,unexecuted,not started,todo,tbd,pending,planned,"+
	"nicht getestet,non testé,no ejecutado,não executado,未実施,未执行,未测试,⚪,⬜,☐", ",")

// IsAwaited recognises the result of a test that is yet to be run.
func IsAwaited(cell string) bool {
	return slices.ContainsFunc(awaitedWords, func(word string) bool { return resultKey(word) == resultKey(cell) })
}
