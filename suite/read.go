package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// ReadFile reads a suite from a file or a folder of Parquet parts.
func ReadFile(path string, options Options) (*Suite, error) {
	return Read(context.Background(), []string{path}, options)
}

// Read reads several files as one suite. Columns are matched by name.
func Read(ctx context.Context, paths []string, options Options) (*Suite, error) {
	suites, err := ReadEach(ctx, [][]string{paths}, options)
	if err != nil {
		return nil, err
	}
	return suites[0], nil
}

// ReadEach reads a suite from each list of files. They share one model, which
// if inferred holds the values of them all, and the first has the warnings of all.
func ReadEach(ctx context.Context, lists [][]string, options Options) ([]*Suite, error) {
	tables, warnings, err := options.readAll(ctx, lists)
	for i := 0; i < len(tables) && err == nil; i++ {
		tables[i], err = options.oneGroup(tables[i])
	}
	if err != nil {
		return nil, err
	}
	suites, err := bind(ctx, tables, options)
	for i, s := range suites {
		s.finish(lists[i], warnings)
		warnings = nil
	}
	return suites, err
}

// readAll returns the tables of each list of files, and the warnings that belong to no table.
func (o *Options) readAll(ctx context.Context, lists [][]string) (tables [][]*table.Table, warnings []string, err error) {
	if len(lists) == 0 || slices.ContainsFunc(lists, func(paths []string) bool { return len(paths) == 0 }) {
		return nil, nil, errors.New("no suite is named")
	}
	o.prepare()
	tables = make([][]*table.Table, len(lists))
	for i, paths := range lists {
		for _, path := range paths {
			files, err := o.readPath(ctx, path)
			if err != nil {
				return nil, nil, err
			}
			for _, f := range files {
				tables[i], warnings = append(tables[i], f.Tables...), append(warnings, f.Warnings...)
			}
		}
	}
	return tables, warnings, nil
}

// finish names a suite as the user did, which for a folder is not by its parts.
func (s *Suite) finish(paths, warnings []string) {
	if s.Warnings = slices.Concat(warnings, s.Warnings); len(paths) == 1 && paths[0] != "-" {
		s.Name = words.Printable(paths[0])
	}
}

// FromRows makes a suite of rows in memory, as if they were read from a file with that name.
func FromRows(name string, header []string, rows [][]string, options Options) (*Suite, error) {
	builder := table.Builder{Table: &table.Table{Name: name, Header: slices.Clone(header), Unit: "row"}}
	for i, row := range rows {
		if err := builder.Add(i+1, row); err != nil {
			return nil, err
		}
	}
	if err := builder.Flush(); err != nil {
		return nil, err
	}
	options.prepare()
	suites, err := bind(context.Background(), [][]*table.Table{{builder.Table}}, options)
	if err != nil {
		return nil, err
	}
	return suites[0], nil
}

func (o *Options) prepare() {
	if o.Model != nil {
		o.CaseSensitive, o.parameterNames = o.Model.Dialect.CaseSensitive, newParameterNames(o.Model)
	}
}

// bind settles roles and values over all tables together, then cuts out each list's suite.
func bind(ctx context.Context, lists [][]*table.Table, options Options) ([]*Suite, error) {
	tables := slices.Concat(lists...)
	b := &binder{frame: newFrame(tables, options.columnKey), options: options}
	suites := make([]*Suite, len(lists))
	for i, from := 0, 0; i < len(lists); i, from = i+1, from+len(lists[i]) {
		source := b.part(from, from+len(lists[i]))
		if suites[i] = (&Suite{Name: source.describe(), Inferred: options.Model == nil, source: source, options: options}); source.rows == 0 {
			return nil, fmt.Errorf("%s has no tests; a suite is a header of parameter names, then a row for each test", source.describe())
		}
	}
	for _, t := range tables {
		b.warnings = append(b.warnings, t.Warnings...)
	}
	b.columns, b.cells = make([]Column, len(b.header)), make([]*texts, len(b.header))
	err := parallel.Each(ctx, len(b.header), func(c int) error {
		b.columns[c].Name, b.cells[c] = b.name(c), b.texts(c)
		return nil
	})
	if err == nil {
		err = b.assignRoles()
	}
	if err != nil {
		return nil, err
	}
	outcomes, err := b.outcomes()
	if err != nil {
		return nil, err
	}
	m, cells, err := b.encode(ctx)
	if err != nil {
		return nil, err
	}
	first := 0
	for _, s := range suites {
		end := first + s.source.rows
		s.Model, s.Columns = m, b.columns
		for _, column := range cells {
			s.Cells = append(s.Cells, column[first:end:end])
		}
		if s.hasResults() {
			s.Outcomes = outcomes[first:end:end]
			b.warnOfFilesWithoutResults(s.source)
		}
		first = end
	}
	suites[0].Warnings = b.warnings
	return suites, nil
}

func (b *binder) warnOfFilesWithoutResults(f *frame) {
	for _, member := range f.files {
		if c := b.withRole(Result)[0]; !member.has[c] && member.end > member.first {
			b.warn("%s has no column %s, so its tests count as planned but not executed", words.Printable(member.table.Name), words.Quote(b.columns[c].Name))
		}
	}
}
