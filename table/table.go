// Package table describes tables that are to be written, such as a suite or a
// list of its gaps. It knows no file format; suite.Write does the writing.
package table

import "strconv"

// Sheet is a table to be written.
type Sheet struct {
	Fields []Field
	// Rows calls write for each row, which write does not keep. A row has a cell
	// for each field, with numbers in Go's syntax and "" for no value.
	Rows func(write func(row []string) error) error
	// Revision is set if the rows come from files. Written in its own format, a file is edited and stays whole.
	Revision Revision
}

// Revision is what has become of the tests of some files. Package suite makes it, and carries it out.
type Revision interface {
	Files() []string
}

// EmptyText is the cell for a text of no characters, which JSON and Parquet keep
// apart from no value at all. It is not UTF-8, so no user's text can equal it.
const EmptyText = "\xff"

// Plain returns a cell as the formats that have no EmptyText show it.
func Plain(cell string) string {
	if cell == EmptyText {
		return ""
	}
	return cell
}

// NewSheet returns a sheet of rows in memory.
func NewSheet(fields []Field, rows [][]string) Sheet {
	return Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		for _, row := range rows {
			if err := write(row); err != nil {
				return err
			}
		}
		return nil
	}}
}

// Kind is the type of a Field, for the formats that have types.
type Kind uint8

// The kinds.
const (
	Text Kind = iota
	Integer
	Real
	// The rest are only those of a Value.
	Boolean
	Date
	Time   // of day
	Moment // a date with a time
	List
	Other // a type that formats do not share, or one that is unclear; it is written as text
)

// Field is a column to be written.
type Field struct {
	Name string
	Kind Kind
	// Percent is set for a Real that is a share. It spells one for the formats that are read by people.
	Percent func(share float64) string
	// Stored is set for a column of text that was read from a format with types.
	Stored Stored
	// Cells lists the different filled cells of such a column. suite.Write sets it, for the formats that must know them first.
	Cells []string
	// Meanings is set for such a column if it is a parameter. It tells what each of some cells would count as, if those were the column.
	Meanings func(cells []string) []string
	// Parameter is set for an input in a table of tests, for the formats that write values in words of their own.
	Parameter *Parameter
}

// Parameter is what a column of tests holds.
type Parameter struct {
	// Name is that in the model, which the column's may only resemble.
	Name   string
	Values []string
	// ValueOf returns the index of the value that a cell stands for.
	ValueOf func(cell string) (value int, known bool)
}

// ShareFields returns fields of shares, which people get as percentages.
func ShareFields(percent func(share float64) string, names ...string) []Field {
	fields := Fields(Real, names...)
	for i := range fields {
		fields[i].Percent = percent
	}
	return fields
}

// ForPeople returns a cell as a percentage if it is a share, and otherwise as it is.
func (f Field) ForPeople(cell string) string {
	if f.Percent == nil || cell == "" {
		return cell
	}
	share, _ := strconv.ParseFloat(cell, 64)
	return f.Percent(share)
}

// Fields returns fields of one kind with the given names.
func Fields(kind Kind, names ...string) []Field {
	fields := make([]Field, len(names))
	for i, name := range names {
		fields[i] = Field{Name: name, Kind: kind}
	}
	return fields
}

// TextFields returns fields of text with the given names.
func TextFields(names ...string) []Field { return Fields(Text, names...) }

// Names returns the names of fields.
func Names(fields []Field) []string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.Name
	}
	return names
}

// Writer writes the rows of a Sheet one at a time, in some format.
type Writer interface {
	Write(row []string) error
	// Close finishes the output, but leaves the underlying writer open.
	Close() error
}
