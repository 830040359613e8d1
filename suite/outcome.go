package suite

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tway/tway/internal/words"
)

// Outcome is the result of a test.
type Outcome uint8

// The outcomes.
const (
	NotRun Outcome = iota // skipped, blocked, or without a result
	Failed
	Passed
)

var outcomeWords = [...][]string{
	NotRun: {
		"skipped", "skip", "blocked", "not run", "no run", "never run", "unrun", "untested", "not tested", "not executed",
		"unexecuted", "not started", "todo", "pending", "planned", "ignored", "disabled", "deferred", "in progress", "retest",
		"n/a", "not applicable", "-", "–", "—",
	},
	Failed: {"failed", "fail", "fails", "failure", "failing", "error", "errored", "broken", "nok", "not ok", "ko", "✗", "✘", "❌"},
	Passed: {"passed", "pass", "passes", "passing", "ok", "success", "successful", "succeeded", "✓", "✔", "✔️", "✅"},
}

// String is "skipped", "failed" or "passed".
func (o Outcome) String() string { return outcomeWords[o][0] }

// ParseOutcome reads a result word in one of its common spellings.
func ParseOutcome(word string) (Outcome, bool) {
	key := outcomeKey(word)
	for outcome, spellings := range outcomeWords {
		if slices.ContainsFunc(spellings, func(s string) bool { return outcomeKey(s) == key }) {
			return Outcome(outcome), true
		}
	}
	return NotRun, key == ""
}

// outcomeKey makes "Not run", "NOT_RUN" and "notrun" one word.
func outcomeKey(word string) string {
	if letters := words.Letters(norm.NFKC.String(word), false); letters != "" {
		return letters
	}
	return strings.TrimSpace(word)
}

// Basis picks the tests that count by their results.
type Basis uint8

// The bases. The zero value is the default.
const (
	Executed   Basis = iota // passed or failed
	Planned                 // every test
	OnlyPassed              // a failure may have hidden the rest of its test
)

// Bases lists the bases from the widest to the narrowest.
var Bases = []Basis{Planned, Executed, OnlyPassed}

func (b Basis) String() string { return [...]string{"executed", "planned", "passed"}[b] }

// ParseBasis reads "planned", "executed" or "passed".
func ParseBasis(name string) (Basis, error) {
	for _, b := range Bases {
		if strings.EqualFold(name, b.String()) {
			return b, nil
		}
	}
	return 0, fmt.Errorf("no basis named %s; the choices are planned, executed and passed", words.Quote(name))
}

// Includes reports whether a test with this outcome counts.
func (b Basis) Includes(o Outcome) bool {
	return b == Planned || o == Passed || b == Executed && o == Failed
}
