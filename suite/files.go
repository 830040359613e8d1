package suite

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/suite/internal/kconfig"
	"github.com/tway/tway/suite/internal/runlog"
	"github.com/tway/tway/suite/internal/testnames"
)

// StandardInput is the name of the file "-".
const StandardInput = "standard input"

// file is the cells of one file, before anything is made of them.
type file struct {
	grid.File
	name   string
	format *format
	// original is nil unless the file can be read again, and partitioned is set if its folders give it columns.
	original    *original
	partitioned bool
	// configs is set if the cells are those of Kconfig files, and leftOut lists the other files of their folder.
	configs *kconfig.Table
	leftOut []coded.LeftOut
}

// readPaths reads standard input, files and data sets, and gives visit each file. The files of a test run that follow one another count as one,
// as do all Kconfig files.
func (r *reader) readPaths(ctx context.Context, paths []string, visit func(file) error) error {
	var run file
	var configs []file
	endRun := func() error {
		if len(run.Cases) == 0 {
			return nil
		}
		tabulated, err := r.tabulate(ctx, run)
		run = file{}
		if err != nil {
			return err
		}
		return visit(tabulated)
	}
	for _, path := range paths {
		err := r.readPath(ctx, path, func(f file) error {
			if len(f.Cases) > 0 {
				run.addRun(f)
				return nil
			}
			if len(f.Configs) > 0 {
				configs = append(configs, f)
				return nil
			}
			if err := endRun(); err != nil {
				return err
			}
			return visit(f)
		})
		if err != nil {
			return err
		}
	}
	if err := endRun(); err != nil {
		return err
	}
	return r.tabulateConfigs(ctx, configs, visit)
}

// addRun adds the cases of another file.
func (f *file) addRun(other file) {
	if f.format == nil {
		f.name = other.name
		f.format = other.format
	}
	f.Cases = append(f.Cases, other.Cases...)
	f.Warnings = append(f.Warnings, other.Warnings...)
}

// tabulate turns the cases of a test run into grids.
func (r *reader) tabulate(ctx context.Context, run file) (file, error) {
	options := testnames.Options{Patterns: r.NamePatterns, Model: r.Model}
	if r.Model != nil {
		options.Knows = func(name, value string) bool {
			p, _ := r.parameter(name)
			return p < 0 || r.knows(p, value)
		}
	}
	tabulated, err := testnames.Tabulate(ctx, runlog.MergeRetries(run.Cases), options)
	tabulated.Warnings = slices.Concat(run.Warnings, tabulated.Warnings)
	return file{File: tabulated, name: run.name, format: run.format}, err
}

func (r *reader) readPath(ctx context.Context, path string, visit func(file) error) error {
	if path == "-" && r.Stdin != nil {
		return r.readCells(ctx, r.Stdin, StandardInput, nil, visit)
	}
	if isFolder(path) && r.isConfigFolder(path) {
		return r.readConfigFolder(ctx, path, visit)
	}
	if isFolder(path) {
		return r.readDataSet(ctx, path, visit)
	}
	return r.readFile(ctx, path, nil, visit)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (r *reader) readFile(ctx context.Context, path string, partitions []partition, visit func(file) error) error {
	opened, err := os.Open(path)
	if err != nil {
		return err
	}
	defer opened.Close()
	return r.readCells(ctx, opened, path, partitions, visit)
}

// sniffSize is how many bytes tell a file's format.
const sniffSize = 8 << 10

// readCells reads a file by the reader of its format.
func (r *reader) readCells(ctx context.Context, in io.Reader, name string, partitions []partition, visit func(file) error) error {
	source := r.newSource(in, name)
	f := file{name: name, original: r.remember(&source), partitioned: partitions != nil}
	buffered := bufio.NewReaderSize(source.Reader, sniffSize)
	source.Reader = buffered
	start, err := buffered.Peek(sniffSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if f.format, err = r.formatOf(name, start); err != nil {
		return err
	}
	if r.drain != nil {
		source.Drain = func(g *grid.Grid) error { return r.drain(g, partitions) }
	}
	if f.File, err = f.format.read(ctx, source); err != nil {
		return err
	}
	for i, g := range f.Grids {
		f.Grids[i] = withPartitions(g, partitions)
	}
	return visit(f)
}

func (r *reader) newSource(in io.Reader, name string) grid.Source {
	source := grid.Source{
		Name: name, Reader: in, Encoding: r.Encoding, Separator: r.Separator, Raw: r.Raw, Sheet: r.Sheet,
		CaseSensitive: r.CaseSensitive, Expected: r.expected, Typed: r.WriteBack,
	}
	opened, isFile := in.(*os.File)
	if !isFile {
		return source
	}
	info, err := opened.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return source
	}
	source.At, source.Size = opened, info.Size()
	if r.Progress != nil {
		task := "reading " + words.Printable(filepath.Base(name))
		source.Reader = &progressReader{in: in, size: info.Size(), report: func(done float64) { r.Progress(task, done) }}
	}
	return source
}

type progressReader struct {
	in         io.Reader
	read, size int64
	report     func(done float64)
}

func (r *progressReader) Read(data []byte) (int, error) {
	n, err := r.in.Read(data)
	r.read += int64(n)
	r.report(min(float64(r.read)/float64(max(r.size, 1)), 1))
	return n, err
}
