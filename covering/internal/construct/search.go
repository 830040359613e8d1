package construct

import (
	"context"
	"math/rand/v2"

	"github.com/tway/tway/internal/tuples"
)

// Search looks for a structured array of a set size.
type Search interface {
	// Improve searches on, and reports whether Array has changed. A step takes about a nanosecond.
	Improve(ctx context.Context, steps int64) bool
	// Array is the best found so far. It may lack some tuples.
	Array() Array
}

// maxSets is the most sets of columns that a search keeps track of.
const maxSets = 2_000_000

// Searches returns the searches that could give k columns of v symbols a
// covering array of strength t with fewer rows than limit.
func Searches(t, k, v, limit int, seed uint64) (searches []Search) {
	if tuples.Choose(k, t) > maxSets || power(v, t) > 1<<16 || k <= t+1 {
		return nil
	}
	random := func() *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(len(searches)))) }
	// Anything far below the limit lacks too much to be worth completing.
	promising := func(rows int) bool { return rows < limit && 100*rows >= 45*limit }
	for q, fields := fieldOrder(v), 0; fields < 2 && q <= 64; q, fields = fieldOrder(q+1), fields+1 {
		for _, affine := range []bool{true, false} {
			for blocks := 1; blocks <= maxBlocks && familyRows(q, t, blocks, affine) < limit; blocks++ {
				if promising(familyRows(q, t, blocks, affine)) && (blocks > 1 || !affine) {
					searches = append(searches, &family{t: t, k: k, q: q, blocks: blocks, affine: affine, random: random()})
				}
			}
		}
	}
	for q := k - 1; q < min(limit, 4*k, maxField); q++ {
		for _, shifts := range []int{1, v} {
			if primeOf(q) == q && q%v == 1 && promising(q*shifts) {
				searches = append(searches, fixed(cyclotomic(q, v, k, shifts)))
			}
		}
	}
	for _, symbols := range symbolGroups(v) {
		for _, columns := range rotations(k) {
			const maxStarters = 12
			order := len(symbols.elements) * columns.period
			most := (limit - 1 - symbols.extraRows(t, k)) / order
			for starters := most; order > 1 && starters > 0 && starters <= maxStarters && starters > most-4; starters-- {
				if 100*(starters*order+symbols.extraRows(t, k)) >= 60*limit {
					searches = append(searches, &starter{t: t, k: k, symbols: symbols, columns: columns, count: starters, random: random()})
				}
			}
		}
	}
	return searches
}

// fixed is an array that no search improves.
type fixed Array

func (fixed) Improve(context.Context, int64) bool { return false }
func (f fixed) Array() Array                      { return Array(f) }
