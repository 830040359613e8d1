package metrics

import (
	"context"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/confidence"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/seeds"
	"github.com/tway/tway/internal/space"
	"github.com/tway/tway/internal/tuples"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// tupleSampler draws feasible tuples by rejection sampling, and counts those that
// are covered. Each block of tuples has a random stream of its own, and every
// tuple is decided exactly, so the number of cores does not matter.
type tupleSampler struct {
	audit    *Audit
	strength int
	size     int64
	risk     float64
	seed     uint64
	values   [][]model.Code   // by parameter: those that may be feasible
	finders  []*tuples.Finder // by place in coded.Bases; those with the same tests share one
}

func (a *Audit) newTupleSampler(ctx context.Context, t int, options EstimateOptions) (*tupleSampler, error) {
	a.options.report("applying the rules", 0)
	values, err := a.liveValues(ctx)
	if err != nil {
		return nil, err
	}
	s := &tupleSampler{
		audit:    a,
		strength: t,
		size:     options.sampleSize(),
		risk:     confidence.Risk(options.confidence()),
		seed:     seeds.Resolve(options.Seed),
		values:   values,
	}
	var finder *tuples.Finder
	var previous bitset.Set
	for _, basis := range coded.Bases {
		if counted := a.On(basis).counted; !slices.Equal(counted, previous) {
			if finder, err = a.index.NewFinder(ctx, counted); err != nil {
				return nil, err
			}
			previous = counted
		}
		s.finders = append(s.finders, finder)
	}
	return s, nil
}

// liveValues returns each input's values, less those that no valid test holds.
// Their tuples would all be rejected, so leaving them out changes no feasible tuple's chance.
func (a *Audit) liveValues(ctx context.Context) ([][]model.Code, error) {
	cores, err := a.space.Cores(ctx, 1)
	if err != nil {
		return nil, err
	}
	dead := map[model.Choice]bool{}
	for _, core := range cores {
		if len(core.Tuple) == 1 && !core.Soft {
			dead[core.Tuple[0]] = true
		}
	}
	values := make([][]model.Code, len(a.space.Layout.Sizes))
	for _, value := range everyValue(a.model) {
		if c := value[0]; !dead[c] {
			values[c.Parameter] = append(values[c.Parameter], c.Value)
		}
	}
	return values, nil
}

// sampleCounts is what became of some feasible tuples.
type sampleCounts struct {
	covered []int64 // by place in coded.Bases
	waived  int64   // on the audit's own basis
}

// sample draws feasible tuples of some layers.
func (s *tupleSampler) sample(ctx context.Context, layers []model.Layer) (sampleCounts, error) {
	urn := newTupleUrn(s.values, layers)
	blocks := int((s.size + blockTuples - 1) / blockTuples)
	total := sampleCounts{covered: make([]int64, len(s.finders))}
	var mutex sync.Mutex
	next := 0
	// exchange takes the counts of a finished block, and hands out another.
	exchange := func(counts sampleCounts) (block int) {
		mutex.Lock()
		defer mutex.Unlock()
		addEach(total.covered, counts.covered)
		total.waived += counts.waived
		s.audit.options.report("sampling "+words.Tuples(s.strength), min(1, float64(next)/float64(blocks)))
		next++
		return next - 1
	}
	err := parallel.Workers(ctx, blocks, func(ctx context.Context) error {
		prober := s.audit.space.NewTupleProber()
		var err error
		var counts sampleCounts
		for block := exchange(counts); block < blocks; block = exchange(counts) {
			if counts, err = s.sampleBlock(ctx, urn, prober, block); err != nil {
				return err
			}
		}
		return nil
	})
	return total, err
}

// sampleBlock draws the feasible tuples of one block, and counts those that each basis covers.
func (s *tupleSampler) sampleBlock(ctx context.Context, urn *tupleUrn, prober *space.TupleProber, block int) (sampleCounts, error) {
	random := s.stream(block)
	wanted := min(blockTuples, s.size-int64(block)*blockTuples)
	counts := sampleCounts{covered: make([]int64, len(s.finders))}
	var drawn drawnTuple
	for draws, found := int64(0), int64(0); found < wanted; draws++ {
		if err := ctx.Err(); err != nil {
			return counts, err
		}
		if draws > maxDrawsPerTuple*(found+graceTuples) {
			return counts, fmt.Errorf("no estimate at strength %d: fewer than about 1 in %s random tuples are feasible; lower the strength, or count them exactly",
				s.strength, words.Number(maxDrawsPerTuple))
		}
		if owned := urn.draw(random, &drawn); !owned {
			continue
		}
		feasible := s.countCovered(drawn.tuple, counts.covered) // a test that covers it is its witness
		if !feasible {
			var err error
			if feasible, err = prober.Feasible(ctx, drawn.tuple); err != nil {
				return counts, err
			}
		}
		if !feasible {
			continue
		}
		found++
		if s.isWaived(drawn.tuple) {
			counts.waived++
		}
	}
	return counts, nil
}

// isWaived reports whether a feasible tuple is a gap that a waiver accepts.
func (s *tupleSampler) isWaived(tuple model.Tuple) bool {
	own := s.finders[slices.Index(coded.Bases, s.audit.Basis)]
	return len(s.audit.waived.Matching(tuple)) > 0 && !own.Covers(tuple)
}

// stream returns the generator of a block. ChaCha8 keeps apart streams whose keys are nearly the same.
func (s *tupleSampler) stream(block int) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[0:], s.seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(s.strength))
	binary.LittleEndian.PutUint64(key[16:], uint64(block))
	return rand.New(rand.NewChaCha8(key))
}

// countCovered adds a tuple to the count of each basis that covers it, and reports whether any does.
func (s *tupleSampler) countCovered(tuple model.Tuple, covered []int64) (byAny bool) {
	covers := false
	for i, finder := range s.finders {
		if i == 0 || finder != s.finders[i-1] {
			covers = finder.Covers(tuple)
		}
		if covers {
			covered[i]++
			byAny = true
		}
	}
	return byAny
}
