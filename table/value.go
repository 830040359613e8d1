package table

import (
	"encoding/json"
	"math/big"
	"strings"
	"time"
)

// Value is a cell as a format with types stores it.
type Value struct {
	Kind Kind
	// Literal is a number in JSON's syntax, true or false, a date or time in ISO form, or a list in JSON.
	Literal string
	// Zoned marks a Moment that is the wall time of a zone, which Literal leaves out.
	Zoned bool
}

// Stored tells how a file stored the cells of a column, by their texts. It returns false for a text that it
// stored as text. One that the column never had, such as a new test's, gets the column's type if it fits.
type Stored func(cell string) (Value, bool)

// Value returns a filled cell with its type.
func (f Field) Value(cell string) Value {
	if cell == EmptyText {
		return Value{Kind: Text}
	}
	if f.Stored != nil {
		if value, isTyped := f.Stored(cell); isTyped {
			return value
		}
	}
	return Value{Kind: f.Kind, Literal: cell}
}

// timeLayouts are the ISO forms, by kind.
var timeLayouts = map[Kind]string{
	Date:   time.DateOnly,
	Time:   "15:04:05.999999999",
	Moment: "2006-01-02T15:04:05.999999999",
}

// ValueOf returns what a text plainly is: a number or list as JSON writes it, true
// or false in any case, or a date or time in ISO form. All else, such as "007", is Text.
func ValueOf(text string) Value {
	switch {
	case strings.EqualFold(text, "true"):
		return Value{Kind: Boolean, Literal: "true"}
	case strings.EqualFold(text, "false"):
		return Value{Kind: Boolean, Literal: "false"}
	case text == "" || text != strings.TrimSpace(text) || !strings.ContainsAny(text[:1], "-[0123456789"):
		return Value{Kind: Text, Literal: text}
	case json.Valid([]byte(text)):
		return Value{Kind: kindOfJSON(text), Literal: text}
	}
	iso := strings.Replace(text, " ", "T", 1)
	for kind, layout := range timeLayouts {
		// Parse alone would also take an hour of one digit, or a decimal comma.
		if t, err := time.Parse(layout, iso); err == nil && strings.HasPrefix(iso, t.Format(layout)) {
			return Value{Kind: kind, Literal: iso}
		}
	}
	return Value{Kind: Text, Literal: text}
}

func kindOfJSON(numberOrList string) Kind {
	switch {
	case numberOrList[0] == '[':
		return List
	case strings.ContainsAny(numberOrList, ".eE"):
		return Real
	}
	return Integer
}

// IsNumber reports whether a value is an Integer or a Real.
func (v Value) IsNumber() bool { return v.Kind == Integer || v.Kind == Real }

// Number returns a number exactly. It returns false for other values, and for an exponent that is too costly to multiply out.
func (v Value) Number() (*big.Rat, bool) {
	const longestExponent = len("e-308")
	exponent := strings.IndexAny(v.Literal, "eE")
	if !v.IsNumber() || exponent >= 0 && len(v.Literal)-exponent > longestExponent {
		return nil, false
	}
	return new(big.Rat).SetString(v.Literal)
}

// Time returns a Date, Time or Moment as if its zone were UTC. A Time falls on the first day of 1970.
func (v Value) Time() (time.Time, bool) {
	layout, isTime := timeLayouts[v.Kind]
	t, err := time.Parse(layout, v.Literal)
	if v.Kind == Time {
		t = t.AddDate(1970, 0, 0)
	}
	return t, isTime && err == nil
}

// Equal reports whether two values are the same, however they are spelt.
func (v Value) Equal(other Value) bool {
	if x, ok := v.Number(); ok {
		y, ok := other.Number()
		return ok && x.Cmp(y) == 0
	}
	if t, ok := v.Time(); ok {
		u, ok := other.Time()
		return ok && t.Equal(u) && (v.Kind == Time) == (other.Kind == Time)
	}
	return v.Kind == other.Kind && v.Literal == other.Literal
}
