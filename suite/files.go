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

// readPath reads standard input, a file or a folder.
func (o *Options) readPath(ctx context.Context, path string) ([]*table.Table, error) {
	r, name := o.Stdin, "standard input"
	if path != "-" || r == nil {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return o.readFolder(ctx, path)
		}
		r, name = file, path
	}
	t, err := o.readTable(ctx, r, name)
	return []*table.Table{t}, err
}

func (o *Options) readTable(ctx context.Context, r io.Reader, name string) (*table.Table, error) {
	file, size := regularFile(r)
	if file != nil && o.Progress != nil {
		r = &progressReader{in: r, size: size, task: "reading " + words.Printable(filepath.Base(name)), progress: o.Progress}
	}
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(512)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	format := o.Format
	if format == "" {
		if format, err = sniff(name, start); err != nil {
			return nil, err
		}
	}
	switch format {
	case Parquet:
		if file != nil {
			return parquet.Read(ctx, file, size, name)
		}
		data, err := io.ReadAll(buffered)
		if err != nil {
			return nil, err
		}
		return parquet.Read(ctx, bytes.NewReader(data), int64(len(data)), name)
	case XLSX:
		return xlsx.Read(ctx, buffered, name, o.Sheet, o.expected)
	case JSON, JSONLines:
		return jsonrows.Read(ctx, buffered, name, o.Encoding)
	default:
		return delimited.Read(ctx, buffered, name, delimited.Options{Separator: o.Separator, Encoding: o.Encoding, Expected: o.expected, Raw: o.Raw})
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
		found, err := o.readPath(ctx, filepath.Join(folder, part))
		if err != nil {
			return err
		}
		for _, t := range found {
			addPartitions(t, part)
		}
		tables = append(tables, found...)
		return nil
	})
	if err == nil && len(tables) == 0 {
		err = fmt.Errorf("%s is a folder with no Parquet parts; to read other files as one suite, name them, as in %s",
			words.Printable(folder), words.Printable(filepath.Join(folder, "*.csv")))
	}
	return tables, err
}

// addPartitions restores the columns that a partitioned data set keeps in its folders' names, as in "os=linux/".
func addPartitions(t *table.Table, part string) {
	folders := strings.Split(part, "/")
	for _, folder := range folders[:len(folders)-1] {
		name, text, isPartition := strings.Cut(folder, "=")
		if name, text = unescape(name), unescape(text); !isPartition || slices.Contains(t.Header, name) {
			continue
		}
		if text == "__HIVE_DEFAULT_PARTITION__" {
			text = ""
		}
		t.Header = append(t.Header, name)
		for i := range t.Batches {
			batch := &t.Batches[i]
			batch.Columns = append(batch.Columns, table.Column{Texts: []string{text}, Codes: make([]uint16, len(batch.Lines))})
		}
	}
}

func unescape(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return strings.ToValidUTF8(plain, "\uFFFD")
	}
	return text
}
