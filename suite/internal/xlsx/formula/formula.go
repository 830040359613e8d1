package formula

import "slices"

// Formula is the text of a formula, without its equals sign, taken apart. It is never changed in place.
type Formula struct {
	References []Reference
	*Frame
}

// Frame is all of a formula but its references. Copies of a formula share it.
type Frame struct {
	// Names are the defined names and the tables that it may use. They include TRUE and the like.
	Names []Name
	// Selections are its structured references.
	Selections []Selection
	// HasComputedRange marks a range of which an end is worked out, as in A1:INDEX(A:A,5).
	HasComputedRange bool

	functions []string // in upper case
	between   []string // the text before each reference, and after the last
}

// Name is a defined name as a formula uses it.
type Name struct {
	Scope
	Text string
}

// Selection is a structured reference, such as Tests[[#This Row],[Rate]].
type Selection struct {
	// Table is empty for the one in which the formula stands.
	Table string
	// Columns are those that it names. With none, it takes all.
	Columns []string
	ThisRow bool
}

func (f Formula) String() string {
	var text []byte
	for i, r := range f.References {
		text = append(text, f.between[i]...)
		text = r.appendTo(text)
	}
	return string(text) + f.between[len(f.References)]
}

// Calls reports whether the formula uses any of some functions, named in upper case.
func (f *Frame) Calls(functions ...string) bool {
	return slices.ContainsFunc(functions, func(name string) bool { return slices.Contains(f.functions, name) })
}

// IsIndirect reports whether it finds cells by text or by counting, which no rewriting can follow.
func (f *Frame) IsIndirect() bool { return f.Calls("INDIRECT", "OFFSET") }

// Counts reports whether it asks for the number of a row, or of a column.
func (f *Frame) Counts(d Dimension) bool {
	if d == Rows {
		return f.Calls("ROW", "ROWS")
	}
	return f.Calls("COLUMN", "COLUMNS")
}

// Map returns the formula with each reference replaced, or the first error. A change of Scope is not written.
func (f Formula) Map(replace func(Reference) (Reference, error)) (Formula, error) {
	mapped := Formula{make([]Reference, len(f.References)), f.Frame}
	for i, r := range f.References {
		var err error
		if mapped.References[i], err = replace(r); err != nil {
			return f, err
		}
	}
	return mapped, nil
}

// Translate returns the formula as it is when copied by an offset.
func (f Formula) Translate(offset Point) Formula {
	translated := Formula{make([]Reference, len(f.References)), f.Frame}
	for i, r := range f.References {
		translated.References[i] = r.Translate(offset)
	}
	return translated
}

// SameReferences reports whether two formulas refer to the same cells in the same way.
func (f Formula) SameReferences(other Formula) bool {
	return slices.Equal(f.References, other.References)
}
