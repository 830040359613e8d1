package tuples

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// Mode says what a Scanner records beyond counts.
type Mode uint8

// The modes.
const (
	CountOnly  Mode = iota
	KeepTuples      // for Covered
	CreditRows      // for Credits
)

// Scanner finds the covered tuples of one prefix at a time. Prefixes that start
// alike share work. It is not safe for concurrent use.
type Scanner struct {
	*Selection
	mode Mode

	// stem is the prefix without its final parameter, the pivot.
	stem       []int
	partitions [][]partition // by part, then depth in the stem
	pivot      pivot

	// Vectors are cut to the tiles from firstTile, where the last parameters lie.
	firstTile int
	lasts     vector // the bits of the last parameters
	// A vector starts with the bits set that it cannot earn: blanks[1] for rows
	// with a negative value under a prefix that lacks it, else blanks[0].
	blanks [2]vector

	// Each covered tuple of the prefix has a slot, with its rank and its vector.
	ranks   []int
	found   vector
	tallied int // how many slots earlier tallies have emptied
	slots   []int

	counts  []int64 // by position
	credits []int64 // by row

	groupGoal, goal vector
	batch, targets  []int32
	listed          []int32
}

// pivot is the final parameter of a prefix. The empty prefix has a stand-in
// with one value.
type pivot struct {
	cells    []model.Code
	size     int
	offset   int
	narrow   bool
	negative []bool
}

// NewScanner returns a Scanner of the selected rows.
func (s *Selection) NewScanner(mode Mode) *Scanner {
	scanner := &Scanner{Selection: s, mode: mode, partitions: make([][]partition, len(s.parts)), counts: make([]int64, len(s.Order))}
	scanner.slots = slices.Repeat([]int{-1}, slices.Max(s.Sizes))
	if mode == CreditRows {
		scanner.credits = make([]int64, s.rows)
	}
	return scanner
}

// Scan returns the number of covered tuples for each of Lasts(prefix). The
// prefix must be in scan order, and the result holds until the next Scan.
func (s *Scanner) Scan(prefix []int) []int64 {
	first := len(s.Order) - len(s.Lasts(prefix))
	s.aim(prefix, first)
	for i := range s.parts {
		part := &s.parts[i]
		groups := []group{part.root}
		if len(s.stem) > 0 {
			groups = s.partitions[i][len(s.stem)-1].groups
		}
		for g := range groups {
			s.scanGroup(part, &groups[g])
			if s.mode != KeepTuples && len(s.found) >= tallyTiles {
				s.tally(first)
				s.emptySlots()
			}
		}
	}
	s.tally(first)
	return s.counts[first:]
}

// tallyTiles is how much is gathered before it is counted, to stay in the first-level cache.
const tallyTiles = 512

func (s *Scanner) aim(prefix []int, first int) {
	if len(prefix) == 0 {
		s.pivot, s.stem = pivot{cells: make([]model.Code, s.rows), size: 1}, s.stem[:0]
	} else {
		p := prefix[len(prefix)-1]
		s.pivot = pivot{s.cells[p], s.Sizes[p], s.offsets[p], s.Sizes[p] <= maxNarrow, s.Negative[p]}
		s.moveStem(prefix[:len(prefix)-1])
	}
	firstBit := s.offsets[s.Order[first]]
	s.firstTile = firstBit / tileBits
	s.lasts = append(s.lasts[:0], s.present[s.firstTile:]...)
	for w := range s.lasts[0] {
		s.lasts[0][w] &^= 1<<max(firstBit%tileBits-64*w, 0) - 1
	}
	for i := range s.blanks {
		s.blanks[i] = append(s.blanks[i][:0], s.lasts...)
	}
	for t := range s.lasts {
		for w, word := range s.lasts[t] {
			s.blanks[0][t][w], s.blanks[1][t][w] = ^word, ^(word & s.negatives[s.firstTile+t][w])
		}
	}
	s.emptySlots()
	clear(s.counts[first:])
}

func (s *Scanner) moveStem(stem []int) {
	shared := 0
	for shared < min(len(stem), len(s.stem)) && stem[shared] == s.stem[shared] {
		shared++
	}
	s.stem = append(s.stem[:0], stem...)
	for i := range s.parts {
		for depth := shared; depth < len(stem); depth++ {
			if depth == len(s.partitions[i]) {
				s.partitions[i] = append(s.partitions[i], partition{})
			}
			parents := []group{s.parts[i].root}
			if depth > 0 {
				parents = s.partitions[i][depth-1].groups
			}
			s.partitions[i][depth].refine(s.Index, parents, stem[depth])
		}
	}
}

func (s *Scanner) emptySlots() {
	s.tallied += len(s.ranks)
	s.ranks, s.found = s.ranks[:0], s.found[:0]
}

func (s *Scanner) vector(slot int) vector { return s.found[slot*len(s.lasts):][:len(s.lasts)] }

// limited reports whether rows of a group, with a value of the pivot, earn only negative last values.
func (s *Scanner) limited(part *part, g *group, value int) bool {
	return part.negative && !g.negative && (s.pivot.negative == nil || !s.pivot.negative[value])
}

func (s *Scanner) blank(limited bool) vector {
	if limited {
		return s.blanks[1]
	}
	return s.blanks[0]
}

// open gives a slot to a group's tuple extended by a value of the pivot.
func (s *Scanner) open(part *part, g *group, value int) {
	s.ranks = append(s.ranks, g.rank*s.pivot.size+value)
	s.found = append(s.found, s.blank(s.limited(part, g, value))...)
}

func (s *Scanner) scanGroup(part *part, g *group) {
	firstSlot := len(s.ranks)
	switch {
	case g.bits == nil:
		s.scanList(part, g, g.rows)
	case s.pivot.narrow:
		s.scanBits(part, g)
	default:
		s.listed = g.bits.AppendTo(s.listed[:0])
		s.scanList(part, g, s.listed)
	}
	if !part.negative {
		return
	}
	for slot := firstSlot; slot < len(s.ranks); slot++ {
		if s.limited(part, g, s.ranks[slot]%s.pivot.size) {
			s.vector(slot).intersect(s.negatives[s.firstTile:])
		}
	}
}

// tally adds the slots' bits to the counts of the parameters from position
// first. It sums up to 15 slots as a binary number at each of a word's 64
// places at once, and only then splits the sums by parameter.
func (s *Scanner) tally(first int) {
	const slotsAtOnce = 15
	stride, fields := len(s.lasts), s.fields[s.firstField[first]:]
	for len(fields) > 0 {
		word := int(fields[0].word)
		inWord := fields[:s.endOfWord[word]-(len(s.fields)-len(fields))]
		t, w := word/4-s.firstTile, word&3
		for from := t; from < len(s.found); from += slotsAtOnce * stride {
			var ones, twos, fours, eights uint64
			for at, end := from, min(from+slotsAtOnce*stride, len(s.found)); at < end; at += stride {
				carry := s.found[at][w]
				ones, carry = ones^carry, ones&carry
				twos, carry = twos^carry, twos&carry
				fours, eights = fours^carry, eights|fours&carry
			}
			// The blank bits of values that never occur are dropped.
			occurring := s.lasts[t][w]
			addDigits(s.counts, inWord, ones&occurring, twos&occurring, fours&occurring, eights&occurring)
		}
		fields = fields[len(inWord):]
	}
}

//go:noinline
func addDigits(counts []int64, fields []field, ones, twos, fours, eights uint64) {
	for _, f := range fields {
		counts[f.position] += int64(bits.OnesCount64(ones&f.mask) + 2*bits.OnesCount64(twos&f.mask) +
			4*bits.OnesCount64(fours&f.mask) + 8*bits.OnesCount64(eights&f.mask))
	}
}

// Covered adds to ranks the covered tuples of the scanned prefix followed by
// last. It needs KeepTuples.
func (s *Scanner) Covered(last int, ranks bitset.Set) {
	position, size := s.positions[last], s.Sizes[last]
	for _, f := range s.fields[s.firstField[position]:s.firstField[position+1]] {
		t, w := int(f.word)/4-s.firstTile, f.word&3
		mask, firstValue := f.mask&s.lasts[t][w], int(f.word)*64-s.offsets[last]
		for slot, rank := range s.ranks {
			for word := s.vector(slot)[t][w] & mask; word != 0; word &= word - 1 {
				ranks.Add(rank*size + firstValue + bits.TrailingZeros64(word))
			}
		}
	}
}

// Credits adds to each row's total the tuples that it was first to cover, in
// all scans so far. It needs CreditRows.
func (s *Scanner) Credits(totals []int64) {
	for row, credit := range s.credits {
		if s.origins != nil {
			row = int(s.origins[row])
		}
		totals[row] += credit
	}
}
