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

// Scanner finds the covered tuples of one prefix at a time. It is not safe for concurrent use.
//
// The rows are partitioned into groups by their values for the stem, one
// parameter after another, so prefixes that start alike share the work. That is
// the recursive partitioning of Beyer and Ramakrishnan, "Bottom-up computation of
// sparse and iceberg CUBEs" (1999). Each group, with each value of the pivot that
// occurs in it, gets a slot: a vector into which its rows are ORed. A bit of a
// slot is then a covered tuple, so one pass settles the sets of every last
// parameter, and counting is a population count.
//
// A slot starts blank, with the bits set that it cannot earn, and it is finished
// once it holds its goal: all the values that can occur with its tuple. So a large
// group stops early. scan_list.go fills the slots of a group that is a list of
// rows, and scan_bits.go those of one that is a bit set.
type Scanner struct {
	*Selection
	mode Mode

	stem       []int
	partitions [][]partition // by part, then depth in the stem
	pivot      pivot

	// The scanner's vectors are cut to the tiles from firstTile, where the last parameters lie.
	firstTile    int
	lasts        vector // the values of the last parameters that occur at all
	blank        vector // all but lasts
	blankLimited vector // all but the negative values among lasts

	ranks   []int  // by slot: the rank of its tuple of the prefix
	found   vector // the slots' vectors, end to end
	emptied int    // how many slots there were before those in use
	// slotOf holds, by value of the pivot, its latest slot plus what emptied then
	// was. That number only grows, so old entries need no clearing.
	slotOf []int

	counts  []int64 // by position
	credits []int64 // by row

	groupGoal, goal vector
	batch           []int32 // rows to OR
	targets         []int32 // by place in the batch: where in found its slot starts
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
	scanner := &Scanner{
		Selection:  s,
		mode:       mode,
		partitions: make([][]partition, len(s.parts)),
		slotOf:     slices.Repeat([]int{-1}, slices.Max(s.Sizes)),
		counts:     make([]int64, len(s.Order)),
	}
	if mode == CreditRows {
		scanner.credits = make([]int64, s.rows)
	}
	return scanner
}

// Scan returns the number of covered tuples for each of Lasts(prefix). The
// prefix must be in scan order, and the result holds until the next Scan.
func (s *Scanner) Scan(prefix []int) []int64 {
	first := len(s.Order) - len(s.Lasts(prefix)) // the position of the first of them
	s.setPrefix(prefix)
	s.setLasts(first)
	s.emptySlots()
	clear(s.counts[first:])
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

func (s *Scanner) setPrefix(prefix []int) {
	if len(prefix) == 0 {
		s.pivot = pivot{cells: make([]model.Code, s.rows), size: 1}
		s.stem = s.stem[:0]
		return
	}
	p := prefix[len(prefix)-1]
	s.pivot = pivot{
		cells:    s.cells[p],
		size:     s.Sizes[p],
		offset:   s.offsets[p],
		narrow:   s.Sizes[p] <= maxNarrow,
		negative: s.Negative[p],
	}
	s.setStem(prefix[:len(prefix)-1])
}

// setStem partitions the rows anew from where the stem differs from the one before.
func (s *Scanner) setStem(stem []int) {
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

// setLasts makes the parameters from a position on the last ones.
func (s *Scanner) setLasts(first int) {
	firstBit := s.offsets[s.Order[first]]
	s.firstTile = firstBit / tileBits
	s.lasts = append(s.lasts[:0], s.present[s.firstTile:]...)
	for w := range s.lasts[0] {
		earlierBits := max(firstBit%tileBits-64*w, 0)
		s.lasts[0][w] &^= 1<<earlierBits - 1
	}
	s.blank = append(s.blank[:0], s.lasts...)
	s.blankLimited = append(s.blankLimited[:0], s.lasts...)
	for t := range s.lasts {
		for w, word := range s.lasts[t] {
			s.blank[t][w] = ^word
			s.blankLimited[t][w] = ^(word & s.negatives[s.firstTile+t][w])
		}
	}
}

func (s *Scanner) emptySlots() {
	s.emptied += len(s.ranks)
	s.ranks = s.ranks[:0]
	s.found = s.found[:0]
}

func (s *Scanner) vector(slot int) vector { return s.found[slot*len(s.lasts):][:len(s.lasts)] }

// limited reports whether the rows of a group, with a value of the pivot, earn only
// negative last values: each of them holds a negative value, and it is not in the prefix.
func (s *Scanner) limited(part *part, g *group, value int) bool {
	return part.negative && !g.negative && (s.pivot.negative == nil || !s.pivot.negative[value])
}

func (s *Scanner) blankVector(limited bool) vector {
	if limited {
		return s.blankLimited
	}
	return s.blank
}

// openSlot gives a slot to a group's tuple extended by a value of the pivot.
func (s *Scanner) openSlot(part *part, g *group, value int) {
	s.ranks = append(s.ranks, g.rank*s.pivot.size+value)
	s.found = append(s.found, s.blankVector(s.limited(part, g, value))...)
}

// dropSlot takes back the latest slot.
func (s *Scanner) dropSlot() {
	s.ranks = s.ranks[:len(s.ranks)-1]
	s.found = s.found[:len(s.found)-len(s.lasts)]
}

// setGroupGoal works out the last values that can occur with a group's tuple.
func (s *Scanner) setGroupGoal(part *part, g *group) {
	s.groupGoal = append(s.groupGoal[:0], s.lasts...)
	if part.companions == nil {
		return
	}
	rank := g.rank
	for _, p := range slices.Backward(s.stem) {
		value := rank % s.Sizes[p]
		rank /= s.Sizes[p]
		if companions := part.companions[s.offsets[p]+value]; companions != nil {
			s.groupGoal.intersect(companions[s.firstTile:])
		}
	}
}

// setGoal narrows the group's goal by a value of the pivot.
func (s *Scanner) setGoal(part *part, value int) {
	s.goal = append(s.goal[:0], s.groupGoal...)
	if part.companions != nil && s.pivot.narrow {
		s.goal.intersect(part.companions[s.pivot.offset+value][s.firstTile:])
	}
}

// scanGroup opens and fills the slots of a group.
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
	// A limited slot started with the positive values set, which must not count.
	for slot := firstSlot; slot < len(s.ranks); slot++ {
		if s.limited(part, g, s.ranks[slot]%s.pivot.size) {
			s.vector(slot).intersect(s.negatives[s.firstTile:])
		}
	}
}

// uniteAndCredit ORs a row into a tile, and credits the row with the bits that are new.
func (s *Scanner) uniteAndCredit(found *tile, vectors []tile, row int32) {
	s.credits[row] += int64(found.countMissing(&vectors[row]))
	found.unite(&vectors[row])
}

// tally adds the slots' bits to the counts of the parameters from position first.
// It counts with bit-sliced adders: four words hold a 4-bit sum for each of a
// word's 64 places, and only those sums are split by parameter.
func (s *Scanner) tally(first int) {
	const slotsAtOnce = 1<<4 - 1
	stride := len(s.lasts)
	fields := s.fields[s.firstField[first]:]
	for len(fields) > 0 {
		word := int(fields[0].word)
		fieldsDone := len(s.fields) - len(fields)
		inWord := fields[:s.endOfWord[word]-fieldsDone]
		t, w := word/tileWords-s.firstTile, word&(tileWords-1)
		for from := t; from < len(s.found); from += slotsAtOnce * stride {
			var ones, twos, fours, eights uint64
			end := min(from+slotsAtOnce*stride, len(s.found))
			for at := from; at < end; at += stride {
				carry := s.found[at][w]
				ones, carry = ones^carry, ones&carry
				twos, carry = twos^carry, twos&carry
				fours, carry = fours^carry, fours&carry
				eights |= carry
			}
			// The blank bits of values that never occur are dropped.
			occurring := s.lasts[t][w]
			addSums(s.counts, inWord, ones&occurring, twos&occurring, fours&occurring, eights&occurring)
		}
		fields = fields[len(inWord):]
	}
}

// addSums adds bit-sliced sums to the count of each field's parameter.
//
//go:noinline
func addSums(counts []int64, fields []field, ones, twos, fours, eights uint64) {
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
		t, w := int(f.word)/tileWords-s.firstTile, f.word&(tileWords-1)
		mask := f.mask & s.lasts[t][w]
		lowest := bits.TrailingZeros64(f.mask)
		firstValue := int(f.word)*64 + lowest - s.offsets[last]
		for slot, rank := range s.ranks {
			values := s.found[slot*len(s.lasts)+t][w] & mask >> lowest
			ranks.AddWord(rank*size+firstValue, values)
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
