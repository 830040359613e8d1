package covering

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/internal/bitset"
)

// exchange improves a cover by swapping rows in and out, with weights on the
// items that stay uncovered (after Gao's row-weighting local search).
type exchange struct {
	*setCover
	random *rand.Rand
	in     []int
	total  int64 // the cost of those

	// By item:
	counts, weights []int32
	owners          []int32 // the XOR of the rows that have it, or its index in missing
	missing         []int32
	// By row:
	losses, offers []int64
	movedAt        []int64
	moves          int64
	candidates     []int32
}

func (c *setCover) newExchange(rows []int, random *rand.Rand) *exchange {
	n, size := len(c.costs), len(c.open)
	e := &exchange{
		setCover: c, random: random, counts: make([]int32, size), weights: slices.Repeat([]int32{1}, size), owners: make([]int32, size),
		losses: make([]int64, n), offers: make([]int64, n), movedAt: make([]int64, n),
	}
	for item, open := range c.open {
		if e.counts[item] = spare * int32(1-open); open != 0 {
			e.owners[item], e.missing = int32(len(e.missing)), append(e.missing, int32(item))
		}
	}
	for _, row := range rows {
		e.add(row)
	}
	return e
}

func (e *exchange) add(row int) {
	e.in, e.total, e.movedAt[row], e.list = append(e.in, row), e.total+e.costs[row], e.moves, e.of(row, e.list[:0])
	for _, item := range e.list {
		switch e.counts[item]++; e.counts[item] {
		case 1:
			at, last := e.owners[item], e.missing[len(e.missing)-1]
			e.missing[at], e.owners[last] = last, at
			e.missing, e.owners[item] = e.missing[:len(e.missing)-1], 0
			e.losses[row] += int64(e.weights[item])
		case 2:
			e.losses[e.owners[item]] -= int64(e.weights[item])
		}
		e.owners[item] ^= int32(row)
	}
	e.work += int64(50 + 5*len(e.list))
}

func (e *exchange) remove(at int) {
	row := e.in[at]
	e.in[at] = e.in[len(e.in)-1]
	e.in, e.total, e.losses[row], e.movedAt[row], e.list = e.in[:len(e.in)-1], e.total-e.costs[row], 0, e.moves, e.of(row, e.list[:0])
	for _, item := range e.list {
		e.owners[item] ^= int32(row)
		switch e.counts[item]--; e.counts[item] {
		case 0:
			e.owners[item], e.missing = int32(len(e.missing)), append(e.missing, item)
		case 1:
			e.losses[e.owners[item]] += int64(e.weights[item])
		}
	}
	e.work += int64(50 + 5*len(e.list))
}

// better reports whether row a has more worth for its cost than b, or has rested longer.
func (e *exchange) better(a, b int, worthA, worthB int64) bool {
	x, y := float64(worthA)*(float64(e.costs[b])+1e-3), float64(worthB)*(float64(e.costs[a])+1e-3)
	return x > y || x == y && e.movedAt[a] < e.movedAt[b]
}

// removeWeakest spares the row that came last, unless it is alone.
func (e *exchange) removeWeakest(spared int) {
	weakest := -1
	for at, row := range e.in {
		if (row != spared || len(e.in) == 1) && (weakest < 0 || e.better(row, e.in[weakest], -e.losses[row], -e.losses[e.in[weakest]])) {
			weakest = at
		}
	}
	e.work += int64(3 * len(e.in))
	e.remove(weakest)
}

// bestFor returns the row with an item that covers most of what is missing.
func (e *exchange) bestFor(item int32) int {
	const maxWeighed = 300 // missing items; a sample of more tells as much
	e.candidates = append(e.candidates[:0], e.findHolders(item, e.alive)...)
	for _, row := range e.candidates {
		e.among.Add(int(row))
	}
	for _, other := range e.missing[max(0, len(e.missing)-maxWeighed):] {
		for _, row := range e.findHolders(other, e.among) {
			e.offers[row] += int64(e.weights[other])
		}
	}
	best, bestOffer := -1, int64(0)
	for _, candidate := range e.candidates {
		row := int(candidate)
		offer := e.offers[row]
		if e.moves-e.movedAt[row] <= 1 {
			offer = -1 // it has only just left
		}
		if best < 0 || e.better(row, best, offer, bestOffer) {
			best, bestOffer = row, offer
		}
		e.offers[row] = 0
		e.among.Remove(row)
	}
	e.work += int64(6 * len(e.candidates))
	return best
}

// search returns the cheapest cover found within the steps, or until ctx ends.
func (e *exchange) search(ctx context.Context, bound, steps int64, progress func(done float64)) []int {
	best, cheapest, start := slices.Clone(e.in), e.total, e.work
	for e.moves = 2; ; e.moves++ {
		for len(e.missing) == 0 && len(e.in) > 0 {
			if e.total < cheapest || e.total == cheapest && len(e.in) < len(best) {
				best, cheapest = append(best[:0], e.in...), e.total
				e.work += int64(len(best))
			}
			e.removeWeakest(-1)
		}
		if cheapest <= bound || e.work-start >= steps || ctx.Err() != nil {
			return best
		}
		progress(float64(e.work-start) / float64(steps))
		last := e.bestFor(e.missing[e.random.IntN(len(e.missing))])
		for e.add(last); e.total >= cheapest; {
			e.removeWeakest(last)
		}
		for _, item := range e.missing {
			e.weights[item] = min(e.weights[item]+1, maxWeight)
		}
	}
}

// prefer swaps each row of a cover for the first in order of preference that does its job.
func (c *setCover) prefer(ctx context.Context, rows []int, usable bitset.Set) []int {
	e := c.newExchange(rows, nil)
	for _, row := range slices.Backward(slices.Sorted(slices.Values(rows))) {
		if ctx.Err() != nil {
			break
		}
		if e.remove(slices.Index(e.in, row)); len(e.missing) > 0 {
			e.add(c.standIn(slices.Clone(e.missing), c.costs[row], usable))
		}
	}
	return e.in
}
