package suite

import (
	"io"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/model"
)

// Options guide the reading of a suite. The zero value infers a model, and takes the rest from the files.
type Options struct {
	// Model picks the columns and their values.
	Model *model.Model
	// Partial reads combinations that are asked for: a parameter may lack a
	// column, but a column or cell that the Model does not know is an error.
	Partial bool
	// Outdated reads a suite whose Model has changed since: a parameter may lack a column, and a value may be gone.
	Outdated bool
	// NamesOnly matches a cell to a value only as text, and never as the same number or date. It suits a Model that was inferred.
	NamesOnly bool
	// NoParameters reads a table for its other columns alone. It cannot go with a Model.
	NoParameters bool
	// KeepMeasurements accepts a suite whose only inputs are measurements, for classes to be proposed.
	KeepMeasurements bool

	// Format is told by content and extension if it is empty.
	Format    Format
	Encoding  string // of text that is not UTF-8 and has no byte order mark
	Separator byte   // of delimited text; found out if 0
	Raw       bool   // keeps an apostrophe before a formula
	// NamePatterns find the parameters in the names of a test run, as in "test_pay[{browser}-{os}]".
	NamePatterns []string
	// Sheet picks one of a workbook, and Group one Group of any file, by its number or a part of a title.
	Sheet, Group string
	// Pool joins the test functions, scenario outlines and CI jobs that have the same columns, which are otherwise a suite each.
	Pool bool

	// Alias is a further name by which a waiver may pick the suite, such as the one that it has in a project.
	Alias string
	// PassOver lists files and folders that are no suites, though they lie in a folder that is searched.
	PassOver []string

	// Absent settles what it means that a Kconfig file does not list an option.
	Absent Absent

	// Layout is found out if it is empty.
	Layout coded.Layout
	// NoHeader says that the tests have no names above or beside them.
	NoHeader bool

	// ID, Result, Ignore and Columns name columns, overruling what they look like.
	// Columns lists all the parameters, and cannot go with a Model.
	ID, Result      string
	Ignore, Columns []string
	// Split takes the cells of a column apart, as in "Configuration={Browser}, {OS}".
	Split []string
	// Expand names columns in which a list, or "All", means that the test runs with each value.
	Expand []string

	// Missing lists texts, such as "N/A", that count as an empty cell.
	Missing []string
	// ResultWords gives the meaning of words beyond the common ones.
	ResultWords map[string]coded.Outcome
	// Decimal and DateOrder settle "1,234" and "01/02/2024" where the column does not.
	Decimal   Decimal
	DateOrder DateOrder
	// CaseSensitive applies without a Model, which has its own setting.
	CaseSensitive bool

	// WriteBack keeps what it takes to write the tests again with nothing lost: the types of cells, and the bytes of a pipe.
	WriteBack bool

	// Stdin is read for the path "-".
	Stdin io.Reader
	// Found, if set, hears the path of each file in a folder that holds a suite.
	Found func(path string)
	// Progress, if set, hears how much of each file is read, from 0 to 1.
	Progress func(task string, done float64)

	// usage is set by ReadLog, and receives the values outside the model.
	usage *coded.Log
}
