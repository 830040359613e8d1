package pairs

import (
	"math/bits"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
)

// Remaining is a set of pairs that only shrinks. It keeps just the words that have
// a bit left, so that its operations get quicker as it empties.
type Remaining struct {
	rows  []sparseRow // by literal
	count int64
	alive bitset.Set // the literals that have a partner left
}

// sparseRow is the partners of a literal.
type sparseRow struct {
	words  []uint64
	places []uint16 // by word: its index in a whole row
	count  int32
}

// NewRemaining returns the pairs of a matrix, whose memory it takes over.
func NewRemaining(m *Matrix) *Remaining {
	r := &Remaining{rows: make([]sparseRow, m.literals), alive: bitset.New(m.literals), count: m.Count()}
	places := make([]uint16, m.literals*m.width)
	for l, words := range m.Rows() {
		row := sparseRow{words: words[:0], places: places[int(l)*m.width:][:0]}
		for place, word := range words {
			if word != 0 {
				row.words = append(row.words, word)
				row.places = append(row.places, uint16(place))
				row.count += int32(bits.OnesCount64(word))
			}
		}
		r.rows[l] = row
		if row.count > 0 {
			r.alive.Add(int(l))
		}
	}
	return r
}

// IsEmpty reports whether no pair is left.
func (r *Remaining) IsEmpty() bool { return r.count == 0 }

// Count is the number of pairs left.
func (r *Remaining) Count() int64 { return r.count }

// Matrix returns the pairs that are left.
func (r *Remaining) Matrix() *Matrix {
	m := NewMatrix(len(r.rows))
	for l, words := range m.Rows() {
		for i, place := range r.rows[l].places {
			words[place] = r.rows[l].words[i]
		}
	}
	return m
}

// Remove takes out a pair.
func (r *Remaining) Remove(p Pair) {
	both := bitset.New(len(r.rows))
	both.Add(int(p[0]))
	both.Add(int(p[1]))
	r.Cover(both)
}

// CountIn is the number of pairs left that lie in a set of literals.
func (r *Remaining) CountIn(literals bitset.Set) int64 {
	twice := 0
	for w, alive := range r.alive {
		for held := alive & literals[w]; held != 0; held &= held - 1 {
			row := &r.rows[w<<6|bits.TrailingZeros64(held)]
			for i, place := range row.places {
				twice += bits.OnesCount64(row.words[i] & literals[place])
			}
		}
	}
	return int64(twice / 2)
}

// Cover takes out the pairs that lie in a set of literals, and counts them.
func (r *Remaining) Cover(literals bitset.Set) int64 {
	twice := int64(0)
	for w, alive := range r.alive {
		for held := alive & literals[w]; held != 0; held &= held - 1 {
			l := w<<6 | bits.TrailingZeros64(held)
			row := &r.rows[l]
			twice += int64(row.subtract(literals))
			if row.count == 0 {
				r.alive.Remove(l)
			}
		}
	}
	r.count -= twice / 2
	return twice / 2
}

// subtract takes out some partners, and counts them.
func (row *sparseRow) subtract(literals bitset.Set) int32 {
	words, places := row.words, row.places[:len(row.words)]
	kept, removed := 0, 0
	for i, word := range words {
		place := places[i]
		removed += bits.OnesCount64(word & literals[place])
		word &^= literals[place]
		words[kept] = word
		places[kept] = place
		if word != 0 {
			kept++
		}
	}
	row.words = words[:kept]
	row.places = places[:kept]
	row.count -= int32(removed)
	return int32(removed)
}

// hasPartnerIn reports whether a literal is in a pair with one of a set.
func (r *Remaining) hasPartnerIn(l sat.Literal, literals bitset.Set) bool {
	row := &r.rows[l]
	for i, place := range row.places {
		if row.words[i]&literals[place] != 0 {
			return true
		}
	}
	return false
}

// partners yields them in ascending order.
func (row *sparseRow) partners(yield func(int) bool) {
	for i, place := range row.places {
		for word := row.words[i]; word != 0; word &= word - 1 {
			if !yield(int(place)<<6 | bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
