// Package pairs keeps sets of pairs of literals as matrices of bits, and builds
// solutions that hold many of the pairs that are left. At a bit for each, the
// hundred million pairs of a kernel's options fit in a few tens of megabytes, and
// are gone through 64 at a time.
package pairs

import (
	"iter"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
)

// MaxLiterals is the most that a Matrix is made for. It then takes 300 MB.
const MaxLiterals = 49_152

// Pair is two literals.
type Pair [2]sat.Literal

// Matrix is a set of pairs of the first so many literals. Unless it is being
// filled row by row, it holds each pair both ways round.
type Matrix struct {
	literals, width int
	words           []uint64
}

// NewMatrix returns an empty Matrix.
func NewMatrix(literals int) *Matrix {
	width := bitset.Words(literals)
	// Whole blocks of 64 rows are easier to transpose.
	return &Matrix{literals: literals, width: width, words: make([]uint64, 64*width*width)}
}

// Literals is the number of rows.
func (m *Matrix) Literals() int { return m.literals }

// Row returns the partners of a literal, in the matrix's own memory.
func (m *Matrix) Row(l sat.Literal) bitset.Set {
	return m.words[int(l)*m.width:][:m.width:m.width]
}

// Rows yields each literal with its Row.
func (m *Matrix) Rows() iter.Seq2[sat.Literal, bitset.Set] {
	return func(yield func(sat.Literal, bitset.Set) bool) {
		for l := range sat.Literal(m.literals) {
			if !yield(l, m.Row(l)) {
				return
			}
		}
	}
}

// Add puts a pair in.
func (m *Matrix) Add(p Pair) {
	m.Row(p[0]).Add(int(p[1]))
	m.Row(p[1]).Add(int(p[0]))
}

// Count is the number of pairs.
func (m *Matrix) Count() int64 { return int64(bitset.Set(m.words).Count()) / 2 }

// Clone returns a copy.
func (m *Matrix) Clone() *Matrix {
	return &Matrix{literals: m.literals, width: m.width, words: append([]uint64(nil), m.words...)}
}

// KeepEitherWay makes the matrix hold the pairs that it held either way round.
func (m *Matrix) KeepEitherWay() { m.symmetrize(func(a, b uint64) uint64 { return a | b }) }

// KeepBothWays makes the matrix hold only the pairs that it held both ways round.
func (m *Matrix) KeepBothWays() { m.symmetrize(func(a, b uint64) uint64 { return a & b }) }

// symmetrize combines each block of 64 × 64 bits with the transpose of its mirror image.
func (m *Matrix) symmetrize(combine func(a, b uint64) uint64) {
	var block, mirror [64]uint64
	for i := range m.width {
		for j := i; j < m.width; j++ {
			anyInBlock := m.loadBlock(i, j, &block)
			anyInMirror := m.loadBlock(j, i, &mirror)
			if !anyInBlock && !anyInMirror {
				continue
			}
			bitset.Transpose(&mirror)
			for r := range block {
				block[r] = combine(block[r], mirror[r])
			}
			m.storeBlock(i, j, &block)
			bitset.Transpose(&block)
			m.storeBlock(j, i, &block)
		}
	}
}

// loadBlock copies out a block, and reports whether any bit of it is set.
func (m *Matrix) loadBlock(i, j int, block *[64]uint64) bool {
	var union uint64
	for r := range block {
		block[r] = m.words[(64*i+r)*m.width+j]
		union |= block[r]
	}
	return union != 0
}

func (m *Matrix) storeBlock(i, j int, block *[64]uint64) {
	for r, word := range block {
		m.words[(64*i+r)*m.width+j] = word
	}
}
