package parquet

import (
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/suite/internal/signs"
	"github.com/tway/tway/table"
)

// columnType is a type that holds every cell of a field that is to be written.
type columnType struct {
	item   pq.Node
	isList bool
	// By cell:
	values   map[string][]pq.Value // with their levels
	readBack map[string]string
}

func (t *columnType) node() pq.Node {
	if t.isList {
		return pq.List(pq.Optional(t.item))
	}
	return t.item
}

// ReadBack returns, for those of a field's Cells whose types are written, the text that they are then read as. That is all or none.
func ReadBack(field table.Field) map[string]string {
	if t := typeOf(field); t != nil {
		return t.readBack
	}
	return nil
}

// typeOf returns nil for a field that must be text.
func typeOf(field table.Field) *columnType {
	if field.Stored == nil || len(field.Cells) == 0 {
		return nil
	}
	isList := field.Value(field.Cells[0]).Kind == table.List
	items := make([][]table.Value, len(field.Cells)) // by cell
	for i, cell := range field.Cells {
		value := field.Value(cell)
		switch {
		case value.Kind == table.Text || isList != (value.Kind == table.List):
			return nil
		case isList:
			items[i] = itemsOf(value)
		default:
			items[i] = []table.Value{value}
		}
	}
	for _, node := range candidates(slices.DeleteFunc(slices.Concat(items...), isNull)) {
		t := &columnType{item: node, isList: isList, values: map[string][]pq.Value{}, readBack: map[string]string{}}
		if t.fill(field.Cells, items) {
			return t
		}
	}
	return nil
}

// isNull is for the items of a list, among which an empty string is table.EmptyText.
func isNull(item table.Value) bool { return item.Literal == "" }

func itemsOf(list table.Value) []table.Value {
	var items []jsontext.Value
	if json.Unmarshal([]byte(list.Literal), &items) != nil {
		return []table.Value{{Kind: table.Other, Literal: list.Literal}}
	}
	return lists.Map(items, func(item jsontext.Value) table.Value {
		switch {
		case item.Kind() == 'n':
			return table.Value{}
		case string(item) == `""`:
			return table.Value{Kind: table.Text, Literal: table.EmptyText}
		case item.Kind() == '"':
			text, _ := jsontext.AppendUnquote(nil, item) // it has just been parsed
			return table.Value{Kind: table.Text, Literal: string(text)}
		}
		return table.ValueOf(string(item))
	})
}

// candidates returns the types that may hold some values, the most usual first.
func candidates(values []table.Value) []pq.Node {
	only := func(kinds ...table.Kind) bool {
		return !slices.ContainsFunc(values, func(v table.Value) bool { return !slices.Contains(kinds, v.Kind) })
	}
	switch {
	case only(table.Text):
		return []pq.Node{pq.Encoded(pq.String(), &pq.RLEDictionary)}
	case only(table.Boolean):
		return []pq.Node{pq.Leaf(pq.BooleanType)}
	case only(table.Integer):
		return append([]pq.Node{pq.Int(64), pq.Uint(64)}, decimals(0)...)
	case only(table.Integer, table.Real):
		return realCandidates(values)
	case only(table.Date):
		return []pq.Node{pq.Date()}
	case only(table.Date, table.Moment):
		return []pq.Node{pq.TimestampAdjusted(pq.Microsecond, false), pq.TimestampAdjusted(pq.Nanosecond, false)}
	case only(table.Time):
		return []pq.Node{pq.TimeAdjusted(pq.Microsecond, false), pq.TimeAdjusted(pq.Nanosecond, false)}
	}
	return nil
}

// realCandidates puts decimals first where the numbers are padded like 1.10 and 2.25, which they then stay.
func realCandidates(values []table.Value) []pq.Node {
	scales := lists.Map(values, func(v table.Value) int {
		_, fraction, _ := strings.Cut(v.Literal, ".")
		return len(fraction)
	})
	scale := slices.Max(scales)
	double := pq.Leaf(pq.DoubleType)
	if slices.Min(scales) == scale && slices.ContainsFunc(values, func(v table.Value) bool { return signs.HasTrailingZero(v.Literal) }) {
		return append(decimals(scale), double)
	}
	return append([]pq.Node{double}, decimals(scale)...)
}

// decimals returns the two sizes that all readers know.
func decimals(scale int) []pq.Node {
	const short, long = 18, 38 // digits in 8 bytes, and in 16
	var nodes []pq.Node
	if scale <= short {
		nodes = append(nodes, pq.Decimal(scale, short, pq.Int64Type))
	}
	if scale <= long {
		nodes = append(nodes, pq.Decimal(scale, long, pq.FixedLenByteArrayType(16)))
	}
	return nodes
}

// fill stores the items of each cell, and reports whether all fit.
func (t *columnType) fill(cells []string, items [][]table.Value) bool {
	c := codecOf(t.item.Type(), func() *time.Location { return time.UTC })
	defined := 1
	if t.isList {
		defined = 3 // the list, its item and the item's value
	}
	for i, cell := range cells {
		var texts []string
		for at, item := range items[i] {
			value, text, fits := c.store(item.Literal)
			definition := defined
			if isNull(item) {
				value, text = pq.NullValue(), ""
				definition--
			} else if !fits {
				return false
			}
			t.values[cell] = append(t.values[cell], value.Level(min(at, 1), definition, 0))
			texts = append(texts, table.Plain(text))
		}
		if texts == nil {
			t.values[cell] = []pq.Value{pq.NullValue().Level(0, 1, 0)}
		}
		t.readBack[cell] = strings.Join(texts, itemSeparator)
	}
	return true
}
