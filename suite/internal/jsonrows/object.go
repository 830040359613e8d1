package jsonrows

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"
)

// rowListNames are those under which a list is the tests, as words.Letters gives them.
var rowListNames = []string{
	"TESTS", "CASES", "TESTCASES", "ROWS", "DATA", "RECORDS", "ITEMS", "RESULTS", "INCLUDE",
	"SCENARIOS", "EXAMPLES", "CONFIGURATIONS", "COMBINATIONS", "SUITE",
}

// readObject reads a file that is a single object.
func (r *reader) readObject(ctx context.Context, members []member) error {
	if len(members) == 0 {
		return r.refuse("an empty object")
	}
	if string(find(members, "type").value) == `"FeatureCollection"` {
		return r.refuse("GeoJSON")
	}
	switch lists := rowLists(members); {
	case len(lists) > 1:
		return fmt.Errorf("%s: the object holds several lists of objects or rows (%s), so it is unclear which are the tests; keep one",
			r.grid.Name(), words.QuotedList(namesOf(lists)))
	case len(lists) == 1:
		return r.readEnclosedList(ctx, lists[0], members)
	case all(members, func(m member) bool { return m.kind() == '{' }):
		return r.readLabelled(ctx, members)
	case len(members) > 1 && all(members, func(m member) bool { return m.kind() == '[' && m.itemKind() != '{' }):
		return r.readColumnLists(ctx, members)
	}
	return r.refuseObject(members)
}

func (r *reader) refuseObject(members []member) error {
	return r.refuse("a single object with the members " + words.QuotedList(namesOf(members)))
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// rowLists returns the members that may be the list of tests. An empty one counts only for want of another.
func rowLists(members []member) []member {
	var filled, empty []member
	for _, m := range members {
		named := len(members) == 1 || slices.Contains(rowListNames, words.Letters(m.name, false))
		switch {
		case !named || !m.holdsRows():
		case m.itemKind() == ']':
			empty = append(empty, m)
		default:
			filled = append(filled, m)
		}
	}
	if filled == nil {
		return empty[:min(len(empty), 1)]
	}
	return filled
}

// readEnclosedList reads a list of tests, heeding what stands beside it.
func (r *reader) readEnclosedList(ctx context.Context, list member, members []member) error {
	header := find(members, "columns", "header", "headers", "fields", "parameters")
	hasBareRows := list.itemKind() == '[' && list.inside().itemKind() != '{'
	if header.kind() == '[' && header.offset != list.offset && (hasBareRows || list.itemKind() == ']') {
		return r.readSplit(ctx, header, find(members, "index"), list.node)
	}
	// Another list may name the columns of bare rows, or be an axis of the CI matrix that "include" adds to.
	hasOtherList := slices.ContainsFunc(members, func(m member) bool { return m.name != list.name && m.kind() == '[' && m.itemKind() != ']' })
	if hasOtherList && (hasBareRows || list.name == "include") {
		return r.refuseObject(members)
	}
	if err := r.readRows(ctx, list.node); err != nil {
		return err
	}
	schema := find(members, "schema")
	isNumbered := numbersItsRows(schema)
	if r.shape != nil {
		r.shape.schema = schema
		r.shape.hasIndexMember = isNumbered
		r.shape.hasOtherMembers = len(members) > 1
	}
	if isNumbered {
		return r.dropColumn(indexName)
	}
	return nil
}

// readColumnLists reads an object with a list of cells for each column.
func (r *reader) readColumnLists(ctx context.Context, members []member) error {
	columns := make([][]string, len(members))
	for c, m := range members {
		items, cells, err := r.cellsOf(m.node)
		if err != nil {
			return err
		}
		r.noteColumn(c, items, cells)
		if c > 0 && len(cells) != len(columns[0]) {
			return r.refuse(fmt.Sprintf("an object of lists that differ in length (%s has %d items and %s has %d)",
				words.Quote(members[0].name), len(columns[0]), words.Quote(m.name), len(cells)))
		}
		columns[c] = cells
	}
	r.shape.setColumns(members)
	return r.addColumns(ctx, namesOf(members), columns)
}

// addColumns fills the grid from columns of one length. A row then stands on no one line, so rows are counted.
func (r *reader) addColumns(ctx context.Context, header []string, columns [][]string) error {
	r.grid.Header = header
	r.grid.Rowed = true
	cells := make([]string, len(columns))
	for row := range columns[0] {
		for c, column := range columns {
			cells[c] = column[row]
		}
		r.lines = append(r.lines, row+1)
		if err := cmp.Or(ctx.Err(), r.builder.Add(row+1, cells)); err != nil {
			return err
		}
	}
	return nil
}
