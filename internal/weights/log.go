package weights

// Counting a log's tuples set by set takes a pass over the rows for each set. Here
// neighbouring parameters are joined into blocks. One pass fills the table of some blocks,
// and summing out its other parameters gives the table of every set that has a parameter
// in each of them. At strength 3, blocks of three make the passes 27 times fewer. It is the
// computation of a data cube from its smallest parents (Gray and others, "Data cube", 1997).
//
// Every sum has a fixed order, so the weights do not depend on the number of cores.

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/tuples"
)

// logSweep deals jobs to workers. A job is some blocks, and stands for the prefixes with a parameter in each and in no other.
type logSweep struct {
	Scope
	usage   *coded.Log
	columns []column // by place in the pool
	blocks  []block

	mutex     sync.Mutex // guards the rest
	nextJob   func() ([]int, bool)
	setsDone  int
	progress  func(done float64)
	totalSets float64
}

func sweepLog(ctx context.Context, usage *coded.Log, sc Scope, progress func(done float64), start func() Visit) error {
	columns, err := columnsOf(ctx, usage, sc)
	if err != nil {
		return err
	}
	s := &logSweep{Scope: sc, usage: usage, columns: columns, progress: progress, totalSets: tuples.Choose(len(columns), sc.Strength)}
	s.blocks = chooseBlocks(columns, sc.Strength, usage.Len())
	err = parallel.Each(ctx, len(s.blocks), func(b int) error {
		s.blocks[b].encode(usage.Len())
		return nil
	})
	if err != nil {
		return err
	}
	next, stop := iter.Pull(s.jobs())
	defer stop()
	s.nextJob = next
	return parallel.Workers(ctx, len(s.blocks), func(ctx context.Context) error {
		s.mutex.Lock()
		visit := start()
		s.mutex.Unlock()
		// Whole numbers take half the cache.
		if usage.Counts == nil {
			return work(ctx, &counter[uint32]{logSweep: s}, visit)
		}
		return work(ctx, &counter[float64]{logSweep: s, counts: usage.Counts}, visit)
	})
}

func (s *logSweep) jobs() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		prefixLength := s.Strength - 1
		for size := min(prefixLength, 1); size <= min(prefixLength, len(s.blocks)); size++ {
			for job := range tuples.Subsets(countFrom(0, len(s.blocks)), size) {
				if !yield(job) {
					return
				}
			}
		}
	}
}

// countFrom returns n consecutive numbers.
func countFrom(first, n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = first + i
	}
	return numbers
}

// take hears how many sets a worker has just weighed, and returns the blocks of its next job.
func (s *logSweep) take(weighed int) (job []int, ok bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.setsDone += weighed
	if s.progress != nil {
		s.progress(float64(s.setsDone) / s.totalSets)
	}
	job, ok = s.nextJob()
	return slices.Clone(job), ok
}

// family is a prefix and its sets.
type family struct {
	prefix    []int // places in the pool
	firstLast int   // the place of the last parameter of the first set
	sets      []Distribution
}

// familiesOf lists the prefixes of a job that some parameter can follow.
func (s *logSweep) familiesOf(job []int) (families []family) {
	for prefix := range tuples.Subsets(s.placesIn(job), s.Strength-1) {
		lacks := func(b int) bool {
			return !slices.ContainsFunc(prefix, func(place int) bool { return s.blocks[b].holds(place) })
		}
		firstLast := 0
		if len(prefix) > 0 {
			firstLast = prefix[len(prefix)-1] + 1
		}
		if firstLast < len(s.Pool) && !slices.ContainsFunc(job, lacks) {
			sets := make([]Distribution, len(s.Pool)-firstLast)
			families = append(families, family{prefix: slices.Clone(prefix), firstLast: firstLast, sets: sets})
		}
	}
	return families
}

func (b *block) holds(place int) bool { return place >= b.first && place < b.first+len(b.columns) }

// placesIn returns the places in the pool of the columns of some blocks.
func (s *logSweep) placesIn(blocks []int) (places []int) {
	for _, b := range blocks {
		places = append(places, countFrom(s.blocks[b].first, len(s.blocks[b].columns))...)
	}
	return places
}

// work does one job after another, until none is left.
func work[N number](ctx context.Context, c *counter[N], visit Visit) error {
	prefix := make([]int, c.Strength-1)
	for job, ok := c.take(0); ok; {
		families := c.familiesOf(job)
		if err := c.count(ctx, job, families); err != nil {
			return err
		}
		weighed := 0
		for _, f := range families {
			for i, place := range f.prefix {
				prefix[i] = c.Pool[place]
			}
			visit(prefix, c.Pool[f.firstLast:], f.sets)
			weighed += len(f.sets)
		}
		job, ok = c.take(weighed)
	}
	return nil
}
