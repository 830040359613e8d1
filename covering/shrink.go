package covering

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/model"
)

// shrinker is the search that changes cells. Each move covers one open tuple at
// the least loss. A tuple that stays open grows in weight, which drives the
// search out of local minima.
type shrinker struct {
	*ledger
	repairer *space.Repairer
	random   *rand.Rand
	// best is the last complete suite, by row; dirty lists the rows that have changed since.
	best  []*row
	alive []int
	dirty bitset.Set

	moves     int64
	period    int64          // the moves between rises in weight
	changedAt []int64        // by row and parameter
	choices   []model.Choice // by value ID

	// For the move in hand:
	target      model.Tuple
	lacks       []int8     // by value ID: 1 + its position in the target, or 0
	near        bitset.Set // by position, then word: the rows that lack only that value
	gains       []int64    // by row
	candidates  []candidate
	trial, plan []model.Code
}

// candidate is a row that one change would give the target.
type candidate struct {
	row, position int32
	score         int64
}

// shrink returns as few rows as it can find within the steps, or until ctx ends. The given rows stay as they are.
func (p *problem) shrink(ctx context.Context, rows []*row, period, steps int64, random *rand.Rand, progress func(done float64)) []*row {
	l, err := newLedger(ctx, p, rows)
	if err != nil {
		return rows
	}
	s := &shrinker{ledger: l, repairer: p.space.NewRepairer(), random: random, period: period, best: cloneRows(rows), dirty: bitset.Full(len(rows))}
	s.changedAt, s.gains, s.lacks = make([]int64, len(l.loss)), make([]int64, len(rows)), make([]int8, len(l.holders))
	s.moves = 1 << 10 // so that no cell starts out as just changed
	for parameter, size := range p.space.Layout.Sizes {
		for v := range size {
			s.choices = append(s.choices, model.Choice{Parameter: parameter, Value: model.Code(v)})
		}
	}
	for r := range rows {
		s.alive = append(s.alive, r)
	}
	descend(ctx, s, p.bound(), steps, progress)
	return slices.DeleteFunc(s.best, func(r *row) bool { return r == nil })
}

func (s *shrinker) complete() bool { return len(s.open) == 0 }
func (s *shrinker) spent() int64   { return s.work + s.repairer.Work }

func (s *shrinker) keep(dropped int) int {
	if dropped >= 0 {
		s.best[dropped] = nil
	}
	for r := range s.dirty.All() {
		if best := s.best[r]; best != nil {
			copy(best.test, s.rows[r])
			copy(best.cells, s.rows[r][:len(s.firstID)])
		}
	}
	clear(s.dirty)
	return len(s.alive)
}

// dropWeakest drops the row that is missed least, of a sample. It returns -1 if all are pinned.
func (s *shrinker) dropWeakest() int {
	const sample = 400
	weakest, least, start := -1, int64(math.MaxInt64), s.random.IntN(len(s.alive))
	for i := 0; i < len(s.alive) && (i < sample || weakest < 0) && least > 0; i++ {
		at := (start + i) % len(s.alive)
		total := int64(0)
		for _, loss := range s.loss[s.alive[at]*s.width:][:s.width] {
			total += loss
		}
		if s.work += int64(s.width); total < least && s.best[s.alive[at]].pin == 0 {
			weakest, least = at, total
		}
	}
	if weakest < 0 {
		return -1
	}
	row := s.alive[weakest]
	s.alive[weakest] = s.alive[len(s.alive)-1]
	s.alive = s.alive[:len(s.alive)-1]
	s.drop(row)
	return row
}

func (s *shrinker) move() {
	s.moves++
	target := s.open[s.random.IntN(len(s.open))]
	s.target = s.target[:0]
	for _, id := range target.values() {
		s.target = append(s.target, s.choices[id])
	}
	s.findCandidates(target.values())
	if row := s.planMove(); row >= 0 {
		s.carryOut(row)
	}
	if s.moves%s.period == 0 {
		for i := range s.open {
			s.open[i].weight = min(s.open[i].weight+1, maxWeight)
		}
	}
	s.work += 60
}

// findCandidates scores the rows that lack just one value of the target.
func (s *shrinker) findCandidates(target []int32) {
	words := len(s.holders[0])
	s.near, s.candidates = s.near.Reset(64*words*len(target)), s.candidates[:0]
	for position, id := range target {
		s.lacks[id] = int8(position + 1)
		near := s.near[position*words:][:words]
		if len(target) == 1 {
			for _, row := range s.alive {
				near.Add(row)
			}
			continue
		}
		copy(near, s.holders[target[(position+1)%len(target)]])
		for _, other := range target {
			if other != id {
				near.Intersect(s.holders[other])
			}
		}
	}
	for i := range s.open {
		s.creditGain(&s.open[i], words)
	}
	tenure := int64(1 + s.random.IntN(2))
	for position, id := range target {
		s.lacks[id] = 0
		parameter := s.target[position].Parameter
		for row := range s.near[position*words:][:words].All() {
			cell := row*s.width + parameter
			if s.moves-s.changedAt[cell] > tenure {
				// Of equals, the cell that has rested longest is best.
				s.candidates = append(s.candidates, candidate{int32(row), int32(position), (s.gains[row]-s.loss[cell])<<restBits + min(s.moves-s.changedAt[cell], 1<<restBits-1)})
			}
			s.gains[row] = 0
		}
	}
	s.work += int64(len(s.open)*(1+len(target)) + 2*words*len(target)*len(target) + 6*len(s.candidates))
}

const (
	restBits  = 20
	maxWeight = 1 << 20
)

// creditGain adds an open tuple's weight to the candidates whose change would cover it.
func (s *shrinker) creditGain(open *openTuple, words int) {
	for _, id := range open.values() {
		if s.lacks[id] == 0 {
			continue
		}
		for w, rows := range s.near[int(s.lacks[id]-1)*words:][:words] {
			for _, other := range open.values() {
				if other != id {
					rows &= s.holders[other][w]
				}
			}
			for ; rows != 0; rows &= rows - 1 {
				s.gains[w*64+bits.TrailingZeros64(rows)] += int64(open.weight)
			}
		}
		s.work += int64(15 + 3*words)
	}
}

// planMove returns the row to change, with its new cells in plan, or -1. Where
// the rules forbid the best single change, it weighs that change with its repairs.
func (s *shrinker) planMove() int {
	const maxRepairs = 6
	row, score := -1, int64(math.MinInt64)
	for repairs := 0; len(s.candidates) > 0; {
		best := 0
		for i := range s.candidates {
			if s.candidates[i].score > s.candidates[best].score {
				best = i
			}
		}
		c := s.candidates[best]
		s.candidates[best] = s.candidates[len(s.candidates)-1]
		s.candidates, s.work = s.candidates[:len(s.candidates)-1], s.work+int64(len(s.candidates))
		if c.score <= score {
			break
		}
		choice, r := s.target[c.position], int(c.row)
		if s.best[r].fixed[choice.Parameter] != model.Empty {
			continue
		}
		if s.repairer.Allows(s.rows[r], choice.Parameter, choice.Value) {
			s.plan = append(s.plan[:0], s.rows[r]...)
			s.plan[choice.Parameter] = choice.Value
			return r
		}
		if repairs++; repairs <= maxRepairs {
			if loss, ok := s.tryTarget(r); ok && c.score+(s.loss[r*s.width+choice.Parameter]-loss)<<restBits > score {
				row, score = r, c.score+(s.loss[r*s.width+choice.Parameter]-loss)<<restBits
				s.plan, s.trial = s.trial, s.plan
			}
		}
	}
	if row < 0 {
		return s.planLeap()
	}
	return row
}

// tryTarget puts the target into a copy of a row, and estimates what the changes lose.
func (s *shrinker) tryTarget(row int) (loss int64, ok bool) {
	s.trial = append(s.trial[:0], s.rows[row]...)
	if s.work += 40; s.repairer.Impose(s.trial, s.best[row].fixed, s.target) != space.Found {
		return 0, false
	}
	for _, change := range s.repairer.Changes() {
		cell := row*s.width + change.Parameter
		if loss += s.loss[cell]; s.moves-s.changedAt[cell] <= 2 && change.Parameter < len(s.firstID) {
			return 0, false
		}
	}
	return loss, true
}

// planLeap is planMove for changes of any number of cells, in a sample of the rows.
func (s *shrinker) planLeap() int {
	const sample = 12
	row, least := -1, int64(math.MaxInt64)
	for range sample {
		r := s.alive[s.random.IntN(len(s.alive))]
		if loss, ok := s.tryTarget(r); ok && loss < least {
			row, least = r, loss
			s.plan, s.trial = s.trial, s.plan
		}
	}
	return row
}

func (s *shrinker) carryOut(row int) {
	for parameter, value := range s.plan[:len(s.firstID)] {
		if value != s.rows[row][parameter] {
			s.set(row, parameter, value)
			s.changedAt[row*s.width+parameter] = s.moves
		}
	}
	copy(s.rows[row], s.plan) // for the outputs
	s.dirty.Add(row)
}
