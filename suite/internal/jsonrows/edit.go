package jsonrows

import (
	"context"
	"io"
	"maps"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// Edit writes a file again with some changes, as JSON Lines or else as JSON. It
// splices the text, so all that stays keeps its bytes unless the form changes.
func Edit(ctx context.Context, w io.Writer, file edit.File, lines bool) (edit.Report, error) {
	var report edit.Report
	err := file.RewriteText(w, func(text []byte) ([]byte, error) {
		old, err := readShape(ctx, file.Source, text)
		if err != nil {
			return nil, err
		}
		if changes := file.Tables[0]; changes.Changes() {
			text, err = (&editor{reader: old, style: styleOf(text), table: changes}).edit(ctx)
		}
		if err != nil || !changesForm(file, old.shape, lines) {
			return text, err
		}
		if old.shape.hasOtherMembers {
			report.Notes = append(report.Notes, "JSON Lines holds only the tests, so the members beside their list are left out")
		}
		return convert(ctx, file.Source, text, lines)
	})
	return report, err
}

// readShape reads a text with its types, and with the places of its rows.
func readShape(ctx context.Context, source grid.Source, text []byte) (*reader, error) {
	source.Typed = true
	r := newReader(source, text)
	r.shape = &shape{}
	return r, r.read(ctx)
}

// editor carries out the changes to a file that has been read.
type editor struct {
	*reader
	style
	table *edit.Table

	newColumns []int            // in order
	paths      map[int][]string // by column, the keys that lead to it in a record; made on demand
	rowNumbers map[int]string   // by new row
	keyOf      map[int]string   // by row, where rows have keys and that is new or set
}

// rowEdit is what becomes of one row.
type rowEdit struct {
	id    int            // as the table knows it
	like  int            // the row that it is or looks like, from 0
	texts map[int]string // by column
}

// clears reports whether the cells that are not set become null.
func (r rowEdit) clears() bool { return edit.IsNew(r.id) }

func (e *editor) edit(ctx context.Context) ([]byte, error) {
	if err := e.prepare(); err != nil {
		return nil, err
	}
	splices, err := e.editNames()
	if err != nil {
		return nil, err
	}
	var rows []rowItem // by row; whole rows may move from one list to another
	if e.shape.columns == nil {
		rows = e.shape.rows()
	}
	for _, list := range e.shape.lists {
		if len(list.items) == 0 {
			continue
		}
		items := rows
		if list.holdsCells {
			items = list.byRow()
		}
		s, err := e.editList(ctx, list, items)
		if err != nil {
			return nil, err
		}
		splices = append(splices, s)
	}
	added, err := e.addColumnLists(ctx)
	return with(e.data, append(splices, added...)...), err
}

func (e *editor) prepare() error {
	columns := &e.table.Columns
	if len(columns.Moved)+len(columns.Vacated) > 0 || !columns.Removed().IsEmpty() {
		return edit.Refuse("%s: columns cannot be moved in JSON or taken out of it", e.grid.Name())
	}
	for _, after := range slices.Sorted(maps.Keys(columns.Added())) {
		e.newColumns = append(e.newColumns, columns.Added()[after]...)
	}
	for _, column := range e.newColumns {
		if name := e.name(column); slices.Contains(e.grid.Header, name) {
			return edit.Refuse("%s already has a column %s", e.grid.Name(), words.Quote(name))
		}
	}
	for after := range e.table.Rows.Added() {
		if _, isRow := slices.BinarySearch(e.lines, after); !isRow {
			return edit.Refuse("%s has no test for new ones to follow", e.grid.Name())
		}
	}
	return e.labelRows()
}

func (e *editor) name(column int) string {
	if edit.IsNew(column) {
		return e.table.Name(column)
	}
	return e.grid.Header[column]
}

// rowsAt returns what now stands in the place of an old row.
func (e *editor) rowsAt(row int) []rowEdit {
	var rows []rowEdit
	for _, place := range e.table.Rows.At(e.lines[row]) {
		id := e.table.Occupant(place)
		like, _ := slices.BinarySearch(e.lines, e.table.Rows.Like(id))
		rows = append(rows, rowEdit{id, min(like, len(e.lines)-1), e.table.Texts(id)})
	}
	return rows
}

// rows returns all that the edited file has, in order.
func (e *editor) rows() []rowEdit {
	var rows []rowEdit
	for row := range e.lines {
		rows = append(rows, e.rowsAt(row)...)
	}
	return rows
}

// byRow returns the items of a list that has one for every row.
func (l *rowList) byRow() []rowItem {
	items := make([]rowItem, len(l.items))
	for _, item := range l.items {
		items[item.row] = item
	}
	return items
}

// editList fills the places of a list from the old items, which are by row.
func (e *editor) editList(ctx context.Context, list *rowList, items []rowItem) (splice, error) {
	places := sequence{e.style, e.data, spansOf(list.items), list.isUnenclosed}
	return places.replace(func(place int) ([][]byte, error) {
		var texts [][]byte
		for _, row := range e.rowsAt(list.items[place].row) {
			text, err := e.editItem(list, items[row.like], row)
			if err != nil {
				return nil, err
			}
			texts = append(texts, text)
		}
		return texts, ctx.Err()
	})
}

// editItem returns what a list has of a row, with its key if it has one.
func (e *editor) editItem(list *rowList, old rowItem, row rowEdit) ([]byte, error) {
	value, err := e.editValue(list, old.value, row)
	if err != nil || old.key.value == nil {
		return value, err
	}
	splices := []splice{{old.node.span(), value}}
	if key, isSet := e.keyOf[row.id]; isSet {
		splices = append(splices, splice{old.key.span(), quoted(key)})
	}
	return spliced(e.data, old.span(), splices...), nil
}

func (e *editor) editValue(list *rowList, old []byte, row rowEdit) ([]byte, error) {
	value := node{value: old}
	isChanged := row.clears() || len(row.texts) > 0
	switch {
	case list.holdsCells:
		return e.editCell(old, row, list.column)
	case value.kind() == '[' && (e.hasBareRows || list.names.value != nil):
		return e.editCells(value, row, list)
	case !isChanged:
		return old, nil
	case value.kind() == '{':
		return e.editRecord(value, row)
	}
	return e.editPairs(value, row)
}

var null = []byte("null")

// editCell returns a cell's value, given that of the cell that it is or looks like.
func (e *editor) editCell(old []byte, row rowEdit, column int) ([]byte, error) {
	text, isSet := row.texts[column]
	switch {
	case column == noColumn:
		return e.editRowNumber(old, row), nil
	case isSet:
		return e.store(column, text)
	case row.clears() || edit.IsNew(column):
		return null, nil
	}
	return old, nil
}

// store returns a text as its column would hold it.
func (e *editor) store(column int, text string) ([]byte, error) {
	var field table.Field
	if !edit.IsNew(column) && column < len(e.grid.Stored) {
		field.Stored = e.grid.Stored[column]
	}
	return appendCell(nil, field, text)
}

// addColumnLists adds a member for each new column, where each column has one. They look like the last.
func (e *editor) addColumnLists(ctx context.Context) ([]splice, error) {
	if e.shape.columns == nil {
		return nil, nil
	}
	members := sequence{style: e.style, data: e.data, items: spansOf(e.shape.columns)}
	last := e.shape.columns[len(e.shape.columns)-1]
	list := *e.shape.lists[len(e.shape.lists)-1]
	var splices []splice
	for _, column := range e.newColumns {
		changes := []splice{{last.key.span(), quoted(e.name(column))}}
		if len(list.items) > 0 {
			list.column = column
			cells, err := e.editList(ctx, &list, list.byRow())
			if err != nil {
				return nil, err
			}
			changes = append(changes, cells)
		}
		splices = append(splices, members.add(spliced(e.data, last.span(), changes...)))
	}
	return splices, nil
}
