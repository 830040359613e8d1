package suite

import (
	"strings"

	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// columnMatcher finds the values of a parameter for the texts of its column. A number or date matches
// however it is written. One that can be read in two ways, which lead to different values, is an error.
type columnMatcher struct {
	reader  *reader
	matcher *model.Matcher
	texts   []string

	// What the column shows of its numbers and dates is worked out for the first text that is no name.
	prepared bool
	numbers  signs.Numbers
	padded   bool
	dates    signs.Dates
}

func (r *reader) columnMatcher(parameter int, texts []string) *columnMatcher {
	return &columnMatcher{reader: r, matcher: r.matcher(parameter), texts: texts}
}

// match returns model.Empty for a text outside the model.
func (m *columnMatcher) match(text string) (model.Code, error) {
	text = table.Plain(text)
	if value, named := m.matcher.Named(text); named {
		return value, nil
	}
	if m.reader.NamesOnly {
		return model.Empty, nil
	}
	// Some programs quote every cell of a TSV file, and PICT keeps quotes that a model has.
	if trimmed := strings.TrimSpace(text); len(trimmed) > 2 && strings.HasPrefix(trimmed, `"`) && strings.HasSuffix(trimmed, `"`) {
		if value, named := m.matcher.Named(trimmed[1 : len(trimmed)-1]); named {
			return value, nil
		}
	}
	if !m.prepared {
		m.prepared = true
		m.numbers = signs.NewNumbers(m.reader.Decimal, m.texts)
		m.padded = m.numbers.PaddedAlike(m.texts)
		m.dates = signs.NewDates(m.reader.DateOrder, m.texts)
	}
	if readings := m.numbers.Readings(text); readings != nil {
		value := m.matchNumber(text, readings[0])
		if len(readings) > 1 && m.matchNumber(text, readings[1]) != value {
			return model.Empty, signs.AmbiguousNumber(text, readings)
		}
		return value, nil
	}
	if readings := m.dates.Readings(text); readings != nil {
		value := m.matchMoment(text, readings[0])
		if len(readings) > 1 && m.matchMoment(text, readings[1]) != value {
			return model.Empty, signs.AmbiguousDate(text, readings)
		}
		return value, nil
	}
	value, _ := m.matcher.Match(text)
	return value, nil
}

func (m *columnMatcher) matchNumber(text, reading string) model.Code {
	match := m.matcher.MatchAs
	if !m.padded && signs.HasTrailingZero(reading) {
		match = m.matcher.MatchClass
	}
	value, _ := match(text, reading)
	return value
}

// matchMoment puts a timestamp into the class of its day, but does not take it for that date itself.
func (m *columnMatcher) matchMoment(text string, moment signs.Moment) model.Code {
	match := m.matcher.MatchAs
	if !moment.IsMidnight() {
		match = m.matcher.MatchClass
	}
	value, _ := match(text, moment.Day())
	return value
}
