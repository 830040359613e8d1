package parquet

import (
	"cmp"
	"context"
	"errors"
	"io"
	"iter"
	"slices"

	pq "github.com/parquet-go/parquet-go"

	"github.com/tway/tway/suite/internal/edit"
)

// cursor reads whole rows by their numbers from 1. It is quick for ascending ones, and opens only the row groups that have them.
type cursor struct {
	groups []pq.RowGroup

	rows     pq.Rows
	end      int // the number after the open group's last row
	buffered []pq.Row
	first    int // the number of buffered[0]
}

func (c *cursor) close() {
	if c.rows != nil {
		_ = c.rows.Close() // which only frees buffers
		c.rows = nil
	}
}

// open starts on the row group that has a row.
func (c *cursor) open(line int) error {
	c.close()
	c.buffered = c.buffered[:0]
	c.first = 1
	for _, group := range c.groups {
		c.end = c.first + int(group.NumRows())
		if line < c.end {
			c.rows = group.Rows()
			return nil
		}
		c.first = c.end
	}
	return errRowCount
}

// row returns a copy, which the caller may keep.
func (c *cursor) row(ctx context.Context, line int) (pq.Row, error) {
	const bufferedRows = 64
	if c.rows == nil || line < c.first || line >= c.end {
		if err := c.open(line); err != nil {
			return nil, err
		}
	}
	for line >= c.first+len(c.buffered) {
		c.first += len(c.buffered)
		c.buffered = slices.Grow(c.buffered[:0], bufferedRows)[:bufferedRows]
		n, err := c.rows.ReadRows(c.buffered)
		c.buffered = c.buffered[:n]
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case n == 0:
			return nil, errRowCount
		}
	}
	return c.buffered[line-c.first].Clone(), nil
}

// fetch returns the old rows among some, by reading them in the file's order. A new one is nil.
func (c *cursor) fetch(ctx context.Context, ids []int) ([]pq.Row, error) {
	order := make([]int, 0, len(ids))
	for i, id := range ids {
		if !edit.IsNew(id) {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ids[a], ids[b]) })
	rows := make([]pq.Row, len(ids))
	for _, i := range order {
		var err error
		if rows[i], err = c.row(ctx, ids[i]); err != nil {
			return nil, err
		}
	}
	return rows, nil
}

// windows cuts a sequence into slices, each of which lasts until the next.
func windows(ids iter.Seq[int], size int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		var window []int
		for id := range ids {
			window = append(window, id)
			if len(window) < size {
				continue
			}
			if !yield(window) {
				return
			}
			window = window[:0]
		}
		if len(window) > 0 {
			yield(window)
		}
	}
}
