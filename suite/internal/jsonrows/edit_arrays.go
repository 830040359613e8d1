package jsonrows

import (
	"bytes"
	"slices"

	"github.com/tway/tway/suite/internal/edit"
)

// editCells edits a row that is an array. One that is short is filled up with null as far as it must be.
func (e *editor) editCells(array node, row rowEdit, list *rowList) ([]byte, error) {
	if !row.clears() && len(row.texts)+len(e.newColumns) == 0 {
		return array.value, nil
	}
	items, err := array.items()
	if err != nil {
		return nil, err
	}
	var cells [][]byte
	needed := 0
	for _, column := range e.columnsFrom(list.column) {
		old := null
		at := column - list.column
		isWritten := !edit.IsNew(column) && at < len(items)
		if isWritten {
			old = items[at].value
		}
		cell, err := e.editCell(old, row, column)
		if err != nil {
			return nil, err
		}
		cells = append(cells, cell)
		if isWritten || !bytes.Equal(cell, null) || len(items) == e.grid.Width()-list.column {
			needed = len(cells)
		}
	}
	return e.fillArray(array.value, items, cells[:needed])
}

// columnsFrom returns the columns of the edited table in order, leaving out the old ones before the first.
func (e *editor) columnsFrom(first int) []int {
	var columns []int
	for column := -1; column < e.grid.Width(); column++ {
		if column >= first {
			columns = append(columns, column)
		}
		columns = append(columns, e.table.Columns.Added()[column]...)
	}
	return columns
}

// fillArray puts values in the places of an array's items, and any further ones after them.
func (s style) fillArray(array []byte, items []node, values [][]byte) ([]byte, error) {
	if len(items) == 0 {
		return slices.Concat([]byte("["), bytes.Join(values, []byte(","+s.space)), []byte("]")), nil
	}
	filled, err := sequence{style: s, data: array, items: spansOf(items)}.replace(func(item int) ([][]byte, error) {
		if item == len(items)-1 {
			return values[item:], nil
		}
		return values[item : item+1], nil
	})
	return with(array, filled), err
}
