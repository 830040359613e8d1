package tuples

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
)

// MaxStrength is the largest strength that a user can ask for.
const MaxStrength = 6

// CheckStrength refuses a strength that cannot be asked of so many parameters.
func CheckStrength(t, parameters int) error {
	switch {
	case t < 1 || t > MaxStrength:
		return fmt.Errorf("the strength must be from 1 to %d, not %d", MaxStrength, t)
	case t > parameters:
		return fmt.Errorf("strength %d is more than the %s; ask for %d or less", t, words.Count(parameters, "parameter"), parameters)
	}
	return nil
}

// Visit handles one prefix, which is valid only during the call.
type Visit func(prefix []int) error

// InOrder returns parameters in scan order.
func (l *Layout) InOrder(parameters []int) []int {
	return slices.SortedFunc(slices.Values(parameters), func(a, b int) int { return l.positions[a] - l.positions[b] })
}

// Subsets yields every way to choose size of the parameters, in order. The
// slice is reused.
func Subsets(parameters []int, size int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		if size > len(parameters) {
			return
		}
		picks, set := make([]int, size), make([]int, size)
		for choices := combin.NewCombinationGenerator(len(parameters), size); choices.Next(); {
			for i, pick := range choices.Combination(picks) {
				set[i] = parameters[pick]
			}
			if !yield(set) {
				return
			}
		}
	}
}

// Prefixes yields the prefix of every set of t of the parameters, which are in scan order.
func Prefixes(parameters []int, t int) iter.Seq[[]int] {
	return Subsets(parameters[:max(len(parameters)-1, 0)], t-1)
}

// Sweep visits what Prefixes yields, on all cores. Each gets its Visit from
// start. Calls of start, and of progress with the share done, never overlap.
func (l *Layout) Sweep(ctx context.Context, parameters []int, t int, progress func(done float64), start func() Visit) error {
	if t > len(parameters) {
		return nil
	}
	// A job is all the prefixes with one stem, since they share its partition.
	// Pairs have no stem, so each of their prefixes is a job.
	jobs := Prefixes(parameters, t)
	if t >= 3 {
		jobs = Subsets(parameters[:len(parameters)-2], t-2)
	}
	next, stop := iter.Pull(jobs)
	defer stop()
	var mutex sync.Mutex
	total, dealt := Choose(len(parameters), t), 0.0
	take := func(job []int) (_, rest []int, ok bool) {
		mutex.Lock()
		defer mutex.Unlock()
		taken, ok := next()
		if rest = parameters; len(taken) > 0 {
			rest = rest[slices.Index(rest, taken[len(taken)-1])+1:]
		}
		if ok && progress != nil {
			progress(dealt / total)
			dealt += Choose(len(rest), t-len(taken))
		}
		return append(job[:0], taken...), rest, ok
	}
	return parallel.Workers(ctx, int(min(total/64, 1024)), func(ctx context.Context) error {
		mutex.Lock()
		visit := start()
		mutex.Unlock()
		prefix := make([]int, t-1)
		for job, rest, ok := take(nil); ok; job, rest, ok = take(job) {
			copy(prefix, job)
			for i := 0; i == 0 || t >= 3 && i < len(rest)-1; i++ {
				if t >= 3 {
					prefix[t-2] = rest[i]
				}
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := visit(prefix); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// Choose is the binomial coefficient, as a float because it may be vast.
func Choose(n, k int) float64 {
	if k > n {
		return 0
	}
	return math.Round(combin.GeneralizedBinomial(float64(n), float64(k)))
}

// Total is the number of tuples of strength t of parameters with these sizes:
// their elementary symmetric polynomial.
func Total[N int64 | float64](sizes []int, t int) N {
	sums := make([]N, t+1)
	sums[0] = 1
	for _, size := range sizes {
		for k := t; k > 0; k-- {
			sums[k] += sums[k-1] * N(size)
		}
	}
	return sums[t]
}
