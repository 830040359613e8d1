package covering

import (
	"math"
	"slices"

	"github.com/tway/tway/model"
)

// pickOpenRun picks a next event that ends an open run, if any does.
func (s *sequencer) pickOpenRun(placed, ready []model.Code) int {
	start := s.random.IntN(len(ready))
	for i := 0; i < len(ready) && len(placed) >= s.Strength-1; i++ {
		at := (start + i) % len(ready)
		s.trial = append(append(s.trial[:0], placed[len(placed)-s.Strength+1:]...), ready[at])
		if s.entries[s.rank(s.trial)].count == 0 {
			return at
		}
	}
	return start
}

// splice covers a target run by exchanging stretches of a row, which parts few
// neighbours. It takes the best of a sample, and is false if the rules forbid them all.
func (s *sequencer) splice() bool {
	const rowSample, trials = 12, 8
	bestRow, bestScore, tried, start := -1, int64(math.MinInt64), 0, s.random.IntN(len(s.alive))
	head := s.parameter(s.target[0])
	for i := 0; i < len(s.alive) && tried < rowSample; i++ {
		r := s.alive[(start+i)%len(s.alive)]
		if s.work += int64(4 * s.Strength); !s.resting(r, head) || s.partings(r) > 1 {
			continue
		}
		tried++
		symbols := s.rows[r].symbols
		s.shift(s.ranksOf(symbols), -1)
		loss := s.weigh(s.ranks, 0)
		for range trials {
			if s.trial = append(s.trial[:0], symbols...); !s.joinTarget(r) {
				continue
			}
			if score := s.weigh(s.ranksOf(s.trial), 0) - loss; score > bestScore {
				bestRow, bestScore, s.rest = r, score, append(s.rest[:0], s.trial...)
			}
		}
		s.shift(s.ranksOf(symbols), 1)
	}
	if bestRow >= 0 {
		s.replace(bestRow, s.rest)
		for _, symbol := range s.target {
			s.changedAt[bestRow][s.parameter(symbol)] = s.moves
		}
	}
	return bestRow >= 0
}

// shift changes counts for a moment, without opening any tuple.
func (s *sequencer) shift(ranks []int32, by int32) {
	for _, rank := range ranks {
		s.entries[rank].count += by
	}
}

// partings counts the neighbours in the target that are apart in a row.
func (s *sequencer) partings(r int) (n int32) {
	for i, symbol := range s.target[1:] {
		n += oneIf(s.places[r][s.parameter(symbol)] != s.places[r][s.parameter(s.target[i])]+1)
	}
	return n
}

// joinTarget brings the two parts of the target together in trial, a copy of a
// row, by cutting at their ends and at a random third place. It is false if that fails.
func (s *sequencer) joinTarget(r int) bool {
	place := func(i int) int { return int(s.places[r][s.parameter(s.target[i])]) }
	part := 1
	for place(part) == place(part-1)+1 {
		part++
	}
	end, start, cut := place(part-1)+1, place(part), s.random.IntN(len(s.trial)+1)
	if start < end {
		cut = start + s.random.IntN(end-start)
	}
	cuts := []int{end, start, cut}
	slices.Sort(cuts)
	slices.Reverse(s.trial[cuts[0]:cuts[1]])
	slices.Reverse(s.trial[cuts[1]:cuts[2]])
	slices.Reverse(s.trial[cuts[0]:cuts[2]])
	s.work += int64(40 + 2*len(s.trial))
	if run := s.trial[slices.Index(s.trial, s.target[0]):]; len(run) < s.Strength || !slices.Equal(run[:s.Strength], s.target) {
		return false
	}
	if !s.Order.Ruled() {
		return true
	}
	s.work += int64(100 + 6*len(s.trial))
	_, _, breached := s.Order.Breach((&orderedRow{symbols: s.trial}).steps(s.Symbols))
	return !breached
}
