package parquet

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"slices"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tway/tway/table"
)

// The library knows only some logical types, and spells a schema its own way. So it is given
// the bare structure with physical types, and its footer is then given the old file's schema.

// output holds back the end of a file, and tells the errors of writing from those of reading.
type output struct {
	w    io.Writer
	held *bytes.Buffer
	err  error
}

func (o *output) Write(data []byte) (int, error) {
	if o.held != nil {
		return o.held.Write(data)
	}
	n, err := o.w.Write(data)
	if err != nil {
		o.err = err
	}
	return n, err
}

func (e *editor) write(ctx context.Context) error {
	writer := pq.NewGenericWriter[any](e.out, pq.NewSchema("tway", e.rootNode()), createdBy,
		pq.MaxRowsPerRowGroup(e.groupRows()), pq.DataPageVersion(1), pq.DataPageStatistics(false), pq.WriteBufferSize(0))
	var pending []pq.Row
	flush := func() error {
		_, err := writer.WriteRows(pending)
		e.change.rows += int64(len(pending))
		pending = pending[:0]
		return err
	}
	err := e.eachRow(ctx, e.rows(func(int) bool { return true }), func(id int, row pq.Row) error {
		pending = append(pending, e.complete(id, row))
		if len(pending)*len(row) < pendingValues {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	if err := flush(); err != nil {
		return err
	}
	if err := writer.Flush(); err != nil {
		return err
	}
	end := &bytes.Buffer{}
	e.out.held = end
	if err := writer.Close(); err != nil {
		return err
	}
	e.out.held = nil
	return e.writeEnd(end.Bytes())
}

// complete gives a row the levels of the new schema, and the new columns.
func (e *editor) complete(id int, row pq.Row) pq.Row {
	for i, value := range row {
		if e.change.relaxed[value.Column()] && !value.IsNull() {
			row[i] = value.Level(value.RepetitionLevel(), value.DefinitionLevel()+1, value.Column())
		}
	}
	for i, column := range e.newColumns {
		value := pq.NullValue().Level(0, 0, len(e.paths)+i)
		if text := e.table.Texts(id)[column]; text != "" {
			value = pq.ByteArrayValue([]byte(table.Plain(text))).Level(0, 1, len(e.paths)+i)
		}
		row = append(row, value)
	}
	return row
}

// groupRows keeps the size of a file's row groups, if it has several.
func (e *editor) groupRows() int64 {
	most := groupRows(len(e.paths) + len(e.newColumns))
	groups := e.file.RowGroups()
	if len(groups) < 2 {
		return most
	}
	largest := int64(1)
	for _, group := range groups {
		largest = max(largest, group.NumRows())
	}
	return min(largest, most)
}

func (e *editor) rootNode() pq.Node {
	root := e.groupNode(e.file.Root())
	for _, name := range e.change.added {
		node := pq.Compressed(pq.Encoded(pq.String(), &pq.RLEDictionary), e.compressionOf(0))
		root.fields = append(root.fields, fieldOf(name, pq.Optional(node)))
	}
	return root
}

func (e *editor) groupNode(c *pq.Column) group {
	var g group
	for _, field := range c.Columns() {
		var node pq.Node
		if field.Leaf() {
			node = e.leafNode(field.Index())
		} else {
			node = e.groupNode(field)
		}
		switch {
		case field.Repeated():
			node = pq.Repeated(node)
		case field.Optional() || field.Leaf() && e.change.relaxed[field.Index()]:
			node = pq.Optional(node)
		}
		g.fields = append(g.fields, fieldOf(field.Name(), node))
	}
	return g
}

var physicalTypes = map[format.Type]pq.Type{
	format.Boolean: pq.BooleanType, format.Int32: pq.Int32Type, format.Int64: pq.Int64Type, format.Int96: pq.Int96Type,
	format.Float: pq.FloatType, format.Double: pq.DoubleType, format.ByteArray: pq.ByteArrayType,
}

func (e *editor) leafNode(leaf int) pq.Node {
	element := e.elements[leaf]
	physical, known := physicalTypes[element.Type.V]
	if !known {
		physical = pq.FixedLenByteArrayType(int(element.TypeLength.V))
	}
	node := pq.Encoded(pq.Leaf(physical), &pq.Plain)
	if e.hasDictionary(leaf) {
		node = pq.Encoded(node, &pq.RLEDictionary)
	}
	return pq.Compressed(node, e.compressionOf(leaf))
}

func (e *editor) hasDictionary(leaf int) bool {
	groups := e.file.Metadata().RowGroups
	return len(groups) > 0 && e.elements[leaf].Type.V != format.Boolean && groups[0].Columns[leaf].MetaData.DictionaryPageOffset > 0
}

func (e *editor) compressionOf(leaf int) compress.Codec {
	if codec := e.leafAt(leaf).Compression(); codec != nil {
		return codec
	}
	return &pq.Snappy
}

// writeEnd writes what the library put after the rows, with another footer.
func (e *editor) writeEnd(end []byte) error {
	const trailer = 8 // the footer's length, and the magic word
	footerEnd := len(end) - trailer
	footerStart := footerEnd - int(binary.LittleEndian.Uint32(end[footerEnd:]))
	var written format.FileMetaData
	if err := thrift.Unmarshal(&thrift.CompactProtocol{}, end[footerStart:footerEnd], &written); err != nil {
		return err
	}
	old := e.file.Metadata()
	metadata, notes := e.change.reviseMetadata(old.KeyValueMetadata)
	e.notes = append(e.notes, notes...)
	written.KeyValueMetadata = metadata
	written.Schema = e.change.reviseSchema(old.Schema, written.Schema)
	e.dropWrongBounds(&written)
	footer, err := thrift.Marshal(&thrift.CompactProtocol{}, &written)
	if err != nil {
		return err
	}
	_, err = e.out.Write(slices.Concat(end[:footerStart], footer, binary.LittleEndian.AppendUint32(nil, uint32(len(footer))), []byte("PAR1")))
	return err
}

// dropWrongBounds forgets the least and greatest values that were found by a physical order which is not the column's.
// Readers would skip rows by them.
func (e *editor) dropWrongBounds(written *format.FileMetaData) {
	var wrong []int
	for leaf := range e.paths {
		if !sortsPhysically(e.leafAt(leaf).Type()) {
			wrong = append(wrong, leaf)
		}
	}
	if wrong == nil {
		return
	}
	for _, group := range written.RowGroups {
		for _, leaf := range wrong {
			statistics := &group.Columns[leaf].MetaData.Statistics
			*statistics = format.Statistics{NullCount: statistics.NullCount}
		}
		// The library's own reader panics unless all columns have bounds by page, or none.
		for leaf := range group.Columns {
			group.Columns[leaf].ColumnIndexOffset = 0
			group.Columns[leaf].ColumnIndexLength = 0
		}
	}
}

func sortsPhysically(t pq.Type) bool {
	if t.Kind() == pq.Int96 || t.Kind() == pq.FixedLenByteArray {
		return false
	}
	logical := t.LogicalType()
	if logical == nil {
		return true
	}
	switch l := logical.Value.(type) {
	case *format.IntType:
		return l.IsSigned
	case *format.DecimalType:
		return t.Kind() != pq.ByteArray
	case *format.GeometryType, *format.GeographyType:
		return false
	}
	return true
}
