package suite

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// StandardInput is the name of the file "-".
const StandardInput = "standard input"

// readPath reads standard input, a file or a folder.
func (o *Options) readPath(ctx context.Context, path string) ([]*table.File, error) {
	if path == "-" && o.Stdin != nil {
		f := o.newFile(StandardInput, nil)
		return []*table.File{f}, o.read(ctx, o.Stdin, f)
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return o.readFolder(ctx, path)
	}
	f := o.newFile(path, nil)
	return []*table.File{f}, o.readFile(ctx, f)
}

func (o *Options) newFile(name string, partitions []partition) *table.File {
	return &table.File{Name: name, Prepare: func(t *table.Table) { o.prepareTable(t, partitions) }}
}

// defaultHeader names the columns of a file with no header: as the
// model does, if they are as many, with or without the empty ones at the sides.
func (o *Options) defaultHeader(filled []bool) []string {
	header := make([]string, max(len(filled), o.leastColumns))
	for c := range header {
		header[c] = "column " + strconv.Itoa(c+1)
	}
	if o.Model == nil {
		return header
	}
	first, end := 0, len(filled)
	if end > len(o.Model.Parameters) {
		first = max(slices.Index(filled, true), 0)
		for end > first && !filled[end-1] {
			end--
		}
	}
	if end-first == len(o.Model.Parameters) {
		for c, p := range o.Model.Written() {
			header[first+c] = o.Model.Parameters[p].Name
		}
	}
	return header
}

// prepareTable sees that all the rows of a table gain the cells of its partitions, and go where they should.
func (o *Options) prepareTable(t *table.Table, partitions []partition) {
	if t.Ragged = o.ragged; o.NoHeader {
		t.DefaultHeader = o.defaultHeader
	}
	if o.sink == nil && partitions == nil {
		return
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
			return o.sinkTests(t, batch)
		}
		t.Batches = append(t.Batches, batch)
		return nil
	}
}

// sinkTests hands on a batch without the repeats of its header, since its table will not hold it to be cleaned.
func (o *Options) sinkTests(t *table.Table, batch table.Batch) error {
	piece := &table.Table{Name: t.Name, Header: t.Header, DefaultHeader: t.DefaultHeader, Batches: []table.Batch{batch}}
	err := o.dropRepeatedHeaders(piece)
	t.Warnings = slices.Compact(append(t.Warnings, piece.Warnings...))
	for i := 0; i < len(piece.Batches) && err == nil; i++ {
		err = o.sink(t, piece.Batches[i])
	}
	return err
}

func (o *Options) readFile(ctx context.Context, f *table.File) error {
	file, err := os.Open(f.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	return o.read(ctx, file, f)
}

// readFolder reads the Parquet parts in and below a folder, in the order of their names.
func (o *Options) readFolder(ctx context.Context, folder string) (files []*table.File, err error) {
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
		files = append(files, o.newFile(filepath.Join(folder, part), partitionsOf(part)))
		return o.readFile(ctx, files[len(files)-1])
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s is a folder with no Parquet parts; to read other files as one suite, name them, as in %s",
			words.Printable(folder), words.Printable(filepath.Join(folder, "*.csv")))
	}
	return files, err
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
