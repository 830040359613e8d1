package delimited

import (
	"bytes"
	"context"
)

// rawRecord is a record as it is written, with its quotes.
type rawRecord struct {
	line int
	// rest runs from the record's start to the end of its chunk, since what follows may settle how TSV is quoted.
	rest []byte
	size int
}

// split parts a record from its line end.
func (r rawRecord) split() (body, ending []byte) {
	body = bytes.TrimRight(r.rest[:r.size-1], "\r")
	return body, r.rest[len(body):r.size]
}

// eachRecord visits the records as Read finds them, and the blank ones too. They stay valid.
func (c *chunker) eachRecord(ctx context.Context, visit func(rawRecord) error) error {
	var scratch []byte
	var starts []uint32
	for ctx.Err() == nil {
		next, err := c.next(nil, leastChunkSize)
		if err != nil || len(next.data) == 0 {
			return err
		}
		// Finding a record undoes its quotes in place.
		scratch = append(append(scratch[:0], next.data...), make([]byte, slack)...)[:len(next.data)]
		for at, line := 0, next.line; at < len(scratch); {
			var end, lines int
			if starts, end, lines, err = c.record(scratch, at, starts[:0]); err != nil {
				return c.origin.Errorf(line+lines, "%w", err)
			}
			if err := visit(rawRecord{line: line, rest: next.data[at:], size: end - at}); err != nil {
				return err
			}
			at = end
			line += lines
		}
	}
	return ctx.Err()
}

// rawCells appends those of a record, with their quotes and spaces.
func (s syntax) rawCells(cells [][]byte, r rawRecord) [][]byte {
	body, _ := r.split()
	literal := bytes.IndexByte(body, '"') < 0 || s.isLiteral(r.rest)
	for at := 0; at <= len(body); {
		size := s.plainEnd(r.rest[at:])
		if q, _ := s.quotesToUndo(r.rest[at:], literal); q.found() { // the record has been read with no error
			size = q.end
		}
		cells = append(cells, body[at:min(at+size, len(body))])
		at += size + 1
	}
	return cells
}
