package sampling

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/ranked"
)

// reservoir holds a weighted random sample of one stratum. Each row gets a random
// key, which is exponential with the row's weight as its rate. The n rows with the
// smallest keys are then a weighted draw without replacement, for any n. It follows
// Efraimidis and Spirakis (2006), "Weighted random sampling with a reservoir".
type reservoir struct {
	Stratum
	weight    float64 // of all the stratum's rows
	capacity  int
	kept      []keyedRow // among them the smallest keys so far, as many as the capacity
	threshold float64    // a key that is not below it cannot be among those
}

type keyedRow struct {
	key      float64
	weight   float64
	draws    int // once it is drawn
	position int // in the stream
	test     coded.StreamedTest
}

func newReservoir(value string, capacity int) *reservoir {
	return &reservoir{Stratum: Stratum{Value: value}, capacity: capacity, threshold: math.Inf(1)}
}

// minSurplus keeps a small reservoir from being sorted for nearly every row that it takes.
const minSurplus = 16

// add lets the reservoir overfill by half before it is trimmed, which trades memory against sorting.
func (r *reservoir) add(row keyedRow) {
	r.kept = append(r.kept, row)
	if len(r.kept) > r.capacity+r.capacity/2+minSurplus {
		r.trim(r.capacity)
	}
}

// trim keeps the n rows with the smallest keys.
func (r *reservoir) trim(n int) {
	slices.SortFunc(r.kept, func(a, b keyedRow) int { return cmp.Compare(a.key, b.key) })
	if n < len(r.kept) {
		r.threshold = r.kept[n].key
		r.kept = slices.Delete(r.kept, n, len(r.kept))
	}
}

// draw returns the stratum's sample. With replacement, it takes each key for the first arrival
// of a Poisson process whose rate is the row's weight. The rows that have arrived go on
// arriving at their rates, and the first so many arrivals of all are independent draws.
func (r *reservoir) draw(withReplacement bool, random *rand.Rand) []keyedRow {
	r.trim(r.Drawn)
	if !withReplacement {
		return r.kept
	}
	var ends []float64 // of the weights of the rows that have arrived, laid end to end
	now, arrived := 0.0, 0.0
	for range r.Drawn {
		now += random.ExpFloat64() / arrived // of the next repeat
		next := len(ends)
		if next < len(r.kept) && (next == 0 || r.kept[next].key <= now) {
			now = r.kept[next].key
			arrived += r.kept[next].weight
			ends = append(ends, arrived)
		} else {
			next, _ = slices.BinarySearch(ends, random.Float64()*arrived)
		}
		r.kept[next].draws++
	}
	return r.kept[:len(ends)]
}

// allocate shares out n draws in proportion to the strata's weights. Each stratum
// gets one if n allows, and each further draw goes to the one furthest below its share.
func allocate(strata []*reservoir, n int, withReplacement bool) {
	totalWeight := weightOfAll(strata)
	left := n
	if n >= len(strata) {
		for _, r := range strata {
			r.Drawn = 1
		}
		left -= len(strata)
	}
	shortfall := func(i int) float64 {
		r := strata[i]
		if r.Drawn >= r.Rows && !withReplacement {
			return math.Inf(-1)
		}
		return float64(n)*r.weight/totalWeight - float64(r.Drawn)
	}
	queue := ranked.NewQueue(len(strata), shortfall)
	for range left {
		strata[queue.Best()].Drawn++
	}
}

func weightOfAll(strata []*reservoir) (total float64) {
	for _, r := range strata {
		total += r.weight
	}
	return total
}
