package construct

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/parallel"
)

// climber is a search for an array of a set size, which knows how far it is from one.
type climber interface {
	// move reports whether further moves are worth making.
	move() bool
	spent() int64
	// lacking counts what the best array so far lacks, in the search's own units.
	lacking() int
	// extraRows estimates the rows that it would take to make up for that.
	extraRows() int
	array() Array
}

// unknown is what a search lacks before it has any array.
const unknown = math.MaxInt32

// rung is a search that has not begun.
type rung struct {
	rows  int
	start func(*rand.Rand) climber
}

// ladder is searches of one kind, each for fewer rows than the last, and harder.
type ladder struct {
	rungs  []rung
	search climber // on the first rung, or nil if it has not begun
	// handicap makes its share smaller, for a search that is harder than another for almost the same rows.
	handicap int
	// exhausted says that the search has no move left.
	exhausted bool
	random    *rand.Rand
}

// These are rules of thumb, from runs on shapes of every strength.
const (
	// turns is how many the steps are cut into.
	turns = 64
	// patience is the turns after which a search that is far from done is given up.
	patience = 6
	// nearlyDone is the most that a search may lack and still be likely to finish.
	nearlyDone = 3
	// A search's share goes inversely with lackingOffset + what it lacks, up to maxLacking.
	lackingOffset = 8
	maxLacking    = 24
)

// Climb shares steps among the searches for hash families, cyclotomic arrays and, for pairs,
// cover starters. They take turns, and one that lacks less gets more of them. When one
// finishes, every ladder goes on to its first rung that would be smaller.
type Climb struct {
	ladders  []*ladder
	workers  int
	finished climber // the smallest, or nil
	limit    int     // the rows that an array must be below
}

// NewClimb looks for fewer rows than the limit. It runs so many searches side by side.
func NewClimb(goal Goal, limit, workers int, seed uint64) *Climb {
	c := &Climb{ladders: goal.ladders(limit), workers: workers, limit: limit}
	for i, l := range c.ladders {
		l.random = rand.New(rand.NewPCG(seed, uint64(i)))
	}
	return c
}

// Explore runs the searches, but gives up on those that stay far from done. Each worker
// may take the steps, and the result is how many they took.
func (c *Climb) Explore(ctx context.Context, steps int64) int64 {
	return c.run(ctx, steps, func(l *ladder) bool { return l.exhausted || l.hopeless(c.limit, steps/turns) })
}

// Persist is like Explore, but goes on with every search that has a move left.
func (c *Climb) Persist(ctx context.Context, steps int64) int64 {
	return c.run(ctx, steps, func(l *ladder) bool { return l.exhausted })
}

func (c *Climb) run(ctx context.Context, steps int64, givenUp func(*ladder) bool) (spent int64) {
	turn := steps/turns + 1
	for spent < steps && ctx.Err() == nil {
		running := slices.DeleteFunc(slices.Clone(c.ladders), givenUp)
		if len(running) == 0 {
			break
		}
		slices.SortStableFunc(running, func(a, b *ladder) int { return cmp.Compare(a.served(turn), b.served(turn)) })
		running = running[:min(c.workers, len(running))]
		took := make([]int64, len(running))
		// An interruption leaves what has been found, so it is no error.
		_ = parallel.Each(ctx, len(running), func(i int) error {
			took[i] = running[i].run(ctx, turn)
			return nil
		})
		spent += slices.Max(took)
		for _, l := range running {
			if l.hasArray() && l.search.lacking() == 0 && l.rungs[0].rows < c.limit {
				c.finished, c.limit = l.search, l.rungs[0].rows
			}
		}
		for _, l := range c.ladders {
			l.skipTo(c.limit)
		}
		c.ladders = slices.DeleteFunc(c.ladders, func(l *ladder) bool { return len(l.rungs) == 0 })
	}
	return spent
}

// unfinished returns the ladders that have an array which lacks something, best first.
func (c *Climb) unfinished() []*ladder {
	ladders := slices.DeleteFunc(slices.Clone(c.ladders), func(l *ladder) bool { return !l.hasArray() })
	slices.SortStableFunc(ladders, func(a, b *ladder) int { return a.likelyRows() - b.likelyRows() })
	return ladders
}

// LikelyRows is what the best array may be completed to, or the limit if that is less.
func (c *Climb) LikelyRows() int {
	if ladders := c.unfinished(); len(ladders) > 0 {
		return min(ladders[0].likelyRows(), c.limit)
	}
	return c.limit
}

// Arrays returns the smallest that is finished, and up to so many others that may be completed to fewer rows still.
func (c *Climb) Arrays(maxUnfinished int) (arrays []Array) {
	if c.finished != nil {
		arrays = append(arrays, c.finished.array())
	}
	ladders := c.unfinished()
	for _, l := range ladders[:min(maxUnfinished, len(ladders))] {
		// With nothing finished, any is worth a try: smaller columns or rules may not need what it lacks.
		if c.finished == nil || l.likelyRows() < c.limit {
			arrays = append(arrays, l.search.array())
		}
	}
	return arrays
}

// run gives the first rung a turn, and returns the steps that it took.
func (l *ladder) run(ctx context.Context, steps int64) int64 {
	var before int64
	if l.search == nil {
		l.search = l.rungs[0].start(l.random)
	} else {
		before = l.search.spent()
	}
	for !l.exhausted && l.search.lacking() > 0 && l.search.spent()-before < steps && ctx.Err() == nil {
		l.exhausted = !l.search.move()
	}
	return l.search.spent() - before
}

// served is the turns that a ladder has had, weighted so that the least is due next.
func (l *ladder) served(turn int64) int64 {
	if l.search == nil {
		return 0
	}
	return l.search.spent() / turn * int64((1+l.handicap)*(lackingOffset+min(l.search.lacking(), maxLacking)))
}

// skipTo leaves the rungs that have the limit's rows or more.
func (l *ladder) skipTo(limit int) {
	for len(l.rungs) > 0 && l.rungs[0].rows >= limit {
		l.rungs = l.rungs[1:]
		l.search = nil
		l.exhausted = false
	}
}

func (l *ladder) hasArray() bool { return l.search != nil && l.search.lacking() != unknown }

func (l *ladder) likelyRows() int { return l.rungs[0].rows + l.search.extraRows() }

func (l *ladder) hopeless(limit int, turn int64) bool {
	tried := l.hasArray() && l.search.spent() >= patience*turn
	return tried && l.search.lacking() > nearlyDone && l.likelyRows() >= limit
}
