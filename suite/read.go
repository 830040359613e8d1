package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// ReadFile reads a suite from a file or a folder of Parquet parts or Kconfig files.
func ReadFile(path string, options Options) (*Suite, error) {
	return Read(context.Background(), []string{path}, options)
}

// Read reads several files as one suite. Columns are matched by name.
func Read(ctx context.Context, paths []string, options Options) (*Suite, error) {
	return newReader(options).readOne(ctx, paths)
}

// ReadEach reads a suite from each list of files. They share one model, which if
// inferred holds the values of them all, and the first has the warnings of all.
func ReadEach(ctx context.Context, lists [][]string, options Options) ([]*Suite, error) {
	return newReader(options).readEach(ctx, lists)
}

func (r *reader) readOne(ctx context.Context, paths []string) (*Suite, error) {
	suites, err := r.readEach(ctx, [][]string{paths})
	if err != nil {
		return nil, err
	}
	return suites[0], nil
}

var errNoSuite = errors.New("no suite is named")

func (r *reader) readEach(ctx context.Context, lists [][]string) ([]*Suite, error) {
	if len(lists) == 0 {
		return nil, errNoSuite
	}
	inputs := make([]*input, len(lists))
	parts := make([][]*part, len(lists))
	for i, paths := range lists {
		var err error
		if inputs[i], err = r.readInput(ctx, paths); err != nil {
			return nil, err
		}
		if parts[i], err = r.onlyGroup(ctx, inputs[i]); err != nil {
			return nil, err
		}
	}
	if err := r.alignConfigs(ctx, parts); err != nil {
		return nil, err
	}
	suites, err := r.bind(ctx, parts)
	if err != nil {
		return nil, err
	}
	for i, s := range suites {
		inputs[i].describe(s)
	}
	for _, in := range slices.Backward(inputs) {
		suites[0].Warnings = slices.Concat(in.warnings, suites[0].Warnings)
	}
	return suites, nil
}

// FromRows makes a suite of rows in memory, each of which is a test. Messages call it by name.
func FromRows(name string, header []string, rows [][]string, options Options) (*Suite, error) {
	g := &grid.Grid{Origin: grid.Origin{File: name, Rowed: true}, Header: slices.Clone(header)}
	builder := grid.Builder{Grid: g}
	for i, row := range rows {
		if len(row) > len(header) {
			return nil, fmt.Errorf("%s has %s, but the header has %d", g.Place(i+1), words.Count(len(row), "cell"), len(header))
		}
		if err := builder.Add(i+1, row); err != nil {
			return nil, err
		}
	}
	if err := builder.Flush(); err != nil {
		return nil, err
	}
	g.Uses = make([]grid.Use, len(header))
	r := newReader(options)
	parts, _ := r.findParts(file{File: grid.File{Grids: []*grid.Grid{g}}, name: name, format: &format{}})
	suites, err := r.bind(context.Background(), [][]*part{parts})
	if err != nil {
		return nil, err
	}
	return suites[0], nil
}
