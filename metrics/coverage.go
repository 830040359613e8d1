package metrics

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
)

func (c *Count) add(other Count) {
	c.Covered += other.Covered
	c.Feasible += other.Feasible
}

// compareRatios orders counts by their exact coverage.
func compareRatios(a, b Count) int {
	highA, lowA := bits.Mul64(uint64(a.Covered), uint64(b.Feasible))
	highB, lowB := bits.Mul64(uint64(b.Covered), uint64(a.Feasible))
	if highA != highB {
		return cmp.Compare(highA, highB)
	}
	return cmp.Compare(lowA, lowB)
}

// compareWeakness puts lower coverage first, and then more missing tuples.
func compareWeakness(a, b Count) int {
	if order := compareRatios(a, b); order != 0 {
		return order
	}
	return cmp.Compare(b.Missing(), a.Missing())
}

// Coverage measures strength t. With parameters, it looks only at the sets that
// hold them all or, if they are more than t, nothing else.
func (a *Audit) Coverage(ctx context.Context, t int, parameters ...int) (Coverage, error) {
	sc, err := a.scope(t, parameters)
	if err != nil {
		return Coverage{}, err
	}
	return a.measure(ctx, sc)
}

const weakestSets = 10

func (a *Audit) measure(ctx context.Context, sc scope) (Coverage, error) {
	layout := a.space.Layout
	start := func(*space.Gauge) *Coverage { return &Coverage{ByParameter: make([]Count, len(layout.Sizes))} }
	parts, err := sweep(ctx, a, sc, tuples.CountOnly, start, func(c *Coverage, g *space.Gauge) { c.gather(&sc, g) })
	if err != nil {
		return Coverage{}, err
	}
	total := start(nil)
	for _, part := range parts {
		total.Count.add(part.Count)
		total.Infeasible, total.Sets, total.CompleteSets = total.Infeasible+part.Infeasible, total.Sets+part.Sets, total.CompleteSets+part.CompleteSets
		total.Weakest = append(total.Weakest, part.Weakest...)
		for p, count := range part.ByParameter {
			total.ByParameter[p].add(count)
		}
	}
	// Ties go by scan order, as they did within each part, so the cores do not matter.
	slices.SortFunc(total.Weakest, func(x, y SetCoverage) int {
		return cmp.Or(compareWeakness(x.Count, y.Count),
			slices.CompareFunc(x.Parameters, y.Parameters, func(p, q int) int { return layout.Position(p) - layout.Position(q) }))
	})
	total.Strength, total.Weakest = sc.strength, total.Weakest[:min(len(total.Weakest), weakestSets)]
	for _, set := range total.Weakest {
		slices.Sort(set.Parameters)
	}
	return *total, nil
}

// gather adds the sets of one prefix. It runs once per set, so it must stay lean.
func (c *Coverage) gather(sc *scope, g *space.Gauge) {
	var sum Count
	var sets, complete, lastValues int64
	covered, feasible, sizes := g.Covered[:len(g.Lasts)], g.Feasible[:len(g.Lasts)], g.Scanner.Sizes
	bar := c.weakBar()
	for i, last := range g.Lasts {
		if !sc.holds(g, i) {
			continue
		}
		count := Count{covered[i], feasible[i]}
		sum.add(count)
		c.ByParameter[last].add(count)
		sets++
		lastValues += int64(sizes[last])
		if count.Covered == count.Feasible {
			complete++
		}
		if float64(count.Covered) <= bar*float64(count.Feasible) {
			c.considerWeak(g, i, count)
			bar = c.weakBar()
		}
	}
	for _, p := range g.Prefix() {
		c.ByParameter[p].add(sum)
	}
	c.Count.add(sum)
	c.Sets, c.CompleteSets = c.Sets+sets, c.CompleteSets+complete
	c.Infeasible += int64(g.Scanner.Span(g.Prefix()))*lastValues - sum.Feasible
}

// weakBar is a coverage above which a set is surely not among the weakest.
func (c *Coverage) weakBar() float64 {
	if len(c.Weakest) < weakestSets {
		return 1
	}
	return c.Weakest[weakestSets-1].Ratio() * (1 + 1e-12)
}

func (c *Coverage) considerWeak(g *space.Gauge, i int, count Count) {
	if count.Missing() == 0 {
		return
	}
	at := len(c.Weakest)
	for at > 0 && compareWeakness(count, c.Weakest[at-1].Count) < 0 {
		at--
	}
	if at < weakestSets {
		c.Weakest = slices.Insert(c.Weakest, at, SetCoverage{slices.Clone(g.Set(i)), count})
		c.Weakest = c.Weakest[:min(len(c.Weakest), weakestSets)]
	}
}

// Required measures the tuples that the model asks of a suite generated at
// strength t, by its sub-models and per-parameter strengths. It is false if
// those are simply all t-tuples.
func (a *Audit) Required(ctx context.Context, t int) (required Count, special bool, err error) {
	demand := a.model.Demand(t)
	if demand.Plain() {
		return Count{}, false, nil
	}
	for _, layer := range demand.Layers() {
		coverage, err := a.measure(ctx, scope{strength: layer.Strength, pool: a.space.Layout.InOrder(layer.Parameters), keeps: demand.Asks})
		if err != nil {
			return Count{}, false, err
		}
		required.add(coverage.Count)
	}
	return required, true, nil
}
