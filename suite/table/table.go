// Package table is what every file format reads into and writes from: named
// columns of text, each distinct text stored once.
package table

import (
	"fmt"
	"math"

	"github.com/tway/tway/internal/words"
)

// Limits on a table.
const (
	MaxColumns  = 20_000
	MaxCellSize = 1 << 20       // bytes
	MaxCells    = 1_000_000_000 // held at once
	// MaxBatchRows lets any column of a batch be coded in 16 bits.
	MaxBatchRows = math.MaxUint16
)

// Table is the rows of one file, without its header and blank rows.
type Table struct {
	Name     string
	Header   []string
	Batches  []Batch
	Warnings []string
	// Unit is what a batch's Lines count: "row", or "" for lines of text.
	Unit string
	// Part marks one of several tables in a file, which Title describes.
	Part  bool
	Title string
	Uses  []Use // by column; may be nil
	// DefaultHeader, if set, says that the file has no header, and makes one
	// for columns of which some are filled in the first rows.
	DefaultHeader func(filled []bool) []string
	// Ragged says that rows differ in length, so that a short one is no title and no slip.
	Ragged bool
	// Sink, if set, takes each batch in order, in place of Batches.
	Sink func(Batch) error

	cells int
}

// Add appends a batch.
func (t *Table) Add(batch Batch) error {
	if t.Sink != nil {
		return t.Sink(batch)
	}
	if t.cells += len(batch.Lines) * max(len(t.Header), 10); t.cells > MaxCells {
		return t.Errorf(int(batch.Lines[0]), "a suite may have up to %s cells; draw some rows with tway sample", words.Number(MaxCells))
	}
	t.Batches = append(t.Batches, batch)
	return nil
}

// Rows counts the rows of the batches.
func (t *Table) Rows() (rows int) {
	for _, batch := range t.Batches {
		rows += len(batch.Lines)
	}
	return rows
}

// OwnColumns returns the header without the columns that a reader made up.
func (t *Table) OwnColumns() (names []string) {
	for c, name := range t.Header {
		if c >= len(t.Uses) || t.Uses[c] < TestName {
			names = append(names, name)
		}
	}
	return names
}

// Batch is consecutive rows. Batches are independent, so they can be read in parallel.
type Batch struct {
	Columns []Column // may be shorter than the header; the rest are empty
	Lines   []int32  // where each row stands in its file
}

// Text returns a cell.
func (b *Batch) Text(row, column int) string {
	if column >= len(b.Columns) {
		return ""
	}
	return b.Columns[column].Text(row)
}

// Column is the cells of one column of a batch. With no Codes they are all empty.
type Column struct {
	Texts []string // those that occur, in order of first appearance
	Codes []uint16 // by row, into Texts
}

// Text returns the cell in a row.
func (c *Column) Text(row int) string {
	if c.Codes == nil {
		return ""
	}
	return c.Texts[c.Codes[row]]
}

// BatchRows is the number of rows that suits a batch of the given width.
func BatchRows(width int) int {
	const cells = 1 << 22
	return min(MaxBatchRows, max(cells/max(width, 1), 64))
}

// Place names a line or row of the file, as "legacy.csv:14" or "legacy.xlsx row 14".
func (t *Table) Place(line int) string {
	if t.Unit == "" {
		return fmt.Sprintf("%s:%d", words.Printable(t.Name), line)
	}
	return fmt.Sprintf("%s %s %d", words.Printable(t.Name), t.Unit, line)
}

// Errorf describes a fault at a line or row of the file.
func (t *Table) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s: %w", t.Place(line), fmt.Errorf(format, args...))
}

// WarnOfShortRows notes the rows, if any, that have fewer cells than the header.
func (t *Table) WarnOfShortRows(firstLine, count int) {
	if count > 0 && !t.Ragged {
		t.Warnings = append(t.Warnings, fmt.Sprintf("%s: fewer cells than the header has (%s in all); the missing ones count as empty",
			t.Place(firstLine), words.Count(count, "such row")))
	}
}

// LongRow is the error of a row of delimited text with more cells than the header.
type LongRow struct {
	Cells, Header int
	Separator     byte
}

func (e LongRow) Error() string {
	return fmt.Sprintf("this row has %d cells but the header has %d; put quotes around any cell that holds %q", e.Cells, e.Header, e.Separator)
}

// CheckWidth refuses a row with too many columns.
func (t *Table) CheckWidth(line, width int) error {
	if width > MaxColumns {
		return t.Errorf(line, "a suite may have up to %s columns", words.Number(MaxColumns))
	}
	return nil
}

// CheckCell refuses a cell of too many bytes.
func (t *Table) CheckCell(line, size int) error {
	if size > MaxCellSize {
		return t.Errorf(line, "a cell may hold up to %d MB", MaxCellSize>>20)
	}
	return nil
}

// Kind is the type of a Field, for the formats that have types.
type Kind uint8

// The kinds.
const (
	Text Kind = iota
	Integer
	Real
)

// Field is a column to be written.
type Field struct {
	Name string
	Kind Kind
}

// Fields returns fields of one kind with the given names.
func Fields(kind Kind, names ...string) []Field {
	fields := make([]Field, len(names))
	for i, name := range names {
		fields[i] = Field{name, kind}
	}
	return fields
}

// TextFields returns fields of text with the given names.
func TextFields(names ...string) []Field { return Fields(Text, names...) }

// Names returns the names of fields.
func Names(fields []Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

// Writer writes rows one at a time. A row has a cell for each field, with
// numbers in Go's syntax and "" for no value.
type Writer interface {
	Write(row []string) error
	// Close finishes the output, but leaves the underlying writer open.
	Close() error
}
