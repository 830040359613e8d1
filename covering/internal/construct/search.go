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
func Searches(t, k, v, limit int, seed uint64) (searches []Search) {
	if tuples.Choose(k, t) > maxSets || power(v, t) > maxSymbolTuples || k <= t+1 {
		return nil
	}
	for _, symbols := range symbolGroups(v) {
		extraRows := symbols.extraRows(t, k)
		for _, columns := range rotations(k) {
			order := len(symbols.elements) * columns.period // the rows that each starter makes
			most := (limit - 1 - extraRows) / order
			if order == 1 || most > maxStarterRows {
				continue
			}
			for count := most; count > max(0, most-starterCounts); count-- {
				if 100*(count*order+extraRows) < minStarterRowsPercent*limit {
					break
				}
				random := rand.New(rand.NewPCG(seed, uint64(len(searches))))
				searches = append(searches, &starter{t: t, k: k, symbols: symbols, columns: columns, count: count, random: random})
			}
		}
	}
	return searches
}
