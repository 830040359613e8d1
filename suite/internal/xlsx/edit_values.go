package xlsx

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// cellValue is a text, and how a cell stores it.
type cellValue struct {
	text   string
	kind   cellKind
	stored string // of a number, a date or a boolean
	// formatOf is the style whose number format shows it, or generalStyle.
	formatOf int
}

// generalStyle stands for any style of the format General.
const generalStyle = -1

func stringValue(text string) cellValue { return cellValue{text: text, kind: textCell} }

func (v cellValue) isString() bool { return v.kind == textCell || v.kind == sharedCell }

// valueOf reads an old cell of the edited sheet, which may be nil.
func (e *editor) valueOf(c *oldCell) cellValue {
	if c == nil || !c.hasContent {
		return stringValue("")
	}
	xml := &scanner{data: e.edited.data[c.start:c.end]}
	xml.child()
	stored := storedCell{kind: parseCellKind(xml.attribute("t")), style: e.book.style(int(c.style))}
	reader := sheet{book: e.book}
	reader.readContent(xml, &stored)
	shown, err := e.book.display(&stored)
	if xml.fail(err); xml.err != nil {
		e.fail(damaged(xml.err))
	}
	v := cellValue{text: e.book.texts.text(shown), kind: stored.kind, formatOf: int(c.style)}
	if !v.isString() {
		v.stored = string(stored.value)
	}
	return v
}

// lineIndex holds, by dimension and place, the lines of the table that have been asked for.
type lineIndex [2]map[int]*lineValues

// lineValues is the old values of one row or column of the table. Of several with one text, it has the last.
type lineValues struct {
	byText map[string]*cellValue
	last   cellValue
}

func (e *editor) line(d formula.Dimension, place int) *lineValues {
	if e.lines[d] == nil {
		e.lines[d] = map[int]*lineValues{}
	}
	if known := e.lines[d][place]; known != nil {
		return known
	}
	line := &lineValues{byText: map[string]*cellValue{}, last: stringValue("")}
	// A few values recur down a column, so cells that differ only in their names are read once.
	read := map[string]*cellValue{}
	var unnamed []byte
	for _, c := range e.edited.cellsIn(e.plan.Area.With(d, formula.Interval{First: place, Last: place})) {
		unnamed = append(unnamed[:0], e.edited.data[c.start:c.nameStart]...)
		unnamed = append(unnamed, e.edited.data[c.nameEnd:c.end]...)
		v := read[string(unnamed)]
		if v == nil {
			v = new(e.valueOf(c))
			read[string(unnamed)] = v
		}
		if v.text != "" {
			line.byText[v.text] = v
			line.last = *v
		}
	}
	e.lines[d][place] = line
	return line
}

// valueFor stores a text as its neighbours are stored, if it then reads the same.
func (e *editor) valueFor(text string, at, from formula.Point) cellValue {
	if e.headings[at] {
		return stringValue(text)
	}
	ids := e.plan.IDs(at)
	series := e.plan.Tests.Other()
	if d, justOne := newDimension(ids); justOne && e.plan.HoldsTests(d) {
		series = d.Other()
	}
	line := e.line(series, from[series])
	if known := line.byText[text]; known != nil && !edit.IsNew(ids[series]) {
		return *known
	}
	neighbour := e.valueOf(e.edited.cell(from))
	if neighbour.text == "" {
		neighbour = line.last
	}
	return e.book.storeLike(neighbour, text)
}

// storeLike returns a string unless a text can have the type of another value.
func (w *workbook) storeLike(neighbour cellValue, text string) cellValue {
	v := cellValue{text: text, kind: numberCell, formatOf: neighbour.formatOf}
	switch neighbour.kind {
	case booleanCell:
		v.kind = booleanCell
		v.stored = map[string]string{string(trueText): "1", string(falseText): "0"}[text]
	case numberCell, dateCell:
		format := w.style(neighbour.formatOf).format
		v.stored = format.store(text, w.is1904)
		if v.stored == "" && !format.isTemporal() && neighbour.kind == numberCell {
			v.stored = general.store(text, w.is1904)
			v.formatOf = generalStyle
		}
	}
	if v.stored == "" {
		return stringValue(text)
	}
	return v
}

func (f *numberFormat) isTemporal() bool {
	return f.kind == dateFormat || f.kind == timeFormat || f.kind == durationFormat
}

// store returns the number that the format shows as a text, or "" if there is none that Excel would keep whole.
func (f *numberFormat) store(text string, is1904 bool) string {
	value, ok := f.parseNumber(text)
	if f.isTemporal() {
		value, ok = parseSerial(text, is1904)
	}
	if !ok {
		return ""
	}
	stored := strconv.FormatFloat(value, 'G', excelDigits, 64)
	if f.isTemporal() {
		stored = strconv.FormatFloat(value, 'f', -1, 64)
	}
	if f.text(stored, is1904) != text {
		return ""
	}
	return stored
}

var (
	fractionText = lazy.Regexp(`^(?:([0-9]+) )?([0-9]+)/([0-9]+)$`)
	momentText   = lazy.Regexp(`^([0-9]{4}-[0-9]{2}-[0-9]{2})? ?(?:(-?)([0-9]+):([0-9]{2}):([0-9.]+))?$`)
)

// parseNumber is lenient, since store checks its answer.
func (f *numberFormat) parseNumber(text string) (float64, bool) {
	unsigned := strings.TrimSuffix(strings.TrimLeft(text, "-("), ")")
	digits := strings.TrimSuffix(strings.TrimPrefix(unsigned, f.prefix), f.suffix)
	if f.kind == decimalFormat {
		digits = strings.NewReplacer(",", "", "-", "", " ", "").Replace(digits)
	}
	value, err := strconv.ParseFloat(digits, 64)
	if match := fractionText().FindStringSubmatch(digits); match != nil {
		value, err = floatOf(match[1])+floatOf(match[2])/floatOf(match[3]), nil
	}
	if f.percent {
		value /= 100
	}
	if unsigned != text && value != 0 {
		value = -value
	}
	return value, err == nil && !math.IsInf(value, 0) && !math.IsNaN(value)
}

// floatOf is 0 for a text that is no number.
func floatOf(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

// parseSerial is the opposite of serialText.
func parseSerial(text string, is1904 bool) (float64, bool) {
	const secondsPerDay = millisecondsPerDay / 1000
	match := momentText().FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	serial := ((floatOf(match[3])*60+floatOf(match[4]))*60 + floatOf(match[5])) / secondsPerDay
	if match[2] != "" {
		serial = -serial
	}
	if match[1] == "" {
		return serial, !math.IsInf(serial, 0)
	}
	date, err := time.Parse(time.DateOnly, match[1])
	day := (date.Unix() - time.Date(1900, time.January, 0, 0, 0, 0, 0, time.UTC).Unix()) / secondsPerDay
	if day >= falseLeapDay {
		day++
	}
	if is1904 {
		day -= daysTo1904
	}
	return float64(day) + serial, err == nil
}
