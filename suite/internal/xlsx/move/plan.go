// Package move works out where the cells, ranges and formulas of a workbook go
// when a table on one of its sheets is edited. It knows no XML.
//
// An edit is taken in two steps. First the lines of the table change places
// within its area, as if cut and pasted. Then whole rows and columns are removed
// and inserted. References follow as they do in Excel, but that a range which
// ends at the last test grows over the tests that are added after it.
package move

import (
	"errors"
	"slices"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// The reasons why a range cannot be followed. Each completes "the formula ...".
var (
	ErrGone   = errors.New("refers to cells that would be removed")
	ErrTorn   = errors.New("refers to a range that would hold other tests once they have moved")
	ErrUneven = errors.New("refers to the same cells of several sheets, which would move on just one")
)

// Setting is what a Plan must know of the workbook.
type Setting struct {
	// Sheets names them all, in order, and Edited is the index of the table's.
	Sheets []string
	Edited int
	// Tests is the dimension in which each line is a test.
	Tests formula.Dimension
	// Crossed says that new lines of the other dimension hold tests as well, as in a cross-tab.
	Crossed bool
	// Alone says that the tests' lines hold nothing outside the table.
	Alone bool
}

// Plan is an edit, in the terms of a sheet.
type Plan struct {
	Setting
	Axes [2]*Axis
	Area formula.Range

	table   *edit.Table
	indexes map[string]int // of the sheets, by name in upper case
}

func areaOf(t *edit.Table) formula.Range {
	return formula.Range{
		formula.Rows:    {First: t.Area.First.Line, Last: t.Area.Last.Line},
		formula.Columns: {First: t.Area.First.Column, Last: t.Area.Last.Column},
	}.Intersect(formula.Sheet)
}

// NewPlan takes time in proportion to the rows and columns up to the last that changes.
func NewPlan(t *edit.Table, setting Setting) *Plan {
	p := &Plan{Setting: setting, Area: areaOf(t), table: t, indexes: indexSheets(setting.Sheets)}
	for d, changes := range []*edit.Axis{formula.Rows: &t.Rows, formula.Columns: &t.Columns} {
		p.Axes[d] = newAxis(changes, formula.Sheet[d], p.Area[d])
	}
	return p
}

// Shifts reports whether any row or column is removed, added, moved or vacated.
func (p *Plan) Shifts() bool {
	return p.Axes[formula.Rows].Changes() || p.Axes[formula.Columns].Changes()
}

// IDs returns the row and the column at a position, as the edit.Table knows them.
func (p *Plan) IDs(at formula.Point) formula.Point {
	return formula.Point{p.Axes[formula.Rows].ID(at[formula.Rows]), p.Axes[formula.Columns].ID(at[formula.Columns])}
}

// Cell says what stands at a position.
func (p *Plan) Cell(at formula.Point) edit.Cell {
	ids := p.IDs(at)
	return p.table.Cell(ids[formula.Rows], ids[formula.Columns])
}

// Growth says in which dimensions a range takes in the new lines at its end.
type Growth [2]bool

// Fixed is no growth.
var Fixed = Growth{}

// HoldsTests reports whether the new lines of a dimension do.
func (p *Plan) HoldsTests(d formula.Dimension) bool { return d == p.Tests || p.Crossed }

// OverTests is the Growth by which a range takes in the new tests at its end, and no other lines.
func (p *Plan) OverTests(r formula.Range) Growth {
	var g Growth
	if p.Overlaps(r) {
		g[p.Tests] = true
		g[p.Tests.Other()] = p.Crossed && r[p.Tests.Other()].Len() > 1
	}
	return g
}

// Overlaps reports whether a range has any cell of the table.
func (p *Plan) Overlaps(r formula.Range) bool { return r.Intersect(p.Area).Size() > 0 }

// Frame returns where a range stands that frames the table, such as a print area, and so takes in all that is new.
func (p *Plan) Frame(r formula.Range) formula.Range {
	return p.Shift(r, Growth{p.Overlaps(r), p.Overlaps(r)})
}

// Shift returns where a range stands that keeps its place while tests move through it. It may be empty.
func (p *Plan) Shift(r formula.Range, g Growth) formula.Range {
	for d, axis := range p.Axes {
		r[d] = axis.shift(r[d], g[d])
	}
	return r
}

// Nearest returns the position of a place or, if that is removed, of the next.
func (p *Plan) Nearest(place formula.Point) formula.Point {
	for d, axis := range p.Axes {
		place[d] = axis.Nearest(place[d])
	}
	return place
}

// FirstKept returns the first place of a range whose row and column are not removed.
func (p *Plan) FirstKept(r formula.Range) (place formula.Point) {
	for d, axis := range p.Axes {
		place[d] = axis.firstKept(r[d])
	}
	return place
}

// Follow returns the range that holds what is left of the cells of an old one, or ErrGone or ErrTorn.
func (p *Plan) Follow(r formula.Range, g Growth) (formula.Range, error) {
	for _, d := range formula.Dimensions {
		if !p.permutes(r, d) {
			continue
		}
		permuted, err := p.Axes[d].order.follow(r[d], p.isFree(r, d))
		if err != nil {
			return r, err
		}
		g[d] = g[d] && permuted == r[d]
		r[d] = permuted
	}
	if r = p.Shift(r, g); r.Size() == 0 {
		return r, ErrGone
	}
	return r, nil
}

// FollowCell returns where an old cell stands, unless it is gone.
func (p *Plan) FollowCell(cell formula.Point) (formula.Point, bool) {
	r, err := p.Follow(cell.Range(), Fixed)
	return r.First(), err == nil
}

func (p *Plan) permutes(r formula.Range, d formula.Dimension) bool {
	order := p.Axes[d].order
	return order != nil && p.Overlaps(r) && order.displaced.in(r[d]) > 0
}

// isFree reports whether a range can move with its tests, since it holds nothing that stands beside the table.
func (p *Plan) isFree(r formula.Range, d formula.Dimension) bool {
	return p.Alone || p.Area[d.Other()].Contains(r[d.Other()])
}

// Disturbs reports whether a range loses or gains cells, or holds them in another order.
func (p *Plan) Disturbs(r formula.Range, g Growth) bool {
	for _, d := range formula.Dimensions {
		movesAsOne := r[d].Len() == 1 && p.permutes(r, d) && p.isFree(r, d)
		if !movesAsOne && (p.Axes[d].resizes(r[d], g[d]) || p.permutes(r, d)) {
			return true
		}
	}
	return false
}

// Scatter returns the ranges that hold what is left of the cells of an old one, even if it is torn.
func (p *Plan) Scatter(r formula.Range, g Growth) []formula.Range {
	whole, err := p.Follow(r, g)
	switch {
	case err == nil:
		return []formula.Range{whole}
	case errors.Is(err, ErrGone):
		return nil
	}
	return p.Pieces(r, Fixed)
}

// Pieces is Scatter without the lines that are vacated.
func (p *Plan) Pieces(r formula.Range, g Growth) []formula.Range {
	parts := []formula.Range{r}
	for _, d := range formula.Dimensions {
		if p.permutes(r, d) {
			parts = append(outside(r, p.Area), p.runs(r.Intersect(p.Area), d)...)
			g = Fixed
		}
	}
	var pieces []formula.Range
	for _, piece := range parts {
		if piece = p.Shift(piece, g); piece.Size() > 0 {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// runs returns the places to which a part of the area moves, in runs of adjacent lines.
func (p *Plan) runs(r formula.Range, d formula.Dimension) []formula.Range {
	var places []int
	for place := r[d].First; place <= r[d].Last; place++ {
		if destination := p.Axes[d].order.destination(place); destination != gone {
			places = append(places, destination)
		}
	}
	slices.Sort(places)
	var runs []formula.Range
	for i, place := range places {
		if i > 0 && place == places[i-1]+1 {
			runs[len(runs)-1][d].Last = place
		} else {
			runs = append(runs, r.With(d, formula.Interval{First: place, Last: place}))
		}
	}
	return runs
}

// outside returns the parts of a range that lie around another, which it overlaps.
func outside(r, hole formula.Range) []formula.Range {
	var parts []formula.Range
	for _, d := range formula.Dimensions {
		before := r.With(d, formula.Interval{First: r[d].First, Last: hole[d].First - 1})
		after := r.With(d, formula.Interval{First: hole[d].Last + 1, Last: r[d].Last})
		parts = append(parts, before, after)
		r[d] = r[d].Intersect(hole[d])
	}
	return slices.DeleteFunc(parts, func(part formula.Range) bool { return part.Size() == 0 })
}
