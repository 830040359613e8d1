package model

import (
	"maps"
	"slices"
)

// Group gives some parameters a strength of their own.
type Group struct {
	Parameters []int // ascending
	Strength   int   // 0 means that of the whole suite
	// SubModel marks PICT's "{A, B, C} @ n". Besides asking for the n-tuples
	// inside it, a sub-model excuses tuples with more than n of its parameters.
	SubModel bool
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
	Parameters []int
}

// Layers returns where to look for the sets that are asked for, smallest first.
func (d *Demand) Layers() []Layer {
	pools := map[int][]int{}
	for _, strength := range slices.Compact(slices.Sorted(slices.Values(d.strengths))) {
		for p, own := range d.strengths {
			if own <= strength {
				pools[strength] = append(pools[strength], p)
			}
		}
	}
	for _, g := range d.groups {
		pools[g.Strength] = append(pools[g.Strength], g.Parameters...)
	}
	var layers []Layer
	for _, strength := range slices.Sorted(maps.Keys(pools)) {
		pool := slices.Compact(slices.Sorted(slices.Values(pools[strength])))
		if strength > 0 && len(pool) >= strength {
			layers = append(layers, Layer{strength, pool})
		}
	}
	return layers
}

// Asks reports whether every feasible tuple of a set of parameters is required.
func (d *Demand) Asks(set []int) bool {
	excused := false
	for _, g := range d.groups {
		inside := 0
		for _, p := range set {
			if _, found := slices.BinarySearch(g.Parameters, p); found {
				inside++
			}
		}
		if inside == len(set) && inside == g.Strength {
			return true
		}
		excused = excused || g.SubModel && inside > g.Strength
	}
	// As in PICT, a parameter of strength n is combined with any n-1 others of no greater strength.
	strongest := 0
	for _, p := range set {
		strongest = max(strongest, d.strengths[p])
	}
	return !excused && strongest == len(set)
}
