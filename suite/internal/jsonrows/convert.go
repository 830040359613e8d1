package jsonrows

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// changesForm reports whether JSON Lines is asked of JSON, or the other way
// round. An output that is named like its input keeps the form, whichever that is.
func changesForm(file edit.File, s *shape, lines bool) bool {
	isNamedAlike := file.Extension != "" && strings.EqualFold(file.Extension, filepath.Ext(file.Name))
	return s.isLines() != lines && !isNamedAlike
}

// convert writes the rows of a text as JSON Lines, or else in an array.
func convert(ctx context.Context, source grid.Source, text []byte, lines bool) ([]byte, error) {
	if !lines {
		source.Name += ".jsonl" // so that a lone record is read as one
	}
	r, err := readShape(ctx, source, text)
	if err != nil {
		return nil, err
	}
	rows := r.shape.rows()
	standAlone := r.hasBareRows || all(rows, func(row rowItem) bool { return row.kind() == '{' })
	if !standAlone || r.shape.columns != nil || r.shape.keysAreColumn || r.shape.hasIndexMember {
		return writeRecords(r.grid, lines)
	}
	var out bytes.Buffer
	w := newWriter(&out, nil, lines)
	for _, row := range rows {
		value := row.value
		if bytes.ContainsAny(value, "\r\n") {
			value = slices.Clone(value)
			if err := value.Compact(jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true)); err != nil {
				return nil, err
			}
		}
		if err := w.endRow(append(w.startRow(), value...)); err != nil {
			return nil, err
		}
	}
	err = w.Close()
	return out.Bytes(), err
}

// writeRecords makes a record of each row, for the layouts whose rows are none.
func writeRecords(g *grid.Grid, lines bool) ([]byte, error) {
	fields := table.TextFields(g.Header...)
	for c, stored := range g.Stored {
		fields[c].Stored = stored
	}
	var out bytes.Buffer
	w := newWriter(&out, fields, lines)
	for _, row := range g.Rows(0, g.Len()) {
		if err := w.Write(row.Cells); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}
