package delimited

import (
	"bytes"
	"unicode/utf8"

	"github.com/tway/tway/suite/table"
)

// parsed is what one chunk gave.
type parsed struct {
	batches           []table.Batch
	short, firstShort int // rows with too few cells, and the line of the first
	err               error
	done              bool
}

// parser turns chunks into batches. It finds the cells of a few rows, then
// encodes them column by column, so that each loop does one simple thing.
type parser struct {
	syntax
	table *table.Table
	// width counts the header's cells, and named those up to its last name.
	width, named int
	dictionaries []table.Dictionary
	starts       []uint32 // width+1 for each pending row
}

func newParser(c *chunker) *parser {
	header := c.table.Header
	p := &parser{syntax: c.syntax, table: c.table, width: len(header), named: len(header), dictionaries: make([]table.Dictionary, len(header))}
	for table.Blank(header[p.named-1 : p.named]) {
		p.named--
	}
	return p
}

func (p *parser) parse(c chunk, result *parsed) error {
	unread := bytes.Count(c.data, []byte{p.newline})
	for at, line := 0, c.line; at < len(c.data); {
		capacity := min(unread-(line-c.line), table.BatchRows(p.width))
		codes := make([]uint16, capacity*p.width)
		batch := table.Batch{Lines: make([]int32, 0, capacity)}
		pendingRows := max(32, 4096/p.width)
		for at < len(c.data) && len(batch.Lines) < capacity {
			encoded := len(batch.Lines)
			for p.starts = p.starts[:0]; at < len(c.data) && len(batch.Lines) < min(capacity, encoded+pendingRows); {
				first := len(p.starts)
				var lines int
				var err error
				if p.starts, at, lines, err = p.record(c.data, at, p.starts); err != nil {
					return p.table.Errorf(line+lines, "%w", err)
				}
				if starts := p.starts[first:]; blank(c.data, starts) || len(starts) == 2 && string(c.data[starts[0]:starts[1]-1]) == codeFence {
					p.starts = p.starts[:first]
				} else if err := p.fit(c.data, first, line, result); err != nil {
					return err
				} else {
					batch.Lines = append(batch.Lines, int32(line))
				}
				line += lines
			}
			for column := 0; column < p.width && len(p.starts) > 0; column++ {
				p.dictionaries[column].EncodeCells(codes[column*capacity:][encoded:len(batch.Lines)], c.data, p.starts[column:], p.width+1)
			}
		}
		if len(batch.Lines) == 0 {
			continue
		}
		batch.Columns = make([]table.Column, p.width)
		for column := range batch.Columns {
			batch.Columns[column] = p.dictionaries[column].Finish(codes[column*capacity:][:len(batch.Lines)])
		}
		result.batches = append(result.batches, batch)
	}
	return nil
}

// codeFence ends a table that was copied from a Markdown page.
const codeFence = "```"

// blank reports whether the cells between starts hold nothing but spaces.
func blank(data []byte, starts []uint32) bool {
	for i := range len(starts) - 1 {
		cell := data[starts[i] : starts[i+1]-1]
		if len(cell) > 0 && (cell[0] > ' ' && cell[0] < utf8.RuneSelf || len(bytes.TrimSpace(cell)) > 0) {
			return false
		}
	}
	return true
}

// fit gives the last record, whose starts begin at first, as many cells as the header.
func (p *parser) fit(data []byte, first, line int, result *parsed) error {
	starts := p.starts[first:]
	cells := len(starts) - 1
	if starts[cells]-starts[0] > table.MaxCellSize {
		for i := range cells {
			if err := p.table.CheckCell(line, int(starts[i+1]-1-starts[i])); err != nil {
				return err
			}
		}
	}
	if cells > p.width {
		if !blank(data, starts[p.width:]) {
			return p.table.Errorf(line, "%w", table.LongRow{Cells: cells, Header: p.width, Separator: p.separator})
		}
		p.starts = p.starts[:first+p.width+1]
	}
	if cells < p.named {
		if result.short++; result.short == 1 {
			result.firstShort = line
		}
	}
	for ; cells < p.width; cells++ {
		p.starts = append(p.starts, p.starts[len(p.starts)-1]+1)
	}
	return nil
}
