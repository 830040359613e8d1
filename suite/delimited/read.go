package delimited

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"math"
	"slices"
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

// Read fills a table, parsing on all cores.
func Read(ctx context.Context, r io.Reader, t *table.Table, options Options) error {
	decoded, err := words.Decode(bufio.NewReaderSize(r, firstChunkSize), options.Encoding)
	if err != nil {
		return err
	}
	source := &chunker{in: decoded, table: t, line: 1}
	if err := source.readHeader(options); err != nil {
		return err
	}
	if !options.Raw {
		undoGuards(t.Header)
	}
	short, firstShort := 0, 0
	err = source.parseAll(ctx, func(result *parsed) error {
		if short == 0 {
			firstShort = result.firstShort
		}
		short += result.short
		for _, batch := range result.batches {
			for c := 0; c < len(batch.Columns) && !options.Raw; c++ {
				undoGuards(batch.Columns[c].Texts)
			}
			if err := t.Add(batch); err != nil {
				return err
			}
		}
		return result.err
	})
	t.WarnOfShortRows(firstShort, short)
	return err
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
	if c.line = first.line; err == nil && header >= 0 {
		first.data, c.line = first.data[head[header].next:], head[header].nextLine
	}
	c.rest = append(first.data, c.rest...) //nolint:gocritic // the chunk goes back in front of the rest
	return err
}

// parseAll gives deliver what each chunk gave, in order, until it fails. So the
// first fault in the file is always the one reported.
func (c *chunker) parseAll(ctx context.Context, deliver func(*parsed) error) error {
	var (
		mutex   sync.Mutex
		pending []*parsed
		failure error
	)
	size, workers := max(chunkSize, 1024*len(c.table.Header)), math.MaxInt
	if c.ended {
		size, workers = 0, 1
	}
	// take hands in a finished chunk, and returns the next.
	take := func(buffer []byte, finished *parsed) (next chunk, result *parsed) {
		mutex.Lock()
		defer mutex.Unlock()
		if finished != nil {
			finished.done = true
		}
		if result = (&parsed{}); failure == nil && !c.failed {
			next, result.err = c.next(buffer, size)
			result.done, c.failed = len(next.data) == 0, result.err != nil
			pending = append(pending, result)
		}
		for ; failure == nil && len(pending) > 0 && pending[0].done; pending = slices.Delete(pending, 0, 1) {
			failure = deliver(pending[0])
		}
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
	return cmp.Or(err, failure)
}
