// Package parquet reads and writes tables as Apache Parquet.
package parquet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// Read reads a table, a column at a time on all cores. The members of a struct
// become columns such as "input.os", and a list is its items joined by commas.
func Read(ctx context.Context, r io.ReaderAt, size int64, name string) (*table.Table, error) {
	t := &table.Table{Name: name, Unit: "row"}
	if err := survive(func() error { return read(ctx, r, size, t) }); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s: cannot be read as Parquet: %s", words.Printable(name), words.Printable(words.Clip(err.Error(), 300)))
	}
	return t, nil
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

func read(ctx context.Context, r io.ReaderAt, size int64, t *table.Table) error {
	file, err := pq.OpenFile(r, size, pq.SkipPageIndex(true), pq.SkipBloomFilters(true))
	if err != nil {
		return err
	}
	leaves := leavesOf(file.Root(), nil)
	if len(leaves) > table.MaxColumns {
		return fmt.Errorf("a suite may have up to %s columns", words.Number(table.MaxColumns))
	}
	for _, leaf := range leaves {
		t.Header = append(t.Header, leaf.name)
	}
	// Each row group is cut into batches, which its columns then fill independently.
	groups := file.RowGroups()
	firstBatch, line := make([]int, len(groups)+1), int64(0)
	for g, group := range groups {
		if rows := group.NumRows(); rows < 0 || line+rows > math.MaxInt32/int64(max(len(leaves), 8)) {
			return errors.New("it claims more rows than a suite may have")
		}
		for left := group.NumRows(); left > 0; left -= table.MaxBatchRows {
			batch := table.Batch{Columns: make([]table.Column, len(leaves)), Lines: make([]int32, min(left, table.MaxBatchRows))}
			for i := range batch.Lines {
				line++
				batch.Lines[i] = int32(line)
			}
			t.Batches = append(t.Batches, batch)
		}
		firstBatch[g+1] = len(t.Batches)
	}
	return parallel.Each(ctx, len(groups)*len(leaves), func(job int) error {
		g, c := job/len(leaves), job%len(leaves)
		column := &columnReader{leaf: leaves[c], index: c, batches: t.Batches[firstBatch[g]:firstBatch[g+1]]}
		if err := survive(func() error { return column.read(ctx, groups[g].ColumnChunks()[c]) }); err != nil {
			return fmt.Errorf("column %s: %w", words.Quote(leaves[c].name), err)
		}
		return nil
	})
}

// leaf is a column that holds values.
type leaf struct {
	name     string
	format   formatter
	defined  byte // the definition level of a value that is not null
	repeated bool
}

func leavesOf(parent *pq.Column, leaves []leaf) []leaf {
	for _, c := range parent.Columns() {
		if !c.Leaf() {
			leaves = leavesOf(c, leaves)
			continue
		}
		name := strings.NewReplacer(".list.element", "", ".list.item", "").Replace(strings.Join(c.Path(), "."))
		leaves = append(leaves, leaf{name, formatterOf(c.Type()), byte(c.MaxDefinitionLevel()), c.MaxRepetitionLevel() > 0})
	}
	return leaves
}
