package tuples

import (
	"math/bits"
	"slices"
	"sort"

	"github.com/tway/tway/model"
)

// Ranking numbers every tuple of one strength over a pool of parameters, with
// no gaps. Tuples are ordered by their last parameter and value, then by the
// rest in the same way. So a tuple's number is a sum of one term for each of
// its values, and a row's tuples can be walked with additions alone.
type Ranking struct {
	Parameters []int // by place in the pool
	Sizes      []int // by place
	Strength   int
	Size       int
	// By position in a tuple, then place: the term of the first value, and what each next value adds.
	starts, strides [][]int32
	placeBits       int
}

// MaxRanked is the most tuples that a Ranking can number.
const MaxRanked = 1<<31 - 1

// CanRank reports whether NewRanking can be called.
func CanRank(sizes []int, t int) bool {
	for i := range t {
		// Even tuples smaller than t are counted in 32 bits.
		if Total[float64](sizes[:len(sizes)-(t-1-i)], i+1) > MaxRanked {
			return false
		}
	}
	return t*bits.Len(uint(len(sizes))) <= 64
}

// NewRanking numbers the tuples of strength t of parameters with the given sizes.
func NewRanking(parameters, sizes []int, t int) *Ranking {
	r := &Ranking{Parameters: parameters, Sizes: sizes, Strength: t, placeBits: bits.Len(uint(len(sizes)))}
	// before[i][place] is the number of i-tuples over the earlier places.
	before := [][]int32{slices.Repeat([]int32{1}, len(sizes)+1)}
	for i := 1; i <= t; i++ {
		counts := make([]int32, len(sizes)+1)
		for place, size := range sizes {
			counts[place+1] = counts[place] + int32(size)*before[i-1][place]
		}
		before = append(before, counts)
	}
	r.Size, r.starts, r.strides = int(before[t][len(sizes)]), before[1:], before
	return r
}

// NewStepRanking numbers the ordered tuples in rows of steps, each step one of
// so many symbols. Where a step stands does not matter: a tuple's number has its
// symbols as digits, the first least significant. It cannot Unrank.
func NewStepRanking(steps, symbols, t int) *Ranking {
	r := &Ranking{Sizes: slices.Repeat([]int{symbols}, steps), Strength: t, Size: 1, placeBits: bits.Len(uint(steps))}
	for step := range steps {
		r.Parameters = append(r.Parameters, step)
	}
	for range t {
		r.starts, r.strides = append(r.starts, make([]int32, steps)), append(r.strides, slices.Repeat([]int32{int32(r.Size)}, steps))
		r.Size *= symbols
	}
	return r
}

// Term is what a value adds to the number of a tuple in which it has a position, from 0.
func (r *Ranking) Term(position, place int, value model.Code) int32 {
	return r.starts[position][place] + int32(value)*r.strides[position][place]
}

// Cell is a value at a place of the pool.
type Cell struct {
	Place int
	Value model.Code
}

// Rank is the number of a tuple, whose cells are in the order of their places.
func (r *Ranking) Rank(cells []Cell) (rank int32) {
	for position, c := range cells {
		rank += r.Term(position, c.Place, c.Value)
	}
	return rank
}

// Unrank is the inverse of Rank. It reuses the memory of cells.
func (r *Ranking) Unrank(rank int32, cells []Cell) []Cell {
	cells = slices.Grow(cells[:0], r.Strength)[:r.Strength]
	end := len(r.Sizes) - 1
	for position := r.Strength - 1; position >= 0; position-- {
		starts := r.starts[position]
		place := sort.Search(end, func(place int) bool { return starts[place+1] > rank })
		step := r.strides[position][place]
		rank -= starts[place]
		cells[position], rank, end = Cell{place, model.Code(rank / step)}, rank%step, place-1
	}
	return cells
}

// Places is a set of up to Strength places, packed in a word.
type Places uint64

// Pack returns the Places of one place at a position.
func (r *Ranking) Pack(position, place int) Places { return Places(place) << (position * r.placeBits) }

// Next splits the first place off a set.
func (r *Ranking) Next(set Places) (place int, rest Places) {
	return int(set & (1<<(r.placeBits&63) - 1)), set >> (r.placeBits & 63)
}

// Partials is the sums of terms for subsets of a row's filled cells. It reuses its memory.
type Partials struct {
	Sums   []int32
	Places []Places // by sum, if asked for
	// Ends holds, by place from the first, how many of the sums lie wholly before it.
	Ends []int

	spareSums   []int32
	sparePlaces []Places
}

// Fill finds every way to put the row's cells at places from first up to end
// into count positions of a tuple, starting at position.
func (p *Partials) Fill(r *Ranking, row []model.Code, first, end, position, count int, withPlaces bool) {
	p.Sums, p.Places = append(p.Sums[:0], 0), append(p.Places[:0], 0)
	p.Ends = slices.Grow(p.Ends[:0], end-first+1)[:end-first+1]
	for i := range p.Ends {
		p.Ends[i] = 1
	}
	for level := range count {
		// Each subset is an earlier, smaller one and a last cell.
		shorter, shorterPlaces := p.Sums, p.Places
		sums, places := p.spareSums[:0], p.sparePlaces[:0]
		for place := first; place < end; place++ {
			n, value := p.Ends[place-first], row[r.Parameters[place]]
			p.Ends[place-first] = len(sums)
			if value == model.Empty || n == 0 || end-place < count-level {
				continue
			}
			sums = appendShifted(sums, shorter[:n], r.Term(position+level, place, value))
			if withPlaces {
				places = appendShifted(places, shorterPlaces[:n], r.Pack(position+level, place))
			}
		}
		p.Ends[end-first] = len(sums)
		p.Sums, p.Places, p.spareSums, p.sparePlaces = sums, places, shorter, shorterPlaces
	}
}

func appendShifted[N int32 | Places](list, numbers []N, by N) []N {
	if len(numbers) == 1 {
		return append(list, numbers[0]+by)
	}
	list = slices.Grow(list, len(numbers))
	added := list[len(list):][:len(numbers)]
	for i, n := range numbers {
		added[i] = n + by
	}
	return list[:len(list)+len(numbers)]
}

// Walker walks the tuples of rows. It reuses its memory.
type Walker struct{ lows, highs Partials }

// Run is tuples with the numbers Base + Sums[i], at the places Shared + Places[i].
type Run struct {
	Base   int32
	Shared Places
	Sums   []int32
	Places []Places
}

// Row visits the tuples of a row's filled cells.
func (w *Walker) Row(r *Ranking, row []model.Code, withPlaces bool, visit func(Run)) {
	last := r.Strength - 1
	w.lows.Fill(r, row, 0, len(r.Sizes)-1, 0, last, withPlaces)
	for place, p := range r.Parameters {
		if n := w.lows.Ends[place]; n > 0 && row[p] != model.Empty {
			visit(Run{r.Term(last, place, row[p]), r.Pack(last, place), w.lows.Sums[:n], w.lows.Places})
		}
	}
}

// Through visits the tuples that one place forms with the other filled cells of
// a row. Their numbers lack the term of that place at the given position.
func (w *Walker) Through(r *Ranking, row []model.Code, place int, withPlaces bool, visit func(position int, run Run)) {
	for position := max(0, r.Strength-(len(r.Sizes)-place)); position < min(r.Strength, place+1); position++ {
		w.lows.Fill(r, row, 0, place, 0, position, withPlaces)
		w.highs.Fill(r, row, place+1, len(r.Sizes), position+1, r.Strength-1-position, withPlaces)
		// Low terms are near one another in memory, so they go inside unless they are very few.
		outer, inner := &w.highs, &w.lows
		if len(inner.Sums) < 8 && len(inner.Sums) < len(outer.Sums) {
			outer, inner = inner, outer
		}
		for i, base := range outer.Sums {
			run := Run{Base: base, Sums: inner.Sums, Places: inner.Places}
			if withPlaces {
				run.Shared = outer.Places[i] + r.Pack(position, place)
			}
			visit(position, run)
		}
	}
}

// AppendRanks appends the numbers of the run's tuples.
func (r Run) AppendRanks(list []int32) []int32 { return appendShifted(list, r.Sums, r.Base) }
