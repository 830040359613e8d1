package grid

import (
	"hash/maphash"
	"slices"

	"github.com/tway/tway/internal/simd"
)

// Dictionary gives codes to the texts of one column of a batch. Looking up
// cells is most of the cost of reading, so a text that fits in a key is found
// by comparing a few words, several times faster than in a map.
type Dictionary struct {
	texts []string
	slots []simd.Slot
}

const (
	// Slack is how far EncodeCells reads from the start of a cell.
	Slack = simd.KeySize
	// longText ends the key of a text that does not fit in one. That key starts with its hash.
	longText = 0xFF << 56
)

var hashSeed = maphash.MakeSeed()

// Encode returns the code of a text, adding it if it is new.
func (d *Dictionary) Encode(text []byte) uint16 {
	var k simd.Key
	if len(text) < Slack {
		var padded [Slack]byte
		copy(padded[:], text)
		k = simd.KeyOf(&padded, uint32(len(text)))
	} else {
		k = simd.Key{First: maphash.Bytes(hashSeed, text), Last: longText}
	}
	// Few texts get much room, so that nearly all are in their home slot.
	if n := len(d.texts); len(d.slots) < max(2*n+2, min(16*n, 1024)) {
		d.grow()
	}
	for at := k.Home(len(d.slots)); ; at = (at + 1) & (len(d.slots) - 1) {
		s := &d.slots[at]
		if s.Key.Equal(k) && (k.Last != longText || d.texts[s.Code] == string(text)) {
			return s.Code
		}
		if s.Key.Last == 0 {
			*s = simd.Slot{Key: k, Code: uint16(len(d.texts))}
			d.texts = append(d.texts, string(text))
			return s.Code
		}
	}
}

func (d *Dictionary) grow() {
	old := d.slots
	d.slots = make([]simd.Slot, max(2*len(old), 64))
	for _, s := range old {
		if s.Key.Last == 0 {
			continue
		}
		at := s.Key.Home(len(d.slots))
		for d.slots[at].Key.Last != 0 {
			at = (at + 1) & (len(d.slots) - 1)
		}
		d.slots[at] = s
	}
}

// EncodeCells is Encode for every code's cell. Cell i starts at
// starts[i*stride] in data, and ends one byte before starts[i*stride+1].
func (d *Dictionary) EncodeCells(codes []uint16, data []byte, starts []uint32, stride int) {
	for i := 0; i < len(codes); i++ {
		if i += encodeKnown(codes[i:], data, starts[i*stride:], stride, d.slots); i < len(codes) {
			codes[i] = d.Encode(data[starts[i*stride] : starts[i*stride+1]-1])
		}
	}
}

// encodeKnown stops at the first cell that is not a short text in its home
// slot. Its loop calls nothing, so its variables stay in registers.
//
//go:noinline
func encodeKnown(codes []uint16, data []byte, starts []uint32, stride int, slots []simd.Slot) int {
	if len(slots) == 0 {
		return 0
	}
	if simd.Available {
		return simd.FindKeys(codes, data, starts, stride, slots)
	}
	for i, at := 0, 0; i < len(codes); i, at = i+1, at+stride {
		start := int(starts[at])
		length := starts[at+1] - 1 - uint32(start)
		k := simd.KeyOf((*[Slack]byte)(data[start:start+Slack]), length)
		s := &slots[k.Home(len(slots))]
		if length >= Slack || !s.Key.Equal(k) {
			return i
		}
		codes[i] = s.Code
	}
	return len(codes)
}

// Finish returns the column with the given codes, and empties the dictionary.
func (d *Dictionary) Finish(codes []uint16) Column {
	column := Column{slices.Clone(d.texts), codes}
	d.texts = d.texts[:0]
	clear(d.slots)
	return column
}
