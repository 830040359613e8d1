package space

// Feasible tuples are counted from the cores, with no solver. In most sets of
// parameters no core applies, and the count is a product over the parameters.
// Otherwise a table is made of the tuples of just the parameters that cores
// bind, each core strikes out its part, and what is left is multiplied by the
// rest. Products are kept by class, since a tuple may hold only one negative value.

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

// classCounts counts feasible values or tuples by class.
type classCounts struct{ positive, negative int64 }

func countClasses(classes []class) classCounts {
	return classCounts{
		positive: int64(bytes.Count(classes, []byte{positive})),
		negative: int64(bytes.Count(classes, []byte{negative})),
	}
}

// times combines the tuples of two sets that no core connects.
func (a classCounts) times(b classCounts) classCounts {
	return classCounts{
		positive: a.positive * b.positive,
		negative: a.positive*b.negative + a.negative*b.positive,
	}
}

func (a classCounts) total() int64 { return a.positive + a.negative }

// Counter counts the feasible tuples of one prefix at a time, as
// tuples.Scanner does the covered ones. It is not safe for concurrent use.
type Counter struct {
	*Exclusions

	prefix   []int
	inPrefix []*coreSet   // the cores whose parameters are all in the prefix
	withLast [][]*coreSet // by last parameter: the further cores that apply with it
	partners []int        // the last parameters that have any
	counts   []int64

	// Memory that is reused from call to call.
	tiedPrefix, set, bound, unbound []int
	key                             []byte
	feasiblePairs                   []valuePair
	applying                        []*coreSet
	table                           []class // by rank
	strides                         []int   // by parameter: what its next value adds to a rank
}

// NewCounter returns a Counter for sets no larger than the strength that the exclusions were found for.
func (x *Exclusions) NewCounter() *Counter {
	n := len(x.values)
	return &Counter{
		Exclusions: x,
		withLast:   make([][]*coreSet, n),
		counts:     make([]int64, n),
		strides:    make([]int, n),
	}
}

// Feasible returns the ranks of the feasible tuples of one set, which must pass CheckSpan.
func (x *Exclusions) Feasible(set []int) bitset.Set {
	c := x.NewCounter()
	c.Aim(set[:len(set)-1])
	return c.Feasible(set[len(set)-1], nil)
}

// Aim sets the prefix, whose parameters may be in any order.
func (c *Counter) Aim(prefix []int) {
	c.prefix = append(c.prefix[:0], prefix...)
	for _, p := range c.partners {
		c.withLast[p] = c.withLast[p][:0]
	}
	c.partners = c.partners[:0]
	c.inPrefix = c.inPrefix[:0]
	if len(c.coreSets) > 0 {
		c.lookUpCores()
	}
}

// lookUpCores finds the cores of each subset of the prefix, alone and with one more parameter.
func (c *Counter) lookUpCores() {
	c.tiedPrefix = c.tiedPrefix[:0]
	for _, p := range c.prefix {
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
		if set := c.coreSets[string(c.key)]; set != nil {
			c.inPrefix = append(c.inPrefix, set)
		}
		for _, e := range c.extensions[string(c.key)] {
			if len(c.withLast[e.parameter]) == 0 {
				c.partners = append(c.partners, e.parameter)
			}
			c.withLast[e.parameter] = append(c.withLast[e.parameter], e.set)
		}
	}
}

// Count aims at a prefix in scan order, and returns the number of feasible
// tuples for each of its last parameters. The result holds until the next Count.
func (c *Counter) Count(prefix []int) []int64 {
	c.Aim(prefix)
	if c.triples != nil && len(prefix) == 2 {
		return c.countTriples(prefix[0], prefix[1])
	}
	lasts := c.layout.Lasts(prefix)
	firstPosition := len(c.values) - len(lasts)
	counts := c.counts[:len(lasts)]
	ofPrefix := c.countSet(c.prefix, c.inPrefix)
	for i, ofLast := range c.valuesInOrder[firstPosition:][:len(counts)] {
		counts[i] = ofPrefix.times(ofLast).total()
	}
	// The product is wrong where a core takes in the last parameter, or its negative values may lift one.
	exceptions := c.partners
	if anySoft(c.inPrefix) {
		exceptions = lasts
	}
	for _, last := range exceptions {
		if i := c.layout.Position(last) - firstPosition; i >= 0 {
			counts[i] = c.countSet(c.extend(last)).total()
		}
	}
	if len(prefix) == 1 {
		c.eachConflict(prefix[0], func(_ model.Code, other model.Choice) {
			if i := c.layout.Position(other.Parameter) - firstPosition; i >= 0 {
				counts[i]--
			}
		})
	}
	return counts
}

// eachConflict visits the infeasible pairs of a parameter that a pairSearch keeps.
func (c *Counter) eachConflict(parameter int, visit func(value model.Code, other model.Choice)) {
	search := c.pairSearchOf(parameter)
	if search == nil {
		return
	}
	for value := range model.Code(len(c.classes[parameter])) {
		search.eachConflict(search.clauses.Literal(parameter, value), func(l int) {
			other := search.choiceOf(l)
			other.Parameter = search.clauses.Parameters[other.Parameter]
			visit(value, other)
		})
	}
}

func anySoft(cores []*coreSet) bool {
	return slices.ContainsFunc(cores, func(set *coreSet) bool { return set.soft })
}

// extend returns the prefix followed by last, and the cores inside it.
func (c *Counter) extend(last int) (set []int, cores []*coreSet) {
	c.set = append(c.set[:0], c.prefix...)
	c.set = append(c.set, last)
	c.applying = append(c.applying[:0], c.inPrefix...)
	c.applying = append(c.applying, c.withLast[last]...)
	return c.set, c.applying
}

// countSet counts the feasible tuples of a set, given the cores inside it.
func (c *Counter) countSet(set []int, cores []*coreSet) classCounts {
	product := classCounts{positive: 1}
	soft := anySoft(cores)
	c.bound = c.bound[:0]
	for _, p := range set {
		if soft || slices.ContainsFunc(cores, func(s *coreSet) bool { return s.binds(p) }) {
			c.bound = append(c.bound, p)
		} else {
			product = product.times(c.values[p])
		}
	}
	if len(cores) == 0 {
		return product
	}
	return product.times(countClasses(c.classify(c.bound, cores)))
}

// classify returns the class of every tuple of a set, by rank.
func (c *Counter) classify(set []int, cores []*coreSet) []class {
	c.addUpClasses(set)
	for _, s := range cores {
		c.unbound = c.unbound[:0]
		for _, p := range set {
			if !s.binds(p) {
				c.unbound = append(c.unbound, p)
			}
		}
		for _, core := range s.cores {
			rank := 0
			for _, choice := range core.Tuple {
				rank += c.strides[choice.Parameter] * int(choice.Value)
			}
			c.exclude(core, rank, c.unbound)
		}
	}
	return c.table
}

// addUpClasses sets the strides of a set, and the table to the classes that its tuples have from their values alone.
func (c *Counter) addUpClasses(set []int) {
	size := c.layout.Span(set)
	c.table = slices.Grow(c.table[:0], size)[:size]
	table := c.table
	table[0] = positive
	span := 1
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
}

// exclude marks a core, at its rank, as infeasible with every value of the other parameters.
func (c *Counter) exclude(core *Core, rank int, others []int) {
	if len(others) == 0 {
		c.table[rank] = infeasible
		return
	}
	p := others[0]
	stride := c.strides[p]
	negativeLifts := core.Soft && c.componentOf[p] == core.component
	for v, valueClass := range c.classes[p] {
		if negativeLifts && valueClass == negative {
			continue
		}
		if len(others) == 1 { // saves a call for each tuple
			c.table[rank+v*stride] = infeasible
		} else {
			c.exclude(core, rank+v*stride, others[1:])
		}
	}
}

// Feasible returns the ranks of the feasible tuples of the prefix followed by
// last, in the memory of ranks. The set must pass CheckSpan.
func (c *Counter) Feasible(last int, ranks bitset.Set) bitset.Set {
	set, cores := c.extend(last)
	span := c.layout.Span(set)
	ranks = ranks.Reset(span)
	if c.triples != nil && len(set) == 3 && slices.ContainsFunc(set, c.triples.binds) {
		c.feasibleTriples(set, ranks)
		return ranks
	}
	if len(cores) == 0 && c.countSet(set, nil).total() == int64(span) {
		ranks.Fill(span)
	} else {
		for rank, class := range c.classify(set, cores) {
			feasible := uint64(^class >> 1 & 1) // 1 if class < infeasible, without a branch
			ranks[rank>>6] |= feasible << (rank & 63)
		}
	}
	if len(set) == 2 {
		c.removeConflicts(set[0], last, ranks)
	}
	return ranks
}

// removeConflicts takes the infeasible pairs that a pairSearch keeps out of those of two parameters.
func (c *Counter) removeConflicts(first, last int, ranks bitset.Set) {
	search := c.pairSearchOf(first)
	if search == nil || search != c.pairSearchOf(last) {
		return
	}
	size := len(c.classes[last])
	for a := range c.classes[first] {
		conflicts := search.conflicts.Row(search.clauses.Literal(first, model.Code(a)))
		for b := range size {
			if conflicts.Has(int(search.clauses.Literal(last, model.Code(b)))) {
				ranks.Remove(a*size + b)
			}
		}
	}
}
