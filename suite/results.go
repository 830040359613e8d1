package suite

import (
	"fmt"
	"strings"

	"github.com/tway/tway/internal/words"
)

// outcomeOf reads a cell of a result column. Yes and no are results only under a header such as "Passed".
func (b *binder) outcomeOf(column int, text string) (Outcome, bool) {
	key := outcomeKey(text)
	for word, outcome := range b.options.ResultWords {
		if outcomeKey(word) == key {
			return outcome, true
		}
	}
	if passHeaders.matches(b.header[column]) {
		switch key {
		case "TRUE", "YES", "Y", "1", "P":
			return Passed, true
		case "FALSE", "NO", "N", "0", "F":
			return Failed, true
		}
	}
	return ParseOutcome(text)
}

// resultLikeness is 2 for a column that is surely the result, 1 for a status that may be, and else 0.
func (b *binder) resultLikeness(c int) int {
	header, cells := b.header[c], b.cells[c]
	status := statusHeaders.matches(header)
	if !status && !resultHeaders.matches(header) && !passHeaders.matches(header) || len(cells.list) > manyValues {
		return 0
	}
	var known, unknown int
	var pass, fail bool
	for i, text := range cells.list {
		count, _ := cells.usage(i)
		if _, ok := b.outcomeOf(c, text); !ok {
			unknown += count
		} else if !isBlank(text) {
			known += count
			pass, fail = pass || strings.HasPrefix(outcomeKey(text), "PASS"), fail || strings.HasPrefix(outcomeKey(text), "FAIL")
		}
	}
	// A column that is mostly results is one, so that its odd word is named rather than hidden.
	switch {
	case !status && (unknown == 0 || pass || fail || known > unknown):
		return 2
	case status && (pass || fail && unknown == 0):
		return 1
	}
	return 0
}

func (b *binder) findResult() error {
	if len(b.withRole(Result)) > 0 {
		return nil
	}
	var best []string
	column, most := -1, 0
	for _, c := range b.withRole("") {
		likeness := b.resultLikeness(c)
		if likeness == 0 && resultHeaders.matches(b.header[c]) && b.options.Model != nil {
			b.warn("%s: column %s holds no result words, so it is not taken for the results; if it is, name it with --result",
				b.describe(), words.Quote(b.columns[c].Name))
		}
		if likeness == 0 || b.cells[c].empty() {
			continue
		}
		b.assign(c, Note, "a further result")
		if likeness > most {
			best, column, most = nil, c, likeness
		}
		if likeness == most {
			best = append(best, b.columns[c].Name)
		}
	}
	if len(best) > 1 {
		return fmt.Errorf("%s: several columns hold results (%s); choose one with --result, and leave out the others with --ignore", b.describe(), words.QuotedList(best))
	}
	if column >= 0 {
		b.assign(column, Result, "the results")
	}
	return nil
}

// outcomes reads the result column, if there is one.
func (b *binder) outcomes() ([]Outcome, error) {
	results := b.withRole(Result)
	if len(results) == 0 {
		return nil, nil
	}
	c := results[0]
	cells := b.cells[c]
	meanings := make([]Outcome, len(cells.list))
	for i, text := range cells.list {
		var known bool
		if meanings[i], known = b.outcomeOf(c, text); !known {
			return nil, fmt.Errorf("%s: %s in column %s is no result that tway knows; say what it means, as in --result-word %s (or =passed, =skipped), or leave the column out with --ignore",
				cells.place(i), words.Quote(text), words.Quote(b.columns[c].Name), words.Quote(strings.TrimSpace(text)+"=failed"))
		}
	}
	return translate(cells, meanings), nil
}

// hasResults reports whether any row of a suite has a result cell that is filled.
func (s *Suite) hasResults() bool {
	for c, column := range s.Columns {
		if column.Role == Result {
			return !s.source.texts(c).empty()
		}
	}
	return false
}
