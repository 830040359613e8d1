package jsonrows

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/internal/words"
)

// readRows reads the rows of an array, or those that follow one another as in JSON Lines.
func (r *reader) readRows(ctx context.Context, list node) error {
	s := list.scan()
	r.shape.startList(rowList{isUnenclosed: true})
	for ctx.Err() == nil {
		kind := s.PeekKind()
		// Lines of arrays are rows, but arrays of rows may follow one another too.
		opensList := kind == '[' && s.StackDepth() == 0 && r.nodeAfter(s).holdsRows()
		if kind == 0 || kind == ']' || opensList {
			_, err := s.ReadToken()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err != nil {
				return err
			}
			r.shape.startList(rowList{isUnenclosed: !opensList})
			continue
		}
		ahead := r.nodeAfter(s)
		if err := r.readRow(s, list, ahead); err != nil {
			return err
		}
		r.shape.addRow(len(r.lines)-1, member{node: node{ahead.offset, r.data[ahead.offset:s.offset()]}})
	}
	return ctx.Err()
}

// nodeAfter returns the rest of the file from the scanner's next token.
func (r *reader) nodeAfter(s scanner) node {
	rest := r.data[s.offset():]
	for len(rest) > 0 && (rest[0] <= ' ' || rest[0] == ',') {
		rest = rest[1:]
	}
	return node{len(r.data) - len(rest), rest}
}

// holdsRows reports whether a node is an array that is empty or starts with an object or array.
func (n node) holdsRows() bool {
	kind := n.itemKind()
	return kind == '{' || kind == '[' || kind == ']'
}

// startRow returns the line by which the grid knows the next row, which starts at an offset.
func (r *reader) startRow(offset int) (int, error) {
	line := len(r.lines) + 1
	if !r.grid.Rowed {
		line = r.lineAt(offset)
	}
	sharesLine := len(r.lines) > 0 && line == r.lines[len(r.lines)-1]
	r.lines = append(r.lines, line)
	if sharesLine {
		return len(r.lines), r.countRows()
	}
	return line, nil
}

// countRows turns from lines of text to the numbers of rows, for those so far too.
func (r *reader) countRows() error {
	if err := r.builder.Flush(); err != nil {
		return err
	}
	for _, batch := range r.grid.Batches {
		for i, line := range batch.Lines {
			row, _ := slices.BinarySearch(r.lines, int(line))
			batch.Lines[i] = int32(row + 1)
		}
	}
	for row := range r.lines {
		r.lines[row] = row + 1
	}
	r.grid.Rowed = true
	return nil
}

// readRow reads the row of a list that is ahead of its scanner.
func (r *reader) readRow(s scanner, list, ahead node) error {
	line, err := r.startRow(ahead.offset)
	if err != nil {
		return err
	}
	if ahead.kind() == '{' {
		r.startRecord()
		if err := r.readMembers(s, line); err != nil {
			return err
		}
		return r.addRecord(line)
	}
	row, err := s.next(list)
	if err != nil {
		return err
	}
	isWholeFile := s.StackDepth() == 0 && !r.hasBareRows && r.endsAt(s.offset())
	switch {
	case row.kind() != '[' || isWholeFile:
		return r.grid.Errorf(line, "found single values and no rows; %s", expectedShape)
	case row.itemKind() == '{':
		return r.readPairs(row, line)
	case row.itemKind() == ']':
		return nil
	case r.grid.Header != nil:
		return r.errMixedRows(line)
	}
	cells, err := r.readCells(row, 0)
	if err != nil {
		return err
	}
	r.hasBareRows = true
	r.builder.KeepWidths = true
	return r.builder.Add(line, cells)
}

func (r *reader) errMixedRows(line int) error {
	return r.grid.Errorf(line, "some rows are objects and some are arrays; %s", expectedShape)
}

func (r *reader) startRecord() {
	clear(r.row)
	clear(r.given)
	r.path = r.path[:0]
}

func (r *reader) addRecord(line int) error {
	if r.hasBareRows {
		return r.errMixedRows(line)
	}
	return r.builder.Add(line, r.row)
}

// readMembers sets a cell for each member of the next object, and of the objects in it.
func (r *reader) readMembers(s scanner, line int) error {
	prefix := len(r.path)
	if _, err := s.ReadToken(); err != nil {
		return err
	}
	for s.PeekKind() != '}' {
		name, err := s.ReadValue()
		if err != nil {
			return err
		}
		r.path, err = jsontext.AppendUnquote(r.path[:prefix], name)
		if err != nil {
			return err
		}
		if err := r.readMember(s, line); err != nil {
			return err
		}
	}
	_, err := s.ReadToken()
	return err
}

func (r *reader) readMember(s scanner, line int) error {
	if s.PeekKind() == '{' {
		r.path = append(r.path, '.')
		return r.readMembers(s, line)
	}
	value, err := s.ReadValue()
	if err != nil {
		return err
	}
	return r.set(r.path, value, line)
}

// readPairs reads a test as PICT writes it: [{"key": "OS", "value": "Linux"}, …].
func (r *reader) readPairs(row node, line int) error {
	var pairs []struct {
		Key   string         `json:"key"`
		Value jsontext.Value `json:"value"`
	}
	if json.Unmarshal(row.value, &pairs, json.RejectUnknownMembers(true)) != nil {
		return r.grid.Errorf(line, "found lists of objects within a list; %s", expectedShape)
	}
	r.startRecord()
	for _, pair := range pairs {
		if err := r.set([]byte(pair.Key), pair.Value, line); err != nil {
			return err
		}
	}
	return r.addRecord(line)
}

// set fills a cell of the current record, adding its column if that is new.
func (r *reader) set(name []byte, value jsontext.Value, line int) error {
	column, known := r.columns[string(name)]
	if !known {
		column = len(r.row)
		r.columns[string(name)] = column
		r.grid.Header = append(r.grid.Header, string(name))
		r.row = append(r.row, "")
		r.given = append(r.given, false)
		if err := r.grid.CheckWidth(line, len(r.row)); err != nil {
			return err
		}
	}
	if r.given[column] {
		return r.grid.Errorf(line, "%s is given twice in one test", words.Quote(string(name)))
	}
	cell, err := r.cellOf(value)
	if errors.Is(err, errNested) {
		return r.grid.Errorf(line, "%s holds a list of objects, so this is a nested document and not a table of tests; %s", words.Quote(string(name)), expectedShape)
	}
	r.noteType(column, cell, value)
	r.row[column] = cell
	r.given[column] = true
	return err
}
