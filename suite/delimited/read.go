package delimited

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"sync"

	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/table"
)

// Options guide Read.
type Options struct {
	Separator byte   // guessed if 0
	Encoding  string // UTF-8 if empty
	Expected  table.Expected
	// Raw keeps the apostrophe that NewWriter puts before a formula.
	Raw bool
}

// Read reads a table, parsing on all cores. Messages call it by name.
func Read(ctx context.Context, r io.Reader, name string, options Options) (*table.Table, error) {
	decoded, err := words.Decode(bufio.NewReaderSize(r, firstChunkSize), options.Encoding)
	if err != nil {
		return nil, err
	}
	t := &table.Table{Name: name}
	source := &chunker{in: decoded, table: t, line: 1}
	if err := source.readHeader(options); err != nil {
		return nil, err
	}
	results, err := source.parseAll(ctx)
	if err != nil {
		return nil, err
	}
	short, firstShort := 0, 0
	for _, result := range results {
		if result.err != nil {
			return nil, result.err
		}
		if t.Batches = append(t.Batches, result.batches...); short == 0 {
			firstShort = result.firstShort
		}
		short += result.short
	}
	if short > 0 {
		t.Warnings = append(t.Warnings, fmt.Sprintf("%s: fewer cells than the header has (%s in all); the missing ones count as empty",
			t.Place(firstShort), words.Count(short, "such row")))
	}
	if !options.Raw {
		undoGuards(t)
	}
	return t, nil
}

// readHeader settles the syntax and the header, and leaves the chunker after it.
func (c *chunker) readHeader(options Options) (err error) {
	size := firstChunkSize
	for ; ; size *= 4 {
		if c.rest, err = c.fill(c.rest, size); err != nil {
			return err
		}
		lines := max(bytes.Count(c.rest, []byte{'\n'}), bytes.Count(c.rest, []byte{'\r'}))
		if c.ended || size >= maxRecordSize || lines > table.HeadRows {
			break
		}
	}
	// Old Macintosh files end rows in CR, and may have LF inside cells.
	c.syntax = syntax{options.Separator, '\n'}
	if at := bytes.IndexAny(c.rest, "\r\n"); at >= 0 && c.rest[at] == '\r' && !bytes.Contains(c.rest, []byte("\r\n")) {
		c.newline = '\r'
	}
	if named := separatorLine.FindSubmatch(c.rest); named != nil {
		c.separator, c.rest, c.line = named[1][0], c.rest[len(named[0]):], 2
	}
	if c.separator == 0 {
		sample := c.rest[:bytes.LastIndexByte(c.rest, c.newline)+1]
		if c.ended {
			sample = c.terminated(c.rest)
		}
		c.separator = guessSeparator(chunk{sample, c.line}, c.newline, options.Expected)
	}
	for {
		first, err := c.next(nil, size)
		if err == nil {
			err = c.checkText(first)
		}
		if err != nil {
			return err
		}
		head, faultLine, err := c.head(first)
		if err != nil {
			return c.table.Errorf(faultLine, "%w", err)
		}
		if len(head) > 0 || len(first.data) == 0 {
			return c.takeHeader(first, head, options.Expected)
		}
	}
}

func (c *chunker) takeHeader(first chunk, head []headRow, expected table.Expected) error {
	rows := make([]table.Row, len(head))
	for i := range head {
		rows[i] = head[i].Row
	}
	header, err := c.table.FindHeader(rows, expected)
	if err == nil {
		c.rest, c.line = append(first.data[head[header].next:], c.rest...), head[header].nextLine
	}
	return err
}

// parseAll returns what each chunk gave, in order. It stops after a fault, but
// finishes the chunks before it, so the first fault is always the one reported.
func (c *chunker) parseAll(ctx context.Context) ([]*parsed, error) {
	var (
		mutex   sync.Mutex
		results []*parsed
		failed  bool
	)
	size, workers := max(chunkSize, 1024*len(c.table.Header)), math.MaxInt
	if c.ended {
		size, workers = 0, 1
	}
	take := func(buffer []byte, previous *parsed) (chunk, *parsed) {
		mutex.Lock()
		defer mutex.Unlock()
		if failed = failed || previous != nil && previous.err != nil; failed {
			return chunk{}, nil
		}
		next, err := c.next(buffer, size)
		result := &parsed{err: err}
		results, failed = append(results, result), err != nil
		return next, result
	}
	err := parallel.Workers(ctx, workers, func(ctx context.Context) error {
		p := newParser(c)
		for next, result := take(nil, nil); len(next.data) > 0 && ctx.Err() == nil; next, result = take(next.data, result) {
			if result.err = c.checkText(next); result.err == nil {
				result.err = p.parse(next, result)
			}
		}
		return ctx.Err()
	})
	return results, err
}
