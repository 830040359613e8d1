package table

import (
	"slices"
	"strings"
)

// Builder adds rows to a table one at a time.
type Builder struct {
	Table        *Table
	dictionaries []Dictionary
	codes        [][]uint16
	lines        []int32
	text         []byte
}

// Add appends a row unless it is blank. A row may be wider than those before it.
func (b *Builder) Add(line int, row []string) error {
	if Blank(row) {
		return nil
	}
	if err := b.Table.CheckWidth(line, len(row)); err != nil {
		return err
	}
	for len(b.codes) < len(row) {
		var d Dictionary
		if len(b.lines) > 0 {
			d.Encode(nil)
		}
		b.dictionaries, b.codes = append(b.dictionaries, d), append(b.codes, make([]uint16, len(b.lines)))
	}
	for c := range b.codes {
		if b.text = b.text[:0]; c < len(row) {
			b.text = append(b.text, row[c]...)
		}
		if err := b.Table.CheckCell(line, len(b.text)); err != nil {
			return err
		}
		b.codes[c] = append(b.codes[c], b.dictionaries[c].Encode(b.text))
	}
	if b.lines = append(b.lines, int32(line)); len(b.lines) >= BatchRows(len(b.codes)) {
		return b.Flush()
	}
	return nil
}

// Flush moves the rows added so far into the table.
func (b *Builder) Flush() error {
	for len(b.Table.Header) < len(b.codes) {
		b.Table.Header = append(b.Table.Header, "")
	}
	if len(b.lines) == 0 {
		return nil
	}
	batch := Batch{Lines: b.lines}
	for c := range b.codes {
		batch.Columns = append(batch.Columns, b.dictionaries[c].Finish(b.codes[c]))
		b.codes[c] = nil
	}
	b.lines = nil
	return b.Table.Add(batch)
}

// Blank reports whether a row holds nothing but spaces.
func Blank(row []string) bool { return !slices.ContainsFunc(row, filled) }

func filled(cell string) bool { return strings.TrimSpace(cell) != "" }
