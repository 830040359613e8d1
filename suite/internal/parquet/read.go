// Package parquet reads, writes and edits tables as Apache Parquet.
package parquet

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"

	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// Sniff reports whether raw bytes start a Parquet file, and not a text that starts with its magic word.
func Sniff(start []byte) bool {
	return bytes.HasPrefix(start, []byte("PAR1")) && bytes.ContainsAny(start, "\x00\x15")
}

// Read returns one grid, reading a column at a time on all cores. The members of
// a struct and the keys of a map become columns such as "input.os", a list is
// its items joined by commas, and an empty string is table.EmptyText.
func Read(ctx context.Context, source grid.Source) (grid.File, error) {
	s, err := open(ctx, &source)
	if err != nil {
		return grid.File{}, err
	}
	g := &grid.Grid{Origin: grid.Origin{File: source.Name, Rowed: true}, Drain: source.Drain}
	if source.Typed {
		g.Stored = s.stored()
	}
	if err := g.CheckWidth(1, len(s.header)); err != nil {
		return grid.File{}, err
	}
	g.Header = s.header
	for _, warning := range s.warnings {
		g.Warnings = append(g.Warnings, g.Name()+": "+warning)
	}
	rowsBefore := int64(0)
	for _, group := range s.file.RowGroups() {
		batches, err := s.readGroup(ctx, group, rowsBefore)
		if err != nil {
			return grid.File{}, unreadable(ctx, source, err)
		}
		for _, batch := range batches {
			if err := addFilledRows(g, batch); err != nil {
				return grid.File{}, err
			}
		}
		rowsBefore += group.NumRows()
	}
	return grid.File{Grids: []*grid.Grid{g}}, nil
}

// open reads a file's schema. It gives the source an At, if it is a pipe.
func open(ctx context.Context, source *grid.Source) (*schema, error) {
	if source.At == nil {
		data, err := source.Bytes()
		if err != nil {
			return nil, err
		}
		source.At = bytes.NewReader(data)
		source.Size = int64(len(data))
	}
	var s *schema
	err := survive(func() error {
		file, err := pq.OpenFile(source.At, source.Size, pq.SkipPageIndex(true), pq.SkipBloomFilters(true))
		if err != nil {
			return err
		}
		s, err = readSchema(ctx, file)
		return err
	})
	if err != nil {
		return nil, unreadable(ctx, *source, err)
	}
	return s, nil
}

func unreadable(ctx context.Context, source grid.Source, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fmt.Errorf("%s: cannot be read as Parquet: %s", grid.Origin{File: source.Name}.Name(), words.Printable(words.Clip(err.Error(), 300)))
}

// survive turns the library's panics on a damaged file into errors.
func survive(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the file is damaged (%v)", cause)
		}
	}()
	return work()
}

// readGroup cuts a row group into batches, which its columns then fill independently.
func (s *schema) readGroup(ctx context.Context, group pq.RowGroup, rowsBefore int64) ([]grid.Batch, error) {
	const leastRowCost = 10 // cells
	rows := group.NumRows()
	if rows < 0 || rows > grid.MaxCells/int64(max(len(s.header), leastRowCost)) || rowsBefore+rows > math.MaxInt32 {
		return nil, fmt.Errorf("it claims more than the %s cells that a suite may have", words.Number(grid.MaxCells))
	}
	var batches []grid.Batch
	for done := int64(0); done < rows; done += grid.MaxBatchRows {
		lines := make([]int32, min(rows-done, grid.MaxBatchRows))
		for i := range lines {
			lines[i] = int32(rowsBefore+done) + int32(i) + 1
		}
		batches = append(batches, grid.Batch{Columns: make([]grid.Column, len(s.header)), Lines: lines})
	}
	return batches, parallel.Each(ctx, len(s.leaves), func(i int) error {
		leaf := s.leaves[i]
		err := survive(func() error {
			if leaf.keys != nil {
				return readMap(ctx, leaf, group, batches)
			}
			return readColumn(ctx, leaf, group, batches)
		})
		if err != nil {
			return fmt.Errorf("column %s: %w", words.Quote(leaf.name), err)
		}
		return nil
	})
}

// addFilledRows leaves out the rows in which every cell is null, as a grid does.
func addFilledRows(g *grid.Grid, batch grid.Batch) error {
	if !hasNullRow(batch) {
		return g.Add(batch)
	}
	builder := grid.Builder{Grid: g}
	cells := make([]string, len(batch.Columns))
	for row, line := range batch.Lines {
		for c := range cells {
			cells[c] = batch.Text(row, c)
		}
		if err := builder.Add(int(line), cells); err != nil {
			return err
		}
	}
	return builder.Flush()
}

func hasNullRow(batch grid.Batch) bool {
	if slices.ContainsFunc(batch.Columns, func(c grid.Column) bool { return !slices.Contains(c.Texts, "") }) {
		return false
	}
	for row := range batch.Lines {
		if !slices.ContainsFunc(batch.Columns, func(c grid.Column) bool { return c.Text(row) != "" }) {
			return true
		}
	}
	return false
}
