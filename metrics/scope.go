package metrics

import (
	"fmt"
	"slices"

	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/remedy"
)

// MaxStrength is the largest strength that can be asked for.
const MaxStrength = tuples.MaxStrength

// scope is the parameter sets that a measurement goes through.
type scope struct {
	strength int
	pool     []int // the parameters that prefixes are made of, in scan order
	required []int // those that every set holds
	// keeps, if set, picks among the sets that have such a prefix.
	keeps func(set []int) bool
}

// scope selects the sets of strength t that hold all of the given parameters or,
// if those are more than t, nothing but them.
func (a *Audit) scope(t int, parameters []int) (scope, error) {
	layout := a.space.Layout
	if err := tuples.CheckStrength(t, len(layout.Sizes)); err != nil {
		return scope{}, err
	}
	for _, p := range parameters {
		if p < 0 || p >= len(layout.Sizes) {
			return scope{}, fmt.Errorf("parameter %d is not an input of the model, so it forms no tuples", p+1)
		}
	}
	sc := scope{strength: t, pool: layout.Order}
	parameters = slices.Compact(layout.InOrder(parameters))
	switch {
	case len(parameters) >= t:
		sc.pool = parameters
		sc.keeps = func(set []int) bool { return slices.Contains(parameters, set[t-1]) }
	case len(parameters) > 0:
		sc.required = parameters
		sc.keeps = func(set []int) bool { return countShared(set, parameters) == len(parameters) }
	}
	return sc, nil
}

// CheckStrength refuses, at once, a strength that the audit would. If the
// job is too big, the refusal offers any other ways that the caller has.
func (a *Audit) CheckStrength(t int, otherWays ...remedy.Setting) error {
	sc, err := a.scope(t, nil)
	if err != nil {
		return err
	}
	if a.waived != nil {
		if err := a.space.CheckSpan(sc.pool, t); err != nil {
			return fmt.Errorf("waivers cannot be applied: %w", err)
		}
	}
	return a.checkSize(&sc, otherWays...)
}

func countShared(set, parameters []int) (n int) {
	for _, p := range set {
		if slices.Contains(parameters, p) {
			n++
		}
	}
	return n
}

// reaches reports whether any set of the scope can start with prefix.
func (sc *scope) reaches(prefix []int) bool {
	return countShared(prefix, sc.required) >= len(sc.required)-1
}

// holds reports whether the counter's i-th set is in the scope.
func (sc *scope) holds(counter *space.SetCounter, i int) bool {
	return sc.keeps == nil || sc.keeps(counter.Set(i))
}

// pooledSizes picks the sizes of the pool from those of all parameters.
func (sc *scope) pooledSizes(sizes []int) []int {
	pooled := make([]int, len(sc.pool))
	for i, p := range sc.pool {
		pooled[i] = sizes[p]
	}
	return pooled
}
