package delimited

import (
	"bytes"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// chunk is a run of whole records, and the line that it starts on.
type chunk struct {
	data []byte
	line int
}

const (
	firstChunkSize = 64 << 10
	leastChunkSize = 512 << 10
	// chunkBytesPerColumn gives the chunks of a wide file enough rows to pay for a batch.
	chunkBytesPerColumn = 1 << 10
	// maxRecordSize bounds the search for the end of a record.
	maxRecordSize = 64 << 20
	// spare is the room that parsing needs after a chunk: a final newline, the
	// cells that a short row lacks, and what is read ahead.
	spare = 1 + grid.MaxColumns + slack
)

// chunker cuts a stream into chunks.
type chunker struct {
	syntax
	in     io.Reader
	origin grid.Origin
	rest   []byte // read, but not yet part of a chunk
	line   int    // where rest starts
	ended  bool
	// preamble is the line that names the separator, if any. unterminated is set once the last line has had to be ended.
	preamble     []byte
	unterminated bool
}

// fill appends to data until it has size bytes or the stream ends.
func (c *chunker) fill(data []byte, size int) ([]byte, error) {
	data = slices.Grow(data, max(size-len(data), 0)+spare)
	if c.ended || len(data) >= size {
		return data, nil
	}
	n, err := io.ReadFull(c.in, data[len(data):size])
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		c.ended = true
		err = nil
	}
	return data[:len(data)+n], err
}

// terminated returns data with a newline at its end.
func (s syntax) terminated(data []byte) []byte {
	if len(data) > 0 && data[len(data)-1] != s.newline {
		return append(data, s.newline)
	}
	return data
}

// next returns a chunk of about size bytes in the memory of buffer, or an empty one at the end.
func (c *chunker) next(buffer []byte, size int) (chunk, error) {
	data := buffer[:0]
	data = append(data, c.rest...)
	whole := 0
	for ; whole == 0; size = 2 * len(data) {
		if len(data) > maxRecordSize {
			return chunk{}, c.origin.Errorf(c.line, "this row is over %d MB long; is a quoted cell not closed?", maxRecordSize>>20)
		}
		var err error
		data, err = c.fill(data, size)
		if err != nil {
			return chunk{}, err
		}
		if c.ended {
			c.unterminated = c.unterminated || len(data) > 0 && data[len(data)-1] != c.newline
			data = c.terminated(data)
			whole = len(data)
			break
		}
		whole = c.wholeRecords(data)
	}
	next := chunk{data[:whole], c.line}
	c.rest = append(c.rest[:0], data[whole:]...)
	c.line += bytes.Count(next.data, []byte{c.newline})
	if c.line >= math.MaxInt32 {
		return chunk{}, c.origin.Errorf(next.line, "a file may have up to %s lines", words.Number(math.MaxInt32))
	}
	return next, nil
}
