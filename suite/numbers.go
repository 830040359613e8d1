package suite

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tway/tway/internal/words"
)

// Decimal is the mark before a number's decimals.
type Decimal uint8

// The marks. With none given, a column's own cells must settle it.
const (
	DecimalPoint Decimal = 1 + iota
	DecimalComma
)

// The two ways to write a number, each with its thousands separators.
var numberForms = [...]*regexp.Regexp{
	DecimalPoint: regexp.MustCompile(`^[-+−]?(?:(?:\d+|[1-9]\d{0,2}(?:[,' \x{A0}\x{202F}]\d{3})+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$`),
	DecimalComma: regexp.MustCompile(`^[-+−]?(?:(?:\d+|[1-9]\d{0,2}(?:[.' \x{A0}\x{202F}]\d{3})+)(?:,\d*)?|,\d+)(?:[eE][-+]?\d+)?$`),
}

// plain returns a number as Go writes it, if the text is one with this mark.
func (d Decimal) plain(text string) (string, bool) {
	if text = strings.TrimSpace(text); text != "" && strings.Trim(text, "0123456789") == "" {
		return text, true
	}
	if !numberForms[d].MatchString(text) {
		return "", false
	}
	mark := [...]rune{DecimalPoint: '.', DecimalComma: ','}[d]
	return strings.Map(func(r rune) rune {
		switch {
		case r == mark:
			return '.'
		case r == '−':
			return '-'
		case strings.ContainsRune("0123456789+-eE", r):
			return r
		}
		return -1
	}, text), true
}

// numberReader reads the numbers of one column.
type numberReader struct {
	// mark is that of the option, or else the only one that some cell needs.
	mark Decimal
}

func newNumberReader(given Decimal, texts []string) numberReader {
	var needed [3]bool
	for i := 0; given == 0 && i < len(texts); i++ {
		if strings.ContainsAny(texts[i], ".,") {
			_, point := DecimalPoint.plain(texts[i])
			_, comma := DecimalComma.plain(texts[i])
			needed[DecimalPoint], needed[DecimalComma] = needed[DecimalPoint] || point && !comma, needed[DecimalComma] || comma && !point
		}
	}
	switch {
	case needed[DecimalPoint] && !needed[DecimalComma]:
		given = DecimalPoint
	case needed[DecimalComma] && !needed[DecimalPoint]:
		given = DecimalComma
	}
	return numberReader{given}
}

// readings returns what a text may be as a number: nothing, one thing, or two for "1,234".
// A point is a decimal point unless the column shows otherwise.
func (r numberReader) readings(text string) []string {
	point, isPoint := DecimalPoint.plain(text)
	if isPoint && (r.mark == DecimalPoint || r.mark == 0 && !strings.Contains(text, ",")) {
		return []string{point}
	}
	switch comma, isComma := DecimalComma.plain(text); {
	case isComma && isPoint && r.mark == 0:
		return []string{point, comma}
	case isComma:
		return []string{comma}
	case isPoint:
		return []string{point}
	}
	return nil
}

func ambiguousNumber(text string, readings []string) error {
	return fmt.Errorf("%s could be %s or %s; say which with --decimal point or --decimal comma", words.Quote(text), readings[0], readings[1])
}

var clockForm = regexp.MustCompile(`^(?:(\d+):)?(\d+):(\d\d(?:\.\d+)?)$`)

// amount reads a number, or a duration such as "1m30s" or "0:01:30" as seconds. It is NaN for an empty cell.
func (r numberReader) amount(text string) (float64, error) {
	text = strings.TrimSpace(text)
	switch readings := r.readings(text); {
	case text == "":
		return math.NaN(), nil
	case len(readings) == 2:
		return 0, ambiguousNumber(text, readings)
	case len(readings) == 1:
		if x, err := strconv.ParseFloat(readings[0], 64); err == nil {
			return x, nil
		}
	}
	written := strings.NewReplacer(" ", "", "min", "m", "sec", "s").Replace(text)
	if parts := clockForm.FindStringSubmatch(text); parts != nil {
		written = "0" + parts[1] + "h" + parts[2] + "m" + parts[3] + "s"
	}
	duration, err := time.ParseDuration(written)
	if err != nil {
		return 0, fmt.Errorf("%s is not a number", words.Quote(text))
	}
	return duration.Seconds(), nil
}

// Numbers returns a column's cells as numbers, with NaN for empty ones. A duration counts its seconds.
func (s *Suite) Numbers(column int) ([]float64, error) {
	cells := s.source.texts(column)
	reader, numbers := newNumberReader(s.options.Decimal, cells.list), make([]float64, len(cells.list))
	for i, text := range cells.list {
		var err error
		if s.options.isMissing(text) {
			numbers[i] = math.NaN()
		} else if numbers[i], err = reader.amount(text); err != nil {
			return nil, fmt.Errorf("%s: column %s: %w", cells.place(i), words.Quote(s.Columns[column].Name), err)
		}
	}
	return translate(cells, numbers), nil
}

// measures reports whether a column has many different numbers and nothing else.
func (b *binder) measures(c int) bool {
	const many = 12
	list := b.cells[c].list
	if len(list) <= many {
		return false
	}
	for _, text := range list[:min(len(list), 1000)] {
		if !isBlank(text) && !b.options.isMissing(text) && (numberReader{}).readings(text) == nil {
			return false
		}
	}
	return true
}
