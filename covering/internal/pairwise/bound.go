package pairwise

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/covering/internal/clique"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// bounder keeps needed pairs of which no two fit in one test, and looks for more.
//
// If a suite is as small as such a clique, each of its rows holds one member, which
// no other row holds. So the pairs that a good suite covers once are where to look.
type bounder struct {
	solver *sat.Solver
	rarity []float32
	random *rand.Rand
	clique []clique.Tuple
}

// grow searches among the clique and some candidates from a table of so many rows.
// It returns the steps that it took, which are those given and those of making the graph.
func (b *bounder) grow(ctx context.Context, t *table, rows int, steps int64) int64 {
	before := t.work + b.solver.Work
	perRow := max(minPerRow, candidatesPerSearch/rows)
	tuples := slices.Concat(b.clique, b.candidates(t, perRow))
	b.clique = clique.Find(ctx, b.solver, tuples, len(b.clique), rows, steps, b.random)
	return t.work + b.solver.Work - before + clique.GraphSteps(len(tuples)) + steps
}

// A search is among about candidatesPerSearch pairs, and minPerRow for each row at
// least. Half as many gave lower bounds on feature models, and more make each search slow.
const (
	candidatesPerSearch = 3000
	minPerRow           = 2
)

// candidates returns pairs that one row alone holds: of each row's, so many that
// are rare and that few members would block.
func (b *bounder) candidates(t *table, perRow int) (tuples []clique.Tuple) {
	allowing := clique.NewAllowing(b.solver, b.clique, t.needed.Literals())
	best := make([]topPairs, len(t.rows))
	t.eachUnique(func(p pairs.Pair, row int) {
		blockers := allowing[p[0]].CountShared(allowing[p[1]])
		score := b.rarity[p[0]] * b.rarity[p[1]] * (1 + b.random.Float32()) // so that each search has others
		best[row].offer(scoredPair{p, score / float32(2*blockers+1)}, perRow)
	})
	for _, top := range best {
		top.trim(perRow)
		for _, s := range top.kept {
			tuples = append(tuples, s.Pair[:])
		}
	}
	return tuples
}

type scoredPair struct {
	pairs.Pair
	score float32
}

// topPairs keeps the pairs of the greatest scores, and at times some more.
type topPairs struct {
	kept  []scoredPair
	floor float32
}

func (t *topPairs) offer(p scoredPair, n int) {
	if p.score <= t.floor {
		return
	}
	t.kept = append(t.kept, p)
	if len(t.kept) == 2*n {
		t.trim(n)
		t.floor = t.kept[n-1].score
	}
}

func (t *topPairs) trim(n int) {
	slices.SortFunc(t.kept, func(a, b scoredPair) int { return cmp.Compare(b.score, a.score) })
	t.kept = lists.First(t.kept, n)
}

// largestPairing returns the needed pairs of the two parameters, among the largest few, that have most. They are a clique.
func (j *Job) largestPairing(needed *pairs.Matrix) (most []clique.Tuple) {
	const tried = 12
	layout := j.Space.Layout
	largest := lists.First(layout.Order, tried)
	for i, p := range largest {
		for _, q := range largest[:i] {
			var pairing []clique.Tuple
			for a := range model.Code(layout.Sizes[p]) {
				for b := range model.Code(layout.Sizes[q]) {
					if pair := (clique.Tuple{j.model.LiteralAt(p, a), j.model.LiteralAt(q, b)}); needed.Row(pair[0]).Has(int(pair[1])) {
						pairing = append(pairing, pair)
					}
				}
			}
			if len(pairing) > len(most) {
				most = pairing
			}
		}
	}
	return most
}
