package delimited

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// Edit writes a file again with changes to its table. Every cell that is not set keeps its bytes.
// Unless rows move, it holds one chunk at a time.
func Edit(ctx context.Context, w io.Writer, file edit.File) (edit.Report, error) {
	in, out, err := file.OpenText(w)
	if err != nil {
		return edit.Report{}, err
	}
	chunks := &chunker{in: in, origin: grid.Origin{File: file.Name}, line: 1}
	if _, err := chunks.settleSyntax(file.Source); err != nil {
		return edit.Report{}, err
	}
	e := newEditor(out, chunks.syntax, file)
	e.out.Write(chunks.preamble)
	if err := e.rewrite(ctx, chunks); err != nil {
		return edit.Report{}, err
	}
	if chunks.unterminated {
		e.ending = e.unfinished
	}
	e.out.Write(e.ending)
	if err := e.out.Flush(); err != nil {
		return edit.Report{}, err
	}
	return edit.Report{Guarded: e.cells.Guarded}, out.Close()
}

type editor struct {
	*edit.Table
	syntax
	out *bufio.Writer
	// cells guards and quotes new texts as in a new file.
	cells *Writer
	// sources holds, by line, the records that others take their cells or looks from.
	sources map[int]rawRecord
	// ending is that of the last record, which waits for the next, since a file may lack its last. usual is that of the first.
	ending, usual []byte
	// unfinished is what such a file has of its last line end.
	unfinished []byte

	columns map[int][]int // by the width of an old record
	own     [][]byte
}

func newEditor(out io.Writer, s syntax, file edit.File) *editor {
	e := &editor{
		Table:   file.Tables[0],
		syntax:  s,
		out:     bufio.NewWriterSize(out, firstChunkSize),
		cells:   &Writer{syntax: s, raw: file.Raw},
		sources: map[int]rawRecord{},
		columns: map[int][]int{},
	}
	for _, rows := range e.Rows.Added() {
		for _, row := range rows {
			e.sources[e.Rows.Like(row)] = rawRecord{}
		}
	}
	for _, line := range e.Rows.Moved {
		e.sources[line] = rawRecord{}
	}
	return e
}

func (e *editor) rewrite(ctx context.Context, chunks *chunker) error {
	var held []rawRecord
	err := chunks.eachRecord(ctx, func(r rawRecord) error {
		if _, isSource := e.sources[r.line]; isSource {
			e.sources[r.line] = r
		}
		if len(e.Rows.Moved) > 0 {
			held = append(held, r)
		} else {
			e.replace(r, chunks)
		}
		return nil
	})
	for _, r := range held {
		e.replace(r, chunks)
	}
	return err
}

// replace writes what stands in the place of a record.
func (e *editor) replace(r rawRecord, chunks *chunker) {
	body, ending := r.split()
	if e.usual == nil {
		e.usual = ending
	}
	if chunks.unterminated && r.size == len(r.rest) {
		e.unfinished = ending[:len(ending)-1]
		ending = e.usual
	}
	if e.Rows.IsRemoved(r.line) && e.Rows.Added()[r.line] == nil {
		return
	}
	for _, row := range e.Rows.At(r.line) {
		e.out.Write(e.ending)
		e.ending = ending
		switch {
		case edit.IsNew(row):
			e.writeCells(row, e.sources[e.Rows.Like(row)])
		case e.changes(r):
			e.writeCells(row, r)
		default:
			e.out.Write(body)
		}
	}
}

// changes reports whether an old record must be put together again.
func (e *editor) changes(r rawRecord) bool {
	if !e.Rewrites(r.line) && !e.Columns.Changes() {
		return false
	}
	e.own = e.rawCells(e.own[:0], r)
	filled := len(e.own)
	for filled > 0 && isBlank(e.own[filled-1]) {
		filled--
	}
	if e.Rewrites(r.line) {
		return filled > 0 || e.Occupant(r.line) != r.line || e.Texts(r.line) != nil
	}
	// Above and below the table, only cells to the right of a change must move.
	for c := range max(filled-1, 0) {
		if len(e.Columns.At(c)) != 1 || e.Columns.IsRemoved(c) {
			return true
		}
	}
	return false
}

func isBlank(cell []byte) bool {
	cell = bytes.TrimSpace(cell)
	return len(cell) == 0 || string(cell) == `""`
}

// writeCells writes a row. For a new one, r is the record that it looks like.
func (e *editor) writeCells(row int, r rawRecord) {
	if edit.IsNew(row) {
		e.own = e.rawCells(e.own[:0], r)
	}
	var occupant [][]byte
	width := len(e.own)
	if line := e.Occupant(row); line != row {
		occupant = e.rawCells(nil, e.sources[line])
	}
	if edit.IsNew(row) || e.Rewrites(row) {
		width = max(width, e.Area.Last.Column+1)
	}
	for i, column := range e.columnsOf(width) {
		if i > 0 {
			e.out.WriteByte(e.separator)
		}
		cell, from := e.Cell(row, column), e.own
		if cell.From.Line != r.line {
			from = occupant
		}
		var old []byte
		if cell.From.Column < len(from) {
			old = from[cell.From.Column]
		}
		switch {
		case cell.IsSet:
			e.out.WriteString(e.spell(cell.Text, old))
		case !cell.IsNew:
			e.out.Write(old)
		}
	}
}

func (e *editor) columnsOf(width int) []int {
	if e.columns[width] == nil {
		for c := range width {
			e.columns[width] = append(e.columns[width], e.Columns.At(c)...)
		}
	}
	return e.columns[width]
}

// spell quotes a text if it must, or if its neighbour is quoted for no need.
func (e *editor) spell(text string, neighbour []byte) string {
	text = e.cells.prepare([]string{table.Plain(text)})[0]
	inside, isQuoted := bytes.CutPrefix(bytes.TrimSpace(neighbour), []byte{'"'})
	needless := isQuoted && !slices.ContainsFunc(bytes.TrimSuffix(inside, []byte{'"'}), func(b byte) bool {
		return b == e.separator || strings.IndexByte("\"\r\n", b) >= 0
	})
	if e.cells.needsQuotes(text, bare) || needless && !e.literalQuotes && text != "" {
		return quote(text)
	}
	return text
}
