package construct

import (
	"context"
	"math/rand/v2"

	"github.com/tway/tway/internal/tuples"
)

// Search looks for a structured array of a set size.
type Search interface {
	// Improve searches on for some steps, and reports whether Array has changed.
	Improve(ctx context.Context, steps int64) bool
	// Array is the best found so far. It may lack some tuples.
	Array() Array
}

// These bound the searches' tables.
const (
	maxSets         = 2_000_000 // of t columns
	maxSymbolTuples = 1 << 16   // so that an orbit's number fits in 16 bits
)

// These say which searches are worth trying, by rule of thumb. Each further
// search might win, but takes steps from the others.
const (
	// An array far below the limit on rows lacks too much to be worth completing.
	minStarterRowsPercent = 60

	maxStarterRows = 12
	starterCounts  = 4 // the largest numbers of starter rows that fit
)

// Searches returns the searches for starter rows that could give k columns of v symbols a
// covering array of strength t with fewer rows than limit.
func Searches(t, k, v, limit int, seed uint64) []Search {
	if tuples.Choose(k, t) > maxSets || power(v, t) > maxSymbolTuples || k <= t+1 {
		return nil
	}
	l := &searchList{t: t, k: k, v: v, limit: limit, seed: seed}
	l.addStarters()
	return l.searches
}

// searchList is the arguments of Searches, and its result so far.
type searchList struct {
	t, k, v, limit int
	seed           uint64
	searches       []Search
}

// nextRandom returns a source of its own for the search that is added next.
func (l *searchList) nextRandom() *rand.Rand {
	return rand.New(rand.NewPCG(l.seed, uint64(len(l.searches))))
}

// nearLimit reports whether a number of rows is below the limit, but at least a percentage of it.
func (l *searchList) nearLimit(rows, percent int) bool {
	return rows < l.limit && 100*rows >= percent*l.limit
}

func (l *searchList) addStarters() {
	for _, symbols := range symbolGroups(l.v) {
		extraRows := symbols.extraRows(l.t, l.k)
		for _, columns := range rotations(l.k) {
			order := len(symbols.elements) * columns.period // the rows that each starter makes
			most := (l.limit - 1 - extraRows) / order
			if order == 1 || most > maxStarterRows {
				continue
			}
			for count := most; count > max(0, most-starterCounts); count-- {
				if l.nearLimit(count*order+extraRows, minStarterRowsPercent) {
					s := &starter{t: l.t, k: l.k, symbols: symbols, columns: columns, count: count, random: l.nextRandom()}
					l.searches = append(l.searches, s)
				}
			}
		}
	}
}
