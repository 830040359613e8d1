package space

import (
	"context"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/pairs"
	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// tripleTable is the cores of two and three values of a model that has no negative
// value, arranged for counting triples. A feature model has millions, so they are
// bits and packed words. The values of the inputs that rules bind are numbered in scan
// order, and a value's number is its ID. The other values share an ID that is in no core.
type tripleTable struct {
	first     []valueID // by input: of its first value, or unbound
	end       []valueID // by input: the first after those of the inputs up to it in scan order
	positions []int32   // by ID: that of its parameter in the layout

	conflicts *pairs.Matrix // the cores of two values
	starts    *pairs.Matrix // the first two values of each core of three
	// rests holds, by first value, the second and third of each core of three, in ascending order.
	rests [][]valuePair
}

type valueID = sat.Literal

const unbound valueID = 0

// valuePair is two IDs, the first in the high half. pairs.MaxLiterals keeps each within 16 bits.
type valuePair uint32

func pairOf(a, b valueID) valuePair { return valuePair(a)<<16 | valuePair(b) }
func (p valuePair) first() valueID  { return valueID(p >> 16) }
func (p valuePair) second() valueID { return valueID(p & 0xffff) }

// suitsTripleTable reports whether the model's triples are counted from a tripleTable.
func (s *Space) suitsTripleTable() bool {
	var ruled []int
	for p, negatives := range s.Layout.Negative {
		if negatives != nil {
			return false
		}
		if s.Ruled(p) {
			ruled = append(ruled, p)
		}
	}
	needsCoreSearch := func(c *component) bool { return s.sizeOnClauses(c.parameters[:c.inputs]) < 3 }
	return len(ruled) > 0 && s.suitsMatrix(ruled) && !slices.ContainsFunc(s.components, needsCoreSearch)
}

func (s *Space) newTripleTable(ctx context.Context) (*tripleTable, error) {
	t := &tripleTable{first: make([]valueID, s.inputs()), end: make([]valueID, s.inputs()), positions: []int32{unbound: -1}}
	for position, p := range s.Layout.Order {
		if s.Ruled(p) {
			t.first[p] = valueID(len(t.positions))
			t.positions = append(t.positions, slices.Repeat([]int32{int32(position)}, s.size(p))...)
		}
		t.end[p] = valueID(len(t.positions))
	}
	t.conflicts = pairs.NewMatrix(len(t.positions))
	t.starts = pairs.NewMatrix(len(t.positions))
	t.rests = make([][]valuePair, len(t.positions))
	for _, c := range s.components {
		search, err := s.pairSearchOf(ctx, c, 3)
		if err != nil {
			return nil, err
		}
		t.include(search)
	}
	for _, rests := range t.rests {
		slices.Sort(rests)
	}
	return t, nil
}

// include adds the cores of a component.
func (t *tripleTable) include(search *pairSearch) {
	ids := make([]valueID, search.clauses.InputLiterals)
	for l := range search.live.All() {
		choice := search.choiceOf(l)
		ids[l] = t.id(search.clauses.Parameters[choice.Parameter], choice.Value)
	}
	for l := range search.live.All() {
		row := t.conflicts.Row(ids[l])
		search.eachConflict(sat.Literal(l), func(other int) { row.Add(int(ids[other])) })
	}
	for _, literals := range search.triples {
		a, b, c := ascending(ids[literals[0]], ids[literals[1]], ids[literals[2]])
		t.starts.Row(a).Add(int(b))
		t.rests[a] = append(t.rests[a], pairOf(b, c))
	}
}

func ascending(a, b, c valueID) (least, middle, greatest valueID) {
	least, greatest = min(a, b, c), max(a, b, c)
	return least, a + b + c - least - greatest, greatest
}

func (t *tripleTable) binds(parameter int) bool { return t.first[parameter] != unbound }

func (t *tripleTable) id(parameter int, value model.Code) valueID {
	if !t.binds(parameter) {
		return unbound
	}
	return t.first[parameter] + valueID(value)
}

func (t *tripleTable) conflict(a, b valueID) bool { return t.conflicts.Row(a).Has(int(b)) }

// isCore reports whether three values, in any order, are a core.
func (t *tripleTable) isCore(a, b, c valueID) bool {
	a, b, c = ascending(a, b, c)
	if !t.starts.Row(a).Has(int(b)) {
		return false
	}
	_, found := slices.BinarySearch(t.rests[a], pairOf(b, c))
	return found
}

// excludeLasts takes one from the count of a last parameter for each of its feasible
// values that a feasible pair, in scan order, cannot go with. The counts are by position,
// and the values of the last parameters are those from an ID on.
func (t *tripleTable) excludeLasts(a, b, from valueID, counts []int64) {
	ofA, ofB := t.conflicts.Row(a), t.conflicts.Row(b)
	mask := ^uint64(0) << (from & 63)
	for w := int(from >> 6); w < len(ofA); w++ {
		for word := (ofA[w] | ofB[w]) & mask; word != 0; word &= word - 1 {
			counts[t.positions[w<<6|bits.TrailingZeros64(word)]]--
		}
		mask = ^uint64(0)
	}
	if !t.starts.Row(a).Has(int(b)) {
		return
	}
	// A core holds no smaller one, so none of these was counted above.
	rests := t.rests[a]
	at, _ := slices.BinarySearch(rests, pairOf(b, 0))
	for ; at < len(rests) && rests[at].first() == b; at++ {
		counts[t.positions[rests[at].second()]]--
	}
}

// countTriples is Count for a prefix of two, from the tripleTable.
func (c *Counter) countTriples(p, q int) []int64 {
	t := c.triples
	firstPosition := c.layout.Position(q) + 1
	counts := c.counts[firstPosition:]
	c.feasiblePairs = c.feasiblePairs[:0]
	feasiblePairs := c.values[p].positive * c.values[q].positive
	if t.binds(p) || t.binds(q) {
		c.listFeasiblePairs(p, q)
		feasiblePairs = int64(len(c.feasiblePairs))
	}
	for i, ofLast := range c.valuesInOrder[firstPosition:][:len(counts)] {
		counts[i] = feasiblePairs * ofLast.positive
	}
	for _, pair := range c.feasiblePairs {
		t.excludeLasts(pair.first(), pair.second(), t.end[q], c.counts)
	}
	return counts
}

func (c *Counter) listFeasiblePairs(p, q int) {
	t := c.triples
	for u, classOfU := range c.classes[p] {
		for v, classOfV := range c.classes[q] {
			a, b := t.id(p, model.Code(u)), t.id(q, model.Code(v))
			if classOfU+classOfV == positive && !t.conflict(a, b) {
				c.feasiblePairs = append(c.feasiblePairs, pairOf(a, b))
			}
		}
	}
}

// feasibleTriples is Feasible for a set of three, in any order, from the tripleTable. The ranks start empty.
func (c *Counter) feasibleTriples(set []int, ranks bitset.Set) {
	t := c.triples
	lasts := c.classes[set[2]]
	rank := 0
	for u, classOfU := range c.classes[set[0]] {
		a := t.id(set[0], model.Code(u))
		ofA := t.conflicts.Row(a)
		for v, classOfV := range c.classes[set[1]] {
			b := t.id(set[1], model.Code(v))
			ofB := t.conflicts.Row(b)
			if classOfU+classOfV == positive && !ofA.Has(int(b)) {
				for w, classOfW := range lasts {
					last := t.id(set[2], model.Code(w))
					if classOfW == positive && !ofA.Has(int(last)) && !ofB.Has(int(last)) && !t.isCore(a, b, last) {
						ranks.Add(rank + w)
					}
				}
			}
			rank += len(lasts)
		}
	}
}
