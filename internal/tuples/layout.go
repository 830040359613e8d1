package tuples

import (
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
)

// Layout gives each value its bit, and the parameters the order in which sets
// are scanned: wide ones first, so that they are seldom the last of a set.
type Layout struct {
	Sizes    []int    // by parameter
	Negative [][]bool // by parameter and value; nil for a parameter with no negative value
	Order    []int    // parameters, by position

	positions []int  // by parameter
	offsets   []int  // by parameter: the bit of its first value
	reordered bool   // whether Order is other than ascending
	wide      int    // how many parameters are wide
	wideTiles int    // how many tiles they take; they share none with the narrow ones
	negatives vector // the negative values

	fields     []field  // in the order of their bits
	masks      []uint64 // by field: its bits in its word
	firstField []int    // by position, and one more for the end
	endOfTile  []int    // by tile: the first field after it
	endOfWord  []int    // by word: the first field after it
}

// field is the bits that one parameter has in one word of a vector.
type field struct {
	word, position int32
}

// Ordering is how a Layout orders parameters, besides putting the wide ones first.
type Ordering bool

// The orderings.
const (
	AsWritten    Ordering = false
	LargestFirst Ordering = true
)

// NewLayout lays out the values of the given parameters.
func NewLayout(parameters []model.Parameter, ordering Ordering) *Layout {
	return NewLayoutFrom(parameters, ordering, lists.UpTo(len(parameters)))
}

// NewLayoutFrom is NewLayout as if the parameters were written in another order.
func NewLayoutFrom(parameters []model.Parameter, ordering Ordering, written []int) *Layout {
	n := len(parameters)
	l := &Layout{
		Sizes:     make([]int, n),
		Negative:  make([][]bool, n),
		positions: make([]int, n),
		offsets:   make([]int, n),
	}
	for p := range parameters {
		l.Sizes[p] = len(parameters[p].Values)
	}
	l.chooseOrder(ordering, written)
	l.reordered = !slices.IsSorted(l.Order)
	l.assignBits()
	l.markNegatives(parameters)
	return l
}

func (l *Layout) chooseOrder(ordering Ordering, written []int) {
	var wide, narrow []int
	for _, p := range written {
		if l.Sizes[p] > maxNarrow {
			wide = append(wide, p)
		} else {
			narrow = append(narrow, p)
		}
	}
	l.wide = len(wide)
	l.Order = slices.Concat(wide, narrow)
	if ordering == LargestFirst {
		slices.SortStableFunc(l.Order, func(p, q int) int { return l.Sizes[q] - l.Sizes[p] })
	}
}

func (l *Layout) assignBits() {
	l.wideTiles = tilesFor(l.place(0, l.wide, 0))
	narrowBits := 0
	for _, p := range l.Order[l.wide:] {
		narrowBits += l.Sizes[p]
	}
	tiles := l.wideTiles + tilesFor(narrowBits)
	// Most prefixes need only the end of a vector, so the spare bits go before it.
	l.place(l.wide, len(l.Order), tiles*tileBits-narrowBits)
	l.firstField = append(l.firstField, len(l.fields))
	l.endOfWord = make([]int, tiles*tileWords)
	l.endOfTile = make([]int, tiles)
	for i, f := range l.fields {
		l.endOfTile[f.word/tileWords] = i + 1
		l.endOfWord[f.word] = i + 1
	}
}

// place gives bits to the parameters at a range of positions, and returns the next free bit.
func (l *Layout) place(from, to, bit int) int {
	for position := from; position < to; position++ {
		p := l.Order[position]
		l.positions[p] = position
		l.offsets[p] = bit
		l.firstField = append(l.firstField, len(l.fields))
		for end := bit + l.Sizes[p]; bit < end; {
			width := min(end-bit, 64-bit%64)
			l.fields = append(l.fields, field{word: int32(bit / 64), position: int32(position)})
			l.masks = append(l.masks, (1<<width-1)<<(bit%64))
			bit += width
		}
	}
	return bit
}

func (l *Layout) markNegatives(parameters []model.Parameter) {
	l.negatives = make(vector, l.tiles())
	for p := range parameters {
		for v := range parameters[p].Values {
			if !parameters[p].Values[v].Negative {
				continue
			}
			if l.Negative[p] == nil {
				l.Negative[p] = make([]bool, l.Sizes[p])
			}
			l.Negative[p][v] = true
			l.negatives.add(l.offsets[p] + v)
		}
	}
}

// tiles is the length of a whole vector.
func (l *Layout) tiles() int { return len(l.endOfWord) / tileWords }

// IsNegative reports whether a cell holds a negative value.
func (l *Layout) IsNegative(parameter int, value model.Code) bool {
	return int(value) < len(l.Negative[parameter]) && l.Negative[parameter][value]
}

// Position is the place of a parameter in Order.
func (l *Layout) Position(parameter int) int { return l.positions[parameter] }

// InOrder returns parameters in scan order.
func (l *Layout) InOrder(parameters []int) []int {
	return slices.SortedFunc(slices.Values(parameters), func(a, b int) int { return l.positions[a] - l.positions[b] })
}

// Lasts returns the parameters that can follow a prefix.
func (l *Layout) Lasts(prefix []int) []int {
	if len(prefix) == 0 {
		return l.Order
	}
	return l.Order[l.positions[prefix[len(prefix)-1]]+1:]
}

// Span is the number of tuples of a set, feasible or not.
func (l *Layout) Span(set []int) int {
	span := 1
	for _, p := range set {
		span *= l.Sizes[p]
	}
	return span
}

// Unrank writes into tuple the values of set that have the given rank, and returns it sorted.
func (l *Layout) Unrank(set []int, rank int, tuple model.Tuple) model.Tuple {
	tuple = append(tuple[:0], make(model.Tuple, len(set))...)
	for i := len(set) - 1; i >= 0; i-- {
		size := l.Sizes[set[i]]
		tuple[i] = model.Choice{Parameter: set[i], Value: model.Code(rank % size)}
		rank /= size
	}
	if l.reordered {
		tuple.Sort()
	}
	return tuple
}
