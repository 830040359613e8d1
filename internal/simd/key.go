package simd

import (
	"encoding/binary"
	"math/bits"
)

// The hash table that FindKeys looks into. These parts of it work on every processor.

// KeySize is the bytes of a Key. It holds a shorter text.
const KeySize = 32

// Key is a short text, padded with zeros, and its length plus one in the top byte.
type Key struct{ First, Second, Third, Last uint64 }

// Slot is a place in a table whose length is a power of two, from 2. Its Key is zero if it is free.
type Slot struct {
	Key  Key
	Code uint16
}

// keyShape is the bits of a key that a text of some length fills, and those that give the length.
type keyShape struct{ mask, length Key }

var keyShapes = func() (shapes [KeySize]keyShape) {
	for n := range shapes {
		from := func(offset int) uint64 { return 1<<(8*max(n-offset, 0)) - 1 }
		shapes[n] = keyShape{mask: Key{from(0), from(8), from(16), from(24)}, length: Key{Last: uint64(n+1) << 56}}
	}
	return shapes
}()

// KeyOf returns the key of the first bytes of a text. Their number must be below KeySize.
func KeyOf(text *[KeySize]byte, length uint32) Key {
	shape := &keyShapes[length%KeySize]
	return Key{
		binary.LittleEndian.Uint64(text[:]) & shape.mask.First,
		binary.LittleEndian.Uint64(text[8:]) & shape.mask.Second,
		binary.LittleEndian.Uint64(text[16:]) & shape.mask.Third,
		binary.LittleEndian.Uint64(text[24:])&shape.mask.Last | shape.length.Last,
	}
}

// multipliers are odd, and otherwise random.
var multipliers = Key{0x9E3779B97F4A7C15, 0xD1B54A32D192ED03, 0x8CB92BA72F3D8DD7, 0xA0761D6478BD642F}

// Home is the first slot to try in a table of so many, by multiply-shift hashing.
func (k Key) Home(slots int) int {
	hash := k.First*multipliers.First + k.Second*multipliers.Second + k.Third*multipliers.Third + k.Last*multipliers.Last
	return int(hash >> ((bits.LeadingZeros64(uint64(slots)) + 1) & 63))
}

// Equal is == with no branch and no call.
func (k Key) Equal(other Key) bool {
	return (k.First^other.First)|(k.Second^other.Second)|(k.Third^other.Third)|(k.Last^other.Last) == 0
}
