package metrics

import (
	"context"
	"math"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/weights"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

// Weighed is coverage at one strength in which tuples count by their weight. Each share
// is a mean over the parameter sets of a share within the set, and the four add up to 1.
type Weighed struct {
	Strength int `json:"t"`
	// Covered is 1 only if nothing that has weight is left. Missing is feasible, but not covered.
	Covered float64 `json:"covered"`
	Missing float64 `json:"missing"`
	// Forbidden and Outside are uses that no valid test can cover: their tuple is
	// infeasible, or has a value outside the model.
	Forbidden float64 `json:"forbidden"`
	Outside   float64 `json:"outside"`
	// Sets counts the parameter sets in the mean, and EmptySets those that are left
	// out since nothing in them has weight. With no Sets, every share is 0.
	Sets      int64 `json:"sets"`
	EmptySets int64 `json:"empty_sets"`
	// Heaviest holds the first of what HeaviestGaps returns.
	Heaviest []WeighedGap `json:"-"`
}

// maxHeaviest is the length of Weighed.Heaviest.
const maxHeaviest = 10

// Percent is Covered, rounded down as Count.Percent is.
func (w Weighed) Percent() string {
	if w.Sets == 0 {
		return "n/a"
	}
	return Percent(w.Covered)
}

// Weigh measures strength t by a weighing. Parameters narrow the sets as for Coverage.
//
// A use with a blank has no tuple in the sets of that parameter, and is left out of
// those alone. One that no valid test could cover counts, and is not covered. Waivers change no share.
func (a *Audit) Weigh(ctx context.Context, w coded.Weighing, t int, parameters ...int) (Weighed, error) {
	type part struct {
		sums     splitSums
		heaviest gapList
	}
	newPart := func() *part { return &part{heaviest: a.newGapList(w, maxHeaviest)} }
	parts, err := sweepWeighed(ctx, a, w, t, parameters, newPart, func(p *part, set *weighedSet) {
		p.sums.add(set.split)
		p.heaviest.gather(set)
	})
	if err != nil {
		return Weighed{}, err
	}
	total := newPart()
	for _, p := range parts {
		total.sums.merge(p.sums)
		total.heaviest.merge(p.heaviest)
	}
	result := total.sums.means(t)
	result.Heaviest = total.heaviest.sorted()
	return result, nil
}

// splitSums adds up the shares of parameter sets.
type splitSums struct {
	covered, missing, forbidden, outside shareSum
	sets, emptySets                      int64
}

func (s *splitSums) add(split weights.Split) {
	total := split.Total()
	if total == 0 {
		s.emptySets++
		return
	}
	s.sets++
	s.covered.add(split.Covered / total)
	s.missing.add(split.Missing / total)
	s.forbidden.add(split.Forbidden / total)
	s.outside.add(split.Outside / total)
}

func (s *splitSums) merge(other splitSums) {
	s.covered.merge(other.covered)
	s.missing.merge(other.missing)
	s.forbidden.merge(other.forbidden)
	s.outside.merge(other.outside)
	s.sets += other.sets
	s.emptySets += other.emptySets
}

func (s *splitSums) means(t int) Weighed {
	w := Weighed{
		Strength:  t,
		Covered:   s.covered.mean(s.sets),
		Missing:   s.missing.mean(s.sets),
		Forbidden: s.forbidden.mean(s.sets),
		Outside:   s.outside.mean(s.sets),
		Sets:      s.sets,
		EmptySets: s.emptySets,
	}
	var nothing shareSum
	if s.missing != nothing || s.forbidden != nothing || s.outside != nothing {
		// What is left may be too light to show in the sum.
		w.Covered = min(w.Covered, math.Nextafter(1, 0))
	}
	return w
}

// weighedSet is a parameter set with its weights, and what the suite covers of it.
type weighedSet struct {
	parameters []int // in scan order
	count      Count
	weights    *weights.Distribution
	missing    bitset.Set // ranks
	waived     bitset.Set // those of them that are not listed; nil if there are none
	split      weights.Split
}

// sweepWeighed is sweep for the sets of a scope with their weights. Gather must not keep a set.
func sweepWeighed[T any](
	ctx context.Context, a *Audit, w coded.Weighing, t int, parameters []int,
	start func() T,
	gather func(T, *weighedSet),
) ([]T, error) {
	sc, err := a.scope(t, parameters)
	if err != nil {
		return nil, err
	}
	weighing := weights.Scope{Model: a.model, Layout: a.space.Layout, Pool: sc.pool, Strength: t}
	if err := a.checkWeighable(w, weighing); err != nil {
		return nil, err
	}
	newCounter, err := a.prepare(ctx, sc, tuples.KeepTuples)
	if err != nil {
		return nil, err
	}
	progress := func(done float64) { a.options.report("weighing "+words.Tuples(t), done) }
	var results []T
	err = weights.Sweep(ctx, w, weighing, progress, func() weights.Visit {
		counter := newCounter()
		result := start()
		results = append(results, result)
		return func(prefix, lasts []int, sets []weights.Distribution) {
			if !sc.reaches(prefix) {
				return
			}
			counter.Measure(prefix)
			for j, last := range lasts {
				if i := counter.IndexOf(last); sc.holds(counter, i) {
					gather(result, newWeighedSet(counter, i, &sets[j]))
				}
			}
		}
	})
	return results, err
}

func newWeighedSet(counter *space.SetCounter, i int, d *weights.Distribution) *weighedSet {
	waived := counter.Waived(i)
	missing := counter.Missing(i)
	split := d.Split(counter.Seen(i), missing)
	return &weighedSet{parameters: counter.Set(i), count: countOf(counter, i), weights: d, missing: missing, waived: waived, split: split}
}

// checkWeighable refuses a weighing of another model, or one that would not end in reasonable time.
func (a *Audit) checkWeighable(w coded.Weighing, sc weights.Scope) error {
	if err := w.Check(a.model); err != nil {
		return err
	}
	seconds := weights.Nanoseconds(w, sc) / 1e9
	if seconds > maxSeconds && !a.options.NoLimit {
		return remedy.Ask("too big: weighing strength %d over %s is about %s of work; lower the strength or leave out parameters",
			sc.Strength, words.Count(len(sc.Pool), "parameter"), roughly(seconds)).With(remedy.NoLimit.Set("", "to run it anyway"))
	}
	return nil
}
