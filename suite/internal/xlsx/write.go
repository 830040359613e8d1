package xlsx

import (
	"archive/zip"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/xlsx/formula"
	"github.com/tway/tway/table"
)

type writer struct {
	book   *zip.Writer
	sheet  io.Writer
	fields []table.Field
	// codes are the number formats in use, whose styles are numbered from firstNumberStyle.
	codes []string
	at    formula.Point // of the cell that is being written
	row   []byte        // the XML of its row so far
	size  int64         // of the earlier rows' XML
}

// NewWriter writes a workbook of one sheet with a bold, frozen header. Text is
// stored and formatted as text, so that "007" and "=1+1" survive an edit.
// Stored numbers, booleans, dates and times keep their types where a sheet can hold them.
func NewWriter(out io.Writer, fields []table.Field) (table.Writer, error) {
	if most := formula.Sheet[formula.Columns].Len(); len(fields) > most {
		return nil, fmt.Errorf("a sheet holds up to %s columns; write CSV or Parquet", words.Number(most))
	}
	w := &writer{book: newZipWriter(out), fields: fields}
	var err error
	if w.sheet, err = startWorkbook(w.book, fields); err != nil {
		return nil, err
	}
	return w, w.writeRow(func(column int) error { return w.addText(fields[column].Name, headerStyle) })
}

func (w *writer) Write(row []string) error {
	return w.writeRow(func(column int) error { return w.addCell(w.fields[column], table.Plain(row[column])) })
}

func (w *writer) Close() error { return endWorkbook(w.book, w.sheet, w.codes) }

// largestSheet is in bytes. A larger part takes the Zip64 form, which Excel refuses as archive/zip streams it.
const largestSheet = 4_000_000_000

// writeRow writes the next row, or nothing if one of its cells cannot be added.
func (w *writer) writeRow(addCell func(column int) error) error {
	w.at[formula.Rows]++
	if rows := formula.Sheet[formula.Rows]; !rows.Has(w.at[formula.Rows]) {
		return fmt.Errorf("a sheet holds up to %s rows; write CSV or Parquet", words.Number(rows.Len()))
	}
	w.row = fmt.Appendf(w.row[:0], `<row r="%d">`, w.at[formula.Rows])
	for column := range w.fields {
		w.at[formula.Columns] = column
		if err := addCell(column); err != nil {
			return err
		}
	}
	w.add("</row>")
	w.size += int64(len(w.row))
	if w.size > largestSheet {
		return fmt.Errorf("row %d: a sheet holds up to 4 GB; write CSV or Parquet", w.at[formula.Rows])
	}
	_, err := w.sheet.Write(w.row)
	return err
}

// shareFormat never rounds up to 100%, which must mean that nothing is missing.
const shareFormat = `[>=1]0%;[>0.9999]">99.99%";0.00%`

func (w *writer) addCell(field table.Field, cell string) error {
	switch {
	case cell == "":
		return nil
	case field.Percent != nil:
		return w.addFigure(cell, w.styleOf(shareFormat))
	case field.Kind != table.Text:
		return w.addFigure(cell, defaultStyle)
	case field.Stored == nil:
		return w.addText(cell, textStyle)
	}
	value := field.Value(cell)
	if value.Kind == table.Boolean {
		w.addBoolean(value.Literal == "true")
		return nil
	}
	if number, _, fits := formattedOf(cell, value); fits {
		w.addNumber(number.value, w.styleOf(number.code))
		return nil
	}
	return w.addText(cell, textStyle)
}

// styleOf returns the style that has a number format.
func (w *writer) styleOf(code string) int {
	if code == "General" {
		return defaultStyle
	}
	if !slices.Contains(w.codes, code) {
		w.codes = append(w.codes, code)
	}
	return firstNumberStyle + slices.Index(w.codes, code)
}

// addFigure adds a cell of a numeric field.
func (w *writer) addFigure(cell string, style int) error {
	number, err := strconv.ParseFloat(cell, 64)
	if err != nil {
		return err
	}
	if math.IsInf(number, 0) || math.IsNaN(number) { // a sheet has no such numbers
		return w.addText(cell, textStyle)
	}
	w.addNumber(number, style)
	return nil
}

func (w *writer) addNumber(number float64, style int) {
	w.startCell(style)
	w.add("><v>")
	w.row = strconv.AppendFloat(w.row, number, 'f', -1, 64)
	w.add("</v></c>")
}

func (w *writer) addBoolean(value bool) {
	stored := "0"
	if value {
		stored = "1"
	}
	w.startCell(defaultStyle)
	w.add(` t="b"><v>`, stored, "</v></c>")
}

func (w *writer) addText(text string, style int) error {
	if isTooLong(text) {
		return fmt.Errorf("row %d: a cell of a sheet holds up to %s characters; write CSV or Parquet", w.at[formula.Rows], words.Number(longestText))
	}
	start := "<t>"
	if strings.ContainsAny(text, " \t\n") {
		start = `<t xml:space="preserve">`
	}
	w.startCell(style)
	w.add(` t="inlineStr"><is>`, start, characterReferences.Replace(withEscapes(text, "")), "</t></is></c>")
	return nil
}

// startCell leaves the tag open for further attributes.
func (w *writer) startCell(style int) {
	w.add(`<c r="`)
	w.row = w.at.Append(w.row)
	w.add(`" s="`, strconv.Itoa(style), `"`)
}

func (w *writer) add(pieces ...string) {
	for _, piece := range pieces {
		w.row = append(w.row, piece...)
	}
}
