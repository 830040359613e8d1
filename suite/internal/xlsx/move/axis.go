package move

import (
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// Axis is what becomes of a sheet's rows, or of its columns. Each is a "line" here.
// Old lines have places; the lines of the edited sheet have positions.
type Axis struct {
	changes *edit.Axis
	limits  formula.Interval
	// The slices end after the last change, beyond which all lines shift alike.
	starts    []int // by place: its position or, if it is removed, that of what follows
	ids       []int // by position: the place, or the number of a new line
	removed   tally
	followed  tally         // the places that have new lines after them
	positions []int         // by new line
	copies    map[int][]int // by place: the positions of the new lines that are like it
	order     *permutation  // nil if no line is moved or vacated
}

// tally counts the places of some kind in any interval. Element i counts those before place i.
type tally []int32

func newTally(end int, counts func(place int) bool) tally {
	t := make(tally, end+1)
	for place := range end {
		t[place+1] = t[place]
		if counts(place) {
			t[place+1]++
		}
	}
	return t
}

func (t tally) in(i formula.Interval) int {
	i = i.Intersect(formula.Interval{Last: len(t) - 2})
	if i.Len() == 0 {
		return 0
	}
	return int(t[i.Last+1] - t[i.First])
}

func newAxis(changes *edit.Axis, limits, area formula.Interval) *Axis {
	end := area.Last + 1
	for place := range changes.Removed().All() {
		end = max(end, place+1)
	}
	added := 0
	for place, ids := range changes.Added() {
		end = max(end, place+1)
		added += len(ids)
	}
	a := &Axis{
		changes:   changes,
		limits:    limits,
		starts:    make([]int, end+1),
		ids:       make([]int, limits.First, end+added),
		removed:   newTally(end, changes.IsRemoved),
		followed:  newTally(end, func(place int) bool { return len(changes.Added()[place]) > 0 }),
		positions: make([]int, added),
		copies:    map[int][]int{},
	}
	a.appendNew(limits.First - 1)
	for place := limits.First; place < end; place++ {
		a.starts[place] = len(a.ids)
		if !changes.IsRemoved(place) {
			a.ids = append(a.ids, place)
		}
		a.appendNew(place)
	}
	a.starts[end] = len(a.ids)
	if len(changes.Moved)+len(changes.Vacated) > 0 {
		a.order = newPermutation(changes, area)
	}
	return a
}

func (a *Axis) appendNew(after int) {
	for _, id := range a.changes.Added()[after] {
		like := a.changes.Like(id)
		a.positions[-id-1] = len(a.ids)
		a.copies[like] = append(a.copies[like], len(a.ids))
		a.ids = append(a.ids, id)
	}
}

// Changes reports whether any line is removed, added, moved or vacated.
func (a *Axis) Changes() bool { return a.changes.Changes() }

// Start returns the position of a place or, if it is removed, that of what follows. It may be past the sheet's edge.
func (a *Axis) Start(place int) int {
	known := min(place, len(a.starts)-1)
	return a.starts[known] + place - known
}

// Nearest is Start, kept within the sheet.
func (a *Axis) Nearest(place int) int { return min(a.Start(place), a.limits.Last) }

// ID returns the line at a position, as an edit.Table knows it.
func (a *Axis) ID(position int) int {
	if position < len(a.ids) {
		return a.ids[position]
	}
	return position - len(a.ids) + len(a.starts) - 1
}

// Source returns the old line whose height or width the one at a position takes.
func (a *Axis) Source(position int) (place int, isNew bool) {
	id := a.ID(position)
	if other, moved := a.changes.Moved[id]; moved {
		return other, false
	}
	return a.changes.Like(id), edit.IsNew(id)
}

// AddedAfter counts the new lines that follow a place.
func (a *Axis) AddedAfter(place int) int { return len(a.changes.Added()[place]) }

// Copies returns the positions of the new lines that are like an old one.
func (a *Axis) Copies(place int) []int { return a.copies[place] }

// End returns the position after the last that is added, removed or in the table.
func (a *Axis) End() int { return len(a.ids) }

// AppendTargets adds every position at which a cell of a line, or its style, may come to stand.
func (a *Axis) AppendTargets(positions []int, place int) []int {
	if edit.IsNew(place) {
		return append(positions, a.positions[-place-1])
	}
	if !a.changes.IsRemoved(place) {
		positions = append(positions, a.Start(place))
	}
	if a.order != nil && a.order.area.Has(place) {
		if destination := a.order.destination(place); destination != gone {
			positions = append(positions, a.Start(destination))
		}
	}
	return append(positions, a.copies[place]...)
}

// end returns the position at which an interval ends that ended at a place.
func (a *Axis) end(place int, grows bool) int {
	if place == a.limits.Last {
		return place // such a range means "all the rest"
	}
	end := a.Start(place+1) - 1
	if !grows {
		end -= a.AddedAfter(place)
	}
	return min(end, a.limits.Last)
}

// shift closes up an interval, and makes room in it. If it grows, it takes in the new lines at its end.
func (a *Axis) shift(i formula.Interval, grows bool) formula.Interval {
	if i == a.limits {
		return i
	}
	return formula.Interval{First: a.Start(i.First), Last: a.end(i.Last, grows)}
}

// resizes reports whether an interval loses or gains a line.
func (a *Axis) resizes(i formula.Interval, grows bool) bool {
	if a.removed.in(i) > 0 {
		return true
	}
	if !grows {
		i.Last--
	}
	return a.followed.in(i) > 0
}

// firstKept returns the first place of an interval that is not removed, or else its last.
func (a *Axis) firstKept(i formula.Interval) int {
	position := a.Start(i.First)
	for edit.IsNew(a.ID(position)) {
		position++
	}
	return min(a.ID(position), i.Last)
}
