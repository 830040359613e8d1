package jsonrows

import (
	"bytes"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/table"
)

var errNested = errors.New("a cell holds objects")

// cellOf returns the text of a value. A list is a cell too, unless there are objects in it.
func (r *reader) cellOf(value jsontext.Value) (string, error) {
	var err error
	switch value.Kind() {
	case 0, 'n':
		return "", nil
	case '"':
		if len(value) == len(`""`) {
			return table.EmptyText, nil
		}
		r.text, err = jsontext.AppendUnquote(r.text[:0], value)
	case '[', '{':
		if holdsObject(value) {
			return "", errNested
		}
		r.text, err = jsontext.AppendFormat(r.text[:0], value)
	default:
		return string(value), nil
	}
	return string(r.text), err
}

func holdsObject(value jsontext.Value) bool {
	if bytes.IndexByte(value, '{') < 0 {
		return false
	}
	s := node{value: value}.scan() // since the brace may be in a string
	for {
		token, err := s.ReadToken()
		if err != nil {
			return false
		}
		if token.Kind() == '{' {
			return true
		}
	}
}

// noteType records how a cell of a column is stored, if types are asked for.
func (r *reader) noteType(column int, cell string, value jsontext.Value) {
	switch {
	case r.types == nil || cell == "":
	case value.Kind() == '"':
		r.types.Add(column, cell, table.Value{Kind: table.Text})
	default:
		r.types.Add(column, cell, table.ValueOf(cell))
	}
}

// guessType takes a new text for a list only if that list would be read as the same text.
func guessType(_ int, cell string) table.Value {
	value := table.ValueOf(cell)
	if value.Kind != table.List {
		return value
	}
	if compact, _ := jsontext.AppendFormat(nil, cell); string(compact) != cell {
		return table.Value{Kind: table.Text, Literal: cell}
	}
	return value
}

// cellsOf returns an array's items, and their texts.
func (r *reader) cellsOf(array node) ([]node, []string, error) {
	items, err := array.items()
	if err != nil {
		return nil, nil, err
	}
	cells := make([]string, len(items))
	for i, item := range items {
		cells[i], err = r.cellOf(item.value)
		if errors.Is(err, errNested) {
			return nil, nil, r.errorAt(item.offset, "found objects in a list of values; %s", expectedShape)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return items, cells, nil
}

// readCells reads a row that is an array, and fills the columns from the first on.
func (r *reader) readCells(row node, first int) ([]string, error) {
	items, cells, err := r.cellsOf(row)
	for i, item := range items {
		r.noteType(first+i, cells[i], item.value)
	}
	return cells, err
}

// noteColumn records the types and places of an array with a cell for each row.
func (r *reader) noteColumn(column int, items []node, cells []string) {
	r.shape.startList(rowList{holdsCells: true, column: column})
	for row, item := range items {
		r.shape.addRow(row, member{node: item})
		if column != noColumn {
			r.noteType(column, cells[row], item.value)
		}
	}
}
