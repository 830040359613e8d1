// Package bitset holds small integers as bits in plain words, which the
// counting loops read directly.
package bitset

import (
	"iter"
	"math/bits"
)

// Set holds i as bit i%64 of word i/64.
type Set []uint64

// Words is the length of a Set that can hold 0 to n-1.
func Words(n int) int { return (n + 63) / 64 }

// New returns an empty Set that can hold 0 to n-1.
func New(n int) Set { return make(Set, Words(n)) }

// Full returns the Set of 0 to n-1.
func Full(n int) Set {
	s := New(n)
	s.Fill(n)
	return s
}

// Reset empties s and makes room for 0 to n-1, reusing its memory if it can.
func (s Set) Reset(n int) Set { return append(s[:0], make(Set, Words(n))...) }

// Fill makes s, whose length is Words(n), the Set of 0 to n-1.
func (s Set) Fill(n int) {
	for w := range s {
		s[w] = ^uint64(0)
	}
	if n%64 != 0 {
		s[n/64] = 1<<(n%64) - 1
	}
}

// Has reports whether i is in s.
func (s Set) Has(i int) bool { return s[i>>6]>>(i&63)&1 != 0 }

// IsEmpty reports whether s has no member.
func (s Set) IsEmpty() bool {
	for _, word := range s {
		if word != 0 {
			return false
		}
	}
	return true
}

// Add puts i in s.
func (s Set) Add(i int) { s[i>>6] |= 1 << (i & 63) }

// Remove takes i out of s.
func (s Set) Remove(i int) { s[i>>6] &^= 1 << (i & 63) }

// Subtract takes the members of other out of s.
func (s Set) Subtract(other Set) {
	for w := range s {
		s[w] &^= other[w]
	}
}

// Intersect keeps in s only the members of other.
func (s Set) Intersect(other Set) {
	for w := range s {
		s[w] &= other[w]
	}
}

// Unite puts the members of other in s.
func (s Set) Unite(other Set) {
	for w := range s {
		s[w] |= other[w]
	}
}

// UniteAt puts offset + i in s for each member i of other that is below n.
func (s Set) UniteAt(offset int, other Set, n int) {
	if n == 0 {
		return
	}
	shift := offset & 63
	whole := (n - 1) >> 6 // the words of other before its last
	target := s[offset>>6:]
	var carry uint64
	for w, word := range other[:whole] {
		rotated := bits.RotateLeft64(word, shift)
		low := rotated & (1<<shift - 1)
		target[w] |= rotated ^ low | carry
		carry = low
	}
	last := other[whole] & (^uint64(0) >> (-n & 63))
	target[whole] |= last<<shift | carry
	if carry = last >> (64 - shift); carry != 0 {
		target[whole+1] |= carry
	}
}

// AddWord adds offset + i for each bit i of a word.
func (s Set) AddWord(offset int, word uint64) {
	shift := uint(offset) & 63
	s[offset>>6] |= word << shift
	if carry := word >> 1 >> (63 - shift); carry != 0 {
		s[offset>>6+1] |= carry
	}
}

// Contains reports whether every member of other is in s.
func (s Set) Contains(other Set) bool { return s.CountShared(other) == other.Count() }

// CountShared is the number of members that other has too.
func (s Set) CountShared(other Set) (n int) {
	for w, word := range s {
		n += bits.OnesCount64(word & other[w])
	}
	return n
}

// Count is the number of members.
func (s Set) Count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the members in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(w<<6 | bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// AppendTo appends the members in ascending order.
func (s Set) AppendTo(list []int32) []int32 {
	for member := range s.All() {
		list = append(list, int32(member))
	}
	return list
}

// Transpose mirrors a 64 × 64 matrix of bits about its diagonal, by swapping
// ever smaller corner blocks (Warren, Hacker's Delight, section 7-3).
func Transpose(matrix *[64]uint64) {
	mask := uint64(1<<32 - 1) // the low half of each run of 2 × width bits
	for width := 32; width > 0; width >>= 1 {
		// Row i is in the upper half of its block. Masking with 63 spares the checks of shifts and bounds.
		for i := 0; i < 64; i = (i + width + 1) &^ width {
			swap := (matrix[i]>>(width&63) ^ matrix[(i+width)&63]) & mask
			matrix[i] ^= swap << (width & 63)
			matrix[(i+width)&63] ^= swap
		}
		mask ^= mask << (width >> 1)
	}
}
