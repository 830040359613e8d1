package suite

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite/delimited"
	"github.com/tway/tway/suite/gherkin"
	"github.com/tway/tway/suite/jsonrows"
	"github.com/tway/tway/suite/parquet"
	"github.com/tway/tway/suite/pipes"
	"github.com/tway/tway/suite/runlog"
	"github.com/tway/tway/suite/table"
	"github.com/tway/tway/suite/xlsx"
)

// read fills a file's tables, by the reader of its format.
func (o *Options) read(ctx context.Context, r io.Reader, f *table.File) error {
	file, size := regularFile(r)
	if file != nil && o.Progress != nil {
		r = &progressReader{in: r, size: size, task: "reading " + words.Printable(filepath.Base(f.Name)), progress: o.Progress}
	}
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(buffered.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	format := o.Format
	if format == "" {
		if format, err = sniff(f.Name, start); err != nil {
			return err
		}
	}
	if actsExport.Match(start) {
		o.Missing = append(slices.Clone(o.Missing), "*")
	}
	switch {
	case format == XLSX && size > xlsx.MaxUnzippedSize:
		return fmt.Errorf("%s: %w", words.Printable(f.Name), xlsx.ErrTooLarge)
	case format == CSV || format == TSV || format == XLSX:
		return o.readGrid(ctx, buffered, format, f.NewTable())
	case o.NoHeader:
		return fmt.Errorf("%s: --no-header is for delimited text and workbooks, and this is %s", words.Printable(f.Name), format)
	case o.Transpose && format != Markdown:
		return fmt.Errorf("%s: --transpose is for delimited text, workbooks and Markdown, and this is %s", words.Printable(f.Name), format)
	case format == Parquet && file != nil:
		return parquet.Read(ctx, file, size, f.NewTable())
	case size > MaxDocumentSize:
		return errTooLarge(f.Name)
	case format == Parquet:
		data, err := readUpTo(buffered, f.Name)
		if err != nil {
			return err
		}
		return parquet.Read(ctx, bytes.NewReader(data), int64(len(data)), f.NewTable())
	case format == ACTS:
		return o.readACTS(buffered, f)
	}
	return o.readDocument(ctx, buffered, format, f)
}

// readGrid reads the formats in which a table is only cells, and may be laid out in any way.
func (o *Options) readGrid(ctx context.Context, r io.Reader, format Format, t *table.Table) (err error) {
	target, expected := t, table.Expected(o.expected)
	if o.Transpose {
		target, expected = &table.Table{Name: t.Name, DefaultHeader: o.defaultHeader}, nil
	}
	if format == XLSX {
		err = xlsx.Read(ctx, r, target, o.Sheet, expected)
	} else {
		err = delimited.Read(ctx, r, target, delimited.Options{Separator: o.Separator, Encoding: o.Encoding, Expected: expected, Raw: o.Raw})
	}
	switch {
	case err != nil:
		return err
	case o.Transpose:
		return transpose(target, t)
	}
	return o.dropRepeatedHeaders(t)
}

// MaxDocumentSize is the size in bytes of the largest file that is read whole: any but delimited text and Parquet.
const MaxDocumentSize = 1 << 30

func readUpTo(r io.Reader, name string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxDocumentSize+1))
	if len(data) > MaxDocumentSize {
		return nil, errTooLarge(name)
	}
	return data, err
}

func errTooLarge(name string) error {
	return fmt.Errorf("%s is over %d GB; save it as a CSV or Parquet file, which may be larger", words.Printable(name), MaxDocumentSize>>30)
}

func (o *Options) readDocument(ctx context.Context, r io.Reader, format Format, f *table.File) error {
	decoded, err := words.Decode(r, o.Encoding)
	if err != nil {
		return err
	}
	var tests []runlog.Test
	if format == JUnit {
		if tests, err = runlog.ReadJUnit(ctx, decoded, f.Name, o.Encoding != ""); err != nil {
			return err
		}
		return o.naming().Tabulate(tests, f)
	}
	data, err := readUpTo(decoded, f.Name)
	if err != nil {
		return err
	}
	if at := words.FirstNonText(data); at >= 0 {
		return fmt.Errorf("%s:%d: %s", words.Printable(f.Name), 1+bytes.Count(data[:at], []byte{'\n'}), words.NotUTF8)
	}
	switch format {
	case Markdown:
		if o.Transpose {
			return readTransposedMarkdown(string(data), f)
		}
		return pipes.ReadMarkdown(string(data), f)
	case Gherkin:
		return gherkin.Read(string(data), f)
	case Configurations:
		return readConfigurations(string(data), f.NewTable())
	case GoTest:
		if tests, err = runlog.ReadGo(string(data), f.Name); err != nil {
			return err
		}
		return o.naming().Tabulate(tests, f)
	default:
		return jsonrows.Read(ctx, data, f.NewTable())
	}
}

func (o *Options) naming() runlog.Naming {
	naming, matchers := runlog.Naming{Patterns: o.NamePatterns}, map[int]*model.Matcher{}
	if o.Model != nil {
		naming.Knows = func(name, value string) bool {
			p, _ := o.parameterNames.find(name)
			if p < 0 {
				return true
			}
			if matchers[p] == nil {
				matchers[p] = o.Model.Matcher(p)
			}
			_, known := matchers[p].Match(value)
			return known
		}
	}
	return naming
}

// readACTS reads a test set. Its model becomes the suite's, unless one was given.
func (o *Options) readACTS(r io.Reader, f *table.File) error {
	m, err := model.Dialect{CaseSensitive: o.CaseSensitive, Encoding: o.Encoding}.Read(r, f.Name)
	if err != nil {
		return err
	}
	if m.Tests == nil || len(m.Tests.Rows) == 0 {
		return fmt.Errorf("%s is an ACTS model with no test set; name a suite, and this file after -m", words.Printable(f.Name))
	}
	if o.Model == nil && !o.NoParameters && len(o.Columns) == 0 {
		o.Model, f.Warnings = m, m.Warnings
		o.prepare()
	}
	t, rows := f.NewTable(), make([]table.Row, len(m.Tests.Rows))
	for i, cells := range m.Tests.Rows {
		rows[i] = table.Row{Line: m.Tests.Lines[i], Cells: cells}
	}
	t.Header = m.Tests.Header
	return t.AddRows(rows)
}

// regularFile returns r and its size if it is a file that can be read at any place, or else nil.
func regularFile(r io.Reader) (*os.File, int64) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info.Size()
		}
	}
	return nil, 0
}

type progressReader struct {
	in         io.Reader
	read, size int64
	task       string
	progress   func(task string, done float64)
}

func (r *progressReader) Read(data []byte) (int, error) {
	n, err := r.in.Read(data)
	r.read += int64(n)
	r.progress(r.task, min(float64(r.read)/float64(max(r.size, 1)), 1))
	return n, err
}
