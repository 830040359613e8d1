package suite

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/delimited"
	"github.com/tway/tway/suite/jsonrows"
	"github.com/tway/tway/suite/parquet"
	"github.com/tway/tway/suite/table"
	"github.com/tway/tway/suite/xlsx"
)

// StandardInput is the name of the file "-".
const StandardInput = "standard input"

// readPath reads standard input, a file or a folder.
func (o *Options) readPath(ctx context.Context, path string) ([]*table.Table, error) {
	if path == "-" && o.Stdin != nil {
		t := o.newTable(StandardInput, nil)
		return []*table.Table{t}, o.readTable(ctx, o.Stdin, t)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return o.readFolder(ctx, path)
	}
	t := o.newTable(path, nil)
	return []*table.Table{t}, o.readFile(ctx, t)
}

// newTable returns a table to be filled, whose rows all gain the cells of its partitions.
func (o *Options) newTable(name string, partitions []partition) *table.Table {
	t := &table.Table{Name: name}
	if o.sink == nil && partitions == nil {
		return t
	}
	t.Sink = func(batch table.Batch) error {
		for _, p := range partitions {
			if !slices.Contains(t.Header, p.name) {
				t.Header = append(t.Header, p.name)
			}
			if slices.Index(t.Header, p.name) >= len(batch.Columns) {
				batch.Columns = append(batch.Columns, table.Column{Texts: []string{p.text}, Codes: make([]uint16, len(batch.Lines))})
			}
		}
		if o.sink != nil {
			return o.sink(t, batch)
		}
		t.Batches = append(t.Batches, batch)
		return nil
	}
	return t
}

func (o *Options) readFile(ctx context.Context, t *table.Table) error {
	file, err := os.Open(t.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	return o.readTable(ctx, file, t)
}

func (o *Options) readTable(ctx context.Context, r io.Reader, t *table.Table) error {
	file, size := regularFile(r)
	if file != nil && o.Progress != nil {
		r = &progressReader{in: r, size: size, task: "reading " + words.Printable(filepath.Base(t.Name)), progress: o.Progress}
	}
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	format := o.Format
	if format == "" {
		if format, err = sniff(t.Name, start); err != nil {
			return err
		}
	}
	switch format {
	case Parquet:
		if file != nil {
			return parquet.Read(ctx, file, size, t)
		}
		data, err := io.ReadAll(buffered)
		if err != nil {
			return err
		}
		return parquet.Read(ctx, bytes.NewReader(data), int64(len(data)), t)
	case XLSX:
		return xlsx.Read(ctx, buffered, t, o.Sheet, o.expected)
	case JSON, JSONLines:
		return jsonrows.Read(ctx, buffered, t, o.Encoding)
	default:
		return delimited.Read(ctx, buffered, t, delimited.Options{Separator: o.Separator, Encoding: o.Encoding, Expected: o.expected, Raw: o.Raw})
	}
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

// readFolder reads the Parquet parts in and below a folder, in the order of their names.
func (o *Options) readFolder(ctx context.Context, folder string) (tables []*table.Table, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(part string, entry fs.DirEntry, err error) error {
		if err != nil || part == "." {
			return err
		}
		// Spark and others keep markers, checksums and unfinished parts under such names.
		if name := entry.Name(); name[0] == '.' || name[0] == '_' && !strings.Contains(name, "=") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		if format, _ := FormatOf(part); entry.IsDir() || format != Parquet {
			return nil
		}
		t := o.newTable(filepath.Join(folder, part), partitionsOf(part))
		tables = append(tables, t)
		return o.readFile(ctx, t)
	})
	if err == nil && len(tables) == 0 {
		err = fmt.Errorf("%s is a folder with no Parquet parts; to read other files as one suite, name them, as in %s",
			words.Printable(folder), words.Printable(filepath.Join(folder, "*.csv")))
	}
	return tables, err
}

// partition is a column that a data set keeps in a folder's name, as in "os=linux/".
type partition struct{ name, text string }

func partitionsOf(part string) (partitions []partition) {
	folders := strings.Split(part, "/")
	for _, folder := range folders[:len(folders)-1] {
		if name, text, found := strings.Cut(folder, "="); found {
			partitions = append(partitions, partition{unescape(name), strings.TrimPrefix(unescape(text), "__HIVE_DEFAULT_PARTITION__")})
		}
	}
	return partitions
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return strings.ToValidUTF8(plain, "\uFFFD")
	}
	return text
}
