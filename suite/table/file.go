package table

// File is a file that may hold several tables, such as the Examples of a feature.
type File struct {
	Name     string
	Tables   []*Table
	Warnings []string
	// Prepare, if set, sees each new table before it is filled.
	Prepare func(*Table)
}

// NewTable starts the file's one table.
func (f *File) NewTable() *Table {
	t := &Table{Name: f.Name}
	if f.Tables = append(f.Tables, t); f.Prepare != nil {
		f.Prepare(t)
	}
	return t
}

// NewPart starts one of several tables. Those with the same columns form a suite.
func (f *File) NewPart(title string, header []string) *Table {
	t := f.NewTable()
	t.Part, t.Title, t.Header = true, title, header
	return t
}

// Use is what a format knows about a column.
type Use uint8

// The uses.
const (
	Unknown Use = iota
	Input
	Expectation
	TestName
	Outcome
)
