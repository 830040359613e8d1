package construct

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/tuples"
)

// climber is a search for an array of a set size, which knows how far it is from one.
type climber interface {
	move()
	spent() int64
	// lacking counts what the best array so far lacks, in the search's own units.
	lacking() int
	// extraRows estimates the rows that it would take to make up for that.
	extraRows() int
	array() Array
}

// rung is a search that has not begun.
type rung struct {
	rows  int
	start func(*rand.Rand) climber
}

// ladder is searches of one kind, each for fewer rows than the last, and harder.
type ladder struct {
	rungs  []rung
	search climber // on the first rung, or nil if it has not begun
	random *rand.Rand
}

// Goal is what a Climb is for.
type Goal struct {
	Strength, Columns, Symbols int
	// Constant, if set, is in how many columns the array is to start with ConstantRows.
	Constant int
}

// These are rules of thumb, from runs on shapes of every strength.
const (
	// turns is how many the steps are cut into.
	turns = 64
	// patience is the turns after which a search that is far from done is given up.
	patience = 6
	// nearlyDone is the most that a search may lack and still be likely to finish.
	nearlyDone = 3
	// lackingOffset evens out the shares of searches that lack little.
	lackingOffset = 8
	// maxUnfinished is how many arrays that lack something are proposed.
	maxUnfinished = 2
)

// Climb searches for hash families or, for pairs, cover starters, with fewer rows than
// the limit. It returns the smallest that it finishes, and any unfinished ones that may
// be completed to fewer rows still. Each of the workers may take the steps, and spent
// is how many they took.
//
// The searches take turns, and one that lacks less gets more of them. When one
// finishes, every ladder goes on to its first rung that would be smaller.
func Climb(ctx context.Context, goal Goal, limit, workers int, steps int64, seed uint64) (arrays []Array, spent int64) {
	ladders := goal.ladders(limit)
	for i, l := range ladders {
		l.random = rand.New(rand.NewPCG(seed, uint64(i)))
	}
	turn := steps/turns + 1
	var finished climber
	for spent < steps && len(ladders) > 0 && ctx.Err() == nil {
		slices.SortStableFunc(ladders, func(a, b *ladder) int { return cmp.Compare(a.served(turn), b.served(turn)) })
		running := ladders[:min(workers, len(ladders))]
		took := make([]int64, len(running))
		// An interruption leaves what has been found, so it is no error.
		_ = parallel.Each(ctx, len(running), func(i int) error {
			took[i] = running[i].run(ctx, turn)
			return nil
		})
		spent += slices.Max(took)
		for _, l := range running {
			if l.search != nil && l.search.lacking() == 0 && l.rungs[0].rows < limit {
				finished, limit = l.search, l.rungs[0].rows
			}
		}
		ladders = slices.DeleteFunc(ladders, func(l *ladder) bool {
			l.skipTo(limit)
			return len(l.rungs) == 0 || l.hopeless(limit, turn)
		})
	}
	if finished != nil {
		arrays = append(arrays, finished.array())
	}
	ladders = slices.DeleteFunc(ladders, func(l *ladder) bool { return l.search == nil || l.likelyRows() >= limit })
	slices.SortStableFunc(ladders, func(a, b *ladder) int { return a.likelyRows() - b.likelyRows() })
	for _, l := range ladders[:min(maxUnfinished, len(ladders))] {
		arrays = append(arrays, l.search.array())
	}
	return arrays, spent
}

// run gives the first rung a turn, and returns the steps that it took.
func (l *ladder) run(ctx context.Context, steps int64) int64 {
	var before int64
	if l.search == nil {
		l.search = l.rungs[0].start(l.random)
	} else {
		before = l.search.spent()
	}
	for l.search.lacking() > 0 && l.search.spent()-before < steps && ctx.Err() == nil {
		l.search.move()
	}
	return l.search.spent() - before
}

// served is the turns that a ladder has had, weighted so that the least is due next.
func (l *ladder) served(turn int64) int64 {
	if l.search == nil {
		return 0
	}
	return l.search.spent() / turn * int64(lackingOffset+l.search.lacking())
}

// skipTo leaves the rungs that have the limit's rows or more.
func (l *ladder) skipTo(limit int) {
	for len(l.rungs) > 0 && l.rungs[0].rows >= limit {
		l.rungs = l.rungs[1:]
		l.search = nil
	}
}

func (l *ladder) likelyRows() int { return l.rungs[0].rows + l.search.extraRows() }

func (l *ladder) hopeless(limit int, turn int64) bool {
	tried := l.search != nil && l.search.spent() >= patience*turn
	return tried && l.search.lacking() > nearlyDone && l.likelyRows() >= limit
}

func (g Goal) ladders(limit int) []*ladder {
	var ladders []*ladder
	if g.Strength == 2 {
		ladders = g.coverStarterLadders(limit)
	} else {
		ladders = g.familyLadders(limit)
	}
	return slices.DeleteFunc(ladders, func(l *ladder) bool { return len(l.rungs) == 0 })
}

// These say which families are worth trying, by rule of thumb.
const (
	familyFields = 2 // the smallest that have enough symbols
	// maxFamilyWork bounds the sets of t-1 columns, by which a family's first placing of them all goes.
	maxFamilyWork = 300_000
)

// familyLadders has one for each field and number of shared coordinates. Each rung has a block less.
func (g Goal) familyLadders(limit int) (ladders []*ladder) {
	t, k := g.Strength, g.Columns
	if t > maxFamilyStrength || tuples.Choose(k, t-1) > maxFamilyWork {
		return nil
	}
	q := nextPrimePower(g.Symbols)
	for i := 0; i < familyFields && pointCount(q, t) <= maxFamilyPoints; i++ {
		// Some t columns would be dependent in every block if their shared coordinates lay on
		// one hyperplane. That cannot be helped beyond t-1 columns on each of a pencil's q+1.
		for shared := 0; shared < t && (shared < 2 || k <= (t-shared+1)*(q+1)+shared-2); shared++ {
			l := &ladder{}
			shape := familyShape{t: t, k: k, q: q, blocks: 1, shared: shared}
			if shared > 0 || k > q+t {
				shape.blocks = 2 // one has nothing to share, and holds few columns
			}
			for ; shape.rows() < limit; shape.blocks++ {
				l.rungs = slices.Insert(l.rungs, 0, shape.rung())
			}
			ladders = append(ladders, l)
		}
		q = nextPrimePower(q + 1)
	}
	return ladders
}

func (s familyShape) rung() rung {
	return rung{s.rows(), func(random *rand.Rand) climber { return newHashFamily(s, random) }}
}

// These say which cover starters are worth trying, by rule of thumb.
const (
	maxStarterSymbols = 32
	// periodSpread is how far from its shortestPeriod a starter is looked for.
	periodSpread = 3
)

// coverStarterLadders has one for each kind of starter. Each rung has a column less.
func (g Goal) coverStarterLadders(limit int) (ladders []*ladder) {
	for _, shape := range coverStarterShapes(g.Columns, g.Symbols, g.Constant) {
		l := &ladder{}
		shortest := shape.shortestPeriod()
		longest := max(shape.period, shortest+periodSpread)
		shape.period = max(shape.period, shortest-periodSpread, shape.moved()+shape.fixedCells())
		for ; shape.period <= longest && shape.rows() < limit; shape.period++ {
			l.rungs = slices.Insert(l.rungs, 0, shape.rung())
		}
		ladders = append(ladders, l)
	}
	return ladders
}

func (s coverStarterShape) rung() rung {
	return rung{s.rows(), func(random *rand.Rand) climber { return newCoverStarter(s, random) }}
}

// coverStarterShapes returns the kinds of starter that suit a Goal, each with the least period that gives k columns.
func coverStarterShapes(k, v, constant int) (shapes []coverStarterShape) {
	if v > maxStarterSymbols {
		return nil
	}
	if constant < k {
		shapes = append(shapes, coverStarterShape{k: k, v: v, fixed: 1, period: k - 1, constantRows: true, still: true})
	}
	if constant == k-1 {
		return shapes
	}
	for fixed := 1; fixed <= v/2; fixed++ {
		shapes = append(shapes, coverStarterShape{k: k, v: v, fixed: fixed, period: k, constantRows: constant == k})
	}
	return shapes
}
