package parquet

import (
	"encoding/binary"
	"slices"
)

// flatTable is a table of a FlatBuffer, at an offset in its data. Its methods
// take the number of a field, and panic on damage.
type flatTable struct {
	data []byte
	at   int
}

func (t flatTable) uint16(at int) int { return int(binary.LittleEndian.Uint16(t.data[at:])) }
func (t flatTable) uint32(at int) int { return int(binary.LittleEndian.Uint32(t.data[at:])) }

// follow returns what the offset at a place points to.
func (t flatTable) follow(at int) flatTable { return flatTable{t.data, at + t.uint32(at)} }

// place returns where a field is, or 0 if it is absent.
func (t flatTable) place(field int) int {
	vtable := t.at - int(int32(t.uint32(t.at)))
	slot := 4 + 2*field
	if slot >= t.uint16(vtable) || t.uint16(vtable+slot) == 0 {
		return 0
	}
	return t.at + t.uint16(vtable+slot)
}

func (t flatTable) byte(field int) byte {
	if at := t.place(field); at > 0 {
		return t.data[at]
	}
	return 0
}

func (t flatTable) table(field int) flatTable { return t.follow(t.place(field)) }

// vector returns where a vector's items start, and their number.
func (t flatTable) vector(field int) (start, length int) {
	if t.place(field) == 0 {
		return 0, 0
	}
	at := t.table(field).at
	return at + 4, t.uint32(at)
}

func (t flatTable) text(field int) string {
	start, length := t.vector(field)
	return string(t.data[start : start+length])
}

func (t flatTable) tables(field int) []flatTable {
	start, length := t.vector(field)
	var tables []flatTable
	for i := range length {
		tables = append(tables, t.follow(start+4*i))
	}
	return tables
}

// flatBuilder puts new objects before an old FlatBuffer. Offsets only point forward, so they can point into it.
type flatBuilder struct {
	parts [][]byte // from the last to the first
	size  int
}

// flatRef is how far from the end of the buffer an object starts. It is 0 for none.
type flatRef int

// flatField is a number or an object. A table leaves out the zero flatField.
type flatField struct {
	number int
	object flatRef
}

func newFlatBuilder(old []byte) *flatBuilder {
	b := &flatBuilder{}
	b.prepend(old)
	return b
}

// old returns the object that a field of the old buffer points to.
func (t flatTable) old(field int) flatField {
	if t.place(field) == 0 {
		return flatField{}
	}
	return flatField{object: t.table(field).ref()}
}

// ref is for a table of the old buffer, whose size must be a multiple of 8.
func (t flatTable) ref() flatRef { return flatRef(len(t.data) - t.at) }

// padded adds zeros up to a multiple of a size.
func padded(data []byte, size int) []byte {
	return append(slices.Clip(data), make([]byte, (size-len(data)%size)%size)...)
}

// prepend pads an object at its end, so that its start is aligned.
func (b *flatBuilder) prepend(object []byte) flatRef {
	object = padded(object, 4)
	b.parts = append(b.parts, object)
	b.size += len(object)
	return flatRef(b.size)
}

// words prepends fields of four bytes each. A narrower number is the start of its word.
func (b *flatBuilder) words(fields ...flatField) flatRef {
	var data []byte
	for i, field := range fields {
		if field.object != 0 {
			field.number = b.size + 4*(len(fields)-i) - int(field.object)
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(field.number))
	}
	return b.prepend(data)
}

func (b *flatBuilder) text(text string) flatField {
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(text)))
	return flatField{object: b.prepend(append(data, text+"\x00"...))}
}

func (b *flatBuilder) vector(items []flatField) flatField {
	return flatField{object: b.words(slices.Concat([]flatField{{number: len(items)}}, items)...)}
}

// table takes the fields by their numbers.
func (b *flatBuilder) table(fields []flatField) flatField {
	vtable := binary.LittleEndian.AppendUint16(nil, uint16(4+2*len(fields)))
	vtable = binary.LittleEndian.AppendUint16(vtable, uint16(4+4*len(fields)))
	for i, field := range fields {
		place := 4 + 4*i
		if field == (flatField{}) {
			place = 0
		}
		vtable = binary.LittleEndian.AppendUint16(vtable, uint16(place))
	}
	vtable = padded(vtable, 4)
	start := b.words(slices.Concat([]flatField{{number: len(vtable)}}, fields)...)
	b.prepend(vtable)
	return flatField{object: start}
}

// finish returns the buffer, whose size is a multiple of 8.
func (b *flatBuilder) finish(root flatField) []byte {
	if b.size%8 == 0 {
		b.words(flatField{})
	}
	b.words(root)
	slices.Reverse(b.parts)
	return slices.Concat(b.parts...)
}
