package covering

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// sequencer is the search over ordered rows. As in the shrinker, each move covers
// one open tuple at the least loss, and tuples that stay open gain weight.
type sequencer struct {
	*orderProblem
	repairer *space.Repairer
	random   *rand.Rand
	entries  []entry // by rank
	// open lists the tuples that have lost their last row; uncovered counts those that still have none.
	open      []int32
	uncovered int

	rows, best []*orderedRow
	places     [][]int32 // by row, then parameter: its step
	changedAt  [][]int64 // by row, then parameter
	alive      []int
	dirty      bitset.Set

	moves, period, work int64
	target              []model.Code
	// Memory that is reused.
	walker      tuples.Walker
	partials    tuples.Partials
	ranks       []int32
	rest, trial []model.Code
	worths      []int64
}

// entry is how many rows cover a tuple, and its weight, which is 0 if it is not wanted.
type entry struct{ count, weight int32 }

func (p *orderProblem) newSequencer(random *rand.Rand) *sequencer {
	s := &sequencer{orderProblem: p, repairer: p.space.NewRepairer(), random: random, entries: make([]entry, p.ranking.Size), uncovered: int(p.needed), moves: 1 << 10}
	for rank := range p.wanted.All() {
		s.entries[rank].weight = 1
	}
	return s
}

func (s *sequencer) ranksOf(symbols []model.Code) []int32 {
	s.ranks = s.appendRanks(s.ranks[:0], &s.walker, symbols)
	s.work += int64(20 + 3*len(s.ranks) + 4*s.Strength*len(symbols))
	return s.ranks
}

func (s *sequencer) join(ranks []int32) {
	for _, rank := range ranks {
		e := &s.entries[rank]
		if e.count++; e.count == 1 && e.weight > 0 {
			s.uncovered--
		}
	}
}

func (s *sequencer) leave(ranks []int32) {
	for _, rank := range ranks {
		e := &s.entries[rank]
		if e.count--; e.count == 0 && e.weight > 0 {
			s.uncovered, s.open = s.uncovered+1, append(s.open, rank)
		}
	}
}

// weigh adds up the weights of those of the tuples that have a count.
func (s *sequencer) weigh(ranks []int32, count int32) (total int64) {
	for _, rank := range ranks {
		total += s.entries[rank].worth(count)
	}
	return total
}

func (e entry) worth(count int32) int64 {
	if e.count != count {
		e.weight = 0
	}
	return int64(e.weight)
}

// grow adds rows until all is covered, each built around an open tuple.
func (s *sequencer) grow(ctx context.Context, progress func(done float64)) (rows []*orderedRow, err error) {
	// A stride with no common factor visits all the tuples, and mixes them.
	stride := int64(s.ranking.Size)*618/1000/int64(len(s.Choices))*int64(len(s.Choices)) + 1
	for rank := int64(0); s.uncovered > 0; rank = (rank + stride) % int64(s.ranking.Size) {
		if s.entries[rank].worth(0) == 0 {
			continue
		}
		s.target = s.unrank(int32(rank), s.target)
		r := &orderedRow{test: slices.Clone(s.base)}
		for _, symbol := range s.target {
			r.test[s.parameter(symbol)] = s.Choices[symbol].Value
		}
		if r.test, err = s.repairer.Complete(ctx, r.test); r.test == nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err(), errWrong)
		}
		if s.Consecutive {
			r.symbols = s.arrange(r.test, s.pickOpenRun)
		} else {
			r.symbols = s.arrange(r.test, func(_, ready []model.Code) int { return s.random.IntN(len(ready)) })
			s.climb(ctx, r)
		}
		s.join(s.ranksOf(r.symbols))
		if rows = append(rows, r); s.entries[rank].count == 0 { // climbing found something better
			rank += int64(s.ranking.Size) - stride
		}
		progress(1 - float64(s.uncovered)/float64(s.needed))
	}
	return rows, ctx.Err()
}

// arrange puts a test's values in an allowed order that covers the target.
// Where there is a choice, pick makes it among the symbols that may come next.
func (s *sequencer) arrange(test []model.Code, pick func(placed, ready []model.Code) int) []model.Code {
	inputs := len(s.ranking.Sizes)
	placed, waiting := make([]model.Code, 0, inputs), make([]int, inputs)
	var ready []model.Code
	// Each of the target waits for the one before it, and the start of a run for all that the rest need.
	run, needs := bitset.New(inputs), bitset.New(inputs)
	for i, symbol := range s.target {
		run.Add(s.parameter(symbol))
		if waiting[s.parameter(symbol)] = min(i, 1); s.Consecutive {
			needs.Unite(s.Order.Earlier(s.parameter(symbol)))
		}
	}
	needs.Subtract(run)
	head := s.parameter(s.target[0])
	waiting[head] = needs.Count()
	for p := range waiting {
		if waiting[p] += s.Order.Earlier(p).Count(); waiting[p] == 0 {
			ready = append(ready, s.Of(p, test[p]))
		}
	}
	release := func(p int) {
		if waiting[p]--; waiting[p] == 0 {
			ready = append(ready, s.Of(p, test[p]))
		}
	}
	for next := 0; len(ready) > 0; {
		at := -1
		if s.Consecutive && next < len(s.target) {
			at = slices.Index(ready, s.target[next])
		}
		if at < 0 {
			at = pick(placed, ready)
		}
		symbol := ready[at]
		placed, ready = append(placed, symbol), slices.Delete(ready, at, at+1)
		for p := range s.Order.Later(s.parameter(symbol)).All() {
			release(p)
		}
		if needs.Has(s.parameter(symbol)) {
			release(head)
		}
		if next < len(s.target) && symbol == s.target[next] {
			if next++; next < len(s.target) {
				release(s.parameter(s.target[next]))
			}
		}
	}
	s.work += int64(100 + 20*inputs + inputs*inputs)
	return placed
}

// shrink returns as few rows as it can find within the steps, or until ctx ends. The given rows stay as they are.
func (s *sequencer) shrink(ctx context.Context, rows []*orderedRow, period, steps int64, progress func(done float64)) []*orderedRow {
	s.period, s.best, s.dirty = period, slices.Clone(rows), bitset.New(len(rows))
	for r, row := range rows {
		s.rows, s.alive = append(s.rows, row.clone()), append(s.alive, r)
		s.places, s.changedAt = append(s.places, make([]int32, len(row.symbols))), append(s.changedAt, make([]int64, len(row.symbols)))
		s.noteChange(r)
		s.join(s.ranksOf(row.symbols))
	}
	descend(ctx, s, s.bound, steps, progress)
	return slices.DeleteFunc(s.best, func(r *orderedRow) bool { return r == nil })
}

func (s *sequencer) noteChange(r int) {
	for step, symbol := range s.rows[r].symbols {
		s.places[r][s.parameter(symbol)] = int32(step)
	}
	s.dirty.Add(r)
}

func (s *sequencer) complete() bool { return s.uncovered == 0 }
func (s *sequencer) spent() int64   { return s.work + s.repairer.Work }

func (s *sequencer) keep(dropped int) int {
	for r := range s.dirty.All() {
		if s.best[r] != nil {
			s.best[r] = s.rows[r].clone()
		}
	}
	if clear(s.dirty); dropped >= 0 {
		s.best[dropped] = nil
	}
	s.open = s.open[:0]
	return len(s.alive)
}

func (s *sequencer) dropWeakest() int {
	const sample = 100
	weakest, least, start := 0, int64(math.MaxInt64), s.random.IntN(len(s.alive))
	for i := 0; i < min(len(s.alive), sample) && least > 0; i++ {
		at := (start + i) % len(s.alive)
		if loss := s.weigh(s.ranksOf(s.rows[s.alive[at]].symbols), 1); loss < least {
			weakest, least = at, loss
		}
	}
	r := s.alive[weakest]
	s.alive = slices.Delete(s.alive, weakest, weakest+1)
	s.leave(s.ranksOf(s.rows[r].symbols))
	return r
}

func (s *sequencer) move() {
	if s.moves++; s.moves%s.period == 0 {
		s.open = slices.DeleteFunc(s.open, func(rank int32) bool { return s.entries[rank].count > 0 })
		slices.Sort(s.open)
		s.open, s.work = slices.Compact(s.open), s.work+int64(20*len(s.open))
		for _, rank := range s.open {
			s.entries[rank].weight = min(s.entries[rank].weight+1, maxWeight)
		}
	}
	at := s.random.IntN(len(s.open))
	for ; s.entries[s.open[at]].count > 0; at = s.random.IntN(len(s.open)) {
		s.open[at], s.open = s.open[len(s.open)-1], s.open[:len(s.open)-1]
	}
	s.target, s.work = s.unrank(s.open[at], s.target), s.work+100
	if moved := s.Consecutive && s.splice() || !s.Consecutive && s.reseat(); !moved {
		s.leap()
	}
}

// resting reports whether a parameter of a row has been left alone long enough to change again.
func (s *sequencer) resting(r, parameter int) bool { return s.moves-s.changedAt[r][parameter] > 3 }

// leap forces the target into a random row, which keeps its order where it can.
func (s *sequencer) leap() {
	r := s.alive[s.random.IntN(len(s.alive))]
	if s.repairer.Impose(s.rows[r].test, slices.Clone(s.base), s.Tuple(nil, s.target)) != space.Found {
		return
	}
	place := func(symbol model.Code) int32 { return s.places[r][s.parameter(symbol)] }
	s.replace(r, s.arrange(s.rows[r].test, func(_, ready []model.Code) int {
		return slices.Index(ready, slices.MinFunc(ready, func(a, b model.Code) int { return int(place(a) - place(b)) }))
	}))
}

// replace gives a row other symbols.
func (s *sequencer) replace(r int, symbols []model.Code) {
	s.join(s.ranksOf(symbols))
	s.leave(s.ranksOf(s.rows[r].symbols))
	copy(s.rows[r].symbols, symbols)
	s.noteChange(r)
}
