package solve

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/covering/internal/clique"
	"github.com/tway/tway/covering/internal/problem"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// exclusiveSearch looks for many needed tuples of which no two fit in one test, at any strength.
//
// If a suite is as small as such a clique, each of its rows holds one member, which no other
// row holds. So each round offers clique.Find some tuples that one row of a complete suite
// holds alone: those whose values force most others, and that few members would block.
type exclusiveSearch struct {
	tests   [][]model.Code
	layers  []*problem.Layer
	clauses *space.Clauses
	solver  *sat.Solver
	random  *rand.Rand
	holders []bitset.Set // by literal: the tests
	rarity  []float32    // by literal
	members []clique.Tuple
	work    int64

	// For the current row:
	allowing clique.Allowing
	cells    []literalCell // those that its tuples are made of, in the order of places
	chosen   []tuples.Cell
	tuple    clique.Tuple
	sharing  []bitset.Set // by the number of cells chosen: the tests that hold them
	blocking []bitset.Set // likewise: the members that they may fit with
	best     []scoredTuple
	perRow   int
}

type literalCell struct {
	tuples.Cell
	literal sat.Literal
	key     float32 // by which the rarest are picked
}

type scoredTuple struct {
	tuple clique.Tuple
	score float32
}

const (
	// A round is among about candidatesPerRound tuples, with from minPerRow to maxPerRow of each row.
	// These are round figures, at half the size of the rounds of package pairwise.
	candidatesPerRound = 1500
	minPerRow          = 2
	maxPerRow          = 12
	// plannedRounds is how many rounds share the steps. The search ends early after idleRounds that gain nothing.
	plannedRounds = 8
	idleRounds    = 4
	// stepsPerTuple is what looking at a tuple of a row takes, besides its words.
	stepsPerTuple = 8
)

// countExclusive returns the size of a clique among the tuples of a problem, given tests that cover them.
// It is 0 if the steps would not pay for one round.
func countExclusive(ctx context.Context, p *problem.Problem, tests [][]model.Code, steps int64, seed uint64) int {
	perRow := min(max(minPerRow, candidatesPerRound/len(tests)), maxPerRow)
	if clique.GraphSteps(perRow*len(tests)) > steps {
		return 0
	}
	clauses, err := compile(ctx, p)
	if err != nil {
		return 0 // ctx has ended
	}
	s := newExclusiveSearch(p, clauses, tests, seed)
	s.perRow = perRow
	stageSteps := steps / plannedRounds / 2
	for idle := 0; idle < idleRounds && len(s.members) < len(tests) && s.work+s.solver.Work < steps && ctx.Err() == nil; idle++ {
		known := len(s.members)
		all := slices.Concat(s.members, s.candidates(stageSteps))
		if len(all) == 0 {
			break
		}
		searchSteps := min(stageSteps, 4*clique.GraphSteps(len(all)))
		s.members = clique.Find(ctx, s.solver, all, known, len(tests), searchSteps, s.random)
		s.work += clique.GraphSteps(len(all)) + searchSteps
		if len(s.members) > known {
			idle = -1
		}
	}
	return len(s.members)
}

// compile returns a model's clauses. Where its infeasible pairs are known they are among them, so that propagation sees more.
func compile(ctx context.Context, p *problem.Problem) (*space.Clauses, error) {
	knowsPairs := slices.ContainsFunc(p.Layers, func(l *problem.Layer) bool { return l.Strength >= 2 })
	if !knowsPairs || !p.Space.SuitsPairwise() {
		return p.Space.Compile(), nil
	}
	pairs, err := p.Space.Pairwise(ctx)
	if err != nil {
		return nil, err
	}
	return pairs.Clauses, nil
}

func newExclusiveSearch(p *problem.Problem, clauses *space.Clauses, tests [][]model.Code, seed uint64) *exclusiveSearch {
	s := &exclusiveSearch{
		tests:   tests,
		layers:  p.Layers,
		clauses: clauses,
		solver:  sat.NewSolver(&clauses.Formula),
		random:  rand.New(rand.NewPCG(seed, 0)),
		holders: make([]bitset.Set, clauses.InputLiterals),
		rarity:  make([]float32, clauses.InputLiterals),
	}
	for r, test := range tests {
		for parameter, value := range test[:p.Inputs()] {
			l := clauses.LiteralAt(parameter, value)
			if s.holders[l] == nil {
				s.holders[l] = bitset.New(len(tests))
				s.rarity[l] = s.rarityOf(l)
			}
			s.holders[l].Add(r)
		}
	}
	return s
}

// rarityOf is the square root of how many literals a feasible one forces, as in pairs.Rarities.
func (s *exclusiveSearch) rarityOf(l sat.Literal) float32 {
	defer s.solver.Backtrack(0)
	before := len(s.solver.Trail())
	s.solver.Assume(l)
	return float32(math.Sqrt(float64(len(s.solver.Trail()) - before)))
}

// candidates returns the best tuples of each row, among as many of its cells as the steps allow.
func (s *exclusiveSearch) candidates(steps int64) (all []clique.Tuple) {
	s.allowing = clique.NewAllowing(s.solver, s.members, s.clauses.InputLiterals)
	tupleSteps := int64(stepsPerTuple + bitset.Words(len(s.tests)))
	affordable := float64(steps/tupleSteps) / float64(len(s.tests)*len(s.layers))
	for _, test := range s.tests {
		s.best = s.best[:0]
		for _, layer := range s.layers {
			s.pickCells(layer, test, affordable)
			s.sharing = resetLevels(s.sharing, layer.Strength, len(s.tests))
			s.blocking = resetLevels(s.blocking, layer.Strength, len(s.members))
			s.extend(layer, s.cells, 1)
			s.work += tupleSteps*int64(tuples.Choose(len(s.cells), layer.Strength)) + 50*int64(len(layer.Sizes))
		}
		for _, scored := range s.best {
			all = append(all, scored.tuple)
		}
	}
	return all
}

// resetLevels returns a set of 0 to n-1 for each number of cells up to a strength. The first is full.
func resetLevels(levels []bitset.Set, strength, n int) []bitset.Set {
	for len(levels) <= strength {
		levels = append(levels, nil)
	}
	for i := range levels {
		levels[i] = levels[i].Reset(n)
	}
	levels[0].Fill(n)
	return levels
}

// pickCells takes as many of a test's cells as make about so many tuples, preferring the rare.
func (s *exclusiveSearch) pickCells(layer *problem.Layer, test []model.Code, affordable float64) {
	s.cells = s.cells[:0]
	for place, parameter := range layer.Parameters {
		l := s.clauses.LiteralAt(parameter, test[parameter])
		s.cells = append(s.cells, literalCell{Cell: tuples.Cell{Place: place, Value: test[parameter]}, literal: l})
	}
	if tuples.Choose(len(s.cells), layer.Strength) <= affordable {
		return
	}
	n := layer.Strength
	for tuples.Choose(n+1, layer.Strength) <= affordable {
		n++
	}
	for i, c := range s.cells {
		s.cells[i].key = s.rarity[c.literal] * s.random.Float32() / float32(s.holders[c.literal].Count())
	}
	slices.SortStableFunc(s.cells, func(a, b literalCell) int { return cmp.Compare(b.key, a.key) })
	s.cells = lists.First(s.cells, n)
	slices.SortFunc(s.cells, func(a, b literalCell) int { return a.Place - b.Place })
}

// extend offers each tuple that adds some of the later cells to those chosen, whose rarities have a product.
func (s *exclusiveSearch) extend(layer *problem.Layer, later []literalCell, rarity float32) {
	depth := len(s.chosen)
	if depth == layer.Strength {
		s.offer(layer, rarity)
		return
	}
	isLast := depth+1 == layer.Strength
	for i, c := range later {
		if isLast && sharedBySeveral(s.sharing[depth], s.holders[c.literal]) {
			continue
		}
		copy(s.sharing[depth+1], s.sharing[depth])
		s.sharing[depth+1].Intersect(s.holders[c.literal])
		copy(s.blocking[depth+1], s.blocking[depth])
		s.blocking[depth+1].Intersect(s.allowing[c.literal])
		s.chosen = append(s.chosen[:depth], c.Cell)
		s.tuple = append(s.tuple[:depth], c.literal)
		s.extend(layer, later[i+1:], rarity*s.rarity[c.literal])
	}
	s.chosen = s.chosen[:depth]
}

func sharedBySeveral(a, b bitset.Set) bool {
	shared := 0
	for w := 0; w < len(a) && shared < 2; w++ {
		shared += bits.OnesCount64(a[w] & b[w])
	}
	return shared >= 2
}

// offer keeps the chosen tuple if it is needed, and among the row's best.
func (s *exclusiveSearch) offer(layer *problem.Layer, rarity float32) {
	s.work += 5 * stepsPerTuple
	blockers := s.blocking[layer.Strength].Count()
	score := rarity * (1 + s.random.Float32()) / float32(2*blockers+1) // the noise gives each round other tuples
	at := len(s.best)
	for at > 0 && s.best[at-1].score < score {
		at--
	}
	if at < s.perRow && layer.Needed[layer.Rank(s.chosen)] == 1 {
		s.best = slices.Insert(s.best, at, scoredTuple{slices.Clone(s.tuple), score})
		s.best = lists.First(s.best, s.perRow)
	}
}
