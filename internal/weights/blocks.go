package weights

import (
	"context"
	"fmt"
	"math"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// column is a parameter's cells in a log, as symbols. Those are its values, then one
// for all that is outside the model, and then one for a blank, if the log has such cells.
type column struct {
	parameter       int
	values, symbols int
	hasBlanks       bool
	cells           []model.Code
	outside         []int32 // rows
}

func (c *column) isBlank(symbol int) bool { return c.hasBlanks && symbol == c.symbols-1 }

// columnsOf returns a column for each parameter of the pool.
func columnsOf(ctx context.Context, usage *coded.Log, sc Scope) ([]column, error) {
	outside := usage.OutsideRows()
	columns := make([]column, len(sc.Pool))
	err := parallel.Each(ctx, len(columns), func(i int) error {
		p := sc.Pool[i]
		c := column{parameter: p, values: sc.Layout.Sizes[p], cells: usage.Cells[p], outside: outside[p]}
		c.hasBlanks = !usage.Filled[p] && countEmpty(c.cells) > len(c.outside)
		c.symbols = c.values + min(len(c.outside), 1)
		if c.hasBlanks {
			c.symbols++
		}
		if c.symbols > math.MaxUint16+1 {
			return fmt.Errorf("%s has too many values to weigh by a log; group them into classes", words.Quote(sc.Model.Parameters[p].Name))
		}
		columns[i] = c
		return nil
	})
	return columns, err
}

func countEmpty(cells []model.Code) (n int) {
	for _, cell := range cells {
		if cell == model.Empty {
			n++
		}
	}
	return n
}

// block is neighbouring columns, whose symbols in a row are the digits of one code.
type block struct {
	first   int // the place in the pool of its first column
	columns []column
	span    int      // the number of codes
	codes   []uint16 // by row
}

// chooseBlocks groups the columns in the way that is cheapest to count at strength t.
func chooseBlocks(columns []column, t, rows int) []block {
	best := groupColumns(columns, 1)
	leastCost := countingCost(best, t, rows)
	for span := 2; span <= maxBlockSpan; span += max(1, span/4) {
		blocks := groupColumns(columns, span)
		if cost := countingCost(blocks, t, rows); cost < leastCost {
			best, leastCost = blocks, cost
		}
	}
	return best
}

// groupColumns makes blocks of up to so many codes, or else of one column.
func groupColumns(columns []column, maxSpan int) (blocks []block) {
	const maxColumns = 12 // those of one symbol add nothing to the span
	for first := 0; first < len(columns); {
		span, end := columns[first].symbols, first+1
		for end < min(len(columns), first+maxColumns) && span*columns[end].symbols <= maxSpan {
			span *= columns[end].symbols
			end++
		}
		blocks = append(blocks, block{first: first, columns: columns[first:end], span: span})
		first = end
	}
	return blocks
}

func (b *block) encode(rows int) {
	b.codes = make([]uint16, rows)
	columns := b.columns
	if first := &columns[0]; first.symbols == first.values {
		// Its cells are its symbols.
		copy(b.codes, first.cells)
		columns = columns[1:]
	}
	for i := range columns {
		appendDigit(b.codes, &columns[i])
	}
}

// appendDigit makes each row's symbol in a column the last digit of its code.
//
//go:noinline
func appendDigit[Code uint16 | int](codes []Code, c *column) {
	base, lastSymbol := Code(c.symbols), model.Code(c.symbols-1)
	for row, cell := range c.cells[:len(codes)] {
		codes[row] = codes[row]*base + Code(min(cell, lastSymbol))
	}
	if c.hasBlanks {
		// These cells are empty too, and have become blanks.
		for _, row := range c.outside {
			codes[row]--
		}
	}
}
