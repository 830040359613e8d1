// Package jsonrows reads, writes and edits tables as JSON and JSON Lines.
//
// It reads records (objects in an array, or one after another), arrays of
// arrays, PICT's arrays of keys and values, an object of equal-length lists, and
// all the layouts of pandas. JSON of any other shape is refused, since its
// figure would mean nothing.
package jsonrows

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

var jsonStart = lazy.Regexp(`^\s*(?:\[\s*[\[{\]]|\{\s*["}])`)

// Sniff reports whether a file starts as JSON with a table would.
func Sniff(start []byte) bool { return jsonStart().Match(start) }

// Read returns one grid, which has a Header unless the rows are bare arrays.
// Numbers keep their spelling, null is an empty cell, "" is table.EmptyText, and
// the members of a nested object become columns such as "input.os". Unless each
// row starts on a line of its own, the grid counts rows and not lines.
func Read(ctx context.Context, source grid.Source) (grid.File, error) {
	data, err := source.Text()
	if err != nil {
		return grid.File{}, err
	}
	r := newReader(source, data)
	if err := r.read(ctx); err != nil {
		return grid.File{}, err
	}
	return grid.File{Grids: []*grid.Grid{r.grid}}, nil
}

func newReader(source grid.Source, data []byte) *reader {
	g := &grid.Grid{Origin: grid.Origin{File: source.Name}}
	r := &reader{
		document: document{data: data, line: 1},
		grid:     g,
		builder:  grid.Builder{Grid: g},
		expected: source.Expected,
		columns:  map[string]int{},
	}
	if source.Typed {
		r.types = &grid.Types{Guess: guessType}
	}
	return r
}

func (r *reader) read(ctx context.Context) error {
	err := r.readFile(ctx)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		// Only the first pass over a part can meet one, and that counts from the start of the file.
		return r.errorAt(int(syntax.ByteOffset), "not valid JSON: %s", words.Printable(syntax.Err.Error()))
	}
	if err != nil {
		return err
	}
	if slices.Contains(r.grid.Header, "type") && slices.Contains(r.grid.Header, "geometry.coordinates") {
		return r.refuse("GeoJSON")
	}
	r.grid.Stored = r.types.Stored()
	return r.builder.Flush()
}

// errorAt names a line of text, even where rows are counted.
func (r *reader) errorAt(offset int, format string, args ...any) error {
	return grid.Origin{File: r.grid.File}.Errorf(r.lineAt(offset), format, args...)
}

type reader struct {
	document
	grid     *grid.Grid
	builder  grid.Builder
	expected func(name string) bool

	types *grid.Types // nil unless they are asked for
	shape *shape      // nil unless the file is to be edited
	lines []int       // of the rows so far, blank ones too, as the grid knows them

	hasBareRows bool // whether the rows so far are arrays of cells

	columns map[string]int // by name
	row     []string
	given   []bool // by column, whether the current record has set it
	path    []byte // the name of the current member, after those that enclose it
	text    []byte
}

func (r *reader) readFile(ctx context.Context) error {
	whole := node{value: r.data}
	if whole.kind() != '{' {
		return r.readRows(ctx, whole)
	}
	members, end, err := whole.members()
	if err != nil {
		return err
	}
	if !r.endsAt(end) || isJSONLines(r.grid.File) {
		return r.readRows(ctx, whole)
	}
	return r.readObject(ctx, members)
}

// isJSONLines reports whether a file's name says that even a lone object is a record.
func isJSONLines(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".jsonl" || extension == ".ndjson"
}

const expectedShape = `expected an object for each test, such as [{"OS": "Linux"}, {"OS": "macOS"}]`

// refuse is the error of JSON that is no table.
func (r *reader) refuse(seen string) error {
	return fmt.Errorf("%s is not a table of tests but %s; %s", r.grid.Name(), seen, expectedShape)
}
