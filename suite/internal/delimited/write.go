package delimited

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"github.com/tway/tway/table"
)

// Writer writes CSV or TSV. It quotes only what Read would not give back
// otherwise, so that TSV comes out as PICT's does.
type Writer struct {
	// Guarded counts the cells that were given an apostrophe.
	Guarded int

	out    *bufio.Writer
	syntax syntax
	raw    bool
	cells  []string // of the row being written
	// held is a row of TSV in which a value starts with a quote. It waits for
	// the next row, since it can be written bare only above a full-width line.
	held []string
}

// style is how a row is quoted.
type style uint8

const (
	standard style = iota // quotes a cell that starts with a quote
	bare                  // leaves such a cell as it is, if Read will
	padded                // is standard with a space around the quotes; see quotes.padded
)

// NewWriter writes the header. Unless raw, a cell that a spreadsheet could run
// as a formula gets a leading apostrophe, which Read takes off again.
func NewWriter(w io.Writer, fields []table.Field, separator byte, raw bool) (*Writer, error) {
	writer := &Writer{
		out:    bufio.NewWriterSize(w, 64<<10),
		syntax: syntax{separator: separator, newline: '\n', literalQuotes: separator == '\t', width: len(fields)},
		raw:    raw,
	}
	// Bare quotes in the header would say that the whole file is quoted.
	return writer, writer.writeLine(writer.prepare(table.Names(fields)), standard)
}

// Write writes one row.
func (w *Writer) Write(row []string) error {
	cells := w.prepare(row)
	if len(w.held) > 0 {
		heldStyle := bare
		if slices.ContainsFunc(cells, spans) {
			heldStyle = standard
		}
		if err := w.release(heldStyle); err != nil {
			return err
		}
	}
	// A single column shows no tab, so it has to read the same as CSV.
	if w.syntax.literalQuotes && len(cells) > 1 && slices.ContainsFunc(cells, startsWithQuote) && !slices.ContainsFunc(cells, spans) {
		for _, cell := range cells {
			w.held = append(w.held, strings.Clone(cell))
		}
		return nil
	}
	return w.writeLine(cells, standard)
}

// Close writes what is left.
func (w *Writer) Close() error {
	if len(w.held) > 0 {
		if err := w.release(bare); err != nil {
			return err
		}
	}
	return w.out.Flush()
}

// prepare returns the texts to write for a row, which last until the next call.
func (w *Writer) prepare(row []string) []string {
	w.cells = w.cells[:0]
	for _, cell := range row {
		cell = table.Plain(cell)
		if !w.raw && isFormula(cell) {
			cell = guard + cell
			w.Guarded++
		}
		w.cells = append(w.cells, cell)
	}
	return w.cells
}

func (w *Writer) release(s style) error {
	err := w.writeLine(w.held, s)
	w.held = w.held[:0]
	return err
}

func (w *Writer) writeLine(cells []string, s style) error {
	line, hasQuotes := w.appendLine(w.out.AvailableBuffer(), cells, s)
	if hasQuotes && w.syntax.literalQuotes && slices.ContainsFunc(cells, spans) {
		if _, literal, _ := w.syntax.measureTabRecord(line, true); literal {
			line, _ = w.appendLine(line[:0], cells, padded)
		}
	}
	_, err := w.out.Write(line)
	return err
}

func (w *Writer) appendLine(line []byte, cells []string, s style) (_ []byte, hasQuotes bool) {
	for i, cell := range cells {
		if i > 0 {
			line = append(line, w.syntax.separator)
		}
		if w.needsQuotes(cell, s) {
			hasQuotes = true
			cell = quote(cell)
			if s == padded {
				cell = " " + cell + " "
			}
		}
		line = append(line, cell...)
	}
	return append(line, '\n'), hasQuotes
}

func (w *Writer) needsQuotes(cell string, s style) bool {
	hasQuote := false
	for i := range len(cell) {
		switch cell[i] {
		case w.syntax.separator, '\n', '\r':
			return true
		case '"':
			hasQuote = true
		case ',':
			if w.syntax.literalQuotes && w.syntax.width == 1 {
				return true
			}
		}
	}
	switch {
	case !hasQuote || !w.syntax.literalQuotes:
		return hasQuote
	case s == bare && startsWithQuote(cell):
		line := []byte(cell + "\n")
		q, _ := w.syntax.quoted(line, true) // fails only if not final
		return q.found() && q.needed(line)
	}
	return startsWithQuote(strings.TrimLeft(cell, " "))
}

func quote(cell string) string { return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"` }

func startsWithQuote(cell string) bool { return strings.HasPrefix(cell, `"`) }

// spans reports whether a cell of TSV takes up several cells or lines unless it is quoted.
func spans(cell string) bool { return strings.ContainsAny(cell, "\t\n") }
