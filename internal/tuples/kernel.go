package tuples

import (
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

func (v vector) intersect(other vector) {
	for t := range v {
		a, b := &v[t], &other[t]
		a[0], a[1], a[2], a[3] = a[0]&b[0], a[1]&b[1], a[2]&b[2], a[3]&b[3]
	}
}

// lacks counts the bits of goal that are not in the tile.
func (a *tile) lacks(goal *tile) int {
	return bits.OnesCount64(goal[0]&^a[0]) + bits.OnesCount64(goal[1]&^a[1]) +
		bits.OnesCount64(goal[2]&^a[2]) + bits.OnesCount64(goal[3]&^a[3])
}

func (a *tile) unite(b *tile) { a[0], a[1], a[2], a[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3] }

func (v vector) lacks(goal vector) (n int) {
	for t := range v {
		n += v[t].lacks(&goal[t])
	}
	return n
}

// setGroupGoal works out the last values that can occur with a group's tuple.
func (s *Scanner) setGroupGoal(part *part, g *group) {
	s.groupGoal = append(s.groupGoal[:0], s.lasts...)
	if part.companions == nil {
		return
	}
	rank := g.rank
	for _, p := range slices.Backward(s.stem) {
		if companions := part.companions[s.offsets[p]+rank%s.Sizes[p]]; companions != nil {
			s.groupGoal.intersect(companions[s.firstTile:])
		}
		rank /= s.Sizes[p]
	}
}

// setGoal narrows the group's goal by a value of the pivot.
func (s *Scanner) setGoal(part *part, value int) {
	s.goal = append(s.goal[:0], s.groupGoal...)
	if part.companions != nil && s.pivot.narrow {
		s.goal.intersect(part.companions[s.pivot.offset+value][s.firstTile:])
	}
}

// scanList sends each listed row to the slot of its value of the pivot.
func (s *Scanner) scanList(part *part, g *group, rows []int32) {
	firstSlot, stride := s.tallied+len(s.ranks), len(s.lasts)
	cells, slots := s.pivot.cells, s.slots
	for size := max(2*smallGroup, 16*s.pivot.size); ; size = min(2*size, maxBatch) {
		next := rows[:min(size, len(rows))]
		rows = rows[len(next):]
		batch, targets, n := slices.Grow(s.batch[:0], len(next))[:len(next)], slices.Grow(s.targets[:0], len(next))[:len(next)], 0
		for _, row := range next {
			value := cells[row]
			if value == model.Empty {
				continue
			}
			if slots[value] < firstSlot {
				slots[value] = s.tallied + len(s.ranks)
				s.open(part, g, int(value))
			}
			batch[n], targets[n] = row, int32((slots[value]-s.tallied)*stride)
			n++
		}
		s.batch, s.targets = batch[:n], targets[:n]
		s.spread()
		if len(rows) == 0 || len(rows) > size && s.saturated(part, g, firstSlot) {
			return
		}
	}
}

const maxBatch = 2048

// spread ORs each row of the batch into the vector that starts at its target.
func (s *Scanner) spread() {
	batch, targets := s.batch, s.targets[:len(s.batch)]
	if len(batch) == 0 {
		return
	}
	for position := s.wide - 1; s.firstTile < s.wideTiles && position >= 0; position-- {
		p := s.Order[position]
		firstBit := s.offsets[p] - s.firstTile*tileBits
		if firstBit < 0 {
			break
		}
		s.spreadCells(s.cells[p], firstBit)
	}
	for t := max(s.firstTile, s.wideTiles); t < len(s.vectors); t++ {
		found, vectors := s.found[t-s.firstTile:], s.vectors[t]
		if s.credits == nil {
			for i, row := range batch {
				found[targets[i]].unite(&vectors[row])
			}
			continue
		}
		for i, row := range batch {
			s.credit(&found[targets[i]], vectors, row)
		}
	}
}

// spreadCells is spread for a wide parameter, which has no vectors.
func (s *Scanner) spreadCells(cells []model.Code, firstBit int) {
	for i, row := range s.batch {
		if cells[row] == model.Empty {
			continue
		}
		bit := firstBit + int(cells[row])
		word := &s.found[int(s.targets[i])+bit/tileBits][bit>>6&3]
		if s.credits != nil {
			s.credits[row] += int64(^*word >> (bit & 63) & 1)
		}
		*word |= 1 << (bit & 63)
	}
}

func (s *Scanner) credit(found *tile, vectors []tile, row int32) {
	s.credits[row] += int64(found.lacks(&vectors[row]))
	found.unite(&vectors[row])
}

// saturated reports whether no further row of the group can add anything.
func (s *Scanner) saturated(part *part, g *group, firstSlot int) bool {
	s.setGroupGoal(part, g)
	for value, slot := range s.slots[:s.pivot.size] {
		found := s.blank(s.limited(part, g, value))
		if slot >= firstSlot {
			found = s.vector(slot - s.tallied)
		}
		if s.setGoal(part, value); found.lacks(s.goal) > 0 {
			return false
		}
	}
	return true
}

// The costs that decide when to stop ORing rows, in units of one word intersected.
const (
	rowCost  = 5
	seekCost = 30 // to start seeking one value
)

// scanBits takes each value of the pivot in turn. It ORs rows in growing
// batches while that finds values faster than seeking them one by one would.
func (s *Scanner) scanBits(part *part, g *group) {
	s.setGroupGoal(part, g)
	folded := s.folded
	if s.credits != nil {
		folded = 0
	}
	for value := range s.pivot.size {
		holder := &s.holders[s.pivot.offset+value]
		s.setGoal(part, value)
		s.open(part, g, value)
		found := s.vector(len(s.ranks) - 1)
		words, missing, rows := holder.occupied, found.lacks(s.goal), 0
		for size := 2 * smallGroup; missing > 0 && len(words) > 0; size = min(2*size, maxBatch) {
			var scanned int
			s.batch, scanned = commonRows(s.batch, size, g.bits, holder.bits, words, folded, int32(s.rows))
			words, rows = words[scanned:], rows+len(s.batch)
			before := missing
			missing = s.absorb(found)
			batchCost := scanned + rowCost*len(s.batch)
			// To find a value, seeking reads as many words as ORing would, but skips the rows.
			seeking := seekCost + min(len(words), len(holder.occupied)-len(words))
			if missing > 0 && (before-missing)*seeking < batchCost && missing*seeking*scanned < batchCost*len(words) {
				s.seek(found, g.bits, holder.bits, words)
				rows, missing = rows+1, 0
			}
		}
		if rows == 0 {
			s.ranks, s.found = s.ranks[:len(s.ranks)-1], s.found[:len(s.found)-len(found)]
		}
	}
}

// commonRows lists the rows in both sets, word by word, until it has enough.
// For a crowded word among the first folded, it lists unions, which start at firstUnion.
func commonRows(rows []int32, enough int, a, b bitset.Set, words []int32, folded, firstUnion int32) (_ []int32, scanned int) {
	rows = slices.Grow(rows[:0], enough+64)[:enough+64]
	b = b[:len(a)]
	n := 0
	for scanned < len(words) && n < enough {
		w := words[scanned]
		scanned++
		word := a[w] & b[w]
		end := n + bits.OnesCount64(word)
		if w < folded && end-n > 16 {
			for union := firstUnion + w*unionsPerWord; word != 0; union, word, n = union+64, word>>16, n+4 {
				*(*[4]int32)(rows[n:]) = [4]int32{union + int32(word&15), union + 16 + int32(word>>4&15), union + 32 + int32(word>>8&15), union + 48 + int32(word>>12&15)}
			}
			continue
		}
		// Four at a time, needed or not: a loop of uncertain length costs more.
		for ; ; n += 4 {
			four := (*[4]int32)(rows[n:])
			four[0], word = w<<6|int32(bits.TrailingZeros64(word)), word&(word-1)
			four[1], word = w<<6|int32(bits.TrailingZeros64(word)), word&(word-1)
			four[2], word = w<<6|int32(bits.TrailingZeros64(word)), word&(word-1)
			four[3], word = w<<6|int32(bits.TrailingZeros64(word)), word&(word-1)
			if word == 0 {
				break
			}
		}
		n = end
	}
	return rows[:n], scanned
}

// absorb ORs the batch into found, and returns how much of the goal is still missing.
func (s *Scanner) absorb(found vector) (missing int) {
	for t := range found {
		sum, goal, vectors := &found[t], &s.goal[t], s.vectors[s.firstTile+t]
		if (goal[0]&^sum[0])|(goal[1]&^sum[1])|(goal[2]&^sum[2])|(goal[3]&^sum[3]) == 0 {
			continue
		}
		if s.credits == nil {
			uniteRows(sum, vectors, s.batch)
		} else {
			for _, row := range s.batch {
				s.credit(sum, vectors, row)
			}
		}
		missing += sum.lacks(goal)
	}
	return missing
}

// uniteRows stays a function of its own so that its sums keep their registers.
//
//go:noinline
func uniteRows(sum *tile, vectors []tile, rows []int32) {
	a, b, c, d := sum[0], sum[1], sum[2], sum[3]
	for _, row := range rows {
		v := &vectors[row]
		a, b, c, d = a|v[0], b|v[1], c|v[2], d|v[3]
	}
	sum[0], sum[1], sum[2], sum[3] = a, b, c, d
}

// seek looks for each missing value of the goal in the rows common to a and b.
// Only the given words are still unread.
func (s *Scanner) seek(found vector, a, b bitset.Set, words []int32) {
	for t := range found {
		for w := range found[t] {
			holders := s.holders[(s.firstTile+t)*tileBits+w*64:][:64]
			for missing := s.goal[t][w] &^ found[t][w]; missing != 0; missing &= missing - 1 {
				holder, where := &holders[bits.TrailingZeros64(missing)&63], words
				if len(holder.occupied) < len(words) {
					where = holder.occupied
				}
				if row := firstCommonRow(a, b, holder.bits, where); row >= 0 {
					found[t][w] |= missing & -missing
					if s.credits != nil {
						s.credits[row]++
					}
				}
			}
		}
	}
}

//go:noinline
func firstCommonRow(a, b, c bitset.Set, words []int32) int {
	b, c = b[:len(a)], c[:len(a)]
	for _, w := range words {
		if word := a[w] & b[w] & c[w]; word != 0 {
			return int(w)<<6 | bits.TrailingZeros64(word)
		}
	}
	return -1
}
