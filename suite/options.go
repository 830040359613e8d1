package suite

import (
	"io"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/table"
)

// Options guide the reading of a suite. The zero value infers a model and guesses the rest.
type Options struct {
	// Model picks the columns and their values.
	Model *model.Model
	// Partial reads combinations that are asked for: a parameter may lack a
	// column, but a column or cell that the Model does not know is an error.
	Partial bool
	// NoParameters reads a table for its other columns alone. It cannot go with a Model.
	NoParameters bool
	// KeepMeasurements accepts a suite whose only inputs are measurements, for classes to be proposed.
	KeepMeasurements bool
	// ID, Result, Ignore and Columns name columns, overruling the guesses.
	// Columns lists all the parameters, and cannot go with a Model.
	ID, Result      string
	Ignore, Columns []string
	// Missing lists texts, such as "N/A", that count as an empty cell.
	Missing []string
	// ResultWords gives the meaning of words beyond the common ones.
	ResultWords map[string]Outcome
	// Decimal and DateOrder settle "1,234" and "01/02/2024" where the column does not.
	Decimal   Decimal
	DateOrder DateOrder
	// CaseSensitive applies without a Model, which has its own setting.
	CaseSensitive bool

	Format    Format // told by extension or content if empty
	Sheet     string // of a workbook
	Encoding  string // of text that is not UTF-8 and has no byte order mark
	Separator byte   // of delimited text; guessed if 0
	Raw       bool   // keeps an apostrophe before a formula
	// NoHeader says that the first row is a test, and Transpose that tests are columns.
	NoHeader, Transpose bool
	// NamePatterns find the parameters in the names of a test run, as in "test_pay[{browser}-{os}]".
	NamePatterns []string
	// Group picks one Group of a file, by its number or a part of a title.
	Group string
	// Stdin is read for the path "-".
	Stdin io.Reader
	// Progress, if set, hears how much of each file is read, from 0 to 1.
	Progress func(task string, done float64)

	// ragged rows differ in length. With no header, they have leastColumns or more.
	ragged         bool
	leastColumns   int
	parameterNames *parameterNames
	sink           func(*table.Table, table.Batch) error // takes the batches in place of their table
}

func (o *Options) isMissing(text string) bool {
	return slices.ContainsFunc(o.Missing, func(missing string) bool { return missing != "" && o.key(missing) == o.key(text) })
}

func (o *Options) key(name string) string { return words.Key(name, o.CaseSensitive) }

// columnKey is equal for headers that name the same column.
func (o *Options) columnKey(header string) string {
	if o.Model != nil {
		if p, _ := o.parameterNames.find(header); p >= 0 {
			header = o.Model.Parameters[p].Name
		}
	}
	return o.key(header)
}

// expected reports whether a header is one that the options speak of.
func (o *Options) expected(header string) bool {
	if o.Model != nil {
		p, _ := o.parameterNames.find(header)
		return p >= 0
	}
	return slices.ContainsFunc(o.Columns, func(name string) bool { return o.key(name) == o.key(header) })
}

// parameterNames finds the parameter that a header names.
type parameterNames struct {
	caseSensitive bool
	exact, loose  map[string]int // loose holds -1 where two parameters are alike
}

func newParameterNames(m *model.Model) *parameterNames {
	n := &parameterNames{m.Dialect.CaseSensitive, map[string]int{}, map[string]int{}}
	for p, parameter := range m.Parameters {
		n.exact[m.Key(parameter.Name)] = p
		// "$Result" must not claim a column of test results.
		if letters := words.Letters(parameter.Name, n.caseSensitive); letters != "" && !parameter.Output {
			if _, twice := n.loose[letters]; twice {
				p = -1
			}
			n.loose[letters] = p
		}
	}
	return n
}

// find returns the parameter's index or -1, and whether it is spelt exactly. Otherwise
// the header, or its end as in "input.os", has the name's letters and digits.
func (n *parameterNames) find(header string) (parameter int, exact bool) {
	if p, ok := n.exact[words.Key(header, n.caseSensitive)]; ok {
		return p, true
	}
	for _, part := range []string{header, header[strings.LastIndex(header, ".")+1:]} {
		if p, ok := n.loose[words.Letters(part, n.caseSensitive)]; ok {
			return p, false
		}
	}
	return -1, false
}
