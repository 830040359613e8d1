package pairs

import (
	"context"
	"iter"
	"math"
	"math/bits"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/sat"
)

// Greedy builds solutions one at a time, each to hold many of the remaining pairs,
// as AETG does (Cohen, Dalal, Fredman and Patton, 1997), but with unit propagation
// after each choice.
//
// A pair weighs the product of its literals' rarities, so that those that few
// solutions can hold are taken while there is room. A move makes true the
// unassigned literal whose pairs with the true ones weigh most. When no literal can
// gain, the solver completes the solution.
type Greedy struct {
	*Remaining
	solver *sat.Solver

	rarity  []float32  // by literal, in whole words
	gains   []float32  // by literal: the sum of the rarities of its true partners
	open    bitset.Set // the literals that are unassigned and may yet gain
	leaders []leader   // by word of open
	stale   bitset.Set // the words whose leader has to be found again
	read    int        // how much of the trail has been taken into account
}

// Rarities estimates how hard it is for a solution to hold each literal, from its
// conflicts. On feature models, a square root gave fewer rows than the powers 1/4, 1 and 2.
func Rarities(conflicts *Matrix) []float32 {
	rarities := make([]float32, conflicts.Literals())
	for l, row := range conflicts.Rows() {
		rarities[l] = float32(math.Sqrt(float64(1 + row.Count())))
	}
	return rarities
}

// leader is the literal of the greatest score among some.
type leader struct {
	score   float32
	literal sat.Literal
}

var noLeader = leader{score: -1}

// NewGreedy returns a Greedy that changes a solver's trail as it likes.
func NewGreedy(solver *sat.Solver, remaining *Remaining, rarity []float32) *Greedy {
	words := len(remaining.alive)
	g := &Greedy{
		Remaining: remaining,
		solver:    solver,
		rarity:    make([]float32, 64*words),
		gains:     make([]float32, 64*words),
		open:      make(bitset.Set, words),
		leaders:   make([]leader, words),
		stale:     bitset.New(words),
	}
	copy(g.rarity, rarity)
	return g
}

// Hardest returns the remaining pair to start a solution from: its literals are rare and have many pairs left.
func (g *Greedy) Hardest() Pair {
	hardness := func(l sat.Literal) float32 { return g.rarity[l] * float32(g.rows[l].count) }
	first := greatest(g.alive.All(), hardness)
	return Pair{first, greatest(g.rows[first].partners, hardness)}
}

// greatest returns the first of some literals that has the greatest score.
func greatest(literals iter.Seq[int], score func(sat.Literal) float32) sat.Literal {
	best := noLeader
	for l := range literals {
		if s := score(sat.Literal(l)); s > best.score {
			best = leader{s, sat.Literal(l)}
		}
	}
	return best.literal
}

// Solution returns one that holds the given literals, or nil if there is none. Its pairs no longer remain.
func (g *Greedy) Solution(ctx context.Context, literals ...sat.Literal) (bitset.Set, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	g.solver.Backtrack(0)
	if !g.solver.Assume(literals...) {
		return nil, nil
	}
	copy(g.open, g.alive)
	clear(g.gains)
	g.stale.Fill(len(g.leaders))
	g.read = 0
	for best := g.choose(); best != noLeader; best = g.choose() {
		l := best.literal
		g.close(l)
		mayGain := best.score > 0 || g.hasPartnerIn(l, g.open)
		if mayGain && !g.solver.Try(l) {
			g.solver.Try(l.Not())
		}
	}
	if solved, err := g.solver.Solve(ctx); !solved {
		return nil, err
	}
	solution := g.solver.Assignment()
	g.Cover(solution)
	return solution, nil
}

// close takes a literal out of the running.
func (g *Greedy) close(l sat.Literal) {
	g.open.Remove(int(l))
	if g.leaders[l>>6].literal == l {
		g.stale.Add(int(l >> 6))
	}
}

// readTrail closes the variables that have been assigned, and credits the partners of their literals.
func (g *Greedy) readTrail() {
	assigned := g.solver.Trail()[g.read:]
	g.read += len(assigned)
	for _, l := range assigned {
		if int(l) < len(g.rows) {
			g.close(l)
			g.close(l.Not())
		}
	}
	for _, l := range assigned {
		if int(l) < len(g.rows) {
			g.creditPartners(l)
		}
	}
}

// creditPartners adds a true literal to the gains of its open partners.
func (g *Greedy) creditPartners(l sat.Literal) {
	row := &g.rows[l]
	rarity := g.rarity[l]
	for i, place := range row.places {
		word := row.words[i] & g.open[place]
		if word == 0 {
			continue
		}
		gains := (*[64]float32)(g.gains[int(place)<<6:])
		rarities := (*[64]float32)(g.rarity[int(place)<<6:])
		best := g.leaders[place]
		for ; word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word) & 63
			gains[bit] += rarity
			if score := gains[bit] * rarities[bit]; score > best.score {
				best = leader{score, sat.Literal(place)<<6 | sat.Literal(bit)}
			}
		}
		g.leaders[place] = best
	}
}

// choose returns the open literal of the greatest score, or noLeader.
func (g *Greedy) choose() leader {
	g.readTrail()
	for w := range g.stale.All() {
		best := noLeader
		for word := g.open[w]; word != 0; word &= word - 1 {
			l := w<<6 | bits.TrailingZeros64(word)
			if score := g.gains[l] * g.rarity[l]; score > best.score {
				best = leader{score, sat.Literal(l)}
			}
		}
		g.leaders[w] = best
	}
	clear(g.stale)
	best := noLeader
	for _, candidate := range g.leaders {
		if candidate.score > best.score {
			best = candidate
		}
	}
	return best
}
