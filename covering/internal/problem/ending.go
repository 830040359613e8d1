package problem

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Ending keeps which needed tuples of a layer are uncovered, of those that end at one
// place. Their ranks are consecutive, and sorted by the value at that place. What comes
// before that value is a tuple's rest. The zero value is ready for Reset.
//
// A row holds one rest in so many. Where that is few, as with binary parameters,
// rests are bits and are gone through 64 at a time. Otherwise the row's are listed.
type Ending struct {
	Layer *Layer
	// Left is how many are uncovered.
	Left int

	place     int
	firstRank int32
	rests     int // how many there are, and so the stride between values
	dense     bool

	flags  []byte // unless dense: by value, then the rank of the rest
	next   int    // no flag before this one is set
	listed tuples.Partials

	words  [][]restWord // if dense: by value, in ascending order
	memory []restWord
	marked tuples.Marks
}

// restWord is a word of a set of rests. Most words are empty after the first rows, and are then dropped.
type restWord struct {
	bits  uint64
	index int32
}

// Rests are bits if a row holds at least one in maxDenseSpread, and minDenseRests in all. They affect
// only the speed, and are round figures: a word of bits costs about as much as two listed rests.
const (
	maxDenseSpread = 32
	minDenseRests  = 200
)

// Reset takes up the needed tuples that end at a place, in the same memory.
func (e *Ending) Reset(layer *Layer, place int) {
	last := layer.Strength - 1
	e.Layer = layer
	e.place = place
	e.firstRank = layer.Term(last, place, 0)
	e.rests = int(layer.Term(last, place, 1) - e.firstRank)
	e.next = 0
	inRow := tuples.Choose(place, last)
	e.dense = last >= 2 && inRow >= minDenseRests && float64(e.rests) <= maxDenseSpread*inRow

	needed := layer.Needed[e.firstRank:][:e.Size()]
	if !e.dense {
		e.flags = append(e.flags[:0], needed...)
		e.Left = CountFlags(needed)
		return
	}
	e.Left = 0
	e.words = e.words[:0]
	e.memory = slices.Grow(e.memory[:0], bitset.Words(e.rests)*layer.Sizes[place])
	for flags := range slices.Chunk(needed, e.rests) {
		start := len(e.memory)
		for at := 0; at < len(flags); at += 64 {
			if word := pack(flags[at:]); word != 0 {
				e.memory = append(e.memory, restWord{bits: word, index: int32(at / 64)})
				e.Left += bits.OnesCount64(word)
			}
		}
		e.words = append(e.words, e.memory[start:])
	}
}

// pack returns the first 64 flags, or all if they are fewer, as bits.
func pack(flags []byte) (word uint64) {
	if len(flags) < 64 {
		for i, flag := range flags {
			word |= uint64(flag) << i
		}
		return word
	}
	// Multiplying by this gathers the low bits of eight bytes in the top one.
	const gather = 0x0102040810204080
	for i := 0; i < 64; i += 8 {
		word |= binary.LittleEndian.Uint64(flags[i:]) * gather >> 56 << i
	}
	return word
}

// Size is the number of tuples, needed or not.
func (e *Ending) Size() int { return e.rests * e.Layer.Sizes[e.place] }

func (e *Ending) flagsOf(value model.Code) []byte { return e.flags[int(value)*e.rests:] }

// SetRow sets the row that Gain and Cover are about. It may have empty cells.
func (e *Ending) SetRow(row []model.Code) {
	if e.dense {
		e.marked.Fill(e.Layer.Ranking, row, e.place, e.Layer.Strength-1)
	} else {
		e.listed.Fill(e.Layer.Ranking, row, 0, e.place, 0, e.Layer.Strength-1, false)
	}
}

// Gain counts the uncovered tuples that the row would hold with a value at the place.
func (e *Ending) Gain(value model.Code) int {
	if e.dense {
		return countMarked(e.words[value], e.marked.Ranks)
	}
	return CountAt(e.flagsOf(value), e.listed.Sums)
}

// Cover takes away the tuples that Gain counts, and returns how many they were.
func (e *Ending) Cover(value model.Code) (covered int) {
	if e.dense {
		e.words[value], covered = clearMarked(e.words[value], e.marked.Ranks)
	} else {
		covered = ClearAt(e.flagsOf(value), e.listed.Sums)
	}
	e.Left -= covered
	return covered
}

// TakeFirst takes away the first uncovered tuple, which must exist, and returns its rank.
func (e *Ending) TakeFirst() int32 {
	e.Left--
	if !e.dense {
		e.next += bytes.IndexByte(e.flags[e.next:], 1)
		e.flags[e.next] = 0
		return e.firstRank + int32(e.next)
	}
	value := slices.IndexFunc(e.words, func(words []restWord) bool { return len(words) > 0 })
	first := &e.words[value][0]
	rest := first.index<<6 | int32(bits.TrailingZeros64(first.bits))
	first.bits &= first.bits - 1
	if first.bits == 0 {
		e.words[value] = e.words[value][1:]
	}
	return e.firstRank + int32(value*e.rests) + rest
}

//go:noinline
func countMarked(words []restWord, marked bitset.Set) (count int) {
	for _, w := range words {
		count += bits.OnesCount64(w.bits & marked[w.index])
	}
	return count
}

// clearMarked takes the marked rests out of some words, counts them, and drops the words that are then empty.
//
//go:noinline
func clearMarked(words []restWord, marked bitset.Set) (left []restWord, cleared int) {
	kept := 0
	for _, w := range words {
		covered := w.bits & marked[w.index]
		cleared += bits.OnesCount64(covered)
		w.bits ^= covered
		words[kept] = w
		kept += int((w.bits | -w.bits) >> 63) // 1 unless the word is empty, without a branch
	}
	return words[:kept], cleared
}
