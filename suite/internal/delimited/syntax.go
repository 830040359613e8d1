package delimited

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
	"slices"

	"github.com/tway/tway/internal/simd"
)

// syntax is what gives a file its shape. Its methods take data that ends in a
// newline. Where they take final, it says that no more data follows.
type syntax struct {
	separator, newline byte
	// literalQuotes is set for TSV in which a quote may be part of a value.
	literalQuotes bool
	// width counts the cells of a full row, if literalQuotes is set.
	width int
}

var (
	errOpenQuote = errors.New(`a quoted cell is not closed; end it with a quote, and double any quote inside it`)
	// errShort means that more data is needed to decide.
	errShort = errors.New("the data ends inside a quoted cell")
)

// quotes is the offsets of a cell's two quotes, and of the separator or
// newline after them. It is zero for a plain cell.
type quotes struct{ open, closing, end int }

func (q quotes) found() bool { return q.end > 0 }

// quoted looks for a quoted cell at the start of data.
func (s syntax) quoted(data []byte, final bool) (quotes, error) {
	open := 0
	for data[open] == ' ' {
		open++
	}
	if data[open] != '"' {
		return quotes{}, nil
	}
	closing := closingQuote(data, open)
	if closing == len(data) && !final {
		return quotes{}, errShort
	}
	for end := closing + 1; end < len(data); end++ {
		if data[end] == s.separator || data[end] == s.newline {
			return quotes{open, closing, end}, nil
		}
		if data[end] != ' ' && data[end] != '\r' {
			break
		}
	}
	if s.separator != '\t' && bytes.IndexByte(data[open:closing], s.newline) >= 0 {
		return quotes{}, errOpenQuote
	}
	return quotes{}, nil
}

// closingQuote returns the offset of the first quote after open that is not doubled, or len(data).
func closingQuote(data []byte, open int) int {
	// Most cells are too short to pay for a call to bytes.IndexByte.
	for at := open + 1; at < len(data); at++ {
		if data[at] != '"' {
			continue
		}
		if data[at+1] != '"' {
			return at
		}
		at++
	}
	return len(data)
}

// plainEnd returns the offset of the first separator or newline.
func (s syntax) plainEnd(data []byte) int {
	end := 0
	for data[end] != s.separator && data[end] != s.newline {
		end++
	}
	return end
}

// wholeLines returns data without an unfinished last line. It takes any data.
func (s syntax) wholeLines(data []byte) []byte {
	return data[:bytes.LastIndexByte(data, s.newline)+1]
}

// wholeRecords returns how much of any data is whole records, by stepping from quote to quote.
func (s syntax) wholeRecords(data []byte) int {
	data = s.wholeLines(data)
	for at, recordStart := 0, 0; ; {
		quote := nextQuote(data, at)
		if quote < 0 {
			return len(data)
		}
		if newline := bytes.LastIndexByte(data[at:quote], s.newline); newline >= 0 {
			recordStart = at + newline + 1
		}
		at = quote + 1
		if !s.startsCell(data[recordStart:quote]) {
			continue
		}
		q, err := s.quoted(data[quote:], false)
		spansLines := errors.Is(err, errShort) || s.literalQuotes && bytes.IndexByte(data[quote:quote+q.closing], s.newline) >= 0
		switch {
		case !spansLines:
			at = max(at, quote+q.end)
		case !s.literalQuotes:
			return recordStart
		default:
			size, _, err := s.measureTabRecord(data[recordStart:], false)
			if err != nil {
				return recordStart
			}
			recordStart += size
			at = recordStart
		}
	}
}

// nextQuote returns the offset of the first quote from at on, or -1.
func nextQuote(data []byte, at int) int {
	// Where every cell is quoted, it is just past the separator, and not worth a call.
	if at+1 < len(data) && data[at] != '"' && data[at+1] == '"' {
		return at + 1
	}
	if next := bytes.IndexByte(data[at:], '"'); next >= 0 {
		return at + next
	}
	return -1
}

// startsCell reports whether a new cell follows the given start of a record.
func (s syntax) startsCell(before []byte) bool {
	end := len(before)
	for end > 0 && before[end-1] == ' ' {
		end--
	}
	return end == 0 || before[end-1] == s.separator
}

// record splits the record at data[at:]. It appends where each cell starts and
// where a further one would, and returns where the next record starts and how
// many lines this one took. Quotes are undone in place. The capacity of data
// must leave slack.
func (s syntax) record(data []byte, at int, starts []uint32) (_ []uint32, next, lines int, err error) {
	end := at + bytes.IndexByte(data[at:], s.newline)
	starts = append(starts, uint32(at))
	hasQuote := bytes.IndexByte(data[at:end], '"') >= 0
	if hasQuote && !s.literalQuotes {
		return s.quotedRecord(data, at, starts)
	}
	next = end + 1
	for end > at && data[end-1] == '\r' {
		end--
	}
	first := len(starts) - 1
	starts = append(s.separators(data, at, end, starts), uint32(end+1))
	if hasQuote && !keepTheirQuotes(data, starts[first:]) {
		return s.quotedRecord(data, at, starts[:first+1])
	}
	return starts, next, 1, nil
}

// slack is how far past the data separators may read.
const slack = 64

// separators appends the offset after each separator in data[from:to], testing eight bytes at a time.
func (s syntax) separators(data []byte, from, to int, starts []uint32) []uint32 {
	if simd.Available {
		listed := len(starts)
		starts = slices.Grow(starts, to-from+simd.Slack)
		return starts[:listed+simd.ListBytes(starts[listed:cap(starts)], data[from:to], s.separator, uint32(from+1))]
	}
	const (
		ones   = 0x0101010101010101
		lows   = 0x7F7F7F7F7F7F7F7F
		gather = 0x0002040810204081 // moves the top bit of each byte into the top byte
	)
	pattern := ones * uint64(s.separator)
	find := func(eight []byte) uint64 {
		x := binary.LittleEndian.Uint64(eight) ^ pattern
		return ^((x&lows + lows) | x | lows) * gather >> 56
	}
	for ; from < to; from += slack {
		b := (*[slack]byte)(data[from : from+slack])
		found := find(b[0:]) | find(b[8:])<<8 | find(b[16:])<<16 | find(b[24:])<<24 |
			find(b[32:])<<32 | find(b[40:])<<40 | find(b[48:])<<48 | find(b[56:])<<56
		for found &= 1<<(to-from) - 1; found != 0; found &= found - 1 {
			starts = append(starts, uint32(from+1+bits.TrailingZeros64(found)))
		}
	}
	return starts
}

// isLiteral reports whether the record at the start of data is a line of TSV in which every tab ends a cell.
func (s syntax) isLiteral(data []byte) bool {
	if !s.literalQuotes {
		return false
	}
	_, literal, _ := s.measureTabRecord(data, true) // fails only if not final
	return literal
}

// quotesToUndo returns those of the cell at the start of data, unless they are part of its value.
func (s syntax) quotesToUndo(data []byte, literal bool) (quotes, error) {
	if literal {
		data = data[:s.plainEnd(data)+1]
	}
	q, err := s.quoted(data, true)
	if q.found() && s.literalQuotes && !q.needed(data) {
		return quotes{}, err
	}
	return q, err
}

// quotedRecord is record for one that holds a quote.
func (s syntax) quotedRecord(data []byte, at int, starts []uint32) (_ []uint32, next, lines int, err error) {
	literal := s.isLiteral(data[at:])
	for written := at; ; {
		q, err := s.quotesToUndo(data[at:], literal)
		if err != nil {
			return starts, 0, lines, err
		}
		if q.found() {
			for i := at + q.open + 1; i < at+q.closing; i++ {
				b := data[i]
				switch b {
				case '"':
					i++
				case s.newline:
					lines++
				}
				data[written] = b
				written++
			}
			at += q.end
		} else {
			start := written
			for ; data[at] != s.separator && data[at] != s.newline; at++ {
				data[written] = data[at]
				written++
			}
			for data[at] == s.newline && written > start && data[written-1] == '\r' {
				written--
			}
		}
		written++
		starts = append(starts, uint32(written))
		if data[at] == s.newline {
			return starts, at + 1, lines + 1, nil
		}
		at++
	}
}
