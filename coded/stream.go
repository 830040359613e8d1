package coded

import (
	"context"

	"github.com/tway/tway/table"
)

// Stream goes through tests that are too many to hold, one at a time. suite.NewStream makes one of files.
type Stream interface {
	Name() string
	// Each calls visit at every test. The other methods speak of that test.
	Each(ctx context.Context, visit func() error) error
	// Fields describes the columns met so far.
	Fields() []table.Field
	// Test returns a copy of the test.
	Test() StreamedTest
	// Counts returns a reader of a column of counts, and Values one of a column of values.
	Counts(column string) func() (float64, error)
	Values(column string) func() (Value, error)
	// Keeping returns the revision of the files that keeps only some tests, once Each has returned.
	// The tests' Notes go in the given fields. It is nil if the files are too large to gain those.
	Keeping(tests []StreamedTest, notes []table.Field) table.Revision
}

// StreamedTest is a test of a Stream.
type StreamedTest struct {
	// Rows holds its cells, and then those of any further rows that belong to it.
	Rows [][]string
	// Notes are cells for further columns, which the caller may set.
	Notes []string
	// Table and Index tell the stream which test it is.
	Table, Index int
}

// Value is a cell's value or class, with a key that its other spellings share.
type Value struct{ Name, Key string }
