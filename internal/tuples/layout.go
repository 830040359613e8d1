package tuples

import (
	"slices"

	"github.com/tway/tway/model"
)

// A vector has one bit per value. It is made of tiles, which fit in registers.
const tileBits = 256

type tile [tileBits / 64]uint64

type vector []tile

func (v vector) add(bit int) { v[bit/tileBits][bit>>6&3] |= 1 << (bit & 63) }

// maxNarrow is the most values for which a parameter gets bit sets. Those of a
// wide parameter would take more memory and time than reading its cells.
const maxNarrow = 64

// Layout gives each value its bit, and the parameters the order in which sets
// are scanned: wide ones first, so that they are seldom the last of a set.
type Layout struct {
	Sizes    []int    // by parameter
	Negative [][]bool // by parameter and value; nil for a parameter with no negative value
	Order    []int    // parameters, by position

	positions []int // by parameter
	offsets   []int // by parameter: the bit of its first value
	wide      int   // how many parameters
	wideTiles int
	// fields cut the parameters' bits at word boundaries.
	fields     []field
	firstField []int // by position
	endOfWord  []int // by word: the first field after it
	negatives  vector
}

type field struct {
	mask           uint64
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
	n := len(parameters)
	l := &Layout{Sizes: make([]int, n), Negative: make([][]bool, n), positions: make([]int, n), offsets: make([]int, n)}
	var narrow []int
	narrowBits := 0
	for p := range parameters {
		if l.Sizes[p] = len(parameters[p].Values); l.Sizes[p] > maxNarrow {
			l.Order = append(l.Order, p)
		} else {
			narrow, narrowBits = append(narrow, p), narrowBits+l.Sizes[p]
		}
	}
	if l.wide = len(l.Order); ordering == LargestFirst {
		for _, list := range [][]int{l.Order, narrow} {
			slices.SortStableFunc(list, func(p, q int) int { return l.Sizes[q] - l.Sizes[p] })
		}
	}
	bit := l.place(0, 0)
	l.wideTiles = (bit + tileBits - 1) / tileBits
	l.Order = append(l.Order, narrow...)
	// Most prefixes need only the end of a vector, so the spare bits go before it.
	bit = l.place(l.wide, l.wideTiles*tileBits+(-narrowBits&(tileBits-1)))
	l.firstField = append(l.firstField, len(l.fields))
	l.negatives = make(vector, (bit+tileBits-1)/tileBits)
	l.endOfWord = make([]int, l.tiles()*len(tile{}))
	for i, f := range l.fields {
		l.endOfWord[f.word] = i + 1
	}
	for p := range parameters {
		for v := range parameters[p].Values {
			if parameters[p].Values[v].Negative {
				if l.Negative[p] == nil {
					l.Negative[p] = make([]bool, l.Sizes[p])
				}
				l.Negative[p][v] = true
				l.negatives.add(l.offsets[p] + v)
			}
		}
	}
	return l
}

// place gives bits to the parameters from a position on, and returns the next free bit.
func (l *Layout) place(position, bit int) int {
	for ; position < len(l.Order); position++ {
		p := l.Order[position]
		l.positions[p], l.offsets[p] = position, bit
		l.firstField = append(l.firstField, len(l.fields))
		for end := bit + l.Sizes[p]; bit < end; {
			width := min(end-bit, 64-bit%64)
			l.fields = append(l.fields, field{(1<<width - 1) << (bit % 64), int32(bit / 64), int32(position)})
			bit += width
		}
	}
	return bit
}

func (l *Layout) tiles() int { return len(l.negatives) }

// IsNegative reports whether a cell holds a negative value.
func (l *Layout) IsNegative(parameter int, value model.Code) bool {
	return int(value) < len(l.Negative[parameter]) && l.Negative[parameter][value]
}

// Position is the place of a parameter in Order.
func (l *Layout) Position(parameter int) int { return l.positions[parameter] }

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
	if l.wide > 0 {
		tuple.Sort()
	}
	return tuple
}
