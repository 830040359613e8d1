package move

import (
	"math"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// gone is the destination of a line whose cells stand nowhere.
const gone = -1

// permutation is how the lines of a table change places, before any are removed or added.
type permutation struct {
	area         formula.Interval
	destinations []int // by place, from area.First
	survivors    tally // the places whose cells stand somewhere
	occupied     tally // the places in which some cells stand
	displaced    tally // the places whose cells stand elsewhere, or nowhere
	// hulls is a segment tree: a leaf is a destination, and a node the union of its two children.
	hulls []formula.Interval
}

var noHull = formula.Interval{First: math.MaxInt32, Last: -1}

func newPermutation(changes *edit.Axis, area formula.Interval) *permutation {
	p := &permutation{area: area, destinations: make([]int, area.Len())}
	isOccupied := func(place int) bool {
		return area.Has(place) && !changes.Vacated[place] && !changes.IsRemoved(place)
	}
	for i := range p.destinations {
		p.destinations[i] = gone
	}
	for place := area.First; place <= area.Last; place++ {
		occupant, moved := changes.Moved[place]
		if !moved {
			occupant = place
		}
		if isOccupied(place) && area.Has(occupant) {
			p.destinations[occupant-area.First] = place
		}
	}
	end := area.Last + 1
	p.occupied = newTally(end, isOccupied)
	p.survivors = newTally(end, func(place int) bool { return area.Has(place) && p.destination(place) != gone })
	p.displaced = newTally(end, func(place int) bool { return area.Has(place) && p.destination(place) != place })
	p.buildHulls()
	return p
}

func (p *permutation) destination(place int) int { return p.destinations[place-p.area.First] }

func (p *permutation) buildHulls() {
	leaves := len(p.destinations)
	p.hulls = make([]formula.Interval, 2*leaves)
	for i, destination := range p.destinations {
		p.hulls[leaves+i] = noHull
		if destination != gone {
			p.hulls[leaves+i] = formula.Interval{First: destination, Last: destination}
		}
	}
	for node := leaves - 1; node > 0; node-- {
		p.hulls[node] = p.hulls[2*node].Union(p.hulls[2*node+1])
	}
}

// hull returns the shortest interval that holds the destinations of some of the area's lines.
func (p *permutation) hull(i formula.Interval) formula.Interval {
	hull := noHull
	left := i.First - p.area.First + len(p.destinations)
	right := left + i.Len()
	for left < right {
		if left%2 == 1 {
			hull = hull.Union(p.hulls[left])
			left++
		}
		if right%2 == 1 {
			right--
			hull = hull.Union(p.hulls[right])
		}
		left /= 2
		right /= 2
	}
	return hull
}

// follow returns the places that hold what is left of an interval's cells, in any order, and no others.
// Unless it is free to move, that can only be the interval itself.
func (p *permutation) follow(i formula.Interval, isFree bool) (formula.Interval, error) {
	isFree = isFree && p.area.Contains(i)
	inArea := i.Intersect(p.area)
	survivors := p.survivors.in(inArea)
	hull := p.hull(inArea)
	switch {
	case survivors == 0 && isFree:
		return i, ErrGone
	case survivors == p.occupied.in(inArea) && (survivors == 0 || inArea.Contains(hull)):
		return i, nil
	case survivors == p.occupied.in(hull) && isFree:
		return hull, nil
	}
	return i, ErrTorn
}
