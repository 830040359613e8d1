package suite

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// frame is the tests of several tables, with their columns lined up by name.
type frame struct {
	*grid.Grid
	members []member
	// origins holds each row's index among the rows of all the tables, ascending. It is nil while they are the same.
	origins []int
	// continuations holds, by origin, the rows below a test that belong to it.
	continuations map[int][]continuation
	// filledDown lists the columns whose blanks now repeat the value above.
	filledDown []int
	// joins are the columns that were split into further ones.
	joins []join
}

// continuation is a row with no values, below a test.
type continuation struct {
	origin int
	cells  []string
	// belongs is false for one that has an ID of its own, and so may as well be a heading.
	belongs bool
}

// member is a table's share of a frame.
type member struct {
	*part
	// columns holds the frame's column for each of the table's.
	columns []int
	// first is the origin of its first row.
	first int
}

// lineup matches the columns of headers whose names have the same key.
type lineup struct {
	key    func(name string) string
	header []string
	// stored tells the types of each column's cells.
	stored  []table.Stored
	indexes map[identity]int
}

// identity tells apart the columns of one header that have the same key.
type identity struct {
	key    string
	repeat int
}

// arrange returns a grid's rows with the columns of the lineup, which gains those that are new, and where each column went.
func (l *lineup) arrange(g *grid.Grid) (*grid.Grid, []int) {
	if l.indexes == nil {
		l.indexes = map[identity]int{}
	}
	places, repeats := make([]int, len(g.Header)), map[string]int{}
	for c, name := range g.Header {
		key := l.key(name)
		id := identity{key, repeats[key]}
		repeats[key]++
		if _, known := l.indexes[id]; !known {
			l.indexes[id] = len(l.header)
			l.header = append(l.header, name)
			l.stored = append(l.stored, nil)
		}
		places[c] = l.indexes[id]
		if c < len(g.Stored) && l.stored[places[c]] == nil {
			l.stored[places[c]] = g.Stored[c]
		}
	}
	sources := slices.Repeat([]int{-1}, len(l.header))
	for c, place := range places {
		sources[place] = c
	}
	return g.Arrange(sources), places
}

func newFrame(parts []*part, key func(name string) string) *frame {
	f, columns := &frame{Grid: &grid.Grid{}}, lineup{key: key}
	for _, p := range parts {
		rows, places := columns.arrange(p.Grid)
		f.members = append(f.members, member{p, places, f.Len()})
		for _, batch := range rows.Batches {
			f.Append(batch)
		}
		f.Header = columns.header
		f.Stored = columns.stored
		f.Uses = append(f.Uses, make([]grid.Use, len(f.Header)-len(f.Uses))...)
		for c, use := range p.Uses {
			// What is an input anywhere is one everywhere.
			if use != grid.Unknown && f.Uses[places[c]] != grid.Input {
				f.Uses[places[c]] = use
			}
		}
	}
	return f
}

func (f *frame) origin(row int) int {
	if f.origins == nil {
		return row
	}
	return f.origins[row]
}

// rowsOf returns the first row of a member, and the end of its rows.
func (f *frame) rowsOf(m member) (first, end int) {
	if f.origins == nil {
		return m.first, m.first + m.Len()
	}
	return sort.SearchInts(f.origins, m.first), sort.SearchInts(f.origins, m.first+m.Len())
}

// locate returns the table that a row came from, and its index there.
func (f *frame) locate(row int) (*member, int) {
	origin := f.origin(row)
	m := &f.members[memberOf(f.members, origin)]
	return m, origin - m.first
}

// memberOf returns the index of the member that holds an origin.
func memberOf(members []member, origin int) int {
	return sort.Search(len(members), func(i int) bool { return members[i].first > origin }) - 1
}

// fieldsOf describes columns for writing. The types may be fewer than the names.
func fieldsOf(names []string, stored []table.Stored) []table.Field {
	fields := table.TextFields(names...)
	for c := range stored {
		fields[c].Stored = stored[c]
	}
	return fields
}

// furtherRows returns the cells of the rows below a test that belong to it.
func (f *frame) furtherRows(row int) [][]string {
	return lists.Map(f.continuations[f.origin(row)], func(c continuation) []string { return c.cells })
}

func (f *frame) place(row int) coded.Place {
	m, test := f.locate(row)
	return m.Place(test)
}

// replaceRows puts other rows in the place of the frame's. Each stems from one of those, in order.
func (f *frame) replaceRows(rows *grid.Grid, stems []int) {
	origins := make([]int, len(stems))
	for i, row := range stems {
		origins[i] = f.origin(row)
	}
	f.Grid, f.origins = rows, origins
}

// name is a column's header, or stands in for an empty one.
func (f *frame) name(column int) string {
	if grid.Blank(f.Header[column]) {
		return "column " + strconv.Itoa(column+1)
	}
	return strings.Join(strings.Fields(f.Header[column]), " ")
}

// describe names some tables for messages.
func describe(members []member) string {
	names := make([]string, len(members))
	for i, m := range members {
		names[i] = words.Printable(m.File)
		if m.alone {
			names[i] = m.Name()
		}
	}
	return words.List(slices.Compact(names), 3)
}

// source is a stretch of a frame's rows, as a suite sees them.
type source struct {
	frame      *frame
	reader     *reader
	members    []member
	columns    []coded.Column
	first, end int
}

func (s source) Fields() []table.Field {
	fields := fieldsOf(s.frame.Header, s.frame.Stored)
	for c, column := range s.columns {
		if column.Role == coded.Parameter && fields[c].Stored != nil {
			fields[c].Meanings = s.reader.meanings(column.Parameter)
		}
	}
	return fields
}

func (s source) Len() int                    { return s.end - s.first }
func (s source) Cell(row, column int) string { return s.frame.Text(s.first+row, column) }
func (s source) Place(row int) coded.Place   { return s.frame.place(s.first + row) }

func (s source) Continuation(row int) [][]string { return s.frame.furtherRows(s.first + row) }

func (s source) Column(name string) int {
	key := s.reader.columnKey(name)
	for c := range s.frame.Header {
		if s.reader.columnKey(s.frame.name(c)) == key {
			return c
		}
	}
	return -1
}

func (s source) Numbers(column int) ([]float64, error) {
	cells := s.frame.Slice(s.first, s.end).Texts(column)
	reader, numbers := signs.NewNumbers(s.reader.Decimal, cells.List), make([]float64, len(cells.List))
	for i, text := range cells.List {
		number, err := reader.Amount(text)
		switch {
		case s.reader.isMissing(text):
			number = math.NaN()
		case err != nil:
			return nil, fmt.Errorf("%s: column %s: %w", s.Place(cells.First(i)), words.Quote(s.frame.name(column)), err)
		}
		numbers[i] = number
	}
	return grid.Translate(cells, numbers), nil
}
