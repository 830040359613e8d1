package xlsx

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

type writer struct {
	out        io.Writer
	file       *excelize.File
	sheet      *excelize.StreamWriter
	fields     []table.Field
	textStyle  int
	styles     map[string]int // by format code
	hasEscapes bool
	rows       int
	cells      []any // as the library takes them
}

// NewWriter writes a workbook of one sheet with a bold, frozen header. Text is
// stored and formatted as text, so that "007" and "=1+1" survive an edit.
// Stored numbers, booleans, dates and times keep their types where a sheet can hold them.
func NewWriter(w io.Writer, fields []table.Field) (table.Writer, error) {
	const textFormat = 49
	if len(fields) > excelize.MaxColumns {
		return nil, fmt.Errorf("a sheet holds up to %s columns; write CSV or Parquet", words.Number(excelize.MaxColumns))
	}
	file := excelize.NewFile()
	headerStyle, err := file.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return nil, err
	}
	writer := &writer{out: w, file: file, fields: fields, styles: map[string]int{}}
	if writer.textStyle, err = file.NewStyle(&excelize.Style{NumFmt: textFormat}); err != nil {
		return nil, err
	}
	if writer.sheet, err = file.NewStreamWriter(file.GetSheetName(0)); err != nil {
		return nil, err
	}
	for i, f := range fields {
		if err := writer.sheet.SetColWidth(i+1, i+1, float64(min(max(utf8.RuneCountInString(f.Name)+3, 16), 50))); err != nil {
			return nil, err
		}
		writer.cells = append(writer.cells, excelize.Cell{StyleID: headerStyle, Value: writer.marked(f.Name)})
	}
	if err := writer.sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return nil, err
	}
	return writer, writer.writeCells()
}

func (w *writer) Write(row []string) error {
	for i, cell := range row {
		if err := w.setCell(i, table.Plain(cell)); err != nil {
			return err
		}
	}
	return w.writeCells()
}

// shareFormat never rounds up to 100%, which must mean that nothing is missing.
const shareFormat = `[>=1]0%;[>0.9999]">99.99%";0.00%`

func (w *writer) setCell(column int, cell string) error {
	field := w.fields[column]
	switch {
	case cell == "":
		w.cells[column] = nil
		return nil
	case field.Percent != nil:
		share, err := strconv.ParseFloat(cell, 64)
		return cmp.Or(err, w.setNumber(column, formatted{value: share, code: shareFormat}))
	case field.Kind != table.Text:
		number, err := strconv.ParseFloat(cell, 64)
		w.cells[column] = number
		return err
	case field.Stored == nil:
		return w.setText(column, cell)
	}
	value := field.Value(cell)
	if value.Kind == table.Boolean {
		w.cells[column] = value.Literal == "true"
		return nil
	}
	if number, _, fits := formattedOf(cell, value); fits {
		return w.setNumber(column, number)
	}
	return w.setText(column, cell)
}

func (w *writer) setText(column int, cell string) error {
	cell = w.marked(cell)
	if len(cell) > excelize.TotalCellChars && len(utf16.Encode([]rune(cell))) > excelize.TotalCellChars {
		// The library would cut it short in silence.
		return fmt.Errorf("row %d: a cell of a sheet holds up to %s characters; write CSV or Parquet", w.rows+1, words.Number(excelize.TotalCellChars))
	}
	w.cells[column] = excelize.Cell{StyleID: w.textStyle, Value: cell}
	return nil
}

func (w *writer) setNumber(column int, number formatted) error {
	style, known := w.styles[number.code]
	if !known {
		var err error
		if style, err = w.file.NewStyle(&excelize.Style{CustomNumFmt: &number.code}); err != nil {
			return err
		}
		w.styles[number.code] = style
	}
	w.cells[column] = excelize.Cell{StyleID: style, Value: number.value}
	return nil
}

func (w *writer) writeCells() error {
	w.rows++
	if w.rows > excelize.TotalRows {
		return fmt.Errorf("a sheet holds up to %s rows; write CSV or Parquet", words.Number(excelize.TotalRows))
	}
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), w.cells)
}

func (w *writer) Close() error {
	defer w.file.Close()
	if err := w.sheet.Flush(); err != nil {
		return err
	}
	if !w.hasEscapes {
		return w.file.Write(w.out)
	}
	book, err := w.file.WriteToBuffer()
	if err != nil {
		return err
	}
	return unmark(w.out, book.Bytes())
}
