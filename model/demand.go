package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
)

// Group gives some parameters a strength of their own.
type Group struct {
	Parameters []int // ascending
	Strength   int   // 0 means that of the whole suite
	// SubModel marks PICT's "{A, B, C} @ n". Besides asking for the n-tuples
	// inside it, a sub-model excuses tuples with more than n of its parameters.
	SubModel bool
}

// ParseGroup reads parameters with a strength of their own, written as "A,B,C@3".
func (m *Model) ParseGroup(text string) (g Group, err error) {
	at := strings.LastIndex(text, "@")
	if g.Strength, err = strconv.Atoi(strings.TrimSpace(text[at+1:])); at < 0 || err != nil || g.Strength < 1 {
		return g, fmt.Errorf("%s is not of the form A,B,C@3", words.Quote(text))
	}
	for name := range strings.SplitSeq(strings.Trim(text[:at], " {}"), ",") {
		p, err := m.FindInput(name)
		if err != nil {
			return g, err
		}
		g.Parameters = append(g.Parameters, p)
	}
	if g.Parameters = slices.Compact(slices.Sorted(slices.Values(g.Parameters))); g.Strength > len(g.Parameters) {
		return g, fmt.Errorf("%s: %s cannot have strength %d", words.Quote(text), words.Count(len(g.Parameters), "parameter"), g.Strength)
	}
	return g, nil
}

// Demand says which sets of parameters a generated suite must cover: at
// strength t, as changed by groups and by parameters with their own strength.
// It never changes the denominator of plain t-way coverage.
type Demand struct {
	strength  int
	strengths []int // by input
	groups    []Group
}

// Demand returns what the model asks for at strength t, with any further groups.
func (m *Model) Demand(t int, further ...Group) *Demand {
	inputs := m.Inputs()
	d := &Demand{strength: t, strengths: make([]int, len(inputs))}
	for p := range inputs {
		d.strengths[p] = t
		if own := inputs[p].Strength; own > 0 {
			d.strengths[p] = min(own, len(inputs))
		}
	}
	for _, g := range slices.Concat(m.Groups, further) {
		if g.Strength == 0 {
			g.Strength = t
		}
		g.Strength = min(g.Strength, len(g.Parameters))
		d.groups = append(d.groups, g)
	}
	return d
}

// Plain reports whether exactly the sets of t parameters are asked for.
func (d *Demand) Plain() bool {
	return len(d.groups) == 0 && !slices.ContainsFunc(d.strengths, func(s int) bool { return s != d.strength })
}

// Groups returns the groups, each with its strength settled.
func (d *Demand) Groups() []Group { return d.groups }

// Layer is a size of set that is asked for, with the parameters that such sets can hold.
type Layer struct {
	Strength   int
	Parameters []int // ascending

	demand  *Demand
	earlier []Layer // of the same strength
	all     bool    // whether it owns every set of the model's inputs
}

// WholeLayer is the layer of every set inside a group.
func WholeLayer(g Group) Layer { return Layer{Strength: g.Strength, Parameters: g.Parameters} }

// Whole reports whether the layer owns every set of its parameters.
func (l *Layer) Whole() bool { return l.all || l.demand == nil }

// Layers returns where to find the sets that are asked for.
func (d *Demand) Layers() (layers []Layer) {
	add := func(strength int, pool []int) {
		layer := Layer{Strength: strength, Parameters: pool, demand: d, all: d.Plain()}
		for _, other := range layers {
			if other.Strength == strength && inside(pool, other.Parameters) >= strength {
				layer.earlier = append(layer.earlier, other)
			}
		}
		if len(pool) >= strength && !layer.heldEarlier(pool) {
			layers = append(layers, layer)
		}
	}
	for _, strength := range slices.Compact(slices.Sorted(slices.Values(d.strengths))) {
		var pool []int
		for p, own := range d.strengths {
			if own <= strength {
				pool = append(pool, p)
			}
		}
		add(strength, pool)
	}
	for _, g := range d.groups {
		add(g.Strength, g.Parameters)
	}
	return layers
}

func (l *Layer) heldEarlier(set []int) bool {
	return slices.ContainsFunc(l.earlier, func(other Layer) bool { return inside(set, other.Parameters) == len(set) })
}

// Owns reports whether a set is asked for, and belongs to this layer and no earlier one.
func (l *Layer) Owns(set []int) bool { return l.all || l.ownsSome(set) }

func (l *Layer) ownsSome(set []int) bool {
	return inside(set, l.Parameters) == len(set) && (l.demand == nil || l.demand.asks(set) && !l.heldEarlier(set))
}

// inside counts the members of set that are in an ascending pool.
func inside(set, pool []int) (n int) {
	for _, p := range set {
		if _, found := slices.BinarySearch(pool, p); found {
			n++
		}
	}
	return n
}

// asks reports whether every feasible tuple of a set of parameters is required.
func (d *Demand) asks(set []int) bool {
	excused := false
	for _, g := range d.groups {
		shared := inside(set, g.Parameters)
		if shared == len(set) && shared == g.Strength {
			return true
		}
		excused = excused || g.SubModel && shared > g.Strength
	}
	// As in PICT, a parameter of strength n is combined with any n-1 others of no greater strength.
	strongest := 0
	for _, p := range set {
		strongest = max(strongest, d.strengths[p])
	}
	return !excused && strongest == len(set)
}
