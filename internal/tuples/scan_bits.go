package tuples

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/simd"
)

// scanBits fills the slots of a group that is a bit set, for each value of the pivot in turn.
//
// The first rows bring most of a slot's values, and the last few values take
// most of the rows. So it ORs rows in growing batches only while that pays. Then
// it seeks each value that is still missing, by intersecting sets of rows as in
// Eclat (Zaki, "Scalable algorithms for association mining", 2000).
func (s *Scanner) scanBits(part *part, g *group) {
	s.setGroupGoal(part, g)
	groupSparseness := float32(s.rows) / float32(g.count)
	for value := range s.pivot.size {
		withValue := s.rowsOf(s.pivot.offset + value)
		s.setGoal(part, value)
		s.openSlot(part, g, value)
		if !s.fillSlot(g.bits, withValue, groupSparseness*withValue.sparseness) {
			s.dropSlot()
		}
	}
}

// fillSlot fills the latest slot from the rows of a group that have a value, and reports whether it may have any.
// WordsPerRow is how far apart those would lie if the two sets were independent.
func (s *Scanner) fillSlot(group bitset.Set, withValue *rowSet, wordsPerRow float32) (used bool) {
	found := s.vector(len(s.ranks) - 1)
	missing := found.countMissing(s.goal)
	unread := withValue.occupied
	for size := firstBatch; missing > 0 && len(unread) > 0; size = min(2*size, maxBatch) {
		read := 1 + int(min(float32(size)*wordsPerRow, maxBatchWords))
		if read >= minVectorWords {
			read = wholeLines(read)
		}
		read = min(read, len(unread))
		s.listBatch(group, withValue.bits, unread[:read], wordsPerRow)
		unread = unread[read:]
		used = used || len(s.batch) > 0
		missingBefore := missing
		missing = s.uniteBatch(found)

		batchCost := read + s.costs.row*len(s.batch)
		// A value that has not turned up yet is taken to lie as far ahead as the scan has come.
		costPerSeek := s.costs.seek + min(len(unread), len(withValue.occupied)-len(unread))
		batchDidNotPay := (missingBefore-missing)*costPerSeek < batchCost
		restWouldNotPay := missing*costPerSeek*read < batchCost*len(unread)
		if missing > 0 && batchDidNotPay && restWouldNotPay {
			s.seek(found, group, withValue.bits, unread)
			return true
		}
	}
	return used
}

// listBatch makes the batch the rows that two sets share in some words.
func (s *Scanner) listBatch(a, b bitset.Set, words []int32, wordsPerRow float32) {
	unionWords := s.unionWords
	if s.credits != nil {
		unionWords = 0 // a union cannot tell which row was first
	}
	usesUnions := words[0] < unionWords && wordsPerRow*nibblesPerWord < 1
	if s.credits != nil || usesUnions || !vectorsSuit(words) {
		s.batch = commonRows(s.batch[:0], a, b, words, unionWords, int32(s.rows))
		return
	}
	s.batch = s.batch[:0]
	for from, end := int(words[0]), int(words[0])+len(words); from < end; from += simd.MaxCommonWords {
		to := min(from+simd.MaxCommonWords, end)
		listed := len(s.batch)
		s.batch = slices.Grow(s.batch, 64*(to-from)+simd.Slack)
		listed += simd.ListCommon(s.batch[listed:cap(s.batch)], a[from:to], b[from:to], int32(64*from))
		s.batch = s.batch[:listed]
	}
}

// vectorsSuit reports whether some ascending words can be gone through with vector instructions: if they follow one another.
func vectorsSuit(words []int32) bool {
	return simd.Available && len(words) >= minVectorWords && int(words[len(words)-1]-words[0]) == len(words)-1
}

// commonRows appends in order the rows that two sets share in some words. For a crowded word among
// the first unionWords it lists precomputed unions instead, whose numbers start at firstUnion.
func commonRows(rows []int32, a, b bitset.Set, words []int32, unionWords, firstUnion int32) []int32 {
	n := len(rows)
	rows = rows[:cap(rows)]
	b = b[:len(a)] // spares a bounds check below
	for _, w := range words {
		if n+64+4 > len(rows) {
			rows = slices.Grow(rows[:n], n+64+4)
			rows = rows[:cap(rows)]
		}
		word := a[w] & b[w]
		end := n + bits.OnesCount64(word)
		// Both loops write four entries at a time, needed or not: a loop of uncertain length costs more.
		if w < unionWords && end-n > nibblesPerWord {
			union := firstUnion + w*unionsPerWord
			for word != 0 {
				*(*[4]int32)(rows[n:]) = [4]int32{
					union + int32(word&15),
					union + unionsPerNibble + int32(word>>4&15),
					union + 2*unionsPerNibble + int32(word>>8&15),
					union + 3*unionsPerNibble + int32(word>>12&15),
				}
				union += 4 * unionsPerNibble
				word >>= 16
				n += 4
			}
			continue
		}
		for ; ; n += 4 {
			four := (*[4]int32)(rows[n:])
			four[0], word = takeLowestRow(w, word)
			four[1], word = takeLowestRow(w, word)
			four[2], word = takeLowestRow(w, word)
			four[3], word = takeLowestRow(w, word)
			if word == 0 {
				break
			}
		}
		n = end
	}
	return rows[:n]
}

// takeLowestRow splits the first row off the w-th word of a set. The row of an empty word is junk.
func takeLowestRow(w int32, word uint64) (row int32, rest uint64) {
	return w<<6 | int32(bits.TrailingZeros64(word)), word & (word - 1)
}

// uniteBatch ORs the batch into found, and returns how much of the goal is still missing.
func (s *Scanner) uniteBatch(found vector) (missing int) {
	for t := range found {
		union, goal := &found[t], &s.goal[t]
		if union.contains(goal) {
			continue
		}
		vectors := s.vectors[s.firstTile+t]
		if s.credits == nil {
			uniteRows(union, vectors, s.batch)
		} else {
			for _, row := range s.batch {
				s.uniteAndCredit(union, vectors, row)
			}
		}
		missing += union.countMissing(goal)
	}
	return missing
}

// uniteRows stays a function of its own so that the four words keep their registers.
//
//go:noinline
func uniteRows(union *tile, vectors []tile, rows []int32) {
	if simd.Available {
		simd.UniteRows((*[tileWords]uint64)(union), (*[tileWords]uint64)(&vectors[0]), rows)
		return
	}
	a, b, c, d := union[0], union[1], union[2], union[3]
	for _, row := range rows {
		v := &vectors[row]
		a |= v[0]
		b |= v[1]
		c |= v[2]
		d |= v[3]
	}
	*union = tile{a, b, c, d}
}

// seek looks for each missing value of the goal in the rows common to a and b.
// Only the unread words can hold it.
func (s *Scanner) seek(found vector, a, b bitset.Set, unread []int32) {
	for t := range found {
		for w := range found[t] {
			wordStart := (s.firstTile+t)*tileBits + w*64
			for missing := s.goal[t][w] &^ found[t][w]; missing != 0; missing &= missing - 1 {
				withValue := s.rowsOf(wordStart + bits.TrailingZeros64(missing))
				words := unread
				if len(withValue.occupied) < len(unread) {
					words = withValue.occupied
				}
				at := firstCommonWord(a, b, withValue.bits, words)
				if at < 0 {
					continue
				}
				found[t][w] |= missing & -missing // its lowest bit
				if s.credits != nil {
					first := words[at]
					row, _ := takeLowestRow(first, a[first]&b[first]&withValue.bits[first])
					s.credits[row]++
				}
			}
		}
	}
}

// firstCommonWord returns the place of the first of some words in which three sets share a row, or -1.
//
//go:noinline
func firstCommonWord(a, b, c bitset.Set, words []int32) int {
	if vectorsSuit(words) {
		from, to := int(words[0]), int(words[0])+len(words)
		return simd.FirstCommonWord(a[from:to], b[from:to], c[from:to])
	}
	b, c = b[:len(a)], c[:len(a)] // spares bounds checks below
	for at, w := range words {
		if a[w]&b[w]&c[w] != 0 {
			return at
		}
	}
	return -1
}
