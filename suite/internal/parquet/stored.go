package parquet

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/table"
)

// stored returns the types of the grid's columns. It must be called before any cell is read.
func (s *schema) stored() []table.Stored {
	stored := make([]table.Stored, len(s.header))
	for i := range s.leaves {
		l := &s.leaves[i]
		columns, lists := 1, l.lists
		if l.keys != nil {
			columns, lists = len(l.keys.names), l.lists-1
		}
		var types table.Stored
		switch {
		case lists > 0:
			types = watchList(l, lists).value
		case l.kind != table.Text:
			types = l.value
		}
		for c := range columns {
			stored[l.column+c] = types
		}
	}
	return stored
}

// listColumn tells the lists that a column's cells stand for.
type listColumn struct {
	item codec
	// isUnclear is set if the items cannot be told from a cell: they are lists, or one is empty or holds the separator.
	isUnclear bool
}

// watchList lets a list column see the items as they are read.
func watchList(l *leaf, depth int) *listColumn {
	list := &listColumn{item: l.codec, isUnclear: depth > 1}
	l.format = func(text []byte, v pq.Value) []byte {
		start := len(text)
		text = list.item.format(text, v)
		if item := text[start:]; string(item) == table.EmptyText || bytes.Contains(item, []byte(itemSeparator)) {
			list.isUnclear = true
		}
		return text
	}
	return list
}

func (l *listColumn) value(cell string) (table.Value, bool) {
	other := table.Value{Kind: table.Other, Literal: cell}
	if l.isUnclear {
		return other, true
	}
	var items []string
	for text := range strings.SplitSeq(cell, itemSeparator) {
		item, isTyped := l.item.value(text)
		switch {
		case text == "":
			items = append(items, "null")
		case item.IsNumber() || item.Kind == table.Boolean:
			items = append(items, item.Literal)
		case isTyped:
			return other, true
		default:
			quoted, _ := jsontext.AppendQuote(nil, text) // a cell is UTF-8
			items = append(items, string(quoted))
		}
	}
	return table.Value{Kind: table.List, Literal: "[" + strings.Join(items, ",") + "]"}, true
}
