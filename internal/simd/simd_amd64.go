//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// Available reports whether the processor has the instructions: those of Ice Lake, Zen 4 and later. Only tests change it.
var Available = cpu.X86.HasAVX512VL && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ &&
	cpu.X86.HasAVX512VBMI2 && cpu.X86.HasAVX512VPOPCNTDQ && cpu.X86.HasBMI2

// ListCommon writes first + i for each bit i that a and b share, in no fixed order, and returns how many.
// B must be as long as a, and list must have room for all the bits of a, and Slack.
//
//go:noescape
func ListCommon(list []int32, a, b []uint64, first int32) int

// FirstCommonWord returns the first word in which a, b and c share a bit, or -1. B and c must be as long as a.
//
//go:noescape
func FirstCommonWord(a, b, c []uint64) int

// UniteRows ORs into union each of the rows, which are numbers of vectors that follow one another from first.
//
//go:noescape
func UniteRows(union, first *[4]uint64, rows []int32)

// SumVectors counts, for each bit, how many of some vectors have it, and gives the counts' binary digits, the
// lowest first. The vectors lie stride apart from first, and their count must be from 1 to 15.
//
//go:noescape
func SumVectors(digits *[4][4]uint64, first *[4]uint64, count, stride int)

// AddSums adds to each count the sum, over the bits of its mask, of a number whose
// binary digits are that bit of the four words, the lowest first. Counts must be as long as masks.
//
//go:noescape
func AddSums(counts []int64, masks []uint64, digits *[4]uint64)

// ListBytes writes first + i for each i at which data has a byte, in order, and returns how many.
// List must have room for len(data) entries, and Slack.
//
//go:noescape
func ListBytes(list []uint32, data []byte, wanted byte, first uint32) int

// MarkCells sets bit offset + cells[i] of words[i], if it has such a bit. Cells must be as long as words.
//
//go:noescape
func MarkCells(words []uint64, cells []uint16, offset int)

// Translate sets out[i] to meanings[codes[i]]. Each code must be below 32, and out as long as codes.
//
//go:noescape
func Translate(out, codes []uint16, meanings *[32]uint16)

// FindKeys gives cells the codes of the slots at their keys' Home, and returns how many it has done on meeting
// one that is too long or not there. Cell i starts at starts[i*stride] in data, and ends one byte before
// starts[i*stride+1]. There must be a cell, and KeySize bytes from the start of each.
//
//go:noescape
func FindKeys(codes []uint16, data []byte, starts []uint32, stride int, slots []Slot) int
