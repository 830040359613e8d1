package metrics

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
)

// Sets gives the coverage of every set of t parameters to visit, which must not keep its Parameters.
func (a *Audit) Sets(ctx context.Context, t int, visit func(SetCoverage) error) error {
	sc, err := a.scope(t, nil)
	if err != nil {
		return err
	}
	var set []int
	return a.walk(ctx, sc, a.countMode(), func(counter *space.SetCounter, i int) error {
		coverage := setCoverageOf(counter, i)
		set = append(set[:0], coverage.Parameters...)
		slices.Sort(set)
		coverage.Parameters = set
		return visit(coverage)
	})
}

// Pairs returns, for every two parameters, the coverage of the t-tuples that involve both.
func (a *Audit) Pairs(ctx context.Context, t int) ([]SetCoverage, error) {
	n := len(a.space.Layout.Sizes)
	sc, err := a.scope(t, nil)
	switch {
	case err != nil:
		return nil, err
	case t < 2:
		return nil, errors.New("coverage by pair of parameters needs a strength of 2 or more, and so at least two parameters")
	case n > maxPairedParameters:
		return nil, fmt.Errorf("coverage by pair of parameters is given for up to %s of them; leave some out", words.Number(maxPairedParameters))
	}
	newPart := func(*space.SetCounter) pairCounts {
		part := pairCounts{n: n, counts: make([]Count, n*n)}
		if a.waived != nil {
			part.waived = make([]int64, n*n)
		}
		return part
	}
	parts, err := sweep(ctx, a, sc, a.countMode(), newPart, pairCounts.gather)
	if err != nil {
		return nil, err
	}
	var pairs []SetCoverage
	for p := range n {
		for q := p + 1; q < n; q++ {
			pair := SetCoverage{Parameters: []int{p, q}}
			for _, part := range parts {
				pair.add(*part.at(p, q))
				pair.add(*part.at(q, p))
				if part.waived != nil {
					pair.Waived += part.waived[p*n+q] + part.waived[q*n+p]
				}
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs, nil
}

// pairCounts is an n × n table. The count of two parameters is split between their two cells.
type pairCounts struct {
	n      int
	counts []Count
	waived []int64 // nil without waivers
}

func (c pairCounts) at(p, q int) *Count { return &c.counts[p*c.n+q] }

// gather adds each set of one prefix to every pair of its parameters.
func (c pairCounts) gather(counter *space.SetCounter) {
	prefix := counter.Prefix()
	for position, p := range prefix {
		var sum Count
		for i, last := range counter.Lasts {
			count := countOf(counter, i)
			c.at(p, last).add(count)
			sum.add(count)
		}
		for _, q := range prefix[:position] {
			c.at(p, q).add(sum)
		}
	}
	for _, last := range counter.Waivable {
		set := setCoverageOf(counter, counter.IndexOf(last))
		for position, p := range set.Parameters {
			for _, q := range set.Parameters[:position] {
				c.waived[p*c.n+q] += set.Waived
			}
		}
	}
}

// Completeness is NIST's (p,t)-completeness: for each level of coverage p, how
// many parameter sets reach it.
type Completeness struct {
	Strength int
	Sets     int64
	Steps    []Step // one per level that occurs, highest first
}

// Step says that Sets parameter sets have a coverage of Level or more.
type Step struct {
	Level Count // in lowest terms
	Sets  int64
}

// Completeness returns how many sets of t parameters reach each level of coverage.
func (a *Audit) Completeness(ctx context.Context, t int) (Completeness, error) {
	sc, err := a.scope(t, nil)
	if err != nil {
		return Completeness{}, err
	}
	type histogram map[Count]int64 // how many sets have each count
	newPart := func(*space.SetCounter) histogram { return histogram{} }
	parts, err := sweep(ctx, a, sc, tuples.CountOnly, newPart, func(part histogram, counter *space.SetCounter) {
		for i := range counter.Lasts {
			part[countOf(counter, i)]++
		}
	})
	if err != nil {
		return Completeness{}, err
	}
	setsAt := histogram{}
	for _, part := range parts {
		for count, sets := range part {
			setsAt[count.lowestTerms()] += sets
		}
	}
	levels := slices.SortedFunc(maps.Keys(setsAt), compareRatios)
	result := Completeness{Strength: t}
	for _, level := range slices.Backward(levels) {
		result.Sets += setsAt[level]
		result.Steps = append(result.Steps, Step{Level: level, Sets: result.Sets})
	}
	return result, nil
}
