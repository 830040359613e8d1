package parquet

import (
	"fmt"
	"io"
	"strconv"

	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

// group keeps its fields in the order given; a Group sorts them.
type group struct {
	pq.Group
	fields []pq.Field
}

func (g group) Fields() []pq.Field { return g.fields }

func fieldOf(name string, node pq.Node) pq.Field { return pq.Group{name: node}.Fields()[0] }

// groupRows is the most rows of a row group, which bounds the memory of writer and readers.
func groupRows(columns int) int64 {
	const groupCells = 1 << 25
	return int64(min(groupCells/max(columns, 1), 1<<20))
}

var createdBy = pq.CreatedBy("tway", "", "")

type writer struct {
	out     *pq.GenericWriter[any] // the library's way to write rows of no Go type
	fields  []table.Field
	types   []*columnType // by field; nil unless it has stored types that one column can hold
	pending []pq.Row
	values  []pq.Value
	text    []byte
}

// NewWriter writes fields with different names as nullable columns, compressed
// with Snappy. A field with stored types gets the one that holds all its Cells, or else is text.
func NewWriter(w io.Writer, fields []table.Field) table.Writer {
	var root group
	types := make([]*columnType, len(fields))
	for i, f := range fields {
		types[i] = typeOf(f)
		node := pq.Encoded(pq.String(), &pq.RLEDictionary)
		switch {
		case types[i] != nil:
			node = types[i].node()
		case f.Kind == table.Integer:
			node = pq.Int(64)
		case f.Kind == table.Real:
			node = pq.Leaf(pq.DoubleType)
		}
		root.fields = append(root.fields, fieldOf(f.Name, pq.Optional(node)))
	}
	out := pq.NewGenericWriter[any](w, pq.NewSchema("tway", root), pq.Compression(&pq.Snappy), pq.MaxRowsPerRowGroup(groupRows(len(fields))), createdBy)
	return &writer{out: out, fields: fields, types: types}
}

func (w *writer) Write(row []string) error {
	start := len(w.values)
	for i, cell := range row {
		if err := w.add(i, cell); err != nil {
			return err
		}
	}
	w.pending = append(w.pending, w.values[start:])
	if len(w.values) < pendingValues {
		return nil
	}
	return w.flush()
}

// pendingValues is how many are handed to the library at once.
const pendingValues = 1 << 14

func (w *writer) add(column int, cell string) error {
	if t := w.types[column]; t != nil && cell != "" {
		values, known := t.values[cell]
		if !known {
			return fmt.Errorf("column %s has no type for %s", words.Quote(w.fields[column].Name), words.Quote(cell))
		}
		for _, v := range values {
			w.values = append(w.values, v.Level(v.RepetitionLevel(), v.DefinitionLevel(), column))
		}
		return nil
	}
	value, err := w.value(cell, w.fields[column].Kind)
	definition := 1
	if value.IsNull() {
		definition = 0
	}
	w.values = append(w.values, value.Level(0, definition, column))
	return err
}

func (w *writer) value(cell string, kind table.Kind) (pq.Value, error) {
	switch {
	case cell == table.EmptyText && kind == table.Text:
		return pq.ByteArrayValue([]byte{}), nil
	case cell == "", cell == table.EmptyText:
		return pq.NullValue(), nil
	case kind == table.Integer:
		n, err := strconv.ParseInt(cell, 10, 64)
		return pq.Int64Value(n), err
	case kind == table.Real:
		x, err := strconv.ParseFloat(cell, 64)
		return pq.DoubleValue(x), err
	}
	w.text = append(w.text, cell...)
	return pq.ByteArrayValue(w.text[len(w.text)-len(cell):]), nil
}

func (w *writer) flush() error {
	_, err := w.out.WriteRows(w.pending)
	w.pending = w.pending[:0]
	w.values = w.values[:0]
	w.text = w.text[:0]
	return err
}

func (w *writer) Close() error {
	if err := w.flush(); err != nil {
		return err
	}
	return w.out.Close()
}
