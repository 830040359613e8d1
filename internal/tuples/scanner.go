package tuples

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/simd"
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
// rows, and scan_bits.go those of one that is a bit set. Where the groups would
// all be small, scan_flat.go does without them.
type Scanner struct {
	*Selection
	mode Mode

	stem       []int
	partitions [][]partition // by part, then depth in the stem
	// partitioned holds, by part, how much of the stem its partitions are up to date with.
	partitioned []int
	root        [1]group // the groups of an empty stem
	// flats are by depth in the stem, from 0, and up to date as far as flatDepth.
	flats     []flat
	flatDepth int
	pivot     pivot

	// The scanner's vectors are cut to the tiles from firstTile, where the last parameters lie.
	firstTile    int
	lasts        vector // the values of the last parameters that occur at all
	blank        vector // all but lasts
	blankLimited vector // all but the negative values among lasts

	ranks     []int  // by slot: the rank of its tuple of the prefix
	everyRank []int  // 0, 1, 2 and so on
	found     vector // the slots' vectors, end to end
	emptied   int    // how many slots there were before those in use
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
		Selection:   s,
		mode:        mode,
		partitions:  make([][]partition, len(s.parts)),
		partitioned: make([]int, len(s.parts)),
		slotOf:      slices.Repeat([]int{-1}, slices.Max(s.Sizes)),
		counts:      make([]int64, len(s.Order)),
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
		if s.suitsFlat(part) {
			s.scanFlat(part)
			continue
		}
		groups := s.groupsOf(i)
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
		s.setStem(nil)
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

// setStem notes where the stem differs from the one before.
func (s *Scanner) setStem(stem []int) {
	shared := 0
	for shared < min(len(stem), len(s.stem)) && stem[shared] == s.stem[shared] {
		shared++
	}
	s.stem = append(s.stem[:0], stem...)
	s.flatDepth = min(s.flatDepth, shared)
	for i := range s.partitioned {
		s.partitioned[i] = min(s.partitioned[i], shared)
	}
}

// groupsOf returns the rows of a part by their values in the stem. It partitions them anew only from where that has changed.
func (s *Scanner) groupsOf(i int) []group {
	s.root[0] = s.parts[i].root
	groups := s.root[:]
	for depth, p := range s.stem {
		if depth == len(s.partitions[i]) {
			s.partitions[i] = append(s.partitions[i], partition{})
		}
		if depth == s.partitioned[i] {
			s.partitions[i][depth].refine(s.Index, groups, p)
			s.partitioned[i]++
		}
		groups = s.partitions[i][depth].groups
	}
	return groups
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
	s.groupGoal = append(s.groupGoal[:0], s.lasts...)
	s.goal = append(s.goal[:0], s.lasts...)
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
	blank := s.blankVector(s.limited(part, g, value))
	for t := range blank { //nolint:staticcheck // for a tile or two, a loop is quicker than a call to copy
		s.found = append(s.found, blank[t])
	}
}

// dropSlot takes back the latest slot.
func (s *Scanner) dropSlot() {
	s.ranks = s.ranks[:len(s.ranks)-1]
	s.found = s.found[:len(s.found)-len(s.lasts)]
}

// setGroupGoal works out the last values that can occur with a group's tuple.
func (s *Scanner) setGroupGoal(part *part, g *group) {
	copy(s.groupGoal, s.lasts)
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
	companions := s.groupGoal
	if part.companions != nil && s.pivot.narrow {
		companions = part.companions[s.pivot.offset+value][s.firstTile:]
	}
	s.goal.setIntersection(s.groupGoal, companions)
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
	var digits [4][tileWords]uint64
	for field := s.firstField[first]; field < len(s.fields); {
		t := int(s.fields[field].word)/tileWords - s.firstTile
		endOfTile := s.endOfTile[s.firstTile+t]
		for from := 0; from < len(s.ranks); from += slotsAtOnce {
			sumTiles(&digits, s.found[from*stride+t:], min(slotsAtOnce, len(s.ranks)-from), stride, int(s.fields[field].word)%tileWords)
			s.addDigits(&digits, &s.lasts[t], field, endOfTile)
		}
		field = endOfTile
	}
}

// sumTiles adds up the bits of so many tiles, which lie stride apart. The words before the first need not be summed.
func sumTiles(digits *[4][tileWords]uint64, tiles []tile, count, stride, firstWord int) {
	if simd.Available {
		simd.SumVectors(digits, (*[tileWords]uint64)(&tiles[0]), count, stride)
		return
	}
	for w := firstWord; w < tileWords; w++ {
		var ones, twos, fours, eights uint64
		for at := 0; at < count*stride; at += stride {
			carry := tiles[at][w]
			ones, carry = ones^carry, ones&carry
			twos, carry = twos^carry, twos&carry
			fours, carry = fours^carry, fours&carry
			eights |= carry
		}
		digits[0][w], digits[1][w], digits[2][w], digits[3][w] = ones, twos, fours, eights
	}
}

// addDigits adds the sums of one tile to the counts of its fields, from one up to another.
// It drops the blank bits of the values that never occur.
func (s *Scanner) addDigits(digits *[4][tileWords]uint64, occurring *tile, from, end int) {
	for from < end {
		f := s.fields[from]
		w, to := f.word&(tileWords-1), s.endOfWord[f.word]
		ofWord := [4]uint64{digits[0][w] & occurring[w], digits[1][w] & occurring[w], digits[2][w] & occurring[w], digits[3][w] & occurring[w]}
		addSums(s.counts[f.position:][:to-from], s.masks[from:to], &ofWord)
		from = to
	}
}

// addSums adds bit-sliced sums to the count of each of a word's fields, whose parameters follow one another.
func addSums(counts []int64, masks []uint64, digits *[4]uint64) {
	if simd.Available {
		simd.AddSums(counts, masks, digits)
		return
	}
	ones, twos, fours, eights := digits[0], digits[1], digits[2], digits[3]
	for i, mask := range masks[:len(counts)] {
		counts[i] += int64(bits.OnesCount64(ones&mask) + 2*bits.OnesCount64(twos&mask) +
			4*bits.OnesCount64(fours&mask) + 8*bits.OnesCount64(eights&mask))
	}
}

// Covered adds to ranks the covered tuples of the scanned prefix followed by
// last. It needs KeepTuples.
func (s *Scanner) Covered(last int, ranks bitset.Set) {
	position, size := s.positions[last], s.Sizes[last]
	for i := s.firstField[position]; i < s.firstField[position+1]; i++ {
		f := s.fields[i]
		t, w := int(f.word)/tileWords-s.firstTile, f.word&(tileWords-1)
		mask := s.masks[i] & s.lasts[t][w]
		lowest := bits.TrailingZeros64(s.masks[i])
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
