package suite

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tway/tway/internal/words"
)

// DateOrder says which comes first in a date such as 01/02/2024.
type DateOrder uint8

// The orders. With none given, a column's own cells must settle it.
const (
	DayFirst DateOrder = 1 + iota
	MonthFirst
)

// dateLayouts are by order, and at 0 those that can be read in only one way. Punctuation is turned into spaces first.
var dateLayouts = [...][]string{
	0:          {"2006 1 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06", "Mon 2 Jan 2006", "Monday January 2 2006", "Monday 2 January 2006"},
	DayFirst:   {"2 1 2006", "2 1 06"},
	MonthFirst: {"1 2 2006", "1 2 06"},
}

var (
	midnight        = regexp.MustCompile(`[T ](?:0?0:00(?::00(?:\.0+)?)?(?:Z|\+00:?00)?|12:00(?::00)? AM)$`)
	datePunctuation = regexp.MustCompile(`(?:(\d)(?:st|nd|rd|th)\b)?[-/.,年月日 ]+`)
)

// iso returns a date as 2024-01-31, or "" if the text is none in this order.
func (d DateOrder) iso(text string) string {
	if len(text) < len("1/2/24") || len(text) > 40 || !strings.ContainsAny(text, "0123456789") {
		return ""
	}
	text = strings.TrimSpace(datePunctuation.ReplaceAllString(midnight.ReplaceAllString(strings.TrimSpace(text), ""), "$1 "))
	for _, layout := range dateLayouts[d] {
		if date, err := time.Parse(layout, text); err == nil {
			return date.Format(time.DateOnly)
		}
	}
	return ""
}

// dateReader reads the dates of one column.
type dateReader struct {
	// order is that of the option, or else the only one that some cell needs.
	order DateOrder
}

func newDateReader(given DateOrder, texts []string) dateReader {
	var needsDay, needsMonth bool
	for i := 0; given == 0 && i < len(texts); i++ {
		day, month := DayFirst.iso(texts[i]) != "", MonthFirst.iso(texts[i]) != ""
		needsDay, needsMonth = needsDay || day && !month, needsMonth || month && !day
	}
	switch {
	case needsDay && !needsMonth:
		given = DayFirst
	case needsMonth && !needsDay:
		given = MonthFirst
	}
	return dateReader{given}
}

// readings returns what a text may be as a date: nothing, one thing, or two for "01/02/2024".
func (r dateReader) readings(text string) (readings []string) {
	for _, order := range []DateOrder{0, r.order} {
		if date := order.iso(text); date != "" {
			return []string{date}
		}
	}
	for _, order := range []DateOrder{DayFirst, MonthFirst} {
		if date := order.iso(text); date != "" {
			readings = append(readings, date)
		}
	}
	return readings
}

func ambiguousDate(text string, readings []string) error {
	return fmt.Errorf("%s could be %s or %s; say which with --dates day-first or --dates month-first", words.Quote(text), readings[0], readings[1])
}
