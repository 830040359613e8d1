package covering

import (
	"context"
	"math"
	"slices"

	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// tieBits are the low bits of a score, which are random.
const tieBits = 8

// seat is a change of one step of a row: taken out, and put back elsewhere or with another value.
type seat struct {
	from, to int
	symbol   model.Code
	score    int64
}

// without prepares worthByPlace for the step that is taken out of a row.
func (s *sequencer) without(symbols []model.Code, step int) {
	s.rest = append(append(s.rest[:0], symbols[:step]...), symbols[step+1:]...)
	s.partials.Fill(s.ranking, s.rest, 0, len(s.rest), 1, s.Strength-1, true)
	s.work += int64(40 + 2*len(s.partials.Sums) + 5*s.Strength*len(symbols))
}

// worthByPlace returns, for each place among the rest, the weight of the tuples
// that a symbol would cover there and no other row does. If the row is counted
// with that symbol, held is its place, and otherwise -1.
func (s *sequencer) worthByPlace(symbol model.Code, held int) []int64 {
	s.worths = append(s.worths[:0], make([]int64, len(s.rest)+1)...)
	worths, base := s.worths, int32(len(s.Choices))
	for i, sum := range s.partials.Sums {
		// The symbol starts before the others, and passes them one by one.
		_, places := s.ranking.Next(s.partials.Places[i])
		rank, digit, previous, last := sum+int32(symbol), int32(1), int64(0), -1
		for range s.Strength - 1 {
			var place int
			place, places = s.ranking.Next(places)
			worth := s.entries[rank].worth(oneIf(last < held && held <= place))
			worths[last+1] += worth - previous
			rank += (int32(symbol) - int32(s.rest[place])) * digit * (base - 1)
			digit, previous, last = digit*base, worth, place
		}
		worths[last+1] += s.entries[rank].worth(oneIf(last < held)) - previous
	}
	for place := range s.rest {
		worths[place+1] += worths[place]
	}
	s.work += int64(10 + len(worths) + 3*s.Strength*len(s.partials.Sums))
	return worths
}

func oneIf(condition bool) int32 {
	if condition {
		return 1
	}
	return 0
}

// room returns the places among the rest that the rules allow a parameter.
func (s *sequencer) room(parameter int) (low, high int) {
	high = len(s.rest)
	for place := 0; place < high && s.Order.Ruled(); place++ {
		if other := s.parameter(s.rest[place]); s.Order.Precedes(other, parameter) {
			low = place + 1
		} else if s.Order.Precedes(parameter, other) {
			high = place
		}
	}
	return low, high
}

// consider makes best the seat of a symbol from low to high, if one is better. A tie goes either way.
func (s *sequencer) consider(best *seat, from int, symbol model.Code, worths []int64, loss int64, low, high int) (better bool) {

	for place := low; place <= high; place++ {
		if score := (worths[place] - loss) << tieBits; score+1<<tieBits > best.score {
			if score += int64(s.random.Uint32() % (1 << tieBits)); score > best.score {
				*best, better = seat{from, place, symbol, score}, true
			}
		}
	}
	return better
}

func (s *sequencer) take(r *orderedRow, c seat) {
	r.symbols = slices.Insert(slices.Delete(r.symbols, c.from, c.from+1), c.to, c.symbol)
	r.test[s.parameter(c.symbol)] = s.Choices[c.symbol].Value
}

// climb gives each step of a row that is not yet counted its best value and place, a few times over.
func (s *sequencer) climb(ctx context.Context, r *orderedRow) {
	const passes = 3
	for pass, gained := 0, true; pass < passes && gained; pass++ {
		gained = false
		for _, p := range s.random.Perm(len(r.symbols)) {
			if ctx.Err() != nil {
				return
			}
			from := slices.Index(r.symbols, s.Of(p, r.test[p]))
			s.without(r.symbols, from)
			low, high := s.room(p)
			best, worths := seat{score: math.MinInt64}, s.worthByPlace(r.symbols[from], -1)
			now := worths[from]
			s.consider(&best, from, r.symbols[from], worths, now, low, high)
			for v := range s.space.Layout.Sizes[p] {
				if value := model.Code(v); value != r.test[p] && s.mayTake(r.test, p, value) {
					s.consider(&best, from, s.Of(p, value), s.worthByPlace(s.Of(p, value), -1), now, low, high)
				}
			}
			s.take(r, best)
			gained = gained || best.score >= 1<<tieBits
		}
	}
}

func (s *sequencer) mayTake(test []model.Code, p int, value model.Code) bool {
	return s.base[p] == model.Empty && !s.space.IsNegative(p, value) && s.repairer.Allows(test, p, value)
}

// reseat covers the target by the best change of one step, in a sample of the rows. It is false if there is none.
func (s *sequencer) reseat() bool {
	const sample = 24
	best, bestRow, tried, start := seat{score: math.MinInt64}, -1, 0, s.random.IntN(len(s.alive))
	for i := 0; i < len(s.alive) && tried < sample; i++ {
		r := s.alive[(start+i)%len(s.alive)]
		row, lacking, lacks := s.rows[r], 0, 0
		for position, symbol := range s.target {
			if c := s.Choices[symbol]; row.test[c.Parameter] != c.Value {
				lacking, lacks = position, lacks+1
			}
		}
		s.work += int64(4 * s.Strength)
		for position := 0; position < s.Strength && lacks <= 1; position++ {
			if lacks == 1 && position != lacking {
				continue
			}
			if low, high := s.opening(r, position); low <= high {
				if tried++; s.trySeat(&best, r, s.target[position], low, high) {
					bestRow = r
				}
			}
		}
	}
	if bestRow < 0 {
		return false
	}
	row := s.rows[bestRow]
	s.leave(s.through(row.symbols, best.from))
	s.take(row, best)
	s.join(s.through(row.symbols, best.to))
	s.changedAt[bestRow][s.parameter(best.symbol)] = s.moves
	s.noteChange(bestRow)
	return true
}

// opening returns the places among the rest of a row where one symbol of the target would complete it.
func (s *sequencer) opening(r, position int) (low, high int) {
	c := s.Choices[s.target[position]]
	from, previous := int(s.places[r][c.Parameter]), -1
	high = len(s.places[r]) - 1
	for i, symbol := range s.target {
		if i == position {
			continue
		}
		place := int(s.places[r][s.parameter(symbol)])
		if place > from {
			place--
		}
		if place < previous {
			return 1, 0
		}
		if previous = place; i < position {
			low = place + 1
		} else {
			high = min(high, place)
		}
	}
	if test := s.rows[r].test; !s.resting(r, c.Parameter) || test[c.Parameter] != c.Value && !s.mayTake(test, c.Parameter, c.Value) {
		return 1, 0
	}
	return low, high
}

func (s *sequencer) trySeat(best *seat, r int, symbol model.Code, low, high int) bool {
	symbols, from := s.rows[r].symbols, int(s.places[r][s.parameter(symbol)])
	s.without(symbols, from)
	first, last := s.room(s.parameter(symbol))
	if low, high = max(low, first), min(high, last); low > high {
		return false
	}
	worths := s.worthByPlace(symbols[from], from)
	loss := worths[from]
	if symbol != symbols[from] {
		worths = s.worthByPlace(symbol, -1)
	}
	return s.consider(best, from, symbol, worths, loss, low, high)
}

// through returns the numbers of a row's tuples that hold one of its steps.
func (s *sequencer) through(symbols []model.Code, step int) []int32 {
	s.ranks = s.ranks[:0]
	s.walker.Through(s.ranking, symbols, step, false, func(position int, run tuples.Run) {
		run.Base += s.ranking.Term(position, step, symbols[step])
		s.ranks = run.AppendRanks(s.ranks)
	})
	s.work += int64(100 + 5*len(s.ranks) + 5*s.Strength*len(symbols))
	return s.ranks
}
