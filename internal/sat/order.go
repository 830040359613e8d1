package sat

import "slices"

// order is a queue of the variables in which those of the latest conflicts come
// first: variable move-to-front, as in Biere and Fröhlich, "Evaluating CDCL
// variable scoring schemes" (2015). Unlike a heap, it costs nothing to backtrack.
type order struct {
	next, previous []int32 // by variable
	moved          []int64 // by variable: when it was last moved to the front
	clock          int64
	front          int32
	cursor         int32 // every variable before it is assigned
}

const endOfQueue = -1

// newOrder returns the variables in ascending order.
func newOrder(variables int) order {
	o := order{
		next:     make([]int32, variables),
		previous: make([]int32, variables),
		moved:    make([]int64, variables),
		front:    endOfQueue,
	}
	for v := variables - 1; v >= 0; v-- {
		o.pushFront(int32(v))
	}
	o.rewind()
	return o
}

func (o *order) pushFront(v int32) {
	o.next[v] = o.front
	o.previous[v] = endOfQueue
	if o.front != endOfQueue {
		o.previous[o.front] = v
	}
	o.front = v
	o.clock++
	o.moved[v] = o.clock
}

func (o *order) rewind() { o.cursor = o.front }

// promote moves some variables to the front, and keeps their order among themselves.
func (o *order) promote(variables []int32) {
	slices.SortFunc(variables, func(a, b int32) int { return int(o.moved[a] - o.moved[b]) })
	for _, v := range variables {
		if v == o.front {
			continue
		}
		before, after := o.previous[v], o.next[v]
		o.next[before] = after
		if after != endOfQueue {
			o.previous[after] = before
		}
		o.pushFront(v)
	}
	o.rewind()
}

// nextDecision returns the preferred literal of the first unassigned variable, or noLiteral.
func (s *Solver) nextDecision() Literal {
	o := &s.order
	for ; o.cursor != endOfQueue; o.cursor = o.next[o.cursor] {
		if l := s.preferred[o.cursor]; s.truth[l] == unassigned {
			return l
		}
		s.Work += 2
	}
	return noLiteral
}
