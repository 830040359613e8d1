package xlsx

import (
	"strconv"
	"strings"

	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// markerNames are those of the elements in which a drawing gives the row and the column of a corner.
var markerNames = [2]string{formula.Rows: "row", formula.Columns: "col"}

// cornerIndexes tells where a legacy shape's anchor has the row and the column of its two corners.
var cornerIndexes = [2][2]int{{formula.Rows: 2, formula.Columns: 0}, {formula.Rows: 6, formula.Columns: 4}}

// corner is the texts that hold a row and a column, both counted from 0.
type corner [2]*element

func markerCorner(marker *element) corner {
	return corner{marker.child(markerNames[formula.Rows]), marker.child(markerNames[formula.Columns])}
}

func (c corner) place() (place formula.Point, ok bool) {
	for d, number := range c {
		if number == nil {
			return place, false
		}
		index, ok := parseIndex([]byte(strings.TrimSpace(number.text)))
		if !ok {
			return place, false
		}
		place[d] = index + formula.Sheet[d].First
	}
	return place, formula.Sheet.Has(place)
}

func (c corner) moveTo(at formula.Point) {
	for d, number := range c {
		limits := formula.Sheet[d]
		number.setText(strconv.Itoa(min(max(at[d], limits.First), limits.Last) - limits.First))
	}
}

// moveCorners moves an object. One that lies within a test goes with it, and if that is gone the result is false.
// Any other stretches with its cells if it may, unless it would shrink to nothing.
func (e *editor) moveCorners(from, to corner, stretches bool) (stays bool) {
	first, ok := from.place()
	if !ok {
		return true
	}
	last, hasLast := to.place()
	d := e.plan.Tests
	// An object that fills a line ends at the start of the next.
	isInTest := e.plan.Area[d].Has(first[d]) && (hasLast && last[d]-first[d] <= 1 || !hasLast && e.plan.Area.Has(first))
	start, stays := e.plan.FollowCell(first)
	if !isInTest || !stays {
		start = e.plan.Nearest(first)
	}
	from.moveTo(start)
	if hasLast {
		end := last.Minus(first.Minus(start))
		stretched := e.plan.Nearest(last)
		for d := range end {
			if stretches && !isInTest && stretched[d] > start[d] {
				end[d] = stretched[d]
			}
		}
		to.moveTo(end)
	}
	return stays || !isInTest
}

// moveAnchor moves an element that has the children from and to.
func (e *editor) moveAnchor(anchor *element) (stays bool) {
	mode := anchor.get("editAs")
	if mode == "absolute" {
		return true
	}
	return e.moveCorners(markerCorner(anchor.child("from")), markerCorner(anchor.child("to")), mode != "oneCell")
}

// moveDrawing moves an object of a drawing. Only a picture goes with its test, since other parts refer to the rest.
func (e *editor) moveDrawing(object *element) (stays bool) {
	stays = true
	for anchor := range object.all() {
		if strings.HasSuffix(anchor.name, "CellAnchor") && !e.moveAnchor(anchor) && anchor.child("pic") != nil {
			stays = false
		}
	}
	return stays
}

// moveShape moves a legacy shape, which shows a comment or a control. That of a comment goes with its cell.
func (e *editor) moveShape(shape *element) (stays bool) {
	data := shape.child("ClientData")
	if data == nil {
		return true
	}
	owner := corner{data.child("Row"), data.child("Column")}
	place, isComment := owner.place()
	if !isComment || data.get("ObjectType") != "Note" {
		changeLegacyAnchor(data.child("Anchor"), func(from, to corner) { e.moveCorners(from, to, true) })
		return true
	}
	at, stays := e.plan.FollowCell(place)
	if !stays || at == place {
		return stays
	}
	owner.moveTo(at)
	changeLegacyAnchor(data.child("Anchor"), func(from, to corner) {
		for _, c := range []corner{from, to} {
			if old, ok := c.place(); ok {
				c.moveTo(old.Minus(place.Minus(at)))
			}
		}
	})
	return true
}

// changeLegacyAnchor gives the corners of an anchor, which may be nil, to a function that moves them.
func changeLegacyAnchor(anchor *element, change func(from, to corner)) {
	const numbersInAnchor = 8
	if anchor == nil {
		return
	}
	numbers := strings.Split(anchor.text, ",")
	if len(numbers) != numbersInAnchor {
		return
	}
	var corners [2]corner
	for i, indexes := range cornerIndexes {
		for d, index := range indexes {
			corners[i][d] = &element{text: numbers[index]}
		}
	}
	change(corners[0], corners[1])
	for i, indexes := range cornerIndexes {
		for d, index := range indexes {
			numbers[index] = strings.Replace(numbers[index], strings.TrimSpace(numbers[index]), strings.TrimSpace(corners[i][d].text), 1)
		}
	}
	anchor.setText(strings.Join(numbers, ","))
}
