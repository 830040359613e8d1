package jsonrows

import "math"

// shape is where the rows of a file stand, as the reader finds them. Its methods do nothing if it is nil.
//
// Whatever the layout, the rows are the items of some lists. Most layouts have
// one, of whole rows. Others have several side by side, such as one for each
// column, and then an edit does the same to each.
type shape struct {
	lists []*rowList
	// columns are the members that hold the lists, where there is one for each column.
	columns []member

	// keys are the labels by row, where lists are objects. If keysAreColumn, they are the first column.
	keys          []string
	keysAreColumn bool

	// Of an object that encloses a list of records:
	schema          node
	hasIndexMember  bool // a member of each record numbers it, and is no column
	hasOtherMembers bool
}

// noColumn is the column of labels that only number the rows. No new column has this number either.
const noColumn = math.MinInt

// rowList is an array or object with an item for each of some rows.
type rowList struct {
	items []rowItem
	// isUnenclosed marks rows that follow one another with no brackets or commas, as in JSON Lines.
	isUnenclosed bool
	// holdsCells marks a list whose items are the cells of column. If they are arrays of cells, those start at column.
	holdsCells bool
	column     int
	// names is the array that names such cells, if any.
	names node
}

// rowItem is what a list has of one row. It has a key if the list is an object.
type rowItem struct {
	row int // from 0, counting blank ones too
	member
}

func (s *shape) startList(list rowList) {
	if s != nil {
		s.lists = append(s.lists, &list)
	}
}

// addRow adds to the list that was started last.
func (s *shape) addRow(row int, item member) {
	if s != nil {
		list := s.lists[len(s.lists)-1]
		list.items = append(list.items, rowItem{row, item})
	}
}

func (s *shape) setColumns(columns []member) {
	if s != nil {
		s.columns = columns
	}
}

func (s *shape) setKeys(keys []string, areColumn bool) {
	if s != nil {
		s.keys = keys
		s.keysAreColumn = areColumn
	}
}

// rows returns the items that are whole rows, in order.
func (s *shape) rows() []rowItem {
	var rows []rowItem
	for _, list := range s.lists {
		if !list.holdsCells {
			rows = append(rows, list.items...)
		}
	}
	return rows
}

// isLines reports whether all rows follow one another as in JSON Lines.
func (s *shape) isLines() bool {
	return all(s.lists, func(list *rowList) bool { return list.isUnenclosed })
}
