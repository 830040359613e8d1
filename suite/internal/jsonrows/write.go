package jsonrows

import (
	"bufio"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/table"
)

type writer struct {
	out    *bufio.Writer
	fields []table.Field
	lines  bool
	rows   int
}

// NewWriter writes each row as an object on a line: as JSON Lines, or else in an array.
func NewWriter(w io.Writer, fields []table.Field, lines bool) table.Writer {
	return newWriter(w, fields, lines)
}

func newWriter(w io.Writer, fields []table.Field, lines bool) *writer {
	return &writer{out: bufio.NewWriterSize(w, 64<<10), fields: fields, lines: lines}
}

func (w *writer) Write(row []string) error {
	line := append(w.startRow(), '{')
	for i, cell := range row {
		if i > 0 {
			line = append(line, ", "...)
		}
		var err error
		line, err = appendMember(line, w.fields[i], cell)
		if err != nil {
			return err
		}
	}
	return w.endRow(append(line, '}'))
}

// startRow returns what comes before a row, for the row to be appended to.
func (w *writer) startRow() []byte {
	line := w.out.AvailableBuffer()
	switch {
	case w.lines:
		return line
	case w.rows == 0:
		return append(line, "[\n  "...)
	}
	return append(line, ",\n  "...)
}

func (w *writer) endRow(line []byte) error {
	w.rows++
	if w.lines {
		line = append(line, '\n')
	}
	_, err := w.out.Write(line)
	return err
}

func appendMember(line []byte, field table.Field, cell string) ([]byte, error) {
	line, err := jsontext.AppendQuote(line, field.Name)
	if err != nil {
		return nil, err
	}
	return appendCell(append(line, ": "...), field, cell)
}

func appendCell(text []byte, field table.Field, cell string) ([]byte, error) {
	if cell == "" {
		return append(text, "null"...), nil
	}
	if value := field.Value(cell); holds(value) {
		return append(text, value.Literal...), nil
	}
	return jsontext.AppendQuote(text, table.Plain(cell))
}

// holds reports whether JSON has a value's type, other than as a string.
func holds(value table.Value) bool {
	if value.Kind == table.List {
		return !holdsObject(jsontext.Value(value.Literal))
	}
	return value.IsNumber() || value.Kind == table.Boolean
}

// ReadBack returns, for those of a field's Cells whose types are written, the text that they are then read as.
func ReadBack(field table.Field) map[string]string {
	texts := map[string]string{}
	for _, cell := range field.Cells {
		if value := field.Value(cell); holds(value) {
			texts[cell] = value.Literal
		}
	}
	return texts
}

func (w *writer) Close() error {
	ending := "\n]\n"
	if w.lines {
		ending = ""
	} else if w.rows == 0 {
		ending = "[]\n"
	}
	if _, err := w.out.WriteString(ending); err != nil {
		return err
	}
	return w.out.Flush()
}
