package suite

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/table"
)

// Stream goes through the rows of files without keeping them. Delimited text is
// held a chunk at a time and Parquet a row group at a time; other formats whole.
type Stream struct {
	Options Options
	// Header names the columns met so far.
	Header   []string
	Warnings []string

	lineup  lineup
	table   *table.Table
	columns []table.Column // of the batch in hand, by Header
	lines   []int32
	row     int
	batches int
}

// Each calls visit at every row.
func (s *Stream) Each(ctx context.Context, paths []string, visit func() error) error {
	if s.Options.Group != "" {
		return errors.New("rows are drawn from all the tables of a file, so --group does not apply")
	}
	s.lineup = lineup{key: s.Options.columnKey}
	s.Options.sink = func(t *table.Table, batch table.Batch) error {
		places := s.lineup.place(t.Header)
		s.Header, s.table, s.lines, s.batches = s.lineup.header, t, batch.Lines, s.batches+1
		s.columns = make([]table.Column, len(s.Header))
		for i, column := range batch.Columns {
			s.columns[places[i]] = column
		}
		for s.row = range batch.Lines {
			if err := visit(); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	tables, warnings, err := s.Options.readAll(ctx, [][]string{paths})
	if s.Warnings = warnings; err != nil {
		return err
	}
	for _, t := range tables[0] {
		s.Warnings = append(s.Warnings, t.Warnings...)
	}
	return nil
}

// Cells returns a copy of the row in hand.
func (s *Stream) Cells() []string {
	cells := make([]string, len(s.columns))
	for c := range cells {
		cells[c] = s.columns[c].Text(s.row)
	}
	return cells
}

// follow returns a reader of one column, which works out each different text of a batch once.
func follow[T any](s *Stream, name string, prepare func(texts []string) func(text string) (T, error)) func() (T, error) {
	var column table.Column
	var meanings []T
	var errs []error
	batch := 0
	return func() (none T, err error) {
		if batch != s.batches {
			c := slices.IndexFunc(s.Header, func(header string) bool { return s.Options.columnKey(header) == s.Options.columnKey(name) })
			if c < 0 {
				return none, fmt.Errorf("%s: no column named %s; %s", words.Printable(s.table.Name), words.Quote(name), words.Suggest(name, s.Header))
			}
			if batch, column = s.batches, s.columns[c]; column.Codes == nil {
				column = table.Column{Texts: []string{""}, Codes: make([]uint16, len(s.lines))}
			}
			meanings, errs = make([]T, len(column.Texts)), make([]error, len(column.Texts))
			read := prepare(column.Texts)
			for i, text := range column.Texts {
				meanings[i], errs[i] = read(text)
			}
		}
		code := column.Codes[s.row]
		if errs[code] != nil {
			return none, s.table.Errorf(int(s.lines[s.row]), "column %s: %w", words.Quote(name), errs[code])
		}
		return meanings[code], nil
	}
}

// Numbers returns a reader of a column of counts, in which an empty cell is 0. With no name, it gives 1.
func (s *Stream) Numbers(name string) func() (float64, error) {
	if name == "" {
		return func() (float64, error) { return 1, nil }
	}
	return follow(s, name, func(texts []string) func(string) (float64, error) {
		reader := newNumberReader(s.Options.Decimal, texts)
		return func(text string) (float64, error) {
			x, err := reader.amount(text)
			switch {
			case math.IsNaN(x), s.Options.isMissing(text):
				return 0, nil
			case x < 0:
				return 0, fmt.Errorf("%s is below 0", words.Quote(text))
			}
			return x, err
		}
	})
}

// Value is a cell's value or class, with a key that its other spellings share.
type Value struct{ Name, Key string }

// Values returns a reader of a column's values, or classes if it is a parameter
// of the model. With no name, it gives the same for every row.
func (s *Stream) Values(name string) func() (Value, error) {
	if name == "" {
		return func() (Value, error) { return Value{}, nil }
	}
	return follow(s, name, func(texts []string) func(string) (Value, error) {
		match, p := func(string) (model.Code, error) { return model.Empty, nil }, -1
		if s.Options.Model != nil {
			if p, _ = s.Options.parameterNames.find(name); p >= 0 {
				match = s.Options.matcher(p, texts)
			}
		}
		return func(text string) (Value, error) {
			value, err := match(text)
			if value != model.Empty {
				text = s.Options.Model.Label(p, value)
			}
			return Value{strings.TrimSpace(text), s.Options.key(text)}, err
		}
	})
}
