package parquet

import (
	"strings"
	"time"

	"github.com/google/uuid"
	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tway/tway/table"
)

// codec turns the values of one type into texts, and back.
type codec struct {
	kind    table.Kind
	isZoned bool
	format  formatter
	parse   parser
}

// codecOf asks for the zone only if the values are instants, since finding it takes time.
func codecOf(t pq.Type, zoneOf func() *time.Location) codec {
	if t.Kind() == pq.Int96 {
		return momentCodec(zoneOf(), sparkMoment, sparkValue)
	}
	logical := t.LogicalType()
	if logical == nil {
		return plainCodec(t)
	}
	switch l := logical.Value.(type) {
	case *format.DecimalType:
		return decimalCodec(t, l)
	case *format.DateType:
		c := momentCodec(time.UTC, dateMoment, dateValue)
		c.kind = table.Date
		return c
	case *format.TimestampType:
		return timestampCodec(l, zoneOf)
	case *format.TimeType:
		return timeCodec(t.Kind(), l.Unit)
	case *format.UUIDType:
		return codec{kind: table.Other, parse: parseUUID, format: func(text []byte, v pq.Value) []byte {
			return append(text, uuid.UUID(v.ByteArray()).String()...)
		}}
	case *format.IntType:
		if !l.IsSigned {
			return codec{kind: table.Integer, format: appendUnsigned, parse: unsignedParser(t.Kind(), int(l.BitWidth))}
		}
		return codec{kind: table.Integer, format: appendPlain, parse: signedParser(t.Kind(), int(l.BitWidth))}
	case *format.StringType, *format.EnumType:
		return codec{kind: table.Text, format: appendPlain, parse: parseString}
	case *format.JsonType:
		return codec{kind: table.Text, format: appendPlain, parse: parseJSON}
	case *format.NullType:
		return codec{kind: table.Text, format: appendPlain, parse: func(string) (pq.Value, bool) { return pq.Value{}, false }}
	}
	return plainCodec(t)
}

func plainCodec(t pq.Type) codec {
	switch t.Kind() {
	case pq.Boolean:
		return codec{kind: table.Boolean, format: appendPlain, parse: parseBoolean}
	case pq.Int32, pq.Int64:
		return codec{kind: table.Integer, format: appendPlain, parse: signedParser(t.Kind(), t.Length())}
	case pq.Float, pq.Double:
		return codec{kind: table.Real, format: appendPlain, parse: floatParser(t.Length())}
	}
	return codec{kind: table.Other, format: appendPlain, parse: bytesParser(t)}
}

func decimalCodec(t pq.Type, decimal *format.DecimalType) codec {
	const maxDigits = 100 // beyond any real file, and keeps a damaged one cheap
	scale := min(max(int(decimal.Scale), 0), maxDigits)
	c := codec{kind: table.Real, parse: decimalParser(t, scale, min(int(decimal.Precision), maxDigits))}
	c.format = func(text []byte, v pq.Value) []byte { return appendDecimal(text, v, scale) }
	if scale == 0 {
		c.kind = table.Integer
	}
	return c
}

func timestampCodec(timestamp *format.TimestampType, zoneOf func() *time.Location) codec {
	zone := time.UTC
	if timestamp.IsAdjustedToUTC {
		zone = zoneOf()
	}
	c := momentCodec(zone,
		func(v pq.Value) time.Time { return moment(integer(v), timestamp.Unit) },
		func(t time.Time) pq.Value { return pq.Int64Value(ticks(t, timestamp.Unit)) })
	c.isZoned = timestamp.IsAdjustedToUTC
	return c
}

func momentCodec(zone *time.Location, decode func(pq.Value) time.Time, encode func(time.Time) pq.Value) codec {
	return codec{
		kind:   table.Moment,
		format: func(text []byte, v pq.Value) []byte { return appendMoment(text, decode(v).In(zone)) },
		parse: func(text string) (pq.Value, bool) {
			t, ok := parseMoment(text, zone)
			return encode(t), ok
		},
	}
}

func timeCodec(physical pq.Kind, unit format.TimeUnit) codec {
	return codec{
		kind:   table.Time,
		format: func(text []byte, v pq.Value) []byte { return moment(integer(v), unit).UTC().AppendFormat(text, clock) },
		parse: func(text string) (pq.Value, bool) {
			t, ok := table.ValueOf(text).Time()
			return integerValue(physical, ticks(t, unit)), ok
		},
	}
}

// store returns the value of a text, and the text that this reads back as. It returns false unless that is the same thing.
func (c codec) store(text string) (v pq.Value, readBack string, ok bool) {
	v, ok = c.parse(text)
	if !ok {
		return pq.Value{}, "", false
	}
	readBack = string(c.format(nil, v))
	return v, readBack, readBack == text || readBack != "" && table.ValueOf(readBack).Equal(table.ValueOf(text))
}

// value returns a text with the codec's type. What only this format can hold, such as an infinity, is of the kind table.Other.
func (c codec) value(text string) (table.Value, bool) {
	if _, _, fits := c.store(text); !fits || c.kind == table.Text {
		return table.Value{Kind: table.Text, Literal: text}, false
	}
	value := table.ValueOf(text)
	switch {
	case c.kind == table.Other || value.Kind == table.Text:
		return table.Value{Kind: table.Other, Literal: text}, true
	case c.kind == table.Moment && value.Kind == table.Date:
		value.Literal += "T00:00:00"
	case c.kind == table.Date:
		value.Literal, _, _ = strings.Cut(value.Literal, "T")
	}
	return table.Value{Kind: c.kind, Literal: value.Literal, Zoned: c.isZoned}, true
}
