package space

import (
	"bytes"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/model"
)

// class is how many negative values a value or tuple holds, so that classes add
// up. Anything infeasible counts as two.
type class = byte

const (
	positive class = iota
	negative
	infeasible
)

// tally counts feasible tuples by class.
type tally struct{ positive, negative int64 }

func tallyOf(classes []class) tally {
	return tally{int64(bytes.Count(classes, []byte{positive})), int64(bytes.Count(classes, []byte{negative}))}
}

// times combines the tuples of two sets that no core connects.
func (a tally) times(b tally) tally {
	return tally{a.positive * b.positive, a.positive*b.negative + a.negative*b.positive}
}

func (a tally) total() int64 { return a.positive + a.negative }

// Counter counts the feasible tuples of one prefix at a time, as
// tuples.Scanner does the covered ones. It is not safe for concurrent use.
type Counter struct {
	*Exclusions
	prefix   []int
	within   []*coreSet   // those inside the prefix
	withLast [][]*coreSet // by parameter: those that it would complete
	partners []int        // the parameters that have any
	counts   []int64

	tiedPrefix, set, bound []int
	key                    []byte
	applying               []*coreSet
	table                  []class // by rank
	strides                []int   // by parameter
	open                   []int
}

// NewCounter returns a Counter for sets no larger than the strength that the exclusions were found for.
func (x *Exclusions) NewCounter() *Counter {
	n := len(x.live)
	return &Counter{Exclusions: x, withLast: make([][]*coreSet, n), counts: make([]int64, n), strides: make([]int, n)}
}

// Feasible returns the ranks of the feasible tuples of one set, which must pass CheckSpan.
func (x *Exclusions) Feasible(set []int) bitset.Set {
	c := x.NewCounter()
	c.Aim(set[:len(set)-1])
	return c.Feasible(set[len(set)-1], nil)
}

// Aim sets the prefix, whose parameters may be in any order.
func (c *Counter) Aim(prefix []int) {
	for _, p := range c.partners {
		c.withLast[p] = c.withLast[p][:0]
	}
	c.prefix, c.within, c.partners, c.tiedPrefix = append(c.prefix[:0], prefix...), c.within[:0], c.partners[:0], c.tiedPrefix[:0]
	if len(c.sets) == 0 {
		return
	}
	for _, p := range prefix {
		if c.tied[p] {
			c.tiedPrefix = append(c.tiedPrefix, p)
		}
	}
	slices.Sort(c.tiedPrefix)
	for subset := range 1 << len(c.tiedPrefix) {
		c.key = c.key[:0]
		for i, p := range c.tiedPrefix {
			if subset>>i&1 != 0 {
				c.key = appendKey(c.key, p)
			}
		}
		if set := c.sets[string(c.key)]; set != nil {
			c.within = append(c.within, set)
		}
		for _, partner := range c.with[string(c.key)] {
			if len(c.withLast[partner.parameter]) == 0 {
				c.partners = append(c.partners, partner.parameter)
			}
			c.withLast[partner.parameter] = append(c.withLast[partner.parameter], partner.set)
		}
	}
}

// Count aims at a prefix in scan order, and returns the number of feasible
// tuples for each of its last parameters. The result holds until the next Count.
func (c *Counter) Count(prefix []int) []int64 {
	c.Aim(prefix)
	lasts := c.layout.Lasts(prefix)
	counts := c.counts[:len(lasts)]
	base := c.tally(c.prefix, c.within)
	for i, live := range c.liveInOrder[len(c.live)-len(lasts):][:len(counts)] {
		counts[i] = base.times(live).total()
	}
	exceptions := c.partners
	if anySoft(c.within) {
		exceptions = lasts
	}
	for _, last := range exceptions {
		if i := c.layout.Position(last) - (len(c.live) - len(lasts)); i >= 0 {
			counts[i] = c.tally(c.extend(last)).total()
		}
	}
	return counts
}

func anySoft(sets []*coreSet) bool {
	return slices.ContainsFunc(sets, func(set *coreSet) bool { return set.soft })
}

// extend returns the prefix followed by last, and the cores inside it.
func (c *Counter) extend(last int) ([]int, []*coreSet) {
	c.set = append(append(c.set[:0], c.prefix...), last)
	c.applying = append(append(c.applying[:0], c.within...), c.withLast[last]...)
	return c.set, c.applying
}

// tally goes through the tuples of the parameters that cores bind, and multiplies by the others.
func (c *Counter) tally(set []int, sets []*coreSet) tally {
	unbound, soft := tally{positive: 1}, anySoft(sets)
	c.bound = c.bound[:0]
	for _, p := range set {
		if soft || slices.ContainsFunc(sets, func(s *coreSet) bool { return holds(s.cores[0].Tuple, p) }) {
			c.bound = append(c.bound, p)
		} else {
			unbound = unbound.times(c.live[p])
		}
	}
	if len(sets) == 0 {
		return unbound
	}
	return unbound.times(tallyOf(c.classify(c.bound, sets)))
}

func holds(t model.Tuple, parameter int) bool {
	return slices.ContainsFunc(t, func(c model.Choice) bool { return c.Parameter == parameter })
}

// classify returns the class of every tuple of a set, by rank.
func (c *Counter) classify(set []int, sets []*coreSet) []class {
	c.table = slices.Grow(c.table[:0], c.layout.Span(set))[:c.layout.Span(set)]
	table, span := c.table, 1
	table[0] = positive
	for _, p := range slices.Backward(set) {
		c.strides[p] = span
		// The first block is read for every value, so it is written last.
		for v, valueClass := range slices.Backward(c.classes[p]) {
			block := table[v*span:][:span]
			for i, rest := range table[:span] {
				block[i] = min(rest+valueClass, infeasible)
			}
		}
		span *= len(c.classes[p])
	}
	for _, s := range sets {
		c.open = c.open[:0]
		for _, p := range set {
			if !holds(s.cores[0].Tuple, p) {
				c.open = append(c.open, p)
			}
		}
		for _, core := range s.cores {
			rank := 0
			for _, choice := range core.Tuple {
				rank += c.strides[choice.Parameter] * int(choice.Value)
			}
			c.exclude(core, rank, c.open)
		}
	}
	return table
}

// exclude marks a core as infeasible with every value of the open parameters.
func (c *Counter) exclude(core *Core, rank int, open []int) {
	if len(open) == 0 {
		c.table[rank] = infeasible
		return
	}
	p := open[0]
	lifts, stride := core.Soft && c.componentOf[p] == core.component, c.strides[p]
	for v, valueClass := range c.classes[p] {
		switch {
		case lifts && valueClass == negative:
		case len(open) == 1:
			c.table[rank+v*stride] = infeasible
		default:
			c.exclude(core, rank+v*stride, open[1:])
		}
	}
}

// Feasible returns the ranks of the feasible tuples of the prefix followed by
// last, in the memory of ranks. The set must pass CheckSpan.
func (c *Counter) Feasible(last int, ranks bitset.Set) bitset.Set {
	set, sets := c.extend(last)
	span := c.layout.Span(set)
	ranks = ranks.Reset(span)
	if len(sets) == 0 && c.tally(set, nil).total() == int64(span) {
		ranks.Fill(span)
		return ranks
	}
	for rank, class := range c.classify(set, sets) {
		ranks[rank>>6] |= uint64(^class>>1&1) << (rank & 63)
	}
	return ranks
}
