// Package ranked finds the best of many items whose worth only falls.
package ranked

import "container/heap"

// Queue holds items numbered from 0. It asks for an item's worth again only when that item comes up.
type Queue struct {
	offers offers
	worth  func(item int) float64
}

// NewQueue returns a queue of the items 0 to n-1.
func NewQueue(n int, worth func(item int) float64) *Queue {
	q := &Queue{make(offers, n), worth}
	for item := range q.offers {
		q.offers[item] = offer{item, worth(item)}
	}
	heap.Init(&q.offers)
	return q
}

// Best returns the item of most worth, and of those the first. There must be one.
func (q *Queue) Best() int {
	for {
		top := &q.offers[0]
		now := q.worth(top.item)
		if now >= top.worth {
			return top.item
		}
		top.worth = now
		heap.Fix(&q.offers, 0)
	}
}

type offer struct {
	item  int
	worth float64 // when last asked
}

type offers []offer

func (o offers) Len() int      { return len(o) }
func (o offers) Swap(i, j int) { o[i], o[j] = o[j], o[i] }
func (o offers) Less(i, j int) bool {
	return o[i].worth > o[j].worth || o[i].worth == o[j].worth && o[i].item < o[j].item
}

// The heap never grows or shrinks, but its interface has these.
func (offers) Push(any) {}
func (offers) Pop() any { return nil }
