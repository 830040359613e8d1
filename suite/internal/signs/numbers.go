package signs

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/grid"
)

// Decimal is the mark before a number's decimals.
type Decimal uint8

// The marks. With none given, a column's own cells must settle it.
const (
	DecimalPoint Decimal = 1 + iota
	DecimalComma
)

// The two ways to write a number, each with its thousands separators.
var numberForms = [...]func(text string) bool{
	DecimalPoint: lazy.Matcher(`^[-+−]?(?:(?:\d+|[1-9]\d{0,2}(?:[,' \x{A0}\x{202F}]\d{3})+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$`),
	DecimalComma: lazy.Matcher(`^[-+−]?(?:(?:\d+|[1-9]\d{0,2}(?:[.' \x{A0}\x{202F}]\d{3})+)(?:,\d*)?|,\d+)(?:[eE][-+]?\d+)?$`),
}

// plain returns a number as Go writes it, if the text is one with this mark.
func (d Decimal) plain(text string) (string, bool) {
	text = strings.TrimSpace(text)
	if isDigits(text) {
		return text, true
	}
	if !numberForms[d](text) {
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

// IsNumber reports whether a text is a number with either mark, or a percentage.
func IsNumber(text string) bool {
	return Numbers{}.Readings(strings.TrimSuffix(strings.TrimSpace(text), "%")) != nil
}

// Numbers reads the numbers of one column.
type Numbers struct {
	// mark is the one given, or else the only one that some cell needs.
	mark Decimal
}

// NewNumbers returns the reader of a column with these texts. The mark may be 0.
func NewNumbers(given Decimal, texts []string) Numbers {
	if given != 0 {
		return Numbers{given}
	}
	var needsPoint, needsComma bool
	for _, text := range texts {
		if !strings.ContainsAny(text, ".,") {
			continue
		}
		_, point := DecimalPoint.plain(text)
		_, comma := DecimalComma.plain(text)
		needsPoint = needsPoint || point && !comma
		needsComma = needsComma || comma && !point
	}
	switch {
	case needsPoint && !needsComma:
		return Numbers{DecimalPoint}
	case needsComma && !needsPoint:
		return Numbers{DecimalComma}
	}
	return Numbers{}
}

// Readings returns what a text may be as a number: nothing, one thing, or two for "1,234".
// A point is a decimal point unless the column shows otherwise.
func (n Numbers) Readings(text string) []string {
	point, isPoint := DecimalPoint.plain(text)
	if isPoint && (n.mark == DecimalPoint || n.mark == 0 && !strings.Contains(text, ",")) {
		return []string{point}
	}
	switch comma, isComma := DecimalComma.plain(text); {
	case isComma && isPoint && n.mark == 0:
		return []string{point, comma}
	case isComma:
		return []string{comma}
	case isPoint:
		return []string{point}
	}
	return nil
}

// AmbiguousNumber is the error of a text with two readings.
func AmbiguousNumber(text string, readings []string) error {
	return remedy.Ask("%s could be %s or %s", words.Quote(text), readings[0], readings[1]).
		With(remedy.Decimal.Set("point", "for "+readings[0]), remedy.Decimal.Set("comma", "for "+readings[1]))
}

// PaddedAlike reports whether all the numbers that have decimals have equally
// many. Only then is a trailing zero padding: 3.10 beside 3.9 is not 3.1.
func (n Numbers) PaddedAlike(texts []string) bool {
	common := 0
	for _, text := range texts {
		readings := n.Readings(text)
		if readings == nil {
			continue
		}
		_, decimals, _ := strings.Cut(readings[0], ".")
		if common == 0 {
			common = len(decimals)
		}
		if decimals != "" && len(decimals) != common {
			return false
		}
	}
	return true
}

// HasTrailingZero reports whether a reading such as 3.10 would be another version without its last zero, as 3.0 would not.
func HasTrailingZero(reading string) bool {
	_, decimals, _ := strings.Cut(reading, ".")
	return isDigits(decimals) && strings.HasSuffix(decimals, "0") && strings.Trim(decimals, "0") != ""
}

var (
	clockForm     = lazy.Regexp(`^(?:(\d+):)?(\d+):(\d\d(?:\.\d+)?)$`)
	durationUnits = strings.NewReplacer(" ", "", "min", "m", "sec", "s")
)

// Amount reads a number, or a duration such as "1m30s" or "0:01:30" as seconds. It is NaN for an empty cell.
func (n Numbers) Amount(text string) (float64, error) {
	text = strings.TrimSpace(text)
	switch readings := n.Readings(text); {
	case grid.Blank(text):
		return math.NaN(), nil
	case len(readings) == 2:
		return 0, AmbiguousNumber(text, readings)
	case len(readings) == 1:
		if x, err := strconv.ParseFloat(readings[0], 64); err == nil {
			return x, nil
		}
	}
	written := durationUnits.Replace(text)
	if parts := clockForm().FindStringSubmatch(text); parts != nil {
		written = "0" + parts[1] + "h" + parts[2] + "m" + parts[3] + "s"
	}
	duration, err := time.ParseDuration(written)
	if err != nil {
		return 0, fmt.Errorf("%s is not a number", words.Quote(text))
	}
	return duration.Seconds(), nil
}
