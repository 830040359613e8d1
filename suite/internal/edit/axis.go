package edit

import "github.com/tway/tway/internal/bitset"

// Axis is what becomes of the rows of a table, or of its columns. A new one is known by a negative number.
//
// Those that are removed or added go right across the grid, as in a spreadsheet, and the rest close up or make room.
// In a text, lines outside the table's Area change only if a cell of theirs must move.
// Those that are moved or vacated change only within the Area, and so leave what stands beside the table.
type Axis struct {
	// Moved holds, by old place, the old one whose cells now stand there.
	Moved map[int]int
	// Vacated holds the old places that are left empty. It is set only where something stands beside the table.
	Vacated map[int]bool

	removed bitset.Set
	added   map[int][]int // by the old place that they follow
	likes   []int         // by new one
}

// IsNew tells a new row or column from an old one.
func IsNew(id int) bool { return id < 0 }

// Remove takes away an old one.
func (a *Axis) Remove(place int) {
	for len(a.removed) < bitset.Words(place+1) {
		a.removed = append(a.removed, 0)
	}
	a.removed.Add(place)
}

// Restore undoes Remove.
func (a *Axis) Restore(place int) {
	if a.IsRemoved(place) {
		a.removed.Remove(place)
	}
}

// IsRemoved reports whether an old one is taken away.
func (a *Axis) IsRemoved(place int) bool {
	return bitset.Words(place+1) <= len(a.removed) && a.removed.Has(place)
}

// Removed returns the places of all such.
func (a *Axis) Removed() bitset.Set { return a.removed }

// Add makes a new one, which looks like an old one. It stands after an old place, and after any added there before.
func (a *Axis) Add(after, like int) (id int) {
	if a.added == nil {
		a.added = map[int][]int{}
	}
	a.likes = append(a.likes, like)
	id = -len(a.likes)
	a.added[after] = append(a.added[after], id)
	return id
}

// Added returns the new ones, by the old place that they follow.
func (a *Axis) Added() map[int][]int { return a.added }

// At returns what stands in an old place: the place itself unless it is removed, and then any new ones.
func (a *Axis) At(place int) []int {
	if a.IsRemoved(place) {
		return a.added[place]
	}
	return append([]int{place}, a.added[place]...)
}

// Like returns the old one that a new one looks like. For an old one, that is itself.
func (a *Axis) Like(id int) int {
	if IsNew(id) {
		return a.likes[-id-1]
	}
	return id
}

func (a *Axis) occupant(id int) int {
	if other, moved := a.Moved[id]; moved {
		return other
	}
	return id
}

// Changes reports whether any is removed, added, moved or vacated.
func (a *Axis) Changes() bool {
	return len(a.Moved)+len(a.Vacated)+len(a.likes) > 0 || !a.removed.IsEmpty()
}
