package grid

import (
	"slices"

	"github.com/tway/tway/table"
)

// Types gathers Grid.Stored for a format in which each cell has a type of its own. A nil Types has no columns.
type Types struct {
	// Guess, if set, replaces table.ValueOf for a text that a column never had.
	Guess func(column int, cell string) table.Value

	columns []*columnTypes
}

type columnTypes struct {
	values map[string]table.Value // by cell
	// typed holds the families that the column has, and spelt those that some text of it only looks like.
	typed, spelt map[table.Kind]bool
}

// family is the same for kinds that one column of a typed format can mix.
func family(kind table.Kind) table.Kind {
	switch kind {
	case table.Integer:
		return table.Real
	case table.Date:
		return table.Moment
	}
	return kind
}

// Add records how a filled cell is stored. A text that a column holds in two ways is of the kind table.Other.
func (t *Types) Add(column int, cell string, value table.Value) {
	for len(t.columns) <= column {
		t.columns = append(t.columns, &columnTypes{map[string]table.Value{}, map[table.Kind]bool{}, map[table.Kind]bool{}})
	}
	c := t.columns[column]
	if value.Kind == table.Text {
		value.Literal = ""
	}
	old, known := c.values[cell]
	if known && (old == value || old.Kind == table.Other) {
		return
	}
	if value.Kind == table.Text {
		c.spelt[family(table.ValueOf(cell).Kind)] = true
	} else {
		c.typed[family(value.Kind)] = true
	}
	if known {
		value = table.Value{Kind: table.Other, Literal: cell}
	}
	c.values[cell] = value
}

// Drop removes a column.
func (t *Types) Drop(column int) {
	if t != nil && column < len(t.columns) {
		t.columns = slices.Delete(t.columns, column, column+1)
	}
}

// Stored returns the types by column, with nil for one that holds only text.
func (t *Types) Stored() []table.Stored {
	if t == nil {
		return nil
	}
	stored := make([]table.Stored, len(t.columns))
	for column, c := range t.columns {
		if len(c.typed) > 0 {
			stored[column] = func(cell string) (table.Value, bool) { return t.value(column, cell) }
		}
	}
	return stored
}

// value gives a new text a type that the column has, unless the column also holds such texts as text.
func (t *Types) value(column int, cell string) (table.Value, bool) {
	c := t.columns[column]
	if value, known := c.values[cell]; known {
		return value, value.Kind != table.Text
	}
	value := table.ValueOf(cell)
	if t.Guess != nil {
		value = t.Guess(column, cell)
	}
	return value, c.typed[family(value.Kind)] && !c.spelt[family(value.Kind)]
}
