package parquet

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"slices"

	pq "github.com/parquet-go/parquet-go"
)

// Arrow's writers store their own schema among a file's metadata, and its readers prefer that.

const (
	arrowKey    = "ARROW:schema"
	arrowPrefix = 8 // a marker and a length
)

// The numbers of fields and types in Arrow's Message.fbs and Schema.fbs.
const (
	messageVersion    = 0
	messageHeaderKind = 1
	messageHeader     = 2

	schemaEndianness = 0
	schemaFields     = 1
	schemaMetadata   = 2
	schemaFeatures   = 3

	fieldName       = 0
	fieldNullable   = 1
	fieldTypeKind   = 2
	fieldType       = 3
	fieldDictionary = 4
	fieldChildren   = 5
	fieldMetadata   = 6

	pairKey   = 0
	pairValue = 1

	stringKind    = 5
	timestampKind = 10
	timestampZone = 1
)

var errArrowSchema = errors.New("Arrow's schema is not that of the file")

// arrowMessage decodes the metadata. Like the methods of its result, it may panic on damage.
func arrowMessage(encoded string) (flatTable, error) {
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(data) <= arrowPrefix {
		return flatTable{}, errArrowSchema
	}
	return flatTable{data: padded(data[arrowPrefix:], 8)}.follow(0), nil
}

// arrowLeaves returns the fields that hold values, which must be as many as the file has, and are in the same order.
func arrowLeaves(message flatTable, count int) ([]flatTable, error) {
	var leaves []flatTable
	var visit func(fields []flatTable)
	visit = func(fields []flatTable) {
		for _, field := range fields {
			switch children := field.tables(fieldChildren); {
			case len(leaves) > count:
			case len(children) > 0:
				visit(children)
			default:
				leaves = append(leaves, field)
			}
		}
	}
	visit(message.table(messageHeader).tables(schemaFields))
	if len(leaves) != count {
		return nil, errArrowSchema
	}
	return leaves, nil
}

// arrowZones returns the zone, or "", of each of the file's leaves.
func arrowZones(file *pq.File, count int) []string {
	zones := make([]string, count)
	err := survive(func() error {
		encoded, _ := file.Lookup(arrowKey)
		message, err := arrowMessage(encoded)
		if err != nil {
			return err
		}
		leaves, err := arrowLeaves(message, count)
		for i, field := range leaves {
			if field.byte(fieldTypeKind) == timestampKind {
				zones[i] = field.table(fieldType).text(timestampZone)
			}
		}
		return err
	})
	if err != nil {
		clear(zones)
	}
	return zones
}

// reviseArrow returns Arrow's schema for an edited file.
func (c schemaChange) reviseArrow(encoded string) (string, error) {
	var data []byte
	err := survive(func() error {
		message, err := arrowMessage(encoded)
		if err != nil {
			return err
		}
		if _, err := arrowLeaves(message, len(c.relaxed)); err != nil {
			return err
		}
		r := arrowReviser{schemaChange: c, flatBuilder: newFlatBuilder(message.data)}
		data = r.finish(r.table([]flatField{
			messageVersion:    {number: int(message.byte(messageVersion))},
			messageHeaderKind: {number: int(message.byte(messageHeaderKind))},
			messageHeader:     r.schema(message.table(messageHeader)),
		}))
		return nil
	})
	prefix := binary.LittleEndian.AppendUint32([]byte("\xFF\xFF\xFF\xFF"), uint32(len(data)))
	return base64.StdEncoding.EncodeToString(append(prefix, data...)), err
}

// arrowReviser builds again those tables of a schema that change, and points to the rest.
type arrowReviser struct {
	schemaChange
	*flatBuilder
	leaf int // the next one
}

func (r *arrowReviser) schema(old flatTable) flatField {
	fields := r.fields(old.tables(schemaFields))
	for _, name := range r.added {
		fields = append(fields, r.table([]flatField{
			fieldName:     r.text(name),
			fieldNullable: {number: 1},
			fieldTypeKind: {number: stringKind},
			fieldType:     r.table(nil),
			fieldChildren: r.vector(nil),
		}))
	}
	var pairs []flatField
	for _, pair := range old.tables(schemaMetadata) {
		value, isKept := r.reviseValue(pair.text(pairKey), pair.text(pairValue))
		if isKept {
			pairs = append(pairs, r.table([]flatField{pairKey: pair.old(pairKey), pairValue: r.text(value)}))
		}
	}
	var metadata flatField
	if pairs != nil {
		metadata = r.vector(pairs)
	}
	return r.table([]flatField{
		schemaEndianness: {number: int(old.byte(schemaEndianness))},
		schemaFields:     r.vector(fields),
		schemaMetadata:   metadata,
		schemaFeatures:   old.old(schemaFeatures),
	})
}

func (r *arrowReviser) fields(old []flatTable) []flatField {
	var fields []flatField
	for _, field := range old {
		first := r.leaf
		children := r.fields(field.tables(fieldChildren))
		nullable := int(field.byte(fieldNullable))
		if children == nil {
			nullable = 1
			r.leaf++
		}
		if !slices.Contains(r.relaxed[first:r.leaf], true) {
			fields = append(fields, flatField{object: field.ref()})
			continue
		}
		fields = append(fields, r.table([]flatField{
			fieldName:       field.old(fieldName),
			fieldNullable:   {number: nullable},
			fieldTypeKind:   {number: int(field.byte(fieldTypeKind))},
			fieldType:       field.old(fieldType),
			fieldDictionary: field.old(fieldDictionary),
			fieldChildren:   r.vector(children),
			fieldMetadata:   field.old(fieldMetadata),
		}))
	}
	return fields
}
