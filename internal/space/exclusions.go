package space

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// ErrTooManyCores is the error of rules whose infeasible tuples would not fit in memory.
var ErrTooManyCores = errors.New("too big: the rules exclude more triples than can be listed; lower the strength")

// Core is a minimal infeasible tuple: no smaller one inside it is infeasible. A
// tuple is feasible exactly if it holds no core and at most one negative value.
type Core struct {
	Tuple model.Tuple
	// Soft marks a tuple that occurs only beside a negative value of its own
	// component. It does not exclude a tuple that holds such a value.
	Soft bool

	component int
}

// Exclusions is the cores up to some strength, arranged for counting.
type Exclusions struct {
	layout      *tuples.Layout
	componentOf []int

	// A core of one value, unless it is soft, is recorded as that value's class.
	classes       [][]class     // by parameter, then value
	values        []classCounts // by parameter
	valuesInOrder []classCounts // by position in the layout

	// Where only pairs are counted, and no core is soft, a pairSearch keeps those of its component.
	// So it does where there is a tripleTable, which then has every core but those of one value.
	pairSearches []*pairSearch // by component, or nil
	triples      *tripleTable
	soft         bool // whether any core is

	// The other cores are filed under the key of their parameters.
	coreSets map[string]*coreSet
	// extensions holds each coreSet again, under each key that lacks one of its parameters.
	extensions map[string][]extension
	tied       []bool // by parameter: whether any coreSet binds it
}

// coreSet is the cores of one set of parameters.
type coreSet struct {
	cores []*Core
	soft  bool // whether any is
}

// binds reports whether a parameter is one of the set's.
func (s *coreSet) binds(parameter int) bool {
	for _, choice := range s.cores[0].Tuple {
		if choice.Parameter == parameter {
			return true
		}
	}
	return false
}

// extension is a coreSet with the parameter that a key lacks.
type extension struct {
	parameter int
	set       *coreSet
}

// Exclusions finds every core of up to t values, and arranges them for counting.
func (s *Space) Exclusions(ctx context.Context, t int) (*Exclusions, error) {
	if x := s.exclusions[t]; x != nil {
		return x, nil
	}
	triplesInTable := t == 3 && s.suitsTripleTable()
	pairsInMatrices := triplesInTable || t == 2 && !slices.ContainsFunc(s.components, (*component).hasNegatives)
	searches := make([]*pairSearch, len(s.components))
	var cores []Core
	for i, c := range s.components {
		listedUpTo := t
		if pairsInMatrices {
			var err error
			if searches[i], err = s.pairSearchOf(ctx, c, t); err != nil {
				return nil, err
			}
		}
		if searches[i] != nil {
			listedUpTo = 1
		}
		found, err := s.componentCores(ctx, i, listedUpTo)
		if err != nil {
			return nil, err
		}
		cores = append(cores, found...)
	}
	x := newExclusions(s.Layout, s.componentOf, cores)
	x.pairSearches = searches
	if triplesInTable {
		var err error
		if x.triples, err = s.newTripleTable(ctx); err != nil {
			return nil, err
		}
	}
	if err := s.CheckSpan(x.tabulated(), t); err != nil {
		return nil, err
	}
	s.exclusions[t] = x
	return x, nil
}

// Cores lists every core of up to t values, in order.
func (s *Space) Cores(ctx context.Context, t int) ([]Core, error) {
	var cores []Core
	for i := range s.components {
		found, err := s.componentCores(ctx, i, t)
		if err != nil {
			return nil, err
		}
		cores = append(cores, found...)
	}
	slices.SortFunc(cores, func(a, b Core) int { return a.Tuple.Compare(b.Tuple) })
	return cores, nil
}

// componentCores returns the cores of up to t values of the i-th component.
func (s *Space) componentCores(ctx context.Context, i, t int) ([]Core, error) {
	c := s.components[i]
	var cores []Core
	if c.onlyNegative {
		cores = append(cores, Core{Soft: true, component: i})
	}
	if c.inputs == 0 {
		return cores, nil
	}
	if err := s.CheckSpan(c.parameters[:c.inputs], t); err != nil {
		return nil, err
	}
	found, err := s.searchCores(ctx, c, t)
	for _, core := range found {
		if len(core.Tuple) > 0 && len(core.Tuple) <= t {
			core.Tuple = c.inModel(core.Tuple)
			core.component = i
			cores = append(cores, core)
		}
	}
	return cores, err
}

// searchCores returns a component's cores of up to t values at least, with parameters numbered by their places.
func (s *Space) searchCores(ctx context.Context, c *component, t int) ([]Core, error) {
	small, err := s.pairSearchOf(ctx, c, t)
	if err != nil {
		return nil, err
	}
	onClauses := s.sizeOnClauses(c.parameters[:c.inputs])
	if small != nil && min(t, c.inputs) <= onClauses {
		return small.cores(t), nil
	}
	if c.coreSearch == nil {
		c.coreSearch = newCoreSearch(s, c)
		if small != nil {
			c.coreSearch.continueFrom(small, onClauses)
		}
	}
	if err := c.coreSearch.findUpTo(ctx, t); err != nil {
		return nil, err
	}
	return c.coreSearch.cores, nil
}

// pairSearchOf returns the search that keeps a parameter's infeasible pairs, or nil if they are among the coreSets.
func (x *Exclusions) pairSearchOf(parameter int) *pairSearch {
	if c := x.componentOf[parameter]; x.pairSearches != nil && c != noComponent {
		return x.pairSearches[c]
	}
	return nil
}

// tabulated returns the parameters whose tuples a Counter may have to go through one by one.
func (x *Exclusions) tabulated() []int {
	if x.soft {
		return x.layout.Order
	}
	return slices.DeleteFunc(slices.Clone(x.layout.Order), func(p int) bool { return !x.tied[p] })
}

// CheckSpan refuses parameters of which some t have more than MaxSpan tuples.
func (s *Space) CheckSpan(parameters []int, t int) error {
	sizes := s.Layout.Sizes
	largest := slices.SortedStableFunc(slices.Values(parameters), func(a, b int) int { return sizes[b] - sizes[a] })
	span := 1
	for i, p := range largest[:min(t, len(largest))] {
		span *= sizes[p]
		if span > MaxSpan {
			return fmt.Errorf("%s has more than %s tuples, too many to go through; lower the strength, or group the values into classes",
				s.Model.DescribeSet(largest[:i+1]), words.Number(MaxSpan))
		}
	}
	return nil
}

func newExclusions(l *tuples.Layout, componentOf []int, cores []Core) *Exclusions {
	n := len(l.Sizes)
	x := &Exclusions{
		layout:      l,
		componentOf: componentOf,
		classes:     make([][]class, n),
		values:      make([]classCounts, n),
		coreSets:    map[string]*coreSet{},
		extensions:  map[string][]extension{},
		tied:        make([]bool, n),
	}
	for p := range x.classes {
		x.classes[p] = make([]class, l.Sizes[p])
		for v, isNegative := range l.Negative[p] {
			if isNegative {
				x.classes[p][v] = negative
			}
		}
	}
	for i := range cores {
		x.add(&cores[i])
	}
	for _, p := range l.Order {
		x.values[p] = countClasses(x.classes[p])
		x.valuesInOrder = append(x.valuesInOrder, x.values[p])
	}
	return x
}

func (x *Exclusions) add(core *Core) {
	if len(core.Tuple) == 1 && !core.Soft {
		dead := core.Tuple[0]
		x.classes[dead.Parameter][dead.Value] = infeasible
		return
	}
	set := x.coreSetOf(core.Tuple)
	set.cores = append(set.cores, core)
	set.soft = set.soft || core.Soft
	x.soft = x.soft || core.Soft
}

// coreSetOf returns the coreSet of a tuple's parameters, and makes it if there is none.
func (x *Exclusions) coreSetOf(tuple model.Tuple) *coreSet {
	var key []byte
	for _, c := range tuple {
		key = appendKey(key, c.Parameter)
	}
	if set := x.coreSets[string(key)]; set != nil {
		return set
	}
	set := &coreSet{}
	x.coreSets[string(key)] = set
	for i, c := range tuple {
		rest := string(key[:i*keyBytes]) + string(key[(i+1)*keyBytes:])
		x.extensions[rest] = append(x.extensions[rest], extension{parameter: c.Parameter, set: set})
		x.tied[c.Parameter] = true
	}
	return set
}

// The key of a set is its parameters in ascending order, in keyBytes each.
const keyBytes = 4

func appendKey(key []byte, parameter int) []byte {
	return binary.LittleEndian.AppendUint32(key, uint32(parameter))
}
