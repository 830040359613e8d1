package space

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// Core is an infeasible tuple with no smaller infeasible one inside it. A tuple
// is feasible exactly if it holds no core and at most one negative value.
type Core struct {
	Tuple model.Tuple
	// Soft marks a tuple that occurs only beside a negative value of its own
	// component. It does not exclude a tuple that holds such a value.
	Soft bool
	// Implied marks a tuple that no rule forbids outright.
	Implied bool

	component int
}

// Exclusions is the cores up to some strength, arranged for counting.
type Exclusions struct {
	Cores []Core

	layout      *tuples.Layout
	componentOf []int
	classes     [][]class // by parameter, then value
	live        []tally   // by parameter
	liveInOrder []tally
	tied        []bool // by parameter: whether it is in a coreSet
	// sets holds the cores of each set of parameters. With holds, for each way
	// to take one parameter from such a set, the set under the rest.
	sets map[string]*coreSet
	with map[string][]partner
}

// coreSet is the cores of one set of parameters, but for dead values.
type coreSet struct {
	cores []*Core
	soft  bool // whether any is
}

type partner struct {
	parameter int
	set       *coreSet
}

// MaxSpan is the most tuples that one set of parameters may have when they must
// be gone through one by one.
const MaxSpan = 1 << 28

// Exclusions finds every core of up to t values.
func (s *Space) Exclusions(ctx context.Context, t int) (x *Exclusions, err error) {
	if x = s.exclusions[t]; x == nil {
		if x, err = s.findExclusions(ctx, t); err != nil {
			return nil, err
		}
		s.exclusions[t] = x
	}
	return x, nil
}

func (s *Space) findExclusions(ctx context.Context, t int) (*Exclusions, error) {
	var cores []Core
	for i, c := range s.components {
		if c.onlyNegative {
			cores = append(cores, Core{Soft: true, Implied: true, component: i})
		}
		if c.inputs == 0 {
			continue
		}
		if err := s.CheckSpan(c.parameters[:c.inputs], t); err != nil {
			return nil, err
		}
		if c.search == nil {
			c.search = newCoreSearch(s, c)
		}
		if err := c.search.reach(ctx, t); err != nil {
			return nil, err
		}
		for _, core := range c.search.cores {
			if len(core.Tuple) == 0 || len(core.Tuple) > t {
				continue
			}
			core.Tuple, core.component = slices.Clone(core.Tuple), i
			for j := range core.Tuple {
				core.Tuple[j].Parameter = c.parameters[core.Tuple[j].Parameter]
			}
			cores = append(cores, core)
		}
	}
	slices.SortFunc(cores, func(a, b Core) int { return a.Tuple.Compare(b.Tuple) })
	x := arrange(s.Layout, s.componentOf, cores)
	soft := slices.ContainsFunc(cores, func(c Core) bool { return c.Soft })
	return x, s.CheckSpan(slices.DeleteFunc(slices.Clone(s.Layout.Order), func(p int) bool { return !soft && !x.tied[p] }), t)
}

// CheckSpan refuses parameters of which some t have more than MaxSpan tuples.
func (s *Space) CheckSpan(parameters []int, t int) error {
	sizes := s.Layout.Sizes
	largest := slices.SortedStableFunc(slices.Values(parameters), func(a, b int) int { return sizes[b] - sizes[a] })
	span := 1
	for i, p := range largest[:min(t, len(largest))] {
		if span *= sizes[p]; span > MaxSpan {
			return fmt.Errorf("%s has more than %s tuples, too many to go through; lower the strength, or group the values into classes",
				s.Model.DescribeSet(largest[:i+1]), words.Number(MaxSpan))
		}
	}
	return nil
}

func arrange(l *tuples.Layout, componentOf []int, cores []Core) *Exclusions {
	n := len(l.Sizes)
	x := &Exclusions{
		Cores: cores, layout: l, componentOf: componentOf,
		classes: make([][]class, n), live: make([]tally, n), tied: make([]bool, n),
		sets: map[string]*coreSet{}, with: map[string][]partner{},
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
		if core := &cores[i]; len(core.Tuple) == 1 && !core.Soft {
			x.classes[core.Tuple[0].Parameter][core.Tuple[0].Value] = infeasible
		} else {
			x.add(core)
		}
	}
	for _, p := range l.Order {
		x.live[p] = tallyOf(x.classes[p])
		x.liveInOrder = append(x.liveInOrder, x.live[p])
	}
	return x
}

func (x *Exclusions) add(core *Core) {
	var key []byte
	for _, c := range core.Tuple {
		key = appendKey(key, c.Parameter)
	}
	set := x.sets[string(key)]
	if set == nil {
		set = &coreSet{}
		x.sets[string(key)] = set
		for i, c := range core.Tuple {
			rest := string(key[:i*keyBytes]) + string(key[(i+1)*keyBytes:])
			x.with[rest] = append(x.with[rest], partner{c.Parameter, set})
			x.tied[c.Parameter] = true
		}
	}
	set.cores, set.soft = append(set.cores, core), set.soft || core.Soft
}

const keyBytes = 4

func appendKey(key []byte, parameter int) []byte {
	return binary.LittleEndian.AppendUint32(key, uint32(parameter))
}
