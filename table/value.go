package table

// Value is a cell as a format with types stores it.
type Value struct {
	Kind Kind
	// Literal is a number in JSON's syntax, true or false, a date or time in ISO form, or a list in JSON.
	Literal string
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
