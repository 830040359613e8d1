package xlsx

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// sheetTypes gathers how the cells of a sheet are stored.
type sheetTypes struct {
	grid.Types
	is1904  bool
	formats map[int][]*numberFormat // of the numbers, by column
}

func newSheetTypes(book *workbook) *sheetTypes {
	t := &sheetTypes{is1904: book.is1904, formats: map[int][]*numberFormat{}}
	t.Guess = t.guess
	return t
}

func (t *sheetTypes) add(column int, text string, stored *storedCell) {
	value := table.Value{Kind: table.Text}
	switch stored.kind {
	case booleanCell, dateCell:
		value = table.ValueOf(text)
	case numberCell:
		value = t.numberValue(text, strings.TrimSpace(string(stored.value)), stored.style.format)
	}
	if value.IsNumber() && !slices.Contains(t.formats[column], stored.style.format) {
		t.formats[column] = append(t.formats[column], stored.style.format)
	}
	t.Add(column, text, value)
}

// numberValue returns what a stored number is, which its format shows as a text.
func (t *sheetTypes) numberValue(text, stored string, format *numberFormat) table.Value {
	number, err := strconv.ParseFloat(stored, 64)
	if _, isTime := serialText(number, format.kind, t.is1904); err != nil || !isTime {
		return table.ValueOf(general.text(stored, t.is1904))
	}
	value := table.ValueOf(text)
	if format.kind == durationFormat || value.Kind == table.Text {
		return table.Value{Kind: table.Other, Literal: text}
	}
	return value
}

// guess also takes a new text for a number if a format of its column would show one so, as "75%" beside "50%".
func (t *sheetTypes) guess(column int, cell string) table.Value {
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789.", r) {
			return r
		}
		return -1
	}, cell)
	for _, format := range t.formats[column] {
		stored := digits
		if format.percent {
			stored += "e-2"
		}
		for _, signed := range []string{stored, "-" + stored} {
			if digits != "" && format.text(signed, t.is1904) == cell {
				return table.ValueOf(general.text(signed, t.is1904))
			}
		}
	}
	return table.ValueOf(cell)
}

// formatted is a number with the code of its format.
type formatted struct {
	value float64
	code  string
}

// ReadBack returns, for those of a field's Cells whose types are written, the text that they are then read as.
func ReadBack(field table.Field) map[string]string {
	texts := map[string]string{}
	for _, cell := range field.Cells {
		value := field.Value(cell)
		if value.Kind == table.Boolean {
			texts[cell] = string(booleanText([]byte(value.Literal)))
		} else if _, shown, fits := formattedOf(cell, value); fits {
			texts[cell] = shown
		}
	}
	return texts
}

// formattedOf returns a number, date or time as a sheet stores it, and the text that it shows. It returns false if a sheet would change it.
func formattedOf(cell string, value table.Value) (number formatted, shown string, fits bool) {
	if value.IsNumber() {
		return formattedNumber(cell, value)
	}
	moment, isTime := value.Time()
	if !isTime {
		return formatted{}, "", false
	}
	const (
		secondsPerDay = millisecondsPerDay / 1000
		daysTo1970    = 25_569
	)
	number.value = (float64(moment.Unix()) + float64(moment.Nanosecond())/1e9) / secondsPerDay
	format := numberFormat{kind: timeFormat}
	if value.Kind != table.Time {
		number.value += daysTo1970
		format.kind = dateFormat
	}
	number.code = timeCodes[value.Kind]
	if moment.Nanosecond() > 0 {
		number.code += ".000"
	}
	shown = format.text(strconv.FormatFloat(number.value, 'g', -1, 64), false)
	return number, shown, table.ValueOf(shown).Equal(value)
}

var timeCodes = map[table.Kind]string{table.Date: "yyyy-mm-dd", table.Time: "hh:mm:ss", table.Moment: "yyyy-mm-dd hh:mm:ss"}

// formattedNumber shows a number with the decimals that its cell has, and as a percentage if that is one.
func formattedNumber(cell string, value table.Value) (number formatted, shown string, fits bool) {
	const mostDecimals = 30 // in Excel
	x, err := strconv.ParseFloat(value.Literal, 64)
	rounded := strconv.FormatFloat(x, 'e', excelDigits-1, 64)
	if err != nil || math.IsInf(x, 0) || !table.ValueOf(rounded).Equal(value) {
		return formatted{}, "", false
	}
	written, isPercentage := strings.CutSuffix(cell, "%")
	if !table.ValueOf(written).IsNumber() {
		written, isPercentage = value.Literal, false
	}
	_, decimals, _ := strings.Cut(written, ".")
	format := numberFormat{kind: decimalFormat, whole: "0", decimals: len(decimals)}
	code := format.decimalText(decimal{})
	switch {
	case strings.ContainsAny(written, "eE") || len(decimals) > mostDecimals:
		format, code = *general, "General"
	case isPercentage:
		format.percent = true
		format.suffix = "%"
		code += "%"
	}
	return formatted{x, code}, format.text(rounded, false), true
}
