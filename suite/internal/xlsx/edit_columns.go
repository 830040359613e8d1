package xlsx

import (
	"slices"

	"github.com/tway/tway/suite/internal/xlsx/formula"
)

// columnFormats returns, by old column, the element that gives its width and style, or nil.
func (s *oldSheet) columnFormats() []*element {
	formats := make([]*element, formula.Sheet[formula.Columns].Len())
	for _, list := range s.root.named("cols") {
		for _, format := range list.named("col") {
			first, _ := format.number("min")
			last, _ := format.number("max")
			// They may not overlap.
			for column := max(first-1, 0); column < min(last, len(formats)) && formats[column] == nil; column++ {
				formats[column] = format
			}
		}
	}
	return formats
}

// columnStyle returns the style of a column's cells that the file leaves out.
func (s *oldSheet) columnStyle(column int) int {
	if column >= len(s.columns) || s.columns[column] == nil {
		return 0
	}
	style, _ := s.columns[column].number("style")
	return style
}

// moveColumns gives each column the width and style of the one that it is, or is like.
func (e *editor) moveColumns() {
	axis := e.plan.Axes[formula.Columns]
	lists := e.edited.root.named("cols")
	if !axis.Changes() || len(lists) == 0 {
		return
	}
	type origin struct {
		format *element
		isNew  bool
	}
	var formats []*element
	var previous origin
	for position := range e.edited.columns {
		place, isNew := axis.Source(position)
		current := origin{e.edited.columns[min(place, len(e.edited.columns)-1)], isNew}
		if current.format != nil && current != previous {
			formats = append(formats, e.columnFormat(current.format, position, isNew))
		}
		if current.format != nil {
			formats[len(formats)-1].setNumber("max", position+1)
		}
		previous = current
	}
	lists[0].children = formats
	e.edited.root.keep(func(child *element) bool {
		return !slices.Contains(lists, child) || child == lists[0] && len(formats) > 0
	})
}

func (e *editor) columnFormat(old *element, position int, isNew bool) *element {
	format := old.clone()
	format.setNumber("min", position+1)
	if isNew {
		e.reveal(format, "width", "customWidth", "style")
	}
	return format
}
