package jsonrows

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/table"
)

// This file reads the layouts that pandas calls split, table, columns and index.
// Each labels its rows. Labels that only number them are dropped, and any others become a column.

// indexName is what pandas calls the column of labels.
const indexName = "index"

var (
	isRowNumber = lazy.Matcher(`^\d+$`)
	isTestID    = lazy.Matcher(`(?i)^(?:t|tc|test|case|test[ _-]?case|row|run|id|scenario)[ _#-]?\d+$`)
)

// readSplit reads rows that are arrays, beside a list of names and perhaps one of labels.
func (r *reader) readSplit(ctx context.Context, names, index, list node) error {
	_, header, err := r.cellsOf(names)
	if err != nil {
		return err
	}
	for c, name := range header {
		header[c] = table.Plain(name)
	}
	rows, err := list.items()
	if err != nil {
		return err
	}
	labels, err := r.readIndex(index, len(rows))
	if err != nil {
		return err
	}
	r.grid.Header = header
	if labels != nil {
		r.grid.Header = slices.Concat([]string{indexName}, header)
	}
	first := len(r.grid.Header) - len(header)
	r.shape.startList(rowList{column: first, names: names})
	for i, row := range rows {
		line, cells, err := r.readSplitRow(row, first)
		if err != nil {
			return err
		}
		r.shape.addRow(i, member{node: row})
		if labels != nil {
			cells = slices.Insert(cells, 0, labels[i])
		}
		if err := cmp.Or(ctx.Err(), r.builder.Add(line, cells)); err != nil {
			return err
		}
	}
	return nil
}

// readIndex returns the labels of the split layout, or nil unless they make a column.
func (r *reader) readIndex(index node, rows int) ([]string, error) {
	if index.kind() != '[' {
		return nil, nil
	}
	items, labels, err := r.cellsOf(index)
	if err != nil || len(labels) != rows {
		return nil, err
	}
	if all(labels, isRowNumber) {
		r.noteColumn(noColumn, items, labels)
		return nil, nil
	}
	r.noteColumn(0, items, labels)
	return labels, nil
}

// readSplitRow reads a row that must fill every column from the first on.
func (r *reader) readSplitRow(row node, first int) (line int, cells []string, err error) {
	line, err = r.startRow(row.offset)
	if err != nil {
		return 0, nil, err
	}
	if row.kind() != '[' {
		return 0, nil, r.errMixedRows(line)
	}
	cells, err = r.readCells(row, first)
	if names := len(r.grid.Header) - first; err == nil && len(cells) != names {
		err = r.grid.Errorf(line, "this row has %s but the columns have %s", words.Count(len(cells), "cell"), words.Count(names, "name"))
	}
	return line, cells, err
}

// numbersItsRows reports whether the schema of the table layout has the index that pandas makes up.
func numbersItsRows(schema node) bool {
	type field struct {
		Name string `json:"name"`
		Type string `json:"type"`
	}
	var parsed struct {
		Fields     []field  `json:"fields"`
		PrimaryKey []string `json:"primaryKey"`
	}
	return json.Unmarshal(schema.value, &parsed) == nil &&
		slices.Equal(parsed.PrimaryKey, []string{indexName}) && slices.Contains(parsed.Fields, field{indexName, "integer"})
}

// dropColumn removes a column, if there is one of that name, once all rows are read.
func (r *reader) dropColumn(name string) error {
	c, found := r.columns[name]
	if !found {
		return nil
	}
	if err := r.builder.Flush(); err != nil {
		return err
	}
	r.grid.Header = slices.Delete(r.grid.Header, c, c+1)
	r.types.Drop(c)
	for i := range r.grid.Batches {
		if batch := &r.grid.Batches[i]; c < len(batch.Columns) {
			batch.Columns = slices.Delete(batch.Columns, c, c+1)
		}
	}
	return nil
}

// readLabelled reads an object of objects. In the columns layout the inner keys
// label the rows, and in the index layout the outer ones do.
func (r *reader) readLabelled(ctx context.Context, members []member) error {
	first, _, err := members[0].members()
	if err != nil {
		return err
	}
	outer := namesOf(members)
	inner := namesOf(first)
	byRow := areLabels(outer)
	byColumn := areLabels(inner)
	if byRow == byColumn && r.expected != nil { // known names settle it too
		byRow = slices.ContainsFunc(inner, r.expected)
		byColumn = slices.ContainsFunc(outer, r.expected)
	}
	switch {
	case byRow && !byColumn:
		return r.readByRow(ctx, members)
	case byColumn && !byRow:
		return r.readByColumn(ctx, members, inner)
	case len(members) > 1 && len(inner) > 0 && haveKeys(members[1:], inner), areLabels(outer):
		return fmt.Errorf(`%s: either the outer keys (%s) or the inner keys (%s) could label the rows, so it is unclear which are the columns; save it with orient="records", as a list with an object for each test`,
			r.grid.Name(), words.QuotedList(outer), words.QuotedList(inner))
	}
	return r.refuseObject(members)
}

func areLabels(keys []string) bool {
	return len(keys) > 0 && (all(keys, isRowNumber) || all(keys, isTestID))
}

func haveKeys(objects []member, keys []string) bool {
	return all(objects, func(object member) bool {
		members, _, err := object.members()
		return err == nil && slices.Equal(namesOf(members), keys)
	})
}

func (r *reader) readByRow(ctx context.Context, rows []member) error {
	labelled := !all(namesOf(rows), isRowNumber)
	r.shape.setKeys(namesOf(rows), labelled)
	r.shape.startList(rowList{})
	for i, row := range rows {
		line, err := r.startRow(row.offset)
		if err != nil {
			return err
		}
		r.shape.addRow(i, row)
		r.startRecord()
		if labelled {
			if err := r.set([]byte(indexName), row.key.value, line); err != nil {
				return err
			}
		}
		if err := r.readMembers(row.scan(), line); err != nil {
			return err
		}
		if err := cmp.Or(ctx.Err(), r.addRecord(line)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readByColumn(ctx context.Context, members []member, labels []string) error {
	rowOf := make(map[string]int, len(labels))
	for row, label := range labels {
		rowOf[label] = row
	}
	var header []string
	var columns [][]string
	labelled := !all(labels, isRowNumber)
	if labelled {
		header = append(header, indexName)
		columns = append(columns, labels)
	}
	r.shape.setKeys(labels, labelled)
	r.shape.setColumns(members)
	for _, m := range members {
		column, err := r.readLabelledColumn(m, len(columns), rowOf)
		if errors.Is(err, errNested) || errors.Is(err, errOtherLabels) || len(rowOf) < len(labels) {
			return r.refuseObject(members)
		}
		if err != nil {
			return err
		}
		header = append(header, m.name)
		columns = append(columns, column)
	}
	return r.addColumns(ctx, header, columns)
}

var errOtherLabels = errors.New("a column does not have the labels of the first")

func (r *reader) readLabelledColumn(object member, column int, rowOf map[string]int) ([]string, error) {
	members, _, err := object.members()
	if err != nil {
		return nil, err
	}
	if len(members) != len(rowOf) {
		return nil, errOtherLabels
	}
	cells := make([]string, len(rowOf))
	given := make([]bool, len(rowOf))
	r.shape.startList(rowList{holdsCells: true, column: column})
	for _, m := range members {
		row, known := rowOf[m.name]
		if !known || given[row] {
			return nil, errOtherLabels
		}
		given[row] = true
		cells[row], err = r.cellOf(m.value)
		if err != nil {
			return nil, err
		}
		r.noteType(column, cells[row], m.value)
		r.shape.addRow(row, m)
	}
	return cells, nil
}
