// Package waived finds the tuples that contain a waiver, one prefix at a time.
package waived

import (
	"encoding/binary"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/model"
)

// Index holds waivers by their parameters. It is safe for concurrent use.
type Index struct {
	layout  *tuples.Layout
	waivers []model.Tuple
	// byFirst holds the groups by the parameter of theirs that is scanned first.
	byFirst [][]*group
	// singles are the groups of one parameter.
	singles []*group
	// ofAll is the group of the empty waivers, or nil.
	ofAll *group
}

// group is the waivers of one set of parameters.
type group struct {
	parameters []int // in scan order
	waivers    []int
}

// NewIndex takes for each waiver the values that a tuple must contain. A nil one waives
// nothing, and an empty one everything. The index is nil if all are nil.
func NewIndex(layout *tuples.Layout, waivers []model.Tuple) *Index {
	x := &Index{layout: layout, waivers: waivers, byFirst: make([][]*group, len(layout.Sizes))}
	groups := map[string]*group{}
	var key []byte
	for w, waiver := range waivers {
		if waiver == nil {
			continue
		}
		key = key[:0]
		for _, c := range waiver {
			key = binary.AppendUvarint(key, uint64(c.Parameter))
		}
		g := groups[string(key)]
		if g == nil {
			g = x.addGroup(waiver)
			groups[string(key)] = g
		}
		g.waivers = append(g.waivers, w)
	}
	if len(groups) == 0 {
		return nil
	}
	return x
}

func (x *Index) addGroup(waiver model.Tuple) *group {
	g := &group{parameters: x.layout.InOrder(waiver.Parameters())}
	if len(waiver) == 0 {
		x.ofAll = g
		return g
	}
	first := g.parameters[0]
	x.byFirst[first] = append(x.byFirst[first], g)
	if len(waiver) == 1 {
		x.singles = append(x.singles, g)
	}
	return g
}

// groupsWithin returns the groups that have no parameter outside a set.
func (x *Index) groupsWithin(set []int) (groups []*group) {
	if x.ofAll != nil {
		groups = append(groups, x.ofAll)
	}
	isOutside := func(p int) bool { return !slices.Contains(set, p) }
	for _, p := range set {
		for _, g := range x.byFirst[p] {
			if !slices.ContainsFunc(g.parameters, isOutside) {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// Matching returns the numbers of the waivers that a tuple contains, in order. The index may be nil.
func (x *Index) Matching(tuple model.Tuple) (waivers []int) {
	if x == nil {
		return nil
	}
	isLacking := func(c model.Choice) bool { return !slices.Contains(tuple, c) }
	for _, g := range x.groupsWithin(tuple.Parameters()) {
		for _, w := range g.waivers {
			if !slices.ContainsFunc(x.waivers[w], isLacking) {
				waivers = append(waivers, w)
			}
		}
	}
	slices.Sort(waivers)
	return waivers
}

// Tuples returns what the index was made of.
func (x *Index) Tuples() []model.Tuple { return x.waivers }

// Marker marks the waived tuples of the sets of one prefix at a time. It is not safe for concurrent use.
type Marker struct {
	expander

	inPrefix []*group   // the groups whose parameters are all in the prefix
	withLast [][]*group // by last parameter: the further groups that apply with it
	partners []int      // the last parameters that have any
}

// NewMarker returns a Marker that is yet to be aimed.
func (x *Index) NewMarker() *Marker {
	return &Marker{expander: expander{Index: x}, withLast: make([][]*group, len(x.layout.Sizes))}
}

// Aim takes a prefix in scan order, and returns the last parameters with which some waiver applies.
func (m *Marker) Aim(prefix []int) (lasts []int) {
	for _, p := range m.partners {
		m.withLast[p] = m.withLast[p][:0]
	}
	m.partners = m.partners[:0]
	m.inPrefix = m.inPrefix[:0]
	if m.ofAll != nil {
		m.inPrefix = append(m.inPrefix, m.ofAll)
	}
	lasts = m.layout.Lasts(prefix)
	firstLast := m.layout.Position(lasts[0])
	for _, p := range prefix {
		for _, g := range m.byFirst[p] {
			m.place(g, prefix, firstLast)
		}
	}
	for _, g := range m.singles {
		if p := g.parameters[0]; m.layout.Position(p) >= firstLast {
			m.addPartner(p, g)
		}
	}
	if len(m.inPrefix) > 0 {
		return lasts
	}
	return m.partners
}

// place notes a group if the prefix holds all its parameters, or all but one that can come last.
func (m *Marker) place(g *group, prefix []int, firstLast int) {
	final := len(g.parameters) - 1
	for _, p := range g.parameters[:final] {
		if !slices.Contains(prefix, p) {
			return
		}
	}
	switch p := g.parameters[final]; {
	case m.layout.Position(p) >= firstLast:
		m.addPartner(p, g)
	case slices.Contains(prefix, p):
		m.inPrefix = append(m.inPrefix, g)
	}
}

func (m *Marker) addPartner(last int, g *group) {
	if len(m.withLast[last]) == 0 {
		m.partners = append(m.partners, last)
	}
	m.withLast[last] = append(m.withLast[last], g)
}

// Applies reports whether some waiver applies to the prefix followed by last.
func (m *Marker) Applies(last int) bool { return len(m.inPrefix)+len(m.withLast[last]) > 0 }

// Mark adds to waived the ranks among gaps that contain a waiver. The set is the prefix followed by
// a last parameter. If byWaiver is not nil, each waiver's entry grows by the gaps that contain it.
func (m *Marker) Mark(set []int, gaps, waived bitset.Set, byWaiver []int64) {
	m.start(set)
	m.mark(m.inPrefix, gaps, waived, byWaiver)
	m.mark(m.withLast[set[len(set)-1]], gaps, waived, byWaiver)
}

// MarkSet is Marker.Mark for a single set, whose parameters may be in any order.
func (x *Index) MarkSet(set []int, gaps, waived bitset.Set) {
	e := expander{Index: x}
	e.start(set)
	e.mark(x.groupsWithin(set), gaps, waived, nil)
}

// expander goes through the ranks of the tuples of a set that contain each waiver.
type expander struct {
	*Index
	set []int
	// strides holds, by place in the set, what its next value adds to a rank.
	strides []int
	offsets []int
}

func (e *expander) start(set []int) {
	e.set = set
	e.strides = append(e.strides[:0], set...)
	span := 1
	for i, p := range slices.Backward(set) {
		e.strides[i] = span
		span *= e.layout.Sizes[p]
	}
}

func (e *expander) mark(groups []*group, gaps, waived bitset.Set, byWaiver []int64) {
	for _, g := range groups {
		e.setOffsetsBeside(g)
		for _, w := range g.waivers {
			count := e.markWaiver(e.waivers[w], gaps, waived)
			if byWaiver != nil {
				byWaiver[w] += count
			}
		}
	}
}

// setOffsetsBeside lists what each combination of the set's parameters outside a group adds to a rank.
func (e *expander) setOffsetsBeside(g *group) {
	e.offsets = append(e.offsets[:0], 0)
	for i, p := range e.set {
		if slices.Contains(g.parameters, p) {
			continue
		}
		earlier := e.offsets
		for v := 1; v < e.layout.Sizes[p]; v++ {
			for _, offset := range earlier {
				e.offsets = append(e.offsets, offset+v*e.strides[i])
			}
		}
	}
}

func (e *expander) markWaiver(waiver model.Tuple, gaps, waived bitset.Set) (count int64) {
	base := 0
	for _, c := range waiver {
		base += e.strides[slices.Index(e.set, c.Parameter)] * int(c.Value)
	}
	for _, offset := range e.offsets {
		rank := base + offset
		isGap := gaps[rank>>6] >> (rank & 63) & 1 // with no branch, which would be unpredictable
		waived[rank>>6] |= isGap << (rank & 63)
		count += int64(isGap)
	}
	return count
}
