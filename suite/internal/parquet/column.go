package parquet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// eachPage visits the pages of a column in one row group.
func eachPage(ctx context.Context, chunk pq.ColumnChunk, visit func(pq.Page) error) error {
	pages := chunk.Pages()
	defer pages.Close()
	for ctx.Err() == nil {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		err = visit(page)
		pq.Release(page)
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func readColumn(ctx context.Context, l leaf, group pq.RowGroup, batches []grid.Batch) error {
	out := &filler{index: l.column, batches: batches}
	cells := &cellReader{format: l.format, emit: func(text []byte, _ int) error {
		_, err := out.add(text)
		return err
	}}
	err := eachPage(ctx, group.ColumnChunks()[l.chunk], func(page pq.Page) error {
		// A chunk may turn from dictionary to plain pages midway.
		if page.Dictionary() == nil || l.lists > 0 {
			return cells.readPage(page)
		}
		if err := cells.endCell(); err != nil {
			return err
		}
		return out.addIndexes(l, page)
	})
	if err != nil {
		return err
	}
	if err := cells.endCell(); err != nil {
		return err
	}
	return out.finish()
}

// filler fills one column of a row group's batches.
type filler struct {
	index   int
	batches []grid.Batch // those not yet full

	dictionary grid.Dictionary
	codes      []uint16 // of the first of batches, so far
	// known holds, by entry of the file's dictionary, 1 + its code in this batch, or 0.
	known []int32
	text  []byte
}

var errRowCount = errors.New("it does not have as many rows as the file says")

func (f *filler) finish() error {
	if f.room() > 0 {
		return errRowCount
	}
	return nil
}

// room returns how many more rows the current batch takes, after moving on from a full one.
func (f *filler) room() int {
	if len(f.batches) > 0 && len(f.codes) == len(f.batches[0].Lines) {
		f.batches[0].Columns[f.index] = f.dictionary.Finish(f.codes)
		f.batches = f.batches[1:]
		f.codes = nil
		clear(f.known)
	}
	if len(f.batches) == 0 {
		return 0
	}
	if f.codes == nil {
		f.codes = make([]uint16, 0, len(f.batches[0].Lines))
	}
	return len(f.batches[0].Lines) - len(f.codes)
}

func (f *filler) add(text []byte) (uint16, error) {
	if f.room() == 0 {
		return 0, errRowCount
	}
	if len(text) > grid.MaxCellSize {
		return 0, fmt.Errorf("a cell may hold up to %d MB", grid.MaxCellSize>>20)
	}
	code := f.dictionary.Encode(text)
	f.codes = append(f.codes, code)
	return code, nil
}

// addIndexes adds a page of indexes into the file's dictionary. They leave out
// nulls, so it goes by runs of values between those.
func (f *filler) addIndexes(l leaf, page pq.Page) error {
	data := page.Data()
	indexes := data.Int32()
	dictionary := page.Dictionary()
	if len(f.known) != dictionary.Len() {
		f.known = make([]int32, dictionary.Len())
	}
	if page.NumNulls() == 0 {
		return f.addEntries(l.format, dictionary, indexes[:page.NumValues()])
	}
	for levels := page.DefinitionLevels(); ; {
		run := slices.IndexFunc(levels, func(level byte) bool { return level != l.defined })
		if run < 0 {
			return f.addEntries(l.format, dictionary, indexes[:len(levels)])
		}
		if err := f.addEntries(l.format, dictionary, indexes[:run]); err != nil {
			return err
		}
		if _, err := f.add(nil); err != nil {
			return err
		}
		indexes = indexes[run:]
		levels = levels[run+1:]
	}
}

// addEntries formats each entry of the dictionary once for a batch, if it is used.
func (f *filler) addEntries(format formatter, dictionary pq.Dictionary, indexes []int32) error {
	for len(indexes) > 0 {
		room := min(f.room(), len(indexes))
		n := translate(f.codes[len(f.codes):][:room], indexes, f.known)
		f.codes = f.codes[:len(f.codes)+n]
		indexes = indexes[n:]
		if n == room && room > 0 {
			continue
		}
		f.text = format(f.text[:0], dictionary.Index(indexes[0]))
		code, err := f.add(f.text)
		if err != nil {
			return err
		}
		f.known[indexes[0]] = int32(code) + 1
		indexes = indexes[1:]
	}
	return nil
}

// translate fills codes until it meets an entry that is not known.
func translate(codes []uint16, indexes, known []int32) int {
	for i, index := range indexes[:len(codes)] {
		code := known[index]
		if code == 0 {
			return i
		}
		codes[i] = uint16(code - 1)
	}
	return len(codes)
}

const itemSeparator = ", "

// cellReader turns values into cells, joining the items of a list.
type cellReader struct {
	format formatter
	// depth is the highest repetition level that starts a cell: 0 for a row, or 1 for a map's entry.
	depth int
	// emit takes each cell, with the repetition level that it started at.
	emit func(text []byte, level int) error

	values []pq.Value
	// The cell so far. It ends only when the next one starts, since a list may go on.
	text         []byte
	items, level int
}

func (c *cellReader) readPage(page pq.Page) error {
	if c.values == nil {
		c.values = make([]pq.Value, 512)
	}
	for reader := page.Values(); ; {
		n, err := reader.ReadValues(c.values)
		for _, value := range c.values[:n] {
			if level := value.RepetitionLevel(); level > c.depth {
				c.text = append(c.text, itemSeparator...)
			} else {
				if err := c.endCell(); err != nil {
					return err
				}
				c.level = level
			}
			c.items++
			if !value.IsNull() {
				c.text = c.format(c.text, value)
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case n == 0:
			return io.ErrNoProgress
		}
	}
}

func (c *cellReader) endCell() error {
	if c.items == 0 {
		return nil
	}
	text := c.text
	if c.items > 1 {
		text = bytes.ReplaceAll(text, []byte(table.EmptyText), nil)
	}
	c.text = c.text[:0]
	c.items = 0
	return c.emit(text, c.level)
}
