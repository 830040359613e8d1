package suite

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/tway/tway/internal/bitset"
	"github.com/tway/tway/internal/safefile"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/delimited"
	"github.com/tway/tway/suite/jsonrows"
	"github.com/tway/tway/suite/parquet"
	"github.com/tway/tway/suite/pipes"
	"github.com/tway/tway/suite/table"
	"github.com/tway/tway/suite/xlsx"
)

// Sheet is a table to be written: a suite, or a listing such as its gaps.
type Sheet struct {
	Fields []table.Field
	// Rows calls write for each row, which write does not keep.
	Rows func(write func(row []string) error) error
}

// NewSheet returns a sheet of rows in memory.
func NewSheet(fields []table.Field, rows [][]string) Sheet {
	return Sheet{fields, func(write func([]string) error) (err error) {
		for i := 0; i < len(rows) && err == nil; i++ {
			err = write(rows[i])
		}
		return err
	}}
}

// Sheet returns the suite with all its columns, spelt as they were read.
func (s *Suite) Sheet() Sheet { return s.SheetOf(slices.Collect(bitset.Full(s.Len()).All())) }

// SheetOf is Sheet for some of the rows, in the order given.
func (s *Suite) SheetOf(rows []int) Sheet {
	return Sheet{table.TextFields(s.source.header...), func(write func([]string) error) (err error) {
		cells := make([]string, len(s.Columns))
		for i := 0; i < len(rows) && err == nil; i++ {
			b := s.source.blockOf(rows[i])
			for c := range cells {
				cells[c] = b.columns[c].Text(rows[i] - b.first)
			}
			err = write(cells)
		}
		return err
	}}
}

// WriteFile writes the suite, whole or not at all, in the format that the path's extension names.
func (s *Suite) WriteFile(path string) error {
	format, err := OutputFormatOf(path)
	if err != nil {
		return err
	}
	ctx := context.Background()
	return safefile.Write(ctx, path, func(w io.Writer) error {
		_, err := s.Sheet().Write(ctx, w, format, false)
		return err
	})
}

// Write writes the sheet, and returns notes on what it had to change. Unless raw,
// a CSV or TSV cell that a spreadsheet could run gets a leading apostrophe.
func (s Sheet) Write(ctx context.Context, w io.Writer, format Format, raw bool) (notes []string, err error) {
	writer, err := s.newWriter(w, format, raw)
	if err != nil {
		return nil, err
	}
	err = s.Rows(func(row []string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return writer.Write(row)
	})
	if err != nil {
		return nil, err
	}
	if text, ok := writer.(*delimited.Writer); ok && text.Guarded > 0 {
		notes = append(notes, fmt.Sprintf("an apostrophe was put before %s that a spreadsheet could run as a formula; tway reads past it, and --raw leaves it out",
			words.Count(text.Guarded, "cell")))
	}
	return notes, writer.Close()
}

func (s Sheet) newWriter(w io.Writer, format Format, raw bool) (table.Writer, error) {
	keyed := slices.Clone(s.Fields)
	for i, name := range uniqueNames(table.Names(keyed)) {
		keyed[i].Name = name
	}
	switch format {
	case CSV:
		return delimited.NewWriter(w, s.Fields, ',', raw)
	case TSV:
		return delimited.NewWriter(w, s.Fields, '\t', raw)
	case JSON, JSONLines:
		return jsonrows.NewWriter(w, keyed, format == JSONLines), nil
	case Parquet:
		return parquet.NewWriter(w, keyed), nil
	case Markdown:
		return pipes.NewMarkdownWriter(w, s.Fields)
	case Gherkin:
		return pipes.NewGherkinWriter(w, s.Fields)
	case XLSX:
		return xlsx.NewWriter(w, s.Fields)
	}
	return nil, fmt.Errorf("cannot write %s; the choices are %s", words.Quote(string(format)), formatChoices)
}

// uniqueNames numbers names that repeat, for the formats that know columns by name alone.
func uniqueNames(names []string) []string {
	unique, taken := make([]string, len(names)), map[string]bool{}
	for i, name := range names {
		unique[i] = name
		for n := i + 1; taken[unique[i]]; n++ {
			unique[i] = fmt.Sprint(name, " ", n)
		}
		taken[unique[i]] = true
	}
	return unique
}
