package suite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/safefile"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite/internal/delimited"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/jsonrows"
	"github.com/tway/tway/suite/internal/parquet"
	"github.com/tway/tway/table"
)

// WriteOptions guide Write.
type WriteOptions struct {
	Format Format
	// Raw leaves out the apostrophe before a CSV or TSV cell that a spreadsheet could run as a formula.
	Raw bool
	// Plain writes a new table even where the file that the tests come from could be edited.
	Plain bool
	// Extension is that of the file being written, if any, with its dot.
	Extension string
}

// Written tells what Write did.
type Written struct {
	// Edited is set if the output is the file that the tests come from, edited.
	Edited bool
	// Notes tell what could not be kept, or is left to do. Doubts tell what it now takes to read the file.
	Notes  []string
	Doubts []remedy.Question
	// Guarded counts the cells that were given an apostrophe.
	Guarded int
}

// WriteFile writes a sheet, whole or not at all, in the format that the path's extension names.
func WriteFile(path string, sheet table.Sheet) error {
	format, err := FormatOf(path)
	if err != nil {
		return err
	}
	ctx := context.Background()
	return safefile.Write(ctx, path, func(w io.Writer) error {
		_, err := Write(ctx, w, sheet, WriteOptions{Format: format, Extension: filepath.Ext(path)})
		return err
	})
}

// Write writes a sheet. If its rows come from one file of the same format, it writes that file, edited.
func Write(ctx context.Context, w io.Writer, sheet table.Sheet, options WriteOptions) (Written, error) {
	f := formatNamed(string(options.Format))
	r, isRevised := sheet.Revision.(*revision)
	if f == nil || !isRevised || options.Plain || !r.isIn(f, options.Extension) {
		return writePlain(ctx, w, sheet, options)
	}
	reason := r.whyPlain()
	if reason == "" {
		written, err := r.write(ctx, w, f, options)
		if err != nil && f.name == CI && remedy.Of(err).Offers(remedy.Plain) { // since a workflow is no table
			err = remedy.Ask("%v", err).With(remedy.Format.Set(string(CSV), "to write the jobs alone"))
		}
		return written, err
	}
	written, err := writePlain(ctx, w, sheet, options)
	if options.Extension != "" {
		written.Notes = append(written.Notes, "this is a new table of the tests alone, since "+reason)
	}
	return written, err
}

func writePlain(ctx context.Context, w io.Writer, sheet table.Sheet, options WriteOptions) (Written, error) {
	f := formatNamed(string(options.Format))
	if options.Format == Kconfig {
		return Written{}, errors.New("Kconfig has a file for each test, so it takes a folder to write to") //nolint:staticcheck // a name
	}
	if f == nil || f.write == nil {
		return Written{}, fmt.Errorf("cannot write %s; the choices are %s", words.Quote(string(options.Format)), formatNames(true))
	}
	if strings.EqualFold(options.Extension, ".xlsm") {
		return Written{}, errors.New("a new workbook has no macros, and Excel would refuse it as an .xlsm file; write an .xlsx file")
	}
	fields, notes, err := f.typing.carry(ctx, sheet)
	if err != nil {
		return Written{}, err
	}
	if f.keyed {
		fields = withUniqueNames(fields)
	}
	writer, err := f.write(w, fields, options.Raw)
	if err != nil {
		return Written{}, err
	}
	err = sheet.Rows(func(row []string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return writer.Write(row)
	})
	if err != nil {
		return Written{}, err
	}
	written := Written{Notes: notes}
	if text, ok := writer.(*delimited.Writer); ok {
		written.Guarded = text.Guarded
	}
	return written, writer.Close()
}

// withUniqueNames numbers the names that repeat.
func withUniqueNames(fields []table.Field) []table.Field {
	unique, taken := slices.Clone(fields), map[string]bool{}
	for i, field := range fields {
		for n := i + 1; taken[unique[i].Name]; n++ {
			unique[i].Name = fmt.Sprint(field.Name, " ", n)
		}
		taken[unique[i].Name] = true
	}
	return unique
}

// The writers, in the one shape that the table of formats takes.
type newWriter = func(w io.Writer, fields []table.Field, raw bool) (table.Writer, error)

func writeDelimited(separator byte) newWriter {
	return func(w io.Writer, fields []table.Field, raw bool) (table.Writer, error) {
		return delimited.NewWriter(w, fields, separator, raw)
	}
}

func writeJSON(lines bool) newWriter {
	return func(w io.Writer, fields []table.Field, _ bool) (table.Writer, error) {
		return jsonrows.NewWriter(w, fields, lines), nil
	}
}

func editJSON(lines bool) func(context.Context, io.Writer, edit.File) (edit.Report, error) {
	return func(ctx context.Context, w io.Writer, file edit.File) (edit.Report, error) {
		return jsonrows.Edit(ctx, w, file, lines)
	}
}

func writeParquet(w io.Writer, fields []table.Field, _ bool) (table.Writer, error) {
	return parquet.NewWriter(w, fields), nil
}

func ignoringRaw(write func(io.Writer, []table.Field) (table.Writer, error)) newWriter {
	return func(w io.Writer, fields []table.Field, _ bool) (table.Writer, error) { return write(w, fields) }
}
